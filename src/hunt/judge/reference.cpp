#include "hunt/judge/reference.hpp"

#include <utility>

#include "hunt/answers.hpp"
#include "hunt/excerpt.hpp"
#include "hunt/judge/judge.hpp"

namespace gridroute::hunt {
namespace {

/// On more cells than this, a crash is taken for a recursion that is too deep.
constexpr int kSurelyManaged = 400;

}  // namespace

Reference::Reference(const Problem& problem, CommandLine words, Allowance allowance, Runner& runner,
                     const Handling& handling)
    : problem_(problem),
      program_(problem, std::move(words), runner, handling),
      allowance_(allowance) {
  allowance_.kept_output = kMaxOutputBytes;
}

std::optional<int> Reference::too_large() const {
  const int cells = too_large_;
  return cells == problems::kAnyNumber ? std::nullopt : std::optional(cells);
}

std::optional<std::string> Reference::answer(const Test& test, Runner& runner, Solver& solver,
                                             const std::function<bool()>& cancelled) {
  const int cells = cells_of(test);
  if (cells >= too_large_ || !is_legal(problem_, test, solver)) return std::nullopt;
  const std::string input = problems::write_input(problem_, test.cases);
  Execution run = program_.run(input, "", runner, allowance_, cancelled);
  if (run.ending == Ending::cancelled) return std::nullopt;
  if (const std::optional<std::string> cause = failure_to_start(run)) {
    throw InputError("cannot start the reference " + program_.name() + ": " + *cause);
  }
  if (run.succeeded() && !words_of(run.out).empty()) return std::move(run.out);
  if (run.succeeded() || (!is_exhaustion(judge(run, "")) && cells <= kSurelyManaged)) {
    throw InputError(
        "the reference " +
        (run.succeeded() ? "printed nothing" : "failed (" + describe_crash(run) + ")") +
        " on this input:\n" + abridged(input, 30, 100));
  }
  for (int known = too_large_; cells < known && !too_large_.compare_exchange_weak(known, cells);) {
  }
  return std::nullopt;
}

}  // namespace gridroute::hunt
