// The spans in which cells are closed.
#pragma once

#include <string_view>

#include <gridroute/grid.hpp>

#include "formats/frame.hpp"

namespace gridroute::formats {

/// Adds lines of "row,col,from,until" to the grid. Unless a heading names the columns, cells are in
/// `frame`. Throws InputError with the line and column.
void read_closures(std::string_view bytes, const Frame& frame, Grid& grid);

}  // namespace gridroute::formats
