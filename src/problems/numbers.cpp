#include "problems/numbers.hpp"

#include <algorithm>

namespace gridroute::problems {

void require_room_for_case(std::size_t cases) {
  if (cases < kMaxCases) return;
  throw LimitError("more than " + std::to_string(kMaxCases) + " cases; split the input");
}

std::string number_name(const Problem& problem, int slot) {
  const language::Layout& layout = problem.layout;
  if (slot == layout.rows) return problem.is_square() ? "the side" : "the number of rows";
  if (slot == layout.cols) return "the number of columns";
  if (slot == layout.floors) return "the number of floors";
  for (const auto& [end, name] :
       {std::pair{problem.from, "the start's "}, {problem.to, "the exit's "}}) {
    if (slot == end.slots[0]) return std::string(name) + "row";
    if (slot == end.slots[1]) return std::string(name) + "column";
  }
  return problem.names[slot];
}

std::string out_of_range_text(std::string_view name, WideRange range, std::int64_t value) {
  return std::string(name) + " must be " + std::to_string(range.min) +
         (range.max == kUnlimited ? " or more" : " to " + std::to_string(range.max)) + ", not " +
         std::to_string(value);
}

Cell given_cell(const Problem& problem, const language::End& end, const Values& values) {
  if (!end.is(EndPlace::given)) return {};
  return {static_cast<int>(values.at(end.slots[0]) - problem.counted_from),
          static_cast<int>(values.at(end.slots[1]) - problem.counted_from)};
}

Values values_of(const Problem& problem, const Instance& instance) {
  const language::Layout& layout = problem.layout;
  Values values{};
  values[language::kCase] = 1;
  values.at(layout.cols) = instance.rows.empty() ? 0 : std::ssize(instance.rows[0]);
  values[language::kCells] = std::ssize(instance.rows) * values.at(layout.cols);
  values.at(layout.rows) = std::ssize(instance.rows) / instance.floors;
  if (problem.has_floors()) values.at(layout.floors) = instance.floors;
  for (const auto& [end, cell] :
       {std::pair{problem.from, instance.start}, {problem.to, instance.exit}}) {
    if (!end.is(EndPlace::given)) continue;
    values.at(end.slots[0]) = cell.row + problem.counted_from;
    values.at(end.slots[1]) = cell.col + problem.counted_from;
  }
  for (std::size_t index = 0; index < instance.numbers.size(); ++index) {
    values.at(problem.parameters.at(index).slot) = instance.numbers[index];
  }
  for (std::size_t index = 0; index < layout.lists.size(); ++index) {
    const language::List& list = layout.lists[index];
    if (!list.sets_length) continue;
    std::int64_t& length = values.at(list.length.slot) =
        index < instance.lists.size() ? std::ssize(instance.lists[index]) : 0;
    for (const std::string& row :
         list.paints != '\0' ? std::span(instance.rows) : std::span<const std::string>())
      length += std::ranges::count(row, list.paints);
  }
  return values;
}

}  // namespace gridroute::problems
