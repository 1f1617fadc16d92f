// What every kernel is given, and what it returns.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <gridroute/solve.hpp>

#include "grid/planes.hpp"
#include "rules/features.hpp"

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
  Features features{};
  /// Multiplies the extra costs of custom rules.
  double custom_weight = 1;

  [[nodiscard]] bool has(Feature feature) const { return features.has(feature); }
  [[nodiscard]] std::size_t cells() const {
    return static_cast<std::size_t>(grid.rows()) * static_cast<std::size_t>(grid.cols());
  }
};

/// Validates a request, and classifies it.
[[nodiscard]] Query make_query(const Grid& grid, const Trip& trip, const Rules& rules,
                               bool wants_path);

/// Drops from the rules whatever cannot matter on this grid, and works out the features. Call it
/// after any change to the marks or the rules.
void classify(Query& query);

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

[[nodiscard]] Route route_of(Found found, const Grid& grid, const Trip& trip, const Rules& rules);

}  // namespace gridroute::detail
