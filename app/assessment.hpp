// Whether a route is legal, and how it compares with the best.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <gridroute/check.hpp>
#include <gridroute/solve.hpp>

#include "request.hpp"

namespace gridroute::app {

struct Assessment {
  Verdict verdict{};
  /// Set if the route is legal, but a cheaper one exists.
  std::optional<double> lower_cost{};
  /// Set if the route has the least cost, but one as cheap has fewer breaks.
  std::optional<std::int64_t> fewer_breaks{};

  [[nodiscard]] bool is_best() const { return verdict.legal && !lower_cost && !fewer_breaks; }
};

/// Searches with `solver` only if the route is legal.
[[nodiscard]] Assessment assess(const Request& request, const problems::Puzzle& puzzle,
                                std::span<const Cell> path, Solver& solver);

}  // namespace gridroute::app
