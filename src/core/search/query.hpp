// What every kernel is given, and what it returns.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <gridroute/grid.hpp>
#include <gridroute/rules.hpp>

#include "core/walk.hpp"
#include "grid/planes.hpp"

namespace gridroute::detail {

struct Query {
  const Grid& grid;
  GridPlanes planes;
  Cell start;
  /// Sorted. A return to the start is a goal on the start.
  std::vector<Cell> goals;
  std::vector<Cell> targets;
  Rules rules;
  bool wants_path;

  [[nodiscard]] bool limits_runs() const { return core::runs_matter(rules); }
  [[nodiscard]] bool needs_heading() const { return core::heading_matters(rules); }
  [[nodiscard]] std::size_t cells() const {
    return static_cast<std::size_t>(grid.rows()) * static_cast<std::size_t>(grid.cols());
  }
};

/// Validates a request, and drops from the rules whatever cannot matter on this grid.
[[nodiscard]] Query make_query(const Grid& grid, const Trip& trip, const Rules& rules,
                               bool wants_path);

/// Drops the targets that need no bookkeeping: repeats, the start, and a lone one that is a goal.
void simplify_targets(Query& query);

struct Found {
  double cost = 0;
  /// May be empty unless the query wants it.
  std::vector<Cell> path{};
};

/// Nothing means that there is no route.
using Answer = std::optional<Found>;

/// One cell for each step of `path` into a wall. A wait enters nothing.
[[nodiscard]] std::vector<Cell> walls_entered(const GridPlanes& planes,
                                              const std::vector<Cell>& path);

}  // namespace gridroute::detail
