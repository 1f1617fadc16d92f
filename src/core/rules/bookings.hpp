// What Reservations hold: when each cell is taken by another walker.

#pragma once

#include <cstdint>
#include <gridroute/grid.hpp>
#include <map>

#include "core/lattice.hpp"
#include "core/reserved.hpp"
#include "grid/cell_lists.hpp"
#include "search/heading.hpp"

namespace gridroute::detail {

/// A reserved walker is on a cell from `from` on, and has left it at `until`.
struct Stay {
  double from;
  double until;
  /// The number of the cell that it leaves for, if it stood here.
  std::uint32_t next;
  int route;
};

struct Bookings {
  /// Null if there are none.
  static const Bookings* of(const Reservations& reserved) { return reserved.bookings_.get(); }

  /// Each cell has two spots: itself, and the corner at its bottom right.
  [[nodiscard]] std::size_t spot_of(Cell cell, bool is_corner = false) const {
    const auto cols = static_cast<std::size_t>(size.col);
    return (cell.row + (is_corner ? size.row : 0)) * cols + cell.col;
  }

  /// Calls `visit(spot)` for each that a step from the cell passes through, and so takes up for as
  /// long as it lasts.
  template <class Visit>
  void for_each_passed(const core::Lattice& lattice, Cell cell, Cell step, Visit visit) const {
    if (step.row == 0 || step.col == 0 || lattice.is_hexagonal()) return;
    if (!is_long_step(step))
      return visit(
          spot_of(lattice.moved(cell, {std::min(step.row, 0), std::min(step.col, 0)}), true));
    for (const Cell passed : cells_passed(step)) visit(spot_of(lattice.moved(cell, passed)));
  }

  Cell size;
  /// By spot, in order. No two overlap.
  CellLists<Stay> stays{};
  std::map<int, core::TimedRoute> routes{};
  int next_number = 0;
  /// These two may stay as they are when a route is released.
  double last_arrival = 0;
  bool has_fractions = false;
};

}  // namespace gridroute::detail
