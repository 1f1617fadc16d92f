#include <gridroute/planner.hpp>

#include <algorithm>
#include <mutex>

#include "core/knowledge.hpp"
#include "core/walk.hpp"
#include "planner/knowledge.hpp"
#include "planner/solver_parts.hpp"

namespace gridroute {

using detail::SolverParts;

core::Knowledge core::new_knowledge(std::uint64_t max_memory, bool learns_by_itself) {
  return std::make_shared<detail::Knowledge>(max_memory, learns_by_itself);
}

std::uint64_t core::memory_of(const Knowledge& knowledge) {
  return knowledge ? knowledge->memory() : 0;
}

void core::share(Solver& solver, Knowledge knowledge) {
  SolverParts::of(solver).knowledge = std::move(knowledge);
}

void core::prepare(Solver& solver, const Grid& grid, const Rules& rules, double foresight) {
  validate_rules(grid, rules);
  detail::Workspace& workspace = SolverParts::of(solver);
  workspace.restart_limits();
  detail::Query query{grid, detail::GridPlanes(grid), {}, {}, {}, rules, false};
  query.given_rules = &rules;
  query.goals = {query.planes.data().box().high};
  query.keeps_doors = true;
  detail::classify(query);
  workspace.knowledge->prepare(query, workspace, foresight);
}

class Planner::State {
 public:
  State(const Grid& given_grid, Rules given_rules, Limits given_limits)
      : grid(given_grid), rules(std::move(given_rules)), limits(given_limits) {
    core::validate_rules(grid, rules);
    idle_.push_back(new_solver(limits));
  }

  [[nodiscard]] Solver new_solver(const Limits& own) const {
    Solver solver(own);
    core::share(solver, knowledge);
    return solver;
  }

  /// Returns `ask(solver)`, with a solver that no other thread has.
  template <class Ask>
  auto with_solver(Ask ask) {
    Solver solver = borrow();
    const detail::OnExit give_back([&] {
      const std::lock_guard lock(mutex_);
      stats_ = solver.stats();
      idle_.push_back(std::move(solver));
    });
    return ask(solver);
  }

  [[nodiscard]] Stats stats() {
    const std::lock_guard lock(mutex_);
    return stats_;
  }

  const Grid& grid;
  const Rules rules;
  const Limits limits;
  const core::Knowledge knowledge = core::new_knowledge(limits.max_memory);

 private:
  Solver borrow() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) {
      // So that giving it back cannot fail.
      idle_.reserve(idle_.capacity() + 1);
      return new_solver(limits);
    }
    Solver solver = std::move(idle_.back());
    idle_.pop_back();
    return solver;
  }

  std::mutex mutex_;
  std::vector<Solver> idle_;
  Stats stats_;
};

Planner::Planner(const Grid& grid, Rules rules, Limits limits)
    : state_(std::make_unique<State>(grid, std::move(rules), limits)) {}
Planner::Planner(Planner&& other) noexcept = default;
Planner& Planner::operator=(Planner&& other) noexcept = default;
Planner::~Planner() = default;

void Planner::prepare() {
  Solver solver = state_->new_solver(
      {.should_stop = state_->limits.should_stop, .threads = state_->limits.threads});
  core::prepare(solver, state_->grid, state_->rules);
}

std::optional<Route> Planner::solve(const Trip& trip) {
  return state_->with_solver(
      [&](Solver& solver) { return solver.solve(state_->grid, trip, state_->rules); });
}

std::optional<double> Planner::least_cost(const Trip& trip) {
  return state_->with_solver(
      [&](Solver& solver) { return solver.least_cost(state_->grid, trip, state_->rules); });
}

std::optional<Route> Planner::nearest(const Trip& trip) {
  return state_->with_solver(
      [&](Solver& solver) { return solver.nearest(state_->grid, trip, state_->rules); });
}

std::optional<Bottleneck> Planner::bottleneck(const Trip& trip) {
  return state_->with_solver(
      [&](Solver& solver) { return solver.bottleneck(state_->grid, trip, state_->rules); });
}

std::vector<Cell> Planner::best_cells(const Trip& trip) {
  return state_->with_solver(
      [&](Solver& solver) { return solver.best_cells(state_->grid, trip, state_->rules); });
}

std::vector<Budget> Planner::tradeoff(const Trip& trip) {
  return gridroute::tradeoff(state_->grid, trip, state_->rules, state_->limits);
}

std::string Planner::explain_no_route(const Trip& trip) {
  return gridroute::explain_no_route(state_->grid, trip, state_->rules, state_->limits);
}

Plan Planner::together(std::span<const Trip> trips) {
  return state_->with_solver(
      [&](Solver& solver) { return solver.together(state_->grid, trips, state_->rules); });
}

Field Planner::field(const Trip& trip, FieldOptions options) {
  return state_->with_solver(
      [&](Solver& solver) { return solver.field(state_->grid, trip, state_->rules, options); });
}

void Planner::update(Field& field) {
  state_->with_solver([&](Solver& solver) { solver.update(field, state_->grid); });
}

// One line of the matrix shares an end. It is filled by single queries for as long as those look
// cheaper than a field.
std::vector<double> Planner::matrix(std::span<const Cell> starts, std::span<const Cell> goals) {
  const Grid& grid = state_->grid;
  const bool by_goal = goals.size() < starts.size() &&
                       !detail::GridPlanes(grid).features().has(detail::Feature::times);
  const std::span<const Cell> shared = by_goal ? goals : starts;
  const std::span<const Cell> others = by_goal ? starts : goals;
  for (const Cell start : goals.empty() ? goals : starts)
    static_cast<void>(detail::make_query(grid, {start, {goals[0]}}, state_->rules, false));
  std::vector<double> costs(starts.size() * goals.size());
  state_->with_solver([&](Solver& solver) {
    double explored = 0;
    double queries = 0;
    double per_field = static_cast<double>(grid.rows()) * grid.cols();
    for (std::size_t line = 0; line < shared.size(); ++line) {
      std::optional<Field> field;
      for (std::size_t i = 0; i < others.size(); ++i) {
        const std::size_t row = by_goal ? i : line;
        const std::size_t col = by_goal ? line : i;
        const Trip trip{starts[row], {goals[col]}};
        if (!field && explored * static_cast<double>(others.size() - i) > queries * per_field) {
          field = solver.field(grid, trip, state_->rules, {.backward = by_goal});
          per_field = static_cast<double>(solver.stats().explored);
        }
        costs[row * goals.size() + col] =
            (field ? field->cost(others[i]) : solver.least_cost(grid, trip, state_->rules))
                .value_or(kInfinity);
        if (field) continue;
        explored += static_cast<double>(solver.stats().explored);
        ++queries;
      }
    }
  });
  return costs;
}

Search Planner::begin(Trip trip) {
  return core::begin_search(state_->grid, std::move(trip), state_->rules, state_->limits.max_memory,
                            state_->knowledge);
}

Stats Planner::stats() const { return state_->stats(); }

std::uint64_t Planner::memory() const { return core::memory_of(state_->knowledge); }

}  // namespace gridroute
