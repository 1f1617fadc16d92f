// Each specialised kernel beside the general ones, on its own ground. One that is not 1.5 times as
// fast does not earn its code.
#include <algorithm>

#include <gridroute/rule_file.hpp>

#include "problems/problem.hpp"
#include "search/kernels.hpp"
#include "sections.hpp"

namespace gridroute::bench {

const detail::Kernel& kernel_named(std::string_view name) {
  return *std::find_if(detail::all_kernels().begin(), detail::all_kernels().end(),
                       [&](const detail::Kernel& kernel) { return kernel.name == name; });
}

double solve_with(std::string_view kernel, const Map& map, const Rules& rules) {
  detail::Query query = detail::make_query(map.grid, map.trip, rules, false);
  simplify_stops(query);
  detail::Workspace workspace({});
  const detail::Answer answer = run_query(query, workspace, &kernel_named(kernel));
  return answer ? answer->cost : kNoRoute;
}

void specialists(Session& session) {
  constexpr int kSide = 1000;
  print_heading("Specialised kernels, " + square(kSide),
                {"kernel, map", "general ms", "own ms", "speed-up"});
  const auto compare = [&](const std::string& kernel, const std::string& family, const Rules& rules,
                           std::size_t targets = 0) {
    const std::string row = kernel + ", " + family;
    if (!session.wants(row)) return;
    Map map = parse_map(yardstick::break_map(family, kSide, 1));
    yardstick::Random random(1);
    while (map.trip.targets.size() < targets)
      map.trip.targets.push_back(random_open_cell(map.grid, random));
    const auto by = [&](const std::string& name) {
      return [&, name] { return solve_with(name, map, rules); };
    };
    const std::string general = targets > 3               ? "general legs"
                                : kernel == "corridors"   ? "flat arrays"
                                : kernel == "flat arrays" ? "Dijkstra"
                                                          : "tiles";
    const auto times = race(row, {by(general), by(kernel)}, 100, 1e-6);
    print_row({row, figure(times[0]), figure(times[1]), figure(times[0] / times[1])});
  };
  for (const std::string family : {"noise35", "rooms"})
    compare("detour levels", family, {.breaks = 1});
  for (const std::string family : {"maze", "snake"}) compare("corridors", family, {.breaks = 1});
  for (const std::string family : {"noise60", "maze"})
    compare("fewest walls", family, {.breaks = kUnlimited, .step_cost = 0, .break_cost = 1});

  compare("flat arrays", "maze",
          RuleFile(problems::find_problem("boj-16933").source).add_to({.breaks = 5}, Grid(2, 2)));
  for (const std::string family : {"noise10", "halls"}) {
    compare("wavefront", family, {.max_run = 1}, 2);
    compare("wavefront legs", family, {.max_run = 1}, 8);
    compare("whole runs", family, {.max_run = 3, .no_reverse = true});
    compare("jump points", family, {.diagonal = Diagonal::octile});
    compare("pair legs", family, {}, 12);
  }
}

}  // namespace gridroute::bench
