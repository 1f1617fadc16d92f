#include "assessment.hpp"

namespace gridroute::app {

Assessment assess(const Request& request, const problems::Puzzle& puzzle,
                  std::span<const Cell> path, Solver& solver) {
  constexpr double kOctileTolerance = 1e-9;
  const Map& map = puzzle.map;
  Assessment assessment{.verdict = check_route(map.grid, map.trip, puzzle.rules, path)};
  Verdict& verdict = assessment.verdict;
  if (!verdict.legal) return assessment;
  if (const auto excess = request.over_cap(puzzle, verdict.cost)) {
    verdict.legal = false;
    verdict.step = path.size();
    verdict.reason = "the route " + *excess;
    return assessment;
  }

  const bool octile = puzzle.rules.diagonal == Diagonal::octile;
  const Route best = solver.solve(map.grid, map.trip, puzzle.rules).value();
  if (verdict.cost > best.cost * (octile ? 1 + kOctileTolerance : 1)) {
    assessment.lower_cost = best.cost;
  } else if (!octile && verdict.breaks > std::ssize(best.breaks)) {
    assessment.fewer_breaks = std::ssize(best.breaks);
  }
  return assessment;
}

}  // namespace gridroute::app
