// What a planner has learned of its grid, as the kernels read it. It is true of the grid as it is.
#pragma once

#include <optional>

#include "planner/dead_ends.hpp"
#include "planner/islands.hpp"
#include "planner/landmarks.hpp"

namespace gridroute::detail {

struct Learned {
  explicit Learned(MemoryBudget& budget) : islands(budget) {}

  /// Whether the query, which is fitted, is sure to have no route.
  [[nodiscard]] bool rules_out(const Query& query, Workspace& workspace) const;

  Islands islands;
  std::optional<Landmarks> landmarks;
  std::optional<DeadEnds> dead_ends;
};

}  // namespace gridroute::detail
