// The map as coloured tiles. A tile is one cell or, on a map that is scaled down, a block of them.
#pragma once

#include <bitset>
#include <cstddef>
#include <vector>

#include <gridroute/grid.hpp>

#include "pictures/scene/crowd.hpp"
#include "pictures/scene/palette.hpp"
#include "pictures/scene/scale.hpp"
#include "pictures/scene/scene.hpp"
#include "pictures/scene/sides.hpp"

namespace gridroute::pictures {

/// How many cells one tile covers.
struct Block {
  int rows = 1;
  int cols = 1;

  [[nodiscard]] bool is_cell() const { return rows == 1 && cols == 1; }
};

/// The number that the ground is shaded by: a field's cost, or else the cells' own costs, or else
/// their closing times if many have one.
struct Shading {
  /// Ink::heat, Ink::cost or Ink::closing.
  Ink ramp = Ink::cost;
  /// That of a cell of each tile, or kInfinity. Empty if there is nothing to shade by.
  std::vector<double> numbers{};
  Scale scale{};
  const char* meaning = "cell cost";
  /// Some wall has a number.
  bool on_walls = false;
  /// A field goes no further.
  double most = kInfinity;

  [[nodiscard]] Ink ink_of(std::size_t band) const;
  [[nodiscard]] const char* meaning_of_walls() const {
    return ramp == Ink::closing ? "wall, with its time" : "wall, with its cost";
  }
  /// Whether there are shades to explain.
  [[nodiscard]] bool needs_scale() const { return scale.floors.size() > (ramp == Ink::cost); }
};

struct Mosaic {
  Block block{};
  int rows = 0;
  int cols = 0;
  /// The portals and the ends of links.
  Crowd portals;
  /// The cells with times that the shading does not give.
  Crowd timed;
  /// Row by row.
  std::vector<Ink> tiles{};
  Shading shading{};
  /// For each tile; empty if no exit is closed. A block has only `closed`, for all its cells.
  std::vector<Sides> sides{};
  /// The first kMaxLocks keys and doors.
  std::vector<Cell> locks{};
  Ink wall_ink = Ink::wall;
  /// Its ground shows the relief.
  bool is_lit = false;
  /// Bit i: some tile has ink i.
  std::bitset<kTileInks> inks{};

  static constexpr std::size_t kMaxLocks = 2000;

  [[nodiscard]] std::size_t tile_of(Cell cell) const {
    return static_cast<std::size_t>(cell.row / block.rows) * cols + cell.col / block.cols;
  }
  /// For walls between cells. A heat map is light in a dark theme too.
  [[nodiscard]] Ink fence_ink() const {
    return shading.ramp == Ink::heat ? Ink::dark_wall : Ink::text;
  }
  [[nodiscard]] bool uses(Ink ink) const { return inks[static_cast<std::size_t>(ink)]; }
};

/// The scene's map, shaded in at most `bands`. Where no goal is in reach, the cells that are get a
/// tint, unless finding them passes the scene's limits.
[[nodiscard]] Mosaic make_mosaic(const Scene& scene, Block block, std::size_t bands = kShades);

/// For cells so small that walls are only a texture behind the route.
void recolour_walls(Mosaic& mosaic, Ink ink);

/// For cells too small to show their closed exits.
void tint_fenced(Mosaic& mosaic);

/// For a route too intricate to draw as a line.
void paint_route(Mosaic& mosaic, const Route& route);

}  // namespace gridroute::pictures
