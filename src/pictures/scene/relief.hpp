// The shape of the ground, as light and shadow.
#pragma once

#include "pictures/scene/mosaic.hpp"

namespace gridroute::pictures {

/// As make_mosaic. Where the map has heights and the scene is no field, its ground is lit from the
/// top left, and the higher the lighter.
[[nodiscard]] Mosaic make_lit_mosaic(const Scene& scene, Block block);

}  // namespace gridroute::pictures
