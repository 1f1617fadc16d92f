#include "pictures/drawing/key.hpp"

#include <algorithm>

#include "pictures/drawing/font.hpp"
#include "pictures/drawing/passages.hpp"
#include "pictures/drawing/symbols.hpp"

namespace gridroute::pictures {
namespace {

constexpr Point kIconCentre{kIconSide / 2, kIconSide / 2};

KeyEntry entry_of(std::string meaning, std::initializer_list<Shape> shapes) {
  KeyEntry entry{{{kIconSide, kIconSide}}, std::move(meaning)};
  for (const Shape& shape : shapes) entry.icon.add(shape);
  return entry;
}

KeyEntry tile_entry(Ink ink, std::string meaning) {
  return entry_of(std::move(meaning), {Box{{2, 2}, {kIconSide - 4, kIconSide - 4}, 2, ink}});
}

KeyEntry number_entry(Ink tile, Ink ink, std::string meaning) {
  KeyEntry entry = tile_entry(tile, std::move(meaning));
  entry.icon.add(Label{kIconCentre, "7", 11, ink, Face::plain, Align::centre});
  return entry;
}

void add_mark_entries(std::vector<KeyEntry>& entries, const Overlay& overlay) {
  for (std::size_t i = 0; i < overlay.marks.size(); ++i) {
    Mark mark = overlay.marks[i];
    if (i > 0 && overlay.marks[i - 1].kind == mark.kind) continue;
    KeyEntry entry = entry_of(overlay.meaning_of(mark.kind), {});
    if (mark.kind == MarkKind::target && mark.label != "C") {
      mark.label = "1";
      entry.meaning = "targets, in order";
    }
    const double radius = mark.kind == MarkKind::broken   ? 6
                          : mark.kind == MarkKind::target ? 7.3
                                                          : 8.5;
    const Point back = mark.kind == MarkKind::heading
                           ? unit(point_of(offset_of(mark.way))) * (radius * 1.45)
                           : Point{};
    entry.icon.place(badge(mark, radius), kIconCentre - back);
    entries.push_back(std::move(entry));
  }
  if (!overlay.links.empty()) {
    entries.push_back(entry_of(
        overlay.meaning_of_links(),
        {Box{{1, 8}, {6, 6}, 3, Ink::portal}, Stroke{{{{4, 11}, {16, 11}}}, Ink::portal, 1.6},
         Fill{{arrowhead({17, 11}, {1, 0}, 7.5)}, Ink::portal}}));
  }
  if (!overlay.bodies.empty()) {
    entries.push_back(entry_of(
        "the walker", {Stroke{{{{3, 3}, {19, 3}, {19, 19}, {3, 19}, {3, 3}}}, Ink::route, 2}}));
  }
}

void add_side_entries(std::vector<KeyEntry>& entries, const Mosaic& mosaic) {
  const auto add_if = [&](Sides example, const char* meaning, auto is_alike) {
    if (std::none_of(mosaic.sides.begin(), mosaic.sides.end(), is_alike)) return;
    KeyEntry entry = tile_entry(Ink::floor, meaning);
    entry.icon.place(draw_sides({&example, 1}, 1, {{20, 20}}, mosaic.fence_ink()), {1, 1});
    entries.push_back(std::move(entry));
  };
  const std::uint8_t right = bit_of(Direction::right);
  add_if({0, static_cast<std::uint8_t>(15 - right)}, "one way",
         [](Sides sides) { return sides.only_exit().has_value(); });
  add_if({right, 0}, "wall between cells", [](Sides sides) { return sides.walls != 0; });
  add_if({0, right}, "no way out on this side",
         [](Sides sides) { return sides.closed != 0 && !sides.only_exit(); });
}

// A swatch for each band, over as many of their numbers as fit.
KeyEntry scale_entry(const Shading& shading) {
  constexpr double kSize = 11;
  const Scale& scale = shading.scale;
  const std::vector<std::string> labels = scale.labels();
  const std::size_t bands = scale.floors.size();
  const std::size_t last = scale.is_exact ? bands - 1 : bands;
  double widest = 0;
  for (const std::string& label : labels) widest = std::max(widest, text_width(label, kSize));
  const double width = std::min(std::max(18.0, widest + 10), 320.0 / static_cast<double>(bands));
  const double inset = scale.is_exact ? width / 2 : 0;
  const double left = std::ceil(std::max(2.0, text_width(labels[0], kSize) / 2 - inset));
  const auto x_of = [&](std::size_t band) {
    return left + std::round(static_cast<double>(band) * width);
  };

  Drawing icon{
      {std::max(x_of(bands) + 2, x_of(last) + inset + text_width(labels[last], kSize) / 2), 36}};
  icon.add(Box{{left - 1, 2}, {x_of(bands) - left + 2, 18}, 1, Ink::edge});
  const auto interval = static_cast<std::size_t>(std::ceil((widest + 9) / width));
  for (std::size_t band = 0; band <= last; ++band) {
    const double x = x_of(band);
    if (band < bands) icon.add(Box{{x, 3}, {x_of(band + 1) - x, 16}, 0, shading.ink_of(band)});
    if (band != last && (band % interval != 0 || band + interval > last)) continue;
    if (!scale.is_exact) icon.add(Stroke{{{{x, 20}, {x, 22.5}}}, Ink::muted});
    icon.add(Label{{x + inset, 29}, labels[band], kSize, Ink::muted, Face::plain, Align::centre});
  }
  return {std::move(icon), shading.meaning};
}

}  // namespace

std::vector<KeyEntry> map_entries(const Mosaic& mosaic, const Overlay& overlay, bool numbered) {
  std::vector<KeyEntry> entries;
  add_mark_entries(entries, overlay);
  if (mosaic.block.is_cell()) add_side_entries(entries, mosaic);
  const auto add_if_used = [&](Ink ink, const char* meaning) {
    if (mosaic.uses(ink)) entries.push_back(tile_entry(ink, meaning));
  };
  const Shading& shading = mosaic.shading;
  add_if_used(Ink::swept, "swept by the walker");
  add_if_used(Ink::best, "on a best route");
  add_if_used(Ink::best_wall, "wall on a best route");
  add_if_used(Ink::reached, "within reach");
  add_if_used(Ink::fenced, "has closed exits");
  if (overlay.marks_of(MarkKind::blocked).empty()) add_if_used(Ink::blocked, "blocked");
  if (numbered && shading.on_walls) {
    entries.push_back(number_entry(mosaic.wall_ink, Ink::on_dark, shading.meaning_of_walls()));
  } else {
    add_if_used(mosaic.wall_ink, "wall");
  }
  add_if_used(Ink::solid, "solid");
  if (shading.ramp == Ink::heat && mosaic.uses(Ink::floor)) {
    entries.push_back(
        entry_of(shading.most == kInfinity ? "out of reach"
                                           : "not reached by cost " + brief_text(shading.most),
                 {Box{{2, 2}, {18, 18}, 2, Ink::edge}, Box{{3, 3}, {16, 16}, 1, Ink::floor}}));
  }
  if (!mosaic.block.is_cell()) {
    entries.push_back(tile_entry(Ink::half, "scaled down: " + std::to_string(mosaic.block.rows) +
                                                " × " + std::to_string(mosaic.block.cols) +
                                                " cells to a dot"));
  }
  if (mosaic.is_lit) {
    entries.push_back(
        entry_of("relief, lit from the top left",
                 {Box{{2, 2}, {18, 18}, 2, shade(Ink::relief, 2)},
                  Fill{{{{3, 3}, {19, 3}, {3, 19}}}, shade(Ink::relief, kShades - 2)}}));
  }
  if (shading.needs_scale()) entries.push_back(scale_entry(shading));
  return entries;
}

std::vector<KeyEntry> route_entries(Ink ink, bool has_jump) {
  std::vector<KeyEntry> entries{
      entry_of(ink == Ink::route ? "route" : "wrong route",
               {Stroke{{{kIconCentre - Point{9, 0}, kIconCentre + Point{3, 0}}}, ink, 3.5},
                Fill{{arrowhead(kIconCentre + Point{4, 0}, {1, 0}, 11)}, ink}})};
  if (has_jump) {
    entries.push_back(entry_of(
        "jump",
        {Stroke{{{{2, 7}, {4, 10}}, {{9.5, 14}, {12.5, 14}}, {{18, 10}, {20, 7}}}, ink, 3}}));
  }
  return entries;
}

std::vector<KeyEntry> lesson_entries(bool is_stuck, bool has_rival) {
  std::vector<KeyEntry> entries = route_entries(Ink::wrong, false);
  if (is_stuck) {
    entries[0].meaning = "as far as the wrong search gets";
    entries.push_back(entry_of("where it is stuck", {Box{{1, 1}, {20, 20}, 10, Ink::wrong},
                                                     Box{{4, 4}, {14, 14}, 7, Ink::paper}}));
  }
  if (has_rival) {
    entries.push_back(
        entry_of("where it shuts the right route out",
                 {Stroke{{{{3, 3}, {19, 3}, {19, 19}, {3, 19}, {3, 3}}}, Ink::door, 3}}));
  }
  return entries;
}

KeyEntry step_number_entry() { return number_entry(Ink::floor, Ink::muted, "step number"); }

}  // namespace gridroute::pictures
