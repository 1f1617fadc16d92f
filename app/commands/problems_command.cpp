// gridroute problems: the judge problems and their layouts.
#include <span>

#include <fmt/format.h>

#include "command_line/help.hpp"
#include "output/output.hpp"
#include "problems/problem.hpp"
#include "request.hpp"
#include "text/json.hpp"

namespace gridroute::app {
namespace {

void print_problem(const problems::Problem& problem) {
  constexpr std::size_t kColumn = 11;
  print(fmt::format("{}: {}\n", problem.id, problem.title));
  print(hanging("  Input:", kColumn, problem.layout));
  print(hanging("  Answer:", kColumn, problem.task));
  print(hanging("  Limits:", kColumn, problems::describe_limits(problem)));
}

void print_problem_json(const problems::Problem& problem) {
  print_json_line(text::JsonObject()
                      .text("id", problem.id)
                      .text("title", problem.title)
                      .text("input", problem.layout)
                      .text("answer", problem.task)
                      .text("limits", problems::describe_limits(problem)));
}

Exit run_problems(const Arguments& arguments) {
  const auto id = arguments.text("ID");
  const auto listed = id ? std::span(&problem_named(*id), 1) : problems::all_problems();
  for (const problems::Problem& problem : listed) {
    if (arguments.has("--json")) {
      print_problem_json(problem);
    } else {
      if (&problem != listed.data()) print("\n");
      print_problem(problem);
    }
  }
  return Exit::ok;
}

}  // namespace

Command problems_command() {
  return {.name = "problems",
          .summary = "list the judge problems",
          .examples = {{"problems", "List them all"}, {"problems boj-1175", "Describe one"}},
          .positionals = {{.name = "ID",
                           .help = "Describe this problem alone",
                           .offer = Offer::problems,
                           .optional = true}},
          .options = {{"--json", "", "Print one JSON object a line"}},
          .run = run_problems};
}

}  // namespace gridroute::app
