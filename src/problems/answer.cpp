#include "problems/answer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/footing.hpp"
#include "problems/assessment.hpp"

namespace gridroute::problems {
namespace {

/// In the order of language::way_of.
constexpr std::string_view kLetters = "RLDU";
constexpr std::array<Cell, 4> kLetterOffsets{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}};

Outcome outcome_by(const Route& route) {
  Outcome outcome{std::llround(route.cost)};
  outcome.fraction = route.cost - static_cast<double>(outcome.cost);
  if (!route.path.empty()) outcome.start = route.path.front();
  return outcome;
}

Values values_with(const Puzzle& puzzle, const Outcome& outcome) {
  const Cell start = outcome.start.value_or(puzzle.map.trip.start);
  Values values = puzzle.values;
  values[language::kCost] = outcome.cost;
  values[language::kStart] =
      std::llround(core::footing_at(puzzle.map.grid, start, puzzle.rules).cost);
  values[language::kReached] = outcome.reached;
  values[language::kBestCells] = outcome.best_cells;
  return values;
}

}  // namespace

void require_answer(const Problem& problem) {
  if (problem.answer) return;
  throw InputError(problem.id + " has no 'answer', so it only lays out the input");
}

std::optional<Outcome> find_outcome(const Problem& problem, const Puzzle& puzzle, Solver& solver) {
  const Map& map = puzzle.map;
  std::optional<Route> route;
  if (problem.answer &&
      (problem.answer->found.has_moves ||
       (problem.answer->reads(language::kStart) && !map.trip.other_starts.empty()))) {
    route = solver.solve(map.grid, map.trip, puzzle.rules);
  } else if (const auto cost = solver.least_cost(map.grid, map.trip, puzzle.rules)) {
    route = Route{*cost};
  }
  return outcome_of(problem, puzzle, route, solver);
}

std::optional<Outcome> outcome_of(const Problem& problem, const Puzzle& puzzle,
                                  const std::optional<Route>& best, Solver& solver) {
  const Route no_moves;
  const Route& route = best && !puzzle.has_no_end ? *best : no_moves;
  if ((!best && !puzzle.has_no_end) || route.cost > puzzle.cost_cap) return std::nullopt;
  const Map& map = puzzle.map;
  Outcome outcome = outcome_by(route);
  if (!problem.answer) return outcome;
  if (problem.answer->reads(language::kBestCells)) {
    outcome.best_cells = std::ssize(solver.best_cells(map.grid, map.trip, puzzle.rules));
  }
  if (problem.answer->reads(language::kReached)) {
    const Trip starts{.start = map.trip.start, .other_starts = map.trip.other_starts};
    // A cell that a slide passes is reached too.
    Rules rules = puzzle.rules;
    if (puzzle.rule) rules.custom.back() = puzzle.rule->ending_anywhere();
    const std::vector<double> costs =
        solver.field(map.grid, starts, rules, {.max_cost = puzzle.cost_cap}).costs();
    outcome.reached = std::ssize(costs) - std::count(costs.begin(), costs.end(), kInfinity);
  }
  for (std::size_t step = 1; problem.answer->found.has_moves && step < route.path.size(); ++step) {
    const int way = language::way_of(core::Lattice(map.grid, puzzle.rules)
                                         .offset_between(route.path[step - 1], route.path[step]));
    outcome.moves += way > 0 ? kLetters[way - 1] : '?';
  }
  return outcome;
}

std::string answer_text(const Problem& problem, const Puzzle& puzzle,
                        const std::optional<Outcome>& outcome) {
  require_answer(problem);
  if (!outcome) return problem.answer->none(puzzle.values);
  return problem.answer->found(values_with(puzzle, *outcome), outcome->moves, outcome->fraction);
}

std::string what_judge_counts(const Problem& problem, const Puzzle& puzzle, const Route& route) {
  if (!problem.answer) return "";
  if (problem.answer->reads(language::kBestCells))
    return "the judge counts the cells of all best routes";
  if (problem.answer->reads(language::kReached)) return "the judge counts the cells in reach";
  const Outcome outcome = outcome_by(route);
  if (outcome.fraction != 0) return "";
  const Values values = values_with(puzzle, outcome);
  const std::int64_t cost = outcome.cost;
  for (const language::Wording::Part& part : problem.answer->found.parts) {
    if (!part.hole || (part.hole->reads() & language::bit(language::kCost)) == 0 ||
        part.hole->character(values) != '\0')
      continue;
    const std::int64_t figure = (*part.hole)(values);
    if (figure == cost) continue;
    return (problem.answer->reads(language::kStart) ? "the judge counts the start too: "
            : figure == cost + 1 && figure == std::ssize(route.path) ? "the judge counts cells: "
                                                                     : "the judge makes that ") +
           std::to_string(figure);
  }
  return "";
}

std::optional<double> cost_of_moves(const Puzzle& puzzle, std::string_view letters) {
  std::vector<Cell> path{puzzle.map.trip.start};
  for (const char letter : letters) {
    if (kLetters.find(letter) == std::string_view::npos) return std::nullopt;
    const Cell offset = kLetterOffsets.at(kLetters.find(letter));
    path.push_back({path.back().row + offset.row, path.back().col + offset.col});
  }
  lay_on_map(path, puzzle);
  const Verdict verdict = check_route(puzzle.map.grid, puzzle.map.trip, puzzle.rules, path);
  return verdict.legal ? std::optional(verdict.cost) : std::nullopt;
}

}  // namespace gridroute::problems
