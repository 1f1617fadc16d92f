// Whether a route is legal, and how it compares with the best.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <gridroute/check.hpp>
#include <gridroute/solve.hpp>

#include "problems/problem.hpp"

namespace gridroute::problems {

struct Assessment {
  Verdict verdict{};
  /// Set if the route is legal, but a cheaper one exists.
  std::optional<double> lower_cost{};
  /// Set if the route has the least cost, but one as cheap has fewer breaks.
  std::optional<std::int64_t> fewer_breaks{};
  /// Set if the route is legal, but the search for the best one was stopped: why it was.
  std::optional<Message> stopped{};

  [[nodiscard]] bool is_best() const {
    return verdict.legal && !lower_cost && !fewer_breaks && !stopped;
  }
};

/// For a path that was written as steps. It is taken round the edges that wrap, and moved to the
/// start where it is legal and cheapest, or else stays legal for longest.
void lay_on_map(std::vector<Cell>& path, const Puzzle& puzzle);

/// If `cost` is over the problem's cap, says so in words that follow "the route".
[[nodiscard]] std::optional<std::string> over_cap(const Puzzle& puzzle, double cost);

/// Searches with `solver` only if the route is legal. `times` may be empty.
[[nodiscard]] Assessment assess(const Puzzle& puzzle, std::span<const Cell> path,
                                std::span<const double> times, Solver& solver);

}  // namespace gridroute::problems
