// From an image file to its samples.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/maps/options.hpp"

namespace gridroute::formats {

inline constexpr std::int64_t kMaxImageSide = 1'000'000;
inline constexpr std::int64_t kMaxImagePixels = std::int64_t{1} << 28;

struct Image {
  int rows = 0;
  int cols = 0;
  /// Grey, grey and alpha, colour, or colour and alpha.
  int channels = 1;
  /// The largest sample. Above 255 each takes two bytes, the high one first.
  int white = 255;
  std::vector<std::uint8_t> samples{};
  /// "PNG".
  std::string_view kind{};
  /// How many frames, pages or bands its file has.
  std::size_t images_in_file = 1;
  /// Exif's number, from 1 to 8, for how a viewer turns and mirrors it.
  int orientation = 1;
  /// The file says that its clear pixels have no data.
  bool has_voids = false;

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(rows) * cols; }
  [[nodiscard]] std::size_t pixel_bytes() const {
    return static_cast<std::size_t>(white > 255 ? 2 * channels : channels);
  }
  [[nodiscard]] int sample(std::size_t index) const {
    return white > 255 ? samples[2 * index] << 8 | samples[2 * index + 1] : samples[index];
  }
};

/// PNG, JPEG, BMP, GIF, TIFF, or one of Netpbm's.
[[nodiscard]] bool is_image(std::string_view bytes);
[[nodiscard]] bool is_png(std::string_view bytes);
[[nodiscard]] bool is_netpbm(std::string_view bytes);
[[nodiscard]] bool is_tiff(std::string_view bytes);

/// Samples are as stored, or with `as_shown` corrected by a PNG file's gamma. `index` counts the
/// file's images from 0, and past the end gives the last. Throws InputError or LimitError.
[[nodiscard]] Image decode_image(std::string_view bytes, bool as_shown, std::size_t index = 0);

/// The image that MapOptions::layers asks for, counted from 0.
[[nodiscard]] std::size_t wanted_image(const MapOptions& options);
/// Throws InputError unless MapOptions::layers names one of several images, or nothing of one.
void require_one_image(const MapOptions& options, std::size_t images_in_file);

/// Rearranges `cells`, of `pitch` elements each, as a viewer shows them.
template <typename Element>
void turn_upright(int orientation, std::vector<Element>& cells, int& rows, int& cols,
                  std::size_t pitch = 1) {
  if (orientation < 2 || orientation > 8) return;
  const bool transposes = orientation > 4;
  const bool mirrors_rows = orientation % 4 == 3 || orientation == 4 || orientation == 6;
  const bool mirrors_cols = orientation % 4 == 3 || orientation == 2 || orientation == 8;
  std::vector<Element> upright(cells.size());
  const Element* from = cells.data();
  for (int stored_row = 0; stored_row < rows; ++stored_row) {
    for (int stored_col = 0; stored_col < cols; ++stored_col, from += pitch) {
      const std::size_t row = mirrors_rows ? rows - 1 - stored_row : stored_row;
      const std::size_t col = mirrors_cols ? cols - 1 - stored_col : stored_col;
      std::copy_n(from, pitch,
                  &upright[pitch * (transposes ? col * rows + row : row * cols + col)]);
    }
  }
  cells = std::move(upright);
  if (transposes) std::swap(rows, cols);
}

// Its parts.

/// The bytes that a decoder has yet to take.
struct Feed {
  std::string_view rest;
  bool has_run_dry = false;
  std::string fault{};

  std::size_t take(void* to, std::size_t most) {
    const std::size_t size = rest.copy(static_cast<char*>(to), most);
    rest.remove_prefix(size);
    return size;
  }
};

struct OtherKind {
  std::string_view name;
  /// At the best that its compression can do.
  std::int64_t most_pixels_in_byte = 0;
};

[[nodiscard]] Image decode_png(std::string_view bytes, bool as_shown);
[[nodiscard]] Image decode_other(std::string_view bytes, OtherKind kind);
[[nodiscard]] Image decode_netpbm(std::string_view bytes, std::size_t index);
[[nodiscard]] Image decode_tiff(std::string_view bytes, std::size_t index);
/// Sets what the decoders of PNG, JPEG and GIF do not report: the orientation and the frames.
void add_metadata(std::string_view bytes, Image& image);
/// Without samples. Throws unless it is within the limits, and its file has room for it.
[[nodiscard]] Image sized_image(std::int64_t rows, std::int64_t cols, std::int64_t room_for_pixels);

}  // namespace gridroute::formats
