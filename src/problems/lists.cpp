#include "problems/lists.hpp"

#include <algorithm>

#include "problems/numbers.hpp"
#include "text/wording.hpp"

namespace gridroute::problems {
namespace {

std::string fault_in(const Problem& problem, const List& list, const Item& item,
                     const Values& values, bool is_strict) {
  const language::Layout& layout = problem.layout;
  const int first = problem.counted_from;
  for (const auto& [slot, side, at] :
       {std::tuple(list.row, layout.rows, item.cell.row), {list.col, layout.cols, item.cell.col}}) {
    if (list.has_cells() && (at < 0 || at >= values.at(side)))
      return out_of_range_text(problem.names[slot], {first, values.at(side) - 1 + first},
                               std::int64_t{at} + first);
  }
  if (item.values.size() != list.values.size()) return "an item lacks a number";
  for (std::size_t nth = 0; const language::Parameter& number : list.values) {
    const std::int64_t value = item.values[nth++];
    if (list.form == List::Form::word) {
      if (std::ranges::count(list.letters, value, language::value_of) != 0) continue;
      return "the letters of " + problem.names[number.slot] + " are " + list.letters;
    }
    const WideRange range =
        is_strict ? number.range(values)
                  : WideRange{std::min<std::int64_t>(number.least(values), 0), kUnlimited};
    if (!range.contains(value)) return out_of_range_text(problem.names[number.slot], range, value);
  }
  return "";
}

}  // namespace

void ReadLists::add(const Problem& problem, int list, std::span<const formats::Number> numbers) {
  const List& form = problem.layout.lists[list];
  at[list].push_back(numbers[0].at);
  Item& item = lists[list].emplace_back();
  for (std::size_t nth = 0; const language::Piece piece : form.pattern) {
    if (piece.slot == language::kNoSlot) continue;
    const std::int64_t value = numbers[nth++].value;
    if (piece.slot != form.row && piece.slot != form.col) {
      item.values.push_back(value);
    } else {
      (piece.slot == form.row ? item.cell.row : item.cell.col) =
          static_cast<int>(std::clamp<std::int64_t>(value, -kMaxCells, kMaxCells)) -
          problem.counted_from;
    }
  }
}

std::optional<ListFault> find_list_fault(const Problem& problem, const Lists& lists,
                                         const Values& values, bool is_strict) {
  for (std::size_t index = 0; index < lists.size(); ++index) {
    const List& list = problem.layout.lists[index];
    const std::string& name = problem.names[list.length.slot];
    const std::int64_t length = values.at(list.length.slot);
    if (list.paints == '\0' && std::ssize(lists[index]) != length)
      return ListFault{index,
                       {},
                       "the list has " + text::counted(std::ssize(lists[index]), "item") +
                           ", and " + name + " is " + std::to_string(length)};
    if (is_strict && !list.lengths(values).contains(length))
      return ListFault{index, {}, out_of_range_text(name, list.lengths(values), length)};
    const bool needs_all_new = is_strict && problem.no_repeats && list.has_cells();
    std::vector<bool> is_named(needs_all_new ? values[language::kCells] : 0);
    for (std::size_t nth = 0; nth < lists[index].size(); ++nth) {
      const Item& item = lists[index][nth];
      if (std::string cause = fault_in(problem, list, item, values, is_strict); !cause.empty())
        return ListFault{index, nth, std::move(cause)};
      if (!needs_all_new) continue;
      auto named = is_named[item.cell.row * values.at(problem.layout.cols) + item.cell.col];
      if (named) return ListFault{index, nth, "the list names this cell a second time"};
      named = true;
    }
  }
  return std::nullopt;
}

std::vector<Item> items_of(const Problem& problem, const Instance& instance, std::size_t list) {
  const char character = problem.layout.lists[list].paints;
  if (character == '\0')
    return list < instance.lists.size() ? instance.lists[list] : std::vector<Item>();
  std::vector<Item> items;
  for (int row = 0; row < std::ssize(instance.rows); ++row) {
    for (int col = 0; col < std::ssize(instance.rows[row]); ++col) {
      if (instance.rows[row][col] == character) items.push_back({{row, col}});
    }
  }
  return items;
}

}  // namespace gridroute::problems
