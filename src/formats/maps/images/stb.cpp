// JPEG, BMP and GIF are decoded by stb_image.
#include <stb_image.h>

#include <algorithm>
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
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> samples(
      stbi_load_from_callbacks(&kCallbacks, &source, &image.cols, &image.rows, &image.channels, 0),
      stbi_image_free);
  if (source.has_run_dry) refuse("it is cut short");
  if (!samples) refuse(stbi_failure_reason());
  image.kind = kind.name;
  image.samples.assign(samples.get(), samples.get() + image.size() * image.pixel_bytes());
  return image;
}

}  // namespace gridroute::formats
