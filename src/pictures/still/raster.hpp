// From shapes to pixels.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "pictures/drawing/drawing.hpp"

namespace gridroute::pictures {

/// Two pixels each way for one of the drawing, to stay sharp on a slide.
inline constexpr double kPixelsAUnit = 2;

using Rgb = std::array<std::uint8_t, 3>;

struct Raster {
  int width = 0;
  int height = 0;
  /// Row by row.
  std::vector<Rgb> pixels{};
};

/// The ink's light colour.
[[nodiscard]] Rgb rgb_of(Ink ink);

[[nodiscard]] Raster rasterise(const Drawing& drawing);

}  // namespace gridroute::pictures
