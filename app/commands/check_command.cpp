// gridroute check: is this route legal, and is it the best?
#include <unistd.h>

#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "command_line/command.hpp"
#include "core/costs.hpp"
#include "core/stopping.hpp"
#include "formats/route_file.hpp"
#include "inputs.hpp"
#include "output/output.hpp"
#include "output/report.hpp"
#include "output/spelling.hpp"
#include "problems/assessment.hpp"
#include "text/json.hpp"
#include "text/wording.hpp"

namespace gridroute::app {
namespace {

using problems::Assessment;

// `source` names a file or, where there is no such file, is itself the letters.
formats::WrittenRoute read_written_route(const std::string& source, Cell start) {
  const bool letters = source.find_first_not_of("UDLR") == std::string::npos;
  if (letters && access(source.c_str(), F_OK) != 0) return formats::read_route(source, start);
  const io::Input input = open_input(source);
  return from_source(input.name(),
                     [&] { return formats::read_route(input.bytes(), start, cell_frame()); });
}

std::string illegal_sentence(const Verdict& verdict, std::span<const Cell> path) {
  if (verdict.step == 0 || verdict.step >= path.size()) return "Illegal: " + verdict.reason;
  return fmt::format("Illegal at step {}: {}", verdict.step, verdict.reason);
}

std::string assessment_sentence(const Assessment& assessment, std::span<const Cell> path) {
  const Verdict& verdict = assessment.verdict;
  if (!verdict.legal) return illegal_sentence(verdict, path);
  const std::string cost = core::cost_text(verdict.cost);
  const std::string breaks = text::counted(verdict.breaks, "break");
  if (assessment.lower_cost) {
    return fmt::format("Legal, but not the best: cost {} is {} more than the least, {}", cost,
                       core::cost_text(verdict.cost - *assessment.lower_cost),
                       core::cost_text(*assessment.lower_cost));
  }
  if (assessment.fewer_breaks) {
    return fmt::format("Legal, but not the best: cost {} is the least, with {} where {} will do",
                       cost, breaks, *assessment.fewer_breaks);
  }
  return fmt::format("Legal, {}: cost {}, {}",
                     assessment.stopped ? "but not compared with the best" : "and the best", cost,
                     breaks);
}

void print_assessment_json(const Assessment& assessment, std::optional<Cell> start) {
  const Verdict& verdict = assessment.verdict;
  text::JsonObject line;
  if (verdict.legal) {
    line.text("status", assessment.stopped     ? "stopped"
                        : assessment.is_best() ? "best"
                                               : "not_best")
        .number("cost", verdict.cost)
        .integer("breaks", verdict.breaks);
    if (!assessment.stopped) line.number("best_cost", assessment.lower_cost.value_or(verdict.cost));
    if (assessment.fewer_breaks) line.integer("best_breaks", *assessment.fewer_breaks);
  } else {
    line.text("status", "illegal")
        .integer("step", static_cast<std::int64_t>(verdict.step))
        .text("reason", verdict.reason);
  }
  if (start) line.cell("from", *start);
  print_json_line(line);
}

Exit run_check(const Arguments& arguments) {
  const std::string source = arguments.required("route");
  require_one_stdin(arguments, "route", "--route");
  const core::Deadline deadline(arguments.limits());
  const request::Input input =
      read_input(request_of(arguments, deadline.limits()), arguments.required("MAP"));
  const problems::Puzzle& puzzle = only_puzzle(input, "check");
  formats::WrittenRoute written = read_written_route(source, puzzle.map.trip.start);
  std::vector<Cell>& path = written.path;

  Solver solver(deadline.limits());
  if (written.is_relative) problems::lay_on_map(path, puzzle);
  Assessment assessment = problems::assess(puzzle, path, written.times, solver);
  std::optional<Cell> start;
  if (!puzzle.map.trip.other_starts.empty()) start = path.front();
  assessment.verdict.reason = spelt(assessment.verdict.message);
  if (arguments.has("json")) {
    print_assessment_json(assessment, start);
  } else {
    print(assessment_sentence(assessment, path) +
          (start ? "; it starts on " + cell_name(*start) : "") + "\n");
  }
  if (assessment.stopped) {
    report_error(*assessment.stopped);
    return Exit::past_limit;
  }
  if (arguments.has("stats") && assessment.verdict.legal) print_stats(solver.stats());
  return assessment.is_best() ? Exit::ok : Exit::negative;
}

}  // namespace

Command check_command() {
  const std::vector<Option> output = {
      option("route", Type::file, "FILE",
             "What 'solve --json' prints, pairs of numbers, or letters UDLR. The letters may stand "
             "in place of FILE, and - is standard input")
          .required(),
      flag("json", "Print one JSON object"), kStats};
  return {.name = "check",
          .summary = "say whether a route is legal, and whether it is the best",
          .description =
              "Names the first illegal step and the rule that it breaks, or says how far a legal "
              "route is from the best. The best has the least cost and then the fewest breaks. "
              "Letters are tried from each start. Exits with 1 unless the route is both legal and "
              "the best.",
          .examples = {{"check map.txt --breaks 1 --route RRDDR", "Judge five steps"},
                       {"check input.txt --problem boj-1175 --route mine.json",
                        "Judge a route under a problem's rules"}},
          .positionals = {kMapFile},
          .options = with_groups(
              output, {Group::rules, Group::ends, Group::way, Group::reading, Group::limits}),
          .run = run_check};
}

}  // namespace gridroute::app
