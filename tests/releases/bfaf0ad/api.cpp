// A user's program for commit bfaf0ad, with the names that its docs added to those of 1.0.0.
// Frozen: see ../README.md.
#include <algorithm>
#include <functional>
#include <iostream>
#include <vector>

#include <gridroute/gridroute.hpp>

int main() {
  namespace gr = gridroute;
  std::vector<bool> promises;
  const std::vector<double> costs{1, 2.5, 1, 1, gr::kInfinity, 1};
  gr::Grid grid = gr::Grid::from_costs(2, 3, costs);
  const gr::Trip trip{.start = {0, 0}, .goals = {{1, 2}}};
  gr::Solver solver;

  const gr::Field field = solver.field(grid, trip, {}, {.backward = true, .max_cost = 5});
  promises.push_back(field.cost({0, 0}) == 4.5 && !field.route({1, 0}));
  promises.push_back(field.costs()[3] == gr::kInfinity);
  promises.push_back(solver.best_cells(grid, trip).size() == 4);
  promises.push_back(solver.least_cost(grid, trip, {.average_costs = true}) == 4.5);

  grid.set_terrain({1, 1}, gr::Terrain::open);
  grid.set_cost({1, 1}, 9);
  grid.set_wall_between({0, 1}, {0, 2});
  grid.set_exit({1, 1}, gr::Direction::right, false);
  const auto nearest = solver.nearest(grid, trip);
  promises.push_back(nearest && nearest->path.back() == gr::Cell{1, 1});

  grid.set_portal({1, 0}, 0);
  grid.set_portal({0, 2}, 0);
  grid.set_link({{0, 0}, {1, 2}, 20});
  grid.set_times({1, 2}, {7, 30});
  const gr::Rules rules{.portal_cost = 2};
  const auto route = solver.solve(grid, trip, rules);
  const auto moves = route ? route->moves(grid, trip, rules) : std::vector<gr::RouteMove>{};
  promises.push_back(moves.size() == 3 && moves[1].by_portal && moves[2].wait == 4);
  promises.push_back(solver.least_cost(grid, {.goals = {{1, 2}}, .blocked = {{1, 0}}}) == 27);
  promises.push_back(solver.least_cost(grid, {.other_starts = {{0, 2}}, .waypoints = {{0, 2}}}) ==
                     0);

  const std::function<bool()> cancelled = [] { return true; };
  try {
    static_cast<void>(gr::Solver({.timeout = 9, .should_stop = &cancelled}).solve(grid, trip));
    promises.push_back(false);
  } catch (const gr::Stopped&) {
    promises.push_back(true);
  }

  const auto broken = std::find(promises.begin(), promises.end(), false);
  if (broken != promises.end()) std::cerr << "promise " << broken - promises.begin() << " fails\n";
  return broken == promises.end() ? 0 : 1;
}
