// The few cells of a square at which something happens, for kernels that take the rest in bulk.
#pragma once

#include <algorithm>

#include "search/query.hpp"

namespace gridroute::detail {

constexpr bool is_in_square(Cell cell, Cell corner, int side) {
  return cell.row >= corner.row && cell.row < corner.row + side && cell.col >= corner.col &&
         cell.col < corner.col + side;
}

constexpr Box square_at(Cell corner, int side) {
  return {corner, {corner.row + side - 1, corner.col + side - 1}};
}

/// Calls `visit(cell)` for each cell of the box from which a move of that reach may wrap.
template <class Visit>
void for_each_on_edges(const core::Lattice& lattice, const Box& box, int reach, Visit visit) {
  const auto [rows, cols] = lattice.size();
  const Cell end{std::min(box.high.row + 1, rows), std::min(box.high.col + 1, cols)};
  for (int row = box.low.row; row < end.row; ++row) {
    const bool is_edge = lattice.wraps_rows() && (row < reach || row >= rows - reach);
    for (int col = box.low.col; col < end.col && (is_edge || lattice.wraps_cols()); ++col) {
      if (!is_edge && col >= reach) col = std::max(col, cols - reach);
      if (col < end.col) visit(Cell{row, col});
    }
  }
}

/// Calls `visit(cell)` for each target, waypoint and goal in the square.
template <class Visit>
void for_each_mark(const Query& query, Cell corner, int side, Visit visit) {
  for (const auto* marks : {&query.targets, &query.waypoints}) {
    for (const Cell mark : *marks) {
      if (is_in_square(mark, corner, side)) visit(mark);
    }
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

}  // namespace gridroute::detail
