// Cells, steps and runs of cells, read straight from the grid's bitboards.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "grid/planes.hpp"

namespace gridroute::detail::jump {

class OpenCells {
 public:
  explicit OpenCells(const GridPlanes& planes)
      : band_bytes_(static_cast<std::ptrdiff_t>(planes.layout().stride()) * kBitboardSide),
        origin_(reinterpret_cast<const std::uint8_t*>(planes.open() + planes.layout().index({}))) {}

  /// 1 if `cell` is open, and else 0. It may lie in the frame.
  [[nodiscard]] unsigned operator[](Cell cell) const {
    return origin_[(cell.row >> 3) * band_bytes_ + cell.col] >> (cell.row & 7) & 1U;
  }

  /// A diagonal step may not cut a corner.
  [[nodiscard]] bool may_step(Cell from, Cell to) const {
    return ((*this)[to] & (*this)[{from.row, to.col}] & (*this)[{to.row, from.col}]) != 0;
  }

  /// Whether `count` cells are open, from `first` on, each a `step` from the last.
  [[nodiscard, gnu::always_inline]] bool are_open(Cell first, Cell step, int count) const {
    if (count == 0) return true;
    const Cell last{first.row + (count - 1) * step.row, first.col + (count - 1) * step.col};
    if (step.row == 0) return are_open_across({first.row, std::min(first.col, last.col)}, count);
    return are_open_down(step.row > 0 ? first : last, step.row * step.col, count);
  }

 private:
  /// A bitboard's worth of columns from `cell`'s band, with `cell`'s column first.
  [[nodiscard]] Bitboard columns_from(Cell cell) const {
    Bitboard columns = 0;
    std::memcpy(&columns, origin_ + (cell.row >> 3) * band_bytes_ + cell.col, sizeof columns);
    return columns;
  }

  [[nodiscard, gnu::always_inline]] bool are_open_across(Cell at, int count) const {
    const Bitboard row = kTopRow << (at.row & 7);
    for (; count > kBitboardSide; count -= kBitboardSide, at.col += kBitboardSide) {
      if ((row & ~columns_from(at)) != 0) return false;
    }
    return (row >> 8 * (kBitboardSide - count) & ~columns_from(at)) == 0;
  }

  /// Each cell lies `slope` columns to the right of the one above.
  [[nodiscard, gnu::always_inline]] bool are_open_down(Cell top, int slope, int count) const {
    constexpr std::array<Bitboard, 3> kLines = {0x0102040810204080, kLeftColumn,
                                                0x8040201008040201};
    const Bitboard line = kLines[slope + 1];
    const int skipped = top.row & 7;
    Bitboard wanted = line & kTopRow * (0xFF << skipped & 0xFF);
    Cell at{top.row, top.col - slope * skipped - (slope < 0 ? 7 : 0)};
    for (count += skipped; count > kBitboardSide; count -= kBitboardSide) {
      if ((wanted & ~columns_from(at)) != 0) return false;
      at = {at.row + kBitboardSide, at.col + slope * kBitboardSide};
      wanted = line;
    }
    return (wanted & kTopRow * ((1U << count) - 1) & ~columns_from(at)) == 0;
  }

  std::ptrdiff_t band_bytes_;
  const std::uint8_t* origin_;
};

}  // namespace gridroute::detail::jump
