#include "search/table/estimate.hpp"

#include <cmath>
#include <numbers>

#include <gridroute/custom_rule.hpp>

namespace gridroute::detail {
namespace {

/// Under any other feature the estimate is zero.
constexpr Features kEstimated = kBuiltInRules | kCustomRules;

/// More goals than this share one bounding box, to keep the estimate cheap.
constexpr std::size_t kMostGoalBoxes = 8;

/// More than a division can add to any distance.
constexpr double kRounding = 1e-6;

}  // namespace

Estimate::Estimate(const Query& query, MemoryBudget& budget, Options options)
    : query_(query), goals_(budget), sets_(budget), aims_by_set_(budget) {
  if (!query.features.are_within(kEstimated)) return;
  slant_ = query.has(Feature::octile) ? std::numbers::sqrt2 - 1 : query.has(Feature::king) ? 0 : 1;
  for (const Cell goal : query.goals) {
    if (goals_.empty() || query.goals.size() <= kMostGoalBoxes) goals_.push_back({goal, goal, 0});
    goals_.back().take_in(goal);
  }
  // A zigzag may cross a cheap cell again and again, so it goes with no discount.
  constexpr Features kZigzags = kBreakRules | kSteeringRules | kMarks;
  zigzags_ = !options.is_consistent && query.has(Feature::single_steps) &&
             query.features.are_within(kZigzags);
  choose_rate(options.is_consistent);

  double reach = 1;
  for (const auto& rule : query.rules.custom) {
    for (const auto [rows, cols] : rule->moves())
      reach = std::max(reach, distance({}, {rows, cols}));
  }
  if (reach == 1) return;
  if (options.most_jumps) {
    jumps_ = {*options.most_jumps, reach};
  } else {
    // A power of two keeps sums exact.
    rate_ /= std::exp2(std::ceil(std::log2(reach)));
  }
}

// A route without loops enters each cell once. So any cost may stand for all cells, less what the
// cheaper ones could save; the best choice is the one that gives most at the start.
void Estimate::choose_rate(bool is_consistent) {
  const Rules& rules = query_.rules;
  const auto step = static_cast<double>(rules.step_cost);
  if (!query_.has(Feature::cell_costs)) {
    rate_ = step;
    return;
  }
  const auto tallies = query_.planes.cells_by_cost();
  const double length = query_.has(Feature::octile) ? std::numbers::sqrt2 : 1;
  const double far = nearest(aims(0), query_.start);
  const auto legs = static_cast<double>(query_.targets.size() + 1);
  const auto walls = static_cast<double>(std::min<std::uint64_t>(rules.breaks, query_.cells()));
  double cheaper_cells = 0;
  double saved_on_cells = 0;
  Aim cheap{{INT32_MAX, INT32_MAX}, {}, 0};
  Aim chosen = cheap;
  double chosen_saving = 0;
  for (std::size_t cost = 1; cost < tallies.size(); ++cost) {
    if (const auto& [cells, low, high] = tallies[cost - 1]; cells != 0) {
      cheaper_cells += cells;
      cheap.take_in(low);
      cheap.take_in(high);
    }
    const double rate = step * static_cast<double>(cost);
    saved_on_cells += step * length * cheaper_cells;
    const double saved_on_wall = (rate - step) * length - static_cast<double>(rules.break_cost);
    const double discount = legs * (saved_on_cells + walls * std::max(0.0, saved_on_wall));
    if (discount > (is_consistent ? 0 : rate * far)) break;
    if (rate * far - discount < rate_ * far - discount_) continue;
    rate_ = rate;
    discount_ = discount;
    chosen = cheap;
    chosen_saving = saved_on_cells;
  }

  // Better still, only a route that goes by the cheap cells gets their discount.
  if (chosen_saving == 0 || query_.features.has_any({Feature::targets, Feature::jumps})) return;
  chosen.beyond = 2.0 * kMaxSide;
  for (const Aim& goal : goals_) {
    const Cell closest{std::clamp(goal.low.row, chosen.low.row, chosen.high.row),
                       std::clamp(goal.low.col, chosen.low.col, chosen.high.col)};
    chosen.beyond = std::min(chosen.beyond, distance(goal, closest));
  }
  if (distance(chosen, query_.start) < far) return;
  chosen.beyond -= std::ceil(chosen_saving / rate_);
  discount_ -= chosen_saving;
  goals_.push_back(chosen);
}

// The route goes to some target next, and from there at least to the farthest other and the goal.
std::span<const Estimate::Aim> Estimate::aims_at_targets(std::uint32_t visited) {
  const auto [set, is_new] = sets_.add(visited);
  if (is_new) {
    Vector<Aim>& aims = aims_by_set_.emplace_back(goals_.get_allocator());
    for (std::size_t i = 0; i < query_.targets.size(); ++i) {
      if ((visited >> i & 1U) == 0) aims.push_back({query_.targets[i], query_.targets[i], 0});
    }
    for (Aim& aim : aims) {
      for (const Aim& last : aims) {
        aim.beyond = std::max(aim.beyond,
                              distance({last.low, last.low, nearest(goals_, last.low)}, aim.low));
      }
    }
  }
  return aims_by_set_[set].empty() ? goals_ : aims_by_set_[set];
}

// The distance to a box is convex, so its tangent anywhere in the square lies below it.
Slope Estimate::over_square(Cell corner, int side, std::uint32_t visited, std::uint32_t level) {
  const double half = (side - 1) / 2.0;
  // The middle of the part that is on the map.
  const double down = std::min(side - 1, query_.grid.rows() - 1 - corner.row) / 2.0;
  const double across = std::min(side - 1, query_.grid.cols() - 1 - corner.col) / 2.0;
  // Until the end, `corner` holds the value at the square's centre.
  const auto tangent = [&](const Aim& aim) {
    const auto beyond = [](double at, int low, int high) {
      return at - std::clamp<double>(at, low, high);
    };
    const double rows = beyond(corner.row + down, aim.low.row, aim.high.row);
    const double cols = beyond(corner.col + across, aim.low.col, aim.high.col);
    const bool is_steep = std::abs(rows) > std::abs(cols);
    const bool zigzags = zigzags_ && std::abs(std::abs(rows) - std::abs(cols)) > 1;
    const double longer = zigzags ? 2 : 1;
    const double shorter = zigzags ? 0 : slant_;
    const double per_row = rows == 0 ? 0 : std::copysign(is_steep ? longer : shorter, rows);
    const double per_col = cols == 0 ? 0 : std::copysign(is_steep ? shorter : longer, cols);
    return Slope{aim.beyond + (rows + half - down) * per_row + (cols + half - across) * per_col -
                     (zigzags ? 1 : 0),
                 per_row, per_col, aim.beyond + std::sqrt(rows * rows + cols * cols)};
  };
  const std::span<const Aim> all = aims(visited);
  if (all.empty()) return {};
  Slope least = tangent(all[0]);
  for (const Aim& aim : all.subspan(1)) {
    Slope other = tangent(aim);
    if (other.corner < least.corner) std::swap(other, least);
    const double tilt =
        std::abs(other.per_row - least.per_row) + std::abs(other.per_col - least.per_col);
    least.corner = std::min(least.corner, other.corner - half * tilt);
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
