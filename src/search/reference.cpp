#include "search/reference.hpp"

#include <set>
#include <tuple>

#include "rules/walker.hpp"

namespace gridroute::detail {

// Dijkstra's algorithm over whole walkers, ordered by cost and then by breaks.
std::optional<Optimum> reference_optimum(const Grid& grid, const Trip& trip, const Rules& rules) {
  const Walk walk(grid, trip, rules);
  std::set<std::tuple<double, std::int64_t, Walker>> queue{{0.0, 0, walk.start()}};
  std::set<Walker> settled;
  while (!queue.empty()) {
    const auto [cost, breaks, walker] = *queue.begin();
    queue.erase(queue.begin());

    // A count without a limit forbids nothing, so it must not tell states apart.
    Walker state = walker;
    if (rules.breaks == kUnlimited) state.breaks = 0;
    if (rules.max_run == kUnlimited && state.run >= rules.min_run) state.run = rules.min_run;
    if (!settled.insert(state).second) continue;
    if (!walk.unfinished(walker)) return Optimum{cost, breaks};

    for (const Option& option : walk.options()) {
      const Outcome next = walk.step(walker, option);
      if (next.walker) queue.emplace(cost + next.cost, next.walker->breaks, *next.walker);
    }
  }
  return std::nullopt;
}

}  // namespace gridroute::detail
