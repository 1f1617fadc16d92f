#include <gridroute/solve.hpp>

#include "core/knowledge.hpp"
#include "planner/knowledge.hpp"
#include "planner/solver_parts.hpp"
#include "search/questions/best_cells.hpp"
#include "search/questions/field.hpp"
#include "search/run_query.hpp"

namespace gridroute {

Field::Field(std::shared_ptr<detail::FieldData> data) : data_(std::move(data)) {}
int Field::rows() const noexcept { return data_->outline().rows(); }
int Field::cols() const noexcept { return data_->outline().cols(); }

std::optional<double> Field::cost(Cell cell) const {
  detail::require_on_map(data_->outline(), "cell", cell);
  const double cost = data_->cost(cell);
  return cost == kInfinity ? std::nullopt : std::optional(cost);
}

std::optional<Route> Field::route(Cell cell) const {
  detail::require_on_map(data_->outline(), "cell", cell);
  return data_->route(cell);
}

std::optional<Cell> Field::next(Cell cell) const {
  detail::require_on_map(data_->outline(), "cell", cell);
  return data_->next(cell);
}

std::optional<int> Field::source(Cell cell) const {
  detail::require_on_map(data_->outline(), "cell", cell);
  const int source = data_->source(cell);
  return source < 0 ? std::nullopt : std::optional(source);
}

std::vector<double> Field::costs() const { return data_->costs(); }
std::vector<Cell> Field::cells() const { return data_->cells(); }
std::vector<Cell> Field::next_cells() const { return data_->next_cells(); }
std::vector<int> Field::sources() const { return data_->sources(); }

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
  const detail::Answer answer = detail::find_route(*workspace_, grid, trip, rules, false);
  return answer ? std::optional(answer->cost) : std::nullopt;
}

std::optional<Route> Solver::nearest(const Grid& grid, const Trip& trip, const Rules& rules) {
  if (std::optional<Route> route = solve(grid, trip, rules)) return route;
  const std::vector<Cell> goals = trip.return_to_start ? std::vector{trip.start} : trip.goals;
  if (goals.empty()) return std::nullopt;
  Trip onward = trip;
  onward.return_to_start = false;
  return detail::with_room(*workspace_, [&] {
    detail::FieldData field(grid, onward, rules, {}, *workspace_);
    const std::optional<Cell> cell = field.nearest_to(goals);
    return cell ? field.route(*cell) : std::nullopt;
  });
}

std::vector<Cell> Solver::best_cells(const Grid& grid, const Trip& trip, const Rules& rules) {
  const std::optional<double> least = least_cost(grid, trip, rules);
  if (!least) return {};
  const detail::Query query = detail::make_query(grid, trip, rules, false);
  return detail::with_room(*workspace_, [&] {
    return detail::within_limits(query, *workspace_, [&] {
      return detail::cells_on_best_routes(query, *workspace_, *least);
    });
  });
}

Field Solver::field(const Grid& grid, const Trip& trip, const Rules& rules, FieldOptions options) {
  workspace_->restart_limits();
  return Field(detail::with_room(*workspace_, [&] {
    return std::make_shared<detail::FieldData>(grid, trip, rules, options, *workspace_);
  }));
}

void Solver::update(Field& field, const Grid& grid) { core::update(*this, field, grid, {}); }

void core::update(Solver& solver, Field& field, const Grid& grid, std::span<double> costs) {
  detail::Workspace& workspace = detail::SolverParts::of(solver);
  std::shared_ptr<detail::FieldData>& data = detail::SolverParts::of(field);
  workspace.restart_limits();
  detail::with_room(workspace, [&] {
    const auto changed = data.use_count() == 1 ? data->mend(grid, workspace) : std::nullopt;
    if (!changed) data = data->anew(grid, workspace);
    if (costs.empty()) return;
    if (!changed) return void(std::ranges::copy(data->costs(), costs.begin()));
    for (const detail::Box& box : *changed) {
      box.for_each_cell([&](Cell cell) {
        costs[detail::GridPlanes::read(grid).offset(cell)] = data->cost(cell);
      });
    }
  });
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
