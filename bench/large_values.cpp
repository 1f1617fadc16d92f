// How time and memory grow with the budget of breaks and with the number of targets.
#include "comparison.hpp"

namespace gridroute::bench {
namespace {

constexpr int kLargeSide = 1000;

void compare_budgets(const Session& session, const std::string& family,
                     std::initializer_list<int> budgets) {
  const Map map = parse_map(yardstick::break_map(family, kLargeSide, 1));
  Comparison comparison(session);
  for (const int breaks : budgets) {
    comparison.add(family + ", " + std::to_string(breaks) + " breaks", map.grid, {map.trip},
                   {.breaks = breaks});
  }
  comparison.print();
}

void compare_targets(const Session& session, const std::string& name, const Rules& rules) {
  Map map = parse_map(yardstick::break_map("noise10", kLargeSide, 1));
  yardstick::Random random(1);
  Trip tour{map.trip.start};
  std::vector<Cell> stops{tour.start};
  std::vector<Trip> legs;
  while (tour.targets.size() < 12) {
    const Cell target = random_open_cell(map.grid, random);
    for (const Cell stop : stops) legs.push_back({stop, {target}});
    stops.push_back(target);
    tour.targets.push_back(target);
  }
  Comparison comparison(session);
  comparison.add("78 legs apart" + name, map.grid, legs, rules);
  comparison.add("12 targets" + name, map.grid, {tour}, rules);
  comparison.print();
}

}  // namespace

void large_rule_values(Session& session) {
  print_heading("Large budgets and many targets, 1000 x 1000, with the route",
                Comparison::columns());
  compare_budgets(session, "maze", {10, 60, 100000});
  compare_budgets(session, "snake", {10, 100});
  compare_targets(session, "", {});
  compare_targets(session, ", --max-run 1", {.max_run = 1});
}

}  // namespace gridroute::bench
