#include "problems/answer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/footing.hpp"
#include "language/fields.hpp"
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

/// The walker's least cost to each cell, within the cap.
std::vector<double> distances(const Puzzle& puzzle, Solver& solver) {
  const Map& map = puzzle.map;
  const Trip starts{.start = map.trip.start, .other_starts = map.trip.other_starts};
  // A cell that a slide passes is reached too.
  Rules rules = puzzle.rules;
  if (puzzle.rule) rules.custom.back() = puzzle.rule->ending_anywhere();
  if (puzzle.cost_cap < 0)
    return std::vector(static_cast<std::size_t>(map.grid.rows()) * map.grid.cols(), kInfinity);
  return solver.field(map.grid, starts, rules, {.max_cost = puzzle.cost_cap}).costs();
}

std::int64_t cells_reached(const Puzzle& puzzle, Solver& solver) {
  return std::ranges::count_if(distances(puzzle, solver),
                               [](double cost) { return cost != kInfinity; });
}

/// With `distance`, if any of `reads` is that.
std::shared_ptr<const language::World> world_for(language::Slots reads, const Puzzle& puzzle,
                                                 Solver& solver) {
  if ((reads & language::bit(language::kDistance)) == 0) return puzzle.world;
  auto world = std::make_shared<language::World>(*puzzle.world);
  language::set_plane(*world, 0, distances(puzzle, solver));
  return world;
}

std::string none_text(const Problem& problem, const Puzzle& puzzle, Solver& solver) {
  const language::Wording& none = problem.answer.value().none;
  Values values = puzzle.values;
  if ((none.reads & language::bit(language::kReached)) != 0)
    values[language::kReached] = cells_reached(puzzle, solver);
  return none(values, world_for(none.reads, puzzle, solver).get(), "-1").value_or("-1");
}

/// Nothing if a number in it comes to `inf`.
std::optional<std::string> found_text(const Problem& problem, const Puzzle& puzzle,
                                      const Outcome& outcome, Solver& solver) {
  const language::Wording& found = problem.answer.value().found;
  return found(values_with(puzzle, outcome), world_for(found.reads, puzzle, solver).get(),
               found.is_ragged ? none_text(problem, puzzle, solver) : "", outcome.moves,
               outcome.fraction);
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
  if (problem.answer->reads(language::kReached)) outcome.reached = cells_reached(puzzle, solver);
  for (std::size_t step = 1; problem.answer->found.has_moves && step < route.path.size(); ++step) {
    const int way = language::way_of(core::Lattice(map.grid, puzzle.rules)
                                         .offset_between(route.path[step - 1], route.path[step]));
    outcome.moves += way > 0 ? kLetters[way - 1] : '?';
  }
  return outcome;
}

std::string answer_text(const Problem& problem, const Puzzle& puzzle,
                        const std::optional<Outcome>& outcome, Solver& solver) {
  require_answer(problem);
  std::optional<std::string> text =
      outcome ? found_text(problem, puzzle, *outcome, solver) : std::nullopt;
  return text ? std::move(*text) : none_text(problem, puzzle, solver);
}

bool has_late_promise(const Problem& problem) {
  return std::ranges::any_of(problem.assurances, &language::Assurance::is_late) ||
         (problem.route != Promise::none && problem.has_derived_answer());
}

std::optional<std::string> broken_promise(const Problem& problem, const Puzzle& puzzle,
                                          bool needs_answer, Solver& solver) {
  if (needs_answer && problem.has_derived_answer()) {
    const std::optional<Outcome> outcome = find_outcome(problem, puzzle, solver);
    if (!outcome || !found_text(problem, puzzle, *outcome, solver))
      return "the map has no answer, and the judge promises one";
  }
  for (const language::Assurance& promise : problem.assurances) {
    if (!promise.is_late) continue;
    const std::vector<std::uint8_t> holds = promise.holds.where(puzzle.values, *puzzle.world);
    bool is_kept = true;
    puzzle.world->for_each_cell(
        [&](Cell /*cell*/, std::int64_t index) { is_kept &= holds[index] != 0; });
    if (!is_kept) return "the judge promises that " + promise.about;
  }
  return std::nullopt;
}

std::optional<ShownField> field_to_show(const Problem& problem, const Puzzle& puzzle,
                                        Solver& solver) {
  if (!puzzle.has_no_end || !problem.has_derived_answer()) return std::nullopt;
  const language::Slots reads = problem.answer.value().found.reads;
  if ((reads & language::bit(language::kDistance)) != 0)
    return ShownField{world_for(reads, puzzle, solver)->planes[0], ""};
  if (problem.fields.empty()) return std::nullopt;
  return ShownField{puzzle.world->planes.back(), problem.fields.back().name};
}

std::string what_judge_counts(const Problem& problem, const Puzzle& puzzle, const Route& route) {
  if (!problem.answer || problem.has_derived_answer()) return puzzle.sought;
  if (problem.answer->reads(language::kBestCells))
    return "the judge counts the cells of all best routes";
  if (problem.answer->reads(language::kReached)) return "the judge counts the cells in reach";
  const Outcome outcome = outcome_by(route);
  const auto has_cost = [](const auto& part) {
    return part.hole && (part.hole->reads() & language::bit(language::kCost)) != 0;
  };
  if (outcome.fraction != 0 || std::ranges::count_if(problem.answer->found.parts, has_cost) > 1)
    return "";
  const Values values = values_with(puzzle, outcome);
  const std::int64_t cost = outcome.cost;
  for (const language::Wording::Part& part : problem.answer->found.parts) {
    if (!part.hole || (part.hole->reads() & language::bit(language::kCost)) == 0 || part.rows ||
        part.hole->word(values, puzzle.world.get()))
      continue;
    const std::int64_t figure = language::worked_out(*part.hole, values, puzzle.world.get());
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
