// The calls that docs/api.md explains, one after another.
#include <atomic>
#include <functional>
#include <gridroute/gridroute.hpp>
#include <iostream>
#include <vector>

int main() {
  const std::vector<double> costs{1, 9, 1, 1, 2, 1};
  gridroute::Grid grid = gridroute::Grid::from_costs(2, 3, costs);
  grid.set_wall({0, 1});

  const gridroute::Trip trip{.start = {0, 0}, .goals = {{0, 2}}};
  const gridroute::Rules rules{.breaks = 1, .break_cost = 10};

  gridroute::Solver solver;
  if (const auto route = solver.solve(grid, trip, rules)) {
    for (const gridroute::RouteMove& move : route->moves(grid, trip, rules)) {
      std::cout << to_string(move.walker.cell) << " at " << move.cost << '\n';
    }
  }

  const gridroute::Field range = solver.field(grid, trip, rules, {.max_cost = 3});
  std::cout << range.cost({1, 1}).value_or(-1) << ' ' << range.cost({1, 2}).value_or(-1) << '\n';

  std::atomic<bool> is_cancelled = true;
  const std::function<bool()> should_stop = [&] { return is_cancelled.load(); };
  gridroute::Solver hasty({.timeout = 0.005, .should_stop = &should_stop});
  try {
    std::cout << hasty.least_cost(grid, trip).value_or(-1) << '\n';
  } catch (const gridroute::Stopped& stopped) {
    std::cout << stopped.what() << '\n';
  }

  try {
    std::cout << solver.least_cost(grid, trip, {.max_run = 0}).value_or(-1) << '\n';
  } catch (const gridroute::InputError& error) {
    const auto setting = [](const gridroute::Mention& mention) {
      return "the setting " + std::string(mention.option);
    };
    std::cout << error.message().text({.option = setting}) << '\n';
  }
}
