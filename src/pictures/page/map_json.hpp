// The map and its marks for the page, which draws them from the still pictures' own shapes.
#pragma once

#include <string>

#include "pictures/scene/marks.hpp"
#include "pictures/scene/mosaic.hpp"

namespace gridroute::pictures {

/// The types TileData and OverlayData of browser/model.js.
[[nodiscard]] std::string tiles_json(const Mosaic& mosaic);
[[nodiscard]] std::string overlay_json(const Overlay& overlay, const Scene& scene);

}  // namespace gridroute::pictures
