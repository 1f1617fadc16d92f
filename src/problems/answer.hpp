// What the judge expects.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "problems/problem.hpp"

namespace gridroute::problems {

/// What an answer can say of a case that has a route. Only what it does say is worked out.
struct Outcome {
  std::int64_t cost = 0;
  std::int64_t reached = 0;
  std::int64_t best_cells = 0;
  std::string moves{};
  /// Where the route begins, if the trip has several starts.
  std::optional<Cell> start{};
  /// What the cost has beyond `cost`, under rules that no judge has.
  double fraction = 0;
};

/// Throws InputError if the problem's file has no `answer`.
void require_answer(const Problem& problem);

/// Nothing if there is no route within the cap.
[[nodiscard]] std::optional<Outcome> find_outcome(const Problem& problem, const Puzzle& puzzle,
                                                  Solver& solver);
/// The same, where a best route, or that there is none, is known already.
[[nodiscard]] std::optional<Outcome> outcome_of(const Problem& problem, const Puzzle& puzzle,
                                                const std::optional<Route>& best, Solver& solver);

/// Without a line end.
[[nodiscard]] std::string answer_text(const Problem& problem, const Puzzle& puzzle,
                                      const std::optional<Outcome>& outcome, Solver& solver);

/// Whether it takes a search, besides that for a route, to see that an input keeps its promises.
[[nodiscard]] bool has_late_promise(const Problem& problem);
/// Why the case breaks such a promise, if it does. With `needs_answer`, it must not come to `none`
/// for want of a number.
[[nodiscard]] std::optional<std::string> broken_promise(const Problem& problem,
                                                        const Puzzle& puzzle, bool needs_answer,
                                                        Solver& solver);

/// What a picture shows of a case that has no route to show.
struct ShownField {
  std::shared_ptr<const language::Plane> plane;
  /// Empty for the walker's own.
  std::string name;
};
[[nodiscard]] std::optional<ShownField> field_to_show(const Problem& problem, const Puzzle& puzzle,
                                                      Solver& solver);

/// How the answer differs from the route's cost, in a few words; empty if it does not.
[[nodiscard]] std::string what_judge_counts(const Problem& problem, const Puzzle& puzzle,
                                            const Route& route);

/// The cost of the route in these letters, from the start that suits it; nothing if it is illegal.
[[nodiscard]] std::optional<double> cost_of_moves(const Puzzle& puzzle, std::string_view letters);

}  // namespace gridroute::problems
