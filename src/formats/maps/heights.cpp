#include "formats/maps/heights.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/options.hpp"
#include "formats/maps/images/pixels.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

/// In metres on the WGS 84 ellipsoid, for a cell whose sides are in degrees.
CellSize size_at(double latitude, const Pose& pose) {
  constexpr double kRadian = std::numbers::pi / 180;
  constexpr double kEquatorRadius = 6378137;
  constexpr double kEccentricitySquared = 6.69437999014e-3;
  const double squeeze = 1 - kEccentricitySquared * std::pow(std::sin(latitude * kRadian), 2);
  const double degree = kRadian * kEquatorRadius / std::sqrt(squeeze);
  // A cell on a pole must still have a width.
  return {pose.width * degree * std::max(std::cos(latitude * kRadian), 1e-9),
          pose.height * degree * (1 - kEccentricitySquared) / squeeze};
}

std::vector<CellSize> cell_sizes(const Pose& pose) {
  const Message advice = "; give " + core::mention("cell-size") + " in the unit of the heights";
  const Crs& crs = *pose.crs;
  if (!crs.fault.empty())
    throw InputError("the size of a cell is not known, since " + crs.fault + advice);
  const double top = pose.y + pose.rows * pose.height;
  const bool fits_globe = std::max(top, -pose.y) <= 90 + pose.height / 2 + 1e-6;
  if (crs.unit == Crs::Unit::other)
    throw InputError(
        "the raster is in neither metres nor degrees, and its heights may have another unit" +
        advice);
  if (crs.unit == Crs::Unit::unstated && fits_globe && std::abs(pose.x) <= 360 &&
      pose.width < 0.02) {
    throw InputError("a cell of " + text::decimal(pose.width) +
                     " looks like degrees, but no .prj file or coordinate system says so; add one" +
                     core::advice(", or give ", "cell-size"));
  }
  if (crs.unit != Crs::Unit::degree) return {{pose.width, pose.height}};
  if (!fits_globe)
    throw InputError("the raster says that it is in degrees, and reaches past a pole" + advice);
  std::vector<CellSize> sizes(pose.rows);
  for (int row = 0; row < pose.rows; ++row)
    sizes[row] = size_at(top - (row + 0.5) * pose.height, pose);
  return sizes;
}

[[noreturn]] void refuse_apart(const std::string& what, const std::string& of_heights,
                               const std::string& of_map) {
  throw InputError("the heights do not line up with the map: " + what + " " + of_heights +
                   ", and the map's " + of_map);
}

void require_same_frame(const Pose& heights, const Pose& map) {
  const int code = map.crs ? map.crs->epsg : 0;
  if (code != 0 && heights.crs->epsg != 0 && code != heights.crs->epsg)
    refuse_apart("their coordinate system is", "EPSG:" + std::to_string(heights.crs->epsg),
                 "is EPSG:" + std::to_string(code));
  // Text files round their numbers.
  constexpr double kSlack = 0.01;
  const auto pair = [](double one, const char* between, double other) {
    return text::decimal(one) + between + text::decimal(other);
  };
  if (std::abs(heights.width / map.width - 1) * map.cols > kSlack ||
      std::abs(heights.height / map.height - 1) * map.rows > kSlack)
    refuse_apart("their cells are", pair(heights.width, " by ", heights.height),
                 "are " + pair(map.width, " by ", map.height));
  if (std::abs(heights.x - map.x) > kSlack * map.width ||
      std::abs(heights.y - map.y) > kSlack * map.height)
    refuse_apart("their lower left corner is", pair(heights.x, ",", heights.y),
                 "is " + pair(map.x, ",", map.y));
  if (map.yaw != 0) refuse_apart("their rows run", "east", "are rotated");
}

}  // namespace

Table read_levels(std::string_view bytes, const MapOptions& options) {
  Image image = decode_image(bytes, false, wanted_image(options));
  require_one_image(options, image.images_in_file);
  turn_upright(image.orientation, image.samples, image.rows, image.cols, image.pixel_bytes());
  require_within_limits(image.rows, image.cols);
  Table table{.layout = "from the levels of an image", .precision = Precision::float32};
  for (std::size_t at = 0; at < image.size(); ++at) {
    const Pixel pixel = pixel_at(image, at);
    const auto [red, green, blue, alpha] = pixel.samples;
    if (alpha != 0 && (red != green || green != blue))
      throw InputError("the image is in colour, and only levels of grey can be heights");
    table.add_number(alpha == 0 ? std::nan("") : red);
  }
  table.set_size(image.rows, image.cols);
  return table;
}

Heights take_heights(Table& table, Symbols& symbols) {
  const char open = symbols.of_kind(Kind::open);
  symbols.round_values(table.precision);
  std::vector<double> numbers = std::exchange(table.numbers, {});
  numbers.resize(table.cells.size());
  bool fits_floats = true;
  for (std::size_t at = 0; at < numbers.size(); ++at) {
    char& cell = table.cells[at];
    double& number = numbers[at];
    if (cell != kNumber && !is_digit(cell) && cell != 'X')
      throw InputError(
          core::quote_character(cell) + " is no height; write a cell that has none as X or nan",
          table.place_of(at));
    if (cell != kNumber) number = cell == 'X' ? std::nan("") : cell - '0';
    cell = symbols.names_values() ? symbols.of_value(number).value_or(open) : open;
    if (cell == kNumber) cell = open;
    if (std::isinf(number) || (cell != open && cell == symbols.of_kind(Kind::solid)))
      number = std::nan("");
    if (std::abs(number) > kMaxMeasure)
      throw InputError(
          "a height must be from -1e15 to 1e15; if this one stands for no data, save it as NaN",
          table.place_of(at));
    fits_floats &= std::isnan(number) || static_cast<float>(number) == number;
  }
  if (fits_floats)
    return {table.rows, table.cols, std::vector<float>(numbers.begin(), numbers.end()), table.pose};
  return {table.rows, table.cols, std::move(numbers), table.pose};
}

void lay_heights(const Heights& heights, bool has_cell_size, Grid& grid, Pose& pose) {
  if (heights.rows != grid.rows() || heights.cols != grid.cols())
    refuse_apart("their size is", text::size_text(heights.rows, heights.cols),
                 "is " + text::size_text(grid.rows(), grid.cols()));
  std::visit([&](const auto& numbers) { grid.set_heights(numbers); }, heights.numbers);
  if (!heights.pose.crs) return;
  if (pose.rows != 0 && heights.pose.rows != 0) require_same_frame(heights.pose, pose);
  if (pose.crs && pose.crs->fault != heights.pose.crs->fault) {
    throw InputError(
        "the heights do not line up with the map: of the two rasters only one has a frame that is "
        "supported, since for the other " +
        std::max(pose.crs->fault, heights.pose.crs->fault));
  }
  const bool says_more = pose.rows == 0 || (pose.crs && pose.crs->unit == Crs::Unit::unstated);
  const CellShape shape = pose.shape;
  if (says_more) (pose = heights.pose).shape = shape;
  const bool takes_unit = pose.crs && heights.pose.crs->unit == Crs::Unit::unstated;
  if (!has_cell_size) grid.set_cell_sizes(cell_sizes(takes_unit ? pose : heights.pose));
}

}  // namespace gridroute::formats
