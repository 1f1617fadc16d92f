// A route to be checked.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <gridroute/grid.hpp>

namespace gridroute::formats {

inline constexpr std::size_t kMaxRouteCells = 100'000'000;

/// Reads what `solve --json` prints, a JSON list of [row, col] pairs, or letters UDLR, which are
/// walked from `start`. The path has both ends, and may leave the map.
/// Throws InputError with the line and column, or LimitError.
[[nodiscard]] std::vector<Cell> read_route(std::string_view bytes, Cell start);

}  // namespace gridroute::formats
