// Scanning along a row or a column, eight cells at a time, for the first place that matters.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "grid/planes.hpp"
#include "search/heading.hpp"

namespace gridroute::detail {

/// Where a scan ended: at a cell that is not open, or beside the far end of an obstacle, where a
/// shortest route may turn.
struct ScanEnd {
  int steps;
  bool blocked;
};

class LineScanner {
 public:
  explicit LineScanner(const GridPlanes& planes)
      : band_bytes_(static_cast<std::ptrdiff_t>(planes.layout().stride()) * kTileSide),
        origin_(reinterpret_cast<const std::uint8_t*>(planes.open() + planes.layout().index({}))) {}

  [[nodiscard]] bool is_open(Cell cell) const {
    return (*column_of(cell) >> (cell.row & 7) & 1) != 0;
  }

  /// Scans from the cell after `from`. After about `reach` steps it stops, unblocked.
  template <Heading Way>
  [[nodiscard, gnu::always_inline]] ScanEnd scan(Cell from, int reach) const {
    if constexpr (Way == kLeft || Way == kRight) {
      return scan_row<Way == kRight>(from, reach);
    } else {
      return scan_column<Way == kDown>(from, reach);
    }
  }

 private:
  [[nodiscard]] const std::uint8_t* column_of(Cell cell) const {
    return origin_ + (cell.row >> 3) * band_bytes_ + cell.col;
  }

  /// Eight cells of a row from `first` on, each in the lowest bit of a byte.
  [[nodiscard]] Tile eight_across(Cell first) const {
    Tile columns = 0;
    std::memcpy(&columns, column_of(first), sizeof columns);
    return columns >> (first.row & 7);
  }

  template <bool Right>
  [[nodiscard, gnu::always_inline]] ScanEnd scan_row(Cell from, int reach) const {
    int steps = 0;
    for (; steps < reach; steps += kTileSide) {
      const int col = Right ? from.col + steps + 1 : from.col - steps - kTileSide;
      const auto opens_up = [&](int row) {
        return eight_across({row, col}) & ~eight_across({row, Right ? col - 1 : col + 1});
      };
      const Tile blocked = ~eight_across({from.row, col});
      const Tile ends = (blocked | opens_up(from.row - 1) | opens_up(from.row + 1)) & kTopRow;
      if (ends == 0) continue;
      const int bit = Right ? std::countr_zero(ends) : 63 - std::countl_zero(ends);
      return {steps + (Right ? bit / 8 + 1 : kTileSide - bit / 8), (blocked >> bit & 1) != 0};
    }
    return {steps, false};
  }

  template <bool Down>
  [[nodiscard, gnu::always_inline]] ScanEnd scan_column(Cell from, int reach) const {
    const int shift = from.row & 7;
    const std::uint8_t* near = column_of(from);
    int steps = 0;
    for (; steps < reach; steps += kTileSide) {
      const std::uint8_t* const far = Down ? near + band_bytes_ : near - band_bytes_;
      // Nine cells in row order: `from`'s row is the lowest going down, and the highest going up.
      const auto nine = [&](int side) -> unsigned {
        return (Down ? far[side] << 8 | near[side] : near[side] << 8 | far[side]) >> shift;
      };
      const auto opens_up = [&](int side) {
        return Down ? nine(side) >> 1 & ~nine(side) : nine(side) & ~(nine(side) >> 1);
      };
      const unsigned blocked = ~(Down ? nine(0) >> 1 : nine(0));
      const unsigned ends = (blocked | opens_up(-1) | opens_up(1)) & 0xFF;
      near = far;
      if (ends == 0) continue;
      const int bit = Down ? std::countr_zero(ends) : 31 - std::countl_zero(ends);
      return {steps + (Down ? bit + 1 : kTileSide - bit), (blocked >> bit & 1) != 0};
    }
    return {steps, false};
  }

  std::ptrdiff_t band_bytes_;
  const std::uint8_t* origin_;
};

}  // namespace gridroute::detail
