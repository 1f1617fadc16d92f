// gridroute validate: holds an input to the judge's exact layout and limits, and judges an
// output for it.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include <gridroute/error.hpp>

#include "command_line/command.hpp"
#include "hunt/answers.hpp"
#include "hunt/judge/judge.hpp"
#include "inputs.hpp"
#include "output/output.hpp"
#include "output/spelling.hpp"
#include "text/wording.hpp"

namespace gridroute::app {
namespace {

/// A fault in the input is an error here, so that it is never taken for a wrong answer.
Exit judge_output(const problems::Problem& problem, const Arguments& arguments) {
  const std::string input_path = arguments.text("FILE").value_or("-");
  const std::string got_path = arguments.required("got");
  const std::optional<std::string> expected_path = arguments.text("expected");
  if (std::ranges::count(std::array{input_path, got_path, expected_path.value_or("")}, "-") > 1)
    throw InputError("only one of FILE, --got and --expected can be standard input");
  if (!expected_path) problems::require_answer(problem);

  const io::Input input = open_input(input_path);
  const hunt::Test test{
      from_source(input.name(), [&] { return problems::validate(problem, input.bytes()); })};
  Solver solver;
  const std::optional<std::string> expected = expected_path
                                                  ? std::string(open_input(*expected_path).bytes())
                                                  : hunt::expected_output(problem, test, solver);
  if (!expected) throw InputError(input.name() + " breaks a promise of " + problem.id);

  const io::Input got = open_input(got_path);
  const std::string accepted = hunt::with_routes_of(problem, test, *expected, got.bytes());
  if (hunt::same_words(got.bytes(), accepted)) {
    print("Right: the output is accepted\n");
    return Exit::ok;
  }
  const bool errs_in_route =
      hunt::answers_in(problem, got.bytes()) == hunt::answers_in(problem, *expected);
  print(errs_in_route ? "Wrong: a route is missing, illegal or not one of the best\n"
                      : fmt::format("Wrong: expected {}, got {}\n", text::excerpt(accepted),
                                    text::excerpt(got.bytes())));
  return Exit::negative;
}

Exit run_validate(const Arguments& arguments) {
  const problems::Problem& problem = problem_named(arguments.required("ID"));
  if (arguments.has("got")) return judge_output(problem, arguments);
  if (arguments.has("expected")) throw InputError("--expected needs --got OUTPUT");
  const io::Input input = open_input(arguments.text("FILE").value_or("-"));
  try {
    from_source(input.name(), [&] { return problems::validate(problem, input.bytes()); });
  } catch (const InputError& fault) {
    print(fmt::format("Invalid: {}\n", spelt(fault.full_message())));
    return Exit::negative;
  }
  print(fmt::format("Valid: {} is an input for {}\n", input.name(), problem.id));
  return Exit::ok;
}

}  // namespace

Command validate_command() {
  return {
      .name = "validate",
      .summary = "check an input against a judge's layout and limits",
      .description =
          "Unlike the other commands it forgives nothing, not even a trailing space. Names "
          "the first fault and exits with 1.\n"
          "With --got it judges a program's output for that input instead: word by word, but "
          "any best route is right. Exits with 1 if the output is wrong.",
      .examples = {{"validate boj-2206 tests/01.in", "Check a test before publishing it"},
                   {"validate cses-1193 01.in --got mine.out",
                    "Judge an output that holds a route"}},
      .positionals = {kProblemId, kProblemFile},
      .options = {option("got", Type::file, "OUTPUT", "Judge this output of a program"),
                  option("expected", Type::file, "ANSWER", "Take the right answer from this file")},
      .run = run_validate};
}

}  // namespace gridroute::app
