// gridroute hunt: the smallest input on which a program is wrong, and why.
#include <algorithm>
#include <filesystem>

#include <gridroute/error.hpp>

#include "command_line/command.hpp"
#include "commands/reference.hpp"
#include "commands/seeding.hpp"
#include "core/cores.hpp"
#include "hunt/folders.hpp"
#include "hunt/generate/safe_side.hpp"
#include "hunt/hunt.hpp"
#include "inputs.hpp"
#include "io/interrupt.hpp"
#include "io/output_file.hpp"
#include "output/class_report.hpp"
#include "output/hunt_report.hpp"
#include "output/output.hpp"
#include "output/spelling.hpp"
#include "output/terminal.hpp"
#include "pictures/picture.hpp"
#include "text/wording.hpp"

namespace gridroute::app {
namespace {

constexpr double kMostHuntSeconds = 1e6;
constexpr int kMostJobs = 256;

/// Hunts one program after another with the same options.
class Hunter {
 public:
  Hunter(const problems::Problem& problem, const Arguments& arguments)
      : problem_(problem),
        arguments_(arguments),
        plan_{.seed = seed_from(arguments),
              .seconds = arguments.amount("seconds").value_or(hunt::kDefaultHuntSeconds),
              .most_inputs = arguments.whole("inputs"),
              .shrink_seconds =
                  arguments.amount("shrink-seconds").value_or(hunt::kDefaultShrinkSeconds),
              .longest_side = longest_side_from(arguments)},
        safe_(hunt::on_safe_side(problem, plan_.longest_side)) {
    if (const auto folder = arguments.text("cases")) plan_.given = hunt::cases_in(problem, *folder);
    if (goes_beyond()) plan_.seconds /= 2;
  }

  /// The first pool is then bred once, and outside each program's time.
  void prepare_for_many() { pool_ = hunt::pool_for(safe_, plan_); }
  [[nodiscard]] std::size_t given() const { return plan_.given.size(); }

  /// Inputs that the judge could surely give come first, since a failure on one leaves no doubt.
  /// Each failing input is given to the programs that follow.
  HuntResult hunt(const hunt::CommandLine& command, bool only_given = false) {
    HuntResult result{problem_, allowance_for(command), plan_.seed, {}};
    hunt::Plan plan = plan_;
    if (only_given) plan.most_inputs = 1;
    hunt::Report& report = result.report = watched(safe_, command, plan);
    if (!report.failure && goes_beyond() && !only_given) {
      const hunt::Report safe = std::exchange(report, watched(problem_, command, plan));
      report.unrepeated += safe.unrepeated;
      report.coverage.add(safe.coverage);
    }
    if (!report.failure) return result;
    result.doubts = hunt::doubts_about(problem_, report.failure->test);
    plan_.given.push_back({report.failure->test.cases, hunt::Source::given});
    return result;
  }

 private:
  [[nodiscard]] bool goes_beyond() const {
    return arguments_.has("beyond-habits") && !problem_.habits.empty();
  }

  [[nodiscard]] hunt::Allowance allowance_for(const hunt::CommandLine& command) const {
    hunt::Allowance allowance{
        arguments_.amount("time-limit").value_or(hunt::judge_seconds(problem_, command))};
    if (const auto bytes = arguments_.amount("memory-limit"))
      allowance.memory = static_cast<std::uint64_t>(*bytes);
    return allowance;
  }

  hunt::Report watched(const problems::Problem& problem, const hunt::CommandLine& command,
                       hunt::Plan plan) {
    const auto jobs = arguments_.whole("jobs").value_or(std::min(core::usable_cores(), kMostJobs));
    const io::InterruptGuard guard;
    hunt::Jury jury(problem, command, allowance_for(command), static_cast<int>(jobs),
                    reference_from(arguments_, problem), handling_from(arguments_));
    Progress progress(pool_ ? text::printable(command[0]) : "Hunting");
    plan.progress = [&](double done, std::string_view detail) {
      progress.update(std::min(done, 1.0), detail);
    };
    hunt::Report report = pool_ && &problem == &safe_ ? hunt::run_hunt(jury, *pool_, plan)
                                                      : hunt::run_hunt(jury, plan);
    progress.clear();
    note_skipped_inputs(jury.reference());
    if (jury.reference() && report.coverage.total() == 0)
      throw InputError("the reference answered no input in time; raise --time-limit");
    return report;
  }

  const problems::Problem& problem_;
  const Arguments& arguments_;
  hunt::Plan plan_;
  problems::Problem safe_;
  std::optional<hunt::Pool> pool_;
};

Exit hunt_class(Hunter& hunter, const std::vector<std::string>& files, const Arguments& arguments) {
  hunter.prepare_for_many();
  std::vector<Submission> programs;
  std::vector<std::size_t> given;
  for (const std::string& file : files) {
    given.push_back(hunter.given());
    try {
      programs.push_back({file, hunter.hunt({file})});
    } catch (const InputError& error) {
      programs.push_back({file, std::nullopt, spelt(error.full_message())});
    }
  }
  bool all_pass = true;
  for (std::size_t index = 0; index < programs.size(); ++index) {
    std::optional<HuntResult>& result = programs[index].result;
    if (result && !result->report.failure && given[index] < hunter.given()) {
      HuntResult again = hunter.hunt({files[index]}, true);
      again.report.coverage.add(result->report.coverage);
      result->report.coverage = again.report.coverage;
      if (again.report.failure) result.emplace(std::move(again));
    }
    all_pass &= result && !result->report.failure;
  }
  show_class(programs, arguments);
  return all_pass ? Exit::ok : Exit::negative;
}

Exit run_hunt_command(const Arguments& arguments) {
  const problems::Problem& problem = problem_named(arguments.required("ID"));
  const std::optional<std::string> folder = arguments.text("FOLDER");
  if (folder && (arguments.has("COMMAND") || !std::filesystem::is_directory(*folder)))
    throw InputError("give either a folder of programs, or one program after --, as in 'hunt " +
                     problem.id + " -- " + text::printable(*folder) + "'");
  std::vector<std::string> outputs = arguments.texts("output");
  if (!problem.answer && !outputs.empty()) {
    throw InputError("--output draws the right route, and " + problem.id + " has no 'answer'");
  }
  for (const std::string& path : outputs) {
    if (pictures::format_of(path) != pictures::Format::html && folder)
      throw InputError("the report on a folder is a page, so its name must end in .html");
  }
  if (folder && arguments.has("save"))
    throw InputError("--save takes one program; --json has the failing input of each");
  if (const auto path = arguments.text("save")) outputs.push_back(*path);
  const hunt::CommandLine words = folder ? hunt::programs_in(*folder) : arguments.texts("COMMAND");
  hunt::protect_files_of(words);
  hunt::protect_files_of(reference_from(arguments, problem));
  Hunter hunter(problem, arguments);
  io::check_writable(outputs);
  if (folder) return hunt_class(hunter, words, arguments);

  const HuntResult result = hunter.hunt(words);
  if (result.report.failure) {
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
          "the first that it fails, and names the mistake or finds by experiment when it shows. "
          "Exits with 1 if the program fails.\n"
          "The command runs as given, with no shell; {input} in it is the path of the input. A "
          "lone "
          ".c, .cpp, .go, .java, .js, .kt, .py, .rs or .ts file, or a Cargo project, is compiled, "
          "if need be, and run as its "
          "judge would run it.",
      .examples = {{"hunt boj-1175 -- python3 mine.py", "Test a Python program"},
                   {"hunt boj-2206 -o report.html -- Main.java",
                    "Compile, test, and draw the failure"},
                   {"hunt boj-2206 class -o class.html", "Test every program in a folder"},
                   {"hunt layout.toml --reference brute.py -- mine.py",
                    "Test against a brute force of your own"}},
      .positionals = {kProblemId,
                      option("FOLDER", Type::file, "", "Programs to test, in place of COMMAND")},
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
           kBeyondOption, kReferenceOption, kEncodingOption, kPatternOption, kInputFileOption,
           option("cases", Type::file, "FOLDER",
                  "First try the inputs in this folder, such as the judge's samples"),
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
