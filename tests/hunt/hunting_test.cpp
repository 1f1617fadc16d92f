// Whole hunts, on real programs.
#include <gtest/gtest.h>

#include <map>
#include <span>

#include <gridroute/error.hpp>

#include "hunt/generate/safe_side.hpp"
#include "hunt/generate/stream.hpp"
#include "hunt/hunt.hpp"
#include "roster.hpp"
#include "scratch.hpp"

namespace gridroute::hunt {
namespace {

using subjects::Subject;

/// Counts end these hunts, not the clock.
constexpr double kUnhurried = 600;

/// Sifting takes most of a hunt's time, so the hunts of one problem share it.
const Pool& shared_pool(const Problem& problem) {
  static std::map<std::string_view, Pool> pools;
  const auto [entry, is_new] = pools.try_emplace(problem.id);
  if (is_new) entry->second = first_pool(problem, 1, std::nullopt);
  return entry->second;
}

Report hunt_for(const Subject& subject, int most_inputs) {
  const Problem& problem = problems::find_problem(subject.problem);
  Jury jury(problem, subject.command(), {.seconds = 20}, 2);
  return run_hunt(jury, shared_pool(problem),
                  {.seed = 1,
                   .seconds = kUnhurried,
                   .most_inputs = most_inputs,
                   .shrink_seconds = kUnhurried,
                   .longest_side = 30});
}

const Subject& subject_with(std::span<const Subject> group, std::string_view fault) {
  return *std::find_if(group.begin(), group.end(),
                       [&](const Subject& subject) { return subject.fault == fault; });
}

void expect_found_shrunk_and_named(const Subject& subject) {
  SCOPED_TRACE(std::string(subject.problem) + " " + std::string(subject.fault));
  const Report report = hunt_for(subject, 50);
  ASSERT_TRUE(report.failure);
  EXPECT_LE(cells_of(report.failure->test), subject.cells);
  EXPECT_EQ(report.recognition ? report.recognition->mistake->id : "", subject.mistake);
  EXPECT_FALSE(report.diagnosis.empty());
  if (report.recognition) {
    const Attempt& attempt = report.recognition->attempt;
    EXPECT_FALSE(attempt.path.empty());
    EXPECT_NE(attempt.figure.has_value(), attempt.stuck.has_value());
  }
}

TEST(Hunt, FindsShrinksAndNamesTheCommonMistakes) {
  for (int tried = 0; const Subject& subject : subjects::kCommon) {
    const bool shows_on_small_maps = subject.cells > 0 && subject.cells < 100;
    if (shows_on_small_maps && tried++ % stride() == 0) expect_found_shrunk_and_named(subject);
  }
}

TEST(Hunt, GivesNoNameToAFaultThatItDoesNotKnow) {
  for (const char* fault :
       {"left-twice", "remembers-axis", "thick-walls-count-once", "no-wait-in-wall"}) {
    expect_found_shrunk_and_named(subject_with(subjects::kUnknown, fault));
  }
}

TEST(Hunt, RepeatsWithTheSeed) {
  const Subject& subject = subject_with(subjects::kUnknown, "no-up-after-break");
  const Report first = hunt_for(subject, 200);
  const Report second = hunt_for(subject, 200);
  EXPECT_EQ(first.coverage.inputs, second.coverage.inputs);
  EXPECT_EQ(first.failure.value().test.cases, second.failure.value().test.cases);
}

// The other problems meet their independent solvers in tests/cli/test_problem_files.py.
TEST(Hunt, BlamesNoRightProgram) {
  for (const std::string_view id : subjects::kFamily) {
    const Problem problem = on_safe_side(problems::find_problem(id));
    Jury jury(problem, Subject{problem.id, "family"}.command(), {.seconds = 60}, 2);
    const Report report = run_hunt(
        jury, {}, {.seed = 2, .seconds = kUnhurried, .most_inputs = 40, .longest_side = 9});
    EXPECT_FALSE(report.failure) << problem.id << '\n'
                                 << problems::write_input(problem, report.failure->test.cases);
    EXPECT_EQ(report.coverage.total(), 40) << problem.id;
  }
}

/// Hunts a boj-2206 program written in shell, on the maps "0", "00", "000" and so on.
Finding find_in_script(const std::string& script, double seconds) {
  Jury jury(problems::find_problem("boj-2206"), {"sh", "-c", "read rows cols; " + script},
            {.seconds = seconds}, 1);
  std::string row;
  return find_failure(jury, [&] { return std::optional(hunt::Test{{{{row += '0'}}}}); },
                      {.seconds = kUnhurried, .most_inputs = 5});
}

TEST(Hunt, ReportsSlownessOnlyIfNothingIsWrong) {
  const std::string slow = "[ $cols = 2 ] && sleep 60; ";
  EXPECT_EQ(find_in_script(slow + "echo $cols", 0.3).failure.value().fault, Fault::too_slow);
  EXPECT_EQ(find_in_script(slow + "echo $((cols % 4))", 0.3).failure.value().fault,
            Fault::wrong_answer);
}

TEST(Hunt, DoesNotBlameAProgramForOneMishap) {
  const ScratchFolder folder;
  const Finding finding =
      find_in_script("mkdir " + folder.path("once") + " && exit 9; echo $cols", 20);
  EXPECT_FALSE(finding.failure);
  EXPECT_EQ(finding.unrepeated, 1);
}

TEST(Hunt, RefusesACommandThatCannotStart) {
  Jury jury(problems::find_problem("boj-2206"), {"/no/such/program"}, {}, 2);
  EXPECT_THROW(static_cast<void>(run_hunt(jury, {}, {})), InputError);
}

TEST(Symptoms, SayOnlyWhatIsSeen) {
  const auto seen = [](const std::string& got, const std::string& expected) {
    const Trial trial{{{{{"0"}}}}, expected, {.out = got}, Fault::wrong_answer};
    return symptoms(problems::find_problem("boj-2206"), trial);
  };
  EXPECT_EQ(seen("9", "5"), "The answer is too long by 4.");
  EXPECT_EQ(seen("4", "5"), "The answer is off by one: too short.");
  EXPECT_EQ(seen("-1", "5"), "The program missed a route: it says that there is none.");
  EXPECT_EQ(seen("5", "-1"), "There is no route, so the judge expects -1.");
  EXPECT_EQ(seen("5.0", "5"), "The output is not a number as the judge writes it.");
  EXPECT_EQ(seen("", "5"), "The program printed nothing.");
}

}  // namespace
}  // namespace gridroute::hunt
