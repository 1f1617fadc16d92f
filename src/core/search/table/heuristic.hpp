// Lower bounds on the cost still to pay, from distances on an empty map.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "search/numbering.hpp"
#include "search/query.hpp"
#include "search/table/mode.hpp"

namespace gridroute::detail {

/// A bound that is linear in the row and the column.
struct Slope {
  /// At the square's top left cell.
  double corner;
  double per_row;
  double per_col;
  /// What is left as the crow flies, which among equal bounds favours the straight way.
  double flight;

  [[nodiscard]] double lowest(int side) const {
    return corner + (side - 1) * (std::min(per_row, 0.0) + std::min(per_col, 0.0));
  }
};

class Heuristic {
 public:
  struct Options {
    /// Never drop by more than a move costs. Otherwise a few cheap cells are allowed for by a
    /// discount, and do not blunt the bound everywhere else.
    bool is_consistent = true;
    /// If each jump raises a mode's level: the top level. Only `over_square` may then be used.
    std::optional<std::uint32_t> most_jumps{};
    /// Otherwise the estimate is zero.
    bool is_on = true;
  };

  Heuristic(const Query& query, MemoryBudget& budget, Options options);

  /// Without portals.
  [[nodiscard]] double between(Cell a, Cell b) const {
    return rate_ * distance({Box::of(b), 0}, Box::of(a));
  }
  [[nodiscard]] double to_goal(Cell cell) const { return rate_ * nearest(goals_, Box::of(cell)); }
  /// To the end of the trip, by way of the stops that are left.
  [[nodiscard]] double to_finish(Cell cell, const Bag& bag) {
    return rate_ * nearest(goal_boxes(bag), Box::of(cell)) - discount_;
  }
  /// The same for a route to a goal that takes a portal.
  [[nodiscard]] double by_portal(Cell cell) const;
  /// The same for all the cells of a square.
  [[nodiscard]] Slope over_square(Cell corner, int side, const Bag& bag, std::uint32_t level);
  /// The most by which a bound changes in one straight step.
  [[nodiscard]] double rate() const { return rate_; }

 private:
  /// A box of cells that the route may reach next, and the distance that is left from there.
  struct GoalBox : Box {
    double beyond;
  };
  /// Some portals or links, with the distance that is worth their least toll.
  struct Passage {
    Box from;
    Box to;
    double length;
  };
  struct Jumps {
    std::uint32_t most;
    double reach;
  };

  /// A box by the centres of its cells: along the rows, and then along the columns.
  using Extent = std::array<std::array<double, 2>, 2>;

  [[nodiscard]] Extent extent_of(const Box& box) const;
  /// Of a line across so many rows and columns, on an empty map.
  [[nodiscard]] double length(double rows, double cols) const;
  [[nodiscard]] double shaped_distance(const Box& one, const Box& other) const;
  [[nodiscard]] Slope tangent(const Extent& goal, double beyond, Cell corner, int side) const;
  /// Calls `visit(extent)` for the box and, on a map that wraps, for its copies beside the map that
  /// may be nearer to the square.
  template <class Visit>
  void for_each_image(const Box& box, Cell corner, int side, Visit visit) const;

  [[nodiscard]] double distance(const GoalBox& goal_box, const Box& from) const {
    if (!lattice_.is_plain()) return shaped_distance(goal_box, from) + goal_box.beyond;
    const auto [rows, cols] = goal_box.gap_to(from);
    const int longer = std::max(rows, cols);
    return std::max(longer + slant_ * std::min(rows, cols), zigzags_ ? 2.0 * longer - 1 : 0) +
           goal_box.beyond;
  }
  [[nodiscard]] double nearest(std::span<const GoalBox> goal_boxes, const Box& from) const {
    double least = goal_boxes.empty() ? 0 : distance(goal_boxes[0], from);
    for (std::size_t i = 1; i < goal_boxes.size(); ++i)
      least = std::min(least, distance(goal_boxes[i], from));
    return least;
  }
  std::span<const GoalBox> goal_boxes(const Bag& bag) {
    if (bag.waypoints < goal_boxes_by_waypoint_.size())
      return goal_boxes_by_waypoint_[bag.waypoints];
    return query_.targets.empty() || rate_ == 0 ? goals_ : goal_boxes_at_targets(bag.visited);
  }
  std::span<const GoalBox> goal_boxes_at_targets(std::uint32_t visited);
  [[nodiscard]] double length_of_trip() const;
  void choose_rate(bool is_consistent);
  void list_passages();
  void add_portals(Vector<GoalBox>& goal_boxes) const;

  const Query& query_;
  core::Lattice lattice_ = query_.lattice();
  /// What the shorter side of a box adds to the distance across it.
  double slant_ = 0;
  /// No two steps in a row go the same way, so a straight line takes twice its length.
  bool zigzags_ = false;
  double rate_ = 0;
  double discount_ = 0;
  std::optional<Jumps> jumps_;
  std::vector<Passage> passages_;
  Vector<GoalBox> goals_;
  Numbering<std::uint64_t> sets_;
  Vector<Vector<GoalBox>> goal_boxes_by_set_;
  Vector<Vector<GoalBox>> goal_boxes_by_waypoint_;
};

}  // namespace gridroute::detail
