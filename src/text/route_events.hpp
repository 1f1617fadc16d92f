// What happens along a route that its cells alone do not show.
#pragma once

#include <cstddef>
#include <vector>

#include <gridroute/solve.hpp>

namespace gridroute::text {

/// Step i is the move from `path[i - 1]` to `path[i]`, and step 0 is the start.
struct RouteEvents {
  struct Wait {
    std::size_t step = 0;
    double time = 0;
  };

  /// The step that reaches each waypoint.
  std::vector<std::size_t> waypoints{};
  /// The steps that are jumps by a portal or a link.
  std::vector<std::size_t> portal_jumps{};
  /// The steps before which the walker waits for a cell to open.
  std::vector<Wait> waits{};
  /// Wherever times count: the cost so far on arriving at each cell.
  std::vector<double> times{};
};

/// `route` is legal for the query, except that it need not end on a goal.
[[nodiscard]] RouteEvents events_of(const Route& route, const Grid& grid, Trip trip,
                                    const Rules& rules);

}  // namespace gridroute::text
