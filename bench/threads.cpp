// One large search on two threads, beside the same on one.
#include "sections.hpp"
#include "yardstick/mix_maps.hpp"

namespace gridroute::bench {

void one_search_on_threads(Session& session) {
  Ratios ratios{"One search on two threads, from 3163 x 3163 up", "one thread"};
  print_heading("One search on two threads",
                {"question, map, side", "one ms", "two ms", "speed-up"});
  const auto compare = [&](const std::string& name, const Map& map, const Rules& rules) {
    for (const bool is_field : {false, true}) {
      const std::string row =
          (is_field ? "field, " : "route, ") + name + ", " + std::to_string(map.grid.rows());
      if (!session.wants(row)) continue;
      const auto on = [&](unsigned threads) -> Runner {
        return [&, threads] {
          Solver solver({.threads = threads});
          return is_field ? solver.field(map.grid, map.trip, rules).cost(map.trip.goals[0]).value()
                          : solver.solve(map.grid, map.trip, rules).value().cost;
        };
      };
      const auto times = race(row, {on(1), on(2)}, 800);
      if (map.grid.rows() >= 3163) ratios.add(row, times[0] / times[1]);
      print_row({row, figure(times[0]), figure(times[1]), figure(times[0] / times[1])});
    }
  };
  for (const int side : {1100, 3163, 10'000}) {
    const Map hills = parse_map(yardstick::cost_map("hills", side, 1));
    compare("hills", hills, {});
    compare("octile hills", hills, {.diagonal = Diagonal::octile});
    if (side == 3163)
      compare("turns in noise25", parse_map(yardstick::break_map("noise25", side, 1)),
              {.turn_cost = 2});
  }
  if (!ratios.rows.empty()) session.summary.push_back(ratios);
}

}  // namespace gridroute::bench
