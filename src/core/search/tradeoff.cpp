#include <algorithm>

#include <gridroute/error.hpp>
#include <gridroute/explain.hpp>

#include "core/costs.hpp"
#include "core/walk.hpp"
#include "search/kernels.hpp"
#include "search/table/plan.hpp"

namespace gridroute {
namespace {

using namespace detail;

/// The routes that have fewer breaks than every cheaper one, by one search; the cheapest first.
std::vector<Route> frontier(const Grid& grid, const Trip& trip, const Rules& rules, Limits limits) {
  Query query = make_query(grid, trip, rules, true);
  simplify_targets(query);
  Workspace workspace(limits);
  try {
    RuleTable table(query, workspace.budget, Dominance::any);
    const Plan plan{Purpose::each_budget, query.start, table.first_mode(), kEndless, true};
    // So many breaks open up even a maze.
    Method method =
        query.features.are_within(kTileFeatures) ? Method::whole16 : Method::even_states;
    Findings findings = search({query, workspace, table}, plan, method);
    std::vector<Route> routes;
    for (std::size_t i = 0; i < findings.legs.size(); ++i) {
      routes.push_back(
          route_of({findings.legs[i].cost, std::move(findings.paths[i])}, grid, trip, rules));
    }
    return routes;
  } catch (const OutOfBudget&) {
    refuse_for_memory(query, limits.max_memory);
  }
}

}  // namespace

std::vector<Budget> tradeoff(const Grid& grid, const Trip& trip, const Rules& rules,
                             Limits limits) {
  core::validate_rules(grid, rules);
  Rules trial = rules;
  trial.breaks = kUnlimited;
  const std::optional<Route> best = Solver(limits).solve(grid, trip, trial);
  if (!best) return {Budget{}};

  // One search for all budgets takes a copy of the map for each set of targets, and is slower for
  // each budget than the kernels that serve one.
  constexpr std::int64_t kManyBudgets = 16;
  const std::int64_t most = std::min<std::int64_t>(rules.breaks, std::ssize(best->breaks));
  const bool at_once = most >= kManyBudgets && trip.targets.size() <= 4;
  trial.breaks = most;
  std::vector<Route> routes = at_once ? frontier(grid, trip, trial, limits) : std::vector<Route>{};
  std::reverse(routes.begin(), routes.end());
  Solver solver(limits);
  const auto best_within_budget = [&]() -> std::optional<Route> {
    if (!at_once) return solver.solve(grid, trip, trial);
    while (!routes.empty() && std::ssize(routes.back().breaks) > trial.breaks) routes.pop_back();
    return routes.empty() ? std::nullopt : std::optional(routes.back());
  };

  // From the largest budget down, since a route also answers every budget down to its own breaks.
  std::vector<Budget> budgets;
  std::optional<Route> route = best;
  for (std::uint64_t held = 0; trial.breaks >= 0; --trial.breaks) {
    if (route && std::ssize(route->breaks) > trial.breaks) route = best_within_budget();
    if (route) held += (route->path.size() + route->breaks.size()) * sizeof(Cell);
    if (held > limits.max_memory) {
      throw LimitError(
          "the routes of all these budgets need more memory than the limit; reduce Rules::breaks, "
          "or raise Limits::max_memory");
    }
    budgets.push_back({trial.breaks, route});
  }
  std::reverse(budgets.begin(), budgets.end());

  // An octile route may spend breaks that it does not need.
  const auto enough = std::find_if(budgets.begin(), budgets.end(), [&](const Budget& budget) {
    return budget.route && budget.route->cost <= core::with_tolerance(best->cost, grid, rules);
  });
  if (enough != budgets.end()) budgets.erase(enough + 1, budgets.end());
  return budgets;
}

}  // namespace gridroute
