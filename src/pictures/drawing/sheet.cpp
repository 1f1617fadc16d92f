#include "pictures/drawing/sheet.hpp"

#include <algorithm>

#include "pictures/drawing/font.hpp"
#include "pictures/strings.hpp"

namespace gridroute::pictures {
namespace {

constexpr double kMargin = 28;
constexpr double kNarrowestSheet = 520;
constexpr double kNarrowestPanel = 240;
constexpr double kPanelGap = 28;
constexpr double kBodySize = 14;
constexpr std::size_t kMaxParagraphBytes = 800;
constexpr std::size_t kMaxListingLines = 16;

// Stacks things from the top down.
class Column {
 public:
  explicit Column(double width) { drawing_.size.x = width; }

  void skip(double height) { drawing_.size.y += height; }

  void write(std::string_view text, double size, Ink ink, Face face = Face::plain) {
    if (text.empty()) return;
    const double line_height = std::round(size * 1.45);
    // Fonts differ, so lines stop a little short.
    for (std::string& line : wrapped(printable(shortened(text, kMaxParagraphBytes)),
                                     drawing_.size.x * 0.97, size, face)) {
      drawing_.add(Label{{0, drawing_.size.y + line_height / 2}, std::move(line), size, ink, face});
      skip(line_height);
    }
  }

  /// Side by side, in as many rows as they need.
  void flow(std::vector<Drawing> parts, Point gap) {
    double x = 0;
    double top = drawing_.size.y;
    for (Drawing& part : parts) {
      if (x > 0 && x + part.size.x > drawing_.size.x + 0.5) {
        x = 0;
        top = drawing_.size.y + gap.y;
      }
      const Point size = part.size;
      drawing_.place(std::move(part), {x, top});
      drawing_.size.y = std::max(drawing_.size.y, std::ceil(top + size.y));
      x = std::ceil(x + size.x + gap.x);
    }
  }

  Drawing finish() { return std::move(drawing_); }

 private:
  Drawing drawing_;
};

Drawing caption_of(const Sheet::Panel& panel, double width) {
  Column column(width);
  column.write(panel.name, 16, Ink::text, Face::bold);
  column.write(panel.detail, kBodySize, Ink::muted);
  if (!panel.name.empty()) column.skip(6);
  return column.finish();
}

// The boards line up, however many lines their captions take.
std::vector<Drawing> captioned(std::vector<Sheet::Panel> panels, double width) {
  std::vector<Drawing> parts;
  double height = 0;
  for (const Sheet::Panel& panel : panels) {
    parts.push_back(caption_of(panel, width));
    height = std::max(height, parts.back().size.y);
  }
  for (std::size_t i = 0; i < panels.size(); ++i) {
    parts[i].size.y = height + panels[i].drawing.size.y;
    parts[i].place(std::move(panels[i].drawing), {0, height});
  }
  return parts;
}

std::vector<Drawing> labelled(std::vector<KeyEntry> key) {
  std::vector<Drawing> parts;
  for (KeyEntry& entry : key) {
    Drawing& part = parts.emplace_back(std::move(entry.icon));
    part.add(Label{{part.size.x + 6, kIconSide / 2}, entry.meaning, 13});
    part.size.x += 6 + text_width(entry.meaning, 13) * 1.06;  // Fonts differ.
  }
  return parts;
}

// The first lines of the text, each cut to the width.
Drawing boxed(const Sheet::Listing& listing, double max_width) {
  constexpr double kSize = 13;
  constexpr double kLineHeight = 18;
  constexpr double kPadding = 10;
  constexpr double kTop = 24;
  Drawing lines;
  double width = std::max(70.0, text_width(listing.name, kSize, Face::bold));
  std::string_view rest = listing.text;
  for (std::size_t count = 0; !rest.empty() && count <= kMaxListingLines; ++count) {
    std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    if (line.ends_with('\r')) line.remove_suffix(1);
    std::string text = count == kMaxListingLines ? "..." : printable(shortened(line, 200));
    const std::vector<std::string> parts =
        wrapped(text, max_width - 2 * kPadding - 3 * kSize, kSize, Face::mono);
    if (parts.size() > 1) text = parts.front() + "...";
    width = std::max(width, text_width(text, kSize, Face::mono));
    lines.add(Label{{0, lines.size.y + kLineHeight / 2}, text, kSize, Ink::text, Face::mono});
    lines.size.y += kLineHeight;
  }
  const Point size{width + 2 * kPadding, std::max(kLineHeight, lines.size.y) + 2 * kPadding};
  Drawing drawing{size + Point{0, kTop}};
  drawing.add(Label{{0, 10}, listing.name, kSize, Ink::text, Face::bold});
  drawing.add(Box{{0, kTop}, size, 6, Ink::floor});
  drawing.place(std::move(lines), {kPadding, kTop + kPadding});
  return drawing;
}

}  // namespace

void Sheet::add(std::string name, std::string detail, MapDrawing board) {
  panels.push_back({std::move(name), std::move(detail), std::move(board.drawing)});
  // A new entry goes after the one that it follows on its own board.
  auto position = key.begin() + (key.empty() ? 0 : 1);
  for (KeyEntry& entry : board.key) {
    const auto known = std::find_if(key.begin(), key.end(), [&](const KeyEntry& other) {
      return other.meaning == entry.meaning;
    });
    position = (known != key.end() ? known : key.insert(position, std::move(entry))) + 1;
  }
}

Drawing lay_out(Sheet sheet) {
  double panel_width = kNarrowestPanel;
  for (const Sheet::Panel& panel : sheet.panels) {
    panel_width = std::max(panel_width, std::ceil(panel.drawing.size.x));
  }
  const double width =
      std::max(kNarrowestSheet, sheet.columns * (panel_width + kPanelGap) - kPanelGap);

  Column column(width);
  column.write(sheet.title, 22, Ink::text, Face::bold);
  column.write(sheet.outcome, 16, Ink::text);
  for (const std::string& note : sheet.notes) column.write(note, kBodySize, Ink::muted);
  column.skip(16);
  column.flow(captioned(std::move(sheet.panels), panel_width), {kPanelGap, 20});
  column.skip(16);
  column.flow(labelled(std::move(sheet.key)), {18, 6});
  if (!sheet.profile.items.empty()) {
    column.skip(14);
    column.flow({std::move(sheet.profile)}, {});
  }
  if (!sheet.listings.empty()) {
    std::vector<Drawing> boxes;
    boxes.reserve(sheet.listings.size());
    for (const Sheet::Listing& listing : sheet.listings) boxes.push_back(boxed(listing, width));
    column.skip(16);
    column.flow(std::move(boxes), {16, 12});
  }

  // The card is opaque, so that the picture reads the same on a light page and a dark one.
  Drawing content = column.finish();
  Drawing card{content.size + Point{2 * kMargin, 2 * kMargin - 10}};
  card.add(Box{{}, card.size, 10, Ink::edge});
  card.add(Box{{1, 1}, card.size - Point{2, 2}, 9, Ink::paper});
  card.place(std::move(content), {kMargin, kMargin - 6});
  return card;
}

}  // namespace gridroute::pictures
