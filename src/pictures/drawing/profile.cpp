#include "pictures/drawing/profile.hpp"

#include <algorithm>

#include "pictures/drawing/cell_scale.hpp"
#include "pictures/drawing/font.hpp"
#include "pictures/scene/scale.hpp"

namespace gridroute::pictures {
namespace {

constexpr double kAxisTextSize = 11;
constexpr double kPlotTop = 32;
constexpr double kPlotHeight = 100;

/// For each cell, the distance so far and the height.
Polyline heights_along(const Scene& scene) {
  const Grid& grid = scene.map.grid;
  const std::optional<double> side = scene.rules.cell_size;
  Polyline points;
  double distance = 0;
  for (Cell last = scene.route->path[0]; const Cell cell : scene.route->path) {
    const CellSize size = side ? CellSize{*side, *side} : grid.cell_size(cell);
    const core::Lattice lattice = scene.lattice();
    const Point step =
        CellScale::of({size.width, lattice.is_hexagonal() ? size.width : size.height}, lattice)
            .stride(lattice.way_between(last, cell));
    distance += length(step);
    points.push_back({distance, grid.height(last = cell)});
  }
  return points;
}

/// Of the points within one pixel across, only the extremes are kept.
Polyline thinned(const Polyline& line) {
  Polyline kept;
  for (auto first = line.begin(); first != line.end();) {
    const auto last =
        std::find_if(first, line.end(), [&](Point point) { return point.x >= first->x + 1; });
    const auto [top, bottom] = std::ranges::minmax_element(first, last, {}, &Point::y);
    for (const Point point : {*std::min(top, bottom), *std::max(top, bottom)}) {
      if (kept.empty() || kept.back() != point) kept.push_back(point);
    }
    first = last;
  }
  return kept;
}

std::string signed_text(double number) {
  return (number < 0 ? "-" : "") + brief_text(std::abs(number));
}

}  // namespace

Drawing draw_profile(const Scene& scene, double width) {
  if (scene.route == nullptr || !scene.map.grid.has_heights()) return {};
  Polyline line = heights_along(scene);
  const double distance = line.back().x;
  if (distance == 0) return {};
  double rise = 0;
  double fall = 0;
  for (std::size_t i = 1; i < line.size(); ++i)
    (line[i].y > line[i - 1].y ? rise : fall) += std::abs(line[i].y - line[i - 1].y);
  const auto [lowest, highest] = std::ranges::minmax(line, {}, &Point::y);
  const double left = 8 + std::max(text_width(signed_text(lowest.y), kAxisTextSize),
                                   text_width(signed_text(highest.y), kAxisTextSize));
  const double right = width - 2;
  const double bottom = kPlotTop + kPlotHeight;
  const auto y_of = [low = lowest.y, range = highest.y - lowest.y](double height) {
    return kPlotTop + (kPlotHeight - 10) * (range == 0 ? 0.5 : 1 - (height - low) / range);
  };

  Drawing drawing{{width, bottom + 20}};
  drawing.add(
      Label{{0, 10},
            "Height along the route · rises " + brief_text(rise) + " · falls " + brief_text(fall),
            13});
  for (Point& point : line) point = {std::lerp(left, right, point.x / distance), y_of(point.y)};
  line = thinned(line);
  Polyline ground = line;
  ground.insert(ground.end(), {{right, bottom}, {left, bottom}});
  drawing.add(Fill{{ground}, Ink::route, 0.15});
  for (const double height : {lowest.y, highest.y}) {
    drawing.add(Stroke{{{{left, y_of(height)}, {right, y_of(height)}}}, Ink::grid, 1, 0, 0.4});
    drawing.add(Label{{left - 6, y_of(height)},
                      signed_text(height),
                      kAxisTextSize,
                      Ink::muted,
                      Face::plain,
                      Align::right});
    if (lowest.y == highest.y) break;
  }
  drawing.add(Stroke{{line}, Ink::route, 2});
  drawing.add(Label{{left, bottom + 12}, "0", kAxisTextSize, Ink::muted});
  drawing.add(Label{{right, bottom + 12},
                    "distance " + brief_text(distance),
                    kAxisTextSize,
                    Ink::muted,
                    Face::plain,
                    Align::right});
  return drawing;
}

}  // namespace gridroute::pictures
