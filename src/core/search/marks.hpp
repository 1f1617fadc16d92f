// The few cells of a square at which something happens, for kernels that take the rest in bulk.
#pragma once

#include <algorithm>
#include <cstdint>

#include "search/query.hpp"

namespace gridroute::detail {

constexpr bool is_in_square(Cell cell, Cell corner, int side) {
  return cell.row >= corner.row && cell.row < corner.row + side && cell.col >= corner.col &&
         cell.col < corner.col + side;
}

/// Calls `visit(cell)` for each target and each goal in the square.
template <class Visit>
void for_each_mark(const Query& query, Cell corner, int side, Visit visit) {
  for (const Cell target : query.targets) {
    if (is_in_square(target, corner, side)) visit(target);
  }
  const auto end = query.goals.end();
  for (auto goal = std::lower_bound(query.goals.begin(), end, corner);
       goal != end && goal->row < corner.row + side;) {
    if (is_in_square(*goal, corner, side)) {
      visit(*goal++);
    } else {
      goal = std::lower_bound(goal, end,
                              Cell{goal->row + (goal->col < corner.col ? 0 : 1), corner.col});
    }
  }
}

/// Calls `visit(cell, lock)` for each key and each door in the square, if the map has doors.
template <class Visit>
void for_each_lock(const Query& query, Cell corner, int side, Visit visit) {
  if (!query.has(Feature::doors)) return;
  const int first = std::max(corner.col, 0);
  const int width = std::min(corner.col + side, query.grid.cols()) - first;
  for (int row = std::max(corner.row, 0); row < std::min(corner.row + side, query.grid.rows());
       ++row) {
    const std::uint8_t* const locks = query.planes.locks_from({row, first});
    std::uint8_t any = 0;
    for (int col = 0; col < width; ++col) any |= locks[col];
    for (int col = 0; any != 0 && col < width; ++col) {
      if (locks[col] != 0) visit(Cell{row, first + col}, int{locks[col]});
    }
  }
}

}  // namespace gridroute::detail
