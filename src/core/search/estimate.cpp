#include "search/estimate.hpp"

#include <numbers>

#include <gridroute/custom_rule.hpp>

namespace gridroute::detail {
namespace {

/// More goals than this share one bounding box, to keep the estimate cheap.
constexpr std::size_t kMostGoalBoxes = 8;

bool has_jumps(const Rules& rules) {
  for (const auto& rule : rules.custom) {
    for (const Move move : rule->moves()) {
      if (move.rows != 0 || move.cols != 0) return true;
    }
  }
  return false;
}

}  // namespace

Estimate::Estimate(const Query& query) {
  if (query.planes.has_free_cells() || has_jumps(query.rules)) return;
  straight_ = static_cast<double>(query.rules.step_cost);
  if (query.rules.diagonal == Diagonal::none) slant_extra_ = straight_;
  if (query.rules.diagonal == Diagonal::octile)
    slant_extra_ = straight_ * (std::numbers::sqrt2 - 1);

  for (const Cell goal : query.goals) {
    if (goal_boxes_.empty() || query.goals.size() <= kMostGoalBoxes) {
      goal_boxes_.push_back({goal, goal});
    }
    Box& box = goal_boxes_.back();
    box.low = {std::min(box.low.row, goal.row), std::min(box.low.col, goal.col)};
    box.high = {std::max(box.high.row, goal.row), std::max(box.high.col, goal.col)};
  }
  for (const Cell target : query.targets) targets_.push_back({target, to_goal(target)});
}

}  // namespace gridroute::detail
