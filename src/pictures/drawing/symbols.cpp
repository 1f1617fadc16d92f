#include "pictures/drawing/symbols.hpp"

#include <array>
#include <numbers>

namespace gridroute::pictures {
namespace {

constexpr double kIconSide = 22;
constexpr Point kIconCentre{kIconSide / 2, kIconSide / 2};

// A polygon whose corners lie at `outer` and `inner` in turn.
Polyline star(int corners, double outer, double inner, double turn = 0) {
  Polyline points;
  for (int i = 0; i < corners; ++i) {
    const double angle = (i + turn) * 2 * std::numbers::pi / corners;
    points.push_back(Point{std::sin(angle), -std::cos(angle)} * (i % 2 == 0 ? outer : inner));
  }
  return points;
}

Shape outline_of(MarkKind kind, double radius, Ink ink) {
  const auto box = [&](double half, double rounding) {
    return Box{{-half, -half}, {2 * half, 2 * half}, half * rounding, ink};
  };
  switch (kind) {
    case MarkKind::target:
      return Fill{{star(4, radius * 1.28, radius * 1.28)}, ink};
    case MarkKind::stuck:
      return Fill{{star(8, radius * 1.1, radius * 1.1, 0.5)}, ink};
    case MarkKind::broken:
      return Fill{{star(18, radius * 1.65, radius * 1.05)}, ink};
    case MarkKind::goal:
      return box(radius * 0.95, 0.3);
    case MarkKind::door:
      return box(radius * 1.05, 0);
    case MarkKind::key:
    case MarkKind::wait:
      return box(radius * 0.85, 1);
    case MarkKind::start:
      break;
  }
  return box(radius, 1);
}

KeyEntry tile_entry(Ink ink, std::string meaning) {
  Drawing icon{{kIconSide, kIconSide}};
  icon.add(Box{{2, 2}, {kIconSide - 4, kIconSide - 4}, 2, ink});
  return {std::move(icon), std::move(meaning)};
}

}  // namespace

Drawing badge(MarkKind kind, const std::string& label, double radius) {
  constexpr std::array kInks{Ink::start, Ink::target, Ink::goal,   Ink::wrong,
                             Ink::key,   Ink::door,   Ink::broken, Ink::route};
  const bool light = kind == MarkKind::target || kind == MarkKind::key;
  Drawing drawing;
  drawing.add(
      outline_of(kind, radius + std::fmin(1.5, radius * 0.16), light ? Ink::on_light : Ink::paper));
  drawing.add(outline_of(kind, radius, kInks[static_cast<std::size_t>(kind)]));
  const double arm = radius * 0.38;
  if (kind == MarkKind::stuck) {
    drawing.add(
        Stroke{{{{-arm, -arm}, {arm, arm}}, {{-arm, arm}, {arm, -arm}}}, Ink::paper, radius / 4});
  } else if (kind == MarkKind::wait) {
    const double x = arm * 0.65;
    drawing.add(Stroke{{{{-x, -arm}, {-x, arm}}, {{x, -arm}, {x, arm}}}, Ink::paper, radius / 4});
  } else if (!label.empty() && radius >= 5) {
    drawing.add(Label{{},
                      label,
                      radius * (label.size() > 1 ? 1.05 : 1.25),
                      light ? Ink::on_light : Ink::on_dark,
                      Face::bold,
                      Align::centre});
  }
  return drawing;
}

Polyline arrowhead(Point centre, Point direction, double size) {
  const Point back = centre - direction * (size * 0.45);
  const Point wing = right_of(direction) * (size * 0.52);
  return {centre + direction * (size * 0.6), back + wing, back - wing};
}

std::vector<KeyEntry> key_entries(const Mosaic& mosaic, std::span<const Mark> marks) {
  std::vector<KeyEntry> entries;
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const MarkKind kind = marks[i].kind;
    if (i > 0 && marks[i - 1].kind == kind) continue;
    const bool ordered = kind == MarkKind::target && marks[i].label != "C";
    Drawing icon{{kIconSide, kIconSide}};
    const double radius = kind == MarkKind::broken ? 6 : kind == MarkKind::target ? 7.3 : 8.5;
    icon.place(badge(kind, ordered ? "1" : marks[i].label, radius), kIconCentre);
    entries.push_back(
        {std::move(icon), ordered ? "targets, in order" : std::string(meaning_of(kind))});
  }
  if (mosaic.uses(Ink::reached)) entries.push_back(tile_entry(Ink::reached, "within reach"));
  if (mosaic.uses(mosaic.wall_ink)) entries.push_back(tile_entry(mosaic.wall_ink, "wall"));
  if (mosaic.uses(Ink::solid)) entries.push_back(tile_entry(Ink::solid, "solid"));
  if (mosaic.uses(Ink::cost5)) {
    entries.push_back(tile_entry(Ink::cost4, "cell cost " + std::to_string(mosaic.least_cost) +
                                                 " to " + std::to_string(mosaic.greatest_cost)));
  }
  if (!mosaic.block.is_cell()) {
    entries.push_back(tile_entry(Ink::half, "scaled down: " + std::to_string(mosaic.block.rows) +
                                                " × " + std::to_string(mosaic.block.cols) +
                                                " cells to a dot"));
  }
  return entries;
}

KeyEntry jump_entry(Ink ink) {
  Drawing icon{{kIconSide, kIconSide}};
  icon.add(Stroke{{{{2, 7}, {4, 10}}, {{9.5, 14}, {12.5, 14}}, {{18, 10}, {20, 7}}}, ink, 3});
  return {std::move(icon), "jump"};
}

KeyEntry step_number_entry() {
  Drawing icon = tile_entry(Ink::floor, "").icon;
  icon.add(Label{kIconCentre, "7", 11, Ink::muted, Face::plain, Align::centre});
  return {std::move(icon), "step number"};
}

KeyEntry line_entry(Ink ink, std::string meaning) {
  Drawing icon{{kIconSide, kIconSide}};
  icon.add(Stroke{{{kIconCentre - Point{9, 0}, kIconCentre + Point{3, 0}}}, ink, 3.5});
  icon.add(Fill{{arrowhead(kIconCentre + Point{4, 0}, {1, 0}, 11)}, ink});
  return {std::move(icon), std::move(meaning)};
}

}  // namespace gridroute::pictures
