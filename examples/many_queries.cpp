// A grid built in code and changed between queries, with one solver that keeps its memory.
#include <gridroute/gridroute.hpp>
#include <iostream>

int main() {
  gridroute::Grid grid(64, 64);
  for (int row = 0; row < 63; ++row) grid.set_solid({row, 32});

  gridroute::Solver solver;
  const gridroute::Trip trip{.start = {0, 0}, .goals = {{0, 63}}};
  const gridroute::Rules rules{.turn_cost = 5};
  std::cout << "around " << solver.least_cost(grid, trip, rules).value_or(-1);

  grid.set_door({0, 32}, 0);
  grid.set_key({2, 0}, 0);
  std::cout << ", through the door " << solver.least_cost(grid, trip, rules).value_or(-1) << '\n';
}
