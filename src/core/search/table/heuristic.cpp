#include "search/table/heuristic.hpp"

#include <cmath>
#include <numbers>

#include <gridroute/custom_rule.hpp>

#include "search/choice.hpp"
#include "search/table/step_prices.hpp"

namespace gridroute::detail {
namespace {

/// Under any other feature the estimate is zero.
constexpr Features kHeuristicFeatures =
    kBuiltInRules | kCustomRules | kGroundRules | kMovePrices | kItinerary | kCustomExtras |
    kShapes | Features{Feature::portals, Feature::times, Feature::spans, Feature::refills};

/// More goals than this share one bounding box, to keep the estimate cheap.
constexpr std::size_t kMostGoalBoxes = 8;

/// The most ways through portals, or by links, that are told apart.
constexpr std::size_t kMostPassages = 32;

/// More than a division can add to any distance.
constexpr double kRounding = 1e-6;

}  // namespace

Heuristic::Heuristic(const Query& query, MemoryBudget& budget, Options options)
    : query_(query),
      goals_(budget),
      sets_(budget),
      goal_boxes_by_set_(budget),
      goal_boxes_by_waypoint_(budget) {
  if (!options.is_on || !query.features.are_within(kHeuristicFeatures)) return;
  slant_ = query.has(Feature::long_steps) ? std::sqrt(5) - 2
           : query.has(Feature::octile)   ? std::numbers::sqrt2 - 1
           : query.has(Feature::king)     ? 0
                                          : 1;
  for (const Cell goal : query.goals) {
    if (goals_.empty() || query.goals.size() <= kMostGoalBoxes) goals_.push_back({{}, 0});
    goals_.back().take_in(Box::of(goal));
  }
  // A zigzag may cross a cheap cell again and again, so it goes with no discount.
  constexpr Features kZigzags = kBreakRules | kSteeringRules | kMarks;
  zigzags_ = !options.is_consistent && query.has(Feature::single_steps) &&
             query.features.are_within(kZigzags);
  // A long step may pass through a cheap cell without entering it.
  choose_rate(options.is_consistent || query.has(Feature::long_steps));
  if (rate_ == 0) return;

  double reach = 1;
  for (const auto& rule : query.rules.custom) {
    for (const Move move : rule->moves()) {
      const Cell way{move.rows, move.cols};
      const double half = lattice_.crosses_lines(way) ? 0.5 : 0;
      reach = std::max(reach, length(std::abs(way.row) - (lattice_.shifts_cols() ? half : 0),
                                     std::abs(way.col) - (lattice_.shifts_rows() ? half : 0)));
    }
  }
  if (reach > 1 && options.most_jumps) {
    jumps_ = {*options.most_jumps, reach};
  } else {
    // A power of two keeps sums exact.
    rate_ /= std::exp2(std::ceil(std::log2(reach)));
  }

  if (query.has(Feature::portals)) list_passages();
  add_portals(goals_);
  goal_boxes_by_waypoint_.resize(query.waypoints.size(), Vector<GoalBox>(budget));
  for (std::size_t i = query.waypoints.size(); i-- > 0;) {
    const Box waypoint = Box::of(query.waypoints[i]);
    const Vector<GoalBox>& next =
        i + 1 == query.waypoints.size() ? goals_ : goal_boxes_by_waypoint_[i + 1];
    goal_boxes_by_waypoint_[i] = {{waypoint, nearest(next, waypoint)}};
    add_portals(goal_boxes_by_waypoint_[i]);
  }
}

Heuristic::Extent Heuristic::extent_of(const Box& box) const {
  Extent extent{{{1.0 * box.low.row, 1.0 * box.high.row}, {1.0 * box.low.col, 1.0 * box.high.col}}};
  if (!lattice_.is_hexagonal()) return extent;
  const bool in_rows = lattice_.shifts_rows();
  const bool is_one_line = in_rows ? box.low.row == box.high.row : box.low.col == box.high.col;
  auto& [low, high] = extent[in_rows ? 1 : 0];
  if (is_one_line && lattice_.is_shifted(box.low)) low += 0.5;
  if (!is_one_line || lattice_.is_shifted(box.low)) high += 0.5;
  return extent;
}

double Heuristic::length(double rows, double cols) const {
  if (lattice_.shifts_rows()) return std::max(rows, cols + rows / 2);
  if (lattice_.shifts_cols()) return std::max(cols, rows + cols / 2);
  return std::max(rows, cols) + slant_ * std::min(rows, cols);
}

double Heuristic::shaped_distance(const Box& one, const Box& other) const {
  const auto gap = [a = extent_of(one), b = extent_of(other)](std::size_t axis, bool wraps,
                                                              int side) {
    const double direct = std::max(a[axis][0] - b[axis][1], b[axis][0] - a[axis][1]);
    const double round = side - std::max(a[axis][1] - b[axis][0], b[axis][1] - a[axis][0]);
    return std::max(0.0, wraps ? std::min(direct, round) : direct);
  };
  return length(gap(0, lattice_.wraps_rows(), lattice_.size().row),
                gap(1, lattice_.wraps_cols(), lattice_.size().col));
}

// Roughly, as it only weighs one bound against another.
double Heuristic::length_of_trip() const {
  Box at = Box::of(query_.start);
  double length = 0;
  for (const Cell waypoint : query_.waypoints) {
    length += distance({at, 0}, Box::of(waypoint));
    at = Box::of(waypoint);
  }
  double rest = nearest(goals_, at);
  for (const Cell target : query_.targets) {
    rest = std::max(rest, distance({at, nearest(goals_, Box::of(target))}, Box::of(target)));
  }
  return length + rest;
}

// A route without loops enters each cell once. So any cost may stand for all cells, less what the
// cheaper ones could save; the best choice is the one that gives most at the start.
void Heuristic::choose_rate(bool is_consistent) {
  const Rules& rules = query_.rules;
  const double step = rules.step_cost * StepPrices(query_).least_factor();
  // Nothing can be divided by a vanishing rate.
  if (step < 1e-30) return;
  if (!query_.has(Feature::cell_costs)) {
    rate_ = step;
    return;
  }
  const CostPlane& costs = query_.planes.data().costs;
  const double length = query_.has(Feature::octile) ? std::numbers::sqrt2 : 1;
  const double far = length_of_trip();
  const auto legs = static_cast<double>(query_.targets.size() + query_.waypoints.size() + 1);
  const auto walls = static_cast<double>(std::min<std::uint64_t>(rules.breaks, query_.cells()));
  // Whole lanes need a whole rate, and nothing can be divided by a vanishing one.
  const auto rounded = [&](double cost) {
    return query_.has(Feature::fractions) && cost > 1e-30 ? cost : std::floor(cost);
  };
  const auto fee = static_cast<double>(rules.break_cost);
  double cheaper_cells = 0;
  double saved_on_cells = 0;
  double last_cost = 0;
  GoalBox cheap{{}, 0};
  GoalBox chosen = cheap;
  double chosen_saving = 0;
  const auto try_cost = [&](double cost) {
    const double rate = step * cost;
    saved_on_cells += step * length * cheaper_cells * (cost - std::exchange(last_cost, cost));
    const double saved_on_wall = (rate - step * costs.cheapest_wall()) * length - fee;
    const double discount = legs * (saved_on_cells + walls * std::max(0.0, saved_on_wall));
    if (discount > (is_consistent ? 0 : rate * far)) return false;
    if (rate * far - discount < rate_ * far - discount_) return true;
    rate_ = rate;
    discount_ = discount;
    chosen = cheap;
    chosen_saving = saved_on_cells;
    return true;
  };
  const double as_dear_as_walls =
      rounded(costs.cheapest_wall() + std::floor(fee / (step * length)));
  for (const auto& [cells, least, box] : costs.tallies()) {
    if (cells == 0) continue;
    if (last_cost < as_dear_as_walls && as_dear_as_walls < least) try_cost(as_dear_as_walls);
    if (!try_cost(rounded(least))) break;
    cheaper_cells += cells;
    cheap.take_in(box);
  }

  // Better still, only a route that goes by the cheap cells gets their discount.
  if (chosen_saving == 0 || query_.features.has_any({Feature::targets, Feature::waypoints,
                                                     Feature::jumps, Feature::portals})) {
    return;
  }
  chosen.beyond = nearest(goals_, chosen);
  if (distance(chosen, Box::of(query_.start)) < far) return;
  chosen.beyond -= std::ceil(chosen_saving / rate_);
  discount_ -= chosen_saving;
  goals_.push_back(chosen);
}

// The more there are, the more of them share a box.
void Heuristic::list_passages() {
  const Portals& portals = query_.planes.data().portals;
  const auto add = [&](const Box& from, const Box& to, double toll) {
    passages_.push_back({from, to, std::floor(toll * query_.custom_weight / rate_)});
  };
  const auto toll = static_cast<double>(query_.rules.portal_cost);
  if (portals.groups.size() > kMostPassages) {
    add(portals.all_portals, portals.all_portals, toll);
  } else {
    for (const auto& [number, group] : portals.groups) {
      if (passages_.size() + group.cells.size() * group.cells.size() > 2 * kMostPassages) {
        add(group.box, group.box, toll);
        continue;
      }
      for (const Cell from : group.cells) {
        for (const Cell to : group.cells) {
          if (from != to) add(Box::of(from), Box::of(to), toll);
        }
      }
    }
  }
  if (portals.links.size() > kMostPassages) {
    return add(portals.all_links_from, portals.all_links_to, portals.cheapest_link);
  }
  for (const auto& [ends, cost] : portals.links)
    add(Box::of(ends.first), Box::of(ends.second), cost);
}

// Dijkstra's algorithm over the passages, backwards from the goal boxes.
void Heuristic::add_portals(Vector<GoalBox>& goal_boxes) const {
  if (goal_boxes.empty()) return;
  std::vector<std::pair<Passage, double>> left;
  left.reserve(passages_.size());
  for (const Passage& passage : passages_) {
    left.emplace_back(passage, passage.length + nearest(goal_boxes, passage.to));
  }
  while (!left.empty()) {
    const auto best = std::min_element(left.begin(), left.end(),
                                       [](auto& a, auto& b) { return a.second < b.second; });
    const GoalBox entrance{best->first.from, best->second};
    left.erase(best);
    if (entrance.low == entrance.high && nearest(goal_boxes, entrance) <= entrance.beyond) continue;
    goal_boxes.push_back(entrance);
    for (auto& [passage, beyond] : left) {
      beyond = std::min(beyond, passage.length + distance(entrance, passage.to));
    }
  }
}

double Heuristic::by_portal(Cell cell) const {
  double least = passages_.empty() ? 0 : kInfinity;
  for (const auto& [from, to, length] : passages_)
    least = std::min(least, distance({from, length + nearest(goals_, to)}, Box::of(cell)));
  return rate_ * least - discount_;
}

// The route goes to some target next, and from there at least to the farthest other and the goal.
std::span<const Heuristic::GoalBox> Heuristic::goal_boxes_at_targets(std::uint32_t visited) {
  const auto [set, is_new] = sets_.add(visited);
  if (is_new) {
    Vector<GoalBox>& goal_boxes = goal_boxes_by_set_.emplace_back(goals_.get_allocator());
    for (std::size_t i = 0; i < query_.targets.size(); ++i) {
      if ((visited >> i & 1U) == 0) goal_boxes.push_back({Box::of(query_.targets[i]), 0});
    }
    for (GoalBox& goal_box : goal_boxes) {
      for (const GoalBox& last :
           passages_.empty() ? std::span(goal_boxes) : std::span(&goal_box, 1)) {
        goal_box.beyond =
            std::max(goal_box.beyond, distance({last, nearest(goals_, last)}, goal_box));
      }
    }
    add_portals(goal_boxes);
  }
  return goal_boxes_by_set_[set].empty() ? goals_ : goal_boxes_by_set_[set];
}

template <class Visit>
void Heuristic::for_each_image(const Box& box, Cell corner, int side, Visit visit) const {
  Extent extent = extent_of(box);
  if (lattice_.is_hexagonal()) {
    // The square's own cells are taken to lie unshifted.
    auto& [low, high] = extent[lattice_.shifts_rows() ? 1 : 0];
    if (side > 1 || lattice_.is_shifted(corner)) low -= 0.5;
    if (side == 1 && lattice_.is_shifted(corner)) high -= 0.5;
  }
  if (!lattice_.wraps()) return visit(extent);
  // A copy is the nearer only for what lies past the middle between the two.
  const auto laps = [&](std::size_t axis, bool wraps, int first, int size) {
    const double middle = (extent[axis][0] + extent[axis][1]) / 2;
    const auto lap_of = [&](int at) {
      return wraps ? static_cast<int>(std::floor((at - middle) / size + 0.5)) : 0;
    };
    return std::pair(lap_of(first), lap_of(std::min(first + side, size) - 1));
  };
  const Cell size = lattice_.size();
  const auto [top, bottom] = laps(0, lattice_.wraps_rows(), corner.row, size.row);
  const auto [left, right] = laps(1, lattice_.wraps_cols(), corner.col, size.col);
  for (int down = top * size.row; down <= bottom * size.row; down += size.row) {
    for (int across = left * size.col; across <= right * size.col; across += size.col)
      visit(Extent{{{extent[0][0] + down, extent[0][1] + down},
                    {extent[1][0] + across, extent[1][1] + across}}});
  }
}

// The distance to a box is convex, so its tangent anywhere in the square lies below it. Here
// `corner` of the result is the value at the square's centre.
Slope Heuristic::tangent(const Extent& goal, double beyond, Cell corner, int side) const {
  const double half = (side - 1) / 2.0;
  // The middle of the part that is on the map.
  const double down = std::min(side - 1, query_.grid.rows() - 1 - corner.row) / 2.0;
  const double across = std::min(side - 1, query_.grid.cols() - 1 - corner.col) / 2.0;
  const double rows = corner.row + down - std::clamp(corner.row + down, goal[0][0], goal[0][1]);
  const double cols = corner.col + across - std::clamp(corner.col + across, goal[1][0], goal[1][1]);
  const bool zigzags = zigzags_ && std::abs(std::abs(rows) - std::abs(cols)) > 1;
  const double longer = zigzags ? 2 : 1;
  const double shorter = zigzags ? 0 : slant_;
  using Rates = std::pair<double, double>;
  const auto [by_row, by_col] =
      lattice_.shifts_rows()   ? (std::abs(rows) > 2 * std::abs(cols) ? Rates{1, 0} : Rates{0.5, 1})
      : lattice_.shifts_cols() ? (std::abs(cols) > 2 * std::abs(rows) ? Rates{0, 1} : Rates{1, 0.5})
      : std::abs(rows) > std::abs(cols) ? Rates{longer, shorter}
                                        : Rates{shorter, longer};
  const double per_row = rows == 0 ? 0 : std::copysign(by_row, rows);
  const double per_col = cols == 0 ? 0 : std::copysign(by_col, cols);
  return {beyond + (rows + half - down) * per_row + (cols + half - across) * per_col -
              (zigzags ? 1 : 0),
          per_row, per_col, beyond + std::sqrt(rows * rows + cols * cols)};
}

Slope Heuristic::over_square(Cell corner, int side, const Bag& bag, std::uint32_t level) {
  const double half = (side - 1) / 2.0;
  const std::span<const GoalBox> all = goal_boxes(bag);
  if (all.empty()) return {};
  Slope least{kInfinity, 0, 0, 0};
  for (const GoalBox& goal_box : all) {
    for_each_image(goal_box, corner, side, [&](const Extent& image) {
      Slope other = tangent(image, goal_box.beyond, corner, side);
      if (other.corner < least.corner) std::swap(other, least);
      const double tilt =
          std::abs(other.per_row - least.per_row) + std::abs(other.per_col - least.per_col);
      least.corner = std::min(least.corner, other.corner - half * tilt);
    });
  }
  double rate = rate_;
  double discount = discount_;
  if (jumps_) {
    // Either the jumps run out on the way, or the whole way is made by jumps.
    const double left = jumps_->most - level;
    if (least.corner < left * jumps_->reach) {
      rate /= jumps_->reach;
      discount += rate * kRounding;
    } else {
      discount += rate * left * (jumps_->reach - 1);
    }
  }
  return {rate * (least.corner - half * (least.per_row + least.per_col)) - discount,
          rate * least.per_row, rate * least.per_col, least.flight};
}

}  // namespace gridroute::detail
