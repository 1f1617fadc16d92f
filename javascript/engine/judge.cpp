// Reading a judge's input takes much code. pack.js splits off all that only this file uses.
#include "operations.hpp"
#include "problems/answer.hpp"
#include "query.hpp"

namespace gridroute::javascript {
namespace {

void answer_input() {
  const language::Problem& problem = *take_held<language::Problem>();
  if (!problem.has_input) throw InputError("the file has no input, so it is good only as rules");
  problems::require_answer(problem);
  const Limits limits = limits_of(take_options());
  Solver solver(limits);
  for (const problems::Puzzle& puzzle :
       problems::read_puzzles(problem, take_bytes(), {.limits = limits}).puzzles)
    give(problems::answer_text(problem, puzzle, problems::find_outcome(problem, puzzle, solver),
                               solver));
}

}  // namespace
}  // namespace gridroute::javascript

extern "C" int answer() { return gridroute::wasm::run(gridroute::javascript::answer_input); }
