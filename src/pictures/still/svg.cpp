#include "pictures/still/svg.hpp"

#include <algorithm>
#include <array>

#include "pictures/still/png.hpp"
#include "pictures/strings.hpp"
#include "text/libraries.hpp"

namespace gridroute::pictures {
namespace {

std::string embedded(const Mosaic& mosaic) {
  if constexpr (libraries::png.is_found) return base64(mosaic_png(mosaic));
  libraries::png.refuse("a picture of a large map");
}

// A mosaic with more tiles than this is embedded as a bitmap.
constexpr std::size_t kMaxVectorTiles = 160 * 160;

bool is_bitmap(const Mosaic& mosaic) { return mosaic.tiles.size() > kMaxVectorTiles; }

std::string rounded(double number) { return decimal(std::round(number * 100) / 100); }

class SvgWriter {
 public:
  SvgWriter(const Drawing& drawing, std::string_view title, bool themed) : themed_(themed) {
    out_ = "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\"";
    set("width", drawing.size.x);
    set("height", drawing.size.y);
    set("viewBox", "0 0 " + rounded(drawing.size.x) + ' ' + rounded(drawing.size.y));
    set("font-family", "Helvetica, Arial, 'Liberation Sans', sans-serif");
    out_ += " stroke-linecap=\"round\" stroke-linejoin=\"round\"";
    out_ += title.empty()
                ? " aria-hidden=\"true\">\n"
                : " role=\"img\">\n<title>" + markup_text(shortened(title, 1000)) + "</title>\n";
    for (const Drawing::Item& item : drawing.items) {
      origin_ = item.origin;
      std::visit([this](const auto& shape) { write(shape); }, item.shape);
    }
    out_ += "</svg>\n";
  }

  std::string finish() { return std::move(out_); }

 private:
  void set(std::string_view name, std::string_view value) {
    out_.append(" ").append(name).append("=\"").append(value) += '"';
  }
  void set(std::string_view name, double value) { set(name, rounded(value)); }

  void paint(std::string_view property, Ink ink) {
    if (themed_) {
      set("style", std::string(property).append(":var(--").append(swatch(ink).name) + ')');
    } else {
      set(property, hex_colour(swatch(ink).light));
    }
  }

  [[nodiscard]] std::string coordinates(Point point) const {
    return rounded(origin_.x + point.x) + ' ' + rounded(origin_.y + point.y);
  }

  [[nodiscard]] std::string path_through(const Polyline& line, double rounding) const {
    std::string path = 'M' + coordinates(line.front());
    for (std::size_t i = 1; i < line.size(); ++i) {
      if (rounding > 0 && i + 1 < line.size()) {
        const Bend bend = bend_at(line, i, rounding);
        path +=
            'L' + coordinates(bend.in) + 'Q' + coordinates(line[i]) + ' ' + coordinates(bend.out);
      } else if (line[i].y == line[i - 1].y && rounding == 0) {
        path += 'H' + rounded(origin_.x + line[i].x);
      } else if (line[i].x == line[i - 1].x && rounding == 0) {
        path += 'V' + rounded(origin_.y + line[i].y);
      } else {
        path += 'L' + coordinates(line[i]);
      }
    }
    return path;
  }

  void write(const Stroke& stroke) {
    out_ += "<path fill=\"none\"";
    paint("stroke", stroke.ink);
    set("stroke-width", stroke.width);
    if (stroke.opacity < 1) set("stroke-opacity", stroke.opacity);
    out_ += " d=\"";
    for (const Polyline& line : stroke.lines) out_ += path_through(line, stroke.rounding);
    out_ += "\"/>\n";
  }

  void write(const Fill& fill) {
    out_ += "<path";
    paint("fill", fill.ink);
    if (fill.opacity < 1) set("fill-opacity", fill.opacity);
    out_ += " d=\"";
    for (const Polyline& polygon : fill.polygons) out_ += path_through(polygon, 0) + 'Z';
    out_ += "\"/>\n";
  }

  void open_rectangle(std::string_view element, Point corner, Point size) {
    out_.append("<").append(element);
    set("x", origin_.x + corner.x);
    set("y", origin_.y + corner.y);
    set("width", size.x);
    set("height", size.y);
  }

  void write(const Box& box) {
    open_rectangle("rect", box.corner, box.size);
    if (box.radius > 0) set("rx", box.radius);
    paint("fill", box.ink);
    out_ += "/>\n";
  }

  void write(const Label& label) {
    out_ += "<text";
    set("x", origin_.x + label.at.x);
    set("y", origin_.y + label.at.y + label.size * 0.35);
    set("font-size", label.size);
    paint("fill", label.ink);
    if (label.face == Face::bold) set("font-weight", "bold");
    if (label.face == Face::mono) {
      set("font-family", "Menlo, Consolas, 'Liberation Mono', monospace");
      set("xml:space", "preserve");
    }
    if (label.align != Align::left)
      set("text-anchor", label.align == Align::centre ? "middle" : "end");
    out_ += '>' + markup_text(label.text) + "</text>\n";
  }

  void write(const Tiles& tiles) {
    const Mosaic& mosaic = *tiles.mosaic;
    const Point size{mosaic.cols * tiles.tile_size.x, mosaic.rows * tiles.tile_size.y};
    if (is_bitmap(mosaic)) {
      // The bitmap cannot follow the page's theme, so what lies on it must not either.
      themed_ = false;
      open_rectangle("image", {}, size);
      out_ +=
          " preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\" "
          "style=\"image-rendering:pixelated\"";
      set("xlink:href", "data:image/png;base64," + embedded(mosaic));
      out_ += "/>\n";
      return;
    }
    write(Box{{}, size, 0, Ink::floor});
    out_ += "<g shape-rendering=\"crispEdges\"";
    set("transform", "translate(" + coordinates({}) + ") scale(" + decimal(tiles.tile_size.x) +
                         ' ' + decimal(tiles.tile_size.y) + ')');
    out_ += ">\n";
    const auto paths = tile_paths(mosaic);
    for (std::size_t ink = 1; ink < kTileInks; ++ink) {
      if (paths[ink].empty()) continue;
      out_ += "<path";
      paint("fill", static_cast<Ink>(ink));
      set("d", paths[ink]);
      out_ += "/>\n";
    }
    out_ += "</g>\n";
  }

  // For each ink, a rectangle for each row of like tiles.
  static std::array<std::string, kTileInks> tile_paths(const Mosaic& mosaic) {
    std::array<std::string, kTileInks> paths;
    for (int row = 0; row < mosaic.rows; ++row) {
      const Ink* const first = &mosaic.tiles[static_cast<std::size_t>(row) * mosaic.cols];
      const Ink* const last = first + mosaic.cols;
      for (const Ink* tile = first; tile != last;) {
        const Ink* const end = std::find_if(tile, last, [&](Ink ink) { return ink != *tile; });
        const std::string width = std::to_string(end - tile);
        std::string& path = paths[static_cast<std::size_t>(*tile)];
        path.append("M")
            .append(std::to_string(tile - first))
            .append(" ")
            .append(std::to_string(row));
        path.append("h").append(width).append("v1h-").append(width) += 'z';
        tile = end;
      }
    }
    return paths;
  }

  bool themed_;
  Point origin_;
  std::string out_;
};

}  // namespace

std::string svg_file(const Drawing& drawing, std::string_view title) {
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + SvgWriter(drawing, title, false).finish();
}

std::string svg_element(const Drawing& drawing, std::string_view title) {
  return SvgWriter(drawing, title, true).finish();
}

std::string hex_colour(std::uint32_t rgb) {
  std::string text = "#";
  for (int shift = 20; shift >= 0; shift -= 4) text += "0123456789abcdef"[rgb >> shift & 15];
  return text;
}

}  // namespace gridroute::pictures
