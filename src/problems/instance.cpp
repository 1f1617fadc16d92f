#include "problems/instance.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/scan.hpp"
#include "formats/lines.hpp"
#include "problems/header.hpp"

namespace gridroute::problems {
namespace {

using core::quote_character;

std::string characters_of(const Problem& problem) {
  std::string characters(problem.open);
  if (problem.wall != '\0') characters += problem.wall;
  for (const Mark& mark : problem.marks) characters.append(mark.characters).append(mark.doors);
  return characters;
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
std::optional<Fault> find_order_fault(const Census& census, std::string_view characters,
                                      std::size_t used) {
  for (std::size_t index = 0; index < characters.size(); ++index) {
    const std::string_view one = characters.substr(index, 1);
    const std::size_t count = census.count(one);
    if (count > 1) return Fault{census.find_any(one, 1), "a second " + quote_character(one[0])};
    if (count == 1 && index >= used) {
      return Fault{census.find_any(one, 0), quote_character(one[0]) + " is out of turn: the map " +
                                                "needs " + std::string(characters.substr(0, used))};
    }
  }
  for (const char character : characters.substr(0, used)) {
    if (census.count({&character, 1}) == 0) {
      return Fault{{}, "the map has no " + quote_character(character)};
    }
  }
  return std::nullopt;
}

std::optional<Fault> find_mark_fault(const Census& census, const Mark& mark) {
  const std::size_t count = census.count(mark.characters);
  if (!mark.count.contains(static_cast<std::int64_t>(count))) {
    return Fault{census.find_any(mark.characters, mark.count.max), mark_count_text(mark, count)};
  }
  if (!mark.in_order) return std::nullopt;
  const std::optional<Fault> fault = find_order_fault(census, mark.characters, count);
  return fault ? fault : find_order_fault(census, mark.doors, count);
}

bool has_walled_border(const Problem& problem, const std::vector<std::string>& rows) {
  const auto is_all_wall = [&](const std::string& row) {
    return row.find_first_not_of(problem.wall) == std::string::npos;
  };
  return is_all_wall(rows.front()) && is_all_wall(rows.back()) &&
         std::all_of(rows.begin(), rows.end(), [&](const std::string& row) {
           return row.front() == problem.wall && row.back() == problem.wall;
         });
}

void write_header(const Problem& problem, const Instance& instance, std::string& text) {
  Header header{
      .rows = {static_cast<std::int64_t>(instance.rows.size())},
      .cols = {instance.rows.empty() ? 0 : static_cast<std::int64_t>(instance.rows[0].size())},
      .parameter = {instance.parameter},
      .start_row = {instance.start.row + 1},
      .start_col = {instance.start.col + 1},
      .exit_row = {instance.exit.row + 1},
      .exit_col = {instance.exit.col + 1}};
  for (const char letter : problem.header) {
    text +=
        formats::is_letter(letter) ? std::to_string(header[letter].value) : std::string(1, letter);
  }
  if (!problem.header.empty()) text += '\n';
}

void write_separated(std::string_view row, char separator, std::string& text) {
  for (std::size_t col = 0; col < row.size(); ++col) {
    if (col > 0) text += separator;
    text += row[col];
  }
}

void write_lines(const Problem& problem, const Instance& instance, std::string& text) {
  write_header(problem, instance, text);
  for (const std::string& row : instance.rows) {
    if (problem.style == RowStyle::spaced) {
      write_separated(row, ' ', text);
    } else {
      text += row;
    }
    text += '\n';
  }
}

void write_json(const Problem& problem, const Instance& instance, std::string& text) {
  text += '[';
  for (const std::string& row : instance.rows) {
    if (text.back() != '[') text += ',';
    if (problem.style == RowStyle::json_strings) {
      text.append("\"").append(row).append("\"");
    } else {
      text += '[';
      write_separated(row, ',', text);
      text += ']';
    }
  }
  text += "]\n";
  if (problem.has_parameter()) text.append(std::to_string(instance.parameter)).append("\n");
}

}  // namespace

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
  std::string text = "unknown character " + quote_character(character) + "; the cells of " +
                     std::string(problem.id) + " are ";
  write_separated(characters_of(problem), ' ', text);
  return text;
}

std::optional<Fault> find_cell_fault(const Problem& problem, const Instance& instance) {
  const std::vector<std::string>& rows = instance.rows;
  const auto at = [&](Cell cell) { return rows[cell.row][cell.col]; };
  const Census census(instance);
  const std::string known = characters_of(problem);
  if (census.count(known) != rows.size() * rows[0].size()) {
    const Cell cell =
        census.find([&](char character) { return !formats::is_one_of(character, known); });
    return Fault{cell, unknown_character_text(problem, at(cell))};
  }
  for (const Mark& mark : problem.marks) {
    if (auto fault = find_mark_fault(census, mark)) return fault;
  }
  if (problem.ends == Ends::corners) {
    const Cell last{static_cast<int>(rows.size()) - 1, static_cast<int>(rows[0].size()) - 1};
    for (const Cell corner : {Cell{0, 0}, last}) {
      if (formats::is_one_of(at(corner), problem.open)) continue;
      return Fault{corner, "the ends of the route must be " + quote_character(problem.open[0])};
    }
  }
  if (problem.border == Promise::stated && !has_walled_border(problem, rows)) {
    return Fault{{}, "walls must line the edge of the map"};
  }
  return std::nullopt;
}

bool is_valid(const Problem& problem, const Instance& instance) {
  const auto rows = static_cast<int>(instance.rows.size());
  if (!problem.rows.contains(rows)) return false;
  const auto cols = static_cast<int>(instance.rows[0].size());
  const auto is_full = [&](const std::string& row) { return std::cmp_equal(row.size(), cols); };
  const auto is_on_map = [&](Cell cell) {
    return Range{0, rows - 1}.contains(cell.row) && Range{0, cols - 1}.contains(cell.col);
  };
  return problem.cols.contains(cols) &&
         std::all_of(instance.rows.begin(), instance.rows.end(), is_full) &&
         (!problem.has_parameter() ||
          problem.parameter_range(rows, cols).contains(instance.parameter)) &&
         (problem.ends != Ends::given || (is_on_map(instance.start) && is_on_map(instance.exit) &&
                                          instance.start != instance.exit)) &&
         (problem.border == Promise::none || has_walled_border(problem, instance.rows)) &&
         !find_cell_fault(problem, instance);
}

std::string write_input(const Problem& problem, std::span<const Instance> instances) {
  const bool is_json =
      problem.style == RowStyle::json_numbers || problem.style == RowStyle::json_strings;
  std::string text;
  for (const Instance& instance : instances) {
    (is_json ? write_json : write_lines)(problem, instance, text);
  }
  if (problem.many_cases) text += "0 0\n";
  return text;
}

std::string write_input(const Problem& problem, const Instance& instance) {
  return write_input(problem, std::span(&instance, 1));
}

}  // namespace gridroute::problems
