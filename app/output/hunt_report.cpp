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

void print_hunt_json(const HuntResult& result, const std::string& input) {
  const hunt::Report& report = result.report;
  const auto text_or_null = [](std::string_view text) {
    return text.empty() ? "null" : text::json_string(text);
  };
  text::JsonObject json;
  json.text("status", report.failure ? "counterexample" : "passed");
  if (const auto& failure = report.failure) {
    json.text("verdict", hunt::verdict_name(*failure))
        .text("detail", hunt::verdict_words(*failure, result.allowance))
        .text("input", input)
        .text("expected", hunt::without_trailing_blanks(failure->expected))
        .text("got", hunt::without_trailing_blanks(failure->run.out))
        .raw("diagnosis", text_or_null(report.diagnosis))
        .raw("mistake", text_or_null(report.recognition ? report.recognition->mistake->id : ""))
        .boolean("cut_short", report.was_cut_short)
        .raw("doubts", text::json_array(result.doubts, text::json_string));
  }
  text::JsonObject sources;
  for (std::size_t source = 0; source < hunt::kSourceNames.size(); ++source) {
    sources.integer(hunt::kSourceNames[source], report.coverage.inputs[source]);
  }
  json.text("problem", result.problem.id)
      .integer("seed", static_cast<std::int64_t>(result.seed))
      .integer("inputs", report.coverage.total())
      .raw("sources", sources.close())
      .number("time_limit", result.allowance.seconds);
  print_json_line(json);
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
  print(labelled("Search",
                 fmt::format("{}, then shrunk from {} to {} (seed {})",
                             text::counted(report.coverage.total(), "input"), report.first_cells,
                             text::counted(hunt::cells_of(failure.test), "cell"), result.seed)));
}

}  // namespace

void show_pass(const HuntResult& result, const Arguments& arguments) {
  if (arguments.has("json")) return print_hunt_json(result, "");
  const hunt::Coverage& coverage = result.report.coverage;
  print(labelled("Passed", fmt::format("no failure in {} (seed {})",
                                       text::counted(coverage.total(), "input"), result.seed)));
  print_paragraph("Inputs", coverage.describe());
  print("This is not a proof. More --seconds or another --seed tries other inputs.\n");
}

void show_failure(const HuntResult& result, const hunt::Trial& failure,
                  const Arguments& arguments) {
  const std::string input = problems::write_input(result.problem, failure.test.cases);
  const problems::Instance& instance =
      failure.test.cases[hunt::failing_case(result.problem, failure)];
  const problems::Puzzle puzzle = problems::make_puzzle(result.problem, instance);
  const std::vector<std::string> picture_paths = arguments.texts("output");
  const bool json = arguments.has("json");
  std::optional<Route> route;
  Solver solver;
  const bool is_shown = result.problem.answer && (!json || !picture_paths.empty());
  const auto shown_field =
      is_shown ? problems::field_to_show(result.problem, puzzle, solver) : std::nullopt;
  const pictures::FieldView field =
      shown_field
          ? pictures::FieldView{.costs = shown_field->plane->values, .name = shown_field->name}
          : pictures::FieldView{};
  if (is_shown && !shown_field) route = solve(puzzle.map, puzzle.rules);
  const hunt::Attempt wrong =
      result.report.recognition ? result.report.recognition->attempt : hunt::Attempt{};
  std::optional<pictures::Rival> rival;
  if (route && wrong.rivalry) {
    // Of the best routes, the one that is shut out is shown.
    const double cost = route->cost;
    route = pictures::walk_of(puzzle.map, wrong.rivalry->right_path);
    route->cost = cost;
    rival = {wrong.rivalry->rival_path, wrong.rivalry->rival, wrong.rivalry->shut_out};
  }
  const pictures::Scene scene{
      .map = puzzle.map,
      .rules = puzzle.rules,
      .route = route ? &*route : nullptr,
      .title = fmt::format("{}: {}", result.problem.id, result.problem.title),
      .field = shown_field ? &field : nullptr,
      .judge_counts = route ? problems::what_judge_counts(result.problem, puzzle, *route) : ""};

  json ? print_hunt_json(result, input)
       : print_failure(result, failure, input, rival ? pictures::rival_text(scene, *rival) : "");
  const bool draws = !json && result.problem.answer;
  if (draws && fills_screens(failure.test)) {
    print("\nThe map is too large to draw here; -o report.html shows the right route.\n");
  } else if (draws) {
    const bool over_cap = route && route->cost > puzzle.cost_cap;
    print(fmt::format(
        "\n{}{}{}:\n",
        shown_field ? "The field"
        : over_cap  ? "The best route, which takes too long"
        : route     ? "The right route"
                    : "There is no route",
        failure.test.cases.size() > 1
            ? fmt::format(", in case {}", hunt::failing_case(result.problem, failure) + 1)
            : "",
        scene.judge_counts.empty() || !route
            ? ""
            : fmt::format(" (cost {:.0f}; {})", route->cost, scene.judge_counts)));
    print(pictures::draw_terminal(scene, detect_terminal_style()));
  }
  flush_output();

  std::vector<io::OutputFile> files;
  if (const auto path = arguments.text("save")) files.push_back({*path, input});
  const pictures::Counterexample counterexample{
      input,
      shown(failure.expected, kOutputLinesShown),
      shown(failure.run.out, kOutputLinesShown),
      hunt::verdict_words(failure, result.allowance),
      result.report.diagnosis + (result.doubts.empty() ? "" : " " + doubt_text(result)),
      wrong.path,
      wrong.stuck,
      rival};
  for (const std::string& path : picture_paths) {
    files.push_back(
        {path, pictures::hunt_picture(scene, counterexample, pictures::format_of(path))});
  }
  io::write_files(files);
  for (const std::string& path : picture_paths) {
    if (!json) print(labelled("Picture", text::printable(path)));
  }
}

}  // namespace gridroute::app
