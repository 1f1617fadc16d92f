// Reading a grid a row at a time, which is far quicker than cell by cell.
#pragma once

#include <cstdlib>
#include <span>
#include <vector>

#include <gridroute/grid.hpp>

#include <gridroute/message.hpp>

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

/// Makes each cell solid whose byte, row by row, is not 0.
void make_solid(Grid& grid, std::span<const std::uint8_t> cells);

/// Whether any cell has a closed exit, and whether any is a door.
[[nodiscard]] bool has_closed_exits(const Grid& grid);
[[nodiscard]] bool has_doors(const Grid& grid);

/// Whether any cell costs other than 1.
[[nodiscard]] bool has_costs(const Grid& grid);

/// Whether any cell has a time of opening or closing, or a closure; and whether any has the last.
[[nodiscard]] bool has_times(const Grid& grid);
[[nodiscard]] bool has_closures(const Grid& grid);
/// Those that have closures, in reading order.
[[nodiscard]] std::vector<Cell> closing_cells(const Grid& grid);

/// What is wrong with it, in words that follow "the cell"; or nothing.
[[nodiscard]] Message fault_in(Closure closure);

/// Whether any cell is a portal, or an end of a link.
[[nodiscard]] bool has_portals(const Grid& grid);

/// Those whose moves have step prices.
[[nodiscard]] std::vector<Cell> priced_offsets(const Grid& grid);

inline int manhattan(Cell a, Cell b) { return std::abs(a.row - b.row) + std::abs(a.col - b.col); }

}  // namespace gridroute::core
