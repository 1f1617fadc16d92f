// The coordinate system of a raster. It is only carried from file to file: no point is converted.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gridroute::formats {

struct Crs {
  enum class Unit : std::uint8_t { unstated, metre, degree, other };

  Unit unit = Unit::unstated;
  /// 0 if it has no such code.
  int epsg = 0;
  /// As a .prj file has it.
  std::string wkt{};
  /// As a GeoTIFF has it: a directory of keys, and the values that those refer to.
  std::vector<std::uint16_t> keys{};
  std::vector<double> numbers{};
  std::string words{};
  /// Why its cells cannot be placed, if they cannot: "it is rotated".
  std::string fault{};
};

/// From the text of a .prj file, which may be empty.
[[nodiscard]] Crs crs_of_projection(std::string_view text);

/// Fills in what its `keys` say. Returns whether they put a pixel's point at its centre, and then
/// changes them to say the corner.
bool read_geo_keys(Crs& crs);

/// With `keys`, if it has only `wkt`.
[[nodiscard]] Crs with_geo_keys(Crs crs);

}  // namespace gridroute::formats
