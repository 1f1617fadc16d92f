// Judging a route that came from anywhere.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include <gridroute/grid.hpp>
#include <gridroute/message.hpp>
#include <gridroute/rules.hpp>

namespace gridroute {

struct Verdict {
  bool legal = false;
  /// If illegal: the first bad step, counted from 1. It is 0 if the route starts on the wrong
  /// cell, and one past the last step if every step is legal but the route is unfinished.
  std::size_t step = 0;
  /// If illegal: the rule that is broken, in words.
  std::string reason{};
  /// The cost of the legal steps, and the breaks among them.
  double cost = 0;
  std::int64_t breaks = 0;
  /// `reason`, as data.
  Message message{};
};

/// Walks `path`, which includes both ends, under the rules. It does no search, so it does not say
/// whether the route is the best. Throws InputError for a trip or rules that make no sense.
///
/// With `times`, the walker arrives at each cell just then. Without, it waits as suits it best.
[[nodiscard]] Verdict check_route(const Grid& grid, const Trip& trip, const Rules& rules,
                                  std::span<const Cell> path, std::span<const double> times = {});

}  // namespace gridroute
