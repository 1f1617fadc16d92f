#include "formats/maps/tiled/objects.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "formats/maps/tiled/tiled.hpp"

namespace gridroute::formats::tiled {
namespace {

Point point_at(const Json& node, const std::string& x, const std::string& y, Point otherwise = {}) {
  return {number_at(node, x, otherwise.real()), number_at(node, y, otherwise.imag())};
}

Point stretched(Point point, Point by) {
  return {point.real() * by.real(), point.imag() * by.imag()};
}

/// Multiplying by it turns a point as the object is turned, clockwise on the screen.
Point turn_of(const Json& object) {
  return std::polar(1.0, number_at(object, "rotation") * std::numbers::pi / 180);
}

/// A rectangle whose corners are quarters of an ellipse with those radii.
Outline rounded_box(Point size, Point radii) {
  const int steps = radii == Point{} ? 1 : 16;
  Outline outline;
  int quarter = 0;
  for (const Point corner : {Point{1, 1}, Point{0, 1}, Point{0, 0}, Point{1, 0}}) {
    const Point centre = radii + stretched(size - 2.0 * radii, corner);
    for (int step = 0; step <= steps; ++step) {
      const double angle = (quarter + 1.0 * step / steps) * std::numbers::pi / 2;
      outline.corners.push_back(centre + stretched(radii, std::polar(1.0, angle)));
    }
    ++quarter;
  }
  return outline;
}

/// In pixels from the object's own position, before it is turned.
Outline shape_of(const Json& object) {
  for (const char* const key : {"polygon", "polyline"}) {
    if (!object.contains(key)) continue;
    Outline outline{{}, key == std::string_view("polygon")};
    for (const Json& point : object.at(key)) outline.corners.push_back(point_at(point, "x", "y"));
    return outline;
  }
  const Point size = point_at(object, "width", "height");
  if (size == Point{} || object.contains("text")) return {};
  const double radius = is_set(object, "capsule") ? std::min(size.real(), size.imag()) / 2 : 0;
  return rounded_box(size, is_set(object, "ellipse") ? size / 2.0 : Point{radius, radius});
}

/// The collision shapes of a tile object, or else its box, on the screen from its position.
std::vector<Outline> tile_shapes(const Json& object, const Tile& tile, bool is_isometric) {
  static const Json nothing;
  const Json& set = tile.set->node != nullptr ? *tile.set->node : nothing;
  const Json& own = tile.node != nullptr ? *tile.node : nothing;
  const Point natural = point_at(
      own, "width", "height",
      point_at(own, "imagewidth", "imageheight", point_at(set, "tilewidth", "tileheight")));
  Point size = point_at(object, "width", "height");
  if (size == Point{}) size = natural;

  std::string anchor = word_at(set, "objectalignment");
  if (anchor.empty() || anchor == "unspecified") anchor = is_isometric ? "bottom" : "bottomleft";
  const Point pivot{anchor.ends_with("left")    ? 0
                    : anchor.ends_with("right") ? 1
                                                : 0.5,
                    anchor.starts_with("top")      ? 0
                    : anchor.starts_with("bottom") ? 1
                                                   : 0.5};

  // As shares of its box.
  std::vector<Outline> shapes;
  for (const Json& part : member(member(own, "objectgroup"), "objects")) {
    if (natural.real() <= 0 || natural.imag() <= 0) break;
    for (Point& corner : shapes.emplace_back(shape_of(part)).corners) {
      corner = stretched(point_at(part, "x", "y") + corner * turn_of(part),
                         {1 / natural.real(), 1 / natural.imag()});
    }
  }
  if (shapes.empty()) shapes.push_back(rounded_box({1, 1}, {}));
  const auto flips = static_cast<std::uint32_t>(std::abs(number_at(object, "gid"))) >> 30;
  const Point shift = point_at(member(set, "tileoffset"), "x", "y");
  for (Outline& shape : shapes) {
    for (Point& corner : shape.corners) {
      const Point flipped{(flips & 2) != 0 ? 1 - corner.real() : corner.real(),
                          (flips & 1) != 0 ? 1 - corner.imag() : corner.imag()};
      corner = stretched(flipped - pivot, size) + shift;
    }
  }
  return shapes;
}

}  // namespace

Projection::Projection(const Json& map)
    : is_isometric_(word_at(map, "orientation") == "isometric"),
      width_(number_at(map, "tilewidth")),
      height_(number_at(map, "tileheight")) {
  if (word_at(map, "orientation") != "hexagonal") return;
  const bool in_cols = word_at(map, "staggeraxis") == "x";
  const bool is_even = word_at(map, "staggerindex") == "even";
  shape_ = in_cols ? (is_even ? CellShape::hex_even_q : CellShape::hex_odd_q)
                   : (is_even ? CellShape::hex_even_r : CellShape::hex_odd_r);
  const double tip = ((in_cols ? width_ : height_) - number_at(map, "hexsidelength")) / 2;
  overlap_ = in_cols ? Point{tip, 0} : Point{0, tip};
}

Point Projection::on_screen(Point point) const {
  if (!is_isometric_) return point;
  return {(point.real() - point.imag()) * width_ / height_ / 2, (point.real() + point.imag()) / 2};
}

Point Projection::in_cells(Point on_screen) const {
  if (width_ < 1 || height_ < 1)
    throw InputError("the Tiled map needs a tilewidth and a tileheight");
  const double x = (on_screen.real() - overlap_.real() / 2) / (width_ - overlap_.real());
  const double y = (on_screen.imag() - overlap_.imag() / 2) / (height_ - overlap_.imag());
  return is_isometric_ ? Point{y + x, y - x} : Point{x, y};
}

std::vector<Outline> outlines_of(const Tilesets::Object& object, Point offset,
                                 const Projection& projection) {
  const Point position = offset + projection.on_screen(point_at(object.node, "x", "y"));
  const bool has_shapes =
      object.tile && object.tile->node != nullptr && object.tile->node->contains("objectgroup");
  if (object.tile && projection.is_isometric() && !has_shapes) {
    // Its picture stands upright, on one cell.
    Outline footprint = rounded_box({-1, -1}, {});
    for (Point& corner : footprint.corners) corner += projection.in_cells(position);
    return {footprint};
  }
  std::vector<Outline> outlines =
      object.tile ? tile_shapes(object.node, *object.tile, projection.is_isometric())
                  : std::vector{shape_of(object.node)};
  std::erase_if(outlines, [](const Outline& outline) { return outline.corners.empty(); });
  const Point turn = turn_of(object.node);
  for (Outline& outline : outlines) {
    for (Point& corner : outline.corners) {
      corner = projection.in_cells(position +
                                   turn * (object.tile ? corner : projection.on_screen(corner)));
    }
  }
  return outlines;
}

void Obstacles::add(const Outline& outline) {
  cells_.resize(static_cast<std::size_t>(rows_) * cols_);
  if (shape_ != CellShape::square) {
    if (sweep(outline, shape_ <= CellShape::hex_even_r)) return;
    throw InputError("a shape covers the centre of no hexagon, and hexagons have no thin walls");
  }
  sweep(outline, true);
  sweep(outline, false);
}

void Obstacles::charge(std::int64_t work) {
  work_ += work;
  if (work_ > 16 * kMaxTiles)
    throw LimitError("the objects of the Tiled map are too many and large");
}

bool Obstacles::sweep(const Outline& outline, bool along_rows) {
  // Centres are moved a little, so that none lies on an edge that was snapped to half a cell.
  constexpr Point kCentre{0.5 + 1e-6, 0.5 + 1.7e-6};
  constexpr std::int64_t kWorkOfCrossing = 64;
  charge(kWorkOfCrossing * std::ssize(outline.corners));
  const bool has_hexagons = shape_ != CellShape::square;
  const int lines = along_rows ? rows_ : cols_;
  const int length = along_rows ? cols_ : rows_;
  const auto first_from = [](double position, int count) {
    return static_cast<int>(std::fmin(std::fmax(std::ceil(position), 0), count));
  };
  const auto corner = [&](std::size_t nth) {
    const Point point = outline.corners[nth % outline.corners.size()] - kCentre;
    return along_rows ? point : Point{point.imag(), point.real()};
  };
  const auto shift_of = [&](int line) {
    const bool shifts_odd = shape_ == CellShape::hex_odd_r || shape_ == CellShape::hex_odd_q;
    return has_hexagons && (line % 2 == 1) == shifts_odd ? 0.5 : 0;
  };
  // A line of centres, and the first cell on it beyond the outline.
  std::vector<std::pair<int, int>> crossings;
  for (std::size_t nth = outline.is_closed ? 0 : 1; nth < outline.corners.size(); ++nth) {
    const Point from = corner(nth + outline.corners.size() - 1);
    const Point to = corner(nth);
    const int end = first_from(std::max(from.imag(), to.imag()), lines);
    for (int line = first_from(std::min(from.imag(), to.imag()), lines); line < end; ++line) {
      charge(kWorkOfCrossing);
      const double share = (line - from.imag()) / (to.imag() - from.imag());
      crossings.emplace_back(
          line, first_from(std::lerp(from.real(), to.real(), share) - shift_of(line), length));
    }
  }
  const auto cell = [&](std::size_t line, std::size_t at) -> std::uint8_t& {
    return cells_[along_rows ? line * cols_ + at : at * cols_ + line];
  };
  for (const auto& [line, at] : crossings) {
    if (at == 0 || at == length || has_hexagons) continue;
    cell(line, at) |= side_bit(along_rows ? Direction::left : Direction::up);
    cell(line, at - 1) |= side_bit(along_rows ? Direction::right : Direction::down);
  }
  if ((!along_rows && !has_hexagons) || !outline.is_closed) return false;
  bool covers = false;
  std::ranges::sort(crossings);
  for (std::size_t nth = 1; nth < crossings.size(); nth += 2) {
    const auto [line, end] = crossings[nth];
    charge(end - crossings[nth - 1].second);
    for (int at = crossings[nth - 1].second; at < end; ++at) cell(line, at) |= kCovered;
    covers |= end > crossings[nth - 1].second;
  }
  return covers;
}

}  // namespace gridroute::formats::tiled
