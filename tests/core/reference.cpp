#include "core/reference.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "core/walk.hpp"

namespace gridroute::testing {

// Dijkstra's algorithm over whole walkers, ordered by cost and then by breaks. A dearer walker with
// fewer breaks goes on too, as it may catch up while the other waits.
std::optional<Optimum> reference_optimum(const Grid& grid, const Trip& trip, const Rules& rules) {
  const core::Walk walk(grid, trip, rules);
  const core::Timetable* const timetable = walk.timetable();
  std::multimap<std::pair<double, std::int64_t>, std::pair<Walker, core::Span>> queue;
  std::vector<Cell> starts = trip.other_starts;
  starts.push_back(trip.start);
  for (const Cell start : starts)
    queue.insert(
        {{0, 0},
         {walk.start(start), timetable != nullptr ? timetable->first_span(start) : core::Span{}}});
  struct Visit {
    Optimum spent;
    core::Span span;
  };
  std::map<std::pair<Walker, double>, std::vector<Visit>> visits;
  while (!queue.empty()) {
    const auto turn = queue.extract(queue.begin());
    const Optimum spent{turn.key().first, turn.key().second};
    const Walker& walker = turn.mapped().first;
    const core::Span span = turn.mapped().second;
    std::vector<Visit>& earlier = visits[{walk.state_of(walker), span.name}];
    if (std::ranges::any_of(earlier, [&](const Visit& visit) {
          return visit.spent.breaks <= spent.breaks &&
                 (timetable == nullptr ||
                  timetable->outdoes(visit.spent.cost, visit.span, spent.cost, span));
        }))
      continue;
    earlier.push_back({spent, span});
    if (!walk.unfinished(walker, span)) return spent;
    const double last = timetable != nullptr ? timetable->repeats_from(spent.cost) : kInfinity;
    for (const auto& options : {walk.actions(), walk.portals(walker.cell)}) {
      for (const core::Action& action : options) {
        for (core::Clock clock{spent.cost, span}; clock.earliest < last;) {
          const core::StepResult next = walk.step(walker, action, clock);
          if (next.walker)
            queue.insert(
                {{spent.cost + next.cost, next.walker->breaks}, {*next.walker, next.span}});
          clock.earliest = next.next_chance;
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace gridroute::testing
