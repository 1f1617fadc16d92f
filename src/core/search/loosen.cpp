// A rule that seldom binds, but multiplies the states, is first ignored. The best route without it
// is at least as good as any with it; so if that route keeps to the rule anyway, it is the answer.
#include <algorithm>
#include <array>
#include <numbers>

#include <gridroute/check.hpp>
#include <gridroute/custom_rule.hpp>

#include "core/costs.hpp"
#include "core/walk.hpp"
#include "search/choice.hpp"
#include "search/table/heuristic.hpp"

namespace gridroute::detail {
namespace {

struct Loosening {
  bool (*is_worth_trying)(const Query&);
  void (*apply)(Rules&);
};

/// From these sizes on, a search that ignores a limit is cheap beside one that keeps to it.
constexpr std::int64_t kLargeBudget = 16;
constexpr std::int64_t kLongRun = 8;

bool has_long_runs(const Query& query) {
  return query.has(Feature::max_run) && query.rules.max_run >= kLongRun * query.rules.min_run;
}

/// It can only forbid steps and add to their cost, and it keeps the search off the tiles.
bool is_mere_condition(const std::shared_ptr<const CustomRule>& rule) {
  return !rule->is_the_same_everywhere() && rule->moves().empty();
}

constexpr std::array kLoosenings = {
    Loosening{[](const Query& query) {
                return query.has(Feature::break_budget) && query.rules.breaks >= kLargeBudget;
              },
              [](Rules& rules) { rules.breaks = kUnlimited; }},
    Loosening{has_long_runs, [](Rules& rules) { rules.max_run = kUnlimited; }},
    Loosening{[](const Query& query) {
                // These give a best route a reason to turn back.
                constexpr Features kTurnsBack{Feature::targets,      Feature::doors,
                                              Feature::facing,       Feature::min_run,
                                              Feature::single_steps, Feature::tabled_rule,
                                              Feature::waypoints,    Feature::arrive};
                return query.has(Feature::no_reverse) && !query.features.has_any(kTurnsBack) &&
                       (!query.has(Feature::max_run) || has_long_runs(query));
              },
              [](Rules& rules) { rules.no_reverse = rules.max_run != kUnlimited; }},
    Loosening{[](const Query& query) {
                return std::any_of(query.rules.custom.begin(), query.rules.custom.end(),
                                   is_mere_condition);
              },
              [](Rules& rules) { std::erase_if(rules.custom, is_mere_condition); }},
};

Rules loosened(Rules rules, const std::vector<const Loosening*>& all,
               const Loosening* but = nullptr) {
  for (const Loosening* loosening : all) {
    if (loosening != but) loosening->apply(rules);
  }
  return rules;
}

/// Whether the route of a query without its times is as good with them. It gets its own, if due.
bool is_on_time(const Query& query, Route& route) {
  // Under these a step's price is plain to see.
  constexpr Features kPlainPrices =
      kBreakRules | kStepRules | kGroundRules | kMarks | kItinerary | Features{Feature::times};
  const Rules& rules = query.rules;
  const std::vector<Cell>& path = route.path;
  if (query.has(Feature::spans)) {
    route.times = core::times_without_delay(query.grid, query.trip(), rules, path);
    return !route.times.empty() &&
           route.times.back() <= core::with_tolerance(route.cost, query.grid, rules);
  }
  if (!query.features.are_within(kPlainPrices)) {
    const Verdict verdict = check_route(query.grid, query.trip(), rules, path);
    return verdict.legal && verdict.cost <= core::with_tolerance(route.cost, query.grid, rules);
  }
  const GridPlanes& planes = query.planes;
  const double margin = core::closing_margin(query.grid, rules);
  double now = 0;
  bool is_in_time = true;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Times times = planes.has(Bits::timed, path[i]) ? planes.times(path[i]) : Times{};
    double price = static_cast<double>(rules.step_cost);
    if (planes.has_costs())
      price *= rules.average_costs ? (planes.cost(path[i - 1]) + planes.cost(path[i])) / 2
                                   : planes.cost(path[i]);
    if (query.has(Feature::octile) && manhattan(path[i - 1], path[i]) == 2)
      price *= std::numbers::sqrt2;
    if (rules.break_cost != 0 && planes.is_wall(path[i]))
      price += static_cast<double>(rules.break_cost);
    is_in_time &= int{now >= times.opens} & int{now + price < times.closes * margin};
    now += price;
  }
  return is_in_time;
}

}  // namespace

bool has_loose_rule(const Query& query) {
  return std::any_of(kLoosenings.begin(), kLoosenings.end(),
                     [&](const Loosening& loosening) { return loosening.is_worth_trying(query); });
}

Answer solve_by_loosening(const Query& query, Workspace& workspace) {
  std::vector<const Loosening*> ignored;
  for (const Loosening& loosening : kLoosenings) {
    if (loosening.is_worth_trying(query)) ignored.push_back(&loosening);
  }
  const Trip trip = query.trip();
  for (Query trial = query;;) {
    trial.rules = loosened(query.rules, ignored);
    trial.wants_path = query.wants_path || !ignored.empty();
    Answer answer = solve_otherwise(trial, workspace, solve_by_loosening);
    if (!answer) return answer;

    std::vector<const Loosening*> kept_anyway = ignored;
    std::erase_if(kept_anyway, [&](const Loosening* loosening) {
      const Rules rules = loosened(query.rules, ignored, loosening);
      const Verdict verdict = check_route(query.grid, trip, rules, answer->path, answer->times);
      return !verdict.legal || verdict.cost > core::with_tolerance(answer->cost, query.grid, rules);
    });
    if (kept_anyway == ignored) return answer;
    ignored = kept_anyway;
  }
}

Answer solve_as_if_even(const Query& query, Workspace& workspace) {
  if (query.planes.data().costs.cheapest() >= 1) {
    Query trial = query;
    trial.planes.hide_costs();
    trial.wants_path = true;
    Answer answer = solve_otherwise(trial, workspace);
    if (!answer ||
        std::ranges::all_of(answer->path, [&](Cell cell) { return query.planes.cost(cell) == 1; }))
      return answer;
  }
  Query real = query;
  return solve_otherwise(real, workspace, solve_as_if_even);
}

Answer solve_without_times(const Query& query, Workspace& workspace) {
  Query trial = query;
  trial.hide_times();
  trial.wants_path = true;
  Answer answer = solve_otherwise(trial, workspace);
  if (!answer || is_on_time(query, *answer)) return answer;

  const double least = answer->cost;
  // On even ground there are many best routes, and one of them may well miss a few timed cells.
  const bool misses_few =
      query.features.are_within({Feature::times, Feature::fractions, Feature::exits}) &&
      query.is_long() && query.planes.data().timed_cells < query.cells() / 16;
  if (misses_few && !query.planes.has(Bits::timed, query.start)) {
    Vector<Bitboard> untimed(query.planes.open(),
                             query.planes.open() + query.planes.layout().size(), workspace.budget);
    for (std::size_t i = 0; i < untimed.size(); ++i)
      untimed[i] &= ~query.planes.plane(Bits::timed)[i];
    trial.planes.show_as_open(untimed.data());
    trial.max_cost = least;
    if (answer = solve_otherwise(trial, workspace); answer && answer->cost == trial.max_cost)
      return answer;
  }
  Query real = query;
  real.min_cost = least;
  return solve_otherwise(real, workspace, solve_without_times);
}

// The plain route is the answer if it beats the least that any route by a portal could cost.
Answer solve_without_portals(const Query& query, Workspace& workspace) {
  Heuristic heuristic(query, workspace.budget, {.is_consistent = false});
  double by_portal = kInfinity;
  double least = kInfinity;
  for (const Cell start : query.starts()) {
    by_portal = std::min(by_portal, heuristic.by_portal(start));
    least = std::min(least, heuristic.to_finish(start, {}));
  }
  if (query.targets.empty() && query.waypoints.empty() && by_portal > least) {
    Query trial = query;
    trial.planes.hide_portals();
    trial.max_cost = std::min(query.max_cost, by_portal);
    if (Answer answer = solve_otherwise(trial, workspace); answer && answer->cost < by_portal)
      return answer;
  }
  Query real = query;
  return solve_otherwise(real, workspace, solve_without_portals);
}

}  // namespace gridroute::detail
