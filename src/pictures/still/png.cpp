#include "pictures/still/png.hpp"

#include <png.h>

#include <array>

#include <gridroute/error.hpp>

#include "pictures/still/raster.hpp"

namespace gridroute::pictures {

namespace {

png_image blank_image(int width, int height, png_uint_32 format) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = height;
  image.format = format;
  return image;
}

std::string encode_png(png_image image, const void* pixels, const void* colours) {
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels, 0, colours) == 0) {
    throw Error(std::string("cannot encode the picture: ") + image.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace

std::string png_file(const Drawing& drawing) {
  const Raster raster = rasterise(drawing);
  png_image image = blank_image(raster.width, raster.height, PNG_FORMAT_RGB);
  // Flat colours pack well without the row filters, which take most of the time.
  image.flags = PNG_IMAGE_FLAG_FAST;
  return encode_png(image, raster.pixels.data(), nullptr);
}

std::string mosaic_png(const Mosaic& mosaic) {
  std::array<Rgb, kTileInks> colours{};
  for (std::size_t ink = 0; ink < kTileInks; ++ink) colours[ink] = rgb_of(static_cast<Ink>(ink));
  png_image image = blank_image(mosaic.cols, mosaic.rows, PNG_FORMAT_RGB_COLORMAP);
  image.colormap_entries = kTileInks;
  return encode_png(image, mosaic.tiles.data(), colours.data());
}

}  // namespace gridroute::pictures
