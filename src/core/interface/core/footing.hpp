// What a walker of any size has under it, worked out plainly from the cells that it covers.
#pragma once

#include <cstdint>
#include <span>

#include <gridroute/grid.hpp>

#include "core/lattice.hpp"

namespace gridroute::core {

struct Footing {
  /// A door only if nothing under it is a wall.
  Terrain terrain = Terrain::open;
  double cost = 0;
  /// Of all the doors under it.
  std::uint32_t keys = 0;
  Times times{};
  /// If it is solid: what is wrong with a step that leads there.
  const char* obstacle = "";

  [[nodiscard]] bool suits_start(std::uint32_t holding) const {
    return (terrain == Terrain::open || terrain == Terrain::door) && (keys & ~holding) == 0;
  }
};

/// `corner` is the walker's top left cell, and may be off the map.
[[nodiscard]] Footing footing_at(const Grid& grid, Cell corner, const Rules& rules);

/// Where a walker covers the bottom right cell.
[[nodiscard]] Cell last_place(const Grid& grid, WalkerSize walker_size);

/// Whether a walker would cover the cell from any of these places, which are sorted.
[[nodiscard]] bool is_covered(Cell cell, std::span<const Cell> places, const Lattice& lattice);

}  // namespace gridroute::core
