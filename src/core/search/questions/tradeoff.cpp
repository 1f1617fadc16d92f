#include <algorithm>

#include <gridroute/error.hpp>
#include <gridroute/explain.hpp>

#include "core/costs.hpp"
#include "core/options.hpp"
#include "core/walk.hpp"
#include "search/choice.hpp"
#include "search/footprint.hpp"
#include "search/run_query.hpp"
#include "search/table/task.hpp"

namespace gridroute {
namespace {

using namespace detail;

/// The routes that have fewer breaks than every cheaper one, by one search; the cheapest first.
std::vector<Route> frontier(Workspace& workspace, const Grid& grid, const Trip& trip,
                            const Rules& rules) {
  Query unfitted = make_query(grid, trip, rules, true);
  simplify_stops(unfitted);
  return within_limits(unfitted, workspace, [&] {
    Query query = unfitted;
    fit_walker(query, workspace);
    RuleTable table(query, workspace, Dominance::any);
    const Task task{Purpose::each_budget, query.starts(), table.seeds(), kInfinity, true};
    Method method = choose_method(query, task.purpose);
    Findings findings = search({query, workspace, table}, task, method);
    std::vector<Route> routes;
    for (std::size_t i = 0; i < findings.legs.size(); ++i) {
      Route& route = routes.emplace_back(findings.take_route(i));
      route.breaks = walls_entered(query.planes, route.path);
      note_visits(route, trip);
    }
    return routes;
  });
}

}  // namespace

std::vector<Budget> tradeoff(const Grid& grid, const Trip& trip, const Rules& rules,
                             Limits limits) {
  core::validate_rules(grid, rules);
  Rules trial = rules;
  trial.breaks = kUnlimited;
  Workspace workspace(limits);
  const std::optional<Route> best = find_route(workspace, grid, trip, trial);
  if (!best) return {Budget{}};

  const std::int64_t most = std::min<std::int64_t>(rules.breaks, std::ssize(best->breaks));
  const bool at_once = searches_budgets_at_once(most, trip);
  trial.breaks = most;
  std::vector<Route> routes =
      at_once ? frontier(workspace, grid, trip, trial) : std::vector<Route>{};
  std::reverse(routes.begin(), routes.end());
  const auto best_within_budget = [&]() -> std::optional<Route> {
    if (!at_once) return find_route(workspace, grid, trip, trial);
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
      throw LimitError("the routes of all these budgets need more memory than the limit; reduce " +
                       core::mention("breaks") + core::advice(", or raise ", "max-memory"));
    }
    budgets.push_back({trial.breaks, route});
  }
  std::reverse(budgets.begin(), budgets.end());

  // With inexact costs a route may spend breaks that it does not need.
  const auto enough = std::find_if(budgets.begin(), budgets.end(), [&](const Budget& budget) {
    return budget.route && budget.route->cost <= core::with_tolerance(best->cost, grid, rules);
  });
  if (enough != budgets.end()) budgets.erase(enough + 1, budgets.end());
  return budgets;
}

}  // namespace gridroute
