#include "search/tour/tour_bound.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "search/choice.hpp"

namespace gridroute::detail {

TourBound::TourBound(const Query& query, MemoryBudget& budget, const LegGraph& graph,
                     std::size_t stops, std::span<const std::size_t> waypoints)
    : graph_(graph),
      stops_(stops),
      all_(static_cast<std::uint32_t>((std::uint64_t{1} << query.targets.size()) - 1)),
      waypoints_(waypoints),
      least_(stops * (stops + 1), kInfinity, budget),
      after_waypoint_(waypoints.size(), budget),
      keys_(stops + 1, budget),
      sets_(budget),
      trees_(budget) {
  for (std::uint32_t node = 0; node < graph.size(); ++node) {
    double* const row = &least_[graph.stop_of(node) * (stops + 1)];
    for (const Way& way : graph.ways_from(node)) {
      double& cost = row[way.to == kAbsent ? stops : graph.stop_of(way.to)];
      cost = std::min(cost, way.cost);
      is_whole_ = is_whole_ && !is_fraction(way.cost);
    }
  }
  for (auto& [here, from_key] : keys_) from_key.fill(kInfinity);
  for (std::uint32_t node = 0; node < graph.size(); ++node) {
    const std::size_t stop = graph.stop_of(node);
    const std::uint32_t key = keys_[stop].first = query.planes.key_on(graph.cell_of(node));
    for (std::size_t to = 0; to <= stops && key != 0; ++to) {
      double& cost = keys_[to].second[std::countr_zero(key)];
      cost = std::min(cost, to == stop ? 0 : least(stop, to));
    }
  }
  for (std::size_t i = waypoints.size(); i-- > 0;) {
    after_waypoint_[i] = i + 1 == waypoints.size()
                             ? least(waypoints[i], stops)
                             : least(waypoints[i], waypoints[i + 1]) + after_waypoint_[i + 1];
  }
  constexpr std::size_t kFewTargets = 12;
  if (query.targets.size() > kFewTargets) choose_penalties(graph.stop_of(0));
}

double TourBound::way_in(std::size_t stop, std::uint32_t left, const ByTarget& penalties,
                         ByTarget& degrees) const {
  std::pair<double, int> best{kInfinity, 0};
  for (; left != 0; left &= left - 1) {
    const int target = std::countr_zero(left);
    const double cost = stop == stops_ ? least(target, stop) : least(stop, target);
    best = std::min(best, {cost + penalties[target], target});
  }
  ++degrees[best.second];
  return best.first;
}

// Prim's algorithm.
double TourBound::tree(std::uint32_t left, const ByTarget& penalties, ByTarget& degrees) const {
  double total = way_in(stops_, left, penalties, degrees);
  std::array<std::pair<double, int>, kMaxTargets> nearest;
  nearest.fill({kInfinity, 0});
  for (int last = std::countr_zero(left);;) {
    total -= 2 * penalties[last];
    left &= ~(1U << last);
    if (left == 0) return total;
    int next = std::countr_zero(left);
    for (std::uint32_t others = left; others != 0; others &= others - 1) {
      const int other = std::countr_zero(others);
      const double cost =
          std::min(least(last, other), least(other, last)) + penalties[last] + penalties[other];
      if (cost < nearest[other].first) nearest[other] = {cost, last};
      if (nearest[other].first < nearest[next].first) next = other;
    }
    total += nearest[next].first;
    ++degrees[nearest[next].second];
    ++degrees[last = next];
  }
}

// A target with more than two ways is made dearer, and one with fewer cheaper, by ever less.
void TourBound::choose_penalties(std::size_t start) {
  constexpr int kRounds = 300;
  ByTarget penalties{};
  double best = 0;
  double stride = 0;
  for (int round = 0; round < kRounds; ++round, stride *= 0.97) {
    ByTarget degrees{};
    const double bound = way_in(start, all_, penalties, degrees) + tree(all_, penalties, degrees);
    if (bound == kInfinity) return;
    if (round == 0) stride = bound / std::popcount(all_) / 2;
    if (bound > best && round > 0) {
      penalties_.resize(2);
      penalties_[1] = penalties;
      slack_ = 1e-11 * bound;
    }
    best = std::max(best, bound);
    for (int target = 0; target < std::popcount(all_); ++target)
      penalties[target] += stride * (degrees[target] - 2);
  }
}

double TourBound::from(std::size_t stop, const Bag& bag) {
  const std::uint32_t left = all_ & ~bag.visited;
  // Between waypoints only the legs that a tour may take are known.
  double bound = bag.waypoints < waypoints_.size()
                     ? least(stop, waypoints_[bag.waypoints]) + after_waypoint_[bag.waypoints]
                     : least(stop, stops_);
  if (left == 0) return bound;
  ByTarget unused{};
  const auto [set, is_new] = sets_.add(left);
  if (is_new) trees_.emplace_back();
  for (std::size_t i = 0; i < penalties_.size(); ++i) {
    if (is_new) trees_[set][i] = tree(left, penalties_[i], unused) - (i == 0 ? 0 : slack_);
    bound = std::max(bound, way_in(stop, left, penalties_[i], unused) + trees_[set][i]);
  }
  return is_whole_ ? std::ceil(bound) : bound;
}

// A stop is reached no sooner than by some way there, nor than by way of each key that it needs.
double TourBound::by_keys(std::span<const Way> ways, const Bag& bag) const {
  std::array<double, kMaxKeys> key_times;
  key_times.fill(kInfinity);
  ByTarget target_times;
  target_times.fill(kInfinity);
  double end_time = kInfinity;
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const Way& way : ways) {
      const std::size_t stop = way.to == kAbsent ? stops_ : graph_.stop_of(way.to);
      const auto& [key, from_key] = keys_[stop];
      double time = way.cost;
      for (std::uint32_t needs = way.needs & ~bag.keys; needs != 0; needs &= needs - 1) {
        time =
            std::max(time, key_times[std::countr_zero(needs)] + from_key[std::countr_zero(needs)]);
      }
      if (stop == stops_) end_time = std::min(end_time, time);
      if (stop < target_times.size()) target_times[stop] = std::min(target_times[stop], time);
      if ((key & ~bag.keys) == 0 || time >= key_times[std::countr_zero(key)]) continue;
      key_times[std::countr_zero(key)] = time;
      has_changed = true;
    }
  }
  for (std::uint32_t left = all_ & ~bag.visited; left != 0; left &= left - 1) {
    end_time = std::max(
        end_time, target_times[std::countr_zero(left)] + least(std::countr_zero(left), stops_));
  }
  return end_time;
}

}  // namespace gridroute::detail
