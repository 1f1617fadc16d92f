#include "formats/maps/images/image.hpp"

#include <gridroute/error.hpp>

#include "core/options.hpp"
#include "formats/lines.hpp"
#include "text/libraries.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

OtherKind other_kind(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xD8\xFF")) return {"JPEG", 1024};
  if (bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a")) return {"GIF", 4096};
  // The zero bytes in the size of its header tell it from text.
  const bool is_bmp =
      bytes.starts_with("BM") && bytes.size() > 18 && bytes.substr(15, 3) == std::string(3, 0);
  return is_bmp ? OtherKind{"BMP", 8} : OtherKind{};
}

Image decode_by_library(std::string_view bytes, bool as_shown, OtherKind kind) {
  if (is_png(bytes)) {
    if constexpr (libraries::png.is_found) return decode_png(bytes, as_shown);
    if constexpr (libraries::stb.is_found) return decode_other(bytes, {"PNG", 1032 * 8});
    libraries::png.refuse("a PNG image");
  }
  if constexpr (libraries::stb.is_found) return decode_other(bytes, kind);
  libraries::stb.refuse("a JPEG, BMP or GIF image");
}

}  // namespace

Image sized_image(std::int64_t rows, std::int64_t cols, std::int64_t room_for_pixels) {
  if (rows > kMaxImageSide || cols > kMaxImageSide || rows * cols > kMaxImagePixels) {
    throw LimitError("the image has " + text::size_text(rows, cols) + " pixels; the limit is " +
                     std::to_string(kMaxImagePixels) + ", and " + std::to_string(kMaxImageSide) +
                     " on a side");
  }
  if (rows < 1 || cols < 1) throw InputError("the image has no pixels");
  if (rows * cols > room_for_pixels) {
    throw InputError("the file is too short for an image of " + text::size_text(rows, cols) +
                     " pixels");
  }
  return {.rows = static_cast<int>(rows), .cols = static_cast<int>(cols)};
}

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

bool is_tiff(std::string_view bytes) {
  using namespace std::string_view_literals;
  const std::string_view head = bytes.substr(0, 4);
  return head == "II*\0"sv || head == "MM\0*"sv || head == "II+\0"sv || head == "MM\0+"sv;
}

bool is_image(std::string_view bytes) {
  return is_png(bytes) || is_netpbm(bytes) || is_tiff(bytes) || !other_kind(bytes).name.empty();
}

Image decode_image(std::string_view bytes, bool as_shown, std::size_t index) {
  if (is_netpbm(bytes)) return decode_netpbm(bytes, index);
  if (is_tiff(bytes)) {
    if constexpr (libraries::tiff.is_found) return decode_tiff(bytes, index);
    libraries::tiff.refuse("a TIFF image");
  }
  const OtherKind kind = other_kind(bytes);
  if (!is_png(bytes) && kind.name.empty()) {
    throw InputError("the file is no PNG, JPEG, BMP, GIF, TIFF or PGM image");
  }
  Image image = decode_by_library(bytes, as_shown, kind);
  add_metadata(bytes, image);
  if (index > 0 && image.images_in_file > 1) {
    throw InputError(
        core::mention("layer") +
        " can name only the first frame of an animation; save any other as an image of its own");
  }
  return image;
}

std::size_t wanted_image(const MapOptions& options) {
  if (options.layers.empty()) return 0;
  const std::int64_t number = whole_number(options.layers[0]).value_or(0);
  if (number < 1 || options.layers.size() > 1) {
    throw InputError("for an image, " + core::mention("layer") +
                     " is the number of one frame, page or band");
  }
  return static_cast<std::size_t>(number - 1);
}

void require_one_image(const MapOptions& options, std::size_t images_in_file) {
  const std::string count = std::to_string(images_in_file);
  if (options.layers.empty()) {
    if (images_in_file == 1) return;
    throw InputError("the file has a second image (" + count +
                     " frames, pages or bands in all); give " + core::mention("layer", "1") +
                     " for the first");
  }
  if (images_in_file == 1) {
    throw InputError("the file has only one image, so " + core::mention("layer") + " cannot apply");
  }
  if (wanted_image(options) >= images_in_file) {
    throw InputError(core::mention("layer") + " must be from 1 to " + count + " for this file");
  }
}

}  // namespace gridroute::formats
