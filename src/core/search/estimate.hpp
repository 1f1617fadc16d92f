// Lower bounds on the cost still to pay, for A*. None drops by more than a step costs.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "search/query.hpp"

namespace gridroute::detail {

class Estimate {
 public:
  explicit Estimate(const Query& query);

  /// The cost between two cells on an empty map.
  [[nodiscard]] double between(Cell a, Cell b) const {
    return across(std::abs(a.row - b.row), std::abs(a.col - b.col));
  }

  [[nodiscard]] double to_goal(Cell cell) const {
    if (goal_boxes_.empty()) return 0;
    double least = to_box(cell, goal_boxes_[0]);
    for (std::size_t i = 1; i < goal_boxes_.size(); ++i) {
      least = std::min(least, to_box(cell, goal_boxes_[i]));
    }
    return least;
  }

  /// To a goal by way of the farthest target that is not among the bits of `visited`.
  [[nodiscard]] double to_finish(Cell cell, std::uint32_t visited) const {
    double most = to_goal(cell);
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      if ((visited >> i & 1U) != 0) continue;
      most = std::max(most, between(cell, targets_[i].cell) + targets_[i].to_goal);
    }
    return most;
  }

 private:
  struct Box {
    Cell low;
    Cell high;
  };
  struct Target {
    Cell cell;
    double to_goal;
  };

  [[nodiscard]] double across(int rows, int cols) const {
    return straight_ * std::max(rows, cols) + slant_extra_ * std::min(rows, cols);
  }
  [[nodiscard]] double to_box(Cell cell, const Box& box) const {
    return across(std::max({box.low.row - cell.row, cell.row - box.high.row, 0}),
                  std::max({box.low.col - cell.col, cell.col - box.high.col, 0}));
  }

  double straight_ = 0;
  double slant_extra_ = 0;
  std::vector<Box> goal_boxes_;
  std::vector<Target> targets_;
};

}  // namespace gridroute::detail
