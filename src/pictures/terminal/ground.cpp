#include "pictures/terminal/ground.hpp"

#include <algorithm>
#include <array>

namespace gridroute::pictures {
namespace {

constexpr std::string_view kClosingText = "38;5;167";
// The nearest that the 256-colour table has to the heat ramp, in the same order of lightness.
constexpr std::array<std::string_view, kTerminalBands> kHeatText{
    "38;5;16;48;5;229", "38;5;16;48;5;222", "38;5;16;48;5;216",  "38;5;16;48;5;209",
    "38;5;16;48;5;203", "38;5;16;48;5;167", "38;5;231;48;5;161", "38;5;231;48;5;125",
    "38;5;231;48;5;90", "38;5;231;48;5;54"};

struct TileSymbol {
  Ink ink;
  char code;
  std::string_view colour;
  /// Null if it needs no explaining.
  const char* meaning = nullptr;
  bool fills = false;
};

constexpr std::array<TileSymbol, 15> kTileSymbols{{
    {Ink::swept, kSwept, kRouteText, "swept by the walker"},
    {Ink::best, kReached, "1;38;5;35", "on a best route"},
    {Ink::best_wall, kWall, "1;38;5;35", "wall on a best route", true},
    {Ink::reached, kReached, kRouteText, "within reach"},
    {Ink::fenced, kFenced, kGreyText, "has closed exits"},
    {Ink::blocked, kTimes, "1;38;5;231;48;5;95", "blocked"},
    {Ink::solid, kSolid, kGreyText, "solid", true},
    {Ink::wall, kWall, kGreyText, nullptr, true},
    {Ink::dark_wall, kWall, kGreyText, nullptr, true},
    {Ink::sparse, kSparse, kGreyText, nullptr, true},
    {Ink::half, kHalf, kGreyText, nullptr, true},
    {Ink::dense, kDense, kGreyText, nullptr, true},
    {Ink::key, 'k', kGreyText},
    {Ink::door, 'D', kGreyText},
    {Ink::floor, kFloor, kGreyText},
}};

}  // namespace

Ground::Ground(const Mosaic& mosaic, int width)
    : mosaic_(mosaic), shading_(mosaic.shading), labels_(shading_.scale.labels()) {
  if (!mosaic.block.is_cell()) return;
  int widest = 1;
  for (const double number : shading_.numbers) {
    if (number != kInfinity) widest = std::max<int>(widest, brief_text(number).size());
  }
  // A number in a wall leaves a column of it in sight.
  widest += shading_.on_walls ? 1 : 0;
  shows_numbers_ = widest == 1 || (widest + 1) * mosaic.cols <= width;
  if (shows_numbers_) widest_ = widest;
}

Span Ground::band_span(std::size_t band) const {
  const bool by_digits = shading_.scale.is_exact &&
                         std::all_of(labels_.begin(), labels_.end(),
                                     [](const std::string& label) { return label.size() == 1; });
  Span span{by_digits ? labels_[band] : std::to_string(band),
            shading_.ramp == Ink::cost ? kGreyText : kClosingText};
  if (shading_.ramp == Ink::cost && band == 0) span.text = {kFloor};
  if (shading_.ramp == Ink::heat) {
    const std::size_t last = std::max<std::size_t>(1, shading_.scale.floors.size() - 1);
    span.colour = kHeatText[band * (kTerminalBands - 1) / last];
  }
  return span;
}

Span Ground::shaded(double number) const {
  Span span = band_span(shading_.scale.band_of(number));
  if (shows_numbers_) {
    span.text =
        shading_.ramp == Ink::cost && number == 1 ? std::string{kFloor} : brief_text(number);
  }
  return span;
}

Span Ground::span(std::size_t tile, int columns) const {
  const Ink ink = mosaic_.tiles[tile];
  const bool is_cell = mosaic_.block.is_cell();
  const double number = shading_.numbers.empty() ? kInfinity : shading_.numbers[tile];
  const bool is_shaded = number != kInfinity && (ink == Ink::floor || ink >= Ink::cost);
  const auto exit =
      is_cell && !mosaic_.sides.empty() ? mosaic_.sides[tile].only_exit() : std::nullopt;
  if (is_shaded) {
    Span span = shaded(number);
    // The symbol of a plain cell gives way to an arrow; a number is followed by it.
    if (exit && (span.text[0] == kFloor || columns == 1)) span.text.clear();
    if (exit) span.text += one_way_code(*exit);
    if (shading_.ramp == Ink::heat) span.text.resize(columns, ' ');
    return span;
  }
  if (ink == Ink::floor && !is_cell) return {" "};
  const Ink like = ink == Ink::solid && !is_cell ? Ink::wall : ink;
  const TileSymbol& symbol =
      *std::find_if(kTileSymbols.begin(), kTileSymbols.end() - 1,
                    [&](const TileSymbol& other) { return other.ink == like; });
  if (!symbol.fills) return {{exit ? one_way_code(*exit) : symbol.code}, symbol.colour};
  const bool plain = number == (shading_.ramp == Ink::cost ? 1 : kInfinity) || number == kInfinity;
  Span span{shows_numbers_ && !plain ? brief_text(number) : "", symbol.colour};
  span.text.resize(columns, symbol.code);
  return span;
}

void Ground::add_key_items(std::vector<KeyItem>& items) const {
  for (const TileSymbol& symbol : kTileSymbols) {
    if (symbol.meaning == nullptr || !mosaic_.uses(symbol.ink)) continue;
    if (symbol.ink == Ink::solid && !mosaic_.block.is_cell()) continue;
    items.emplace_back(Span{{symbol.code}, symbol.colour}, symbol.meaning);
  }
  if (shows_numbers_ && shading_.on_walls) {
    items.emplace_back(Span{{'7', kWall}, kGreyText}, shading_.meaning_of_walls());
  }
  if (shading_.ramp == Ink::heat && mosaic_.uses(Ink::floor) && mosaic_.block.is_cell()) {
    items.emplace_back(Span{{kFloor}, kGreyText}, "out of reach");
  }
  if (!shading_.needs_scale()) return;
  if (shows_numbers_) {
    // Single digits are costs, as in the map's own text.
    if (shading_.ramp != Ink::cost || widest_ > 1)
      items.emplace_back(Span{"numbers:"}, shading_.meaning);
    return;
  }
  items.emplace_back(Span{shading_.meaning + std::string(":")}, "");
  for (std::size_t band = 0; band < shading_.scale.floors.size(); ++band) {
    items.emplace_back(band_span(band), shading_.scale.is_exact
                                            ? "= " + labels_[band]
                                            : "= " + labels_[band] + '-' + labels_[band + 1]);
  }
}

}  // namespace gridroute::pictures
