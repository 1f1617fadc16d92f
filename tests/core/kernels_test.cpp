// Every kernel against the reference solver and the route checker, on seeded random queries.
#include <gtest/gtest.h>

#include "core/scenario.hpp"

namespace gridroute::testing {
namespace {

/// Runs `cases` scenarios, and makes sure that they are not all of one outcome.
template <class Make>
void for_random_scenarios(std::uint64_t seed, int cases, Make make,
                          bool (*expect)(const Scenario&) = expect_kernels_agree) {
  Dice dice(seed);
  int found = 0;
  const int total = scaled(cases);
  for (int i = 0; i < total && !::testing::Test::HasFailure(); ++i) found += expect(make(dice));
  if (total < 50 || ::testing::Test::HasFailure()) return;
  EXPECT_GT(found, total / 5);
  EXPECT_LT(found, total);
}

/// Sides at the edges of a tile, of a word and of a vector, mostly with the other side short.
Scenario awkward_map(Dice& dice) {
  int rows = dice.among({1, 2, 3, 7, 8, 9, 15, 16, 17, 24});
  int cols = dice.percent(88) ? dice.among({1, 2, 7, 8, 9, 16, 17, 31, 33})
                              : dice.among({63, 64, 65, 255, 256, 257});
  if (cols > 100) rows = std::min(rows, 9);
  if (dice.percent(50)) std::swap(rows, cols);
  Scenario scenario{random_terrain(dice, rows, cols)};
  scenario.trip.start = open_cell(dice, scenario.grid);
  return scenario;
}

Scenario large_map(Dice& dice) {
  const int rows = dice.among({63, 64, 65, 130, 255, 257});
  Scenario scenario{random_terrain(dice, rows, dice.among({63, 64, 65, 130, 256}))};
  scenario.trip.start = open_cell(dice, scenario.grid);
  return scenario;
}

Scenario wall_breaking(Dice& dice, Scenario scenario) {
  scenario.trip.goals = {dice.cell(scenario.grid)};
  scenario.rules.breaks = dice.among({0, 0, 1, 1, 1, 2, 3, 6, 7, 14, 15});
  // Not a large budget, for which the reference solver would make a copy of the map for each break.
  if (dice.percent(15)) scenario.rules.breaks = kUnlimited;
  scenario.rules.step_cost = dice.among({1, 1, 1, 3});
  return scenario;
}

Scenario with_targets(Dice& dice, Scenario scenario, int targets) {
  for (int i = 0; i < targets; ++i) {
    scenario.trip.targets.push_back(dice.percent(97) ? open_cell(dice, scenario.grid)
                                                     : dice.cell(scenario.grid));
  }
  const int ending = dice.between(0, 4);
  scenario.trip.return_to_start = ending == 0 && targets > 0;
  if (ending == 1 || targets == 0) scenario.trip.goals = {open_cell(dice, scenario.grid)};
  if (ending == 2) scenario.trip.goals = {dice.cell(scenario.grid), dice.cell(scenario.grid)};
  if (dice.percent(70)) {
    scenario.rules.max_run = 1;
  } else if (dice.percent(30)) {
    scenario.rules.diagonal = Diagonal::octile;
  }
  scenario.rules.step_cost = dice.among({1, 1, 1, 2});
  return scenario;
}

Scenario octile(Dice& dice, Scenario scenario) {
  scenario.trip.goals = {dice.cell(scenario.grid)};
  scenario.rules.diagonal = Diagonal::octile;
  scenario.rules.step_cost = dice.among({1, 1, 1, 5});
  return scenario;
}

Scenario steering(Dice& dice, Scenario scenario) {
  auto& [grid, trip, rules] = scenario;
  for (int i = dice.percent(50) ? grid.rows() * grid.cols() : 0; i > 0; --i) {
    const Cell cell = dice.cell(grid);
    if (grid.terrain(cell) == Terrain::open) grid.set_open(cell, dice.between(0, 9));
  }
  for (int i = dice.among({1, 1, 1, 3}); i > 0; --i) trip.goals.push_back(open_cell(dice, grid));
  if (dice.percent(60)) {
    rules.min_run = dice.among({1, 1, 2, 4});
    rules.max_run = rules.min_run + dice.between(0, 6);
  }
  rules.no_reverse = dice.percent(65);
  if (dice.percent(50)) rules.facing = static_cast<Direction>(dice.between(0, 3));
  rules.turn_cost = dice.among({0, 1, 5, 1000, 1000000});
  rules.step_cost = dice.among({0, 1, 1, 1, 4});
  return scenario;
}

TEST(Kernels, AnyMixOfRules) {
  for_random_scenarios(1, 2500, [](Dice& dice) { return random_mix(dice, false); });
}

TEST(Kernels, AnyMixWithCustomRules) {
  for_random_scenarios(2, 250, [](Dice& dice) { return random_mix(dice, true); });
}

TEST(Kernels, AnyMixAcrossTileEdges) {
  for_random_scenarios(9, 120, [](Dice& dice) {
    const bool is_wide = dice.percent(50);
    Scenario scenario = random_mix(dice, dice.percent(30), is_wide ? 3 : 36, is_wide ? 36 : 3);
    if (scenario.trip.targets.size() > 2) scenario.trip.targets.resize(2);
    return scenario;
  });
}

TEST(Kernels, AnyMixOnManyTiles) {
  for_random_scenarios(
      10, 80,
      [](Dice& dice) {
        Scenario scenario = random_mix(dice, dice.percent(30), 50, 50);
        if (scenario.trip.targets.size() > 2) scenario.trip.targets.resize(2);
        return scenario;
      },
      expect_kernels_agree_with_general);
}

TEST(Kernels, AnyMixWithExtras) {
  for_random_scenarios(
      31, 1000, [](Dice& dice) { return with_extras(dice, random_mix(dice, dice.percent(10))); });
}

TEST(Kernels, ExtrasAcrossTileEdges) {
  for_random_scenarios(32, 200, [](Dice& dice) {
    const bool is_wide = dice.percent(50);
    Scenario scenario = random_mix(dice, dice.percent(10), is_wide ? 4 : 36, is_wide ? 36 : 4);
    if (scenario.trip.targets.size() > 1) scenario.trip.targets.resize(1);
    return with_extras(dice, std::move(scenario));
  });
}

TEST(Kernels, ExtrasOnManyTiles) {
  for_random_scenarios(
      33, 80,
      [](Dice& dice) {
        Scenario scenario = random_mix(dice, dice.percent(10), 50, 50);
        // Their product with the extras would be millions of states.
        if (scenario.rules.breaks != kUnlimited) scenario.rules.breaks %= 4;
        if (scenario.trip.targets.size() > 1) scenario.trip.targets.resize(1);
        return with_extras(dice, std::move(scenario));
      },
      expect_kernels_agree_with_general);
}

TEST(Kernels, ManyKeysAndTargets) {
  for_random_scenarios(
      34, 60,
      [](Dice& dice) {
        Scenario scenario{random_terrain(dice, dice.between(2, 7), dice.between(6, 9))};
        auto& [grid, trip, rules] = scenario;
        const int keys = dice.among({0, 3, 6});
        for (int i = 0; i < 13; ++i) trip.targets.push_back(open_cell(dice, grid));
        for (int key = 0; key < keys; ++key) {
          grid.set_door(dice.cell(grid), key);
          grid.set_key(trip.targets[key], key);
        }
        if (keys != 0 && dice.percent(50)) trip.targets.resize(dice.between(1, 8));
        trip.start = open_cell(dice, grid);
        if (dice.percent(50)) trip.goals = {dice.cell(grid)};
        if (dice.percent(30)) trip.waypoints = {open_cell(dice, grid), open_cell(dice, grid)};
        if (dice.percent(30)) grid.set_exit(dice.cell(grid), Direction::right, false);
        rules.breaks = dice.among({0, 0, 1});
        return scenario;
      },
      expect_kernels_agree_with_general);
}

TEST(Kernels, BudgetsBindPastEveryWidthOfCounter) {
  for (const int walls : {126, 127, 128, 254, 255, 256, 65535, 65537}) {
    // A row of walls, and a way round the last two that is four steps longer.
    Grid grid(3, walls + 3);
    for (int col = 0; col < grid.cols(); ++col) {
      if (col < walls - 2) grid.set_solid({2, col});
      if (col != walls - 2 && col != walls + 1) grid.set_solid({1, col});
      if (col >= 1 && col <= walls) grid.set_wall({0, col});
    }
    const Trip trip{{0, 0}, {{0, walls + 2}}};
    expect_every_kernel({grid, trip, {.breaks = walls - 1}}, Optimum{walls + 6.0, walls - 2});
    if (walls > 256) continue;
    expect_every_kernel({grid, trip, {.breaks = walls}}, Optimum{walls + 2.0, walls});
    expect_every_kernel({grid, trip, {.breaks = walls - 3}}, std::nullopt);
  }
}

TEST(Kernels, WallBreaking) {
  for_random_scenarios(3, 800, [](Dice& dice) { return wall_breaking(dice, awkward_map(dice)); });
}

TEST(Kernels, WallBreakingWithExtras) {
  for_random_scenarios(35, 200, [](Dice& dice) {
    Scenario scenario = wall_breaking(dice, awkward_map(dice));
    if (dice.percent(30)) scenario.grid.set_door(dice.cell(scenario.grid), 0);
    scenario.grid.set_open(scenario.trip.start);
    return with_extras(dice, std::move(scenario));
  });
}

TEST(Kernels, FreeAndPricedBreaks) {
  for_random_scenarios(36, 300, [](Dice& dice) {
    Scenario scenario = wall_breaking(dice, awkward_map(dice));
    scenario.rules = {
        .breaks = kUnlimited, .step_cost = dice.among({0, 0, 1}), .break_cost = dice.among({1, 5})};
    if (dice.percent(30)) scenario.trip.other_starts = {open_cell(dice, scenario.grid)};
    return scenario;
  });
}

// More breaks than a search first leaves room for in its costs.
TEST(Kernels, ThousandsOfPricedBreaks) {
  constexpr int kLength = 6000;
  Grid grid(3, kLength);
  for (int col = 0; col < kLength; ++col) {
    grid.set_wall({2, col});
    grid.set_wall({0, col});
    if (col + 1 < kLength) grid.set_solid({1, col});
  }
  grid.set_open({0, 0});
  expect_every_kernel({grid, {{0, 0}, {{2, 0}}}, {.breaks = kUnlimited, .break_cost = 1}},
                      Optimum{4.0 * kLength - 1, 2 * kLength - 1});
}

TEST(Kernels, Delivery) {
  for_random_scenarios(
      4, 700, [](Dice& dice) { return with_targets(dice, awkward_map(dice), dice.between(0, 2)); });
}

TEST(Kernels, ManyTargets) {
  for_random_scenarios(5, 120, [](Dice& dice) {
    const int rows = dice.between(1, 10);
    Scenario scenario{random_terrain(dice, rows, dice.between(3, 12))};
    scenario.trip.start = open_cell(dice, scenario.grid);
    return with_targets(dice, std::move(scenario), dice.between(3, 6));
  });
}

TEST(Kernels, Octile) {
  for_random_scenarios(6, 900, [](Dice& dice) { return octile(dice, awkward_map(dice)); });
}

TEST(Kernels, RunsAndTurns) {
  for_random_scenarios(7, 700, [](Dice& dice) { return steering(dice, awkward_map(dice)); });
}

TEST(Kernels, LargeMaps) {
  for_random_scenarios(
      8, 100,
      [](Dice& dice) {
        const int family = dice.between(0, 5);
        if (family == 0) return with_targets(dice, large_map(dice), dice.between(1, 2));
        if (family == 1) return octile(dice, large_map(dice));
        if (family == 2) return steering(dice, large_map(dice));
        Scenario scenario = wall_breaking(dice, large_map(dice));
        if (dice.percent(20)) scenario.rules.breaks = dice.among({30, 126, 127, 200, 40000, 70000});
        return scenario;
      },
      expect_kernels_agree_with_general);
}

}  // namespace
}  // namespace gridroute::testing
