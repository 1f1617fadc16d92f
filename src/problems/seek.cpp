#include "problems/seek.hpp"

#include <numeric>

#include "core/stopping.hpp"

namespace gridroute::problems {

Puzzle sought_puzzle(const Problem& problem, Values values, const Changes& changes,
                     const MakePuzzle& make) {
  if (!problem.sought) return make(values, changes);
  const language::Parameter& number = problem.sought->number;
  const bool is_least = problem.sought->is_least;
  const std::string& name = problem.names[number.slot];
  const WideRange range = number.range(values);
  if (range.max < range.min) number.most.fail("leaves " + name + " no value");

  // A field or a batch keeps to the number of the file's own trip.
  const core::Deadline deadline(changes.limits);
  Changes own = changes;
  own.limits = deadline.limits();
  if (std::exchange(own.starts_anywhere, false)) own.marks.from.reset();
  if (std::exchange(own.ends_anywhere, false)) own.marks.to.clear();
  Solver solver(own.limits);
  const auto will_do = [&](std::int64_t value) {
    values.at(number.slot) = value;
    const Puzzle trial = make(values, own);
    const std::optional<double> cost =
        solver.least_cost(trial.map.grid, trial.map.trip, trial.rules);
    return cost && *cost <= trial.cost_cap;
  };

  std::int64_t strictest = is_least ? range.min : range.max;
  std::int64_t best = is_least ? range.max : range.min;
  bool is_found = false;
  while (strictest != best) {
    const std::int64_t middle = std::midpoint(strictest, best);
    const bool has_route = will_do(middle);
    is_found |= has_route;
    has_route ? best = middle : strictest = middle + (is_least ? 1 : -1);
  }
  is_found = is_found || will_do(best);
  values.at(number.slot) = best;
  Puzzle puzzle = make(values, changes);
  puzzle.sought_value = best;
  if (is_found)
    puzzle.sought =
        (is_least ? "the least " : "the greatest ") + name + " is " + std::to_string(best);
  if (is_found && best != (is_least ? range.min : range.max)) puzzle.merit = best;
  return puzzle;
}

}  // namespace gridroute::problems
