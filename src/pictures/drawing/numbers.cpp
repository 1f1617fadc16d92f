#include "pictures/drawing/numbers.hpp"

#include <algorithm>
#include <map>

#include "pictures/drawing/font.hpp"

namespace gridroute::pictures {
namespace {

constexpr double kNumberedCell = 20;
constexpr double kSmallestDigits = 9;

// For each cell whose middle is taken, the top corner that the route does not cross: -1 or 1.
std::map<Cell, int> free_corners(const Scene& scene, const Overlay& overlay) {
  std::map<Cell, int> corners;
  for (const Mark& mark : overlay.marks) {
    if (mark.place == 0) corners[mark.cell] = -1;
  }
  for (std::size_t i = 0; scene.route != nullptr && i < scene.route->path.size(); ++i) {
    const std::vector<Cell>& path = scene.route->path;
    const Cell corner{path[i].row - 1, path[i].col - 1};
    const bool crossed =
        (i > 0 && path[i - 1] == corner) || (i + 1 < path.size() && path[i + 1] == corner);
    corners[path[i]] = crossed ? 1 : -1;
  }
  return corners;
}

}  // namespace

Drawing draw_numbers(const Scene& scene, const Mosaic& mosaic, const Overlay& overlay,
                     CellScale scale) {
  const double cell = scale.side();
  const Shading& shading = mosaic.shading;
  if (cell < kNumberedCell) return {};
  double widest = 0;
  for (const double number : shading.numbers) {
    if (number != kInfinity) widest = std::max(widest, text_width(brief_text(number), 1));
  }
  if (widest == 0 || widest * kSmallestDigits > cell - 4) return {};
  const double size = std::max(kSmallestDigits, cell * std::min(0.28, 0.62 / widest));
  const double small = std::max(kSmallestDigits, cell * std::min(0.22, 0.36 / widest));

  const std::map<Cell, int> corners = free_corners(scene, overlay);
  const bool start_is_free = shading.ramp == Ink::cost && !scene.rules.average_costs;
  Drawing drawing;
  for (int tile = 0; tile < std::ssize(shading.numbers); ++tile) {
    const Cell at{tile / mosaic.cols, tile % mosaic.cols};
    if (shading.numbers[tile] == kInfinity || (start_is_free && at == scene.map.trip.start))
      continue;
    Label label{scale.centre(at),
                brief_text(shading.numbers[tile]),
                size,
                legible_on(mosaic.tiles[tile]),
                Face::plain,
                Align::centre};
    if (const auto corner = corners.find(at); corner != corners.end()) {
      const Point edge{(cell - text_width(label.text, small)) / 2 - 2, cell / 2 - small * 0.9};
      label.size = small;
      // No step passes a hexagon's tip.
      const Point tip = scale.lattice.shifts_rows() ? Point{0, -0.45} : Point{-0.45, 0};
      label.at = label.at + (scale.lattice.is_hexagonal()
                                 ? tip * cell
                                 : Point{std::min(cell * 0.3, edge.x) * corner->second,
                                         -std::max(cell * 0.3, edge.y)});
    }
    drawing.add(std::move(label));
  }
  return drawing;
}

Drawing draw_step_numbers(const Scene& scene, const Mosaic& mosaic, CellScale scale) {
  std::map<Cell, std::vector<std::string>> steps;
  const std::vector<Cell>& path = scene.route->path;
  bool crosses_corners = false;
  for (std::size_t i = 1; i < path.size(); ++i) {
    steps[path[i]].push_back(std::to_string(i));
    crosses_corners |=
        std::abs(path[i].row - path[i - 1].row) + std::abs(path[i].col - path[i - 1].col) > 1;
  }
  const double cell = scale.side();
  Drawing drawing;
  for (const auto& [at, numbers] : steps) {
    const Terrain terrain = scene.map.grid.terrain(at);
    const Ink ink =
        terrain == Terrain::wall || terrain == Terrain::solid ? Ink::on_dark : Ink::muted;
    // One to a corner, down the left side first.
    for (std::size_t i = 0; i < std::min<std::size_t>(4, numbers.size()); ++i) {
      const bool right = i >= 2;
      const double down = scale.lattice.is_hexagonal() ? 0.26 : 0.38;
      const Point corner{right ? 0.46 : -0.46, i % 2 == 0 ? -down : down};
      const Point place = scale.centre(at) + corner * cell;
      const double size = std::min(11.0, cell * 0.19);
      if (crosses_corners && !scale.lattice.is_hexagonal()) {
        const double width = text_width(numbers[i], size);
        drawing.add(Box{place + Point{(right ? -width : 0) - 2, -size / 2 - 1},
                        {width + 4, size + 2},
                        2,
                        mosaic.tiles[mosaic.tile_of(at)]});
      }
      drawing.add(
          Label{place, numbers[i], size, ink, Face::plain, right ? Align::right : Align::left});
    }
  }
  return drawing;
}

}  // namespace gridroute::pictures
