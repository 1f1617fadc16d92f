#include "pictures/terminal/mark_text.hpp"

#include <array>

namespace gridroute::pictures {
namespace {

constexpr std::string_view kPortalText = "1;38;5;231;48;5;62";
// The key lists tags and links one by one, if they are no more than this.
constexpr std::size_t kMaxListed = 9;

struct MarkText {
  /// Before the label.
  std::string_view prefix;
  std::string_view colour;
};

// By kind.
constexpr std::array<MarkText, kMarkKinds> kMarkText{{
    {"", "1;38;5;231;48;5;29"},   // start
    {"", "1;38;5;16;48;5;214"},   // target
    {"", "1;38;5;231;48;5;126"},  // goal
    {"W", "1;38;5;16;48;5;117"},  // waypoint
    {"", "1;38;5;231;48;5;130"},  // nearest
    {},                           // stuck
    {"", "1;38;5;16;48;5;227"},   // key
    {"", "1;38;5;231;48;5;94"},   // door
    {"@", kPortalText},
    {},                            // blocked
    {"s", kPortalText},            // other start
    {"g", kPortalText},            // other end
    {"?", "1;38;5;16;48;5;252"},   // timed
    {"-", "1;38;5;231;48;5;95"},   // closing
    {"", kGreyText},               // described
    {"", "1;38;5;16;48;5;227"},    // held
    {"!", "1;38;5;231;48;5;126"},  // heading
    {"*", "1;38;5;16;48;5;202"},   // broken
    {"=", kRouteText},             // wait
    {"|", kRouteText},             // crossing
}};

}  // namespace

Span mark_span(const Mark& mark, const Mosaic& mosaic) {
  const auto [prefix, colour] = kMarkText[static_cast<std::size_t>(mark.kind)];
  // Digits already stand for numbers on such a map.
  const bool has_digits = !mosaic.shading.numbers.empty();
  Span span{mark.kind == MarkKind::target && mark.label != "C" && has_digits ? "C" : "", colour};
  span.text.append(prefix).append(mark.label);
  if (mark.kind == MarkKind::heading) span.text += step_code(offset_of(mark.way));
  return span;
}

Span link_span(char end, std::size_t index, const Overlay& overlay) {
  return {end + (overlay.links.size() <= kMaxListed ? std::to_string(index + 1) : ""), kPortalText};
}

std::vector<KeyItem> mark_items(const Overlay& overlay, const Mosaic& mosaic) {
  std::vector<KeyItem> items;
  for (std::size_t index = 0; index < kMarkKinds; ++index) {
    const auto kind = static_cast<MarkKind>(index);
    const std::span<const Mark> marks = overlay.marks_of(kind);
    if (marks.empty() || kind == MarkKind::blocked) continue;
    const auto add_range = [&](const std::string& last, const char* meaning) {
      items.emplace_back(mark_span({{}, kind, "1"}, mosaic), meaning);
      items.back().first.text += '-' + mark_span({{}, kind, last}, mosaic).text;
    };
    if (marks.size() > 1 && kind == MarkKind::target && marks[0].label != "C") {
      add_range(std::to_string(marks.size()), "targets in order");
    } else if (marks.size() > 1 && kind == MarkKind::waypoint) {
      add_range(marks.back().label, "waypoints in order");
    } else if (marks.size() <= kMaxListed && !marks[0].tag.empty()) {
      for (const Mark& mark : marks) {
        const std::string words = mark.tag.empty() ? overlay.meaning_of(kind) : mark.tag;
        items.emplace_back(mark_span(mark, mosaic), to_string(mark.cell) +
                                                        (kind == MarkKind::timed     ? ": open "
                                                         : kind == MarkKind::closing ? ": closed "
                                                                                     : ": ") +
                                                        words);
      }
    } else {
      items.emplace_back(mark_span(marks[0], mosaic), overlay.meaning_of(kind));
    }
  }
  return items;
}

void add_link_items(std::vector<KeyItem>& items, const Overlay& overlay) {
  if (overlay.links.size() > kMaxListed) {
    items.emplace_back(Span{"{}", kPortalText}, "ends of a " + overlay.meaning_of_links());
    return;
  }
  for (std::size_t i = 0; i < overlay.links.size(); ++i) {
    items.emplace_back(link_span('{', i, overlay), "link to " + link_span('}', i, overlay).text +
                                                       ", " + link_tag(overlay.links[i]));
  }
}

}  // namespace gridroute::pictures
