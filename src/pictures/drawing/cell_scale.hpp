// Where the cells lie in a drawing. browser/geometry.js says the same for the page.
#pragma once

#include <cmath>
#include <numbers>

#include "core/lattice.hpp"
#include "pictures/drawing/drawing.hpp"

namespace gridroute::pictures {

struct CellScale {
  /// From one column to the next, and from one row to the next. Cells are regular, unless the map
  /// is too thin to be seen that way.
  Point size{};
  core::Lattice lattice{};

  /// Lines of hexagons lie closer together than the cells of a line.
  [[nodiscard]] static CellScale of(Point size, const core::Lattice& lattice) {
    constexpr double kCloser = std::numbers::sqrt3 / 2;
    return {{size.x * (lattice.shifts_cols() ? kCloser : 1),
             size.y * (lattice.shifts_rows() ? kCloser : 1)},
            lattice};
  }

  [[nodiscard]] double side() const { return std::fmin(size.x, size.y); }
  [[nodiscard]] Point centre(Cell cell) const {
    return scaled(point_of(cell) + Point{0.5, 0.5} +
                  on_lines(lattice.is_shifted(cell) ? 0.5 : 0, 1.0 / 6));
  }
  /// How far a move leads.
  [[nodiscard]] Point stride(Cell way) const {
    const int along = lattice.shifts_cols() ? way.row : way.col;
    return scaled(point_of(way) -
                  on_lines(lattice.crosses_lines(way) ? std::copysign(0.5, along) : 0, 0));
  }
  /// That of the whole map.
  [[nodiscard]] Point extent() const {
    return scaled(point_of(lattice.size()) + on_lines(0.5, 1.0 / 3));
  }
  [[nodiscard]] Polyline hexagon(Cell cell) const {
    Polyline corners{{0, -2}, {0.5, -1}, {0.5, 1}, {0, 2}, {-0.5, 1}, {-0.5, -1}};
    for (Point& corner : corners) corner = centre(cell) + scaled(on_lines(corner.x, corner.y / 3));
    return corners;
  }

 private:
  [[nodiscard]] Point scaled(Point cells) const { return {cells.x * size.x, cells.y * size.y}; }
  /// Nothing on squares.
  [[nodiscard]] Point on_lines(double along, double across) const {
    if (!lattice.is_hexagonal()) return {};
    return lattice.shifts_cols() ? Point{across, along} : Point{along, across};
  }
};

}  // namespace gridroute::pictures
