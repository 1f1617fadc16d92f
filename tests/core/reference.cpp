#include "core/reference.hpp"

#include <set>
#include <tuple>

#include "core/walk.hpp"

namespace gridroute::testing {

// Dijkstra's algorithm over whole walkers, ordered by cost and then by breaks.
std::optional<Optimum> reference_optimum(const Grid& grid, const Trip& trip, const Rules& rules) {
  const core::Walk walk(grid, trip, rules);
  std::set<std::tuple<double, std::int64_t, Walker>> queue{{0.0, 0, walk.start()}};
  std::set<Walker> settled;
  while (!queue.empty()) {
    const auto [cost, breaks, walker] = *queue.begin();
    queue.erase(queue.begin());

    if (!settled.insert(core::state_of(walker, rules)).second) continue;
    if (!walk.unfinished(walker)) return Optimum{cost, breaks};

    for (const core::Option& option : walk.options()) {
      const core::Outcome next = walk.step(walker, option);
      if (next.walker) queue.emplace(cost + next.cost, next.walker->breaks, *next.walker);
    }
  }
  return std::nullopt;
}

}  // namespace gridroute::testing
