// What lies between cells and across them: closed exits, links, other walkers, and a wide one's
// body.
#pragma once

#include <span>

#include "pictures/drawing/route_line.hpp"
#include "pictures/scene/marks.hpp"
#include "pictures/scene/sides.hpp"

namespace gridroute::pictures {

/// Smaller cells cannot show their closed exits.
inline constexpr double kFencedCell = 5;

/// `sides` go row by row.
[[nodiscard]] Drawing draw_sides(std::span<const Sides> sides, int cols, CellScale scale,
                                 Ink wall_ink);

[[nodiscard]] Drawing draw_links(std::span<const Link> links, CellScale scale);

[[nodiscard]] Drawing draw_others(std::span<const core::TimedRoute> others, CellScale scale);
[[nodiscard]] Drawing draw_bodies(const Overlay& overlay, const Grid& grid, CellScale scale);

}  // namespace gridroute::pictures
