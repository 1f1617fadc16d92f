#include "text/route_events.hpp"

#include <algorithm>

#include "core/cells.hpp"

namespace gridroute::text {

RouteEvents events_of(const Route& route, const Grid& grid, Trip trip, const Rules& rules) {
  RouteEvents events;
  std::size_t step = 0;
  for (const Cell waypoint : trip.waypoints) {
    while (route.path.at(step) != waypoint) ++step;
    events.waypoints.push_back(step);
  }
  // Replaying a long route takes longer than finding it.
  const auto is_portal = [&](Cell cell) {
    core::CellFacts facts;
    core::read_cells(grid, cell, {&facts, 1});
    return facts.has_portal;
  };
  const bool has_times = core::has_times(grid) || !route.times.empty();
  if (has_times) events.times = {0};
  if (!has_times && std::none_of(route.path.begin(), route.path.end(), is_portal)) {
    return events;
  }

  trip.goals = {route.path.back()};
  trip.return_to_start = false;
  step = 0;
  for (const RouteMove& move : route.moves(grid, trip, rules)) {
    ++step;
    if (has_times) events.times.push_back(move.cost);
    if (move.by_portal) events.portal_jumps.push_back(step);
    if (move.wait > 0) events.waits.push_back({step, move.wait});
  }
  return events;
}

}  // namespace gridroute::text
