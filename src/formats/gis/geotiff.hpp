// The tags by which a TIFF file says where it lies.
#pragma once

#include <cstdint>
#include <string>

#include "formats/cost_table.hpp"

namespace gridroute::formats {

inline constexpr std::uint32_t kScaleTag = 33550;
inline constexpr std::uint32_t kTiePointsTag = 33922;
inline constexpr std::uint32_t kTransformTag = 34264;
inline constexpr std::uint32_t kGeoKeysTag = 34735;
inline constexpr std::uint32_t kGeoNumbersTag = 34736;
inline constexpr std::uint32_t kGeoWordsTag = 34737;

/// One band of float64. Only in a build that has libtiff.
[[nodiscard]] std::string geotiff_file(const CostTable& table);

}  // namespace gridroute::formats
