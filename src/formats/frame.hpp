// How people name a cell: by row and column, by x and y, or by a point in the map's own frame.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include <gridroute/grid.hpp>
#include <gridroute/message.hpp>

#include "formats/gis/crs.hpp"

namespace gridroute::formats {

enum class Coordinates : std::uint8_t { rows, xy, map };

/// For the n-th word of the option. The last, "metres", is what users of ROS call a map's frame.
[[nodiscard]] constexpr Coordinates coordinates_named(std::size_t nth) {
  return nth > 2 ? Coordinates::map : static_cast<Coordinates>(nth);
}

/// How the cells lie, and for a raster or a ROS map also where. Its y grows upwards.
struct Pose {
  /// The sides of a cell.
  double width = 1;
  double height = 1;
  /// The lower left corner, and the turn about it, anticlockwise in radians.
  double x = 0;
  double y = 0;
  double yaw = 0;
  /// 0 if the file does not say where it lies.
  int rows = 0;
  int cols = 0;
  /// Null for a ROS map.
  std::shared_ptr<const Crs> crs{};
  /// A Tiled map may be of hexagons.
  CellShape shape = CellShape::square;

  /// Throws InputError, which says that `user` needs it, unless cells can be placed.
  void require_known(const Message& user) const;
};

struct Frame {
  using Point = std::array<double, 2>;

  Coordinates coordinates = Coordinates::rows;
  Pose pose{};

  /// The cell that two numbers name. Throws InputError if they name none, but whole coordinates may
  /// lie off the map.
  [[nodiscard]] Cell cell_at(Point point) const;
  /// In the map's frame, the cell's centre.
  [[nodiscard]] Point point_of(Cell cell) const;
  /// "3,7".
  [[nodiscard]] std::string text_of(Cell cell) const;
  /// "row,col" or "x,y".
  [[nodiscard]] std::string_view order() const {
    return coordinates == Coordinates::rows ? "row,col" : "x,y";
  }
};

}  // namespace gridroute::formats
