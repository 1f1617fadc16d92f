#include "formats/maps/images/shades.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/options.hpp"

namespace gridroute::formats {
namespace {

using Rgb = std::array<int, 3>;
constexpr Rgb kBlack{0, 0, 0};
constexpr Rgb kWhite{255, 255, 255};

/// Differences of colour, of 255: one that nobody draws on purpose, and the ringing of JPEG.
constexpr int kSameColour = 24;
constexpr int kRinging = 64;
/// How many pixels from an edge its blends reach, and its ringing, which fills a block of JPEG.
constexpr int kBlendReach = 4;
constexpr int kRingingReach = 8;

/// What a pixel is like. No cell that the user has named has any of these characters.
enum Shade : char { kPaper = 1, kInk, kNearPaper, kNearInk, kLightBlend, kDarkBlend, kForeign };

bool is_named(char shade) { return shade < kPaper || shade > kForeign; }
bool is_dark(char shade) { return shade == kInk || shade == kNearInk || shade == kDarkBlend; }

int difference(const Rgb& one, const Rgb& other) {
  return std::max(
      {std::abs(one[0] - other[0]), std::abs(one[1] - other[1]), std::abs(one[2] - other[2])});
}

int chroma_of(const Pixel& pixel) {
  const Rgb rgb = pixel.shown();
  return std::ranges::max(rgb) - std::ranges::min(rgb);
}

bool is_coloured(const Pixel& pixel) { return chroma_of(pixel) > kRinging; }

/// The most common first.
std::vector<Pixel> by_count(const Census& census) {
  std::vector<Pixel> pixels;
  for (const auto& [pixel, count] : census) pixels.push_back(pixel);
  std::ranges::stable_sort(pixels, std::greater{},
                           [&](const Pixel& one) { return census.at(one); });
  return pixels;
}

/// The colours of the walls and of the floor.
class Tones {
 public:
  Tones(const Census& census, bool is_lossy) : is_lossy_(is_lossy) {
    // Black and white are the likeliest, so that a large mark is not taken for either.
    constexpr std::size_t kPureVotes = 16;
    constexpr int kLightestGreyInk = 96;
    constexpr int kDarkestPaper = 216;
    std::size_t ink_votes = 0;
    std::size_t paper_votes = 0;
    for (const auto& [pixel, count] : census) {
      const int lightness = pixel.lightness();
      const bool is_ink = lightness < (is_coloured(pixel) ? kDefaultThreshold : kLightestGreyInk);
      const bool is_pure = difference(pixel.shown(), is_ink ? kBlack : kWhite) <= kSameColour;
      const std::size_t votes = is_pure ? kPureVotes * count : count;
      std::size_t& most = is_ink ? ink_votes : paper_votes;
      if ((!is_ink && lightness < kDarkestPaper) || votes <= most) continue;
      most = votes;
      (is_ink ? ink_ : paper_) = pixel.shown();
    }
  }

  [[nodiscard]] Shade shade_of(const Pixel& pixel) const {
    const Rgb rgb = pixel.shown();
    const bool is_light = pixel.lightness() >= kDefaultThreshold;
    const Rgb& tone = is_light ? paper_ : ink_;
    int off = difference(rgb, tone);
    // Smoothing greys thin walls and narrow corridors, which are pure only where they meet.
    const Rgb& pure = is_light ? kWhite : kBlack;
    if (difference(tone, pure) <= kRinging) off = std::min(off, difference(rgb, pure));
    // JPEG keeps lightness better than hue.
    if (is_lossy_ && off <= kRinging + kSameColour) {
      off = std::min(
          off, std::abs(pixel.lightness() - Pixel{{tone[0], tone[1], tone[2], 255}}.lightness()));
    }
    if (off <= kSameColour) return is_light ? kPaper : kInk;
    if (off <= kRinging) return is_light ? kNearPaper : kNearInk;
    if (difference(rgb, nearest_blend(rgb)) > kRinging) return kForeign;
    return is_light ? kLightBlend : kDarkBlend;
  }

 private:
  [[nodiscard]] Rgb nearest_blend(const Rgb& rgb) const {
    int along = 0;
    int length = 0;
    for (std::size_t at = 0; at < rgb.size(); ++at) {
      along += (rgb[at] - ink_[at]) * (paper_[at] - ink_[at]);
      length += (paper_[at] - ink_[at]) * (paper_[at] - ink_[at]);
    }
    Rgb blend = ink_;
    for (std::size_t at = 0; at < rgb.size(); ++at) {
      blend[at] += (paper_[at] - ink_[at]) * along / length;
    }
    return blend;
  }

  bool is_lossy_;
  Rgb ink_ = kBlack;
  Rgb paper_ = kWhite;
};

/// Tells the shades that smoothing or compression left at edges from those that were drawn.
class Edges {
 public:
  Edges(const Image& image, Table shades, std::size_t colours)
      : image_(image), shades_(std::move(shades)) {
    constexpr int kSmallestSmoothSide = 16;
    constexpr std::size_t kMostFlatColours = 8;
    const std::string& cells = shades_.cells;
    const auto cols = static_cast<std::size_t>(shades_.cols);
    std::size_t sharp = 0;
    std::size_t soft = 0;
    for (std::size_t at = cols; at < cells.size(); ++at) {
      soft += cells[at] > kInk && cells[at] <= kForeign ? 1 : 0;
      for (const char before : {cells[at - 1], cells[at - cols]}) {
        sharp += std::min(cells[at], before) == kPaper && std::max(cells[at], before) == kInk;
      }
    }
    is_smooth_ = std::min(shades_.rows, shades_.cols) >= kSmallestSmoothSide &&
                 (colours > kMostFlatColours || 4 * soft > sharp);
  }

  [[nodiscard]] bool is_drawn(Cell cell) const {
    const char shade = at(cell);
    if (shade == kPaper || shade == kInk || is_named(shade)) return false;
    if (!is_smooth_ || is_level(cell)) return true;
    if (is_near(cell, kRingingReach, is_named)) return false;
    const auto is_opposite = [&](char other) { return is_dark(other) != is_dark(shade); };
    if (shade == kNearPaper || shade == kNearInk) return !is_near(cell, kRingingReach, is_opposite);
    return shade == kForeign || !is_near(cell, kBlendReach, is_opposite) || parts_floor(cell);
  }

 private:
  /// In order round a cell.
  static constexpr std::array<Cell, 8> kRing{
      {{-1, -1}, {-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}}};

  /// Beyond the border, of the nearest pixel.
  [[nodiscard]] std::size_t index_of(Cell cell) const {
    return static_cast<std::size_t>(std::clamp(cell.row, 0, image_.rows - 1)) * image_.cols +
           std::clamp(cell.col, 0, image_.cols - 1);
  }
  [[nodiscard]] char at(Cell cell) const { return shades_.cells[index_of(cell)]; }

  /// Whether the pixels round it are like it, as they are on no edge.
  [[nodiscard]] bool is_level(Cell cell) const {
    // An edge is steepest in its middle.
    const int noise = at(cell) >= kLightBlend ? 12 : 5;
    const Rgb own = pixel_at(image_, index_of(cell)).shown();
    return std::ranges::all_of(kRing, [&](Cell way) {
      const std::size_t other = index_of({cell.row + way.row, cell.col + way.col});
      return difference(own, pixel_at(image_, other).shown()) <= noise;
    });
  }

  template <typename Test>
  [[nodiscard]] bool is_near(Cell cell, int reach, Test test) const {
    for (int far = 1; far <= reach; ++far) {
      for (const Cell way : kRing) {
        if (test(at({cell.row + far * way.row, cell.col + far * way.col}))) return true;
      }
    }
    return false;
  }

  /// Whether it has floor on two sides, so that it is either a door or a piece of wall.
  [[nodiscard]] bool parts_floor(Cell cell) const {
    const auto is_floor = [&](Cell way) {
      const char shade = at({cell.row + way.row, cell.col + way.col});
      return shade == kPaper || shade == kNearPaper;
    };
    int sides = 0;
    for (std::size_t nth = 1; nth < kRing.size(); nth += 2) {
      const bool goes_on = is_floor(kRing[(nth + 1) % 8]) && is_floor(kRing[(nth + 2) % 8]);
      sides += is_floor(kRing[nth]) && !goes_on ? 1 : 0;
    }
    return sides > 1;
  }

  const Image& image_;
  Table shades_;
  bool is_smooth_ = false;
};

/// As MapOptions::values takes it.
std::string value_text(const Pixel& pixel) {
  if (pixel.is_clear()) return "nan";
  if (pixel.is_grey()) return std::to_string(pixel.samples[0]);
  std::string text = "#";
  for (int shift = 20; shift >= 0; shift -= 4) {
    text += "0123456789abcdef"[pixel.colour() >> shift & 15];
  }
  return text;
}

Message naming(const std::string& kind, const Pixel& pixel) {
  return core::mention("values", kind + "=" + value_text(pixel));
}

Message other_readings() {
  return "; for greys that are costs give " + core::mention("values", "cost=1..") +
         ", and to go by lightness alone " + core::mention("threshold", "128");
}

[[noreturn]] void refuse_shades(const Census& drawn, Cell first) {
  std::vector<Pixel> usual = by_count(drawn);
  const Pixel most = usual[0];
  Message advice = naming("open", most) + " or " + naming("wall", most);
  std::erase_if(usual, [](const Pixel& pixel) { return !is_coloured(pixel); });
  if (!usual.empty()) {
    // The fringe of a mark is paler than its middle.
    std::ranges::stable_sort(usual, std::greater{}, chroma_of);
    const auto is_other = [&](const Pixel& pixel) {
      return difference(pixel.shown(), usual[0].shown()) > 2 * kRinging;
    };
    const auto other = std::ranges::find_if(usual, is_other);
    // The redder is more often the goal.
    const auto [start, goal] = std::minmax(usual[0], other == usual.end() ? usual[0] : *other);
    advice = (other == usual.end() ? naming("start", start)
                                   : core::mention("values", "start=" + value_text(start),
                                                   "goal=" + value_text(goal))) +
             " for marks, or else " + advice;
  }
  throw InputError("the image has pixels that are neither floor nor wall, first at " +
                   Message(first) + "; give " + advice + other_readings());
}

bool names_either(const MapOptions& options, Kind one, Kind other) {
  return std::ranges::any_of(options.values, [&](const ValueEntry& entry) {
    return !entry.is_optional && (entry.kind == one || entry.kind == other);
  });
}

/// Clear pixels are the floor only if nothing else is, and the floor and the walls must differ.
void require_floor_and_walls(const Census& census, const MapOptions& options) {
  constexpr int kPale = 200;
  const bool names_floor = names_either(options, Kind::open, Kind::cost);
  const bool names_walls = names_either(options, Kind::wall, Kind::solid);
  const std::vector<Pixel> usual = by_count(census);
  const auto darks = std::ranges::count_if(
      usual, [](const Pixel& pixel) { return pixel.lightness() < kDefaultThreshold; });
  const auto pale = std::ranges::find_if(usual, [](const Pixel& pixel) {
    const auto [red, green, blue, alpha] = pixel.samples;
    return 2 * alpha > pixel.white && 255 * std::min({red, green, blue}) > kPale * pixel.white;
  });
  if (std::ranges::any_of(usual, &Pixel::is_clear) && (names_floor || pale != usual.end())) {
    throw InputError("the clear pixels could be floor or no part of the map; give " +
                     core::mention("values", "open=nan") + " or " +
                     core::mention("values", "solid=nan") +
                     (darks > 0 || pale == usual.end()
                          ? ""
                          : ", or " + naming("wall", *pale) + " if the walls are drawn light"));
  }
  const bool lacks_floor = darks == std::ssize(usual) && !names_floor;
  const bool lacks_walls = darks == 0 && options.values.empty();
  if (usual.size() > 1 && (lacks_floor || lacks_walls)) {
    throw InputError(std::string("all of the image is ") + (lacks_floor ? "dark" : "light") +
                     ", so it does not show which pixels are walls; give " +
                     naming("open", usual[0]) + " " + naming("wall", usual[1]) +
                     ", or the reverse" + other_readings());
  }
  if (usual.size() == 1 && lacks_floor && names_walls) {
    throw InputError("the pixels that are not named are dark, so none is open; give " +
                     naming("open", usual[0]));
  }
}

}  // namespace

void require_drawing(const Image& image, const Census& census, const MapOptions& options,
                     Symbols& symbols) {
  require_floor_and_walls(census, options);
  const Tones tones(census, image.kind == "JPEG");
  const auto is_plain = [&](const auto& entry) { return tones.shade_of(entry.first) <= kInk; };
  if (census.size() < kLargestCensus && std::ranges::all_of(census, is_plain)) return;

  const Shader shader = [&](const Pixel& pixel, std::size_t) -> char {
    return pixel.is_clear() && image.has_voids ? kNumber : static_cast<char>(tones.shade_of(pixel));
  };
  const Edges edges(image, table_of(image, symbols, shader), census.size());
  Census drawn;
  Cell first;
  std::size_t index = 0;
  for (Cell cell; cell.row < image.rows && drawn.size() < kLargestCensus; ++cell.row) {
    for (cell.col = 0; cell.col < image.cols; ++cell.col, ++index) {
      if (!edges.is_drawn(cell)) continue;
      if (drawn.empty()) first = cell;
      ++drawn[pixel_at(image, index)];
    }
  }
  if (!drawn.empty()) refuse_shades(drawn, first);
}

}  // namespace gridroute::formats
