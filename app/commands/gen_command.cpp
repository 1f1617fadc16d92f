// gridroute gen: one input, or a whole test set with answers.
#include <fmt/format.h>

#include <deque>

#include <gridroute/error.hpp>

#include "command_line/command.hpp"
#include "commands/reference.hpp"
#include "commands/seeding.hpp"
#include "hunt/generate/safe_side.hpp"
#include "hunt/generate/stream.hpp"
#include "hunt/sets/kattis.hpp"
#include "hunt/sets/test_set.hpp"
#include "inputs.hpp"
#include "io/interrupt.hpp"
#include "output/output.hpp"
#include "output/report.hpp"
#include "output/terminal.hpp"
#include "text/wording.hpp"

namespace gridroute::app {
namespace {

constexpr double kReferenceSeconds = 10;
constexpr int kKattisSamples = 2;

struct TestSet {
  std::vector<hunt::NamedTest> tests{};
  std::vector<hunt::Score> scores{};
};

void print_scores(const TestSet& set) {
  if (set.scores.empty()) return;
  const auto is_caught = [](const hunt::Score& score) { return !score.failed.empty(); };
  print(labelled(
      "Programs",
      fmt::format("{} of {} caught", std::count_if(set.scores.begin(), set.scores.end(), is_caught),
                  set.scores.size())));
  for (const hunt::Score& score : set.scores) {
    print(fmt::format(
        "  {:<27} {}{}\n", text::printable(score.command),
        is_caught(score)
            ? fmt::format("fails {}, first {}", text::counted(std::ssize(score.failed), "test"),
                          set.tests[score.failed.front()].name)
            : "passes every test",
        score.tried < set.tests.size() ? fmt::format("; too slow to try past test {}", score.tried)
                                       : ""));
  }
}

void print_test_set_report(const std::vector<hunt::NamedTest>& tests,
                           const std::vector<hunt::Catch>& catches, std::uint64_t seed,
                           const std::string& folder) {
  hunt::Coverage coverage;
  for (const hunt::NamedTest& named : tests) coverage.add(named.test);
  print(labelled("Wrote", fmt::format("{} with answers to {} (seed {})",
                                      text::counted(std::ssize(tests), "test"),
                                      text::printable(folder), seed)));
  print(labelled("Inputs", coverage.describe()));

  if (catches.empty()) return print(labelled("Caught", "no mistakes are known for this problem"));
  const auto caught = std::count_if(catches.begin(), catches.end(),
                                    [](const hunt::Catch& entry) { return entry.tests > 0; });
  print(labelled("Caught", fmt::format("{} of {}", caught,
                                       text::counted(std::ssize(catches), "known mistake"))));
  for (const hunt::Catch& entry : catches) {
    print(fmt::format("  {:<27} {}\n", entry.mistake,
                      entry.tests > 0 ? "fails " + text::counted(entry.tests, "test") : "missed"));
  }
}

TestSet make_tests(const problems::Problem& problem, const Arguments& arguments, std::uint64_t seed,
                   int samples) {
  const auto count = arguments.whole("count").value_or(hunt::kDefaultTestCount);
  const hunt::CommandLine command = reference_from(arguments, problem);
  const hunt::Handling handling = handling_from(arguments);
  const std::vector<std::string> wrong = arguments.texts("wrong");
  Progress progress("Making tests");
  const auto make = [&](const hunt::Answerer& answer) {
    return TestSet{hunt::make_test_set(
        problem, seed, longest_side_from(arguments), static_cast<int>(count),
        [&](double done) { progress.update(done); }, answer, samples)};
  };
  if (command.empty() && wrong.empty()) return make({});
  const io::InterruptGuard guard;
  hunt::Runner runner;
  std::deque<hunt::Program> programs;
  for (const std::string& text : wrong) {
    programs.emplace_back(problem, words_of_command("--wrong", text), runner, handling);
  }
  std::optional<hunt::Reference> reference;
  hunt::Answerer answer;
  if (!command.empty()) {
    answer = [&, &oracle = reference.emplace(problem, command, hunt::Allowance{kReferenceSeconds},
                                             runner, handling)](const hunt::Test& test,
                                                                Solver& solver) {
      return oracle.answer(test, runner, solver);
    };
  }
  TestSet set = make(answer);
  for (std::size_t index = 0; index < wrong.size(); ++index) {
    progress.update(static_cast<double>(index) / static_cast<double>(wrong.size()),
                    "trying the wrong programs");
    const hunt::Allowance allowance{
        hunt::judge_seconds(problem, words_of_command("--wrong", wrong[index]))};
    set.scores.push_back(
        hunt::score_program(problem, set.tests, programs[index], runner, allowance));
    set.scores.back().command = wrong[index];
  }
  progress.clear();
  note_skipped_inputs(reference);
  if (set.tests.empty()) throw InputError("the reference answered no input in time");
  return set;
}

Exit run_gen(const Arguments& arguments) {
  const problems::Problem& stated = problem_named(arguments.required("ID"));
  const std::uint64_t seed = seed_from(arguments);
  const std::optional<int> side = longest_side_from(arguments);
  const problems::Problem problem =
      arguments.has("beyond-habits") ? stated : hunt::on_safe_side(stated, side);
  const std::optional<std::string> folder = arguments.text("out");
  if (!folder) {
    for (const std::string name :
         {"count", "format", "force", "reference", "wrong", "encoding", "answer-pattern"}) {
      if (arguments.has(name)) throw InputError("--" + name + " needs --out DIR");
    }
    print(problems::write_input(problem, hunt::random_test(problem, seed, side).cases));
    return Exit::ok;
  }

  const hunt::Destination destination{
      *folder, arguments.choice<hunt::Layout>("format").value_or(hunt::Layout::oj),
      arguments.has("force")};
  hunt::check_destination(problem, destination);
  const TestSet set = make_tests(problem, arguments, seed,
                                 destination.layout == hunt::Layout::kattis ? kKattisSamples : 0);
  const std::vector<hunt::Catch> catches = hunt::catches_of(problem, set.tests);
  hunt::write_test_set(problem, set.tests,
                       hunt::manifest_of(problem, seed, set.tests, catches, set.scores),
                       destination);
  print_test_set_report(set.tests, catches, seed, *folder);
  print_scores(set);
  if (hunt::needs_checker(problem) && destination.layout == hunt::Layout::oj) {
    note(
        "any best route is a right answer, so these tests need a checker, such as 'validate "
        "--got'");
  }
  return Exit::ok;
}

}  // namespace

Command gen_command() {
  return {
      .name = "gen",
      .summary = "print an input for a problem, or write a test set",
      .description =
          "Every input is valid for the judge. With --out, writes inputs aimed at known mistakes, "
          "inputs that are hard in themselves, edge cases, and large and random ones, each with "
          "its answer, and a manifest of which test catches which known mistake.",
      .examples = {{"gen boj-1175 --seed 7 --size 10", "One input, 10 cells on its longest side"},
                   {"gen boj-2206 --out test", "A test set for online-judge-tools"},
                   {"gen boj-2206 --out wall --format kattis",
                    "The data and the validators of a Kattis package"}},
      .positionals = {kProblemId},
      .options =
          {kSeedOption,
           option("size", Type::whole, "N",
                  "The longest side; with --out, the most that any side may be")
               .from(1)
               .to(kMaxSide),
           option("out", Type::folder, "DIR", "Write a test set with answers to this folder"),
           kBeyondOption, kReferenceOption,
           option("wrong", Type::file, "COMMAND",
                  "Report which tests this program or source file fails")
               .repeated(),
           kEncodingOption, kPatternOption, kInputFileOption,
           option("count", Type::whole, "N", "The number of tests (default: 200)")
               .from(1)
               .to(hunt::kMaxTestCount),
           option("format", Type::choice, "oj|kattis",
                  "NAME.in and NAME.out (default), or data/*/NAME.in and NAME.ans with validators"),
           flag("force", "Replace a test set that gen wrote to the folder before")},
      .run = run_gen};
}

}  // namespace gridroute::app
