#include "core/footing.hpp"

#include <algorithm>

#include "grid/planes.hpp"

namespace gridroute::core {

Footing footing_at(const Grid& grid, Cell corner, const Rules& rules) {
  using detail::Bits;
  const Lattice lattice(grid, rules);
  const auto solid = [](const char* why) {
    return Footing{.terrain = Terrain::solid, .obstacle = why};
  };
  const auto [rows, cols] = rules.walker_size;
  if (!grid.contains(corner) || rows > grid.rows() - (lattice.wraps_rows() ? 0 : corner.row) ||
      cols > grid.cols() - (lattice.wraps_cols() ? 0 : corner.col)) {
    return solid("leaves the map");
  }
  const detail::GridData& data = detail::GridPlanes::read(grid);
  Footing footing;
  for (int row = corner.row; row < corner.row + rows; ++row) {
    for (int col = corner.col; col < corner.col + cols; ++col) {
      const Cell cell = lattice.wrapped({row, col});
      const Terrain terrain = grid.terrain(cell);
      if (terrain == Terrain::solid) return solid("enters a solid cell");
      if ((row > corner.row && data.has(Bits::up, cell) &&
           data.has(Bits::down, lattice.wrapped({row - 1, col}))) ||
          (col > corner.col && data.has(Bits::left, cell) &&
           data.has(Bits::right, lattice.wrapped({row, col - 1})))) {
        return solid("ends astride a wall between cells");
      }
      if (terrain != Terrain::open && footing.terrain != Terrain::wall) footing.terrain = terrain;
      if (terrain == Terrain::door) footing.keys |= 1U << grid.door(cell).value_or(0);
      footing.cost = std::max(footing.cost, grid.cost(cell));
      const auto [opens, closes] = grid.times(cell);
      footing.times = {std::max(footing.times.opens, opens),
                       std::min(footing.times.closes, closes)};
    }
  }
  return footing;
}

Cell last_place(const Grid& grid, WalkerSize walker_size) {
  const Cell body = Lattice(grid, {.walker_size = walker_size}).body();
  return {grid.rows() - body.row, grid.cols() - body.col};
}

bool is_covered(Cell cell, std::span<const Cell> places, const Lattice& lattice) {
  bool is_found = false;
  lattice.for_each_place_on(
      cell, [&](Cell place) { is_found |= std::ranges::binary_search(places, place); });
  return is_found;
}

}  // namespace gridroute::core
