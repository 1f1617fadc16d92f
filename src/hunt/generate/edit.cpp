#include "hunt/generate/edit.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>
#include <utility>

#include "hunt/generate/lists.hpp"

namespace gridroute::hunt {
namespace {

using problems::EndPlace;
using problems::Mark;

/// Calls `change(cell)` for each cell that the input names by its row and column.
void for_each_named_cell(Instance& instance, const auto& change) {
  change(instance.start);
  change(instance.exit);
  for (std::vector<language::Item>& items : instance.lists) {
    for (language::Item& item : items) change(item.cell);
  }
}

void add_random_mark(const Problem& problem, Instance& instance, Random& random) {
  const Mark& mark = problem.cells.marks[random.below(problem.cells.marks.size())];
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
  for_each_named_cell(instance, [&](Cell& cell) { cell.row += cell.row >= place ? 1 : 0; });
}

}  // namespace

bool is_mark(const Problem& problem, char character) {
  return problem.cells.ground.find(character) == std::string::npos;
}

std::vector<Cell> marked_cells(const Problem& problem, const Instance& instance) {
  std::vector<Cell> cells;
  if (problem.cells.marks.empty()) return cells;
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
  if (((problem.from.is(EndPlace::given) ||
        (problem.from.is(EndPlace::corner) && problem.has_end())) &&
       cell == instance.start) ||
      (problem.to.is(EndPlace::given) && cell == instance.exit) ||
      (problem.to.is(EndPlace::corner) && cell == last)) {
    return false;
  }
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

Instance transposed(const Instance& instance) {
  Instance result{std::vector(cols_of(instance), std::string(rows_of(instance), ' ')),
                  instance.numbers,
                  instance.start,
                  instance.exit,
                  instance.floors,
                  {},
                  instance.lists};
  for_each_named_cell(result, [](Cell& cell) { std::swap(cell.row, cell.col); });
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
  for_each_named_cell(instance, [&](Cell& cell) {
    if (flip_rows) cell.row = rows_of(instance) - 1 - cell.row;
    if (flip_cols) cell.col = cols_of(instance) - 1 - cell.col;
  });
  tidy(problem, instance);
  return instance;
}

Instance without_lines(const Problem& problem, const Instance& instance, Axis axis, int first,
                       int count, bool keep_marks) {
  const bool cuts_cols = axis == Axis::cols || problem.is_square();
  const int floor_rows = rows_of(instance) / instance.floors;
  const bool cuts_floors = axis == Axis::rows && count >= floor_rows;
  const auto keeps_row = [&](int row) {
    if (axis == Axis::cols && !problem.is_square()) return true;
    const int from = cuts_floors ? first - first % floor_rows : first % floor_rows;
    const int place = cuts_floors ? row : row % floor_rows;
    return place < from || place >= from + (cuts_floors ? count - count % floor_rows : count);
  };
  // A map with floors need not be square between one cut and the next.
  const int first_col =
      !cuts_cols || cuts_floors
          ? cols_of(instance)
          : std::min(axis == Axis::cols ? first : first % floor_rows, cols_of(instance));

  Instance result{{}, instance.numbers, instance.start, instance.exit, 1, {}, instance.lists};
  std::vector<int> new_row;
  for (int row = 0; row < rows_of(instance); ++row) {
    new_row.push_back(rows_of(result));
    if (keeps_row(row)) result.rows.emplace_back(instance.rows[row]).erase(first_col, count);
  }
  if (cells_of(result) == 0) return {};
  result.floors = cuts_floors ? rows_of(result) / floor_rows : instance.floors;

  const auto shifted = [&](Cell cell) {
    const int col = cell.col < first_col ? cell.col : std::max(first_col, cell.col - count);
    return Cell{std::min(new_row[cell.row], rows_of(result) - 1),
                std::min(col, cols_of(result) - 1)};
  };
  for_each_named_cell(result, [&](Cell& cell) { cell = shifted(cell); });
  if (keep_marks) {
    for (const Cell cell : marked_cells(problem, instance)) {
      if (keeps_row(cell.row) && (cell.col < first_col || cell.col >= first_col + count)) continue;
      place_near(problem, result, shifted(cell), at(instance, cell));
    }
  }
  tidy(problem, result);
  return result;
}

void alter_cells(const Problem& problem, Instance& instance, Random& random) {
  const Cell cell = random_cell(problem, instance, random);
  const int choice = random.between(0, 99);
  const auto has_items = [](const language::List& list) { return list.paints == '\0'; };
  if (std::ranges::any_of(problem.layout.lists, has_items) && !instance.lists.empty() &&
      (problem.cells.all.size() == 1 || random.percent(50))) {
    alter_list(problem, instance, random);
  } else if (choice < 15 && problem.gives_ends()) {
    (random.percent(50) ? instance.start : instance.exit) = cell;
  } else if (choice < 8 && !problem.cells.marks.empty()) {
    add_random_mark(problem, instance, random);
  } else if (choice < 40 && !problem.cells.marks.empty()) {
    const std::vector<Cell> marks = marked_cells(problem, instance);
    if (marks.empty()) return;
    char& mark = at(instance, random.pick(marks));
    if (choice < 12) {
      mark = floor_of(problem);
    } else {
      std::swap(mark, at(instance, cell));
    }
  } else if (char& ground = at(instance, cell); !is_mark(problem, ground)) {
    const std::string& sorts = problem.cells.ground;
    ground = sorts.size() == 2 ? sorts[ground == sorts[0] ? 1 : 0] : random.pick(sorts);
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
    } else if (choice < 50 && !instance.numbers.empty()) {
      std::int64_t& number =
          instance
              .numbers[instance.numbers.size() == 1 ? 0 : random.below(instance.numbers.size())];
      number += across && number < kUnlimited ? 1 : -1;
    } else {
      alter_cells(problem, instance, random);
    }
    tidy(problem, instance);
  } while (random.percent(55));
  return instance;
}

}  // namespace gridroute::hunt
