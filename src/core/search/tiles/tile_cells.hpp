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

/// The value of a cell that is not reached.
template <class Lane>
inline constexpr Lane kNoValue = std::numeric_limits<Lane>::has_infinity
                                     ? std::numeric_limits<Lane>::infinity()
                                     : static_cast<Lane>(INT32_MAX);

/// The longest move along a row or a column that fits between two tiles.
inline constexpr int kMostReach = 2;

/// Each word is a column of a tile, and each bit of it a row.
using Columns16 [[gnu::vector_size(2 * kTileSide), gnu::aligned(16)]] = std::uint16_t;

using TileBytes = VectorOf<std::uint8_t, kTileSide>;
using HalfOfWords = VectorOf<std::uint16_t, kTileSide>;

/// Words made of these bytes. GCC's own conversion would go through memory, and stall.
[[gnu::always_inline]] inline std::array<HalfOfWords, 2> paired(TileBytes low, TileBytes high) {
  constexpr auto kLanes = std::make_index_sequence<kTileSide>{};
  return {reinterpret_cast<HalfOfWords>(zip<0>(low, high, kLanes)),
          reinterpret_cast<HalfOfWords>(zip<1>(low, high, kLanes))};
}

/// Copies a row of bytes to lanes.
template <class Lane>
[[gnu::always_inline]] inline void widen(const std::uint8_t* row, Lane* out) {
  TileBytes bytes;
  std::memcpy(&bytes, row, sizeof bytes);
  const auto put = [&](auto lanes) GRIDROUTE_INLINE {
    std::memcpy(out, &lanes, sizeof lanes);
    out += sizeof lanes / sizeof(Lane);
  };
  if constexpr (sizeof(Lane) == 1) return put(bytes);
  const auto [low, high] = paired(bytes, TileBytes{});
  const auto put_half = [&](HalfOfWords words) GRIDROUTE_INLINE {
    if constexpr (sizeof(Lane) == 2) return put(words);
    using Wholes = VectorOf<std::int32_t, 16>;
    using Wide = VectorOf<std::conditional_t<sizeof(Lane) == 8, double, std::int32_t>,
                          4 * std::max<std::size_t>(sizeof(Lane), 4)>;
    constexpr auto kLanes = std::make_index_sequence<kTileSide / 2>{};
    put(__builtin_convertvector(reinterpret_cast<Wholes>(zip<0>(words, HalfOfWords{}, kLanes)),
                                Wide));
    put(__builtin_convertvector(reinterpret_cast<Wholes>(zip<1>(words, HalfOfWords{}, kLanes)),
                                Wide));
  };
  put_half(low);
  put_half(high);
}

/// A set of a tile's cells.
class CellSet {
 public:
  /// The cells that lie `offset` from one of the set.
  [[nodiscard, gnu::always_inline]] Columns16 moved(Cell offset = {}) const {
    Columns16 columns;
    std::memcpy(&columns, &columns_[kMostReach - offset.col], sizeof columns);
    return offset.row >= 0 ? columns << offset.row : columns >> -offset.row;
  }
  void assign_half(int half, HalfOfWords columns) {
    std::memcpy(&columns_[kMostReach + half * kTileSide / 2], &columns, sizeof columns);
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
      if constexpr (sizeof(Number) == 1) {
        widen(numbers, out);
      } else {
        GRIDROUTE_UNROLL(1)
        for (int col = 0; col < kTileSide; ++col) out[col] = convert(numbers[col]);
      }
    } else {
      for (int col = 0; col < width; ++col) out[col] = convert(numbers[col]);
    }
  }
}

}  // namespace gridroute::detail
