#include "hunt/generate/textures.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "hunt/generate/edit.hpp"

namespace gridroute::hunt {
namespace {

/// The part of a map inside its border.
struct Canvas {
  const Problem& problem;
  Instance& instance;
  int rows;
  int cols;

  [[nodiscard]] bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols;
  }
  [[nodiscard]] char& operator[](Cell cell) const {
    return at(instance, {cell.row + margin_of(problem), cell.col + margin_of(problem)});
  }
  template <class IsWall>
  void fill(IsWall is_wall) const {
    for (int row = 0; row < rows; ++row) {
      for (int col = 0; col < cols; ++col) {
        (*this)[{row, col}] = is_wall(row, col) ? obstacle_of(problem) : floor_of(problem);
      }
    }
  }
};

void paint_noise(const Canvas& canvas, int percent, Random& random) {
  const Problem& problem = canvas.problem;
  const bool any_cost = problem.cells.wall == '\0' && percent % 100 != 0 && random.percent(70) &&
                        (percent < 75 || problem.cells.open.size() > 2);
  for (int row = 0; row < canvas.rows; ++row) {
    for (int col = 0; col < canvas.cols; ++col) {
      char& cell = canvas[{row, col}];
      cell = random.percent(percent) ? obstacle_of(problem) : floor_of(problem);
      if (any_cost) cell = random.pick(problem.cells.open);
    }
  }
}

/// Where there is more than one floor and one wall, strews the rest.
void vary_ground(const Canvas& canvas, Random& random) {
  const language::Cells& cells = canvas.problem.cells;
  if (cells.wall == '\0' || cells.ground.size() <= 2) return;
  const std::string walls = cells.ground.substr(cells.open.size());
  const int percent = random.between(15, 90);
  for (int row = 0; row < canvas.rows; ++row) {
    for (int col = 0; col < canvas.cols; ++col) {
      char& cell = canvas[{row, col}];
      if (random.percent(percent)) cell = random.pick(cell == cells.wall ? walls : cells.open);
    }
  }
}

/// A depth-first maze on the cells with even coordinates.
void paint_maze(const Canvas& canvas, int percent_removed, Random& random) {
  const char floor = floor_of(canvas.problem);
  canvas.fill([](int, int) { return true; });
  std::array<Cell, 4> steps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
  std::vector<Cell> trail{{0, 0}};
  canvas[{0, 0}] = floor;
  while (!trail.empty()) {
    const Cell from = trail.back();
    const auto beyond = [&](Cell step) {
      return Cell{from.row + 2 * step.row, from.col + 2 * step.col};
    };
    random.shuffle(steps);
    const std::span choices(steps);
    const auto step = std::ranges::find_if(choices, [&](Cell choice) {
      return canvas.contains(beyond(choice)) && canvas[beyond(choice)] != floor;
    });
    if (step == choices.end()) {
      trail.pop_back();
      continue;
    }
    canvas[{from.row + step->row, from.col + step->col}] = canvas[beyond(*step)] = floor;
    trail.push_back(beyond(*step));
  }
  canvas.fill([&](int row, int col) {
    const bool beside_last_corner = row + col >= canvas.rows + canvas.cols - 3;
    return canvas[{row, col}] != floor && !beside_last_corner && !random.percent(percent_removed);
  });
}

void paint_bars(const Canvas& canvas, int percent, Random& random) {
  canvas.fill([](int, int) { return false; });
  const int longest = std::clamp(std::max(canvas.rows, canvas.cols) - 1, 1, 40);
  for (int left = canvas.rows * canvas.cols * percent / 100; left > 0;) {
    Cell cell{random.between(0, canvas.rows - 1), random.between(0, canvas.cols - 1)};
    const auto line = random.percent(50) ? &Cell::row : &Cell::col;
    const int sign = random.percent(50) ? 1 : -1;
    for (int length = random.between(1, longest); length > 0 && canvas.contains(cell); --length) {
      canvas[cell] = obstacle_of(canvas.problem);
      cell.*line += sign;
      --left;
    }
  }
}

void paint_barriers(const Canvas& canvas, int count, Random& random) {
  const int length = std::max(canvas.rows, canvas.cols);
  std::vector<int> lines(std::max(length - 2, 0));
  std::iota(lines.begin(), lines.end(), 1);
  random.shuffle(lines);
  lines.resize(std::min<std::size_t>(lines.size(), count));
  std::vector<bool> walled(length);
  for (const int line : lines) walled[line] = true;
  canvas.fill([&](int row, int col) -> bool { return walled[canvas.rows == length ? row : col]; });
}

void paint_snake(const Canvas& canvas, int width) {
  const int lanes = std::max((canvas.rows + 1) / (width + 1), 1);
  canvas.fill([&](int row, int col) {
    // Rows left over at the bottom are open only where they hold the goal.
    if (row >= lanes * (width + 1) - 1) return !canvas.problem.to.is(problems::EndPlace::corner);
    if (row % (width + 1) != width) return false;
    return row / (width + 1) % 2 == 0 ? col < canvas.cols - width : col >= width;
  });
}

void paint_staircase(const Canvas& canvas, int width) {
  canvas.fill([&](int row, int col) {
    if ((row + col) % (width + 1) != width) return false;
    const int from_end = (row + col) / (width + 1) % 2 == 0 ? std::min(row, canvas.cols - 1 - col)
                                                            : std::min(col, canvas.rows - 1 - row);
    return from_end >= width;
  });
}

}  // namespace

Instance paint(const Problem& problem, int rows, int cols, Pattern pattern, Random& random) {
  Instance instance{std::vector(rows, std::string(cols, obstacle_of(problem)))};
  const int border = 2 * margin_of(problem);
  if (std::min(rows, cols) <= border) return instance;
  const Canvas canvas{problem, instance, rows - border, cols - border};
  switch (pattern.texture) {
    case Texture::noise:
      paint_noise(canvas, pattern.amount, random);
      break;
    case Texture::maze:
      paint_maze(canvas, pattern.amount, random);
      break;
    case Texture::bars:
      paint_bars(canvas, pattern.amount, random);
      break;
    case Texture::barriers:
      paint_barriers(canvas, pattern.amount, random);
      break;
    case Texture::snake:
      paint_snake(canvas, pattern.amount);
      break;
    case Texture::staircase:
      paint_staircase(canvas, pattern.amount);
      break;
  }
  if (pattern.texture <= Texture::bars && pattern.amount % 100 != 0) vary_ground(canvas, random);
  return instance;
}

std::vector<Cell> corridor_of(const Problem& problem, const Instance& instance, Pattern pattern) {
  const int margin = margin_of(problem);
  std::vector<std::pair<Cell, Cell>> ordered;
  for (int row = 0; row < rows_of(instance); ++row) {
    for (int col = 0; col < cols_of(instance); ++col) {
      if (at(instance, {row, col}) != floor_of(problem)) continue;
      const int depth = row - margin + (pattern.texture == Texture::snake ? 0 : col - margin);
      const int lane = depth / (pattern.amount + 1);
      ordered.emplace_back(Cell{lane, lane % 2 == 0 ? col : -col}, Cell{row, col});
    }
  }
  std::sort(ordered.begin(), ordered.end());
  std::vector<Cell> cells;
  cells.reserve(ordered.size());
  for (const auto& entry : ordered) cells.push_back(entry.second);
  return cells;
}

std::vector<Cell> paint_ramp(const Problem& problem, Instance& instance, Random& random) {
  const int border = 2 * margin_of(problem);
  const Canvas canvas{problem, instance, rows_of(instance) - border, cols_of(instance) - border};
  const std::string& heights = problem.cells.open;
  const int cells = canvas.rows * canvas.cols;
  if (cells < std::ssize(heights)) return {};
  const int length = random.between(static_cast<int>(heights.size()), cells);
  const int first = random.between(0, cells - length);
  const bool by_columns = random.percent(50);
  const int side = by_columns ? canvas.rows : canvas.cols;
  std::vector<Cell> ramp;
  for (int step = 0; step < length; ++step) {
    const int lane = (first + step) / side;
    const int along = lane % 2 == 0 ? (first + step) % side : side - 1 - (first + step) % side;
    const Cell cell = by_columns ? Cell{along, lane} : Cell{lane, along};
    canvas[cell] = heights[step * heights.size() / length];
    ramp.push_back({cell.row + border / 2, cell.col + border / 2});
  }
  return ramp;
}

}  // namespace gridroute::hunt
