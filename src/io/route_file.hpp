// A route to be checked.
#pragma once

#include <string_view>
#include <vector>

#include <gridroute/grid.hpp>

namespace gridroute::io {

/// Reads what `solve --json` prints, a JSON list of [row, col] pairs, or letters UDLR, which are
/// walked from `start`. The path has both ends, and may leave the map.
/// Throws InputError with the line and column, or LimitError.
[[nodiscard]] std::vector<Cell> read_route(std::string_view bytes, Cell start);

}  // namespace gridroute::io
