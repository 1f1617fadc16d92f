// All of a grid that makes a step's cost depend on its way.
#pragma once

#include <array>
#include <vector>

#include <gridroute/grid.hpp>

#include "grid/reals.hpp"

namespace gridroute::detail {

struct Relief {
  /// The prices of the moves by one offset.
  struct Way {
    Cell offset;
    Reals factors;
    Reals surcharges;
    double least_factor;
  };

  /// Null if those moves have no prices.
  [[nodiscard]] const Way* way(Cell offset) const {
    for (const Way& one : ways) {
      if (one.offset == offset) return &one;
    }
    return nullptr;
  }
  [[nodiscard]] double height_at(std::size_t offset) const {
    return heights.view() ? heights.view()[offset] : 0;
  }
  [[nodiscard]] CellSize size_in(int row) const {
    return sizes.empty() ? CellSize{} : sizes[sizes.size() == 1 ? 0 : row];
  }

  Reals heights;
  /// It may stay set once they are gone.
  bool has_fractional_heights = false;
  /// None if they are 1, or else one, or one for each row.
  std::vector<CellSize> sizes;
  double shortest_side = 1;
  std::vector<Way> ways;
};

}  // namespace gridroute::detail
