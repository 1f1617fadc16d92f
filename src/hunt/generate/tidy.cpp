// Restoring the judge's promises after an edit.
#include <algorithm>

#include "hunt/generate/edit.hpp"
#include "hunt/generate/lists.hpp"
#include "problems/instance.hpp"

namespace gridroute::hunt {
namespace {

using problems::EndPlace;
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

/// A mark that stood there takes this one's place.
void move_to_corner(const Problem& problem, char mark, Cell corner, Instance& instance) {
  char& there = at(instance, problems::corner_cell(problem, instance, corner));
  replace_character(instance, mark, is_mark(problem, there) ? there : floor_of(problem));
  there = mark;
}

/// Repeats the last row or column, without its marks, until the map is square.
void make_square(const Problem& problem, Instance& instance) {
  const auto unmarked = [&](char cell) {
    return is_mark(problem, cell) ? floor_of(problem) : cell;
  };
  for (std::string& row : instance.rows) {
    row.resize(std::max(row.size(), instance.rows.size()), unmarked(row.back()));
  }
  std::string last = instance.rows.back();
  std::transform(last.begin(), last.end(), last.begin(), unmarked);
  instance.rows.resize(last.size(), last);
}

/// The allowed number of floors that is nearest to the present one, or else one floor.
void regroup_floors(const Problem& problem, Instance& instance) {
  for (int change = 0; change <= std::min(problem.floors.max, rows_of(instance) + instance.floors);
       ++change) {
    for (const int floors : {instance.floors - change, instance.floors + change}) {
      if (!problems::allows_size(problem, rows_of(instance), cols_of(instance), floors)) continue;
      instance.floors = floors;
      return;
    }
  }
  instance.floors = 1;
}

void fit_numbers(const Problem& problem, Instance& instance) {
  instance.numbers.resize(problem.parameters.size());
  for (std::size_t index = 0; index < instance.numbers.size(); ++index) {
    const auto [least, most] =
        problem.parameters[index].range(problems::values_of(problem, instance));
    instance.numbers[index] = std::max(least, std::min(instance.numbers[index], most));
  }
}

/// Lays the mark's cells in a line, at the first place from its own first cell on that has room.
void straighten(const Problem& problem, const Mark& mark, Instance& instance) {
  const char character = mark.characters[0];
  std::vector<Cell> cells = marked_cells(problem, instance);
  std::erase_if(cells, [&](Cell cell) { return at(instance, cell) != character; });
  if (cells.empty() ||
      (std::ssize(cells) == mark.count.min && problems::lies_straight(instance, character)))
    return;
  replace_character(instance, character, floor_of(problem));
  const Cell spread{cells.back().row - cells[0].row, std::abs(cells.back().col - cells[0].col)};
  const Cell way = spread.row > spread.col ? Cell{1, 0} : Cell{0, 1};
  for (int tried = 0, cols = cols_of(instance); tried < cells_of(instance); ++tried) {
    const int index = (cells[0].row * cols + cells[0].col + tried) % cells_of(instance);
    for (const Cell step : {way, Cell{way.col, way.row}}) {
      std::vector<Cell> line;
      line.reserve(mark.count.min);
      for (int nth = 0; nth < mark.count.min; ++nth)
        line.push_back({index / cols + nth * step.row, index % cols + nth * step.col});
      if (!std::ranges::all_of(line, [&](Cell cell) { return is_vacant(problem, instance, cell); }))
        continue;
      for (const Cell cell : line) at(instance, cell) = character;
      return;
    }
  }
}

void make_room_at_ends(const Problem& problem, Instance& instance) {
  const Cell body = problems::body_of(problem, instance);
  if (body.row > rows_of(instance) || body.col > cols_of(instance)) return;
  for (Cell* end : {&instance.start, &instance.exit})
    *end = {std::min(end->row, rows_of(instance) - body.row),
            std::min(end->col, cols_of(instance) - body.col)};
  for (const Cell cell : problems::covered_at_ends(problem, instance)) {
    if (cell.row < rows_of(instance) && cell.col < cols_of(instance) &&
        problem.cells.open.find(at(instance, cell)) == std::string::npos &&
        !is_mark(problem, at(instance, cell)))
      at(instance, cell) = floor_of(problem);
  }
}

/// Tries each other kind of ground in a cell that breaks a promise about every cell.
void keep_assurances(const Problem& problem, Instance& instance) {
  language::World world = problems::plain_world(problem, instance);
  problems::Values values = problems::values_of(problem, instance);
  for (const language::Assurance& promise : problem.assurances) {
    if (promise.is_late) continue;
    const language::Expression holds = promise.holds.settled(values, ~language::kHere, &world);
    if ((holds.reads() & language::kHere) == 0) continue;
    world.for_each_cell([&](Cell cell, std::int64_t index) {
      world.stand_on(cell, values);
      char& character = at(instance, cell);
      if (holds(values, &world) != 0 || is_mark(problem, character)) return;
      for (const char other : problem.cells.ground + character) {
        character = other;
        world.rewrite(index, other, static_cast<double>(problem.cells.number_of(other)));
        if (holds(values, &world) != 0) return;
      }
    });
  }
}

}  // namespace

void tidy(const Problem& problem, Instance& instance) {
  instance.exact.clear();
  if (cells_of(instance) == 0) return;
  const language::Cells& cells = problem.cells;
  if (problem.has_floors()) {
    regroup_floors(problem, instance);
  } else if (problem.is_square()) {
    make_square(problem, instance);
  }
  if (!problem.from.is(EndPlace::given)) instance.start = {};
  if (!problem.to.is(EndPlace::given)) instance.exit = {};
  if (margin_of(problem) > 0) {
    for (std::string& row : instance.rows) row.front() = row.back() = cells.wall;
    instance.rows.front() = instance.rows.back() = std::string(cols_of(instance), cells.wall);
  }
  if (problem.open_ends) {
    for (const Cell end : problems::fixed_ends(problem, instance)) {
      char& cell = at(instance, end);
      if (!is_mark(problem, cell) && cells.open.find(cell) == std::string::npos)
        cell = floor_of(problem);
    }
  }
  for (const Mark& mark : cells.marks) {
    if (mark.in_order) reletter(problem, mark, instance);
    if (mark.is_straight) straighten(problem, mark, instance);
    if (mark.corner) move_to_corner(problem, mark.characters[0], *mark.corner, instance);
  }
  if (problem.no_loops) {
    for (const Cell cell : problems::loop_closers(problem, instance))
      at(instance, cell) = cells.wall;
  }
  fit_numbers(problem, instance);
  if (problem.room_at_ends) make_room_at_ends(problem, instance);
  if (!problem.layout.lists.empty()) {
    tidy_lists(problem, instance);
    fit_numbers(problem, instance);
  }
  if (!problem.assurances.empty() && !problem.has_floors()) keep_assurances(problem, instance);
}

}  // namespace gridroute::hunt
