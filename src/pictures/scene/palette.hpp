// The colours of every picture. The hues follow Okabe and Ito's set for colour-blind readers, and
// no meaning rests on hue alone: each mark also has its own shape or letter, and each ramp runs
// evenly between light and dark.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace gridroute::pictures {

inline constexpr int kShades = 16;
inline constexpr int kReliefTones = 4;

enum class Ink : std::uint8_t {
  // What a tile can be.
  floor,
  sparse,  ///< A block of a scaled map in which a quarter, half or three quarters are blocked.
  half,
  dense,
  wall,
  dark_wall,  ///< A wall in a heat map.
  solid,
  blocked,
  door,
  key,
  fenced,  ///< It has closed exits, and is too small to show them.
  reached,
  swept,
  best,
  best_wall,
  route,
  // Each of these is the first of a ramp of kShades inks.
  cost,
  closing = cost + kShades,
  /// From shadow to light, and so again for each of the kReliefTones of cost.
  relief = closing + kShades,
  heat = relief + kReliefTones * kShades,
  // The rest.
  wrong = heat + kShades,
  start,
  goal,
  target,
  waypoint,
  portal,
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

/// The inks of tiles come first.
inline constexpr std::size_t kTileInks = static_cast<std::size_t>(Ink::wrong);
inline constexpr std::size_t kInks = static_cast<std::size_t>(Ink::muted) + 1;

struct Swatch {
  /// The page's CSS variable.
  std::string name;
  std::uint32_t light = 0;
  std::uint32_t dark = 0;
};

[[nodiscard]] const Swatch& swatch(Ink ink);

/// `step` is 0 to kShades - 1.
[[nodiscard]] constexpr Ink shade(Ink ramp, int step) {
  return static_cast<Ink>(static_cast<int>(ramp) + step);
}

/// The ink for a number on a tile.
[[nodiscard]] Ink legible_on(Ink tile);

}  // namespace gridroute::pictures
