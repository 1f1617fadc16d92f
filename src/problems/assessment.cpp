#include "problems/assessment.hpp"

#include <algorithm>
#include <tuple>

#include <gridroute/error.hpp>

#include "core/costs.hpp"
#include "core/footing.hpp"
#include "problems/setup.hpp"

namespace gridroute::problems {

void move_to_best_start(std::vector<Cell>& path, const Puzzle& puzzle) {
  const Trip& trip = puzzle.map.trip;
  if (trip.other_starts.empty()) return;
  const auto move_to = [&](Cell start) {
    const Cell old = path.front();
    for (Cell& cell : path) cell = {cell.row - old.row + start.row, cell.col - old.col + start.col};
  };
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

Grid grid_within_cap(const Puzzle& puzzle) {
  Grid grid = puzzle.map.grid;
  if (const double cap = puzzle.cost_cap; cap != kInfinity) {
    // A cap is a closing time for every cell; but a route may cost the cap itself.
    const double closes = std::max(cap + (cap + 1) * 1e-8, 0.0);
    for (int row = 0; row < grid.rows(); ++row) {
      for (int col = 0; col < grid.cols(); ++col) {
        const Times times = grid.times({row, col});
        grid.set_times({row, col}, {times.opens, std::min(times.closes, closes)});
      }
    }
  }
  return grid;
}

std::optional<Route> nearest_route(const Puzzle& puzzle, Solver& solver) {
  return solver.nearest(grid_within_cap(puzzle), puzzle.map.trip, puzzle.rules);
}

std::vector<double> field_costs(const Puzzle& puzzle, FieldOptions options, Solver& solver) {
  const Grid& grid = puzzle.map.grid;
  const Rules& rules = puzzle.rules;
  options.max_cost = std::min(options.max_cost, std::max(puzzle.cost_cap, 0.0));
  if (!options.backward || !puzzle.ends_farthest)
    return solver.field(grid, puzzle.map.trip, rules, options).costs();
  std::vector<double> costs;
  Trip trip = puzzle.map.trip;
  for (Cell& start = trip.start = {}; start.row < grid.rows(); ++start.row) {
    for (start.col = 0; start.col < grid.cols(); ++start.col) {
      const double cost =
          core::footing_at(grid, start, rules.walker_size).suits_start(rules.holding)
              ? farthest_place(grid, trip, rules, solver).second
              : kInfinity;
      costs.push_back(cost <= core::with_tolerance(options.max_cost, grid, rules) ? cost
                                                                                  : kInfinity);
    }
  }
  return costs;
}

std::optional<std::string> over_cap(const Puzzle& puzzle, double cost) {
  if (cost <= puzzle.cost_cap) return std::nullopt;
  return "costs " + core::cost_text(cost) + ", and " + puzzle.cap_name + " is " +
         core::cost_text(puzzle.cost_cap);
}

Assessment assess(const Puzzle& puzzle, std::span<const Cell> path, Solver& solver) {
  const Map& map = puzzle.map;
  Assessment assessment{.verdict = check_route(map.grid, map.trip, puzzle.rules, path)};
  Verdict& verdict = assessment.verdict;
  if (!verdict.legal) return assessment;
  if (const auto excess = over_cap(puzzle, verdict.cost)) {
    verdict.legal = false;
    verdict.step = path.size();
    verdict.reason = "the route " + *excess;
    return assessment;
  }

  Route best;
  try {
    best = solver.solve(map.grid, map.trip, puzzle.rules).value();
  } catch (const Stopped& error) {
    assessment.stopped = error.what();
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
