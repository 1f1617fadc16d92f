// Reading pictures back.
#pragma once

#include <gtest/gtest.h>
#include <png.h>

#include <algorithm>
#include <array>

#include "pictures/drawing/map_drawing.hpp"
#include "pictures/picture.hpp"
#include "pictures/still/raster.hpp"
#include "pictures/strings.hpp"

namespace gridroute::pictures {

inline constexpr std::array kFormats{Format::svg, Format::png, Format::html};

inline int occurrences(const std::string& text, std::string_view part) {
  int count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

inline Raster decoded(const std::string& bytes) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  EXPECT_TRUE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
  image.format = PNG_FORMAT_RGB;
  Raster raster{static_cast<int>(image.width), static_cast<int>(image.height),
                std::vector<Rgb>(std::size_t{image.width} * image.height)};
  EXPECT_TRUE(png_image_finish_read(&image, nullptr, raster.pixels.data(), 0, nullptr));
  return raster;
}

inline std::ptrdiff_t pixels_of(const Raster& raster, Ink ink) {
  return std::count(raster.pixels.begin(), raster.pixels.end(), rgb_of(ink));
}

// Reads a board's pixels by their place on the map, in cells.
class Probe {
 public:
  explicit Probe(const Scene& scene, const MapStyle& options = {}) {
    const MapDrawing board = draw_map(scene, options);
    raster_ = rasterise(board.drawing);
    for (const KeyEntry& entry : board.key) key_.push_back(entry.meaning);
    for (const Drawing::Item& item : board.drawing.items) {
      if (const auto* label = std::get_if<Label>(&item.shape)) {
        labels_.emplace_back(item.origin + label->at, label->text);
      }
      if (const auto* tiles = std::get_if<Tiles>(&item.shape)) {
        origin_ = item.origin;
        cell_ = tiles->tile_size.x;
      }
    }
  }

  [[nodiscard]] Rgb at(double row, double col) const {
    const Point pixel = (origin_ + Point{col + 0.5, row + 0.5} * cell_) * kPixelsAUnit;
    return raster_.pixels.at(static_cast<std::size_t>(pixel.y) * raster_.width +
                             static_cast<std::size_t>(pixel.x));
  }

  /// Whatever is written in the cell, in the order of drawing.
  [[nodiscard]] std::string words_in(int row, int col) const {
    std::vector<std::string> words;
    for (const auto& [at, text] : labels_) {
      const Point cells = (at - origin_) * (1 / cell_);
      if (std::floor(cells.y) == row && std::floor(cells.x) == col) words.push_back(text);
    }
    return joined(words, "|");
  }

  [[nodiscard]] bool explains(const std::string& meaning) const {
    return std::find(key_.begin(), key_.end(), meaning) != key_.end();
  }

 private:
  std::vector<std::string> key_;
  std::vector<std::pair<Point, std::string>> labels_;
  Raster raster_;
  Point origin_;
  double cell_ = 0;
};

}  // namespace gridroute::pictures
