// JPEG, BMP and GIF are decoded by stb_image, and so is PNG in a build without libpng.
#include <stb_image.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <string>

#include <gridroute/error.hpp>

#include "formats/maps/images/image.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {

Image decode_other(std::string_view bytes, OtherKind kind) {
  // stb_image makes up zeros past the end of a file, so it is fed in a way that shows when it does.
  static constexpr stbi_io_callbacks kCallbacks{
      [](void* from, char* to, int size) {
        Feed& source = *static_cast<Feed*>(from);
        source.has_run_dry |= source.rest.empty() && size > 0;
        return static_cast<int>(source.take(to, static_cast<std::size_t>(size)));
      },
      [](void* from, int size) {
        std::string_view& rest = static_cast<Feed*>(from)->rest;
        rest.remove_prefix(std::min(static_cast<std::size_t>(size), rest.size()));
      },
      [](void* from) { return int{static_cast<Feed*>(from)->rest.empty()}; }};
  const auto refuse = [&](const char* cause) {
    throw InputError("the " + std::string(kind.name) + " image is damaged, or of a rare kind: " +
                     text::printable(cause != nullptr ? cause : "no cause is known"));
  };
  int cols = 0;
  int rows = 0;
  int channels = 0;
  Feed source{bytes};
  if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                            static_cast<int>(bytes.size()), &cols, &rows, &channels) == 0) {
    refuse("its header cannot be read");
  }
  // A BMP image that starts at the top has a negative height.
  Image image =
      sized_image(std::abs(std::int64_t{rows}), cols, kind.most_pixels_in_byte * std::ssize(bytes));
  const bool is_deep = stbi_is_16_bit_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                                  static_cast<int>(bytes.size())) != 0;
  const auto load = [&](auto loader) -> void* {
    return loader(&kCallbacks, &source, &image.cols, &image.rows, &image.channels, 0);
  };
  const std::unique_ptr<void, decltype(&stbi_image_free)> samples(
      is_deep ? load(stbi_load_16_from_callbacks) : load(stbi_load_from_callbacks),
      stbi_image_free);
  if (source.has_run_dry) refuse("it is cut short");
  if (!samples) refuse(stbi_failure_reason());
  image.kind = kind.name;
  image.white = is_deep ? 65535 : 255;
  const auto* const first = static_cast<const std::uint8_t*>(samples.get());
  image.samples.assign(first, first + image.size() * image.pixel_bytes());
  for (std::size_t at = 0;
       is_deep && std::endian::native == std::endian::little && at < image.samples.size(); at += 2)
    std::swap(image.samples[at], image.samples[at + 1]);
  return image;
}

}  // namespace gridroute::formats
