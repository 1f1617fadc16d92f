// Problem files: whatever is accepted must also describe itself, read an input and answer it. On
// that input as an ordinary map, its answers to the different questions must agree.
#include <cmath>

#include <gridroute/check.hpp>

#include "fuzzing.hpp"
#include "problems/answer.hpp"
#include "problems/any_map.hpp"

namespace gridroute::testing {
namespace {

void ask_every_question(const problems::Puzzle& puzzle, Solver& solver) {
  const auto& [grid, trip] = puzzle.map;
  const Rules& rules = puzzle.rules;
  const std::optional<Route> route = solver.solve(grid, trip, rules);
  const auto require_cost = [&](std::optional<double> cost) {
    const bool agrees =
        route && cost ? std::abs(*cost - route->cost) <= 2e-9 * *cost : !route && !cost;
    require_equal(agrees ? "agreed" : "another cost", "agreed");
  };
  if (route) {
    const Verdict verdict = check_route(grid, trip, rules, route->path);
    require_cost(verdict.legal ? std::optional(verdict.cost) : std::nullopt);
  }
  if (trip.goals.size() == 1) require_cost(solver.field(grid, trip, rules).cost(trip.goals[0]));
  if (trip.other_starts.empty())
    require_cost(solver.field(grid, trip, rules, {.backward = true}).cost(trip.start));
  require_equal(solver.best_cells(grid, trip, rules).empty() ? "none" : "some",
                route ? "some" : "none");
  static_cast<void>(solver.nearest(grid, trip, rules));
}

/// The input's length chooses the flags.
std::string try_as_rules(const problems::Problem& problem, std::string_view map, Limits limits) {
  const core::RuleChanges flags(
      Rules{.breaks = map.size() % 2 == 0 ? 1 : 0,
            .diagonal = map.size() % 3 == 0 ? Diagonal::uniform : Diagonal::none,
            .walker_size = map.size() % 5 == 0 ? 2 : 1});
  formats::MapOptions options{.legend = {{Kind::left, "<", true}, {Kind::portal, "@", true}},
                              .marks = problems::marks_for_reader(problem, {}, {})};
  problems::add_cells(problem, options);
  Solver solver(limits);
  ask_every_question(problems::puzzle_on(problem, {}, formats::read_map(map, options), options,
                                         {.rules = flags, .limits = limits}),
                     solver);
  return "";
}

}  // namespace
}  // namespace gridroute::testing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gridroute;
  // The file, and then an input for it.
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const std::size_t cut = std::min(bytes.find("\n---\n"), size);
  const std::string_view input = bytes.substr(std::min(cut + 5, size));

  std::optional<problems::Problem> problem;
  testing::printable_outcome([&] {
    problem = language::read_problem(bytes.substr(0, cut), "file");
    return problem->has_input
               ? problems::describe_layout(*problem) + problems::describe_limits(*problem)
               : "";
  });
  if (!problem) return 0;

  const Limits limits{.max_memory = 16 << 20, .max_explored = 100'000, .timeout = 2};
  Solver solver(limits);
  try {
    testing::printable_outcome([&] { return testing::try_as_rules(*problem, input, limits); });
    if (!problem->has_input) return 0;
    testing::printable_outcome([&] {
      for (const auto& puzzle :
           problems::read_puzzles(*problem, input, {.limits = limits}).puzzles) {
        const auto outcome = problems::find_outcome(*problem, puzzle, solver);
        static_cast<void>(problems::answer_text(*problem, puzzle, outcome, solver));
      }
      return "";
    });
    testing::printable_outcome([&] {
      for (const problems::Instance& instance : problems::validate(*problem, input)) {
        static_cast<void>(problems::write_input(*problem, instance));
      }
      return "";
    });
  } catch (const Stopped&) {
    return 0;
  }
  return 0;
}
