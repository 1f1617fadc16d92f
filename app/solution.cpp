#include "solution.hpp"

#include <utility>

#include <gridroute/error.hpp>

#include "output/flag_names.hpp"
#include "output/output.hpp"
#include "problems/answer.hpp"
#include "problems/assessment.hpp"

namespace gridroute::app {
namespace {

/// Each search has a solver of its own, whose memory is freed before the next begins.
class CaseSolver {
 public:
  CaseSolver(const problems::Problem* problem, const problems::Puzzle& puzzle, Limits limits)
      : problem_(problem), puzzle_(puzzle), limits_(limits) {}

  Solution solve(const Arguments& arguments) && {
    find_route(arguments.has("--stats"));
    const auto further = [&](const std::string& flag, void (CaseSolver::*search)()) {
      try {
        if (arguments.has(flag) && !solution_.stopped) (this->*search)();
      } catch (const Stopped& error) {
        solution_.stopped = flag + ": " + in_flags(error.what());
      }
    };
    further("--or-nearest", &CaseSolver::find_nearest);
    further("--all-best", &CaseSolver::find_best_cells);
    further("--tradeoff", &CaseSolver::find_budgets);
    find_hint();
    if (solution_.route) solution_.events = text::events_of(*solution_.route, grid_, trip_, rules_);
    return std::move(solution_);
  }

 private:
  void find_route(bool with_stats) {
    Solver solver(limits_);
    std::optional<Route>& route = solution_.route = solver.solve(grid_, trip_, rules_);
    if (with_stats) solution_.stats = solver.stats();
    if (problem_ != nullptr) {
      solution_.answer = problems::answer_text(
          *problem_, puzzle_, problems::outcome_of(*problem_, puzzle_, route, solver));
    }
    solution_.hint = puzzle_.obstacle;
    if (const auto excess = route ? problems::over_cap(puzzle_, route->cost) : std::nullopt) {
      solution_.hint = "the best one " + *excess;
      route.reset();
    }
  }

  void find_nearest() {
    if (solution_.route) return;
    if (trip_.goals.empty() && !trip_.return_to_start) {
      return note("--or-nearest has no effect on a trip without a goal");
    }
    Solver solver(limits_);
    solution_.route = problems::nearest_route(puzzle_, solver);
    solution_.is_nearest = solution_.route.has_value();
  }

  void find_best_cells() {
    solution_.best_cells = solution_.is_found() ? Solver(limits_).best_cells(grid_, trip_, rules_)
                                                : std::vector<Cell>{};
  }

  void find_budgets() {
    solution_.budgets = tradeoff(grid_, trip_, rules_, limits_);
    for (Budget& budget : solution_.budgets) {
      if (budget.route && problems::over_cap(puzzle_, budget.route->cost)) {
        budget.route.reset();
      }
    }
  }

  void find_hint() {
    if (solution_.is_found() || !solution_.hint.empty()) return;
    try {
      solution_.hint = in_flags(explain_no_route(grid_, trip_, rules_, limits_));
    } catch (const Stopped&) {
      // The answer stands without its reason.
    }
  }

  const problems::Problem* problem_;
  const problems::Puzzle& puzzle_;
  const Grid& grid_ = puzzle_.map.grid;
  const Trip& trip_ = puzzle_.map.trip;
  const Rules& rules_ = puzzle_.rules;
  Limits limits_;
  Solution solution_;
};

}  // namespace

Solution find_solution(const problems::Problem* problem, const problems::Puzzle& puzzle,
                       Limits limits, const Arguments& arguments) {
  return with_flags([&] { return CaseSolver(problem, puzzle, limits).solve(arguments); });
}

}  // namespace gridroute::app
