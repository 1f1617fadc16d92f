// gridroute answer: what the judge expects, and nothing else.
#include <gridroute/solve.hpp>

#include "command_line/command.hpp"
#include "core/stopping.hpp"
#include "inputs.hpp"
#include "output/output.hpp"
#include "output/report.hpp"
#include "problems/answer.hpp"

namespace gridroute::app {
namespace {

Exit run_answer(const Arguments& arguments) {
  const problems::Problem& problem = answerable_problem(arguments.required("ID"));
  const core::Deadline deadline(arguments.limits());
  const request::Input input =
      read_input({.options = arguments, .limits = deadline.limits(), .problem = &problem},
                 arguments.text("FILE").value_or("-"));
  Solver solver(deadline.limits());
  for (const problems::Puzzle& puzzle : input.puzzles) {
    const auto outcome = problems::find_outcome(problem, puzzle, solver);
    print(problems::answer_text(problem, puzzle, outcome, solver) + "\n");
    if (arguments.has("stats")) print_stats(solver.stats());
  }
  return Exit::ok;
}

}  // namespace

Command answer_command() {
  return {.name = "answer",
          .summary = "print what a problem's judge expects",
          .description =
              "The input may be far larger than the judge allows. Exits with 0 also where there "
              "is no route.",
          .examples = {{"answer boj-2206 input.txt", "Answer one input"},
                       {"answer toggle.toml input.txt", "Answer a problem of your own"},
                       {"gen boj-1175 --seed 7 | gridroute answer boj-1175", "Answer from a pipe"}},
          .positionals = {kProblemId, kProblemFile},
          .options = with_groups({kStats}, {Group::limits}),
          .run = run_answer};
}

}  // namespace gridroute::app
