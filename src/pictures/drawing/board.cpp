#include "pictures/drawing/board.hpp"

#include <algorithm>
#include <map>

#include "pictures/drawing/font.hpp"
#include "pictures/drawing/lanes.hpp"
#include "pictures/drawing/route_line.hpp"
#include "pictures/scene/marks.hpp"
#include "pictures/strings.hpp"

namespace gridroute::pictures {
namespace {

constexpr double kLargestCell = 76;
constexpr double kThinnestBoard = 16;
// On smaller cells, dark walls would drown the route.
constexpr double kFineCell = 16;
constexpr std::size_t kMaxNumberedSteps = 50;
// A route with more runs than one for this many square pixels is painted into the tiles.
constexpr double kAreaOfRun = 5;

struct Fit {
  Block block;
  CellScale scale;
};

// Whole pixels for each cell where there is room, or else half a pixel for each tile: a PNG has
// twice the pixels, and so have most screens.
Fit fit_map(const Grid& grid, double room) {
  const int longest = std::max(grid.rows(), grid.cols());
  const double ideal = std::min(kLargestCell, room / longest);
  const int cells_a_tile = ideal >= 0.4 ? 1 : static_cast<int>(std::ceil(0.5 / ideal));
  const double cell = ideal >= 0.7 ? std::round(ideal) : 0.5 / cells_a_tile;
  const auto side = [&](int cells) { return std::max(cell, kThinnestBoard / cells); };
  const auto block = [&](int cells) {
    return side(cells) > cell ? static_cast<int>(std::ceil(0.5 / side(cells))) : cells_a_tile;
  };
  return {{block(grid.rows()), block(grid.cols())}, {{side(grid.cols()), side(grid.rows())}}};
}

void add_grid_lines(Drawing& drawing, const Grid& grid, double cell) {
  Stroke lines{{}, Ink::grid, 1, 0, cell >= 20 ? 0.3 : 0.18};
  for (int row = 1; row < grid.rows(); ++row) {
    lines.lines.push_back({{0, row * cell}, {drawing.size.x, row * cell}});
  }
  for (int col = 1; col < grid.cols(); ++col) {
    lines.lines.push_back({{col * cell, 0}, {col * cell, drawing.size.y}});
  }
  drawing.add(std::move(lines));
}

// In the middle of a cell or, if the route is there, in a top corner that it does not cross.
void add_cell_costs(Drawing& drawing, const Scene& scene, CellScale scale) {
  const Grid& grid = scene.map.grid;
  const double cell = scale.side();
  std::map<Cell, Point> shifts;
  for (std::size_t i = 0; scene.route != nullptr && i < scene.route->path.size(); ++i) {
    const std::vector<Cell>& path = scene.route->path;
    const Cell corner{path[i].row - 1, path[i].col - 1};
    const bool crossed =
        (i > 0 && path[i - 1] == corner) || (i + 1 < path.size() && path[i + 1] == corner);
    shifts[path[i]] = Point{crossed ? 0.3 : -0.3, -0.3} * cell;
  }
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      const Cell at{row, col};
      if (grid.terrain(at) != Terrain::open || at == scene.map.trip.start) continue;
      const auto shift = shifts.find(at);
      const bool aside = shift != shifts.end();
      drawing.add(Label{scale.centre(at) + (aside ? shift->second : Point{}),
                        std::to_string(grid.cost(at)), std::max(9.0, cell * (aside ? 0.22 : 0.28)),
                        Ink::text, Face::plain, Align::centre});
    }
  }
}

// The steps that end on each cell, which settle the order of the passes.
void add_step_numbers(Drawing& drawing, const Scene& scene, CellScale scale) {
  std::map<Cell, std::vector<std::string>> steps;
  for (std::size_t i = 1; i < scene.route->path.size(); ++i) {
    steps[scene.route->path[i]].push_back(std::to_string(i));
  }
  const double cell = scale.side();
  for (const auto& [at, numbers] : steps) {
    const Terrain terrain = scene.map.grid.terrain(at);
    const Ink ink =
        terrain == Terrain::wall || terrain == Terrain::solid ? Ink::on_dark : Ink::muted;
    // One to a corner, down the left side first.
    for (std::size_t i = 0; i < std::min<std::size_t>(4, numbers.size()); ++i) {
      const bool right = i >= 2;
      const Point corner{right ? 0.46 : -0.46, i % 2 == 0 ? -0.38 : 0.38};
      drawing.add(Label{scale.centre(at) + corner * cell, numbers[i], std::min(11.0, cell * 0.19),
                        ink, Face::plain, right ? Align::right : Align::left});
    }
  }
}

// Draws the marks that lie under the line, or else those over it. Broken walls lie under it where
// they are large enough to show round it. A mark whose cell is taken moves to a corner of it.
void add_marks(Drawing& drawing, const std::vector<Mark>& marks, CellScale scale, bool under) {
  std::map<Cell, int> taken;
  std::vector<std::pair<Drawing, Point>> badges;
  for (const Mark& mark : marks) {
    const bool broken = mark.kind == MarkKind::broken;
    if ((broken && scale.side() >= 40) != under) continue;
    const auto alike =
        std::equal_range(marks.begin(), marks.end(), mark,
                         [](const Mark& a, const Mark& b) { return a.kind < b.kind; });
    const bool crowd = alike.second - alike.first > 3 * kMaxTargets;
    const double smallest = crowd ? 3 : broken ? 5.5 : mark.kind == MarkKind::wait ? 4 : 8.5;
    const double radius = std::max(smallest, scale.side() * (scale.side() < 40 ? 0.33 : 0.27));
    const int place = broken ? 0 : taken[mark.cell]++ + (mark.kind == MarkKind::wait ? 1 : 0);
    if (place == 0) {
      badges.emplace_back(
          badge(mark.kind, mark.label, broken ? std::max(smallest, scale.side() * 0.28) : radius),
          scale.centre(mark.cell));
    } else {
      const Point corner{place % 2 == 1 ? 1.1 : -1.1, place <= 2 ? 1.1 : -1.1};
      badges.emplace_back(badge(mark.kind, mark.label, radius * 0.62),
                          scale.centre(mark.cell) + corner * radius);
    }
  }
  std::reverse(badges.begin(), badges.end());
  for (auto& [shape, centre] : badges) drawing.place(std::move(shape), centre);
}

// 1, 2, 5, 10, 20 and so on: the first that spans `pixels`.
int tick_interval(double cell, double pixels) {
  for (int power = 1;; power *= 10) {
    for (const int factor : {1, 2, 5}) {
      if (power * factor * cell >= pixels) return power * factor;
    }
  }
}

// The row and column numbers, so that a cell named in a message can be found.
Drawing with_rulers(Drawing map, const Grid& grid, CellScale scale) {
  constexpr double kSize = 11;
  const auto width_of = [](int cells) { return text_width(std::to_string(cells - 1), kSize); };
  // Marks overhang small cells.
  const double gap = scale.side() >= 24 ? 7 : 13;
  const Point origin{std::ceil(width_of(grid.rows()) + gap + 1), kSize + gap};
  Drawing drawing{origin + map.size + Point{gap - 6, gap - 6}};
  const double airy = scale.side() >= 24 ? 0 : 40;
  const int row_interval = tick_interval(scale.size.y, kSize + 4 + airy);
  for (int row = 0; row < grid.rows(); row += row_interval) {
    drawing.add(Label{origin + Point{-gap, scale.centre({row, 0}).y}, std::to_string(row), kSize,
                      Ink::muted, Face::plain, Align::right});
  }
  const int col_interval = tick_interval(scale.size.x, width_of(grid.cols()) + 6 + airy);
  for (int col = 0; col < grid.cols(); col += col_interval) {
    const double x = scale.centre({0, col}).x;
    if (col > 0 && origin.x + x + width_of(col + 1) / 2 > drawing.size.x) break;
    drawing.add(Label{{origin.x + x, kSize / 2 + 1},
                      std::to_string(col),
                      kSize,
                      Ink::muted,
                      Face::plain,
                      Align::centre});
  }
  drawing.add(Box{origin - Point{1, 1}, map.size + Point{2, 2}, 1, Ink::grid});
  drawing.place(std::move(map), origin);
  return drawing;
}

}  // namespace

Board draw_board(const Scene& scene, const BoardOptions& options) {
  const Grid& grid = scene.map.grid;
  const auto [block, scale] = fit_map(grid, options.room);
  const auto mosaic = std::make_shared<Mosaic>(make_mosaic(scene, block));
  if (scale.side() < kFineCell && block.is_cell())
    lighten_walls(*mosaic, scale.side() < 3 ? Ink::half : Ink::dense);
  std::vector<Mark> marks = collect_marks(scene, *mosaic);
  Board board;
  if (options.stuck) {
    const auto after = std::find_if(marks.begin(), marks.end(),
                                    [](const Mark& mark) { return mark.kind > MarkKind::stuck; });
    marks.insert(after, {*options.stuck, MarkKind::stuck});
  }
  board.key = key_entries(*mosaic, marks);

  const double cell = scale.side();
  const Point tile_size{scale.size.x * block.cols, scale.size.y * block.rows};
  Drawing map{{mosaic->cols * tile_size.x, mosaic->rows * tile_size.y}};
  map.add(Tiles{mosaic, tile_size});
  if (cell >= 8 && scale.size.x == scale.size.y) add_grid_lines(map, grid, cell);
  add_marks(map, marks, scale, true);
  if (!mosaic->costs.empty() && cell >= 20) add_cell_costs(map, scene, scale);
  if (scene.route != nullptr && scene.route->path.size() > 1) {
    const std::vector<Cell>& path = scene.route->path;
    const auto max_runs = static_cast<std::size_t>(options.room * options.room / kAreaOfRun);
    if (const auto runs = lay_out_runs(path, max_runs)) {
      map.place(route_line(path, *runs, scale, options.line), {});
      if (has_jump(*runs)) board.key.insert(board.key.begin(), jump_entry(options.line));
    } else {
      paint_route(*mosaic, *scene.route);
    }
    if (mosaic->costs.empty() && cell >= 44 && path.size() <= kMaxNumberedSteps) {
      add_step_numbers(map, scene, scale);
      board.key.push_back(step_number_entry());
    }
    board.key.insert(
        board.key.begin(),
        line_entry(options.line, options.line == Ink::route ? "route" : "wrong route"));
  }
  add_marks(map, marks, scale, false);
  board.drawing = with_rulers(std::move(map), grid, scale);
  return board;
}

}  // namespace gridroute::pictures
