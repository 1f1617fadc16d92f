// What stands beside the pixels of a PNG, JPEG or GIF file. Damage here counts as silence, as it
// does in viewers.
#include <algorithm>

#include "formats/maps/images/image.hpp"
#include "text/bytes.hpp"

namespace gridroute::formats {
namespace {

using namespace std::string_view_literals;

/// As much of it as there is.
std::string_view slice(std::string_view bytes, std::size_t start, std::size_t size) {
  return bytes.substr(std::min(start, bytes.size()), size);
}

std::size_t field_at(std::string_view bytes, std::size_t start, std::size_t size,
                     bool is_big_endian = true) {
  return text::unsigned_of(slice(bytes, start, size), is_big_endian);
}

constexpr std::string_view kExifLabel = "Exif\0\0"sv;

/// Exif is laid out as a TIFF file, whose first directory has entries of 12 bytes.
int exif_orientation(std::string_view exif) {
  constexpr std::size_t kOrientationTag = 274;
  constexpr std::size_t kShortType = 3;
  if (exif.starts_with(kExifLabel)) exif.remove_prefix(kExifLabel.size());
  const auto field = [&](std::size_t start, std::size_t size) {
    return field_at(exif, start, size, exif.starts_with("MM"));
  };
  const std::size_t directory = field(4, 4);
  for (std::size_t nth = 0; nth < field(directory, 2); ++nth) {
    const std::size_t entry = directory + 2 + 12 * nth;
    if (field(entry, 2) != kOrientationTag) continue;
    return static_cast<int>(field(entry + 8, field(entry + 2, 2) == kShortType ? 2 : 4));
  }
  return 1;
}

void read_png_chunks(std::string_view bytes, Image& image) {
  std::string_view exif;
  bool is_past_first_image = false;
  for (bytes.remove_prefix(8); bytes.size() >= 12 && field_at(bytes, 0, 4) <= bytes.size() - 12;) {
    const std::string_view name = bytes.substr(4, 4);
    const std::string_view data = bytes.substr(8, field_at(bytes, 0, 4));
    if (name == "IEND") break;
    if (name == "eXIf") exif = data;
    // This chunk starts a frame of an animation.
    if (name == "fcTL" && is_past_first_image) ++image.images_in_file;
    is_past_first_image |= name == "IDAT";
    bytes.remove_prefix(12 + data.size());
  }
  image.orientation = exif_orientation(exif);
}

int jpeg_orientation(std::string_view bytes) {
  constexpr std::size_t kStartOfScan = 0xDA;
  constexpr std::size_t kApplication1 = 0xE1;
  for (std::size_t at = 2; field_at(bytes, at, 1) == 0xFF;) {
    const std::size_t marker = field_at(bytes, at + 1, 1);
    if (marker == kStartOfScan) break;
    const std::size_t size = field_at(bytes, at + 2, 2);
    const std::string_view data = slice(bytes, at + 4, size - 2);
    if (marker == kApplication1 && data.starts_with(kExifLabel)) return exif_orientation(data);
    at += marker == 0xFF ? 1 : 2 + size;
  }
  return 1;
}

std::size_t gif_frames(std::string_view bytes) {
  const auto palette_bytes = [&](std::size_t flags_at) -> std::size_t {
    const std::size_t flags = field_at(bytes, flags_at, 1);
    return flags >= 0x80 ? 6 << (flags & 7) : 0;
  };
  std::size_t frames = 0;
  std::size_t at = 13 + palette_bytes(10);
  // A comma starts a frame and an exclamation mark an extension. Blocks of data follow either.
  while (at < bytes.size() && (bytes[at] == ',' || bytes[at] == '!')) {
    frames += bytes[at] == ',' ? 1 : 0;
    at += bytes[at] == ',' ? 11 + palette_bytes(at + 9) : 2;
    while (const std::size_t size = field_at(bytes, at++, 1)) at += size;
  }
  return std::max<std::size_t>(frames, 1);
}

}  // namespace

void add_metadata(std::string_view bytes, Image& image) {
  if (image.kind == "PNG") read_png_chunks(bytes, image);
  if (image.kind == "JPEG") image.orientation = jpeg_orientation(bytes);
  if (image.kind == "GIF") image.images_in_file = gif_frames(bytes);
}

}  // namespace gridroute::formats
