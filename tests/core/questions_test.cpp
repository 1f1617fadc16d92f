// Fields, the nearest cell and all best routes, each against its definition by single queries.
#include <gtest/gtest.h>

#include <cmath>
#include <thread>

#include "core/costs.hpp"
#include "core/errors.hpp"
#include "core/scenario.hpp"

namespace gridroute::testing {
namespace {

using Oracle = std::optional<Optimum>(const Grid&, const Trip&, const Rules&);

std::optional<Optimum> by_solver(const Grid& grid, const Trip& trip, const Rules& rules) {
  const std::optional<Route> route = Solver().solve(grid, trip, rules);
  return route ? std::optional(Optimum{route->cost, std::ssize(route->breaks)}) : std::nullopt;
}

Scenario any_query(Dice& dice, int most_rows, int most_cols) {
  Scenario scenario = with_extras(dice, random_mix(dice, dice.percent(15), most_rows, most_cols));
  if (scenario.trip.targets.size() > 2) scenario.trip.targets.resize(2);
  return scenario;
}

std::vector<Cell> all_cells(const Grid& grid) {
  std::vector<Cell> cells(static_cast<std::size_t>(grid.rows()) * grid.cols());
  for (int i = 0; i < std::ssize(cells); ++i) cells[i] = {i / grid.cols(), i % grid.cols()};
  return cells;
}

/// Returns how many of the cells are in reach.
int expect_field(Scenario scenario, FieldOptions options, const std::vector<Cell>& cells,
                 Oracle* oracle) {
  const auto& [grid, whole_trip, rules] = scenario;
  if (!options.backward) scenario.trip.return_to_start = false;
  SCOPED_TRACE(describe(scenario) + (options.backward ? "\nbackward to " : "\nforward to ") +
               std::to_string(options.max_cost));
  const Field field = Solver().field(grid, whole_trip, rules, options);
  const std::vector<double> costs = field.costs();
  const bool is_exact = tolerance_for(scenario, 1) == 0;
  int reached = 0;
  for (const Cell cell : cells) {
    Trip trip = whole_trip;
    if (options.backward) {
      trip.start = cell;
      trip.other_starts.clear();
    } else {
      trip.goals = {cell};
    }
    std::optional<Optimum> best;
    if (message_of([&, &grid = grid, &rules = rules] {
          return check_route(grid, trip, rules, {});
        }) == "no error") {
      best = oracle(grid, trip, rules);
    }
    if (best && best->cost > core::with_tolerance(options.max_cost, grid, rules)) best.reset();
    const std::optional<Route> route = field.route(cell);
    EXPECT_EQ(field.cost(cell).value_or(kInfinity), costs[cell.row * grid.cols() + cell.col])
        << to_string(cell);
    EXPECT_EQ(route.has_value(), best.has_value()) << to_string(cell);
    if (route && best) {
      ++reached;
      const double tolerance = is_exact ? 0 : best->cost * 1e-9;
      const Verdict verdict = check_route(grid, trip, rules, route->path, route->times);
      EXPECT_TRUE(verdict.legal) << to_string(cell) << ": " << verdict.reason;
      EXPECT_NEAR(field.cost(cell).value_or(-1), best->cost, tolerance) << to_string(cell);
      EXPECT_NEAR(verdict.cost, best->cost, tolerance) << to_string(cell);
      EXPECT_TRUE(!is_exact || std::ssize(route->breaks) == best->breaks) << to_string(cell);
    }
    if (::testing::Test::HasFailure()) break;
  }
  return reached;
}

FieldOptions any_options(Dice& dice, int most_cost) {
  return {dice.percent(60), dice.percent(30) ? dice.between(0, most_cost) : kInfinity};
}

TEST(Field, AgreesWithTheReferenceOnEveryCell) {
  Dice dice(21);
  int reached = 0;
  for (int i = 0; i < scaled(700) && !HasFailure(); ++i) {
    const Scenario scenario = any_query(dice, 4, 6);
    reached +=
        expect_field(scenario, any_options(dice, 12), all_cells(scenario.grid), reference_optimum);
  }
  EXPECT_GT(reached, scaled(700));
}

TEST(Field, AgreesWithSingleQueriesOnManyTiles) {
  Dice dice(22);
  int reached = 0;
  for (int i = 0; i < scaled(150) && !HasFailure(); ++i) {
    Scenario scenario = any_query(dice, 40, 40);
    const FieldOptions options = any_options(dice, 60);
    // These would take a search for each cell.
    if (options.backward) {
      scenario.grid.set_times({}, std::span<const double>());
      for (const Cell cell : all_cells(scenario.grid)) scenario.grid.set_closures(cell, {});
      scenario.trip.reserved = {};
    }
    if (scenario.trip.return_to_start) scenario.trip.goals = {scenario.trip.start};
    scenario.trip.return_to_start = false;
    std::vector<Cell> cells = scenario.trip.blocked;
    while (cells.size() < 8) cells.push_back(dice.cell(scenario.grid));
    reached += expect_field(scenario, options, cells, by_solver);
  }
  EXPECT_GT(reached, scaled(150) / 2);
}

TEST(Field, AgreesWithSingleQueriesInCorridors) {
  Dice dice(25);
  int reached = 0;
  for (int i = 0; i < scaled(150) && !HasFailure(); ++i) {
    Scenario scenario{Grid(dice.between(1, 40), dice.between(1, 40))};
    auto& [grid, trip, rules] = scenario;
    carve_maze(dice, grid);
    trip = {open_cell(dice, grid), {open_cell(dice, grid), dice.cell(grid)}};
    if (dice.percent(30)) trip.targets = {open_cell(dice, grid)};
    if (dice.percent(30)) trip.waypoints = {open_cell(dice, grid), open_cell(dice, grid)};
    if (dice.percent(20)) grid.set_exit(dice.cell(grid), Direction::down, false);
    rules = {.breaks = dice.between(0, 2),
             .min_run = dice.among({1, 1, 2}),
             .no_reverse = dice.percent(20),
             .turn_cost = dice.among({0, 3})};
    if (dice.percent(40))
      scenario = {
          grid, {trip.start, {trip.goals[0]}, {}, false, {trip.goals[0]}}, {.step_cost = 3}};
    const FieldOptions options = any_options(dice, 200);
    reached +=
        expect_field(scenario, options,
                     {dice.cell(grid), dice.cell(grid), dice.cell(grid), trip.start}, by_solver);
  }
  EXPECT_GT(reached, scaled(150) / 2);
}

TEST(Field, AgreesWithSingleQueriesInCorridorsOnEightWays) {
  Dice dice(26);
  int by_corridors = 0;
  for (int i = 0; i < scaled(150) && !HasFailure(); ++i) {
    Scenario scenario{Grid(dice.between(1, 40), dice.between(1, 40))};
    auto& [grid, trip, rules] = scenario;
    carve_maze(dice, grid);
    for (int gap = 0; gap < 8; ++gap) grid.set_open(dice.cell(grid));
    trip = {open_cell(dice, grid), {open_cell(dice, grid)}};
    rules = {.diagonal = Diagonal::uniform, .corners = static_cast<Corners>(i % 3)};
    expect_field(scenario, {}, {dice.cell(grid), dice.cell(grid), open_cell(dice, grid), {}},
                 by_solver);
    Solver solver;
    static_cast<void>(solver.field(grid, trip, rules));
    by_corridors += solver.stats().kernel == "corridors" ? 1 : 0;
  }
  EXPECT_GT(by_corridors, scaled(150) / 4);
}

TEST(Field, KeepsTheGridAsItWasAndServesManyThreads) {
  std::optional<Grid> grid(std::in_place, 40, 40);
  const Field field = Solver().field(*grid, {.goals = {{0, 0}}}, {.step_cost = 0, .turn_cost = 1},
                                     {.backward = true});
  grid->set_solid({0, 1});
  grid.reset();
  const auto read_all = [&] {
    for (int i = 0; i < 1600; ++i) {
      const Route route = field.route({i / 40, i % 40}).value_or(Route{-1});
      ASSERT_EQ(route.cost, i / 40 == 0 || i % 40 == 0 ? 0 : 1);
    }
  };
  std::thread other(read_all);
  read_all();
  other.join();
}

TEST(Field, ACapKeepsTheSearchSmall) {
  const Grid grid(3000, 3000);
  Solver solver;
  const Field field = solver.field(grid, {{1500, 1500}}, {}, {.max_cost = 5});
  EXPECT_EQ(field.cost({1503, 1502}), 5);
  EXPECT_EQ(field.cost({1503, 1503}), std::nullopt);
  EXPECT_LT(solver.stats().explored, 2000U);
  EXPECT_LT(solver.stats().memory, 100'000U);
}

TEST(Field, AHazardIsAFieldUsedAsClosingTimes) {
  Map map = parse_map("S...G\n.XXX.\n.....");
  map.grid.set_times({}, Solver().field(map.grid, {{2, 2}}).costs());
  // The fire reaches the goal at 4, together with the walker.
  EXPECT_EQ(least_cost(map), std::nullopt);
  EXPECT_EQ(explain_no_route(map.grid, map.trip, {}),
            "the goal at 0,4 is cut off from the start; reachable, but not in time");
  map.trip.start = {0, 1};
  EXPECT_EQ(least_cost(map), 3);
}

TEST(Field, RefusesSenselessRequests) {
  const Grid grid(2, 3);
  const auto refusal = [&](const Trip& trip, FieldOptions options) {
    return message_of([&] { return Solver().field(grid, trip, {}, options).cost({2, 0}); });
  };
  EXPECT_EQ(refusal({}, {.backward = true}), "the trip has no goal and no target");
  EXPECT_EQ(refusal({}, {.max_cost = std::nan("")}),
            "FieldOptions::max_cost must be a number from 0 up");
  EXPECT_NE(refusal({.return_to_start = true}, {}).find("Trip::return_to_start"),
            std::string::npos);
  EXPECT_EQ(refusal({}, {}),
            "the cell 2,0 is off the map, whose cells are 0,0 to 1,2; the row comes first, and "
            "with the two swapped, 0,2 is on it");
}

TEST(Nearest, IsTheClosestCellInReachAndThenTheCheapest) {
  Dice dice(23);
  int short_routes = 0;
  for (int i = 0; i < scaled(500) && !HasFailure(); ++i) {
    const Scenario scenario = any_query(dice, 5, 6);
    const auto& [grid, trip, rules] = scenario;
    SCOPED_TRACE(describe(scenario));
    if (trip.goals.empty()) continue;
    const auto gap = [&goals = trip.goals, lattice = core::Lattice(grid, rules)](Cell cell) {
      double least = kInfinity;
      for (const Cell goal : goals)
        least = std::min(least, static_cast<double>(lattice.flight(cell, goal)));
      return least;
    };
    Trip ending = trip;
    std::pair best{kInfinity, kInfinity};
    for (const Cell cell : all_cells(grid)) {
      ending.goals = {cell};
      if (const auto optimum = by_solver(grid, ending, rules))
        best = std::min(best, {gap(cell), optimum->cost});
    }
    const std::optional<Route> route = Solver().nearest(grid, trip, rules);
    ASSERT_EQ(route.has_value(), best.first != kInfinity);
    if (!route) continue;
    short_routes += best.first > 0 ? 1 : 0;
    ending.goals = {route->path.back()};
    EXPECT_EQ(gap(route->path.back()), best.first);
    EXPECT_NEAR(route->cost, best.second, best.second * 1e-9);
    EXPECT_TRUE(check_route(grid, ending, rules, route->path).legal);
  }
  EXPECT_GT(short_routes, scaled(500) / 25);
}

TEST(Bottleneck, IsTheLeastCostAboveWhichCellsMayBeWalledOff) {
  Dice dice(31);
  for (int i = 0; i < scaled(400) && !HasFailure(); ++i) {
    Grid grid(dice.between(1, 7), dice.between(1, 7));
    for (const Cell cell : all_cells(grid)) grid.set_cost(cell, dice.between(0, 9));
    Trip trip{.start = {0, 0}, .goals = {{grid.rows() - 1, grid.cols() - 1}}};
    if (dice.percent(30)) trip.targets = {{dice.between(0, grid.rows() - 1), 0}};
    const Rules rules{.max_run = dice.percent(40) ? 2 : kUnlimited};
    // A start is not paid for, but a route that came back to it would pay.
    grid.set_cost(trip.start, 0);
    for (const Cell cell : all_cells(grid)) {
      if (dice.percent(20)) grid.set_times(cell, {.closes = 1.0 * dice.between(8, 60)});
    }
    const std::optional<Bottleneck> found = Solver().bottleneck(grid, trip, rules);
    std::optional<Optimum> best;
    int worst = 0;
    for (; worst < 10; ++worst) {
      Trip lower = trip;
      for (const Cell cell : all_cells(grid)) {
        if (grid.cost(cell) > worst) lower.blocked.push_back(cell);
      }
      if ((best = reference_optimum(grid, lower, rules))) break;
    }
    ASSERT_EQ(found.has_value(), best.has_value());
    if (!found) continue;
    EXPECT_EQ(found->worst_step, worst);
    EXPECT_EQ(found->route.cost, best->cost);
  }
}

TEST(Bottleneck, IsALegalRouteWithNoDearerMoveUnderAnyRules) {
  Dice dice(31);
  for (int i = 0; i < scaled(400) && !HasFailure(); ++i) {
    const Scenario scenario = any_query(dice, 6, 6);
    SCOPED_TRACE(describe(scenario));
    const auto& [grid, trip, rules] = scenario;
    const auto dearest = [&](const Route& route) {
      double worst = 0;
      double before = 0;
      for (const RouteMove& move : route.moves(scenario.grid, scenario.trip, scenario.rules))
        worst = std::max(worst, move.cost - std::exchange(before, move.cost) - move.wait);
      return worst;
    };
    const std::optional<Route> cheapest = Solver().solve(grid, trip, rules);
    const std::optional<Bottleneck> found = Solver().bottleneck(grid, trip, rules);
    ASSERT_EQ(found.has_value(), cheapest.has_value());
    if (!found) continue;
    const double tolerance = 1e-8 * (1 + found->route.cost);
    const Verdict verdict = check_route(grid, trip, rules, found->route.path, found->route.times);
    EXPECT_TRUE(verdict.legal);
    // Where a link joins neighbours, the same cells may also be a cheaper route with a worse step.
    if (verdict.cost < found->route.cost - tolerance) continue;
    EXPECT_NEAR(dearest(found->route), found->worst_step, tolerance);
    EXPECT_LE(found->worst_step, dearest(*cheapest) + tolerance);
    if (found->worst_step >= dearest(*cheapest)) {
      EXPECT_NEAR(found->route.cost, cheapest->cost, tolerance);
    }
  }
}

TEST(BestCells, AreThoseThatCanBeMadeATargetForNothing) {
  Dice dice(24);
  int with_choice = 0;
  for (int i = 0; i < scaled(700) && !HasFailure(); ++i) {
    const Scenario scenario = any_query(dice, 5, 6);
    const auto& [grid, trip, rules] = scenario;
    const std::optional<Route> route = Solver().solve(grid, trip, rules);
    std::vector<Cell> expected;
    for (const Cell cell : route ? all_cells(grid) : std::vector<Cell>{}) {
      Trip by_cell = trip;
      by_cell.targets.push_back(cell);
      const std::optional<double> cost = Solver().least_cost(grid, by_cell, rules);
      if (cost && route && *cost <= route->cost + tolerance_for(scenario, route->cost))
        expected.push_back(cell);
    }
    EXPECT_TRUE(Solver().best_cells(grid, trip, rules) == expected) << describe(scenario);
    with_choice += route && expected.size() > route->path.size() ? 1 : 0;
  }
  EXPECT_GT(with_choice, scaled(700) / 25);
}

TEST(BestCells, KeepToABudgetThatLeavesOutOnlySomeRoutes) {
  const Map map = parse_map("S###\n.##.\n.##G");
  const auto count = [&](std::int64_t breaks) {
    return Solver().best_cells(map.grid, map.trip, {.breaks = breaks}).size();
  };
  EXPECT_EQ(count(2), 9U);
  EXPECT_EQ(count(3), 12U);
}

TEST(BestCells, TakeNoMoreWorkForABudgetThatIsNeverUsedUp) {
  Dice dice(27);
  Grid grid(100, 100);
  for (int wall = 0; wall < 4000; ++wall) grid.set_wall(dice.cell(grid));
  grid.set_open({});
  const auto work = [&](std::int64_t breaks) {
    Solver solver;
    EXPECT_EQ(solver.best_cells(grid, {.goals = {{99, 99}}}, {.breaks = breaks}).size(), 10'000U);
    return solver.stats().explored;
  };
  EXPECT_LT(work(1000), 2 * work(kUnlimited));
}

}  // namespace
}  // namespace gridroute::testing
