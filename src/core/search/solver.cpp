#include <gridroute/solve.hpp>

#include "search/questions/best_cells.hpp"
#include "search/questions/field.hpp"
#include "search/run_query.hpp"

namespace gridroute {

Field::Field(std::shared_ptr<detail::FieldData> data) : data_(std::move(data)) {}
int Field::rows() const noexcept { return data_->grid().rows(); }
int Field::cols() const noexcept { return data_->grid().cols(); }

std::optional<double> Field::cost(Cell cell) const {
  detail::require_on_map(data_->grid(), "cell", cell);
  const double cost = data_->cost(cell);
  return cost == kInfinity ? std::nullopt : std::optional(cost);
}

std::optional<Route> Field::route(Cell cell) const {
  detail::require_on_map(data_->grid(), "cell", cell);
  return data_->route(cell);
}

std::vector<double> Field::costs() const { return data_->costs(); }

Solver::Solver(Limits limits) : workspace_(std::make_unique<detail::Workspace>(limits)) {}
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

std::optional<Route> Solver::solve(const Grid& grid, const Trip& trip, const Rules& rules) {
  workspace_->restart_limits();
  return detail::find_route(*workspace_, grid, trip, rules);
}

std::optional<double> Solver::least_cost(const Grid& grid, const Trip& trip, const Rules& rules) {
  workspace_->restart_limits();
  detail::Query query = detail::make_query(grid, trip, rules, false);
  detail::simplify_stops(query);
  const detail::Answer answer = detail::run_query(query, *workspace_);
  return answer ? std::optional(answer->cost) : std::nullopt;
}

std::optional<Route> Solver::nearest(const Grid& grid, const Trip& trip, const Rules& rules) {
  if (std::optional<Route> route = solve(grid, trip, rules)) return route;
  const std::vector<Cell> goals = trip.return_to_start ? std::vector{trip.start} : trip.goals;
  if (goals.empty()) return std::nullopt;
  Trip onward = trip;
  onward.return_to_start = false;
  detail::FieldData field(grid, std::move(onward), rules, {}, *workspace_);
  const std::optional<Cell> cell = field.nearest_to(goals);
  return cell ? field.route(*cell) : std::nullopt;
}

std::vector<Cell> Solver::best_cells(const Grid& grid, const Trip& trip, const Rules& rules) {
  const std::optional<double> least = least_cost(grid, trip, rules);
  if (!least) return {};
  const detail::Query query = detail::make_query(grid, trip, rules, false);
  return detail::within_limits(
      query, *workspace_, [&] { return detail::cells_on_best_routes(query, *workspace_, *least); });
}

Field Solver::field(const Grid& grid, const Trip& trip, const Rules& rules, FieldOptions options) {
  workspace_->restart_limits();
  return Field(std::make_shared<detail::FieldData>(grid, trip, rules, options, *workspace_));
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
