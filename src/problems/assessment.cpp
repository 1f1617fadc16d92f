#include "problems/assessment.hpp"

#include <algorithm>
#include <tuple>

#include <gridroute/error.hpp>

#include "core/cells.hpp"
#include "core/costs.hpp"
#include "core/lattice.hpp"

namespace gridroute::problems {

void lay_on_map(std::vector<Cell>& path, const Puzzle& puzzle) {
  const Trip& trip = puzzle.map.trip;
  const core::Lattice lattice(puzzle.map.grid, puzzle.rules);
  const auto move_to = [&](Cell start) {
    const Cell old = path.front();
    for (Cell& cell : path)
      cell = lattice.wrapped({cell.row - old.row + start.row, cell.col - old.col + start.col});
  };
  if (trip.other_starts.empty()) return move_to(trip.start);
  const auto rank_of = [&](Cell start) {
    move_to(start);
    const Verdict verdict = check_route(puzzle.map.grid, trip, puzzle.rules, path);
    return std::tuple(!verdict.legal, path.size() - verdict.step, verdict.cost, verdict.breaks,
                      start);
  };
  auto best = rank_of(trip.start);
  for (const Cell start : trip.other_starts) best = std::min(best, rank_of(start));
  move_to(std::get<Cell>(best));
}

std::optional<std::string> over_cap(const Puzzle& puzzle, double cost) {
  if (cost <= puzzle.cost_cap) return std::nullopt;
  return "costs " + core::cost_text(cost) + ", and " + puzzle.cap_name + " is " +
         core::cost_text(puzzle.cost_cap);
}

Assessment assess(const Puzzle& puzzle, std::span<const Cell> path, std::span<const double> times,
                  Solver& solver) {
  const Map& map = puzzle.map;
  const bool has_times = core::has_times(map.grid) || !map.trip.reserved.empty();
  Assessment assessment{.verdict = check_route(map.grid, map.trip, puzzle.rules, path,
                                               has_times ? times : std::span<const double>())};
  Verdict& verdict = assessment.verdict;
  if (!verdict.legal) return assessment;
  if (const auto excess = over_cap(puzzle, verdict.cost)) {
    verdict.legal = false;
    verdict.step = path.size();
    verdict.message = verdict.reason = "the route " + *excess;
    return assessment;
  }

  Route best;
  try {
    best = solver.solve(map.grid, map.trip, puzzle.rules).value();
  } catch (const Stopped& error) {
    assessment.stopped = error.full_message();
    return assessment;
  }
  if (verdict.cost > core::with_tolerance(best.cost, map.grid, puzzle.rules)) {
    assessment.lower_cost = best.cost;
  } else if (core::costs_are_exact(map.grid, puzzle.rules) &&
             verdict.breaks > std::ssize(best.breaks)) {
    assessment.fewer_breaks = std::ssize(best.breaks);
  }
  return assessment;
}

}  // namespace gridroute::problems
