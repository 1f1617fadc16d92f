// What a plain search sees, to show how a route was found or why there is none.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <gridroute/message.hpp>
#include <gridroute/solve.hpp>

namespace gridroute::core {

inline constexpr double kUnreached = -1;

/// One copy of the map: every state with the same breaks, targets, keys, waypoints and custom
/// modes.
struct SurveyLayer {
  std::int64_t breaks = 0;
  /// Bit i: `trip.targets[i]` has been visited.
  std::uint32_t visited = 0;
  std::uint32_t keys = 0;
  std::vector<int> custom{};
  /// Row by row, the least cost to stand on each cell under any heading, or kUnreached.
  std::vector<double> cost{};
  std::size_t waypoints = 0;
};

/// Every state that costs at most `max_cost`, by layer, in the order in which the layers open.
/// With a finite budget a layer holds exactly its number of breaks; with an unlimited one breaks
/// make no layers. Nothing if the layers would hold more than `max_layer_cells` cells in all.
/// Of the limits it keeps to those that throw Stopped.
[[nodiscard]] std::optional<std::vector<SurveyLayer>> survey(const Grid& grid, const Trip& trip,
                                                             const Rules& rules, double max_cost,
                                                             std::size_t max_layer_cells,
                                                             Limits limits = {});

/// Row by row, whether any legal walk from the start stands on the cell for at most `max_cost`.
/// Throws as Solver does.
[[nodiscard]] std::vector<bool> reachable_cells(const Grid& grid, const Trip& trip,
                                                const Rules& rules, Limits limits = {},
                                                double max_cost = kInfinity);

/// `explain_no_route`, as data.
[[nodiscard]] Message why_no_route(const Grid& grid, const Trip& trip, const Rules& rules,
                                   Limits limits);

}  // namespace gridroute::core
