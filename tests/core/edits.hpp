// Random edits of every kind.
#pragma once

#include "core/scenario.hpp"

namespace gridroute::testing {

/// The first two kinds change only terrain and whole costs. Later ones bring ever more features.
inline constexpr int kKindsOfEdit = 11;

inline void edit_at_random(Dice& dice, Grid& grid, int kinds) {
  const Cell cell = dice.cell(grid);
  const Cell other = dice.cell(grid);
  switch (dice.between(0, kinds - 1)) {
    case 0:
      return grid.set_terrain(cell, static_cast<Terrain>(dice.among({0, 0, 0, 1, 1, 2})));
    case 1:
      return grid.set_cost(cell, dice.among({1, 1, 1, 2, 9, 200}));
    case 2:
      // A whole line, which may seal a part off.
      for (int col = 0; col < grid.cols(); ++col)
        grid.set_terrain({cell.row, col}, static_cast<Terrain>(other.col % 3));
      return;
    case 3:
      return grid.set_exit(cell, static_cast<Direction>(dice.between(0, 3)), dice.percent(40));
    case 4:
      return dice.percent(60) ? grid.set_door(cell, other.row % 2)
                              : grid.set_key(cell, other.row % 2);
    case 5:
      return grid.set_cost(cell, dice.among({0, 0, 1, 5, 3000}) / (dice.percent(30) ? 4.0 : 1.0));
    case 6:
      return grid.set_portal(cell, dice.percent(70) ? std::optional(other.row % 2) : std::nullopt);
    case 7:
      if (dice.percent(20)) return grid.set_closures(cell, {});
      if (dice.percent(40))
        return grid.add_closure(cell, {1.0 * other.row, 1.0 * other.row + other.col});
      return grid.set_times(cell, {dice.percent(50) ? 0.0 : other.row,
                                   dice.percent(50) ? kInfinity : 3.0 * other.col});
    case 8:
      if (cell != other)
        grid.set_link({cell, other, dice.percent(30) ? kInfinity : dice.between(0, 9)});
      for (const Link& link : dice.percent(30) ? grid.links() : std::vector<Link>{})
        grid.set_link({link.from, link.to, kInfinity});
      return;
    case 9:
      return grid.set_height(cell, dice.between(-4, 8) / (dice.percent(70) ? 1.0 : 10.0));
    default:
      // These leave no trace in the grid's history, or start a new one.
      if (dice.percent(30)) grid.set_times(std::span<const double>(), std::span<const double>());
      const Grid copy = grid;
      grid.set_terrain(cell, Terrain::open);
      if (dice.percent(30)) grid = copy;
  }
}

/// A few random queries take far more, and would take most of a test's time.
inline constexpr std::uint64_t kMostStatesToRepeat = 50000;

/// One of every kind of query, on a map of several tiles or of one. Half of them are plain enough
/// for all that a planner learns.
inline Scenario scenario_to_edit(Dice& dice) {
  const int side = dice.among({9, 20, 45, 45});
  Scenario scenario = random_mix(dice, dice.percent(15), side, side);
  scenario.trip.targets.resize(std::min<std::size_t>(scenario.trip.targets.size(), 2));
  if (scenario.rules.breaks == 16) scenario.rules.breaks = 2;
  if (dice.percent(50)) return with_extras(dice, scenario);
  scenario.grid = random_terrain(dice, side, side);
  for (int i = dice.among({0, 0, 1, 2 * side * side}); i > 0; --i) {
    const Cell cell = dice.cell(scenario.grid);
    scenario.grid.set_cost(cell, dice.between(1, 9));
  }
  const Rules drawn = std::exchange(scenario.rules, {});
  scenario.rules = {.diagonal = drawn.diagonal,
                    .corners = static_cast<Corners>(dice.among({0, 0, 1, 2})),
                    .average_costs = dice.percent(20),
                    .walker_size = dice.among({1, 1, 1, 2})};
  if (dice.percent(15)) scenario.rules.wrap = Wrap::x;
  if (dice.percent(15))
    scenario.rules = {.shape = CellShape::hex_odd_r, .wrap = scenario.rules.wrap};
  if (dice.percent(20)) scenario.rules.turn_cost = dice.between(1, 4);
  if (dice.percent(15)) scenario.rules.max_run = dice.between(1, 4);
  scenario.rules.no_reverse = scenario.rules.max_run != kUnlimited && dice.percent(70);
  if (dice.percent(15)) scenario.rules.breaks = drawn.breaks;
  scenario.rules.break_cost = dice.among({0, 5});
  scenario.trip = {.goals = {dice.cell(scenario.grid)}};
  return scenario;
}

/// Clears the places of the trip's starts.
inline void make_room_for_starts(Scenario& scenario) {
  make_room(scenario, scenario.trip.start, true);
  for (Cell& start : scenario.trip.other_starts) make_room(scenario, start, true);
}

}  // namespace gridroute::testing
