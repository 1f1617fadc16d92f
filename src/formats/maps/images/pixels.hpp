// Images as maps, one pixel a cell.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "formats/maps/images/image.hpp"
#include "formats/maps/symbols.hpp"

namespace gridroute::formats {

struct Pixel {
  /// Red, green, blue and alpha, each from 0 to `white`.
  std::array<int, 4> samples{};
  int white = 255;

  [[nodiscard]] bool is_opaque() const { return samples[3] == white; }
  [[nodiscard]] bool is_clear() const { return samples[3] == 0; }
  [[nodiscard]] bool is_grey() const {
    return is_opaque() && samples[0] == samples[1] && samples[1] == samples[2];
  }
  /// 0xRRGGBB.
  [[nodiscard]] std::uint32_t colour() const;
  /// Red, green and blue from 0 to 255, with the pixel lying on white.
  [[nodiscard]] std::array<int, 3> shown() const;
  /// From 0 to 255: the grey that gives as much light, with the pixel lying on white.
  [[nodiscard]] int lightness() const;

  friend bool operator<(const Pixel& one, const Pixel& other) {
    return one.samples < other.samples;
  }
};

[[nodiscard]] Pixel pixel_at(const Image& image, std::size_t index);

/// The greys that the map savers of ROS write.
inline constexpr int kSavedUnknown = 205;
inline constexpr int kSavedFree = 254;

/// Gives the cell for `count` pixels that are alike. It may be asked again about more of them.
using Shader = std::function<char(const Pixel& pixel, std::size_t count)>;

/// The pixels that the user has named, by colour, by level or as NaN if clear, are what `symbols`
/// says, and the others what `shader` does.
[[nodiscard]] Table table_of(const Image& image, Symbols& symbols, const Shader& shader);

/// Light pixels are open and dark ones walls. Throws InputError for an image that is no such
/// drawing, unless the options say how to read it.
[[nodiscard]] Table read_image(std::string_view bytes, const MapOptions& options, Symbols& symbols);

/// The numbers of a TIFF file, with NaN for no data; nothing if it holds a picture.
[[nodiscard]] std::optional<Table> read_tiff_raster(std::string_view bytes,
                                                    const MapOptions& options, Symbols& symbols);

[[nodiscard]] Table read_ros_map(std::string_view text, const MapOptions& options,
                                 Symbols& symbols);

inline constexpr std::size_t kMaxYamlBytes = std::size_t{64} << 10;

}  // namespace gridroute::formats
