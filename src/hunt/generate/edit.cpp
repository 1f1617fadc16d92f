#include "hunt/generate/edit.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <string>
#include <utility>

namespace gridroute::hunt {
namespace {

using problems::Ends;
using problems::Mark;

bool holds_character(const Instance& instance, char character) {
  return std::any_of(instance.rows.begin(), instance.rows.end(), [&](const std::string& row) {
    return row.find(character) != std::string::npos;
  });
}

void replace_character(Instance& instance, char old_one, char new_one) {
  for (std::string& row : instance.rows) std::replace(row.begin(), row.end(), old_one, new_one);
}

/// Closes the gaps in the lettering, and drops a key or a door that has lost its partner.
void reletter(const Problem& problem, const Mark& mark, Instance& instance) {
  const bool paired = !mark.doors.empty();
  for (std::size_t letter = 0, kept = 0; letter < mark.characters.size(); ++letter) {
    const bool whole = holds_character(instance, mark.characters[letter]) &&
                       (!paired || holds_character(instance, mark.doors[letter]));
    for (const std::string_view letters : {mark.characters, mark.doors}) {
      if (letters.empty()) continue;
      replace_character(instance, letters[letter], whole ? letters[kept] : floor_of(problem));
    }
    if (whole) ++kept;
  }
}

void add_random_mark(const Problem& problem, Instance& instance, Random& random) {
  const auto kinds = static_cast<std::size_t>(problem.marks.end() - problem.marks.begin());
  const Mark& mark = problem.marks.begin()[random.below(kinds)];
  if (mark.count.min == mark.count.max) return;
  // tidy() gives the last letter of an ordered mark its proper place.
  const std::size_t letter = mark.in_order
                                 ? mark.characters.size() - 1
                                 : random.below(std::min<std::size_t>(mark.characters.size(), 3));
  for (const std::string_view letters : {mark.characters, mark.doors}) {
    if (letters.empty()) continue;
    place_near(problem, instance, random_cell(problem, instance, random), letters[letter]);
  }
}

void insert_random_row(const Problem& problem, Instance& instance, Random& random) {
  const int row = random_cell(problem, instance, random).row;
  std::string copy = instance.rows[row];
  const bool redraw = random.percent(50);
  for (char& cell : copy) {
    if (redraw || is_mark(problem, cell)) {
      cell = random.percent(30) ? obstacle_of(problem) : floor_of(problem);
    }
  }
  const int place = row + random.between(0, 1);
  instance.rows.insert(instance.rows.begin() + place, copy);
  if (problem.ends != Ends::given) return;
  for (Cell* end : {&instance.start, &instance.exit}) end->row += end->row >= place ? 1 : 0;
}

}  // namespace

bool is_mark(const Problem& problem, char character) {
  return character != problem.wall && problem.open.find(character) == std::string_view::npos;
}

std::vector<Cell> marked_cells(const Problem& problem, const Instance& instance) {
  std::vector<Cell> cells;
  if (problem.marks.empty()) return cells;
  for (int row = 0; row < rows_of(instance); ++row) {
    for (int col = 0, cols = cols_of(instance); col < cols; ++col) {
      if (is_mark(problem, at(instance, {row, col}))) cells.push_back({row, col});
    }
  }
  return cells;
}

bool is_vacant(const Problem& problem, const Instance& instance, Cell cell) {
  const int margin = margin_of(problem);
  const Cell last{rows_of(instance) - 1, cols_of(instance) - 1};
  if (std::min({cell.row, cell.col, last.row - cell.row, last.col - cell.col}) < margin) {
    return false;
  }
  if (problem.ends == Ends::corners && (cell == Cell{} || cell == last)) return false;
  return !is_mark(problem, at(instance, cell));
}

void place_near(const Problem& problem, Instance& instance, Cell wish, char mark) {
  for (int distance = 0; distance <= rows_of(instance) + cols_of(instance); ++distance) {
    for (int down = -distance; down <= distance; ++down) {
      for (const int sign : {-1, 1}) {
        const Cell cell{wish.row + down, wish.col + sign * (distance - std::abs(down))};
        if (!is_vacant(problem, instance, cell)) continue;
        at(instance, cell) = mark;
        return;
      }
    }
  }
}

Cell random_cell(const Problem& problem, const Instance& instance, Random& random) {
  const auto along = [&](int side) {
    const int margin = side > 2 ? margin_of(problem) : 0;
    return random.between(margin, side - 1 - margin);
  };
  return Cell{along(rows_of(instance)), along(cols_of(instance))};
}

void tidy(const Problem& problem, Instance& instance) {
  if (cells_of(instance) == 0) return;
  if (margin_of(problem) > 0) {
    for (std::string& row : instance.rows) row.front() = row.back() = problem.wall;
    instance.rows.front() = instance.rows.back() = std::string(cols_of(instance), problem.wall);
  }
  if (problem.ends == Ends::corners) {
    for (char* corner : {&instance.rows.front().front(), &instance.rows.back().back()}) {
      if (*corner == problem.wall) *corner = floor_of(problem);
    }
  }
  for (const Mark& mark : problem.marks) {
    if (mark.in_order) reletter(problem, mark, instance);
  }
  if (problem.has_parameter()) {
    const problems::Range range = problem.parameter_range(rows_of(instance), cols_of(instance));
    instance.parameter = std::clamp<std::int64_t>(instance.parameter, range.min, range.max);
  }
}

Instance transposed(const Instance& instance) {
  Instance result{std::vector(cols_of(instance), std::string(rows_of(instance), ' ')),
                  instance.parameter,
                  {instance.start.col, instance.start.row},
                  {instance.exit.col, instance.exit.row}};
  for (int row = 0; row < rows_of(instance); ++row) {
    for (int col = 0, cols = cols_of(instance); col < cols; ++col) {
      at(result, {col, row}) = at(instance, {row, col});
    }
  }
  return result;
}

Instance turned(const Problem& problem, Instance instance, int symmetry) {
  const bool flip_rows = (symmetry & 2) != 0;
  const bool flip_cols = (symmetry & 4) != 0;
  if ((symmetry & 1) != 0) instance = transposed(instance);
  if (flip_rows) std::reverse(instance.rows.begin(), instance.rows.end());
  if (flip_cols) {
    for (std::string& row : instance.rows) std::reverse(row.begin(), row.end());
  }
  if (problem.ends == Ends::given) {
    for (Cell* end : {&instance.start, &instance.exit}) {
      if (flip_rows) end->row = rows_of(instance) - 1 - end->row;
      if (flip_cols) end->col = cols_of(instance) - 1 - end->col;
    }
  }
  tidy(problem, instance);
  return instance;
}

Instance without_lines(const Problem& problem, const Instance& instance, Axis axis, int first,
                       int count, bool keep_marks) {
  Instance result = instance;
  if (axis == Axis::rows) {
    result.rows.erase(result.rows.begin() + first, result.rows.begin() + first + count);
  } else {
    for (std::string& row : result.rows) row.erase(first, count);
  }
  if (cells_of(result) == 0) return {};

  const auto line = axis == Axis::rows ? &Cell::row : &Cell::col;
  const int last = (axis == Axis::rows ? rows_of(result) : cols_of(result)) - 1;
  const auto shifted = [&](Cell cell) {
    if (cell.*line >= first) cell.*line = std::min(std::max(first, cell.*line - count), last);
    return cell;
  };
  result.start = shifted(instance.start);
  result.exit = shifted(instance.exit);
  if (keep_marks) {
    for (const Cell cell : marked_cells(problem, instance)) {
      if (cell.*line < first || cell.*line >= first + count) continue;
      place_near(problem, result, shifted(cell), at(instance, cell));
    }
  }
  tidy(problem, result);
  return result;
}

void alter_cells(const Problem& problem, Instance& instance, Random& random) {
  const Cell cell = random_cell(problem, instance, random);
  const int choice = random.between(0, 99);
  if (choice < 15 && problem.ends == Ends::given) {
    (random.percent(50) ? instance.start : instance.exit) = cell;
  } else if (choice < 8 && !problem.marks.empty()) {
    add_random_mark(problem, instance, random);
  } else if (choice < 40 && !problem.marks.empty()) {
    const std::vector<Cell> marks = marked_cells(problem, instance);
    if (marks.empty()) return;
    char& mark = at(instance, random.pick(marks));
    if (choice < 12) {
      mark = floor_of(problem);
    } else {
      std::swap(mark, at(instance, cell));
    }
  } else if (char& ground = at(instance, cell); !is_mark(problem, ground)) {
    if (problem.wall == '\0') {
      ground = random.pick(problem.open);
    } else {
      ground = ground == problem.wall ? floor_of(problem) : problem.wall;
    }
  }
  tidy(problem, instance);
}

Instance mutated(const Problem& problem, Instance instance, Random& random) {
  do {
    const int choice = random.between(0, 99);
    const bool across = random.percent(50);
    if (choice < 20) {
      const Cell cell = random_cell(problem, instance, random);
      Instance smaller = without_lines(problem, instance, across ? Axis::rows : Axis::cols,
                                       across ? cell.row : cell.col, 1, true);
      if (cells_of(smaller) > 0) instance = std::move(smaller);
    } else if (choice < 34) {
      if (across) instance = transposed(instance);
      insert_random_row(problem, instance, random);
      if (across) instance = transposed(instance);
    } else if (choice < 42) {
      instance = turned(problem, std::move(instance), random.between(1, 7));
    } else if (choice < 50 && problem.has_parameter()) {
      instance.parameter += across ? 1 : -1;
    } else {
      alter_cells(problem, instance, random);
    }
    tidy(problem, instance);
  } while (random.percent(55));
  return instance;
}

}  // namespace gridroute::hunt
