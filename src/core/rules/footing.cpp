#include "core/footing.hpp"

#include <algorithm>

#include "grid/planes.hpp"

namespace gridroute::core {

Footing footing_at(const Grid& grid, Cell corner, std::int64_t walker_size) {
  using detail::Bits;
  const auto solid = [](const char* why) {
    return Footing{.terrain = Terrain::solid, .obstacle = why};
  };
  if (!grid.contains(corner) || walker_size > grid.rows() - corner.row ||
      walker_size > grid.cols() - corner.col) {
    return solid("leaves the map");
  }
  const detail::GridData& data = detail::GridPlanes::read(grid);
  Footing footing;
  for (int row = corner.row; row < corner.row + walker_size; ++row) {
    for (int col = corner.col; col < corner.col + walker_size; ++col) {
      const Cell cell{row, col};
      const Terrain terrain = grid.terrain(cell);
      if (terrain == Terrain::solid) return solid("enters a solid cell");
      if ((row > corner.row && data.has(Bits::up, cell) && data.has(Bits::down, {row - 1, col})) ||
          (col > corner.col && data.has(Bits::left, cell) &&
           data.has(Bits::right, {row, col - 1}))) {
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

Cell last_place(const Grid& grid, std::int64_t walker_size) {
  const auto last = [&](int side) {
    return side - static_cast<int>(std::clamp<std::int64_t>(walker_size, 1, side));
  };
  return {last(grid.rows()), last(grid.cols())};
}

bool is_covered(Cell cell, std::span<const Cell> places, std::int64_t walker_size) {
  const auto behind = static_cast<int>(walker_size - 1);
  for (int row = cell.row - behind; row <= cell.row; ++row) {
    const auto next = std::lower_bound(places.begin(), places.end(), Cell{row, cell.col - behind});
    if (next != places.end() && *next <= Cell{row, cell.col}) return true;
  }
  return false;
}

}  // namespace gridroute::core
