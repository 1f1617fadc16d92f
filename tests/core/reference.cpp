#include "core/reference.hpp"

#include <map>
#include <set>
#include <tuple>

#include "core/walk.hpp"

namespace gridroute::testing {

// Dijkstra's algorithm over whole walkers, ordered by cost and then by breaks. A dearer walker with
// fewer breaks goes on too, as it may catch up while the other waits.
std::optional<Optimum> reference_optimum(const Grid& grid, const Trip& trip, const Rules& rules) {
  const core::Walk walk(grid, trip, rules);
  std::set<std::tuple<double, std::int64_t, Walker>> queue{{0.0, 0, walk.start()}};
  for (const Cell start : trip.other_starts) queue.emplace(0.0, 0, walk.start(start));
  std::map<Walker, std::int64_t> fewest_breaks;
  while (!queue.empty()) {
    const auto [cost, breaks, walker] = *queue.begin();
    queue.erase(queue.begin());

    std::int64_t& fewest =
        fewest_breaks.try_emplace(walk.state_of(walker), kUnlimited).first->second;
    if (breaks >= fewest) continue;
    fewest = breaks;
    if (!walk.unfinished(walker)) return Optimum{cost, breaks};

    for (const auto& options : {walk.actions(), walk.portals(walker.cell)}) {
      for (const core::Action& action : options) {
        const core::StepResult next = walk.step(walker, action, cost);
        if (next.walker) queue.emplace(cost + next.cost, next.walker->breaks, *next.walker);
      }
    }
  }
  return std::nullopt;
}

}  // namespace gridroute::testing
