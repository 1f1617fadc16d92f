#include "search/query.hpp"

#include <algorithm>

#include "core/costs.hpp"
#include "rules/bookings.hpp"
#include "rules/validate.hpp"

namespace gridroute::detail {
namespace {

void sort_distinct(std::vector<Cell>& cells) {
  if (!std::ranges::is_sorted(cells)) std::sort(cells.begin(), cells.end());
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
}

bool limits_ends(const CustomRule& rule) {
  // Past so many modes it is quicker to assume so.
  constexpr int kMostAsked = 4096;
  const int modes = rule.modes();
  int mode = 0;
  while (mode < std::min(modes, kMostAsked) && rule.may_end_in(mode)) ++mode;
  return mode < modes;
}

Features features_of_rules(const Query& query) {
  // Names every field, so that a new one fails to compile until it is classified here.
  const auto& [breaks, max_run, min_run, no_reverse, facing, step_cost, break_cost, turn_cost,
               diagonal, custom, corners, average_costs, portal_cost, walker_size, holding,
               cell_size, max_slope, climb_cost, pace, shape, wrap, period] = query.rules;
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
  features.add(Feature::long_steps, diagonal == Diagonal::sixteen);
  features.add(Feature::step_prices, core::prices_steps(query.grid, query.rules));
  features.add(Feature::fractions, core::has_real_prices(query.grid, query.rules));
  features.add(diagonal == Diagonal::uniform ? Feature::king : Feature::octile,
               diagonal != Diagonal::none);
  features.add(corners == Corners::one ? Feature::one_corner : Feature::any_corners,
               corners != Corners::never);
  features.add(Feature::average_costs, average_costs);
  features.add(Feature::hexagons, shape != CellShape::square);
  features.add(Feature::wrapping, wrap != Wrap::none);
  // `portal_cost`, `holding` and `period` are part of Feature::portals, doors and spans, and
  // `walker_size` of Feature::unfitted.
  for (const auto& rule : custom) {
    features.add(Feature::heading_rule, rule->sees_heading());
    features.add(Feature::ending_rule, limits_ends(*rule));
    features.add(Feature::cell_classes, rule->cell_classes().count != 0);
    features.add(Feature::fractions, rule->has_real_costs());
    const bool is_budget = rule->lower_mode_is_better() && rule->levels() == rule->modes();
    features.add(Feature::refills, rule->levels() > 1 && !is_budget);
    features.add(rule.get() == query.pricing_rule ? Feature::priced_rule
                 : query.is_tabled(*rule)         ? Feature::tabled_rule
                                                  : Feature::consulted_rule);
    for (const Move move : rule->moves()) {
      features.add(Feature::jumps, move.rows != 0 || move.cols != 0);
    }
  }
  return features;
}

Query query_of(const Grid& grid, const Trip& trip, const Rules& rules, bool wants_path) {
  // Names every field, so that a new one fails to compile until the query takes it.
  const auto& [start, goals, targets, return_to_start, other_starts, waypoints, arrive, blocked,
               reserved] = trip;
  Query query{grid,       GridPlanes(grid), start,     goals,  targets, rules,
              wants_path, other_starts,     waypoints, arrive, blocked, reserved};
  query.given_rules = &rules;
  if (return_to_start) query.goals = {start};
  // A rule then says where the route ends.
  if (query.goals.empty() && targets.empty() && waypoints.empty() && has_ending_rule(rules)) {
    query.planes.data().box().for_each_cell([&](Cell cell) { query.goals.push_back(cell); });
  }
  sort_distinct(query.goals);
  if (!other_starts.empty()) {
    query.several_starts.insert(query.several_starts.begin(), start);
    sort_distinct(query.several_starts);
    if (query.several_starts.size() == 1) query.several_starts.clear();
  }
  return query;
}

}  // namespace

Query make_query(const Grid& grid, const Trip& trip, const Rules& rules, bool wants_path) {
  core::validate_rules(grid, rules);
  validate_trip(grid, trip, rules);
  Query query = query_of(grid, trip, rules, wants_path);
  classify(query);
  return query;
}

Query make_field_query(const Grid& grid, const Trip& trip, const Rules& rules,
                       FieldOptions options) {
  core::validate_rules(grid, rules);
  validate_field(grid, trip, rules, options);
  Query query = query_of(grid, trip, rules, true);
  sort_distinct(query.targets);
  query.backward = options.backward;
  (options.backward ? query.several_starts : query.goals).clear();
  if (options.backward) std::reverse(query.waypoints.begin(), query.waypoints.end());
  classify(query);
  return query;
}

void classify(Query& query) {
  Rules& rules = query.rules;
  const int longest_side = std::max(query.grid.rows(), query.grid.cols());
  if (rules.wrap == Wrap::none) {
    if (rules.max_run >= longest_side) rules.max_run = kUnlimited;
    rules.min_run = std::min<std::int64_t>(rules.min_run, longest_side);
  }
  // A route with this many steps could not be held in memory.
  if (rules.breaks >= INT32_MAX) rules.breaks = kUnlimited;
  if (rules.breaks == 0) rules.break_cost = 0;
  if (rules.diagonal == Diagonal::none && rules.custom.empty()) rules.corners = Corners::never;
  if (rules.shape != CellShape::square) rules.corners = Corners::always;
  rules.average_costs =
      query.planes.has_costs() && (rules.average_costs || rules.diagonal == Diagonal::sixteen);
  if (!rules.no_reverse && rules.turn_cost == 0 && !query.arrive && rules.custom.empty()) {
    rules.facing.reset();
  }

  query.classing_rule = query.pricing_rule = nullptr;
  for (const auto& rule : rules.custom) {
    if (rule->row_pricing() != nullptr) query.pricing_rule = rule.get();
    if (rule->is_the_same_everywhere() && rule->cell_classes().count != 0)
      query.classing_rule = rule.get();
  }

  Features& features = query.features = query.planes.features() | features_of_rules(query);
  features.add(Feature::several_goals, query.goals.size() > 1);
  features.add(Feature::targets, !query.targets.empty());
  features.add(Feature::several_starts, !query.several_starts.empty());
  features.add(Feature::waypoints, !query.waypoints.empty());
  features.add(Feature::arrive, query.arrive.has_value());
  features.add(Feature::unfitted,
               !query.is_fitted &&
                   (rules.walker_size != 1 || !query.blocked.empty() || query.settles_doors()));
  features.add(Feature::backward, query.backward);
  features.add(Feature::worst_step, query.pays_worst_step || query.max_step != kInfinity);
  const Bookings* const bookings = Bookings::of(query.reserved);
  for (const Feature feature : {Feature::times, Feature::spans})
    features.add(feature, bookings != nullptr);
  features.add(Feature::fractions, bookings != nullptr && bookings->has_fractions);
  features.add(Feature::ends_anywhere,
               query.goals.empty() &&
                   (bookings != nullptr ||
                    features.has_any({Feature::min_run, Feature::arrive, Feature::ending_rule})));
}

void simplify_stops(Query& query) {
  // Under these, a trip without a goal ends as soon as it has made its last stop.
  constexpr Features kEndsOnLastStop =
      kBreakRules | kSteeringRules | kStepRules | kMarks | kCustomRules | kGroundRules |
      kMovePrices | kShapes |
      Features{Feature::portals,        Feature::times,       Feature::spans,
               Feature::several_starts, Feature::waypoints,   Feature::unfitted,
               Feature::heading_rule,   Feature::cell_classes};
  auto& targets = query.targets;
  auto& waypoints = query.waypoints;
  if (targets.empty() && waypoints.empty()) return;
  sort_distinct(targets);
  waypoints.erase(std::unique(waypoints.begin(), waypoints.end()), waypoints.end());
  const bool ends_on_last = query.goals.empty() && query.features.are_within(kEndsOnLastStop);
  // Where a route may have to go on after its stops, one of them is kept to stand for its end.
  if (query.several_starts.empty() && (ends_on_last || !query.goals.empty())) {
    std::erase(targets, query.start);
    if (!waypoints.empty() && waypoints[0] == query.start) waypoints.erase(waypoints.begin());
  }
  if (ends_on_last && targets.empty()) {
    query.goals = {waypoints.empty() ? query.start : waypoints.back()};
    if (!waypoints.empty()) waypoints.pop_back();
  } else if (ends_on_last && targets.size() == 1 && waypoints.empty()) {
    query.goals.swap(targets);
  }
  classify(query);
}

std::vector<Cell> walls_entered(const GridPlanes& planes, const std::vector<Cell>& path) {
  std::vector<Cell> walls;
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (planes.is_wall(path[i]) && path[i] != path[i - 1]) walls.push_back(path[i]);
  }
  return walls;
}

void note_visits(Route& route, const Trip& trip) {
  std::vector<Cell> left = trip.targets;
  Bitboard bits = 0;
  for (const Cell target : left) bits |= cell_bit(target);
  for (auto cell = route.path.begin(); cell != route.path.end() && !left.empty(); ++cell) {
    if ((bits & cell_bit(*cell)) != 0 && std::erase(left, *cell) != 0)
      route.visits.push_back(*cell);
  }
}

}  // namespace gridroute::detail
