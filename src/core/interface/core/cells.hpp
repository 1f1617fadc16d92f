// Reading a grid a row at a time, which is far quicker than cell by cell.
#pragma once

#include <cstdlib>
#include <span>
#include <vector>

#include <gridroute/grid.hpp>

namespace gridroute::core {

struct CellFacts {
  Terrain terrain = Terrain::open;
  bool has_key = false;
  /// Bit i: the exit towards Direction i is closed.
  std::uint8_t closed_exits = 0;
  /// The cell is a portal, or an end of a link.
  bool has_portal = false;
  bool has_times = false;
  double cost = 1;
};

/// Fills `cells` with the cells from `first` rightwards, which must all be on the map.
void read_cells(const Grid& grid, Cell first, std::span<CellFacts> cells);

/// Whether any cell costs other than 1.
[[nodiscard]] bool has_costs(const Grid& grid);

/// Whether any cell has a time of opening or closing.
[[nodiscard]] bool has_times(const Grid& grid);

/// Whether any cell is a portal, or an end of a link.
[[nodiscard]] bool has_portals(const Grid& grid);

/// Those whose moves have step prices.
[[nodiscard]] std::vector<Cell> priced_offsets(const Grid& grid);

inline int manhattan(Cell a, Cell b) { return std::abs(a.row - b.row) + std::abs(a.col - b.col); }

}  // namespace gridroute::core
