// The height of the ground along a route.
#pragma once

#include "pictures/drawing/drawing.hpp"
#include "pictures/scene/scene.hpp"

namespace gridroute::pictures {

/// Empty unless the map has heights, and the route goes anywhere.
[[nodiscard]] Drawing draw_profile(const Scene& scene, double width);

}  // namespace gridroute::pictures
