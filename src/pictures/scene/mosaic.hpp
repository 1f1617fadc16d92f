// The map as coloured tiles. A tile is one cell or, on a map that is scaled down, a block of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <gridroute/grid.hpp>

#include "pictures/scene/palette.hpp"
#include "pictures/scene/scene.hpp"

namespace gridroute::pictures {

/// How many cells one tile covers.
struct Block {
  int rows = 1;
  int cols = 1;

  [[nodiscard]] bool is_cell() const { return rows == 1 && cols == 1; }
};

struct Mosaic {
  Block block{};
  int rows = 0;
  int cols = 0;
  /// Row by row.
  std::vector<Ink> tiles{};
  /// The cost of an open cell of each tile; empty if all are 1.
  std::vector<std::uint8_t> costs{};
  int least_cost = 1;
  int greatest_cost = 1;
  /// The first kMaxLocks keys and doors.
  std::vector<Cell> locks{};
  Ink wall_ink = Ink::wall;
  /// Bit i: some tile has ink i.
  std::uint32_t inks = 0;

  static constexpr std::size_t kMaxLocks = 2000;

  [[nodiscard]] std::size_t tile_of(Cell cell) const {
    return static_cast<std::size_t>(cell.row / block.rows) * cols + cell.col / block.cols;
  }
  [[nodiscard]] bool uses(Ink ink) const { return (inks >> static_cast<int>(ink) & 1) != 0; }
};

[[nodiscard]] constexpr int divide_up(int number, int divisor) {
  return (number + divisor - 1) / divisor;
}

/// The scene's map. Without a route, the cells that can be reached are tinted, unless finding them
/// passes the scene's limits.
[[nodiscard]] Mosaic make_mosaic(const Scene& scene, Block block);

/// For cells so small that walls are only a texture behind the route.
void lighten_walls(Mosaic& mosaic, Ink ink);

/// For a route too intricate to draw as a line.
void paint_route(Mosaic& mosaic, const Route& route);

}  // namespace gridroute::pictures
