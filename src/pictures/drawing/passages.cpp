#include "pictures/drawing/passages.hpp"

#include <algorithm>

#include "pictures/drawing/symbols.hpp"

namespace gridroute::pictures {
namespace {

// Broad, so that it shows round the route and behind a number.
Polyline one_way_arrow(Point centre, Point way, double cell) {
  if (cell < 12) return arrowhead(centre, way, cell * 0.8);
  Polyline corners{{0.44, 0},     {0.04, 0.38},  {0.04, 0.19}, {-0.4, 0.19},
                   {-0.4, -0.19}, {0.04, -0.19}, {0.04, -0.38}};
  for (Point& corner : corners)
    corner = centre + (way * corner.x + right_of(way) * corner.y) * cell;
  return corners;
}

}  // namespace

Drawing draw_sides(std::span<const Sides> sides, int cols, CellScale scale, Ink wall_ink) {
  const double cell = scale.side();
  Fill arrows{{}, Ink::grid, cell < 12 ? 0.8 : 0.5};
  Stroke bars{{}, Ink::wrong, std::max(1.0, cell * 0.06)};
  Stroke walls{{}, wall_ink, std::max(1.0, cell * 0.08)};
  for (int i = 0; i < std::ssize(sides); ++i) {
    const Point centre = scale.centre({i / cols, i % cols});
    const auto exit = sides[i].only_exit();
    for (const Direction direction : kDirections) {
      const Point way = point_of(offset_of(direction));
      const auto across = [&](double out, double half) {
        const Point middle = centre + way * (out * cell);
        return Polyline{middle - right_of(way) * (half * cell),
                        middle + right_of(way) * (half * cell)};
      };
      if ((sides[i].walls & bit_of(direction)) != 0) walls.lines.push_back(across(0.5, 0.5));
      if (exit == direction) arrows.polygons.push_back(one_way_arrow(centre, way, cell));
      // A bracket, inside the cell that may not be left that way.
      if (!exit && (sides[i].closed & bit_of(direction)) != 0) {
        const Polyline tips = across(0.3, 0.34);
        const Polyline back = across(0.42, 0.34);
        bars.lines.push_back({tips[0], back[0], back[1], tips[1]});
      }
    }
  }
  Drawing drawing;
  drawing.add(std::move(arrows));
  drawing.add(std::move(bars));
  drawing.add(std::move(walls));
  return drawing;
}

Drawing draw_links(std::span<const Link> links, CellScale scale) {
  const double cell = scale.side();
  Stroke lines{{}, Ink::portal, std::max(1.2, cell * 0.04)};
  Fill heads{{}, Ink::portal};
  Drawing drawing;
  Drawing costs;
  for (const Link& link : links) {
    // It stops short of the middles, which hold numbers and marks.
    const Point from = scale.centre(link.from);
    const Point to = scale.centre(link.to);
    const Point inset = unit(to - from) * (cell * 0.3);
    Polyline arc = jump_arc(from + inset, to - inset, cell);
    const double tail = std::max(2.0, cell * 0.1);
    const double head = std::max(6.0, cell * 0.26);
    heads.polygons.push_back(arrowhead(arc.back(), unit(arc.back() - arc[arc.size() - 3]), head));
    drawing.add(Box{arc.front() - Point{tail, tail}, Point{tail, tail} * 2, tail, Ink::portal});
    if (cell >= kTaggedCell) {
      costs.place(tag_of({{}, MarkKind::portal, {}, link_tag(link)}, cell), from);
    }
    lines.lines.push_back(std::move(arc));
  }
  drawing.add(std::move(lines));
  drawing.add(std::move(heads));
  drawing.place(std::move(costs), {});
  return drawing;
}

Drawing draw_others(std::span<const core::TimedRoute> others, CellScale scale) {
  const double cell = scale.side();
  Drawing drawing;
  for (std::size_t i = 0; i < others.size(); ++i) {
    // Each keeps to a track of its own, beside the middle that the route takes.
    constexpr std::array kTracks{0.17, -0.17, 0.29, -0.29};
    const Point track = Point{cell, cell} * kTracks[i % kTracks.size()];
    const std::vector<Cell>& path = others[i].path;
    Stroke stroke{
        {{scale.centre(path[0]) + track}}, ink_of_other(i), std::max(1.0, cell * 0.06), 0, 0.8};
    for (const Run& run : lay_out_runs(path, path.size(), {}, Diagonal::none, scale.lattice)
                              .value_or(std::vector<Run>{})) {
      const Point to = scale.centre(path[run.last]) + track;
      if (run.wraps) {
        stroke.lines.back().push_back(stroke.lines.back().back() + stub_of(run, scale));
        stroke.lines.push_back({to - stub_of(run, scale)});
      }
      stroke.lines.back().push_back(to);
    }
    drawing.add(std::move(stroke));
  }
  return drawing;
}

Drawing draw_bodies(const Overlay& overlay, const Grid& grid, CellScale scale) {
  Stroke outlines{{}, Ink::route, std::max(1.5, scale.side() * 0.05)};
  for (const Cell cell : overlay.bodies) {
    // On a goal it may not fit the map.
    const auto cells = [](int side, int room) { return std::min(side, room) - 0.2; };
    const Point a = scale.centre(cell) - scale.size * 0.4;
    const Point b =
        a + Point{cells(scale.lattice.body().col, grid.cols() - cell.col) * scale.size.x,
                  cells(scale.lattice.body().row, grid.rows() - cell.row) * scale.size.y};
    outlines.lines.push_back({a, {b.x, a.y}, b, {a.x, b.y}, a});
  }
  Drawing drawing;
  drawing.add(std::move(outlines));
  return drawing;
}

}  // namespace gridroute::pictures
