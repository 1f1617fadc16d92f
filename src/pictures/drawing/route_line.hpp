// The route as a line with arrows.
#pragma once

#include <span>

#include "pictures/drawing/drawing.hpp"
#include "pictures/drawing/lanes.hpp"

namespace gridroute::pictures {

/// A jump bows to its right, to show that it does not touch the cells between. It does so by less
/// than half a `cell`, and so stays on the map.
[[nodiscard]] Polyline jump_arc(Point from, Point to, double cell);

/// `runs` are those of `path`.
[[nodiscard]] Drawing route_line(std::span<const Cell> path, std::span<const Run> runs,
                                 CellScale scale, Ink ink);

}  // namespace gridroute::pictures
