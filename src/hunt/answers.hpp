// The right answers to a test, and a program's, case by case.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hunt/test.hpp"
#include "problems/answer.hpp"

namespace gridroute::hunt {

/// What the judge expects, or nothing if the judge would never give this input.
/// Every input passes here, or through is_legal, on its way to a program or a file.
[[nodiscard]] std::optional<std::string> expected_output(const Problem& problem, const Test& test,
                                                         Solver& solver);
/// Whether the judge could give this input.
[[nodiscard]] bool is_legal(const Problem& problem, const Test& test, Solver& solver);

/// The one number that an answer is about: a count if it has one, or the cost, or else 0.
[[nodiscard]] Cost figure_of(const Problem& problem,
                             const std::optional<problems::Outcome>& outcome);

/// An output cut into its cases: the words of each with a space between them, and without a route.
[[nodiscard]] std::vector<std::string> answers_in(const Problem& problem, std::string_view output);
/// In the same form, the answer with that figure to the case at `index`.
[[nodiscard]] std::string answer_with(const Problem& problem, problems::Puzzle puzzle,
                                      std::size_t index, Cost figure);
/// In the same form, the answer for no route.
[[nodiscard]] std::string no_route_answer(const Problem& problem, std::size_t index);

/// `expected`, with each route of `output` in place of its own if that is legal and as cheap.
[[nodiscard]] std::string with_routes_of(const Problem& problem, const Test& test,
                                         const std::string& expected, std::string_view output);

}  // namespace gridroute::hunt
