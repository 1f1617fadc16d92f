// A bitboard is 8 x 8 cells in one word: each byte is a column, and each bit of it a row.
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

static_assert(std::endian::native == std::endian::little, "a bitboard's bytes are read as columns");

using Bitboard = std::uint64_t;
using BitboardIndex = std::uint32_t;

inline constexpr int kBitboardSide = 8;
inline constexpr Bitboard kWholeBitboard = ~Bitboard{0};
inline constexpr Bitboard kTopRow = 0x0101010101010101;
inline constexpr Bitboard kBottomRow = kTopRow << 7;
inline constexpr Bitboard kLeftColumn = 0xFF;
inline constexpr Bitboard kRightColumn = kLeftColumn << 56;
/// The cells whose row and column add up to an even number.
inline constexpr Bitboard kEvenCells = 0xAA55AA55AA55AA55;

constexpr Bitboard cell_bit(Cell cell) {
  return Bitboard{1} << ((cell.col & 7) * 8 + (cell.row & 7));
}

/// Each cell moved one step; those that leave the bitboard are dropped.
constexpr Bitboard step_up(Bitboard cells) { return (cells & ~kTopRow) >> 1; }
constexpr Bitboard step_down(Bitboard cells) { return (cells & ~kBottomRow) << 1; }
constexpr Bitboard step_left(Bitboard cells) { return cells >> 8; }
constexpr Bitboard step_right(Bitboard cells) { return cells << 8; }

/// The cells that such a step drops, as they land in the neighbouring bitboard.
constexpr Bitboard spill_up(Bitboard cells) { return (cells & kTopRow) << 7; }
constexpr Bitboard spill_down(Bitboard cells) { return (cells & kBottomRow) >> 7; }
constexpr Bitboard spill_left(Bitboard cells) { return cells << 56; }
constexpr Bitboard spill_right(Bitboard cells) { return cells >> 56; }

/// Where bitboards lie in a plane. A band is one row of bitboards. Solid bitboards frame the map,
/// one column serving both sides, so that no search checks bounds.
class BitboardLayout {
 public:
  constexpr BitboardLayout(int rows, int cols)
      : bands_(static_cast<BitboardIndex>(rows + 7) / 8 + 2),
        stride_(static_cast<BitboardIndex>(cols + 7) / 8 + 1) {}

  [[nodiscard]] constexpr BitboardIndex bands() const { return bands_; }
  [[nodiscard]] constexpr BitboardIndex stride() const { return stride_; }
  [[nodiscard]] constexpr std::size_t size() const { return std::size_t{bands_} * stride_ + 2; }

  /// `cell` may lie in the frame.
  [[nodiscard]] constexpr BitboardIndex index(Cell cell) const {
    return static_cast<BitboardIndex>((cell.row >> 3) + 1) * stride_ +
           static_cast<BitboardIndex>((cell.col >> 3) + 1);
  }
  /// The bitboard's top left cell.
  [[nodiscard]] constexpr Cell origin(BitboardIndex bitboard) const {
    return {(static_cast<int>(bitboard / stride_) - 1) * kBitboardSide,
            (static_cast<int>(bitboard % stride_) - 1) * kBitboardSide};
  }

 private:
  BitboardIndex bands_;
  BitboardIndex stride_;
};

/// The lowest cell of `cells`, in the bitboard whose top left cell is `origin`.
constexpr Cell first_cell(Cell origin, Bitboard cells) {
  const int bit = std::countr_zero(cells);
  return {origin.row + bit % kBitboardSide, origin.col + bit / kBitboardSide};
}

}  // namespace gridroute::detail
