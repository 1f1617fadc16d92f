#include "pictures/drawing/font.hpp"

#include <algorithm>
#include <array>

#include "pictures/strings.hpp"

namespace gridroute::pictures {
namespace {

// A glyph is strokes separated by spaces, and a stroke is points of two base-36 digits: x, then y
// upwards. The baseline is at 4, small letters reach e and capitals i. A stroke that starts with ~
// has round corners.
constexpr double kUnitsAnEm = 21;
constexpr double kMiddleOfCapitals = 11;
constexpr double kGlyphRounding = 4.5;
constexpr double kGlyphGap = 3.9;
constexpr double kMonoAdvance = 12.65;

// clang-format off
constexpr std::array<std::string_view, 95> kGlyphs{
    /*   */ "", /* ! */ "0i09 0405", /* " */ "0i0e 4i4e", /* # */ "3i14 8i64 0e9e 0888",
    /* $ */ "~8f7h0h0b8b851507 4j42", /* % */ "~2i4i4c0c0i2i ~aacac4848aaa ai24",
    /* & */ "~a41f2i7i7e0a04649a", /* ' */ "0i0e", /* ( */ "~3j0f0531", /* ) */ "~0j3f3501",
    /* * */ "3i3b 0g6d 0d6g", /* + */ "0a8a 4e46", /* , */ "151402", /* - */ "0949", /* . */ "0405",
    /* / */ "035i",
    /* 0 */ "~4i8i84040i4i", /* 1 */ "0f4i44 1474", /* 2 */ "~0f1i8i8c0604 0484",
    /* 3 */ "~0g1i7i7b3b ~3b8b841406", /* 4 */ "646i0888", /* 5 */ "7i1i0b ~0b2d8d841406",
    /* 6 */ "~7h6i0i04848c1c09", /* 7 */ "0i8i24", /* 8 */ "~4b7b7i1i1b4b ~4b8b84040b4b",
    /* 9 */ "~1524848i0i0a7a8d",
    /* : */ "0405 0c0d", /* ; */ "151402 1c1d", /* < */ "8f0a85", /* = */ "0d8d 0787",
    /* > */ "0f8a05", /* ? */ "~0f1i7i7d3b39 3435", /* @ */ "~9b9e4e4898 ~9e98e8ei0i03b3",
    /* A */ "045ia4 2888", /* B */ "040i ~0i8i8b0b ~0b9b9404", /* C */ "~af9i0i0494a7",
    /* D */ "040i ~0iaia404", /* E */ "8i0i0484 0b7b", /* F */ "8i0i04 0b7b",
    /* G */ "~af9i0i04a4aa aa6a", /* H */ "040i 949i 0b9b", /* I */ "040i", /* J */ "~6i640407",
    /* K */ "040i 8i09 3c94", /* L */ "0i0474", /* M */ "040i66cic4", /* N */ "040i949i",
    /* O */ "~5ibib4040i5i", /* P */ "040i ~0i9i9a0a", /* Q */ "~5ibib4040i5i 77b3",
    /* R */ "040i ~0i9i9a0a 5a94", /* S */ "~9f8i0i0c9a941407", /* T */ "0iai 5i54",
    /* U */ "~0i04949i", /* V */ "0i54ai", /* W */ "0i448hc4gi", /* X */ "0i94 9i04",
    /* Y */ "0i5aai 5a54", /* Z */ "0i9i0494",
    /* [ */ "3j0j0131", /* \ */ "0i53", /* ] */ "0j3j3101", /* ^ */ "0c4i8c", /* _ */ "0181",
    /* ` */ "0i2g",
    /* a */ "~1d2e7e74 ~7a0a045477", /* b */ "0i04 ~0b2e8e842407", /* c */ "~7c6e0e046476",
    /* d */ "8i84 ~8b6e0e046487", /* e */ "0989 ~898e0e046476", /* f */ "~5i2i24 0e5e",
    /* g */ "~8e802011 ~8b6e0e056588", /* h */ "0i04 ~0b2e7e74", /* i */ "0e04 0i0h",
    /* j */ "~2e2000 2i2h", /* k */ "0i04 6e08 2a74", /* l */ "0i04",
    /* m */ "0e04 ~0b2e6e64 ~6b8ecec4", /* n */ "0e04 ~0b2e7e74", /* o */ "~4e8e84040e4e",
    /* p */ "0e00 ~0b2e8e842407", /* q */ "8e80 ~8b6e0e046487", /* r */ "0e04 ~0a1e4e",
    /* s */ "~7c6e0e0a78741406", /* t */ "~2h2454 0e5e", /* u */ "~0e045477 7e74",
    /* v */ "0e448e", /* w */ "0e346e94ce", /* x */ "0e74 7e04", /* y */ "0e44 ~8e3010",
    /* z */ "0e7e0474",
    /* { */ "~4j2j2b0a ~0a292141", /* | */ "0j01", /* } */ "~0j2j2b4a ~4a292101",
    /* ~ */ "~092d678b"};
// clang-format on

std::string_view glyph_of(std::string_view character) {
  if (character.size() == 1 && character[0] >= ' ' && character[0] <= '~') {
    return kGlyphs[character[0] - ' '];
  }
  if (character == "×") return "0e86 8e06";
  if (character == "·") return "0a0b";
  // Scripts whose characters take three bytes or more are mostly a full em wide.
  return character.size() < 3 ? "040e8e8404" : "040hhhh404";
}

int base36(char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; }

// Calls visit(points, round) for each stroke.
template <typename Visit>
void for_each_stroke(std::string_view glyph, Visit visit) {
  while (!glyph.empty()) {
    std::string_view stroke = glyph.substr(0, glyph.find(' '));
    glyph.remove_prefix(std::min(glyph.size(), stroke.size() + 1));
    const bool round = stroke.front() == '~';
    Polyline points;
    for (stroke.remove_prefix(round ? 1 : 0); stroke.size() >= 2; stroke.remove_prefix(2)) {
      points.push_back(
          {static_cast<double>(base36(stroke[0])), kMiddleOfCapitals - base36(stroke[1])});
    }
    visit(points, round);
  }
}

double glyph_width(std::string_view glyph) {
  double width = glyph.empty() ? 2.6 : 0;
  for_each_stroke(glyph, [&](const Polyline& points, bool) {
    for (const Point point : points) width = std::max(width, point.x);
  });
  return width;
}

double advance_of(std::string_view glyph, Face face) {
  const double width = glyph_width(glyph);
  if (face == Face::mono) return width > 16 ? 2 * kMonoAdvance : kMonoAdvance;
  return width + kGlyphGap + (face == Face::bold ? 0.8 : 0);
}

}  // namespace

Stroke lettering(const Label& label) {
  const double scale = label.size / kUnitsAnEm;
  const double share = label.align == Align::left ? 0 : label.align == Align::centre ? 0.5 : 1;
  Point pen = label.at - Point{share * text_width(label.text, label.size, label.face), 0};
  Stroke stroke{{}, label.ink, scale * (label.face == Face::bold ? 2.7 : 1.75)};
  for (const std::string_view character : characters(label.text)) {
    const std::string_view glyph = glyph_of(character);
    const double advance = advance_of(glyph, label.face);
    const double width = glyph_width(glyph);
    const double squeeze = std::min(1.0, (advance - 3) / std::max(width, 1.0));
    const double inset = (advance - width * squeeze) / 2;
    for_each_stroke(glyph, [&](const Polyline& points, bool round) {
      Polyline line = round ? flattened(points, kGlyphRounding) : points;
      for (Point& point : line) point = pen + Point{inset + point.x * squeeze, point.y} * scale;
      stroke.lines.push_back(std::move(line));
    });
    pen.x += advance * scale;
  }
  return stroke;
}

double text_width(std::string_view text, double size, Face face) {
  double width = 0;
  for (const std::string_view character : characters(text)) {
    width += advance_of(glyph_of(character), face);
  }
  return width * size / kUnitsAnEm;
}

std::vector<std::string> wrapped(std::string_view text, double width, double size, Face face) {
  std::vector<std::string> lines(1);
  double used = 0;
  for (const std::string_view character : characters(text)) {
    const double advance = text_width(character, size, face);
    if (used + advance > width && used > 0) {
      const std::size_t space = character == " " ? std::string::npos : lines.back().rfind(' ');
      std::string carried;
      if (space != std::string::npos) {
        carried = lines.back().substr(space + 1);
        lines.back().resize(space);
      }
      used = text_width(carried, size, face);
      lines.push_back(std::move(carried));
      if (character == " ") continue;
    }
    lines.back() += character;
    used += advance;
  }
  return lines;
}

}  // namespace gridroute::pictures
