// One search on several threads. It is a program of its own, so that it is quick to build under
// ThreadSanitizer.
#include <gtest/gtest.h>

#include <thread>

#include "core/scenario.hpp"
#include "search/run_query.hpp"

namespace gridroute::testing {
namespace {

/// Just large enough to be shared.
Scenario large_scenario(Dice& dice) {
  const int rows = dice.among({700, 1024, 1500});
  const int cols = (1 << 20) / rows + dice.between(1, 20);
  const int dearest = dice.among({1, 9, 9, 250});
  const int solids = dice.among({0, 5, 20});
  const double unit = dice.percent(25) ? 0.37 : 1;
  std::vector<double> costs(static_cast<std::size_t>(rows) * cols);
  for (double& cost : costs)
    cost = dice.percent(solids) ? kInfinity : unit * dice.between(1, dearest);
  Scenario scenario{Grid::from_costs(rows, cols, costs)};
  auto& [grid, trip, rules] = scenario;
  trip.start = open_cell(dice, grid);
  const Cell far{trip.start.row < rows / 2 ? rows - 1 : 0,
                 trip.start.col < cols / 2 ? cols - 1 : 0};
  trip.goals = {far, {std::abs(far.row - 3), far.col}, {far.row, std::abs(far.col - 3)}};
  if (dice.percent(25)) trip.other_starts = {open_cell(dice, grid)};
  for (int i = dice.among({0, 0, 20000}); i > 0; --i)
    grid.set_times(dice.cell(grid), {.opens = 1.0 * dice.between(0, 2000)});
  rules.diagonal = static_cast<Diagonal>(dice.between(0, 2));
  rules.turn_cost = rules.diagonal == Diagonal::none ? dice.among({0, 3}) : 0;
  rules.average_costs = dice.percent(30);
  if (dice.percent(25)) {
    for (double& height : costs) height = dice.between(0, 9);
    grid.set_heights(costs);
    rules.climb_cost = 0.5;
  }
  return scenario;
}

TEST(Threads, GiveTheSameRoutesAndFields) {
  Dice dice(1);
  for (int i = scaled(20); i > 0; --i) {
    const auto [grid, trip, rules] = large_scenario(dice);
    Solver alone;
    Solver together({.threads = static_cast<unsigned>(dice.among({2, 2, 3, 5}))});
    const Route route = alone.solve(grid, trip, rules).value_or(Route{-1});
    const Route shared = together.solve(grid, trip, rules).value_or(Route{-1});
    ASSERT_EQ(shared.cost, route.cost) << i;
    ASSERT_TRUE(shared.path == route.path) << i;

    const FieldOptions options{.max_cost = dice.percent(25) ? 1500 : kInfinity};
    const Field field = together.field(grid, trip, rules, options);
    ASSERT_TRUE(field.costs() == alone.field(grid, trip, rules, options).costs()) << i;
    if (route.path.empty() || route.cost >= options.max_cost) continue;
    ASSERT_NEAR(field.cost(route.path.back()).value_or(-1), route.cost, 1e-9 * route.cost) << i;
    if (i % 5 != 0) continue;
    detail::Workspace workspace({});
    const auto scalar = detail::run_query(detail::make_query(grid, trip, rules, false), workspace,
                                          &detail::all_kernels().back());
    ASSERT_NEAR(scalar.value_or(Route{}).cost, route.cost, 1e-9 * route.cost) << i;
  }
}

TEST(Threads, KeepToTheLimitsAndLeaveAFieldThatCanBeMended) {
  Grid grid(1100, 1100);
  const Trip trip{{500, 400}};
  const std::function<bool()> on_another_thread = [own = std::this_thread::get_id()] {
    return std::this_thread::get_id() != own;
  };
  EXPECT_THROW((void)Solver({.max_explored = 600'000, .threads = 2}).field(grid, trip), Stopped);
  EXPECT_THROW((void)Solver({.max_memory = 2'000'000, .threads = 2}).field(grid, trip), LimitError);
  Solver solver({.should_stop = &on_another_thread, .threads = 2});
  Field field = solver.field(grid, trip);
  grid.set_wall({500, 1000});
  solver.update(field, grid);
  EXPECT_EQ(solver.stats().kernel, "tiles, mended");
  EXPECT_TRUE(field.costs() == Solver().field(grid, trip).costs());
}

}  // namespace
}  // namespace gridroute::testing
