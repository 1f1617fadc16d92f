// What a scene's trip and route come to, once a field or a nearest route has had its say.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <vector>

#include "pictures/scene/scene.hpp"

namespace gridroute::pictures {

/// The moves of a longer route are not worked out.
inline constexpr std::size_t kMaxReplayedSteps = 1'000'000;

/// Those that count, with the route's own first.
[[nodiscard]] std::vector<Cell> starts_of(const Scene& scene);
[[nodiscard]] std::vector<Cell> goals_of(const Scene& scene);

/// The trip's, but for those under the walker at a start.
[[nodiscard]] std::vector<Cell> blocked_cells(const Scene& scene);

/// There must be a route. Throws InputError if it is not legal.
[[nodiscard]] std::vector<RouteMove> moves_of(const Scene& scene);

/// Whether the way is too long for a step.
[[nodiscard]] inline bool is_leap(Cell way) {
  return std::abs(way.row) > 1 || std::abs(way.col) > 1;
}
/// Whether the shortest way between them leads round the map.
[[nodiscard]] inline bool crosses_edge(Cell from, Cell to, const core::Lattice& lattice) {
  return lattice.offset_between(from, to) != Cell{to.row - from.row, to.col - from.col};
}

}  // namespace gridroute::pictures
