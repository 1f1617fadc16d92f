// gridroute problems: the judge problems and their layouts.
#include <functional>
#include <vector>

#include <fmt/format.h>

#include "command_line/help.hpp"
#include "inputs.hpp"
#include "output/output.hpp"
#include "problems/problem.hpp"
#include "text/json.hpp"

namespace gridroute::app {
namespace {

void print_problem(const problems::Problem& problem) {
  constexpr std::size_t kColumn = 11;
  print(fmt::format("{}: {}\n", problem.id, problem.title));
  print(hanging("  Input:", kColumn, problems::describe_layout(problem)));
  if (!problem.task.empty()) print(hanging("  Answer:", kColumn, problem.task));
  print(hanging("  Limits:", kColumn, problems::describe_limits(problem)));
}

void print_problem_json(const problems::Problem& problem) {
  print_json_line(text::JsonObject()
                      .text("id", problem.id)
                      .text("title", problem.title)
                      .text("input", problems::describe_layout(problem))
                      .text("answer", problem.task)
                      .text("limits", problems::describe_limits(problem)));
}

Exit run_problems(const Arguments& arguments) {
  const auto id = arguments.text("ID");
  if (arguments.has("source")) {
    if (!id || arguments.has("json")) throw InputError("--source needs an ID, and no --json");
    print(problem_named(*id).source);
    return Exit::ok;
  }
  const auto listed = id ? std::vector{std::cref(problem_named(*id))} : problems::all_problems();
  for (const problems::Problem& problem : listed) {
    if (arguments.has("json")) {
      print_problem_json(problem);
    } else {
      if (&problem != &listed.front().get()) print("\n");
      print_problem(problem);
    }
  }
  return Exit::ok;
}

}  // namespace

Command problems_command() {
  return {.name = "problems",
          .summary = "list the judge problems",
          .examples = {{"problems", "List them all"},
                       {"problems boj-1175", "Describe one"},
                       {"problems abc-420d --source", "Print its file, to copy and change"}},
          .positionals = {option("ID", Type::problem, "", "Describe this problem alone")},
          .options = {flag("json", "Print one JSON object a line"),
                      flag("source", "Print the problem's file")},
          .run = run_problems};
}

}  // namespace gridroute::app
