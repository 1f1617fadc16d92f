#include "pictures/page/map_json.hpp"

#include <algorithm>
#include <map>

#include "pictures/drawing/passages.hpp"
#include "pictures/drawing/symbols.hpp"
#include "pictures/page/plane.hpp"
#include "pictures/strings.hpp"
#include "text/json.hpp"

namespace gridroute::pictures {
namespace {

using text::json_array;
using text::JsonObject;

// Shapes are drawn for a cell of this side, or a badge of this radius, and sent in units of it.
constexpr double kModelCell = 60;
constexpr double kModelRadius = 12;

class ShapeWriter {
 public:
  explicit ShapeWriter(double unit) : unit_(unit) {}

  /// The drawing's point `centre` becomes the origin.
  std::string json(const Drawing& drawing, Point centre = {}) {
    std::vector<std::string> shapes;
    for (const Drawing::Item& item : drawing.items) {
      origin_ = item.origin - centre;
      shapes.push_back(
          std::visit([this](const auto& shape) { return this->write(shape); }, item.shape));
    }
    return '[' + joined(shapes, ",") + ']';
  }

 private:
  [[nodiscard]] double scaled(double length) const {
    return std::round(length / unit_ * 1000) / 1000;
  }

  [[nodiscard]] std::string point_json(Point point) const {
    return '[' + decimal(scaled(origin_.x + point.x)) + ',' + decimal(scaled(origin_.y + point.y)) +
           ']';
  }

  [[nodiscard]] std::string write(const std::vector<Polyline>& lines, Ink ink, double opacity,
                                  double width) const {
    const auto line_json = [&](const Polyline& line) {
      return json_array(line, [&](Point point) { return point_json(point); });
    };
    return JsonObject()
        .text("ink", swatch(ink).name)
        .number("opacity", opacity)
        .number("width", scaled(width))
        .raw("lines", json_array(lines, line_json))
        .close();
  }

  [[nodiscard]] std::string write(const Stroke& stroke) const {
    return write(stroke.lines, stroke.ink, stroke.opacity, stroke.width);
  }

  [[nodiscard]] std::string write(const Fill& fill) const {
    return write(fill.polygons, fill.ink, fill.opacity, 0);
  }

  [[nodiscard]] std::string write(const Box& box) const {
    return JsonObject()
        .text("ink", swatch(box.ink).name)
        .raw("box", '[' + point_json(box.corner) + ',' + point_json(box.corner + box.size) + ']')
        .number("radius", scaled(box.radius))
        .close();
  }

  [[nodiscard]] std::string write(const Label& label) const {
    return JsonObject()
        .text("ink", swatch(label.ink).name)
        .text("text", label.text)
        .raw("at", point_json(label.at))
        .number("size", scaled(label.size))
        .boolean("bold", label.face == Face::bold)
        .close();
  }

  static std::string write(const Tiles& /*tiles*/) { return "null"; }

  double unit_;
  Point origin_;
};

std::string pair_json(int first, int second) {
  return '[' + std::to_string(first) + ',' + std::to_string(second) + ']';
}

std::string inks_json(const Mosaic& mosaic) {
  std::vector<std::uint16_t> codes;
  codes.reserve(mosaic.tiles.size());
  for (const Ink ink : mosaic.tiles) codes.push_back(static_cast<std::uint16_t>(ink));
  return plane_json(codes, [](std::uint16_t code) {
    const auto ink = static_cast<Ink>(code);
    return JsonObject()
        .text("name", swatch(ink).name)
        .text("letters", swatch(legible_on(ink)).name)
        .close();
  });
}

std::string sides_json(const Mosaic& mosaic) {
  std::vector<std::uint16_t> codes;
  if (mosaic.block.is_cell()) {
    for (const auto [walls, closed] : mosaic.sides) codes.push_back(walls << 4 | closed);
  }
  return plane_json(codes, [&](std::uint16_t code) {
    const Sides sides{static_cast<std::uint8_t>(code >> 4), static_cast<std::uint8_t>(code & 15)};
    const CellScale scale{{kModelCell, kModelCell}};
    return ShapeWriter(kModelCell)
        .json(draw_sides({&sides, 1}, 1, scale, mosaic.fence_ink()), scale.centre({}));
  });
}

// Many marks look alike, so each look is written once.
class Symbols {
 public:
  std::int64_t index_of(const Drawing& drawing, double unit) {
    const auto [entry, is_new] = indices_.try_emplace(ShapeWriter(unit).json(drawing), all_.size());
    if (is_new) all_.push_back(entry->first);
    return static_cast<std::int64_t>(entry->second);
  }

  [[nodiscard]] std::string json() const { return '[' + joined(all_, ",") + ']'; }

 private:
  std::map<std::string, std::size_t> indices_;
  std::vector<std::string> all_;
};

std::string mark_json(const Mark& mark, const Overlay& overlay, Symbols& symbols) {
  Drawing placed;
  placed.place(badge(mark, kModelRadius * (mark.place == 0 ? 1 : kCornerBadge)),
               corner_of(mark) * kModelRadius);
  JsonObject json;
  json.integer("row", mark.cell.row)
      .integer("col", mark.cell.col)
      .text("meaning", overlay.meaning_of(mark.kind))
      .integer("badge", symbols.index_of(placed, kModelRadius))
      .number("smallest", smallest_radius(mark.kind))
      .boolean("central", mark.place == 0 && mark.kind != MarkKind::blocked)
      .boolean("broken", mark.kind == MarkKind::broken);
  if (!mark.tag.empty()) {
    json.text("words", mark.tag)
        .integer("tag", symbols.index_of(tag_of(mark, kModelCell), kModelCell));
  }
  return json.close();
}

// Arrowheads and tags cannot simply shrink with the cells, so these are drawn for several sizes of
// cell, down to one at which the map fits a phone.
std::string lines_json(const Overlay& overlay, const Scene& scene) {
  const Grid& grid = scene.map.grid;
  std::vector<std::string> sizes;
  for (int shrink = 1;; shrink *= 4) {
    const double cell = kModelCell / shrink;
    const CellScale scale = CellScale::of({cell, cell}, scene.lattice());
    Drawing lines = draw_bodies(overlay, grid, scale);
    lines.place(draw_links(overlay.links, scale), {});
    lines.place(draw_others(overlay.others, scale), {});
    sizes.push_back(
        JsonObject().number("cell", cell).raw("shapes", ShapeWriter(cell).json(lines)).close());
    if (lines.items.empty() || cell * std::max(grid.rows(), grid.cols()) < 500) break;
  }
  return '[' + joined(sizes, ",") + ']';
}

}  // namespace

std::string tiles_json(const Mosaic& mosaic) {
  bool rough = !mosaic.block.is_cell();
  const std::string numbers = number_plane_json(mosaic.shading.numbers, rough);
  return JsonObject()
      .raw("size", pair_json(mosaic.rows, mosaic.cols))
      .raw("block", pair_json(mosaic.block.rows, mosaic.block.cols))
      .raw("inks", inks_json(mosaic))
      .raw("sides", sides_json(mosaic))
      .raw("numbers", numbers)
      .text("meaning", mosaic.shading.meaning)
      .boolean("rough", rough)
      .close();
}

std::string overlay_json(const Overlay& overlay, const Scene& scene) {
  Symbols symbols;
  const auto link_json = [](const Link& link) {
    return JsonObject()
        .cell("from", link.from)
        .cell("to", link.to)
        .number("cost", link.cost)
        .close();
  };
  JsonObject json;
  json.raw("marks", json_array(overlay.marks,
                               [&](const Mark& mark) { return mark_json(mark, overlay, symbols); }))
      .raw("lines", lines_json(overlay, scene))
      .raw("links", json_array(overlay.links, link_json))
      .cell("body", scene.lattice().body());
  return json.raw("symbols", symbols.json()).close();
}

}  // namespace gridroute::pictures
