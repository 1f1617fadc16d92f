#include "pictures/drawing/symbols.hpp"

#include <array>
#include <numbers>

#include "pictures/drawing/font.hpp"

namespace gridroute::pictures {
namespace {

struct Look {
  Ink fill;
  Ink letters;
  Ink rim;
  double smallest_radius;
};

// By kind.
constexpr std::array<Look, kMarkKinds> kLooks{{
    {Ink::start, Ink::on_dark, Ink::paper, 8.5},
    {Ink::target, Ink::on_light, Ink::on_light, 8.5},
    {Ink::goal, Ink::on_dark, Ink::paper, 8.5},
    {Ink::waypoint, Ink::on_light, Ink::on_light, 8.5},
    {Ink::wrong, Ink::paper, Ink::paper, 8.5},  // nearest
    {Ink::wrong, Ink::paper, Ink::paper, 8.5},  // stuck
    {Ink::key, Ink::on_light, Ink::on_light, 8.5},
    {Ink::door, Ink::on_dark, Ink::paper, 8.5},
    {Ink::portal, Ink::text, Ink::paper, 8.5},
    {Ink::blocked, Ink::on_dark, Ink::blocked, 2},
    {Ink::portal, Ink::on_dark, Ink::paper, 7},       // other start
    {Ink::portal, Ink::on_dark, Ink::paper, 7},       // other end
    {Ink::on_dark, Ink::on_light, Ink::on_light, 7},  // timed
    {Ink::on_dark, Ink::blocked, Ink::blocked, 5},    // closing
    {Ink::paper, Ink::text, Ink::edge, 2},            // described
    {Ink::key, Ink::on_light, Ink::on_light, 12},     // held
    {Ink::goal, Ink::on_dark, Ink::paper, 8.5},       // heading
    {Ink::broken, Ink::on_dark, Ink::paper, 5.5},
    {Ink::route, Ink::paper, Ink::paper, 8.5},  // wait
    {Ink::paper, Ink::route, Ink::route, 12},   // crossing
}};

// A polygon whose corners lie at `outer` and `inner` in turn.
Polyline star(int corners, double outer, double inner, double turn = 0) {
  Polyline points;
  for (int i = 0; i < corners; ++i) {
    const double angle = (i + turn) * 2 * std::numbers::pi / corners;
    points.push_back(Point{std::sin(angle), -std::cos(angle)} * (i % 2 == 0 ? outer : inner));
  }
  return points;
}

Box rounded_square(double half, double rounding, Ink ink) {
  return {{-half, -half}, {2 * half, 2 * half}, half * rounding, ink};
}

// `rim` is how far it reaches past a badge of that radius.
Shape outline_of(const Mark& mark, double radius, double rim, Ink ink) {
  const double reach = radius + rim;
  switch (mark.kind) {
    case MarkKind::target:
      return Fill{{star(4, reach * 1.28, reach * 1.28)}, ink};
    case MarkKind::waypoint:
      return Fill{{star(5, reach * 1.12, reach * 1.12)}, ink};
    case MarkKind::nearest:
    case MarkKind::stuck:
      return Fill{{star(8, reach * 1.1, reach * 1.1, 0.5)}, ink};
    case MarkKind::broken:
      return Fill{{star(18, reach * 1.65, reach * 1.05)}, ink};
    case MarkKind::heading: {
      const Point way = unit(point_of(offset_of(mark.way)));
      return Fill{{arrowhead(way * (radius * 1.45), way, radius + 2.5 * rim)}, ink};
    }
    case MarkKind::goal:
    case MarkKind::other_end:
    case MarkKind::crossing:
    case MarkKind::described:
      return rounded_square(reach * 0.95, 0.3, ink);
    case MarkKind::door:
      return rounded_square(reach * 1.05, 0, ink);
    case MarkKind::blocked:
      return rounded_square(radius, 0, ink);
    case MarkKind::key:
    case MarkKind::held:
    case MarkKind::timed:
    case MarkKind::closing:
    case MarkKind::other_start:
    case MarkKind::wait:
      return rounded_square(reach * 0.85, 1, ink);
    case MarkKind::portal:
      return rounded_square(reach * 1.1, 1, ink);
    case MarkKind::start:
      break;
  }
  return rounded_square(reach, 1, ink);
}

// What a badge without a label bears instead.
std::vector<Polyline> sign_of(MarkKind kind, double arm) {
  if (kind == MarkKind::stuck || kind == MarkKind::blocked) {
    if (kind == MarkKind::blocked) arm *= 1.6;
    return {{{-arm, -arm}, {arm, arm}}, {{-arm, arm}, {arm, -arm}}};
  }
  const double x = arm * 0.65;
  if (kind == MarkKind::wait) return {{{-x, -arm}, {-x, arm}}, {{x, -arm}, {x, arm}}};
  if (kind == MarkKind::closing) return {{{-arm, 0}, {arm, 0}}};
  if (kind == MarkKind::timed) return {{{0, -arm * 1.35}, {}, {arm, x}}};
  return {};
}

}  // namespace

Drawing badge(const Mark& mark, double radius) {
  const Look& look = kLooks[static_cast<std::size_t>(mark.kind)];
  Drawing drawing;
  drawing.add(outline_of(mark, radius, std::fmin(1.5, radius * 0.16), look.rim));
  drawing.add(outline_of(mark, radius, 0, mark.ink.value_or(look.fill)));
  if (mark.kind == MarkKind::portal) drawing.add(rounded_square(radius * 0.78, 1, Ink::paper));
  drawing.add(Stroke{sign_of(mark.kind, radius * 0.38), look.letters,
                     radius / (mark.kind == MarkKind::timed ? 6 : 4)});
  if (!mark.label.empty() && radius >= 5) {
    const auto length = static_cast<double>(mark.label.size());
    const double size = length == 1 ? 1.25 : 2.1 / length;
    drawing.add(Label{{},
                      mark.label,
                      radius * size * (mark.kind == MarkKind::portal ? 0.9 : 1),
                      look.letters,
                      Face::bold,
                      Align::centre});
  }
  return drawing;
}

double smallest_radius(MarkKind kind) {
  return kLooks[static_cast<std::size_t>(kind)].smallest_radius;
}

Point corner_of(const Mark& mark) {
  if (mark.place == 0) return {};
  return {mark.place % 2 == 1 ? 1.1 : -1.1, mark.place <= 2 ? 1.1 : -1.1};
}

Drawing tag_of(const Mark& mark, double cell) {
  const double size = std::fmax(9, cell * 0.17);
  const Point half{text_width(mark.tag, size) / 2 + size * 0.4, size * 0.62};
  const Point centre{0, cell * (mark.kind == MarkKind::wait ? -0.42 : 0.42)};
  Drawing drawing;
  drawing.add(Box{centre - half, half * 2, half.y, Ink::text});
  drawing.add(Label{centre, mark.tag, size, Ink::paper, Face::plain, Align::centre});
  return drawing;
}

Polyline arrowhead(Point centre, Point direction, double size) {
  const Point back = centre - direction * (size * 0.45);
  const Point wing = right_of(direction) * (size * 0.52);
  return {centre + direction * (size * 0.6), back + wing, back - wing};
}

}  // namespace gridroute::pictures
