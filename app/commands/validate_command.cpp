// gridroute validate: holds an input to the judge's exact layout and limits.
#include <fmt/format.h>

#include <gridroute/error.hpp>

#include "command_line/options.hpp"
#include "output/flag_names.hpp"
#include "output/output.hpp"
#include "request.hpp"

namespace gridroute::app {
namespace {

Exit run_validate(const Arguments& arguments) {
  const problems::Problem& problem = problem_named(arguments.required("ID"));
  const io::Input input = open_input(arguments.text("FILE").value_or("-"));
  try {
    with_flags([&] { return problems::validate(problem, input.bytes()); }, input.name());
  } catch (const InputError& fault) {
    print(fmt::format("Invalid: {}\n", fault.what()));
    return Exit::negative;
  }
  print(fmt::format("Valid: {} is an input for {}\n", input.name(), problem.id));
  return Exit::ok;
}

}  // namespace

Command validate_command() {
  return {.name = "validate",
          .summary = "check an input against a judge's layout and limits",
          .description =
              "Unlike the other commands it forgives nothing, not even a trailing space. Names "
              "the first fault and exits with 1.",
          .examples = {{"validate boj-2206 tests/01.in", "Check a test before publishing it"}},
          .positionals = {kProblemId, kProblemFile},
          .run = run_validate};
}

}  // namespace gridroute::app
