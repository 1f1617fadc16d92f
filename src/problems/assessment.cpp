#include "problems/assessment.hpp"

#include "core/costs.hpp"

namespace gridroute::problems {

std::optional<std::string> over_cap(const Problem* problem, const Puzzle& puzzle, double cost) {
  if (problem == nullptr || cost <= problem->cost_cap(puzzle.parameter)) return std::nullopt;
  return "costs " + core::cost_text(cost) + ", and " + std::string(problem->parameter.name) +
         " is " + std::to_string(puzzle.parameter);
}

Assessment assess(const Problem* problem, const Puzzle& puzzle, std::span<const Cell> path,
                  Solver& solver) {
  const Map& map = puzzle.map;
  Assessment assessment{.verdict = check_route(map.grid, map.trip, puzzle.rules, path)};
  Verdict& verdict = assessment.verdict;
  if (!verdict.legal) return assessment;
  if (const auto excess = over_cap(problem, puzzle, verdict.cost)) {
    verdict.legal = false;
    verdict.step = path.size();
    verdict.reason = "the route " + *excess;
    return assessment;
  }

  const Route best = solver.solve(map.grid, map.trip, puzzle.rules).value();
  if (verdict.cost > core::with_tolerance(best.cost, map.grid, puzzle.rules)) {
    assessment.lower_cost = best.cost;
  } else if (core::costs_are_exact(map.grid, puzzle.rules) &&
             verdict.breaks > std::ssize(best.breaks)) {
    assessment.fewer_breaks = std::ssize(best.breaks);
  }
  return assessment;
}

}  // namespace gridroute::problems
