#include "formats/frame.hpp"

#include <cmath>
#include <limits>

#include <gridroute/error.hpp>

#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

Frame::Point in_world(const Pose& pose, double cells_right, double cells_up) {
  // To a micrometre, also where the unit may be a degree; and never -0.
  const double parts =
      pose.crs && pose.width < 1 && std::abs(pose.x) + std::abs(pose.y) < 1000 ? 1e11 : 1e6;
  const auto rounded = [&](double number) { return std::round(number * parts) / parts + 0.0; };
  const double right = cells_right * pose.width;
  const double up = cells_up * pose.height;
  return {rounded(pose.x + right * std::cos(pose.yaw) - up * std::sin(pose.yaw)),
          rounded(pose.y + right * std::sin(pose.yaw) + up * std::cos(pose.yaw))};
}

std::string point_text(Frame::Point point) {
  return text::decimal(point[0]) + "," + text::decimal(point[1]);
}

}  // namespace

void Pose::require_known(const Message& user) const {
  if (crs && !crs->fault.empty())
    throw InputError(user + " needs the raster's frame, and " + crs->fault);
  if (rows == 0) {
    throw InputError(user +
                     " needs a map that says where it lies: a GeoTIFF, an ESRI or GRASS grid, or "
                     "the YAML file of a ROS map");
  }
}

Cell Frame::cell_at(Point point) const {
  const auto [first, second] = point;
  const auto refuse = [&](const std::string& why) {
    throw InputError(text::excerpt(point_text(point)) + why);
  };
  if (coordinates != Coordinates::map) {
    // Far enough from the largest int that no arithmetic on a cell overflows.
    constexpr double kFarthest = std::numeric_limits<int>::max() >> 1;
    if (first != std::floor(first) || second != std::floor(second)) {
      refuse(" is not a cell, whose " + std::string(order()) + " are whole numbers");
    }
    if (std::abs(first) > kFarthest || std::abs(second) > kFarthest) refuse(" is off the map");
    const Cell cell{static_cast<int>(first), static_cast<int>(second)};
    return coordinates == Coordinates::rows ? cell : Cell{cell.col, cell.row};
  }
  // A point on the line between two cells is in the later one, however the division rounds. ROS
  // counts rows upwards, and a GIS downwards.
  const double dx = first - pose.x;
  const double dy = second - pose.y;
  const double right =
      std::floor((dx * std::cos(pose.yaw) + dy * std::sin(pose.yaw)) / pose.width + 1e-9);
  const double up = std::floor((dy * std::cos(pose.yaw) - dx * std::sin(pose.yaw)) / pose.height +
                               (pose.crs ? -1e-9 : 1e-9));
  if (!(right >= 0 && right < pose.cols && up >= 0 && up < pose.rows)) {
    refuse(" is off the map, whose corners are '" + point_text(in_world(pose, 0, 0)) + "' and '" +
           point_text(in_world(pose, pose.cols, pose.rows)) + "'");
  }
  return {pose.rows - 1 - static_cast<int>(up), static_cast<int>(right)};
}

Frame::Point Frame::point_of(Cell cell) const {
  const double row = cell.row;
  const double col = cell.col;
  if (coordinates == Coordinates::map) return in_world(pose, col + 0.5, pose.rows - row - 0.5);
  return coordinates == Coordinates::rows ? Point{row, col} : Point{col, row};
}

std::string Frame::text_of(Cell cell) const {
  return coordinates == Coordinates::rows ? to_string(cell) : point_text(point_of(cell));
}

}  // namespace gridroute::formats
