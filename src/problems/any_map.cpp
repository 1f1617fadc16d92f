#include "problems/any_map.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/cells.hpp"
#include "core/meanings.hpp"
#include "core/options.hpp"
#include "formats/maps/symbols.hpp"
#include "problems/numbers.hpp"
#include "problems/seek.hpp"
#include "problems/setup.hpp"
#include "text/wording.hpp"

namespace gridroute::problems {
namespace {

using language::Cells;
using language::End;
using language::GivenNumbers;
using language::Measure;

/// Nothing unless the file takes the end from numbers, and the user has given one of those.
std::optional<Cell> end_given(const Problem& problem, const End& end, const GivenNumbers& numbers) {
  const auto is_given = [&](int slot) { return numbers.contains(problem.names[slot]); };
  if (!end.is(EndPlace::given) || std::ranges::none_of(end.slots, is_given)) return std::nullopt;
  Values values{};
  for (const int slot : end.slots) {
    const std::string& name = problem.names[slot];
    if (!is_given(slot))
      throw InputError("the file reads " + name + core::advice("; give it a value with ", "set"));
    values.at(slot) = std::clamp<std::int64_t>(numbers.at(name), -kMaxCells, kMaxCells);
  }
  return given_cell(problem, end, values);
}

/// The user's marks, and where those leave it open, what the file's `trip` says.
Marks with_trip(const Problem& problem, const GivenNumbers& numbers, Marks marks) {
  if (!marks.from) marks.from = end_given(problem, problem.from, numbers);
  if (!marks.to.empty() || marks.return_to_start) return marks;
  if (const auto goal = end_given(problem, problem.to, numbers)) marks.to = {*goal};
  marks.return_to_start = problem.returns;
  return marks;
}

bool finds_own_goals(const Problem& problem, const Marks& marks) {
  return marks.to.empty() && !marks.return_to_start &&
         (problem.to.is(EndPlace::border) || problem.to.is(EndPlace::farthest) ||
          problem.to.is(EndPlace::formula) || problem.to.is(EndPlace::state) ||
          problem.cells.marks_both_ends);
}

bool allows_several_starts(const Problem& problem) {
  return problem.from.is(EndPlace::formula) ||
         std::ranges::any_of(problem.cells.marks, [](const Mark& mark) {
           return mark.kind == Kind::start && mark.count.max > 1;
         });
}

Trip trip_on(const Problem& problem, core::ScannedMap& map, Marks marks) {
  if (problem.cells.marks_both_ends && map.starts.size() == 2 && map.goals.empty()) {
    map.goals = {map.starts[1]};
    map.starts.pop_back();
  } else if (problem.cells.marks_both_ends && !marks.from && map.starts.size() > 2) {
    throw InputError("the map marks " + std::to_string(map.starts.size()) +
                     " ends, and a route has two");
  }
  if (finds_own_goals(problem, marks) && problem.to.is(EndPlace::border))
    marks.to = border_places(map.grid, marks.walker_size);
  if (finds_own_goals(problem, marks) && !problem.cells.marks_both_ends)
    marks.to = formats::any_ends().to;
  if (!marks.from && problem.from.is(EndPlace::formula)) marks.from = formats::any_ends().from;
  const bool has_other_end = !marks.to.empty() || marks.return_to_start || !map.goals.empty();
  if ((problem.from.is(EndPlace::given) && !marks.from && map.starts.empty()) ||
      (problem.to.is(EndPlace::given) && !has_other_end)) {
    throw InputError("the file takes the ends of its trip from its input" +
                     core::advice("; give ", "from") + core::advice(" and ", "to"));
  }
  if (!marks.from && !map.starts.empty()) {
    marks.from = map.starts[0];
    marks.other_starts.assign(map.starts.begin() + 1, map.starts.end());
  }
  return core::resolve_trip(map, marks, [](Cell) { return Place{}; });
}

/// The file's own character for each cell that the user has given no other meaning.
std::string roles_on(const Cells& cells, const AnyMap& any) {
  formats::MapOptions typed{.legend = any.options.legend, .values = any.options.values};
  std::erase_if(typed.legend, [](const auto& entry) { return entry.is_optional; });
  std::erase_if(typed.values, [](const auto& entry) { return entry.is_optional; });
  formats::Symbols symbols(typed, Legend::blank());
  const core::Meanings named(symbols.legend());
  const Grid& grid = any.map.grid;
  const auto role_of = [&](Cell cell) {
    const char character = any.written.block.row(cell.row)[cell.col];
    const bool is_number = any.written.is_number(cell) || formats::is_digit(character);
    if (!is_number) return named[character].named || !cells.numerals.empty() ? '\0' : character;
    const double number = any.written.value_at(cell);
    if (grid.terrain(cell) != Terrain::open ||
        (any.written.is_number(cell) ? symbols.of_value(number).has_value()
                                     : named[character].named))
      return '\0';
    const bool is_within = cells.wide && number >= static_cast<double>(cells.wide->min) &&
                           number <= static_cast<double>(cells.wide->max);
    const bool is_whole = number == std::floor(number) && std::abs(number) < 0x1p53;
    const char role = is_whole    ? cells.character_of(static_cast<std::int64_t>(number))
                      : is_within ? cells.measured[0]
                                  : '\0';
    if (role == '\0' && cells.measure > Measure::cost && grid.cost(cell) == number) {
      throw InputError("the file's numbers are times, and the " + text::decimal(number) + " at " +
                       Message(cell) + " is not among them; widen their range, or name it with " +
                       core::mention("values"));
    }
    return role;
  };
  std::string roles;
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) roles += role_of({row, col});
  }
  return roles;
}

/// A map that was read without the file may have given one of its cells another meaning.
void require_same_meanings(const Cells& cells, const AnyMap& any) {
  if (any.written.block.first == nullptr) return;
  const auto refuse = [](const std::string& what) {
    throw InputError("the file gives " + what +
                     " a meaning that the grid does not have; read the map with the file as its " +
                     core::mention("rules"));
  };
  const core::Meanings given(formats::Symbols(any.options).legend());
  const core::Meanings here = any.map.zero_one ? given.as_zero_one() : given;
  const core::Meanings own(cells.legend);
  const auto facts_of = [](const core::Meaning& it) {
    return std::tuple(it.terrain, it.cost, it.key, it.start, it.goal, it.target, it.only_exit,
                      it.portal);
  };
  const std::string_view written(any.written.block.first,
                                 any.written.block.stride * any.written.block.rows);
  const bool has_costs = cells.measure == Measure::cost;
  for (const char cell : cells.all) {
    if (given[cell].named || facts_of(here[cell]) == facts_of(own[cell]) ||
        (has_costs && formats::is_one_of(cell, cells.measured)))
      continue;
    if (cells.number_of(cell) == language::value_of(cell) && formats::is_one_of(cell, written))
      refuse(core::quote_character(cell));
  }
  if (!cells.numerals.empty() && !has_costs && !any.written.numbers.empty() &&
      any.options.values.empty())
    refuse("numbers");
}

/// The keys that the file's `holding` names, as this map numbers them.
std::uint32_t keys_held(const Problem& problem, const formats::MapOptions& options) {
  const std::uint32_t holding = problem.rules.fixed.holding;
  if (holding == 0) return 0;
  const core::Meanings own(problem.cells.legend);
  const core::Meanings here(formats::Symbols(options).legend());
  std::uint32_t keys = 0;
  for (const char cell : problem.cells.all) {
    if (own[cell].key < 0 || own[cell].terrain == Terrain::door ||
        (holding >> own[cell].key & 1) == 0)
      continue;
    // A map that was not read with the file numbers its keys as the file does.
    keys |= 1U << (here[cell].key >= 0 ? here[cell].key : own[cell].key);
  }
  return keys;
}

Puzzle puzzle_with(const Problem& problem, const GivenNumbers& numbers, const Values& values,
                   AnyMap any, const Changes& changes, std::optional<language::World>& kept) {
  Grid& grid = any.map.grid;
  Rules rules = problem.rules.left_by(changes.rules)(values);
  rules.holding = keys_held(problem, any.options);
  rules = changes.rules.over(std::move(rules));
  Ground ground{.written = any.written, .kept = &kept};
  std::string roles;
  if (problem.cells.have_times() && any.written.block.first != nullptr) {
    roles = roles_on(problem.cells, any);
    ground.roles = {roles.data(), grid.rows(), grid.cols(), static_cast<std::size_t>(grid.cols())};
    apply_cells(problem.cells, ground, rules, changes.limits, grid);
  } else if (problem.cells.have_times() && !core::has_times(grid)) {
    throw InputError(
        "the file's cells open or close with time, and the grid was not read from a map that has "
        "such cells");
  }
  Marks marks = with_trip(problem, numbers, changes.marks);
  marks.walker_size = rules.walker_size;
  Trip trip = trip_on(problem, any.map, std::move(marks));
  ground.starts = any.map.starts;
  Puzzle puzzle{
      .map = {std::move(grid), std::move(trip)}, .rules = std::move(rules), .values = values};
  complete(problem, ground, changes, puzzle);
  return puzzle;
}

}  // namespace

void add_cells(const Problem& problem, formats::MapOptions& options) {
  language::require_fit_for_any_map(problem);
  const Cells& cells = problem.cells;
  options.keeps_cells = true;
  const auto add_numbers = [&](Kind kind, std::int64_t least, std::int64_t most) {
    options.values.push_back({.kind = kind,
                              .low = static_cast<double>(least),
                              .high = static_cast<double>(most),
                              .is_optional = true});
  };
  if (cells.wide)
    add_numbers(cells.measure == Measure::cost ? Kind::cost : Kind::open, cells.wide->min,
                cells.wide->max);
  for (const auto& [kind, characters] : cells.kinds) {
    if (cells.wide && characters == cells.measured) continue;
    for (const char cell : characters) {
      if (cells.numerals.empty()) {
        options.legend.push_back({kind, {cell}, true});
      } else {
        add_numbers(kind, cells.number_of(cell), cells.number_of(cell));
      }
    }
  }
}

Marks marks_for_reader(const Problem& problem, const GivenNumbers& numbers, Marks marks) {
  marks = with_trip(problem, numbers, std::move(marks));
  if (finds_own_goals(problem, marks)) marks.to = formats::any_ends().to;
  if (!marks.from && allows_several_starts(problem)) marks.from = formats::any_ends().from;
  return marks;
}

Puzzle puzzle_on(const Problem& problem, const GivenNumbers& numbers, AnyMap any,
                 const Changes& changes) {
  language::require_fit_for_any_map(problem);
  require_same_meanings(problem.cells, any);
  const language::Settings settings = problem.rules.left_by(changes.rules);
  language::Slots needed = problem.machine->reads | settings.reads();
  if (problem.answer && problem.answer->at_most) needed |= problem.answer->at_most->reads();
  const bool is_sought =
      problem.sought && !numbers.contains(problem.names[problem.sought->number.slot]);
  if (is_sought) needed &= ~language::bit(problem.sought->number.slot);
  Values values = language::values_given(problem, numbers, needed);
  language::set_sizes(problem, any.map.grid, values);
  std::optional<language::World> kept;
  if (!is_sought) return puzzle_with(problem, numbers, values, std::move(any), changes, kept);
  return sought_puzzle(problem, values, changes, [&](const Values& all, const Changes& changed) {
    return puzzle_with(problem, numbers, all, any, changed, kept);
  });
}

Puzzle puzzle_on(const Problem& problem, const GivenNumbers& numbers, formats::MapReading reading,
                 const formats::MapOptions& options, const Changes& changes) {
  const int rows = reading.map.grid.rows();
  const int cols = reading.map.grid.cols();
  const language::WrittenCells written{
      {reading.cells.data(), rows, cols, static_cast<std::size_t>(cols)}, reading.numbers};
  if (!changes.marks.visit.empty()) reading.map.trip.targets.clear();
  return puzzle_on(problem, numbers,
                   {{std::move(reading.map.grid), std::move(reading.starts),
                     std::move(reading.goals), std::move(reading.map.trip.targets)},
                    written,
                    options},
                   changes);
}

}  // namespace gridroute::problems
