// The colours of every picture. The hues follow Okabe and Ito's set for colour-blind readers, and
// no meaning rests on hue alone: each mark also has its own shape or letter.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace gridroute::pictures {

enum class Ink : std::uint8_t {
  // What a tile can be.
  floor,
  cost1,  ///< From the cheapest cells above the least cost, to the dearest.
  cost2,
  cost3,
  cost4,
  cost5,
  sparse,  ///< A block of a scaled map in which a quarter, half or three quarters are blocked.
  half,
  dense,
  wall,
  solid,
  door,
  key,
  reached,
  route,
  // The rest.
  wrong,
  start,
  goal,
  target,
  broken,
  front,     ///< The cells that a search settled last.
  breached,  ///< A wall that a search has broken into.
  on_light,  ///< Letters on a light badge.
  on_dark,
  grid,
  paper,
  edge,
  text,
  muted,
};

/// The inks up to `route` are those of tiles; each fits four bits.
inline constexpr std::size_t kTileInks = static_cast<std::size_t>(Ink::route) + 1;
static_assert(kTileInks <= 16);

struct Swatch {
  /// The page's CSS variable.
  std::string_view name;
  std::uint32_t light;
  std::uint32_t dark;
};

inline constexpr std::array<Swatch, static_cast<std::size_t>(Ink::muted) + 1> kPalette{{
    {"floor", 0xf6f7f9, 0x1a212b},    {"cost1", 0xf4ecdc, 0x292b2d},
    {"cost2", 0xecdfc2, 0x39362f},    {"cost3", 0xe2cfa6, 0x4a4231},
    {"cost4", 0xd5bd8b, 0x5b4e34},    {"cost5", 0xc5a872, 0x6d5b37},
    {"sparse", 0xd3d7de, 0x2b3440},   {"half", 0xafb6c1, 0x3c4756},
    {"dense", 0x8b95a4, 0x4d596b},    {"wall", 0x667285, 0x5d6b80},
    {"solid", 0x2b3340, 0x8794a8},    {"door", 0x7a4e12, 0x96651f},
    {"key", 0xf0e442, 0xf0e442},      {"reached", 0xb5dcf5, 0x1b4a6b},
    {"route", 0x0067b0, 0x56b4e9},    {"wrong", 0xb83a00, 0xff8552},
    {"start", 0x00825f, 0x009e73},    {"goal", 0xa23f7d, 0xbb5695},
    {"target", 0xf5b019, 0xf5b019},   {"broken", 0xf07a2e, 0xe8701f},
    {"front", 0x62b3e8, 0x2b78ad},    {"breached", 0xe6b391, 0x7d4a26},
    {"on-light", 0x1b222c, 0x1b222c}, {"on-dark", 0xffffff, 0xffffff},
    {"grid", 0x8793a5, 0x8793a5},     {"paper", 0xffffff, 0x10151c},
    {"edge", 0xd5dae1, 0x303a48},     {"text", 0x1b222c, 0xe8ecf2},
    {"muted", 0x5b6676, 0x9aa6b6},
}};

[[nodiscard]] constexpr const Swatch& swatch(Ink ink) {
  return kPalette[static_cast<std::size_t>(ink)];
}

}  // namespace gridroute::pictures
