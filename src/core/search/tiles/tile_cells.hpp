// The 16 x 16 cells of the map that one tile covers.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <vector>

#include "search/table/cell_rules.hpp"
#include "search/tiles/lanes.hpp"

namespace gridroute::detail {

inline constexpr int kTileSide = 16;
inline constexpr std::size_t kTileArea = std::size_t{kTileSide} * kTileSide;

/// The value of a cell that is not reached. Sums stop there.
template <class Lane>
inline constexpr Lane kNoValue = std::numeric_limits<Lane>::has_infinity
                                     ? std::numeric_limits<Lane>::infinity()
                                     : std::numeric_limits<Lane>::max();

/// The longest move along a row or a column that fits between two tiles.
inline constexpr int kMostReach = 2;

/// Each word is a column of a tile, and each bit of it a row.
using Columns16 [[gnu::vector_size(2 * kTileSide), gnu::aligned(16)]] = std::uint16_t;

/// A set of a tile's cells.
class CellSet {
 public:
  /// The cells that lie `offset` from one of the set.
  [[nodiscard, gnu::always_inline]] Columns16 moved(Cell offset = {}) const {
    Columns16 columns;
    std::memcpy(&columns, &columns_[kMostReach - offset.col], sizeof columns);
    return offset.row >= 0 ? columns << offset.row : columns >> -offset.row;
  }
  void assign(const Columns16& columns) {
    std::memcpy(&columns_[kMostReach], &columns, sizeof columns);
  }
  /// Within the tile.
  void set(Cell cell, bool value) {
    std::uint16_t& column = columns_[kMostReach + cell.col];
    column = (column & ~(1U << cell.row)) | unsigned{value} << cell.row;
  }
  friend bool operator==(const CellSet&, const CellSet&) = default;

 private:
  /// Within one cache line, so that a load can take what was just stored.
  alignas(64) std::array<std::uint16_t, kTileSide + 2 * kMostReach> columns_{};
};

/// The cells of a tile. A set that the query has no use for stays empty.
struct TileCells {
  Cell corner;
  /// What a move may enter.
  CellSet open;
  CellSet wall;
  /// What a diagonal step may pass.
  CellSet clear;
  /// Where the search may not arrive.
  CellSet shut;
  /// The closed exits, by heading.
  std::array<CellSet, 4> closed;
  bool has_times;
  /// The classes that the tile has, as bits, and the cells of each.
  std::uint64_t classes;
  std::vector<CellSet> by_class;

  [[nodiscard]] const CellSet& closed_by(Bits exits) const {
    return closed[static_cast<std::size_t>(exits) - static_cast<std::size_t>(closed_exits(0))];
  }
  [[nodiscard]] CellSet cells_among(std::uint64_t wanted) const {
    Columns16 columns{};
    for (wanted &= classes; wanted != 0; wanted &= wanted - 1)
      columns |= by_class[std::countr_zero(wanted)].moved();
    CellSet cells;
    cells.assign(columns);
    return cells;
  }
};

/// Those of the 16 x 16 cells from `corner` that have the bit. It may be one cell off the map.
void read_cells(const Query& query, Bits which, Cell corner, CellSet& set);
/// Fills in the tile whose top left cell is `corner`.
void read_tile_cells(const Query& query, Cell corner, TileCells& tile_cells);
/// Adds its classes, for a query that has a `classing_rule`.
void read_classes(const Query& query, const CellRules& cell_rules, TileCells& tile_cells);

/// Copies a tile's part of a plane that has a number for each cell, to 16 rows of 16. What lies off
/// the map is left as it was. `convert` must not change a byte.
template <class Number, class Lane, class Convert>
[[gnu::always_inline]] inline void read_numbers(const Query& query, const Number* plane,
                                                Cell corner, Lane* __restrict out,
                                                Convert convert) {
  const int width = query.grid.cols() - corner.col;
  const int height = std::min(kTileSide, query.grid.rows() - corner.row);
  for (int row = 0; row < height; ++row, out += kTileSide) {
    const Number* __restrict const numbers =
        plane + query.planes.offset({corner.row + row, corner.col});
    if (width >= kTileSide) {
      if constexpr (sizeof(Number) == 1 && sizeof(Lane) <= 2) {
        VectorOf<Number, kTileSide> bytes;
        std::memcpy(&bytes, numbers, sizeof bytes);
        const auto lanes = __builtin_convertvector(bytes, VectorOf<Lane, kTileSide * sizeof(Lane)>);
        std::memcpy(out, &lanes, sizeof lanes);
        continue;
      }
      GRIDROUTE_UNROLL(1)
      for (int col = 0; col < kTileSide; ++col) out[col] = convert(numbers[col]);
    } else {
      for (int col = 0; col < width; ++col) out[col] = convert(numbers[col]);
    }
  }
}

}  // namespace gridroute::detail
