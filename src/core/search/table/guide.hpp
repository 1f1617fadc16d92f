// What is left of a trip among things that move. Their search takes one state at a time, so it can
// afford a far better bound than a straight line: a field from the goals, in which nothing moves.

#pragma once

#include <memory>
#include <optional>

#include "search/table/task.hpp"

namespace gridroute::detail {

class Guide {
 public:
  /// `plain` is the bound that the search has anyway, at the start.
  Guide(const Query& query, Workspace& workspace, double plain);
  Guide(const Guide&) = delete;
  Guide& operator=(const Guide&) = delete;

  /// It never drops by more than a move costs.
  [[nodiscard]] double to_goal(Cell cell) const {
    return field_ ? std::min(field_->cost(cell), radius_) : 0;
  }
  /// No route ends sooner, as reserved walkers still need the goals.
  [[nodiscard]] double soonest_end() const { return soonest_end_; }

 private:
  Query query_;
  std::optional<RuleTable> table_;
  std::unique_ptr<FieldValues> field_;
  double radius_;
  double soonest_end_ = 0;
};

}  // namespace gridroute::detail
