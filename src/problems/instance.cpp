#include "problems/instance.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/cells.hpp"
#include "core/scan.hpp"
#include "formats/lines.hpp"
#include "formats/maps/table.hpp"
#include "language/fields.hpp"
#include "problems/lists.hpp"

namespace gridroute::problems {
namespace {

using core::quote_character;

std::string cells_of_text(const Problem& problem) {
  const language::Cells& cells = problem.cells;
  std::string text = "; the cells of " + problem.id + " are";
  if (cells.wide)
    text += " " + std::to_string(cells.wide->min) + " to " + std::to_string(cells.wide->max);
  for (const char cell : cells.all) {
    if (!cells.wide || !formats::is_one_of(cell, cells.measured))
      text += " " + cell_text(problem, cell);
  }
  return text;
}

/// How often each character occurs.
class Census {
 public:
  explicit Census(const Instance& instance) : rows_(instance.rows) {
    for (const std::string& row : rows_) {
      for (const char cell : row) ++counts_[static_cast<unsigned char>(cell)];
    }
  }

  [[nodiscard]] std::size_t count(std::string_view characters) const {
    std::size_t total = 0;
    for (const char character : characters) total += counts_[static_cast<unsigned char>(character)];
    return total;
  }

  /// The cell of the n-th match, counted from 0; with too few matches, the top left.
  template <typename Matches>
  [[nodiscard]] Cell find(Matches matches, std::size_t nth = 0) const {
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      for (std::size_t col = 0; col < rows_[row].size(); ++col) {
        if (matches(rows_[row][col]) && nth-- == 0) {
          return {static_cast<int>(row), static_cast<int>(col)};
        }
      }
    }
    return {};
  }
  [[nodiscard]] Cell find_any(std::string_view characters, std::size_t nth) const {
    return find([&](char cell) { return formats::is_one_of(cell, characters); }, nth);
  }

 private:
  const std::vector<std::string>& rows_;
  std::array<std::size_t, 256> counts_{};
};

/// Each of the first `used` characters must occur once, and the others never.
std::optional<Violation> find_order_fault(const Census& census, std::string_view characters,
                                          std::size_t used) {
  for (std::size_t index = 0; index < characters.size(); ++index) {
    const std::string_view one = characters.substr(index, 1);
    const std::size_t count = census.count(one);
    if (count > 1) return Violation{census.find_any(one, 1), "a second " + quote_character(one[0])};
    if (count == 1 && index >= used) {
      return Violation{census.find_any(one, 0), quote_character(one[0]) +
                                                    " is out of turn: the map " + "needs " +
                                                    std::string(characters.substr(0, used))};
    }
  }
  for (const char character : characters.substr(0, used)) {
    if (census.count({&character, 1}) == 0) {
      return Violation{{}, "the map has no " + quote_character(character)};
    }
  }
  return std::nullopt;
}

std::optional<Violation> find_mark_fault(const Census& census, const Mark& mark) {
  const std::size_t count = census.count(mark.characters);
  if (!mark.count.contains(static_cast<std::int64_t>(count))) {
    return Violation{census.find_any(mark.characters, mark.count.max),
                     mark_count_text(mark, count)};
  }
  if (!mark.in_order) return std::nullopt;
  const std::optional<Violation> fault = find_order_fault(census, mark.characters, count);
  return fault ? fault : find_order_fault(census, mark.doors, count);
}

bool has_walled_border(char wall, const std::vector<std::string>& rows) {
  const auto is_all_wall = [&](const std::string& row) {
    return row.find_first_not_of(wall) == std::string::npos;
  };
  return is_all_wall(rows.front()) && is_all_wall(rows.back()) &&
         std::all_of(rows.begin(), rows.end(), [&](const std::string& row) {
           return row.front() == wall && row.back() == wall;
         });
}

}  // namespace

FlatCells::FlatCells(const Problem& problem, const Instance& instance)
    : cols_(instance.rows.empty() ? 0 : instance.rows[0].size()),
      numbers_(instance.exact.begin(), instance.exact.end()) {
  formats::require_within_limits(instance.rows.size(), cols_);
  if (cols_ == 0) throw InputError("the map is empty");
  characters_.reserve(instance.rows.size() * cols_);
  for (const std::string& row : instance.rows) {
    if (row.size() != cols_)
      throw InputError(formats::ragged_row_text(row.size(), cols_, "the first row has"));
    characters_ += row;
  }
  if (!numbers_.empty() || problem.cells.numerals.empty()) return;
  for (const char cell : characters_)
    numbers_.push_back(static_cast<double>(problem.cells.number_of(cell)));
}

language::World plain_world(const Problem& problem, const Instance& instance) {
  const FlatCells flat(problem, instance);
  const language::WrittenCells written = flat.written();
  return language::world_of(problem, Grid(written.block.rows, written.block.cols), written,
                            instance.lists, {});
}

Cell body_of(const Problem& problem, const Instance& instance) {
  const auto [rows, cols] = problem.rules(values_of(problem, instance)).walker_size;
  return {static_cast<int>(std::clamp<std::int64_t>(rows, 1, std::ssize(instance.rows) + 1)),
          static_cast<int>(std::clamp<std::int64_t>(cols, 1, std::ssize(instance.rows[0]) + 1))};
}

std::vector<Cell> covered_at_ends(const Problem& problem, const Instance& instance) {
  const Cell body = body_of(problem, instance);
  std::vector<Cell> ends = fixed_ends(problem, instance);
  if (problem.to.is(EndPlace::corner))
    ends.back() = {ends.back().row + 1 - body.row, ends.back().col + 1 - body.col};
  std::vector<Cell> covered;
  for (const Cell end : ends) {
    for (int index = 0; index < body.row * body.col; ++index)
      covered.push_back({end.row + index / body.col, end.col + index % body.col});
  }
  return covered;
}

bool lies_straight(const Instance& instance, char character) {
  std::vector<Cell> cells;
  for (int row = 0; row < std::ssize(instance.rows); ++row) {
    for (int col = 0; col < std::ssize(instance.rows[row]); ++col) {
      if (instance.rows[row][col] == character) cells.push_back({row, col});
    }
  }
  const auto share = [&](int Cell::*line) {
    return std::ranges::count(cells, cells[0].*line, line) == std::ssize(cells);
  };
  return cells.empty() || ((share(&Cell::row) || share(&Cell::col)) &&
                           core::manhattan(cells.front(), cells.back()) + 1 == std::ssize(cells));
}

std::string mark_count_text(const Mark& mark, std::size_t count) {
  const Range range = mark.count;
  const std::string needed = range.min == range.max ? std::to_string(range.min)
                             : std::cmp_less(count, range.min)
                                 ? "at least " + std::to_string(range.min)
                                 : "at most " + std::to_string(range.max);
  return "the map has " + (count == 0 ? "no" : std::to_string(count)) +
         (mark.characters.size() == 1 ? " '" : " of '") + std::string(mark.characters) +
         "' and needs " + needed;
}

std::string unknown_character_text(const Problem& problem, char character) {
  return "unknown character " + quote_character(character) + cells_of_text(problem);
}

std::string unknown_number_text(const Problem& problem, std::int64_t number) {
  return "unknown number " + std::to_string(number) + cells_of_text(problem);
}

std::string cell_text(const Problem& problem, char cell) {
  return problem.cells.numerals.empty() ? std::string{cell}
                                        : std::to_string(problem.cells.number_of(cell));
}

std::vector<Cell> fixed_ends(const Problem& problem, const Instance& instance) {
  std::vector<Cell> ends;
  if (problem.from.is(EndPlace::corner) || problem.from.is(EndPlace::given))
    ends.push_back(instance.start);
  for (const language::End* end : {&problem.from, &problem.to}) {
    if (!end->spots.col || (end->spots.reads() & language::kAnyCell) != 0) continue;
    const Values values = values_of(problem, instance);
    const std::int64_t row = end->spots.first(values) - problem.counted_from;
    const std::int64_t col = (*end->spots.col)(values)-problem.counted_from;
    if (row >= 0 && col >= 0 && row < std::ssize(instance.rows) &&
        col < std::ssize(instance.rows[0]))
      ends.push_back({static_cast<int>(row), static_cast<int>(col)});
  }
  if (problem.to.is(EndPlace::given)) ends.push_back(instance.exit);
  if (problem.to.is(EndPlace::corner)) {
    ends.push_back({static_cast<int>(instance.rows.size()) - 1,
                    static_cast<int>(instance.rows[0].size()) - 1});
  }
  return ends;
}

Cell corner_cell(const Problem& problem, const Instance& instance, Cell corner) {
  const auto along = [&](int is_last, std::size_t side) {
    const int margin = problem.border && side > 2 ? 1 : 0;
    return is_last != 0 ? static_cast<int>(side) - 1 - margin : margin;
  };
  return {along(corner.row, instance.rows.size()), along(corner.col, instance.rows[0].size())};
}

std::vector<Cell> loop_closers(const Problem& problem, const Instance& instance) {
  const auto rows = static_cast<int>(instance.rows.size());
  const auto cols = static_cast<int>(instance.rows[0].size());
  // A union-find forest of the cells taken so far, with a margin of cells that never are.
  const int width = cols + 1;
  std::vector<int> parent(static_cast<std::size_t>(rows + 2) * width, -1);
  const auto root = [&](int index) {
    while (parent[index] != index) index = parent[index] = parent[parent[index]];
    return index;
  };
  std::vector<Cell> closers;
  std::vector<int> roots;
  for (const bool marks : {true, false}) {
    for (int number = 0; number < rows * cols; ++number) {
      const Cell cell{number / cols, number % cols};
      const char character = instance.rows[cell.row][cell.col];
      if (marks ? formats::is_one_of(character, problem.cells.ground)
                : !formats::is_one_of(character, problem.cells.open)) {
        continue;
      }
      const int index = (cell.row + 1) * width + cell.col;
      roots.assign({index});
      for (const int beside : {index - width, index - 1, index + 1, index + width}) {
        if (parent[beside] >= 0) roots.push_back(root(beside));
      }
      std::sort(roots.begin(), roots.end());
      if (std::adjacent_find(roots.begin(), roots.end()) != roots.end()) {
        closers.push_back(cell);
      } else {
        for (const int joined : roots) parent[joined] = roots.front();
      }
    }
  }
  return closers;
}

std::optional<Violation> find_cell_fault(const Problem& problem, const Instance& instance) {
  const language::Cells& cells = problem.cells;
  const std::vector<std::string>& rows = instance.rows;
  const auto at = [&](Cell cell) { return rows[cell.row][cell.col]; };
  const Census census(instance);
  if (census.count(cells.all) != rows.size() * rows[0].size()) {
    const Cell cell =
        census.find([&](char character) { return !formats::is_one_of(character, cells.all); });
    return Violation{cell, unknown_character_text(problem, at(cell))};
  }
  for (const Mark& mark : cells.marks) {
    if (auto fault = find_mark_fault(census, mark)) return fault;
    if (mark.is_straight && !lies_straight(instance, mark.characters[0])) {
      return Violation{
          census.find_any(mark.characters, 0),
          "the cells " + quote_character(mark.characters[0]) + " must lie side by side in a line"};
    }
    if (mark.corner && at(corner_cell(problem, instance, *mark.corner)) != mark.characters[0]) {
      return Violation{{}, quote_character(mark.characters[0]) + " is not in its corner"};
    }
  }
  const std::vector<Cell> ends = fixed_ends(problem, instance);
  for (const Cell end : ends) {
    if (!problem.open_ends || formats::is_one_of(at(end), cells.open)) continue;
    return Violation{
        end, "the ends of the route must be " +
                 (cells.open.size() == 1 ? "'" + cell_text(problem, cells.open[0]) + "'" : "open")};
  }
  for (const Cell cell :
       problem.room_at_ends ? covered_at_ends(problem, instance) : std::vector<Cell>()) {
    const bool is_on_map = cell.row >= 0 && cell.col >= 0 && cell.row < std::ssize(rows) &&
                           cell.col < std::ssize(rows[0]);
    if (!is_on_map || !formats::is_one_of(at(cell), cells.open))
      return Violation{is_on_map ? cell : Cell{}, "the walker must have room at both ends"};
  }
  if (problem.different_ends && ends.size() == 2 && ends[0] == ends[1]) {
    return Violation{ends[0], "the exit is the start", true};
  }
  if (problem.border && !has_walled_border(cells.wall, rows)) {
    return Violation{{}, "walls must line the edge of the map"};
  }
  if (problem.no_loops) {
    const std::vector<Cell> closers = loop_closers(problem, instance);
    if (!closers.empty()) return Violation{closers[0], "this cell closes a loop"};
  }
  if (problem.assurances.empty() || problem.has_floors()) return std::nullopt;
  const language::World world = plain_world(problem, instance);
  for (const language::Assurance& promise : problem.assurances) {
    if (promise.is_late) continue;
    const std::vector<std::uint8_t> holds =
        promise.holds.where(values_of(problem, instance), world);
    const auto fault = std::ranges::find(holds, 0);
    if (fault != holds.end())
      return Violation{world.cell_at(fault - holds.begin()),
                       "the judge promises that " + promise.about};
  }
  return std::nullopt;
}

bool allows_size(const Problem& problem, int rows, int cols, int floors) {
  return problem.floors.contains(floors) && rows % floors == 0 &&
         problem.rows.contains(rows / floors) && problem.cols.contains(cols) &&
         problem.area.contains(std::int64_t{rows} * cols) &&
         (!problem.is_square() || rows / floors == cols);
}

bool is_valid(const Problem& problem, const Instance& instance) {
  const auto rows = static_cast<int>(instance.rows.size());
  const auto cols = rows == 0 ? 0 : static_cast<int>(instance.rows[0].size());
  if (!allows_size(problem, rows, cols, instance.floors) ||
      instance.numbers.size() != problem.parameters.size() ||
      instance.lists.size() != problem.layout.lists.size()) {
    return false;
  }
  const Values values = values_of(problem, instance);
  const auto is_full = [&](const std::string& row) { return std::cmp_equal(row.size(), cols); };
  const auto is_on_map = [&](Cell cell) {
    return Range{0, rows - 1}.contains(cell.row) && Range{0, cols - 1}.contains(cell.col);
  };
  const auto is_within = [&](const language::Parameter& parameter) {
    return parameter.range(values).contains(values.at(parameter.slot));
  };
  return std::all_of(instance.rows.begin(), instance.rows.end(), is_full) &&
         std::all_of(problem.parameters.begin(), problem.parameters.end(), is_within) &&
         is_on_map(instance.start) && is_on_map(instance.exit) &&
         !find_list_fault(problem, instance.lists, values, true) &&
         !find_cell_fault(problem, instance);
}

}  // namespace gridroute::problems
