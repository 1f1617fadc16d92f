// The lists of an input, as both readers and the writer meet them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/lines.hpp"
#include "problems/problem.hpp"

namespace gridroute::problems {

using language::Item;
using language::List;
using language::Lists;

/// How many numbers an item has.
[[nodiscard]] inline std::size_t width_of(const List& list) {
  return list.values.size() + (list.has_cells() ? 2 : 0);
}

/// Those read so far of one case, and where each item stands.
struct ReadLists {
  explicit ReadLists(const Problem& problem)
      : lists(problem.layout.lists.size()), at(lists.size()) {}

  Lists lists;
  std::vector<std::vector<const char*>> at;

  /// Takes one item's numbers, as they were written. A letter's is its `value_of`.
  void add(const Problem& problem, int list, std::span<const formats::Number> numbers);
};

struct ListFault {
  std::size_t list = 0;
  /// Nothing if it lies in the list's length.
  std::optional<std::size_t> item{};
  std::string cause{};
};

/// Holds the items to the map and, if it `is_strict`, to the judge's limits and promises.
[[nodiscard]] std::optional<ListFault> find_list_fault(const Problem& problem, const Lists& lists,
                                                       const Values& values, bool is_strict);

/// Calls `set(cell, character)` for each item of the lists that paint, and empties those.
template <class Set>
void paint(const Problem& problem, Lists& lists, Set set) {
  for (std::size_t index = 0; index < lists.size(); ++index) {
    if (const char character = problem.layout.lists[index].paints; character != '\0') {
      for (const Item& item : std::exchange(lists[index], {})) set(item.cell, character);
    }
  }
}

/// Those that stand in the input: for a list that paints, the cells that have its character.
[[nodiscard]] std::vector<Item> items_of(const Problem& problem, const Instance& instance,
                                         std::size_t list);

/// Whether a word stands in quotes.
[[nodiscard]] inline bool quotes_words(const Problem& problem) {
  return problem.layout.is_json() || !problem.judge.function.empty();
}

}  // namespace gridroute::problems
