// A problem in words.
#include <algorithm>
#include <utility>

#include "formats/lines.hpp"
#include "formats/values.hpp"
#include "problems/instance.hpp"
#include "problems/problem.hpp"

namespace gridroute::problems {
namespace {

template <typename Number>
std::string range_text(language::Bounds<Number> range) {
  return std::to_string(range.min) + " to " + std::to_string(range.max);
}

/// "a-f" for "abcdef".
std::string cells_text(const Problem& problem, const std::string& characters) {
  const language::Cells& cells = problem.cells;
  if (cells.wide && characters == cells.measured) return range_text(*cells.wide);
  if (characters.size() > 3 &&
      std::adjacent_find(characters.begin(), characters.end(),
                         [](char a, char b) { return a + 1 != b; }) == characters.end()) {
    return {characters.front(), '-', characters.back()};
  }
  std::string text;
  for (const char cell : characters) text += (text.empty() ? "" : " ") + cell_text(problem, cell);
  return text;
}

std::string lines_text(const Problem& problem, const std::vector<language::Line>& lines) {
  std::string text;
  for (const language::Line& line : lines) {
    const language::List* const list =
        line[0].list < 0 ? nullptr : &problem.layout.lists[line[0].list];
    constexpr std::array kForms{" lines of ", " items of a JSON list, each ",
                                " times, on one line, ", " letters, the word "};
    if (!text.empty()) text += ", ";
    if (list != nullptr)
      text += problem.names[list->length.slot] + kForms.at(static_cast<std::size_t>(list->form));
    text += "'";
    for (const language::Piece piece : list != nullptr ? list->pattern : line) {
      text +=
          piece.slot == language::kNoSlot ? std::string{piece.literal} : problem.names[piece.slot];
    }
    text += "'";
    if (list != nullptr && list->paints != '\0')
      text += " (the cells " + std::string{list->paints} + ")";
  }
  return text;
}

std::string map_text(const Problem& problem) {
  const language::Layout& layout = problem.layout;
  const auto size = [&](int slot) {
    return layout.fixed.contains(slot) ? std::to_string(layout.fixed.at(slot))
                                       : problem.names[slot];
  };
  const std::string rows = size(layout.rows);
  const std::string cols = size(layout.cols);
  if (layout.style == RowStyle::blank) return "no map: the board is " + rows + " x " + cols;
  if (layout.style == RowStyle::json_numbers)
    return layout.has_quotes ? "a JSON list of rows of quoted characters"
                             : "a JSON list of rows of numbers";
  if (layout.style == RowStyle::json_strings) return "a JSON list of strings";
  const std::string cells = layout.style == RowStyle::spaced ? "spaced cells" : "characters";
  if ((layout.written & language::bit(layout.rows)) == 0 && layout.fixed.empty())
    return "rows of " + cells;
  const std::string map = rows + " rows of " + cols + " " + cells;
  return problem.has_floors()
             ? size(layout.floors) + " floors of " + map +
                   std::array{", a blank line after each", ", a blank line between them", ""}.at(
                       static_cast<std::size_t>(layout.floor_gap))
             : map;
}

}  // namespace

std::string describe_layout(const Problem& problem) {
  using language::Cases;
  const language::Layout& layout = problem.layout;
  std::string text = layout.cases == Cases::counted ? "the number of cases, and for each "
                     : problem.has_many_cases()     ? "cases of "
                                                    : "";
  if (!layout.before.empty()) text += lines_text(problem, layout.before) + ", then ";
  text += map_text(problem);
  if (!layout.after.empty()) text += ", then " + lines_text(problem, layout.after);
  if (!layout.closing.empty()) text += "; '" + layout.closing + "' ends the input";
  if (formats::is_lower(text[0])) text[0] = static_cast<char>(text[0] - 'a' + 'A');

  const language::Cells& cells = problem.cells;
  for (const char* lead = ". Cells: "; const auto& [kind, characters] : cells.kinds) {
    text.append(std::exchange(lead, ", ")).append(cells_text(problem, characters)).append(" ");
    text += characters == cells.hazards ? "hazard"
            : kind == Kind::start && cells.marks_both_ends
                ? "both ends"
                : formats::kind_names()[static_cast<std::size_t>(kind)];
  }
  for (const auto& [end, name] : {std::pair{problem.from, "start"}, {problem.to, "goal"}}) {
    if (!end.is(EndPlace::given)) continue;
    text += std::string(". The ") + name + " is row " + problem.names[end.slots[0]] + ", column " +
            problem.names[end.slots[1]] + ", from " + std::to_string(problem.counted_from);
  }
  return text + ".";
}

std::string describe_limits(const Problem& problem) {
  const bool alike = problem.rows.min == problem.cols.min && problem.rows.max == problem.cols.max;
  std::string text = range_text(problem.rows);
  text += alike ? " rows and columns" : " rows, " + range_text(problem.cols) + " columns";
  if (problem.is_square()) text += ", as many of each";
  if (problem.has_floors()) text += "; " + range_text(problem.floors) + " floors";
  if (problem.area.min > 1 || problem.area.max < kMaxCells) {
    text += "; " + range_text(problem.area) + " cells";
  }
  std::vector<language::Parameter> parameters = problem.parameters;
  for (const language::List& list : problem.layout.lists) {
    if (list.sets_length) parameters.push_back(list.length);
    if (list.letters.empty())
      parameters.insert(parameters.end(), list.values.begin(), list.values.end());
  }
  for (const language::Parameter& parameter : parameters) {
    const std::string& most = parameter.most.text();
    text += "; " + problem.names[parameter.slot] + " " +
            (parameter.least.text() == most ? "is " : parameter.least.text() + " to ") +
            (most == "cells" ? "the number of cells" : most);
  }
  for (const Mark& mark : problem.cells.marks) {
    if (mark.count.min == mark.count.max || mark.count.max == kAnyNumber) continue;
    text += "; " + range_text(mark.count) + " of " + cells_text(problem, mark.characters);
  }
  for (const language::Assurance& promise : problem.assurances) text += "; " + promise.about;
  if (problem.route == Promise::stated) text += "; a route exists";
  return text;
}

}  // namespace gridroute::problems
