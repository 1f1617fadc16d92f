#include "hunt/generate/lists.hpp"

#include <algorithm>

#include "hunt/generate/edit.hpp"

namespace gridroute::hunt {
namespace {

using language::Item;
using language::List;

constexpr std::int64_t kLongestList = 1'000'000;

std::int64_t within(problems::WideRange range, std::int64_t value) {
  return std::max(range.min, std::min(value, range.max));
}

/// Every cell, in an order that looks like chance.
std::vector<Cell> shuffled_cells(const Instance& instance, Random& random) {
  std::vector<Cell> cells;
  cells.reserve(cells_of(instance));
  for (int index = 0; index < cells_of(instance); ++index)
    cells.push_back({index / cols_of(instance), index % cols_of(instance)});
  random.shuffle(cells);
  return cells;
}

std::int64_t random_value(const List& list, std::int64_t size, Random& random) {
  if (!list.letters.empty()) return language::value_of(random.pick(list.letters));
  return static_cast<std::int64_t>(random.below(static_cast<std::size_t>(size) + 1));
}

void fit_paint(const Problem& problem, const List& list, Instance& instance) {
  const problems::Values values = problems::values_of(problem, instance);
  std::int64_t excess =
      values.at(list.length.slot) - within(list.lengths(values), values.at(list.length.slot));
  if (excess == 0) return;
  Random random(fingerprint(instance));
  for (const Cell cell : shuffled_cells(instance, random)) {
    if (excess == 0 || (excess > 0 ? at(instance, cell) != list.paints
                                   : at(instance, cell) != floor_of(problem) ||
                                         !is_vacant(problem, instance, cell)))
      continue;
    at(instance, cell) = excess > 0 ? floor_of(problem) : list.paints;
    excess += excess > 0 ? -1 : 1;
  }
}

void fit_items(const Problem& problem, const List& list, Instance& instance,
               std::vector<Item>& items) {
  std::vector<bool> is_named(list.has_cells() ? cells_of(instance) : 0);
  const auto claims = [&](Cell cell) {
    if (cell.row < 0 || cell.col < 0 || cell.row >= rows_of(instance) ||
        cell.col >= cols_of(instance))
      return false;
    auto named = is_named[cell.row * cols_of(instance) + cell.col];
    return !named && (named = true);
  };
  std::erase_if(items, [&](const Item& item) { return list.has_cells() && !claims(item.cell); });
  const auto length = static_cast<std::size_t>(std::clamp<std::int64_t>(
      within(list.lengths(problems::values_of(problem, instance)), std::ssize(items)), 0,
      kLongestList));
  if (list.has_cells() && items.size() < length) {
    Random random(fingerprint(instance));
    for (const Cell cell : shuffled_cells(instance, random)) {
      if (items.size() < length && claims(cell)) items.push_back({cell});
    }
  } else {
    items.resize(length);
  }
  const problems::Values values = problems::values_of(problem, instance);
  for (Item& item : items) {
    if (!list.has_cells()) item.cell = {};
    item.values.resize(list.values.size());
    for (std::size_t nth = 0; std::int64_t & value : item.values) {
      if (list.letters.empty())
        value = within(list.values[nth++].range(values), value);
      else if (std::ranges::count(list.letters, value, language::value_of) == 0)
        value = language::value_of(list.letters[0]);
    }
  }
}

}  // namespace

void fill_lists(const Problem& problem, Instance& instance, std::int64_t length, std::int64_t size,
                Random& random) {
  instance.lists.assign(problem.layout.lists.size(), {});
  for (std::size_t index = 0; const List& list : problem.layout.lists) {
    std::vector<Item>& items = instance.lists[index++];
    if (list.paints != '\0') continue;
    const std::int64_t count = std::min(
        within(list.lengths(problems::values_of(problem, instance)), length), kLongestList);
    std::vector<Cell> cells =
        list.has_cells() ? shuffled_cells(instance, random) : std::vector<Cell>(count);
    // An item on the start or the goal often decides all.
    for (const Cell mark :
         list.has_cells() ? marked_cells(problem, instance) : std::vector<Cell>()) {
      if (random.percent(60)) cells.insert(cells.begin(), mark);
    }
    cells.resize(std::min<std::size_t>(cells.size(), count));
    random.shuffle(cells);
    for (const Cell cell : cells) {
      Item& item = items.emplace_back(Item{cell});
      while (item.values.size() < list.values.size())
        item.values.push_back(random_value(list, size, random));
    }
  }
}

void alter_list(const Problem& problem, Instance& instance, Random& random) {
  const std::size_t index = random.below(instance.lists.size());
  const List& list = problem.layout.lists[index];
  std::vector<Item>& items = instance.lists[index];
  if (list.paints != '\0') return;
  const int choice = random.between(0, 9);
  if (items.empty() || choice == 0)
    items.push_back(
        {random_cell(problem, instance, random), std::vector<std::int64_t>(list.values.size(), 1)});
  Item& item = items[random.below(items.size())];
  if (choice == 1) {
    items.erase(items.begin() + (&item - items.data()));
  } else if (choice < 4 && list.has_cells()) {
    item.cell = random_cell(problem, instance, random);
  } else if (choice < 6 || item.values.empty()) {
    std::swap(item, items[random.below(items.size())]);
  } else {
    std::int64_t& value = item.values[random.below(item.values.size())];
    value = list.letters.empty() ? value + random.between(-2, 2) : random_value(list, 0, random);
  }
}

void tidy_lists(const Problem& problem, Instance& instance) {
  instance.lists.resize(problem.layout.lists.size());
  for (std::size_t index = 0; const List& list : problem.layout.lists) {
    std::vector<Item>& items = instance.lists[index++];
    list.paints != '\0' ? fit_paint(problem, list, instance)
                        : fit_items(problem, list, instance, items);
  }
}

}  // namespace gridroute::hunt
