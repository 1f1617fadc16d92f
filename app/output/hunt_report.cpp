#include "output/hunt_report.hpp"

#include <fmt/format.h>

#include "command_line/command.hpp"
#include "command_line/help.hpp"
#include "hunt/excerpt.hpp"
#include "io/output_file.hpp"
#include "output/output.hpp"
#include "output/report.hpp"
#include "output/terminal.hpp"
#include "pictures/page/mode_text.hpp"
#include "pictures/picture.hpp"
#include "pictures/terminal/terminal.hpp"
#include "problems/answer.hpp"
#include "text/json.hpp"
#include "text/wording.hpp"

namespace gridroute::app {
namespace {

constexpr std::size_t kInputLinesShown = 56;
constexpr std::size_t kOutputLinesShown = 8;
constexpr std::size_t kColumnsShown = 200;
constexpr std::size_t kGlimpseLines = 8;
constexpr std::size_t kGlimpseColumns = 70;

std::string doubt_text(const HuntResult& result) {
  if (result.doubts.empty()) return "";
  return fmt::format("The judge may never give this input. It breaks a habit of the real ones: {}.",
                     fmt::join(result.doubts, "; "));
}

std::string shown(std::string_view text, std::size_t most_lines) {
  return hunt::abridged(text, most_lines, kColumnsShown);
}

/// Past this nobody reads an input or its drawing, and they would scroll the verdict away.
bool fills_screens(const hunt::Test& test) { return hunt::cells_of(test) > 10'000; }

std::string printable_lines(std::string_view text, std::string_view indent) {
  std::string lines;
  for (const std::string_view line : split(text, '\n')) {
    lines += fmt::format("{}{}\n", indent, text::printable(line));
  }
  return lines;
}

/// "Label:    text", with further lines beneath the first.
void print_block(std::string_view label, std::string_view text) {
  const std::string lines = printable_lines(text.empty() ? "(nothing)" : text, "          ");
  print(fmt::format("{:<10}{}", fmt::format("{}:", label), lines.substr(10)));
}

/// The same for prose, which is wrapped.
void print_paragraph(std::string_view label, std::string_view text) {
  const std::string words = fmt::format("{}", fmt::join(hunt::words_of(text), " "));
  print(hanging(fmt::format("{}:", label), 10, text::printable(words)));
}

constexpr const char* kTooBusy =
    "A run passed the time limit, but the machine is too busy to tell whether it would alone.";

std::string depth_text(const HuntResult& result) {
  const hunt::Report& report = result.report;
  return fmt::format("{} on maps of up to {} x {}. {}The slowest run took {:.2f} of {:g} s.",
                     text::counted(report.coverage.cases, "case"), report.coverage.largest.row,
                     report.coverage.largest.col,
                     report.mistakes == 0
                         ? ""
                         : fmt::format("They would have shown {} of the {} known mistakes. ",
                                       report.mistakes_ruled_out, report.mistakes),
                     report.slowest, result.allowance.seconds);
}

void print_failure(const HuntResult& result, const hunt::Trial& failure, const std::string& input,
                   const std::string& rival) {
  const hunt::Report& report = result.report;
  print_block("Verdict", hunt::verdict_words(failure, result.allowance));
  if (!result.doubts.empty()) print_paragraph("Doubt", doubt_text(result));
  const std::string brief = fills_screens(failure.test)
                                ? hunt::abridged(input, kGlimpseLines, kGlimpseColumns)
                                : shown(input, kInputLinesShown);
  print("Input:\n" + printable_lines(brief, ""));
  if (brief.size() + 1 != input.size()) print("(abridged; --save FILE writes the whole input)\n");
  print("\n");
  print_block("Expected", shown(failure.expected, kOutputLinesShown));
  print_block("Got", shown(failure.run.out, kOutputLinesShown));
  if (const auto& recognition = report.recognition) {
    const int more = recognition->confirmations;
    const std::string evidence =
        more == 0 ? "It is right on the other inputs tried"
                  : "It goes wrong in just this way on " + text::counted(more, "more input");
    print_paragraph("Mistake", report.diagnosis);
    if (!rival.empty()) print_paragraph("Rival", rival);
    print_block("Evidence", evidence + ".");
  } else if (!report.diagnosis.empty()) {
    print_paragraph("Seen", report.diagnosis);
  }
  for (const hunt::Insight& finding : report.findings) print_paragraph("Finding", finding.sentence);
  print(labelled("Search",
                 fmt::format("{}, then shrunk from {} to {} (seed {})",
                             text::counted(report.coverage.total(), "input"), report.first_cells,
                             text::counted(hunt::cells_of(failure.test), "cell"), result.seed)));
}

}  // namespace

text::JsonObject hunt_json(const HuntResult& result, text::JsonObject json) {
  const hunt::Report& report = result.report;
  const auto text_or_null = [](std::string_view text) {
    return text.empty() ? "null" : text::json_string(text);
  };
  json.text("status", report.failure ? "counterexample" : "passed");
  if (const auto& failure = report.failure) {
    json.text("verdict", hunt::verdict_name(*failure))
        .text("detail", hunt::verdict_words(*failure, result.allowance))
        .text("input", problems::write_input(result.problem, failure->test.cases))
        .text("expected", hunt::without_trailing_blanks(failure->expected))
        .text("got", hunt::without_trailing_blanks(failure->run.out))
        .raw("diagnosis", text_or_null(report.diagnosis))
        .raw("mistake", text_or_null(report.recognition ? report.recognition->mistake->id : ""))
        .raw("findings", text::json_array(report.findings,
                                          [](const hunt::Insight& finding) {
                                            return text::json_string(finding.sentence);
                                          }))
        .boolean("cut_short", report.was_cut_short)
        .raw("doubts", text::json_array(result.doubts, text::json_string));
  } else {
    json.text("depth", depth_text(result)).boolean("too_busy", report.was_too_busy);
  }
  text::JsonObject sources;
  for (std::size_t source = 0; source < hunt::kSourceNames.size(); ++source) {
    sources.integer(hunt::kSourceNames[source], report.coverage.inputs[source]);
  }
  json.text("problem", result.problem.id)
      .integer("seed", static_cast<std::int64_t>(result.seed))
      .integer("inputs", report.coverage.total())
      .integer("cases", report.coverage.cases)
      .raw("sources", sources.close())
      .number("time_limit", result.allowance.seconds);
  return json;
}

void show_pass(const HuntResult& result, const Arguments& arguments) {
  if (arguments.has("json")) return print(hunt_json(result).close() + '\n');
  const hunt::Coverage& coverage = result.report.coverage;
  print(labelled("Passed", fmt::format("no failure in {} (seed {})",
                                       text::counted(coverage.total(), "input"), result.seed)));
  print_paragraph("Inputs", coverage.describe());
  print_paragraph("Depth", depth_text(result));
  if (result.report.was_too_busy) print_paragraph("Doubt", kTooBusy);
  print("This is not a proof. More --seconds or another --seed tries other inputs.\n");
}

namespace {

/// All that a picture of the failing case shows.
struct Exhibit {
  Exhibit(const HuntResult& result, const hunt::Trial& failure, bool is_drawn)
      : puzzle(problems::make_puzzle(
            result.problem, failure.test.cases[hunt::failing_case(result.problem, failure)])) {
    const hunt::Report& report = result.report;
    Solver solver;
    is_drawn &= result.problem.answer.has_value();
    if (is_drawn) shown_field = problems::field_to_show(result.problem, puzzle, solver);
    if (shown_field) field = {.costs = shown_field->plane->values, .name = shown_field->name};
    if (is_drawn && !shown_field) route = solve(puzzle.map, puzzle.rules);
    const hunt::Attempt wrong = report.recognition ? report.recognition->attempt : hunt::Attempt{};
    counterexample = {problems::write_input(result.problem, failure.test.cases),
                      shown(failure.expected, kOutputLinesShown),
                      shown(failure.run.out, kOutputLinesShown),
                      hunt::verdict_words(failure, result.allowance),
                      report.diagnosis + (result.doubts.empty() ? "" : " " + doubt_text(result)),
                      wrong.path,
                      wrong.stuck};
    for (const hunt::Insight& finding : report.findings) {
      counterexample.findings.push_back(finding.sentence);
      if (!counterexample.place) counterexample.place = finding.place;
    }
    if (route && wrong.rivalry) {
      // Of the best routes, the one that is shut out is shown.
      const double cost = route->cost;
      route = pictures::walk_of(puzzle.map, wrong.rivalry->right_path);
      route->cost = cost;
      counterexample.rival = {wrong.rivalry->rival_path, wrong.rivalry->rival,
                              wrong.rivalry->shut_out};
    }
  }

  [[nodiscard]] pictures::Scene scene(const problems::Problem& problem) const {
    return {.map = puzzle.map,
            .rules = puzzle.rules,
            .route = route ? &*route : nullptr,
            .title = fmt::format("{}: {}", problem.id, problem.title),
            .field = shown_field ? &field : nullptr,
            .judge_counts = route ? problems::what_judge_counts(problem, puzzle, *route) : ""};
  }

  problems::Puzzle puzzle;
  std::optional<problems::ShownField> shown_field;
  pictures::FieldView field;
  std::optional<Route> route;
  pictures::Counterexample counterexample;
};

}  // namespace

std::string failure_picture(const HuntResult& result, const hunt::Trial& failure,
                            pictures::Format format) {
  const Exhibit exhibit(result, failure, true);
  return pictures::hunt_picture(exhibit.scene(result.problem), exhibit.counterexample, format);
}

void show_failure(const HuntResult& result, const hunt::Trial& failure,
                  const Arguments& arguments) {
  const bool json = arguments.has("json");
  const Exhibit exhibit(result, failure, !json);
  const pictures::Scene scene = exhibit.scene(result.problem);
  const std::string& input = exhibit.counterexample.input;
  const std::optional<pictures::Rival>& rival = exhibit.counterexample.rival;
  json ? print(hunt_json(result).close() + '\n')
       : print_failure(result, failure, input, rival ? pictures::rival_text(scene, *rival) : "");
  const bool draws = !json && result.problem.answer;
  if (draws && fills_screens(failure.test)) {
    print("\nThe map is too large to draw here; -o report.html shows the right route.\n");
  } else if (draws) {
    const Route* const route = scene.route;
    print(fmt::format(
        "\n{}{}{}:\n",
        scene.field != nullptr                  ? "The field"
        : route == nullptr                      ? "There is no route"
        : route->cost > exhibit.puzzle.cost_cap ? "The best route, which takes too long"
                                                : "The right route",
        failure.test.cases.size() > 1
            ? fmt::format(", in case {}", hunt::failing_case(result.problem, failure) + 1)
            : "",
        scene.judge_counts.empty() || route == nullptr
            ? ""
            : fmt::format(" (cost {:.0f}; {})", route->cost, scene.judge_counts)));
    print(pictures::draw_terminal(scene, detect_terminal_style()));
  }
  flush_output();

  std::vector<io::OutputFile> files;
  if (const auto path = arguments.text("save")) files.push_back({*path, input});
  for (const std::string& path : arguments.texts("output"))
    files.push_back({path, failure_picture(result, failure, pictures::format_of(path))});
  io::write_files(files);
  for (const std::string& path : arguments.texts("output")) {
    if (!json) print(labelled("Picture", text::printable(path)));
  }
}

}  // namespace gridroute::app
