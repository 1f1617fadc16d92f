// Images as maps: one pixel a cell, light open and dark a wall.
#pragma once

#include <cstdint>
#include <string_view>

#include "formats/maps/table.hpp"

namespace gridroute::formats {

inline constexpr std::int64_t kMaxImageSide = 1'000'000;
inline constexpr std::int64_t kMaxImagePixels = std::int64_t{1} << 28;

/// How shades of grey, from 0 to 255, become characters.
struct Shading {
  int threshold = 0;
  char light = '.';
  char dark = '#';

  [[nodiscard]] char operator()(int grey) const { return grey >= threshold ? light : dark; }
};

[[nodiscard]] bool is_png(std::string_view bytes);
/// PGM, or its relatives PBM and PPM.
[[nodiscard]] bool is_netpbm(std::string_view bytes);

/// Transparent pixels lie on white. Both throw InputError or LimitError.
[[nodiscard]] Table read_png(std::string_view bytes, Shading shading);
[[nodiscard]] Table read_netpbm(std::string_view bytes, Shading shading);

}  // namespace gridroute::formats
