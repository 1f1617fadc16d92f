#include <algorithm>

#include <gridroute/error.hpp>
#include <gridroute/explain.hpp>

#include "core/costs.hpp"
#include "core/walk.hpp"

namespace gridroute {

std::vector<Budget> tradeoff(const Grid& grid, const Trip& trip, const Rules& rules,
                             Limits limits) {
  core::validate_rules(grid, rules);
  Solver solver(limits);
  Rules trial = rules;
  trial.breaks = kUnlimited;
  const std::optional<Route> best = solver.solve(grid, trip, trial);
  if (!best) return {Budget{}};

  // From the largest budget down, since a route also answers every budget down to its own breaks.
  std::vector<Budget> budgets;
  std::optional<Route> route = best;
  std::uint64_t held = 0;
  for (trial.breaks = std::min<std::int64_t>(rules.breaks, std::ssize(best->breaks));
       trial.breaks >= 0; --trial.breaks) {
    if (route && std::ssize(route->breaks) > trial.breaks) route = solver.solve(grid, trip, trial);
    if (route) held += (route->path.size() + route->breaks.size()) * sizeof(Cell);
    if (held > limits.max_memory) {
      throw LimitError(
          "the routes of all these budgets need more memory than the limit; reduce Rules::breaks, "
          "or "
          "raise Limits::max_memory");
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
