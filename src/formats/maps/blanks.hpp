// Blank cells that may be mere paper: the margin round a maze, and the spaces between its cells.
#pragma once

#include <vector>

#include <gridroute/grid.hpp>

#include "formats/maps/symbols.hpp"

namespace gridroute::formats {

/// A rectangle, with both corners.
struct Extent {
  Cell first{};
  Cell last{};
};

/// Drops the columns that only space out the cells of a maze, if a wall all round or `format`
/// shows that they do. Otherwise they are cells in a program's strings, and an InputError
/// elsewhere.
void settle_spacing(Table& table, Format format, bool is_code);

/// Makes the margin solid, if the user or the file says so, and returns what is left of the table.
/// Throws InputError if neither says, and a route could go round by it.
Extent settle_margin(Table& table, const MapOptions& options, Symbols& symbols);

/// The first cell of each gap in the edge of `extent`, in reading order, if there are exactly two.
[[nodiscard]] std::vector<Cell> two_openings(const Grid& grid, Extent extent);

}  // namespace gridroute::formats
