// The dead ends of a maze, found by taking away each cell that has only one neighbour left. No
// shortest route enters a dead end but to reach one of its own two ends, and there is just one way
// out. In a maze without loops that leaves nothing to search.
#pragma once

#include "search/query.hpp"
#include "search/workspace.hpp"

namespace gridroute::detail {

class DeadEnds {
 public:
  /// Under these, a best route keeps to open cells and never turns back. A diagonal step needs a
  /// square of open cells, which is a loop.
  static constexpr Features kFeatures =
      kStepRules |
      Features{Feature::wide_costs, Feature::fractions, Feature::average_costs, Feature::turn_cost};

  DeadEnds(const GridPlanes& planes, Workspace& workspace);

  /// Whether hardly any open cell is on a loop.
  [[nodiscard]] bool are_nearly_all() const { return are_nearly_all_; }
  /// False if one of the places is open, and was not.
  [[nodiscard]] bool knows(const GridPlanes& planes, const Box& places) const;
  [[nodiscard]] Answer solve(const Query& query, Workspace& workspace) const;

 private:
  /// For each cell of a dead end: when it was taken, times four, plus the heading out of it.
  Buffer<std::uint32_t> ways_out_;
  /// The open cells that are in no dead end.
  Vector<Bitboard> loops_;
  bool are_nearly_all_;
};

}  // namespace gridroute::detail
