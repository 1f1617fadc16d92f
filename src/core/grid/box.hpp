#pragma once

#include <algorithm>
#include <cstdint>

#include <gridroute/grid.hpp>

namespace gridroute::detail {

/// The least rectangle around some cells, both corners included. It begins empty.
struct Box {
  Cell low{INT32_MAX, INT32_MAX};
  Cell high{-1, -1};

  static Box of(Cell cell) { return {cell, cell}; }

  void take_in(const Box& other) {
    low = {std::min(low.row, other.low.row), std::min(low.col, other.low.col)};
    high = {std::max(high.row, other.high.row), std::max(high.col, other.high.col)};
  }
  /// With so many more cells on each side, as far as `within` has them.
  [[nodiscard]] Box grown(int by, const Box& within) const {
    return {{std::max(low.row - by, within.low.row), std::max(low.col - by, within.low.col)},
            {std::min(high.row + by, within.high.row), std::min(high.col + by, within.high.col)}};
  }
  template <class Visit>
  void for_each_cell(Visit visit) const {
    for (int row = low.row; row <= high.row; ++row) {
      for (int col = low.col; col <= high.col; ++col) visit(Cell{row, col});
    }
  }
  [[nodiscard]] bool contains(Cell cell) const {
    return cell.row >= low.row && cell.row <= high.row && cell.col >= low.col &&
           cell.col <= high.col;
  }
  [[nodiscard]] bool is_empty() const { return high.row < 0; }
  /// The rows and the columns that part two boxes.
  [[nodiscard]] Cell gap_to(const Box& other) const {
    return {std::max({low.row - other.high.row, other.low.row - high.row, 0}),
            std::max({low.col - other.high.col, other.low.col - high.col, 0})};
  }
};

/// The places at which a walker of this size would cover the cell, on a map that does not wrap.
inline Box places_on(Cell cell, WalkerSize size) {
  return {{std::max(cell.row - static_cast<int>(size.rows - 1), 0),
           std::max(cell.col - static_cast<int>(size.cols - 1), 0)},
          cell};
}

}  // namespace gridroute::detail
