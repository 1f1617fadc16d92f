#include <gridroute/solve.hpp>

#include "search/kernels.hpp"

namespace gridroute {
namespace {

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
  return detail::route_of(std::move(*answer), grid, trip, rules);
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
