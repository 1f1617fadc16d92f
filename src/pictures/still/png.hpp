#pragma once

#include <string>

#include "pictures/drawing/drawing.hpp"

namespace gridroute::pictures {

/// A whole file, in the light colours, at kPixelsAUnit.
[[nodiscard]] std::string png_file(const Drawing& drawing);

/// A whole file, with one pixel for each tile.
[[nodiscard]] std::string mosaic_png(const Mosaic& mosaic);

}  // namespace gridroute::pictures
