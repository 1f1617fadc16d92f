// A tile is 8 x 8 cells in one word: each byte is a column, and each bit of it a row.
//
//           col 0   1   2  ..   7
//     row 0     0   8  16  ..  56
//     row 1     1   9  17  ..  57
//      ..
//     row 7     7  15  23  ..  63
//
// A square holds several cells of a frontier that runs in any direction, where a word of one row
// holds only one cell of a vertical frontier.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include <gridroute/grid.hpp>

namespace gridroute::detail {

static_assert(std::endian::native == std::endian::little, "a tile's bytes are read as columns");

using Tile = std::uint64_t;
using TileIndex = std::uint32_t;

inline constexpr int kTileSide = 8;
inline constexpr Tile kWholeTile = ~Tile{0};
inline constexpr Tile kTopRow = 0x0101010101010101;
inline constexpr Tile kBottomRow = kTopRow << 7;
inline constexpr Tile kLeftColumn = 0xFF;
inline constexpr Tile kRightColumn = kLeftColumn << 56;
/// The cells whose row and column add up to an even number.
inline constexpr Tile kEvenCells = 0xAA55AA55AA55AA55;

constexpr Tile cell_bit(Cell cell) { return Tile{1} << ((cell.col & 7) * 8 + (cell.row & 7)); }

/// Each cell moved one step; those that leave the tile are dropped.
constexpr Tile step_up(Tile cells) { return (cells & ~kTopRow) >> 1; }
constexpr Tile step_down(Tile cells) { return (cells & ~kBottomRow) << 1; }
constexpr Tile step_left(Tile cells) { return cells >> 8; }
constexpr Tile step_right(Tile cells) { return cells << 8; }

/// The cells that such a step drops, as they land in the neighbouring tile.
constexpr Tile spill_up(Tile cells) { return (cells & kTopRow) << 7; }
constexpr Tile spill_down(Tile cells) { return (cells & kBottomRow) >> 7; }
constexpr Tile spill_left(Tile cells) { return cells << 56; }
constexpr Tile spill_right(Tile cells) { return cells >> 56; }

/// Where tiles lie in a plane. A band is one row of tiles. Solid tiles frame the map, one column
/// serving both sides, so that no search checks bounds.
class TileLayout {
 public:
  constexpr TileLayout(int rows, int cols)
      : bands_(static_cast<TileIndex>(rows + 7) / 8 + 2),
        stride_(static_cast<TileIndex>(cols + 7) / 8 + 1) {}

  [[nodiscard]] constexpr TileIndex bands() const { return bands_; }
  [[nodiscard]] constexpr TileIndex stride() const { return stride_; }
  [[nodiscard]] constexpr std::size_t size() const { return std::size_t{bands_} * stride_ + 2; }

  /// `cell` may lie in the frame.
  [[nodiscard]] constexpr TileIndex index(Cell cell) const {
    return static_cast<TileIndex>((cell.row >> 3) + 1) * stride_ +
           static_cast<TileIndex>((cell.col >> 3) + 1);
  }
  /// The tile's top left cell.
  [[nodiscard]] constexpr Cell origin(TileIndex tile) const {
    return {(static_cast<int>(tile / stride_) - 1) * kTileSide,
            (static_cast<int>(tile % stride_) - 1) * kTileSide};
  }

 private:
  TileIndex bands_;
  TileIndex stride_;
};

/// The lowest cell of `cells`, in the tile whose top left cell is `origin`.
constexpr Cell first_cell(Cell origin, Tile cells) {
  const int bit = std::countr_zero(cells);
  return {origin.row + bit % kTileSide, origin.col + bit / kTileSide};
}

}  // namespace gridroute::detail
