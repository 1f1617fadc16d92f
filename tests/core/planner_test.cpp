#include <gtest/gtest.h>

#include <map>
#include <thread>

#include "core/costs.hpp"
#include "core/edits.hpp"
#include "core/errors.hpp"
#include "core/knowledge.hpp"
#include "core/snapshot.hpp"
#include "planner/learned.hpp"
#include "search/run_query.hpp"

namespace gridroute::testing {
namespace {

void expect_as_good(const Scenario& scenario, const std::optional<Route>& route) {
  const auto& [grid, trip, rules] = scenario;
  const std::optional<Route> fresh = Solver().solve(grid, trip, rules);
  ASSERT_EQ(route.has_value(), fresh.has_value()) << describe(scenario);
  if (!route || !fresh) return;
  const bool is_exact = core::costs_are_exact(grid, rules);
  const Verdict verdict = check_route(grid, trip, rules, route->path);
  ASSERT_TRUE(verdict.legal) << verdict.reason << '\n' << describe(scenario);
  ASSERT_NEAR(verdict.cost, fresh->cost, is_exact ? 0 : fresh->cost * 1e-9) << describe(scenario);
  ASSERT_NEAR(route->cost, fresh->cost, is_exact ? 0 : fresh->cost * 1e-9) << describe(scenario);
  ASSERT_TRUE(!is_exact || route->breaks.size() == fresh->breaks.size()) << describe(scenario);
}

void draw_ends(Dice& dice, Scenario& scenario) {
  scenario.trip.start = dice.cell(scenario.grid);
  for (Cell& goal : scenario.trip.goals) goal = dice.percent(70) ? dice.cell(scenario.grid) : goal;
  make_room_for_starts(scenario);
}

Grid hills(int side) {
  Dice dice(1);
  Grid grid(side, side);
  for (int i = 0; i < side * side; ++i) grid.set_cost({i / side, i % side}, dice.between(1, 9));
  return grid;
}

TEST(Planner, AnswersAsANewSolverDoesBetweenEditsOfEveryKind) {
  std::map<std::string_view, int> kernels;
  for (int seed = 0;
       (seed < scaled(700) || (seed < 700 && !kernels.contains("jump points"))) && !HasFailure();
       ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario = scenario_to_edit(dice);
    Planner planner(scenario.grid, scenario.rules);
    const int kinds = dice.among({1, 1, 2, 2, 3, 5, kKindsOfEdit, kKindsOfEdit});
    for (int step = 0; step < 16 && !HasFailure(); ++step) {
      for (int edits = dice.among({0, 0, 1, 1, 4}); edits > 0; --edits)
        edit_at_random(dice, scenario.grid, kinds);
      draw_ends(dice, scenario);
      if (step == 0 || dice.percent(8)) planner.prepare();
      expect_as_good(scenario, planner.solve(scenario.trip));
      ++kernels[planner.stats().kernel];
      if (planner.stats().explored > kMostStatesToRepeat) break;
    }
  }
  for (const char* kernel : {"dead ends", "tiles", "jump points", "whole runs"})
    EXPECT_GT(kernels[kernel], 0) << kernel;
}

// The choice of kernel seldom lets landmarks guide a search on so small a map.
TEST(Landmarks, GuideEveryKernelToTheReferenceSolversAnswer) {
  int guided = 0;
  for (int seed = 0; seed < scaled(500) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario = scenario_to_edit(dice);
    auto& [grid, trip, rules] = scenario;
    if (grid.rows() * grid.cols() > 400 &&
        (!rules.custom.empty() || !trip.targets.empty() || rules.min_run > 1))
      continue;
    make_room_for_starts(scenario);
    const detail::Query first = detail::make_query(grid, trip, rules, true);
    if (!detail::Landmarks::can_serve(first)) continue;
    detail::Workspace workspace({});
    detail::Learned learned(workspace.budget);
    detail::Landmarks& landmarks = learned.landmarks.emplace(first, workspace);
    try {
      for (int count = dice.among({1, 4, 16}); count-- > 0;)
        landmarks.add(grid, [&] { return dice.percent(70) && count-- > 0; });
    } catch (const detail::OutOfBudget&) {
      continue;
    }
    const detail::Moment moment = watch(detail::GridPlanes::read(grid));
    for (int edits = dice.among({0, 3, 30}); edits > 0; --edits) edit_at_random(dice, grid, 2);
    draw_ends(dice, scenario);
    if (!landmarks.follow(grid, edits_since(detail::GridPlanes::read(grid), moment).value()))
      continue;
    if (landmarks.need_repair()) landmarks.repair(grid, UINT32_MAX);
    detail::Query query = detail::make_query(grid, trip, rules, true);
    query.learned = &learned;
    guided += detail::LandmarkBound(query, 0) ? 1 : 0;
    expect_every_kernel(scenario, reference_optimum(grid, trip, rules), &learned);
  }
  EXPECT_GT(guided, scaled(500) / 5);
}

TEST(Planner, LearnsByItselfAndKeepsItThroughEdits) {
  Grid grid = hills(200);
  Planner planner(grid);
  Solver solver;
  Dice dice(2);
  std::array<std::uint64_t, 2> explored{};
  for (int step = 0; step < 900; ++step) {
    // Things come and go in one row, and now and then the ground changes anywhere.
    const Cell cell = step % 20 == 0 ? dice.cell(grid) : Cell{100, dice.between(0, 9) * 20};
    grid.set_cost(cell, dice.between(1, 9));
    const Trip trip{dice.cell(grid), {dice.cell(grid)}};
    const std::optional<double> cost = planner.least_cost(trip);
    if (step == 3) {
      EXPECT_LT(planner.memory(), 1000);
    }
    if (step < 800) continue;
    ASSERT_EQ(cost, solver.least_cost(grid, trip));
    explored = {explored[0] + planner.stats().explored, explored[1] + solver.stats().explored};
  }
  EXPECT_LT(2 * explored[0], explored[1]);
  EXPECT_LE(planner.memory(), 32 * 200 * 200);
}

TEST(Planner, GivesTheSameRoutesForTheSameCallsOnEveryInstructionSet) {
  const core::Isa usual = core::active_isa();
  std::vector<std::vector<Cell>> runs;
  for (const core::Isa isa : supported_isas()) {
    core::set_active_isa(isa);
    Grid grid = hills(70);
    Planner planner(grid);
    Dice dice(3);
    std::vector<Cell>& cells = runs.emplace_back();
    for (int step = 0; step < 400; ++step) {
      grid.set_cost(dice.cell(grid), 1);
      const std::vector<Cell> path =
          planner.solve({dice.cell(grid), {dice.cell(grid)}}).value().path;
      cells.insert(cells.end(), path.begin(), path.end());
    }
    EXPECT_GT(planner.memory(), 70 * 70);
  }
  core::set_active_isa(usual);
  EXPECT_TRUE(runs.front() == runs.back());
}

TEST(Planner, JumpsThatItHasSeenBeforeGiveTheSameRoutes) {
  for (int seed = 0; seed < scaled(30) && !HasFailure(); ++seed) {
    Dice dice(seed);
    Grid grid(dice.between(60, 500), dice.between(60, 500));
    for (int walls = dice.among({5, 60, 600}); walls > 0; --walls) {
      const Cell step = dice.percent(50) ? Cell{0, 1} : Cell{1, 0};
      Cell cell = dice.cell(grid);
      for (int left = dice.between(1, 40); left > 0 && grid.contains(cell); --left)
        grid.set_solid(std::exchange(cell, {cell.row + step.row, cell.col + step.col}));
    }
    const Rules rules{.diagonal = Diagonal::octile};
    Solver keeps;
    core::share(keeps, core::new_knowledge(Limits{}.max_memory, false));
    Solver forgets;
    for (int query = 0; query < 300; ++query) {
      const Trip trip{dice.cell(grid), {dice.cell(grid)}};
      if (query % 100 == 99) grid.set_solid(dice.cell(grid));
      if (grid.terrain(trip.start) != Terrain::open) continue;
      ASSERT_TRUE(keeps.solve(grid, trip, rules).value_or(Route{}).path ==
                  forgets.solve(grid, trip, rules).value_or(Route{}).path)
          << seed << ", query " << query;
    }
  }
}

TEST(Planner, KnowsASealedGoalUntilAnEditOpensIt) {
  Grid grid = hills(100);
  Planner planner(grid, {.diagonal = Diagonal::uniform, .corners = Corners::always});
  for (int i = 0; i < 9; ++i)
    grid.set_terrain({49 + i / 3, 49 + i % 3}, i == 4 ? Terrain::open : Terrain::wall);
  EXPECT_FALSE(planner.solve({{0, 0}, {{50, 50}}}));
  EXPECT_GT(planner.stats().explored, 1000);
  grid.set_terrain({10, 10}, Terrain::wall);
  EXPECT_FALSE(planner.solve({{99, 3}, {{50, 50}}}));
  EXPECT_EQ(planner.stats().explored, 0);
  grid.set_terrain({49, 49}, Terrain::open);
  EXPECT_TRUE(planner.solve({{99, 3}, {{50, 50}}}));
}

TEST(Planner, KeepsWithinItsMemoryAndMakesWayForASearch) {
  const Grid grid = hills(200);
  Planner tight(grid, {}, {.max_memory = 1 << 20});
  tight.prepare();
  EXPECT_EQ(tight.memory(), 0);
  const Trip trip{{0, 0}, {{199, 199}}};
  EXPECT_EQ(tight.least_cost(trip), Solver().least_cost(grid, trip));

  const Trip tour{.waypoints = {{199, 0}, {0, 199}, {199, 199}, {0, 1}, {198, 0}, {1, 199}, {9, 9}},
                  .arrive = Direction::up};
  const Rules rules{.turn_cost = 1};
  Solver solver;
  static_cast<void>(solver.field(grid, tour, rules));
  const std::uint64_t needed = solver.stats().memory;
  Planner planner(grid, rules, {.max_memory = needed + 100000});
  planner.prepare();
  ASSERT_GT(planner.memory(), 100000);
  EXPECT_TRUE(planner.field(tour).cost({5, 5}));
  EXPECT_EQ(planner.memory(), 0);
}

TEST(Planner, ServesManyThreadsAtOnce) {
  Grid grid = hills(60);
  Planner planner(grid);
  for (int round = 0; round < 3; ++round) {
    grid.set_cost({30, round}, 0);
    std::vector<std::jthread> threads;
    threads.reserve(4);
    for (int seed = 0; seed < 4; ++seed) {
      threads.emplace_back([&, seed] {
        Dice dice(seed);
        for (int i = 0; i < 60; ++i) {
          const Trip trip{dice.cell(grid), {dice.cell(grid)}};
          EXPECT_EQ(planner.least_cost(trip), Solver().least_cost(grid, trip));
        }
      });
    }
  }
  EXPECT_GT(planner.memory(), 60 * 60);
}

TEST(Planner, AMatrixHasTheCostOfEachPair) {
  for (int seed = 0; seed < scaled(120) && !HasFailure(); ++seed) {
    Dice dice(seed);
    Scenario scenario = scenario_to_edit(dice);
    scenario.trip = {.other_starts = std::vector<Cell>(dice.between(1, 6))};
    std::vector<Cell> goals(dice.between(0, 6));
    for (auto* cells : {&scenario.trip.other_starts, &goals}) {
      for (Cell& cell : *cells) cell = dice.cell(scenario.grid);
    }
    make_room_for_starts(scenario);
    const std::vector<Cell>& starts = scenario.trip.other_starts;
    const std::vector<double> costs = Planner(scenario.grid, scenario.rules).matrix(starts, goals);
    ASSERT_EQ(costs.size(), starts.size() * goals.size());
    for (std::size_t i = 0; i < costs.size(); ++i) {
      const auto cost = Solver().least_cost(
          scenario.grid, {starts[i / goals.size()], {goals[i % goals.size()]}}, scenario.rules);
      EXPECT_TRUE(cost ? std::abs(costs[i] - *cost) <= *cost * 1e-9 : costs[i] == kInfinity)
          << seed << describe(scenario);
    }
  }
}

TEST(Search, GoesOnWhereItStoppedAndEndsOnTheGridAsItIs) {
  for (int seed = 0; seed < scaled(300) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario = scenario_to_edit(dice);
    draw_ends(dice, scenario);
    Planner planner(scenario.grid, scenario.rules);
    if (dice.percent(30)) planner.prepare();
    Search search = planner.begin(scenario.trip);
    const Search abandoned = [&] {
      Search other = planner.begin(scenario.trip);
      other.advance({.max_explored = 1});
      return other;
    }();
    for (int edits = dice.among({0, 1, 3});
         !search.advance({.max_explored = edits > 0 ? 50U : 2000U}); --edits) {
      if (edits <= 0) continue;
      edit_at_random(dice, scenario.grid, kKindsOfEdit);
      make_room_for_starts(scenario);
      expect_as_good(scenario, planner.solve(scenario.trip));
    }
    expect_as_good(scenario, search.route());
  }

  const Grid grid = hills(200);
  Planner planner(grid);
  const Trip trip{{0, 0}, {{199, 199}}};
  const double cost = planner.least_cost(trip).value();
  const auto whole = static_cast<int>(planner.stats().explored / 1000);
  Search search = planner.begin(trip);
  int frames = 1;
  while (!search.advance({.max_explored = 1000})) ++frames;
  EXPECT_EQ(search.route().value().cost, cost);
  EXPECT_TRUE(frames > whole / 2 && frames <= whole + 2) << frames << " frames for " << whole;
  EXPECT_EQ(message_of([&] {
              return planner.begin({{-1, 0}, {{0, 0}}}).route();
            }).substr(0, 14),
            "the start -1,0");
}

TEST(Snapshot, GivesTheGridAsItWasAndLetsEditsCopyNothing) {
  for (int seed = 0; seed < scaled(200) && !HasFailure(); ++seed) {
    Dice dice(seed);
    Scenario scenario = scenario_to_edit(dice);
    std::vector<std::pair<core::Snapshot, std::string>> kept;
    for (int round = 0; round < 3; ++round) {
      kept.emplace_back(scenario.grid, describe(scenario));
      const auto* const cells = &detail::GridPlanes::read(scenario.grid);
      const int edits = dice.among({1, 1, 8, 8, 8, 8, 8, 1500});
      for (int i = 0; i < edits; ++i) edit_at_random(dice, scenario.grid, kKindsOfEdit - 1);
      if (edits == 1 && round == 0) {
        EXPECT_EQ(&detail::GridPlanes::read(scenario.grid), cells);
      }
      if (dice.percent(20)) edit_at_random(dice, scenario.grid, kKindsOfEdit);
    }
    for (const auto& [snapshot, was] : kept)
      EXPECT_EQ(describe({snapshot.grid(), scenario.trip, scenario.rules}), was) << seed;
  }
}

TEST(Solver, AShortTripAmongManyBlockedCellsIsExact) {
  for (int seed = 0; seed < scaled(150) && !HasFailure(); ++seed) {
    Dice dice(seed);
    Scenario scenario{random_terrain(dice, 90, 90)};
    auto& [grid, trip, rules] = scenario;
    rules = {.diagonal = static_cast<Diagonal>(dice.between(0, 2)),
             .walker_size = dice.among({1, 1, 2})};
    trip = {{dice.between(0, 80), dice.between(0, 80)}};
    trip.goals = {{trip.start.row + dice.between(0, 8), trip.start.col + dice.between(0, 8)}};
    for (int i = dice.among({40, 1500}); i > 0; --i) trip.blocked.push_back(dice.cell(grid));
    make_room_for_starts(scenario);
    const auto best = reference_optimum(grid, trip, rules);
    EXPECT_NEAR(Solver().least_cost(grid, trip, rules).value_or(-1), best ? best->cost : -1, 1e-7)
        << seed;
  }
}

}  // namespace
}  // namespace gridroute::testing
