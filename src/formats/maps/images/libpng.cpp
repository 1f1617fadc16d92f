// PNG is decoded by libpng, which checks its sums.
#include <png.h>

#include <csetjmp>
#include <new>

#include <gridroute/error.hpp>

#include "formats/maps/images/image.hpp"
#include "text/bytes.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {

namespace {

/// libpng jumps back here on a fault, so nothing that this function makes has a destructor.
bool run_libpng(png_structp png, png_infop info, Image& image, bool as_shown) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;  // NOLINT(cert-err52-cpp)
  png_read_info(png, info);
  png_set_expand(png);
  if (as_shown) png_set_gamma(png, PNG_DEFAULT_sRGB, PNG_DEFAULT_sRGB);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  image.channels = png_get_channels(png, info);
  image.white = png_get_bit_depth(png, info) == 16 ? 65535 : 255;
  const std::size_t row_bytes = png_get_rowbytes(png, info);
  image.samples.reserve(row_bytes * image.rows);
  for (int pass = 0; pass < passes; ++pass) {
    for (std::size_t row = 0; row < static_cast<std::size_t>(image.rows); ++row) {
      if (pass == 0) image.samples.resize((row + 1) * row_bytes);
      png_read_row(png, &image.samples[row * row_bytes], nullptr);
    }
  }
  return true;
}

}  // namespace

Image decode_png(std::string_view bytes, bool as_shown) {
  if (bytes.size() < 24 || bytes.substr(12, 4) != "IHDR") {
    throw InputError("the file does not start as a PNG image does");
  }
  // Deflate shrinks by at most 1032 to 1, and a byte holds at most 8 pixels. The size is read here
  // because libpng reports an image past its own limits as damaged.
  const auto side_at = [&](std::size_t at) {
    return static_cast<std::int64_t>(text::unsigned_of(bytes.substr(at, 4), true));
  };
  Image image = sized_image(side_at(20), side_at(16), std::ssize(bytes) * 1032 * 8);
  image.kind = "PNG";

  Feed source{bytes};
  const auto on_fault = [](png_structp png, const char* fault) {
    static_cast<Feed*>(png_get_error_ptr(png))->fault = fault;
    png_longjmp(png, 1);
  };
  struct Decoder {
    png_structp png;
    png_infop info = png_create_info_struct(png);
    ~Decoder() { png_destroy_read_struct(&png, &info, nullptr); }
  };
  const Decoder decoder{png_create_read_struct(PNG_LIBPNG_VER_STRING, &source, on_fault,
                                               [](png_structp, const char*) {})};
  if (decoder.info == nullptr) throw std::bad_alloc();
  png_set_read_fn(decoder.png, &source, [](png_structp png, png_bytep to, std::size_t size) {
    if (static_cast<Feed*>(png_get_io_ptr(png))->take(to, size) < size) {
      png_error(png, "it is cut short");
    }
  });
  if (!run_libpng(decoder.png, decoder.info, image, as_shown)) {
    throw InputError("the PNG image is damaged: " + text::printable(source.fault));
  }
  return image;
}

}  // namespace gridroute::formats
