// A route to be checked.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <gridroute/grid.hpp>

#include "formats/frame.hpp"

namespace gridroute::formats {

inline constexpr std::size_t kMaxRouteCells = 100'000'000;

struct WrittenRoute {
  /// It has both ends, and may leave the map.
  std::vector<Cell> path{};
  /// It was written as steps, which could as well be walked from another start.
  bool is_relative = false;
  /// Those of the arrivals, if JSON gives them.
  std::vector<double> times{};
};

/// Reads what `solve --json` prints, pairs of numbers in `frame`, or letters UDLR, which are
/// walked from `start`. Throws InputError with the line and column, or LimitError.
[[nodiscard]] WrittenRoute read_route(std::string_view bytes, Cell start, const Frame& frame = {});

// Its parts.

[[nodiscard]] WrittenRoute read_json_route(std::string_view text);
/// Throws LimitError past kMaxRouteCells.
void extend_path(std::vector<Cell>& path, Cell cell);

}  // namespace gridroute::formats
