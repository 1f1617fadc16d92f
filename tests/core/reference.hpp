// The solver that every kernel is tested against. It is slow, and short enough to check by eye.
#pragma once

#include <cstdint>
#include <optional>

#include <gridroute/grid.hpp>
#include <gridroute/rules.hpp>

namespace gridroute::testing {

struct Optimum {
  double cost = 0;
  std::int64_t breaks = 0;
};

/// The least cost, and the fewest breaks at that cost; nothing if there is no route.
[[nodiscard]] std::optional<Optimum> reference_optimum(const Grid& grid, const Trip& trip,
                                                       const Rules& rules);

}  // namespace gridroute::testing
