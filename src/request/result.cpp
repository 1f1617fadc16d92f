#include "request/result.hpp"

#include <algorithm>

#include "core/costs.hpp"
#include "core/footing.hpp"
#include "core/options.hpp"
#include "core/survey.hpp"
#include "problems/answer.hpp"
#include "problems/assessment.hpp"
#include "problems/setup.hpp"

namespace gridroute::request {
namespace {

using problems::Puzzle;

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

}  // namespace

Result Questions::solve(const Wanted& wanted) {
  if (wanted.bottleneck && (wanted.all_best || wanted.tradeoff))
    throw InputError(core::mention("bottleneck") + " cannot go with " +
                     core::mention(wanted.all_best ? core::Named("all-best") : "tradeoff") +
                     ", which is about the cheapest routes");
  Result result{.route = solver_.solve(grid_, trip_, rules_),
                .stats = solver_.stats(),
                .judge_counts = puzzle_.sought,
                .sought = puzzle_.sought,
                .sought_value = puzzle_.sought_value};
  std::optional<Route>& route = result.route;
  const std::optional<double> least = route ? std::optional(route->cost) : std::nullopt;
  const problems::Problem* judged =
      wanted.problem != nullptr && wanted.problem->answer ? wanted.problem : nullptr;
  if (judged != nullptr)
    result.answer = problems::answer_text(
        *judged, puzzle_, problems::outcome_of(*judged, puzzle_, route, solver_), solver_);
  if (least > puzzle_.cost_cap) route.reset();
  if (judged != nullptr && route)
    result.judge_counts = problems::what_judge_counts(*judged, puzzle_, *route);

  if (const auto shown =
          judged != nullptr ? problems::field_to_show(*judged, puzzle_, solver_) : std::nullopt) {
    result.plane = shown->plane;
    result.field = {.costs = shown->plane->values, .name = shown->name};
  }
  if (wanted.bottleneck && route) {
    Bottleneck gentlest = solver_.bottleneck(grid_within_cap(puzzle_), trip_, rules_).value();
    route = std::move(gentlest.route);
    result.worst_step = gentlest.worst_step;
    result.stats = solver_.stats();
    result.judge_counts = "its worst step costs " + core::cost_text(gentlest.worst_step) +
                          ", the least that any route's does";
  }

  const auto further = [&](bool is_wanted, core::Named option, const auto& search) {
    try {
      if (is_wanted && !result.stopped) search();
    } catch (const Stopped& error) {
      result.stopped = core::mention(option) + ": " + error.full_message();
    }
  };
  further(wanted.nearest && !route, "or-nearest", [&] {
    free_scratch();
    route = solver_.nearest(grid_within_cap(puzzle_), trip_, rules_);
    result.is_nearest = route.has_value();
  });
  further(wanted.all_best, "all-best", [&] {
    result.best_cells =
        result.is_found() ? solver_.best_cells(grid_, trip_, rules_) : std::vector<Cell>{};
  });
  further(wanted.tradeoff, "tradeoff", [&] { result.budgets = tradeoff(); });
  try {
    if (wanted.hint && !result.is_found()) result.hint = hint(least);
  } catch (const Stopped&) {
    // The answer stands without its reason.
  }
  return result;
}

std::optional<double> Questions::least_cost() {
  const std::optional<double> least = solver_.least_cost(grid_, trip_, rules_);
  return least > puzzle_.cost_cap ? std::nullopt : least;
}

std::optional<Message> Questions::explain() {
  const std::optional<double> least = solver_.least_cost(grid_, trip_, rules_);
  return least && *least <= puzzle_.cost_cap ? std::nullopt : std::optional(hint(least));
}

Message Questions::hint(std::optional<double> least) {
  if (least) return "the best one " + problems::over_cap(puzzle_, *least).value_or("");
  if (!puzzle_.obstacle.empty()) return puzzle_.obstacle;
  free_scratch();
  return core::why_no_route(grid_, trip_, rules_, limits_);
}

std::vector<Cell> Questions::best_cells() {
  if (puzzle_.cost_cap != kInfinity && !least_cost()) return {};
  return solver_.best_cells(grid_, trip_, rules_);
}

std::vector<Budget> Questions::tradeoff() {
  free_scratch();
  std::vector<Budget> budgets = gridroute::tradeoff(grid_, trip_, rules_, limits_);
  for (Budget& budget : budgets) {
    if (budget.route && budget.route->cost > puzzle_.cost_cap) budget.route.reset();
  }
  return budgets;
}

Plan Questions::together(std::span<const Trip> trips) {
  return solver_.together(grid_within_cap(puzzle_), trips, rules_);
}

Puzzle among_others(Puzzle puzzle, std::span<const Trip> trips, std::span<const Route> routes) {
  puzzle.map.trip = trips[0];
  for (std::size_t i = 1; i < routes.size(); ++i)
    puzzle.map.trip.reserved.reserve(puzzle.map.grid, trips[i], puzzle.rules, routes[i]);
  return puzzle;
}

FieldOptions within_cap(FieldOptions options, const Puzzle& puzzle) {
  options.max_cost = std::min(options.max_cost, std::max(puzzle.cost_cap, 0.0));
  return options;
}

Field Questions::bare_field(FieldOptions options) {
  return solver_.field(grid_, trip_, rules_, within_cap(options, puzzle_));
}

FieldResult Questions::field(FieldOptions options) {
  if (!options.backward || !puzzle_.ends_farthest) {
    const Field found = bare_field(options);
    return {found.costs(), found};
  }
  const double most = core::with_tolerance(within_cap(options, puzzle_).max_cost, grid_, rules_);
  std::vector<double> costs;
  Trip trip = trip_;
  for (Cell& start = trip.start = {}; start.row < grid_.rows(); ++start.row) {
    for (start.col = 0; start.col < grid_.cols(); ++start.col) {
      const bool may_start = core::footing_at(grid_, start, rules_).suits_start(rules_.holding);
      const double cost =
          may_start ? problems::farthest_place(grid_, trip, rules_, solver_).second : kInfinity;
      costs.push_back(cost <= most ? cost : kInfinity);
    }
  }
  return {std::move(costs)};
}

pictures::Scene scene_of(const Puzzle& puzzle, const Result& result, const Spelling& spelling,
                         const Limits& limits) {
  return {.map = puzzle.map,
          .rules = puzzle.rules,
          .route = result.route && !result.field ? &*result.route : nullptr,
          .hint = result.hint.text({spelling.option}),
          .limits = limits,
          .is_nearest = result.is_nearest,
          .best_cells = result.best_cells ? *result.best_cells : std::span<const Cell>(),
          .field = result.field ? &*result.field : nullptr,
          .judge_counts = result.judge_counts,
          .says_cell_order = spelling.cell != nullptr,
          .most_cost = puzzle.cost_cap};
}

}  // namespace gridroute::request
