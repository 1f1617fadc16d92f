#include "hunt/shrink/reductions.hpp"

#include <algorithm>
#include <utility>

#include "hunt/generate/edit.hpp"

namespace gridroute::hunt {
namespace {

using Change = std::function<void(Instance&)>;

/// On a large map only so many bands, or squares along a side, are tried.
constexpr int kMostPlaces = 4;
constexpr int kLongestSideTriedWhole = 16;

/// Where a span may begin on a side, the far end first.
std::vector<int> places_for(int side, int margin, int span) {
  std::vector<int> places;
  const int last = side - margin - span;
  const int stride = side <= kLongestSideTriedWhole ? span : std::max(span, side / kMostPlaces);
  for (int place = last; place > margin; place -= stride) places.push_back(place);
  if (last >= margin) places.push_back(margin);
  return places;
}

void cut_lines(const Problem& problem, const Instance& instance, int span,
               std::vector<Change>& changes) {
  const int margin = margin_of(problem);
  for (const Axis axis : {Axis::rows, Axis::cols}) {
    const int side = axis == Axis::rows ? rows_of(instance) : cols_of(instance);
    const int least = axis == Axis::rows ? problem.rows.min : problem.cols.min;
    // A span too wide for the side takes all that can go.
    const int count = std::min(span, side - std::max(least, 2 * margin + 1));
    if (count <= span / 2) continue;
    for (const int first : places_for(side, margin, count)) {
      for (const bool keep_marks : {false, true}) {
        changes.emplace_back([=, &problem](Instance& changed) {
          changed = without_lines(problem, changed, axis, first, count, keep_marks);
        });
      }
    }
  }
}

void cut_numbers(const Problem& problem, const Instance& instance, std::vector<Change>& changes) {
  const problems::Values values = problems::values_of(problem, instance);
  for (std::size_t index = 0; index < instance.numbers.size(); ++index) {
    const std::int64_t least = std::max<std::int64_t>(problem.parameters[index].least(values), 0);
    for (std::int64_t drop = instance.numbers[index] - least; drop > 0; drop /= 2) {
      changes.emplace_back([index, drop](Instance& changed) { changed.numbers[index] -= drop; });
    }
  }
}

void cut_items(const Instance& instance, int span, std::vector<Change>& changes) {
  for (std::size_t list = 0; list < instance.lists.size(); ++list) {
    const auto length = static_cast<int>(instance.lists[list].size());
    const int count = std::min(span * span, length);
    for (const int first : count == 0 ? std::vector<int>() : places_for(length, 0, count)) {
      changes.emplace_back([=](Instance& changed) {
        changed.lists[list].erase(changed.lists[list].begin() + first,
                                  changed.lists[list].begin() + first + count);
      });
    }
  }
}

void cut_item_values(const Instance& instance, std::vector<Change>& changes) {
  for (std::size_t list = 0; list < instance.lists.size(); ++list) {
    const std::vector<language::Item>& items = instance.lists[list];
    for (std::size_t item = 0; item < items.size() && items.size() <= kLongestSideTriedWhole;
         ++item) {
      for (std::size_t nth = 0; nth < items[item].values.size(); ++nth) {
        for (std::int64_t drop = items[item].values[nth]; drop > 0; drop /= 2)
          changes.emplace_back(
              [=](Instance& changed) { changed.lists[list][item].values[nth] -= drop; });
      }
    }
  }
}

void cut_clutter(const Problem& problem, const Instance& instance, int span,
                 std::vector<Change>& changes) {
  const int margin = margin_of(problem);
  const int rows = std::min(span, rows_of(instance) - 2 * margin);
  const int cols = std::min(span, cols_of(instance) - 2 * margin);
  for (const int top : places_for(rows_of(instance), margin, rows)) {
    for (const int left : places_for(cols_of(instance), margin, cols)) {
      changes.emplace_back([=, &problem](Instance& changed) {
        for (int index = 0; index < rows * cols; ++index) {
          char& cell = at(changed, {top + index / cols, left + index % cols});
          if (!is_mark(problem, cell)) cell = floor_of(problem);
        }
      });
      const std::size_t cost = problem.cells.open.find(at(instance, {top, left}));
      if (span > 1 || cost < 2 || cost == std::string::npos) continue;
      changes.emplace_back([=, &problem](Instance& changed) {
        at(changed, {top, left}) = problem.cells.open[(cost + 1) / 2];
      });
    }
  }
  if (span > 1) return;
  for (const Cell cell : marked_cells(problem, instance)) {
    changes.emplace_back(
        [cell, &problem](Instance& changed) { at(changed, cell) = floor_of(problem); });
  }
}

void move_marks(const Problem& problem, const Instance& instance, std::vector<Change>& changes) {
  const int margin = margin_of(problem);
  changes.emplace_back([](Instance& changed) { changed = transposed(changed); });
  for (const auto line : {&Cell::row, &Cell::col}) {
    for (const Cell cell : marked_cells(problem, instance)) {
      Cell nearer = cell;
      if (--(nearer.*line) < margin) continue;
      changes.emplace_back(
          [=](Instance& changed) { std::swap(at(changed, cell), at(changed, nearer)); });
    }
    for (const auto end : {&Instance::start, &Instance::exit}) {
      if (instance.*end.*line == 0) continue;
      changes.emplace_back([=](Instance& changed) { --(changed.*end.*line); });
    }
  }
}

}  // namespace

Bulk bulk_of(const Problem& problem, const Test& test) {
  Bulk bulk;
  for (const Instance& instance : test.cases) {
    bulk.cells += cells_of(instance);
    for (const std::int64_t number : instance.numbers) {
      bulk.numbers += std::min<std::int64_t>(std::abs(number), problems::kAnyNumber);
    }
    for (const std::vector<language::Item>& items : instance.lists) {
      bulk.clutter += std::ssize(items);
      for (const language::Item& item : items) {
        for (const std::int64_t value : item.values)
          bulk.numbers += std::min<std::int64_t>(std::abs(value), problems::kAnyNumber);
      }
    }
    bulk.rows += rows_of(instance);
    bulk.offset += instance.start.row + instance.start.col + instance.exit.row + instance.exit.col;
    for (const std::string& row : instance.rows) {
      for (const char cell : row) {
        if (cell == floor_of(problem)) continue;
        const std::size_t rank = problem.cells.open.find(cell);
        bulk.clutter +=
            problem.cells.wall == '\0' && rank != std::string::npos ? static_cast<int>(rank) : 1;
      }
    }
    for (const Cell cell : marked_cells(problem, instance)) bulk.offset += cell.row + cell.col;
  }
  return bulk;
}

std::vector<Reduction> reductions_of(const Problem& problem, const Test& test, Cut cut, int span) {
  std::vector<Reduction> reductions;
  for (std::size_t index = 0; index < test.cases.size(); ++index) {
    const Instance& instance = test.cases[index];
    if (cut == Cut::cases && index + span <= test.cases.size()) {
      reductions.emplace_back([&test, index, span] {
        Test reduced = test;
        const auto first = reduced.cases.begin() + static_cast<std::ptrdiff_t>(index);
        reduced.cases.erase(first, first + span);
        return reduced;
      });
    }
    std::vector<Change> changes;
    if (cut == Cut::lines) cut_lines(problem, instance, span, changes);
    if (cut == Cut::numbers) cut_numbers(problem, instance, changes);
    if (cut == Cut::numbers) cut_item_values(instance, changes);
    if (cut == Cut::clutter) cut_items(instance, span, changes);
    if (cut == Cut::clutter) cut_clutter(problem, instance, span, changes);
    if (cut == Cut::marks) move_marks(problem, instance, changes);
    for (Change& change : changes) {
      reductions.emplace_back([&problem, &test, index, change = std::move(change)] {
        Test reduced = test;
        change(reduced.cases[index]);
        tidy(problem, reduced.cases[index]);
        return reduced;
      });
    }
  }
  return reductions;
}

}  // namespace gridroute::hunt
