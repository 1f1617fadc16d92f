#include <algorithm>

#include <gridroute/solve.hpp>

#include "search/kernels.hpp"

namespace gridroute {
namespace {

std::vector<Cell> targets_in_order(std::vector<Cell> left, const std::vector<Cell>& path) {
  detail::Tile bits = 0;
  for (const Cell target : left) bits |= detail::cell_bit(target);
  std::vector<Cell> visits;
  for (auto cell = path.begin(); cell != path.end() && !left.empty(); ++cell) {
    if ((bits & detail::cell_bit(*cell)) != 0 && std::erase(left, *cell) != 0) {
      visits.push_back(*cell);
    }
  }
  return visits;
}

detail::Answer answer_query(detail::Workspace& workspace, const Grid& grid, const Trip& trip,
                            const Rules& rules, bool wants_path) {
  detail::Query query = detail::make_query(grid, trip, rules, wants_path);
  detail::simplify_targets(query);
  return detail::run_query(query, workspace);
}

}  // namespace

Solver::Solver(Limits limits) : workspace_(std::make_unique<detail::Workspace>(limits)) {}
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

std::optional<Route> Solver::solve(const Grid& grid, const Trip& trip, const Rules& rules) {
  detail::Answer answer = answer_query(*workspace_, grid, trip, rules, true);
  if (!answer) return std::nullopt;
  Route route{.cost = answer->cost, .path = std::move(answer->path)};
  if (rules.breaks > 0) route.breaks = detail::walls_entered(detail::GridPlanes(grid), route.path);
  route.visits = targets_in_order(trip.targets, route.path);
  return route;
}

std::optional<double> Solver::least_cost(const Grid& grid, const Trip& trip, const Rules& rules) {
  const detail::Answer answer = answer_query(*workspace_, grid, trip, rules, false);
  if (!answer) return std::nullopt;
  return answer->cost;
}

const Stats& Solver::stats() const noexcept { return workspace_->stats; }

std::optional<Route> solve(const Map& map, const Rules& rules) {
  return Solver().solve(map.grid, map.trip, rules);
}

std::optional<double> least_cost(const Map& map, const Rules& rules) {
  return Solver().least_cost(map.grid, map.trip, rules);
}

std::string_view version() noexcept { return GRIDROUTE_VERSION; }

}  // namespace gridroute
