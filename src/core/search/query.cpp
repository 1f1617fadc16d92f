#include "search/query.hpp"

#include <algorithm>

#include <gridroute/custom_rule.hpp>

#include "rules/validate.hpp"

namespace gridroute::detail {
namespace {

void sort_distinct(std::vector<Cell>& cells) {
  std::sort(cells.begin(), cells.end());
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
}

std::vector<Cell> targets_in_order(std::vector<Cell> left, const std::vector<Cell>& path) {
  Tile bits = 0;
  for (const Cell target : left) bits |= cell_bit(target);
  std::vector<Cell> visits;
  for (auto cell = path.begin(); cell != path.end() && !left.empty(); ++cell) {
    if ((bits & cell_bit(*cell)) != 0 && std::erase(left, *cell) != 0) {
      visits.push_back(*cell);
    }
  }
  return visits;
}

Features features_of(const Rules& rules) {
  // Names every field, so that a new one fails to compile until it is classified here.
  const auto& [breaks, max_run, min_run, no_reverse, facing, step_cost, break_cost, turn_cost,
               diagonal, custom] = rules;
  Features features;
  features.add(breaks == kUnlimited ? Feature::unlimited_breaks : Feature::break_budget,
               breaks > 0);
  features.add(max_run == 1 ? Feature::single_steps : Feature::max_run, max_run != kUnlimited);
  features.add(Feature::min_run, min_run > 1);
  features.add(Feature::no_reverse, no_reverse);
  features.add(Feature::facing, facing.has_value());
  features.add(Feature::free_steps, step_cost == 0);
  features.add(Feature::break_cost, break_cost > 0);
  features.add(Feature::turn_cost, turn_cost > 0);
  features.add(diagonal == Diagonal::octile ? Feature::octile : Feature::king,
               diagonal != Diagonal::none);
  for (const auto& rule : custom) {
    features.add(rule->is_the_same_everywhere() ? Feature::tabled_rule : Feature::consulted_rule);
    for (const Move move : rule->moves()) {
      features.add(Feature::jumps, move.rows != 0 || move.cols != 0);
    }
  }
  return features;
}

}  // namespace

Query make_query(const Grid& grid, const Trip& trip, const Rules& rules, bool wants_path) {
  core::validate_rules(grid, rules);
  validate_trip(grid, trip);
  // Names every field, so that a new one fails to compile until the query takes it.
  const auto& [start, goals, targets, return_to_start] = trip;
  Query query{grid, GridPlanes(grid), start, goals, targets, rules, wants_path};
  if (return_to_start) query.goals = {start};
  sort_distinct(query.goals);
  classify(query);
  return query;
}

void classify(Query& query) {
  Rules& rules = query.rules;
  const int longest_side = std::max(query.grid.rows(), query.grid.cols());
  if (rules.max_run >= longest_side) rules.max_run = kUnlimited;
  rules.min_run = std::min<std::int64_t>(rules.min_run, longest_side);
  // A route with this many steps could not be held in memory.
  if (rules.breaks >= INT32_MAX) rules.breaks = kUnlimited;
  if (rules.breaks == 0) rules.break_cost = 0;
  if (!rules.no_reverse && rules.turn_cost == 0) rules.facing.reset();

  query.features = query.planes.features() | features_of(rules);
  query.features.add(Feature::several_goals, query.goals.size() > 1);
  query.features.add(Feature::targets, !query.targets.empty());
  query.features.add(Feature::ends_anywhere, query.goals.empty() && rules.min_run > 1);
}

void simplify_targets(Query& query) {
  // Under these, a trip without a goal ends as soon as it has visited its last target.
  constexpr Features kEndsOnLastTarget =
      kBreakRules | kSteeringRules | kStepRules | kMarks | kCustomRules;
  if (query.targets.empty()) return;
  sort_distinct(query.targets);
  std::erase(query.targets, query.start);
  if (query.goals.empty() && query.targets.size() == 1 &&
      query.features.are_within(kEndsOnLastTarget)) {
    query.goals.swap(query.targets);
  }
  if (query.goals.empty() && query.targets.empty()) query.goals = {query.start};
  classify(query);
}

std::vector<Cell> walls_entered(const GridPlanes& planes, const std::vector<Cell>& path) {
  std::vector<Cell> walls;
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (planes.is_wall(path[i]) && path[i] != path[i - 1]) walls.push_back(path[i]);
  }
  return walls;
}

Route route_of(Found found, const Grid& grid, const Trip& trip, const Rules& rules) {
  Route route{.cost = found.cost, .path = std::move(found.path)};
  if (rules.breaks > 0) route.breaks = walls_entered(GridPlanes(grid), route.path);
  route.visits = targets_in_order(trip.targets, route.path);
  return route;
}

}  // namespace gridroute::detail
