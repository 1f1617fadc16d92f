#include "pictures/drawing/map_drawing.hpp"

#include <algorithm>
#include <map>

#include "pictures/drawing/font.hpp"
#include "pictures/drawing/lanes.hpp"
#include "pictures/drawing/numbers.hpp"
#include "pictures/drawing/passages.hpp"
#include "pictures/drawing/route_line.hpp"
#include "pictures/drawing/symbols.hpp"
#include "pictures/scene/marks.hpp"
#include "pictures/scene/relief.hpp"
#include "pictures/strings.hpp"

namespace gridroute::pictures {
namespace {

constexpr double kLargestCell = 76;
constexpr double kThinnestBoard = 16;
constexpr double kSmallestHexagon = 7;
// On smaller cells, dark walls would drown the route.
constexpr double kFineCell = 16;
constexpr std::size_t kMaxNumberedSteps = 50;
// More marks of one kind than this are drawn smaller.
constexpr std::size_t kFewMarks = 60;
// A route with more runs than one for this many square pixels is painted into the tiles.
constexpr double kAreaOfRun = 5;

struct Fit {
  Block block;
  CellScale scale;
};

// Whole pixels for each cell where there is room, or else half a pixel for each tile: a PNG has
// twice the pixels, and so have most screens.
Fit fit_map(const Scene& scene, double room) {
  const Grid& grid = scene.map.grid;
  const int longest = std::max(grid.rows(), grid.cols());
  const double ideal = std::min(kLargestCell, room / longest);
  const int cells_a_tile = ideal >= 0.4 ? 1 : static_cast<int>(std::ceil(0.5 / ideal));
  const double cell = ideal >= 0.7 ? std::round(ideal) : 0.5 / cells_a_tile;
  const auto side = [&](int cells) { return std::max(cell, kThinnestBoard / cells); };
  const auto block = [&](int cells) {
    return side(cells) > cell ? static_cast<int>(std::ceil(0.5 / side(cells))) : cells_a_tile;
  };
  return {{block(grid.rows()), block(grid.cols())},
          CellScale::of({side(grid.cols()), side(grid.rows())}, scene.lattice())};
}

void add_grid_lines(Drawing& drawing, const Grid& grid, double cell) {
  Stroke lines{{}, Ink::grid, 1, 0, cell >= 20 ? 0.3 : 0.18};
  for (int row = 1; row < grid.rows(); ++row) {
    lines.lines.push_back({{0, row * cell}, {drawing.size.x, row * cell}});
  }
  for (int col = 1; col < grid.cols(); ++col) {
    lines.lines.push_back({{col * cell, 0}, {col * cell, drawing.size.y}});
  }
  drawing.add(std::move(lines));
}

Drawing draw_hexagons(const Mosaic& mosaic, const CellScale& scale) {
  std::map<Ink, std::vector<Polyline>> by_ink;
  Stroke rims{{}, Ink::grid, 1, 0, 0.3};
  for (int tile = 0; tile < std::ssize(mosaic.tiles); ++tile) {
    const Polyline& corners = by_ink[mosaic.tiles[tile]].emplace_back(
        scale.hexagon({tile / mosaic.cols, tile % mosaic.cols}));
    if (scale.side() >= 12) rims.lines.emplace_back(corners).push_back(corners[0]);
  }
  Drawing drawing{scale.extent()};
  for (auto& [ink, hexagons] : by_ink) drawing.add(Fill{std::move(hexagons), ink});
  drawing.add(std::move(rims));
  return drawing;
}

Drawing draw_ground(const std::shared_ptr<Mosaic>& mosaic, const Grid& grid,
                    const CellScale& scale) {
  const double cell = scale.side();
  if (scale.lattice.is_hexagonal() && cell >= kSmallestHexagon)
    return draw_hexagons(*mosaic, scale);
  const Point tile_size{scale.size.x * mosaic->block.cols, scale.size.y * mosaic->block.rows};
  Drawing ground{{mosaic->cols * tile_size.x, mosaic->rows * tile_size.y}};
  ground.add(Box{{-1, -1}, ground.size + Point{2, 2}, 1, Ink::grid});
  ground.add(Tiles{mosaic, tile_size});
  if (cell >= (mosaic->is_lit ? 20 : 8) && scale.size.x == scale.size.y)
    add_grid_lines(ground, grid, cell);
  return ground;
}

// Draws the marks that lie under the line, or else those over it. Broken walls lie under it where
// they are large enough to show round it, and a crowd where it would hide it.
void add_marks(Drawing& drawing, const Overlay& overlay, CellScale scale, bool under) {
  const double cell = scale.side();
  Drawing tags;
  for (auto mark = overlay.marks.rbegin(); mark != overlay.marks.rend(); ++mark) {
    const bool broken = mark->kind == MarkKind::broken;
    const bool crowd = overlay.marks_of(mark->kind).size() > kFewMarks;
    if ((broken ? cell >= 40 : crowd && cell < 8) != under) continue;
    const double smallest = std::min(smallest_radius(mark->kind), crowd ? 3 : kInfinity);
    const double radius = std::max(smallest, cell * (broken ? 0.28 : cell < 40 ? 0.33 : 0.27));
    drawing.place(badge(*mark, radius * (mark->place == 0 ? 1 : kCornerBadge)),
                  scale.centre(mark->cell) + corner_of(*mark) * radius);
    if (!mark->tag.empty() && cell >= (crowd ? 2 : 1) * kTaggedCell) {
      tags.place(tag_of(*mark, cell), scale.centre(mark->cell));
    }
  }
  drawing.place(std::move(tags), {});
}

// Returns its entries for the key.
std::vector<KeyEntry> add_route(Drawing& map, const Scene& scene, Mosaic& mosaic,
                                const Overlay& overlay, CellScale scale, const MapStyle& options) {
  if (scene.route == nullptr || scene.route->path.size() < 2) return {};
  const std::vector<Cell>& path = scene.route->path;
  const auto max_runs = static_cast<std::size_t>(options.room * options.room / kAreaOfRun);
  const auto runs =
      lay_out_runs(path, max_runs, overlay.jumps, scene.rules.diagonal, scale.lattice);
  if (runs) {
    map.place(route_line(path, *runs, scale, options.line), {});
  } else {
    paint_route(mosaic, *scene.route);
  }
  return route_entries(options.line, runs && has_jump(*runs));
}

// 1, 2, 5, 10, 20 and so on: the first that spans `pixels`.
int tick_interval(double cell, double pixels) {
  for (int power = 1;; power *= 10) {
    for (const int factor : {1, 2, 5}) {
      if (power * factor * cell >= pixels) return power * factor;
    }
  }
}

// The row and column numbers, so that a cell named in a message can be found.
Drawing with_rulers(Drawing map, const Grid& grid, CellScale scale) {
  constexpr double kSize = 11;
  const auto width_of = [](int cells) { return text_width(std::to_string(cells - 1), kSize); };
  // Marks overhang small cells.
  const double gap = scale.side() >= 24 ? 7 : 13;
  const Point origin{std::ceil(width_of(grid.rows()) + gap + 1), kSize + gap};
  Drawing drawing{origin + map.size + Point{gap - 6, gap - 6}};
  const double airy = scale.side() >= 24 ? 0 : 40;
  const int row_interval = tick_interval(scale.size.y, kSize + 4 + airy);
  for (int row = 0; row < grid.rows(); row += row_interval) {
    drawing.add(Label{origin + Point{-gap, scale.centre({row, 0}).y}, std::to_string(row), kSize,
                      Ink::muted, Face::plain, Align::right});
  }
  const int col_interval = tick_interval(scale.size.x, width_of(grid.cols()) + 6 + airy);
  for (int col = 0; col < grid.cols(); col += col_interval) {
    const double x = scale.centre({0, col}).x;
    if (col > 0 && origin.x + x + width_of(col + 1) / 2 > drawing.size.x) break;
    drawing.add(Label{{origin.x + x, kSize / 2 + 1},
                      std::to_string(col),
                      kSize,
                      Ink::muted,
                      Face::plain,
                      Align::centre});
  }

  drawing.place(std::move(map), origin);
  return drawing;
}

}  // namespace

MapDrawing draw_map(const Scene& scene, const MapStyle& options) {
  const Grid& grid = scene.map.grid;
  const auto [block, scale] = fit_map(scene, options.room);
  const auto mosaic = std::make_shared<Mosaic>(make_lit_mosaic(scene, block));
  const double cell = scale.side();
  if (cell < kFineCell && block.is_cell() && scene.field == nullptr && !mosaic->is_lit) {
    recolour_walls(*mosaic, cell < 3 ? Ink::half : Ink::dense);
  }
  if (cell < kFencedCell) {
    tint_fenced(*mosaic);
    mosaic->sides.clear();
  }
  const Overlay overlay = make_overlay(scene, *mosaic, options.stuck);
  Drawing numbers = draw_numbers(scene, *mosaic, overlay, scale);
  const std::vector<KeyEntry> map_key = map_entries(*mosaic, overlay, !numbers.items.empty());

  Drawing map;
  map.place(draw_sides(mosaic->sides, mosaic->cols, scale, mosaic->fence_ink()), {});
  map.place(draw_bodies(overlay, grid, scale), {});
  map.place(draw_links(overlay.links, scale), {});
  map.place(draw_others(overlay.others, scale), {});
  add_marks(map, overlay, scale, true);
  map.place(std::move(numbers), {});
  MapDrawing board{{}, add_route(map, scene, *mosaic, overlay, scale, options)};
  const bool has_steps = !board.key.empty();
  board.key.insert(board.key.end(), map_key.begin(), map_key.end());
  if (has_steps && mosaic->shading.numbers.empty() && overlay.bodies.empty() &&
      overlay.others.empty() && cell >= 44 && scene.route->path.size() <= kMaxNumberedSteps) {
    map.place(draw_step_numbers(scene, *mosaic, scale), {});
    board.key.push_back(step_number_entry());
  }
  add_marks(map, overlay, scale, false);
  // Only now, since the route may have been painted into the tiles.
  Drawing ground = draw_ground(mosaic, grid, scale);
  ground.place(std::move(map), {});
  board.drawing = with_rulers(std::move(ground), grid, scale);
  return board;
}

}  // namespace gridroute::pictures
