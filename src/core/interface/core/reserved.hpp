// The routes that are reserved, for pictures.

#pragma once

#include <gridroute/grid.hpp>
#include <vector>

namespace gridroute::core {

struct TimedRoute {
  std::vector<Cell> path;
  /// For each cell: when the walker sets out for it, and when it arrives.
  std::vector<double> sets_out;
  std::vector<double> arrives;
  WalkerSize size;
};

/// In the order in which they were reserved.
[[nodiscard]] std::vector<TimedRoute> routes_in(const Reservations& reserved);

}  // namespace gridroute::core
