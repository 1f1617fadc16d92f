// Single cells and steps, read straight from the grid's tiles.
#pragma once

#include <cstddef>
#include <cstdint>

#include "grid/planes.hpp"

namespace gridroute::detail::jump {

class OpenCells {
 public:
  explicit OpenCells(const GridPlanes& planes)
      : band_bytes_(static_cast<std::ptrdiff_t>(planes.layout().stride()) * kTileSide),
        origin_(reinterpret_cast<const std::uint8_t*>(planes.open() + planes.layout().index({}))) {}

  /// 1 if `cell` is open, and else 0. It may lie in the frame.
  [[nodiscard]] unsigned operator[](Cell cell) const {
    return origin_[(cell.row >> 3) * band_bytes_ + cell.col] >> (cell.row & 7) & 1U;
  }

  /// A diagonal step may not cut a corner.
  [[nodiscard]] bool may_step(Cell from, Cell to) const {
    return ((*this)[to] & (*this)[{from.row, to.col}] & (*this)[{to.row, from.col}]) != 0;
  }

 private:
  std::ptrdiff_t band_bytes_;
  const std::uint8_t* origin_;
};

}  // namespace gridroute::detail::jump
