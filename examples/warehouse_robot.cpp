// Three robots share a warehouse with a shutter. Then a fourth is sent out among them.
#include <gridroute/gridroute.hpp>
#include <iostream>
#include <vector>

int main() {
  using gridroute::Trip;
  gridroute::Grid floor = gridroute::parse_map(
                              ".........\n"
                              ".XXX.XXX.\n"
                              ".........\n"
                              ".XXX.XXX.\n"
                              ".........\n")
                              .grid;
  floor.add_closure({2, 4}, {.from = 0, .until = 5});  // The shutter, in every 20.
  const gridroute::Rules robot{.turn_cost = 1, .period = 20};

  const std::vector<Trip> jobs{{.start = {2, 0}, .goals = {{2, 8}}},
                               {.start = {2, 8}, .goals = {{2, 0}}},
                               {.start = {0, 4}, .goals = {{4, 4}}, .waypoints = {{0, 2}}}};
  gridroute::Planner planner(floor, robot);
  const gridroute::Plan plan = planner.together(jobs);
  if (plan.stuck) return 1;

  Trip late_job{.start = {4, 0}, .goals = {{0, 8}}};
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    std::cout << "robot " << i + 1 << " docks at time " << plan.routes[i].cost << '\n';
    late_job.reserved.reserve(floor, jobs[i], robot, plan.routes[i]);
  }
  const auto route = planner.solve(late_job);
  if (!route) return 1;
  std::cout << "robot 4 keeps clear of them, and docks at time " << route->times.back() << '\n';
}
