// gridroute hunt: the smallest input on which a program is wrong, and why.
#include <algorithm>

#include <gridroute/error.hpp>

#include "command_line/command.hpp"
#include "commands/reference.hpp"
#include "commands/seeding.hpp"
#include "core/cores.hpp"
#include "hunt/generate/safe_side.hpp"
#include "hunt/hunt.hpp"
#include "inputs.hpp"
#include "io/interrupt.hpp"
#include "io/output_file.hpp"
#include "output/hunt_report.hpp"
#include "output/output.hpp"
#include "output/terminal.hpp"
#include "pictures/picture.hpp"

namespace gridroute::app {
namespace {

constexpr double kMostHuntSeconds = 1e6;
constexpr int kMostJobs = 256;

hunt::Report watched_hunt(const problems::Problem& problem, const Arguments& arguments,
                          const hunt::Allowance& allowance, hunt::Plan plan) {
  const auto jobs = arguments.whole("jobs").value_or(std::min(core::usable_cores(), kMostJobs));
  const io::InterruptGuard guard;
  hunt::Jury jury(problem, arguments.texts("COMMAND"), allowance, static_cast<int>(jobs),
                  reference_from(arguments, problem), handling_from(arguments));
  Progress progress("Hunting");
  plan.progress = [&](double done, std::string_view detail) {
    progress.update(std::min(done, 1.0), detail);
  };
  hunt::Report report = hunt::run_hunt(jury, plan);
  progress.clear();
  note_skipped_inputs(jury.reference());
  if (jury.reference() && report.coverage.total() == 0) {
    throw InputError("the reference answered no input in time; raise --time-limit");
  }
  return report;
}

/// Inputs that the judge could surely give come first, since a failure on one leaves no doubt.
hunt::Report hunt_safe_side_first(const problems::Problem& problem, const Arguments& arguments,
                                  const hunt::Allowance& allowance, hunt::Plan plan) {
  const bool goes_beyond = arguments.has("beyond-habits") && !problem.habits.empty();
  if (goes_beyond) plan.seconds /= 2;
  hunt::Report safe =
      watched_hunt(hunt::on_safe_side(problem, plan.longest_side), arguments, allowance, plan);
  if (safe.failure || !goes_beyond) return safe;
  hunt::Report report = watched_hunt(problem, arguments, allowance, plan);
  report.unrepeated += safe.unrepeated;
  for (std::size_t source = 0; source < hunt::kSourceNames.size(); ++source) {
    report.coverage.inputs[source] += safe.coverage.inputs[source];
  }
  return report;
}

Exit run_hunt_command(const Arguments& arguments) {
  const problems::Problem& problem = problem_named(arguments.required("ID"));
  hunt::Allowance allowance;
  allowance.seconds = arguments.amount("time-limit")
                          .value_or(hunt::judge_seconds(problem, arguments.texts("COMMAND")));
  if (const auto bytes = arguments.amount("memory-limit"))
    allowance.memory = static_cast<std::uint64_t>(*bytes);
  const hunt::Plan plan{
      .seed = seed_from(arguments),
      .seconds = arguments.amount("seconds").value_or(hunt::kDefaultHuntSeconds),
      .most_inputs = arguments.whole("inputs"),
      .shrink_seconds = arguments.amount("shrink-seconds").value_or(hunt::kDefaultShrinkSeconds),
      .longest_side = longest_side_from(arguments)};
  std::vector<std::string> outputs = arguments.texts("output");
  if (!problem.answer && !outputs.empty()) {
    throw InputError("--output draws the right route, and " + problem.id + " has no 'answer'");
  }
  for (const std::string& path : outputs) static_cast<void>(pictures::format_of(path));
  if (const auto path = arguments.text("save")) outputs.push_back(*path);
  hunt::protect_files_of(arguments.texts("COMMAND"));
  hunt::protect_files_of(reference_from(arguments, problem));
  io::check_writable(outputs);

  HuntResult result{problem, allowance, plan.seed,
                    hunt_safe_side_first(problem, arguments, allowance, plan)};
  if (result.report.failure) {
    result.doubts = hunt::doubts_about(problem, result.report.failure->test);
    show_failure(result, *result.report.failure, arguments);
    return Exit::negative;
  }
  if (result.report.unrepeated > 0)
    note("the program failed once, but not when run again on that input");
  for (const std::string& path : outputs) note("no failure to write to " + path);
  show_pass(result, arguments);
  return Exit::ok;
}

}  // namespace

Command hunt_command() {
  return {
      .name = "hunt",
      .summary = "find the smallest input on which a program is wrong",
      .description =
          "Feeds the program inputs that are valid for the judge, the most telling first, shrinks "
          "the first that it fails, and names the mistake if it is a known one. Exits with 1 if "
          "the program fails.\n"
          "The command runs as given, with no shell; {input} in it is the path of the input. A "
          "lone "
          ".c, .cpp, .go, .java, .js, .kt, .py or .rs file is compiled, if need be, and run as its "
          "judge would run it.",
      .examples = {{"hunt boj-1175 -- python3 mine.py", "Test a Python program"},
                   {"hunt boj-2206 -o report.html -- Main.java",
                    "Compile, test, and draw the failure"},
                   {"hunt layout.toml --reference brute.py -- mine.py",
                    "Test against a brute force of your own"}},
      .positionals = {kProblemId},
      .trailing =
          option("COMMAND", Type::file, "", "The program and its arguments, or a source file"),
      .options =
          {option("seconds", Type::amount, "S", "Look for a failure for this long (default: 10)")
               .from(0.01)
               .to(kMostHuntSeconds),
           option("inputs", Type::whole, "N", "Stop looking after N inputs, even with time left")
               .from(1),
           option("shrink-seconds", Type::amount, "S",
                  "Shrink a failure for at most this long (default: 5)")
               .to(kMostHuntSeconds),
           kSeedOption,
           option("size", Type::whole, "N",
                  "Use no map with a side above N (default: the judge's limit)")
               .from(1)
               .to(kMaxSide),
           option("time-limit", Type::amount, "S",
                  "The program's seconds for one input (default: the judge's)")
               .from(0.01)
               .to(kMostHuntSeconds),
           option("memory-limit", Type::bytes, "SIZE",
                  "The program's resident memory (default: 2GiB)"),
           kBeyondOption, kReferenceOption, kEncodingOption, kPatternOption,
           option("jobs", Type::whole, "N", "Run N copies at once (default: one for each core)")
               .from(1)
               .to(kMostJobs),
           flag("json", "Print one JSON object"),
           option("save", Type::file, "FILE", "Write the failing input to a file"),
           option("output", Type::file, "PICTURE",
                  "Write a report of the failure: .html, .svg or .png")
               .repeated()},
      .run = run_hunt_command};
}

}  // namespace gridroute::app
