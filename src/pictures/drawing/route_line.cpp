#include "pictures/drawing/route_line.hpp"

#include <algorithm>

#include "pictures/drawing/symbols.hpp"

namespace gridroute::pictures {
namespace {

// On smaller cells a line has no room for bends, and arrows on every step would hide it.
constexpr double kRoomyCell = 10;
constexpr double kMaxArrows = 60;
constexpr std::size_t kMaxDashes = 20'000;

struct Piece {
  Point from;
  Point to;
  /// How many steps it stands for.
  int steps;
  /// The middle of its first step, and the way to the middle of the next.
  Point middle;
  Point stride;
  bool in_air = false;
  /// It comes back in at an edge, so no line leads to it.
  bool comes_back = false;
};

struct Pen {
  double width;
  double lane;
  double rounding;
  double arrow;
};

// A route that fills much of a large map needs a finer line.
Pen pen_for(double cell, std::size_t steps) {
  const double thinnest = steps > 100000 ? 1 : steps > 4000 ? 1.8 : 2.6;
  const double width = std::max(thinnest, cell * (cell < 30 ? 0.15 : 0.1));
  return {width, std::max(cell * kLaneWidth, width * 1.6), cell >= kRoomyCell ? cell * 0.28 : 0,
          std::max(width * 2.5, cell >= kRoomyCell ? 8.0 : 10.0)};
}

void add_jump(std::vector<Piece>& pieces, const Polyline& arc) {
  for (std::size_t i = 1; i < arc.size(); ++i) {
    if (arc[i] == arc[i - 1]) continue;
    pieces.push_back(
        {arc[i - 1], arc[i], i == arc.size() / 2 ? 1 : 0, arc[i], arc[i] - arc[i - 1], true});
  }
}

std::vector<Piece> pieces_of(std::span<const Cell> path, std::span<const Run> runs, CellScale scale,
                             double lane) {
  std::vector<Piece> pieces;
  for (const Run& run : runs) {
    const Cell first = path[run.first];
    const Cell last = path[run.last];
    const Point from = scale.centre(first) + run.first_shift * lane;
    const Point to = scale.centre(last) + run.last_shift * lane;
    if (run.is_jump) {
      add_jump(pieces, jump_arc(from, to, scale.side()));
      continue;
    }
    if (run.wraps) {
      const Point stub = stub_of(run, scale);
      pieces.push_back({from, from + stub, 1, from + stub * 0.8, stub});
      pieces.push_back({to - stub, to, 1, to - stub * 0.8, stub, false, true});
      continue;
    }
    const Point stride = scale.stride(run.step);
    const Point across = right_of(unit(stride));
    const Point middle =
        scale.centre(first) + stride * 0.5 + across * (dot(run.first_shift, across) * lane);
    pieces.push_back({from, to,
                      static_cast<int>(std::lround(
                          length(scale.centre(last) - scale.centre(first)) / length(stride))),
                      middle, stride});
  }
  return pieces;
}

// Points that the eye could not tell apart are left out.
std::vector<Polyline> lines_through(const std::vector<Piece>& pieces) {
  std::vector<Polyline> lines{{pieces.front().from}};
  for (const Piece& piece : pieces) {
    if (piece.comes_back) lines.push_back({piece.from});
    for (const Point point : {piece.from, piece.to}) {
      if (length(point - lines.back().back()) > 0.4) lines.back().push_back(point);
    }
  }
  for (Polyline& line : lines) {
    if (line.size() == 1) line.push_back(line[0] + Point{0.01, 0});
  }
  return lines;
}

// On roomy cells, an arrow lies on the edge between two cells, clear of their marks.
std::vector<Polyline> arrows_between_cells(const std::vector<Piece>& pieces, double cell,
                                           const Pen& pen) {
  const int interval = cell >= 30 ? 1 : cell >= 18 ? 2 : 4;
  std::vector<Polyline> arrows;
  int steps = 0;
  for (const Piece& piece : pieces) {
    for (int step = 0; step < piece.steps; ++step) {
      if (steps++ % interval != interval / 2) continue;
      arrows.push_back(
          arrowhead(piece.middle + piece.stride * step, unit(piece.stride), pen.arrow));
    }
  }
  return arrows;
}

// On small cells, arrows go where the line is nearly straight, and so has a way to point.
std::vector<Polyline> arrows_along(const Polyline& line, const Pen& pen, double most) {
  double total = 0;
  for (std::size_t i = 1; i < line.size(); ++i) total += length(line[i] - line[i - 1]);
  const double interval = std::max(pen.arrow * 9, total / most);
  std::size_t index = 1;
  double passed = 0;
  const auto point_at = [&](double distance) {
    while (index + 1 < line.size() && passed + length(line[index] - line[index - 1]) < distance) {
      passed += length(line[index] - line[index - 1]);
      ++index;
    }
    return line[index - 1] + unit(line[index] - line[index - 1]) * (distance - passed);
  };
  std::vector<Polyline> arrows;
  const double span = 3 * pen.arrow;
  for (double distance = interval / 3; distance + span + pen.arrow < total;) {
    const Point tail = point_at(distance);
    const Point middle = point_at(distance + span / 2);
    const Point tip = point_at(distance + span);
    const bool straight = length(tip - tail) > 0.68 * span;
    if (straight) arrows.push_back(arrowhead(middle, unit(tip - tail), pen.arrow));
    distance += straight ? interval : span;
  }
  return arrows;
}

// The gaps that make a jump a dashed line.
Stroke dashes(const std::vector<Piece>& pieces, const Pen& pen) {
  Stroke gaps{{}, Ink::floor, pen.width * 0.7};
  const double interval = pen.width * 2.6;
  double ahead = interval;
  for (const Piece& piece : pieces) {
    if (!piece.in_air) continue;
    const Point across = right_of(unit(piece.stride)) * (pen.width * 0.42);
    const double span = length(piece.stride);
    for (; ahead < span && gaps.lines.size() < kMaxDashes; ahead += interval) {
      const Point middle = piece.from + piece.stride * (ahead / span);
      gaps.lines.push_back({middle - across, middle + across});
    }
    ahead -= span;
  }
  return gaps;
}

// Redraws the straight parts of the upright pieces with their rims, so that they bridge the rest.
void add_bridges(Drawing& drawing, const std::vector<Piece>& pieces, const Pen& pen, double rim,
                 Ink ink) {
  Stroke rims{{}, Ink::floor, rim};
  Stroke decks{{}, ink, pen.width};
  for (const Piece& piece : pieces) {
    if (piece.steps < 2 || piece.stride.x != 0) continue;
    const Point along = unit(piece.stride);
    rims.lines.push_back(
        {piece.from + along * (pen.rounding + rim), piece.to - along * (pen.rounding + rim)});
    decks.lines.push_back({piece.from + along * pen.rounding, piece.to - along * pen.rounding});
  }
  drawing.add(std::move(rims));
  drawing.add(std::move(decks));
}

}  // namespace

Polyline jump_arc(Point from, Point to, double cell) {
  const double span = length(to - from);
  const Point bow = right_of(to - from) * std::min(0.25, 0.9 * cell / span);
  return flattened(Polyline{from, (from + to) * 0.5 + bow, to}, span);
}

Drawing route_line(std::span<const Cell> path, std::span<const Run> runs, CellScale scale,
                   Ink ink) {
  Drawing drawing;
  if (runs.empty()) return drawing;
  const double cell = scale.side();
  const Pen pen = pen_for(cell, path.size());
  const std::vector<Piece> pieces = pieces_of(path, runs, scale, pen.lane);
  const std::vector<Polyline> lines = lines_through(pieces);
  const double rim = pen.width + std::clamp(pen.width, 1.5, 3.5);
  drawing.add(Stroke{lines, Ink::floor, rim, pen.rounding});
  drawing.add(Stroke{lines, ink, pen.width, pen.rounding});
  const bool roomy = cell >= kRoomyCell;
  if (roomy) add_bridges(drawing, pieces, pen, rim, ink);
  drawing.add(dashes(pieces, pen));
  if (roomy) drawing.add(Fill{arrows_between_cells(pieces, cell, pen), ink});
  for (std::size_t i = 0; !roomy && i < lines.size(); ++i)
    drawing.add(
        Fill{arrows_along(lines[i], pen, kMaxArrows / static_cast<double>(lines.size())), ink});
  return drawing;
}

}  // namespace gridroute::pictures
