#include "formats/maps/image.hpp"

#include <png.h>

#include <algorithm>
#include <limits>
#include <memory>

#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

/// Deflate shrinks by at most 1032 to 1, and a byte holds at most 8 pixels.
constexpr std::int64_t kMostPixelsInPngByte = 1032 * 8;

/// Throws unless the image is within the limits and its file could hold that many pixels.
Table blank_image(std::int64_t rows, std::int64_t cols, std::int64_t room_for_pixels) {
  if (rows > kMaxImageSide || cols > kMaxImageSide || rows * cols > kMaxImagePixels) {
    throw LimitError("the image has " + text::size_text(rows, cols) + " pixels; the limit is " +
                     std::to_string(kMaxImagePixels) + ", and " + std::to_string(kMaxImageSide) +
                     " on a side");
  }
  if (rows * cols > room_for_pixels) {
    throw InputError("the file is too short for an image of " + text::size_text(rows, cols) +
                     " pixels");
  }
  return {.cells = std::string(static_cast<std::size_t>(rows * cols), '\0'),
          .rows = static_cast<int>(rows),
          .cols = static_cast<int>(cols)};
}

std::int64_t big_endian(std::string_view bytes) {
  std::int64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

class NetpbmScanner {
 public:
  explicit NetpbmScanner(std::string_view bytes)
      : bytes_(bytes), rest_(bytes.substr(2)), kind_(bytes[1] - '1') {}

  Table read(Shading shading) {
    const std::int64_t cols = number("the width", 1, kUnbounded);
    const std::int64_t rows = number("the height", 1, kUnbounded);
    if (!is_bitmap()) white_ = number("the largest grey value", 1, 65535);
    if (is_binary()) end_header();
    const std::int64_t pixels_in_byte = is_bitmap() && is_binary() ? 8 : 1;
    Table table = blank_image(rows, cols, pixels_in_byte * static_cast<std::int64_t>(rest_.size()));
    table.layout = is_bitmap()      ? "from a PBM image"
                   : kind_ % 3 == 1 ? "from a PGM image"
                                    : "from a PPM image";
    char* cell = table.cells.data();
    for (std::int64_t row = 0; row < rows; ++row) {
      for (std::int64_t col = 0; col < cols; ++col) *cell++ = shading(grey(col));
    }
    if (!is_binary()) skip_comments();
    if (!trim(rest_).empty()) {
      fail("the image has more than the " + text::size_text(rows, cols) + " pixels of its header");
    }
    return table;
  }

 private:
  static constexpr std::int64_t kUnbounded = std::numeric_limits<std::int64_t>::max();

  [[nodiscard]] bool is_bitmap() const { return kind_ % 3 == 0; }
  [[nodiscard]] bool is_binary() const { return kind_ >= 3; }

  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(cause, in_raster_ ? Place{} : place_in(bytes_, rest_.data()));
  }

  void skip_comments() {
    while (!rest_.empty() && (is_space(rest_[0]) || rest_[0] == '#')) {
      rest_.remove_prefix(rest_[0] == '#' ? std::min(rest_.find_first_of("\r\n"), rest_.size())
                                          : 1);
    }
  }

  /// One white-space character divides the header from binary pixels.
  void end_header() {
    if (rest_.empty() || !is_space(rest_[0])) fail("expected a line end before the pixels");
    rest_.remove_prefix(1);
    in_raster_ = true;
  }

  std::int64_t number(std::string_view what, std::int64_t least, std::int64_t most,
                      std::size_t max_digits = std::string_view::npos) {
    skip_comments();
    if (rest_.empty()) fail("the image ends before " + std::string(what));
    const std::string_view head = rest_.substr(0, max_digits);
    const auto size = std::find_if_not(head.begin(), head.end(), is_digit) - head.begin();
    const auto value = whole_number(head.substr(0, size));
    if (!value || *value < least || *value > most) {
      fail("expected " + std::string(what) + ", a whole number from " + std::to_string(least) +
           (most == kUnbounded ? " up" : " to " + std::to_string(most)));
    }
    rest_.remove_prefix(size);
    return *value;
  }

  std::int64_t binary_sample(std::size_t size) {
    if (rest_.size() < size) fail("the image ends before its last pixel");
    const std::int64_t value = big_endian(rest_.substr(0, size));
    rest_.remove_prefix(size);
    return value;
  }

  /// From 0 to 255.
  int sample() {
    const std::int64_t value =
        is_binary() ? binary_sample(white_ > 255 ? 2 : 1) : number("a pixel", 0, white_);
    if (value > white_) fail("a pixel is above the largest grey value of the header");
    return static_cast<int>(white_ == 255 ? value : (255 * value + white_ / 2) / white_);
  }

  int grey(std::int64_t col) {
    if (is_bitmap()) {
      if (is_binary() && col % 8 == 0) bits_ = binary_sample(1);
      const std::int64_t ink =
          is_binary() ? bits_ >> (7 - col % 8) & 1 : number("a pixel", 0, 1, 1);
      return ink == 1 ? 0 : 255;
    }
    if (kind_ % 3 == 1) return sample();
    int luma = 0;
    for (const int weight : {2126, 7152, 722}) luma += weight * sample();
    return luma / 10000;
  }

  std::string_view bytes_;
  std::string_view rest_;
  /// 0 to 5, for P1 to P6: bitmap, grey and colour as text, then the same in binary.
  int kind_;
  std::int64_t white_ = 1;
  std::int64_t bits_ = 0;
  bool in_raster_ = false;
};

}  // namespace

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

bool is_netpbm(std::string_view bytes) {
  if (bytes.size() < 4 || bytes[0] != 'P' || bytes[1] < '1' || bytes[1] > '6') return false;
  const std::string_view rest = trim(bytes.substr(2));
  return is_space(bytes[2]) && !rest.empty() && (is_digit(rest[0]) || rest[0] == '#');
}

Table read_png(std::string_view bytes, Shading shading) {
  if (!is_png(bytes) || bytes.size() < 24 || bytes.substr(12, 4) != "IHDR") {
    throw InputError("the file does not start as a PNG image does");
  }
  // The size is read here because libpng reports an image past its own limits as damaged.
  Table table = blank_image(big_endian(bytes.substr(20, 4)), big_endian(bytes.substr(16, 4)),
                            kMostPixelsInPngByte * static_cast<std::int64_t>(bytes.size()));
  table.layout = "from a PNG image";

  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, decltype(&png_image_free)> release(&image, png_image_free);
  bool sound = png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) != 0;
  if (sound) {
    image.format = PNG_FORMAT_GRAY;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // So that the threshold means the same at any depth.
    const png_color white{255, 255, 255};
    sound = png_image_finish_read(&image, &white, table.cells.data(), table.cols, nullptr) != 0;
  }
  if (!sound) throw InputError("the PNG image is damaged: " + text::printable(image.message));
  for (char& cell : table.cells) cell = shading(static_cast<unsigned char>(cell));
  return table;
}

Table read_netpbm(std::string_view bytes, Shading shading) {
  if (!is_netpbm(bytes)) throw InputError("a PGM image starts with P2 or P5 and its size", {1, 1});
  return NetpbmScanner(bytes).read(shading);
}

}  // namespace gridroute::formats
