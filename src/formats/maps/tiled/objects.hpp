// From the shapes of objects, in pixels, to the cells and steps that they block.
#pragma once

#include <complex>
#include <cstdint>
#include <vector>

#include <gridroute/rules.hpp>

#include "formats/maps/tiled/tilesets.hpp"

namespace gridroute::formats::tiled {

/// x and y, with y growing downwards.
using Point = std::complex<double>;

/// How the cells lie on the screen.
class Projection {
 public:
  explicit Projection(const Json& map);

  [[nodiscard]] CellShape shape() const { return shape_; }
  [[nodiscard]] bool is_isometric() const { return is_isometric_; }
  /// For the coordinates of objects, which in an isometric map run along the cells' edges.
  [[nodiscard]] Point on_screen(Point point) const;
  /// A hexagon's centre is that of its square, or half a cell further on in a shifted line.
  [[nodiscard]] Point in_cells(Point on_screen) const;

 private:
  bool is_isometric_;
  double width_;
  double height_;
  CellShape shape_ = CellShape::square;
  /// How far a line of hexagons reaches into the next.
  Point overlap_;
};

/// In cells.
struct Outline {
  std::vector<Point> corners;
  bool is_closed = true;
};

/// None for a point or a text. `offset` is its layer's, on the screen.
[[nodiscard]] std::vector<Outline> outlines_of(const Tilesets::Object& object, Point offset,
                                               const Projection& projection);

/// The walker steps between the centres of cells. So a shape makes walls of the cells whose centres
/// it covers, and on squares closes the steps that its outline crosses.
class Obstacles {
 public:
  /// Beside a bit for each Direction from which no step may enter.
  static constexpr std::uint8_t kCovered = 1 << 4;

  Obstacles(int rows, int cols, CellShape shape) : rows_(rows), cols_(cols), shape_(shape) {}

  /// Throws LimitError once the shapes together are far larger than any map.
  void add(const Outline& outline);
  [[nodiscard]] std::uint8_t at(std::size_t index) const {
    return cells_.empty() ? 0 : cells_[index];
  }

 private:
  /// Whether it covered any centre.
  bool sweep(const Outline& outline, bool along_rows);
  void charge(std::int64_t work);

  int rows_;
  int cols_;
  CellShape shape_;
  std::vector<std::uint8_t> cells_;
  std::int64_t work_ = 0;
};

constexpr std::uint8_t side_bit(Direction side) { return 1 << static_cast<int>(side); }

}  // namespace gridroute::formats::tiled
