// The route whose dearest move is least. One search, which keeps the dearest move where others add
// moves up, finds that cost; a second, which may make no dearer move, finds the best such route.
#include <cmath>

#include "core/costs.hpp"
#include "search/run_query.hpp"

namespace gridroute {

std::optional<Bottleneck> Solver::bottleneck(const Grid& grid, const Trip& trip,
                                             const Rules& rules) {
  using namespace detail;
  workspace_->restart_limits();
  Query query = make_query(grid, trip, rules, true);
  simplify_stops(query);
  const auto search = [&](Query trial, double max_step) {
    trial.max_step = core::with_tolerance(max_step, grid, rules);
    classify(trial);
    return run_query(trial, *workspace_);
  };

  Query timeless = query;
  timeless.hide_times();
  timeless.wants_path = false;
  timeless.pays_worst_step = true;
  const Answer lowest = search(timeless, kInfinity);
  if (!lowest) return std::nullopt;
  double enough = lowest->cost;
  Answer route = search(query, enough);

  // Only times can make that too low: the gentle way may come too late.
  if (!route && !search(query, kInfinity)) return std::nullopt;
  double too_low = enough;
  while (!route) route = search(query, enough = 2 * (too_low = enough) + 1);
  const bool is_exact = core::costs_are_exact(grid, rules);
  while (enough - too_low > (is_exact ? 0.5 : enough * core::kTolerance)) {
    // Exact costs are whole, or halves.
    const double middle = (is_exact ? std::floor(too_low + enough) : too_low + enough) / 2;
    Answer gentler = search(query, middle);
    (gentler ? enough : too_low) = middle;
    if (gentler) route = std::move(gentler);
  }
  note_visits(*route, trip);
  return Bottleneck{enough, std::move(*route)};
}

}  // namespace gridroute
