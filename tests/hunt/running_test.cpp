// Starting, limiting, judging and clearing up after programs.
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <sstream>

#include <gridroute/error.hpp>

#include "hunt/compile/java.hpp"
#include "hunt/excerpt.hpp"
#include "hunt/judge/judge.hpp"
#include "hunt/judge/program.hpp"
#include "io/interrupt.hpp"
#include "scratch.hpp"

namespace gridroute::hunt {
namespace {

constexpr const char* kUnruly = GRIDROUTE_SUBJECTS "/unruly";

Execution run_once(const CommandLine& command, const std::string& input = "",
                   Allowance allowance = {.seconds = 20}) {
  Runner runner;
  return runner.run(command, input, allowance);
}

std::vector<int> ids_in(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<int>(stream), {}};
}

bool all_gone(const std::vector<int>& ids) {
  return std::all_of(ids.begin(), ids.end(), [](int id) { return kill(id, 0) != 0; });
}

template <class Condition>
bool comes_true(const Condition& condition) {
  for (int wait = 0; wait < 2000 && !condition(); ++wait) usleep(10'000);
  return condition();
}

Fault fault_of(const std::string& output, const std::string& expected) {
  return judge({.out = output}, expected);
}

TEST(Runner, PassesArgumentsAndInputVerbatim) {
  EXPECT_EQ(run_once({"echo", "$HOME; *"}).out, "$HOME; *\n");
  const Execution run = run_once({"cat", "/dev/stdin"}, "1 2\n00\n");
  EXPECT_TRUE(run.succeeded());
  EXPECT_EQ(run.out, "1 2\n00\n");
  EXPECT_TRUE(run.read_input);
}

TEST(Runner, DoesNotWaitForInputToBeRead) {
  const Execution run = run_once({kUnruly}, std::string(5'000'000, '0'));
  EXPECT_EQ(run.out, "7\n");
  EXPECT_FALSE(run.read_input);
}

TEST(Runner, KeepsBothEndsOfLongOutput) {
  const Execution run = run_once({"cat"}, "first" + std::string(1'000'000, ' ') + "last");
  EXPECT_LT(run.out.size(), 3 * kKeptOutputBytes);
  EXPECT_EQ(words_of(run.out), (std::vector<std::string_view>{"first", "[...]", "last"}));
}

TEST(Runner, TellsEndingsApart) {
  EXPECT_EQ(judge(run_once({kUnruly, "hang"}, "", {.seconds = 0.05}), "7"), Fault::too_slow);
  EXPECT_EQ(judge(run_once({kUnruly, "flood"}), "7"), Fault::flood);
  EXPECT_EQ(judge(run_once({kUnruly, "hog"}, "", {20, 32 << 20}), "7"), Fault::too_much_memory);
  const Execution crash = run_once({kUnruly, "abort"});
  EXPECT_EQ(judge(crash, "7"), Fault::crash);
  EXPECT_EQ(crash.code, SIGABRT);
  EXPECT_FALSE(failure_to_start(crash));
  EXPECT_FALSE(failure_to_start(run_once({"false"})));
}

TEST(Runner, ReportsWhatCannotStart) {
  EXPECT_TRUE(failure_to_start(run_once({"/no/such/program"})));
  EXPECT_TRUE(failure_to_start(run_once({"env", "/no/such/program"})));
  EXPECT_TRUE(failure_to_start(run_once({"sh", "/no/such/script"})));
}

TEST(Runner, EndsChildrenThatLeaveTheSession) {
  const ScratchFolder folder;
  Runner runner;
  EXPECT_EQ(runner.run({kUnruly, "children", folder.path("ids")}, "", {.seconds = 20}).out, "7\n");
  const std::vector<int> ids = ids_in(folder.read("ids"));
  EXPECT_EQ(ids.size(), 2U);
  EXPECT_TRUE(all_gone(ids));
}

TEST(Runner, LeavesNothingAfterASignal) {
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    const ScratchFolder folder;
    const pid_t hunter = fork();
    if (hunter == 0) {
      std::signal(SIGINT, SIG_DFL);
      try {
        const io::InterruptGuard guard;
        try {
          run_once({kUnruly, "children-hang", folder.path("ids")});
        } catch (const io::Interrupted&) {
          // The guard ends the process.
        }
      } catch (...) {
      }
      _exit(0);
    }
    EXPECT_TRUE(comes_true([&] { return ids_in(folder.read("ids")).size() == 2; }));
    kill(hunter, signal);
    int status = 0;
    waitpid(hunter, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == signal);
    const auto gone = [&] { return all_gone(ids_in(folder.read("ids"))); };
    EXPECT_TRUE(signal == SIGKILL ? comes_true(gone) : gone()) << signal;
  }
}

TEST(Judge, ForgivesOnlyBlanks) {
  EXPECT_EQ(fault_of(" 5 \r\n\r\n", "5\n"), Fault::none);
  EXPECT_EQ(fault_of("5", "5\n"), Fault::none);
  for (const char* output : {"", "5.0", "15", "5\n-1"}) {
    EXPECT_EQ(fault_of(output, "5\n"), Fault::wrong_answer) << output;
  }
  EXPECT_EQ(fault_of("queue: 3\n5\n", "5\n"), Fault::extra_output);
  EXPECT_EQ(fault_of("case 1\n5\ncase 2\n-1\n", "5\n-1\n"), Fault::extra_output);
  EXPECT_EQ(fault_of("queue: 5\n3\n", "5\n"), Fault::wrong_answer);
}

TEST(Excerpt, DropsTheMiddle) {
  EXPECT_EQ(abridged("1\n2\n3\n4\n5\n", 4, 9), "1\n2\n[...]\n4\n5");
  EXPECT_EQ(abridged("abcdef\r\n", 4, 3), "abc[...]");
  EXPECT_EQ(abridged("", 4, 3), "");
}

TEST(Program, FindsThePublicJavaType) {
  EXPECT_EQ(
      public_java_type("/* public class A */ class B { public class C { char c = '}'; "
                       "String s = \"\\\"}\"; } }\n// public class D\npublic final class E{}"),
      "E");
  EXPECT_EQ(public_java_type("class Main { public static void main(String[] a) {} }"), "");
}

Program program_of(const std::string& file, Runner& runner) {
  return {problems::find_problem("boj-2206"), {file}, runner};
}

TEST(Program, CompilesALoneFileAndClearsUp) {
  const ScratchFolder folder;
  Runner runner;
  for (const std::string name : {"my program.c", "my program.cpp"}) {
    const std::string source = folder.write(
        name, "#include <stdio.h>\nint main(int n, char** w) { printf(\"%s\", *w); }\n");
    const std::string binary = program_of(source, runner).run("", "", runner, {}).out;
    EXPECT_TRUE(binary.ends_with("/program"));
    EXPECT_FALSE(std::filesystem::exists(binary));
  }
  EXPECT_THROW(program_of(folder.write("broken.c", "int main( {"), runner), InputError);
  EXPECT_THROW(program_of(folder.path("missing.py"), runner), InputError);
}

TEST(Program, RunsPython) {
  if (!run_once({"python3", "--version"}).succeeded()) GTEST_SKIP() << "no python3";
  const ScratchFolder folder;
  Runner runner;
  Program program = program_of(GRIDROUTE_SUBJECT_SOURCES "/one_search.py", runner);
  EXPECT_EQ(judge(program.run("3 3\n#.#\nCSC\n#.#\n", "", runner, {20}), "5\n"), Fault::none);
  EXPECT_THROW(program_of(folder.write("broken.py", "def ("), runner), InputError);
}

TEST(Program, RunsJavaWhateverItsNames) {
  if (!run_once({"javac", "-version"}).succeeded()) GTEST_SKIP() << "no javac";
  Runner runner;
  Program program = program_of(GRIDROUTE_SUBJECT_SOURCES "/break-a-wall.java", runner);
  EXPECT_EQ(program.run("1 3\n010\n", "", runner, {20}).out, "3\n");
}

TEST(Program, GetsTheJudgesTimeForItsLanguage) {
  const Problem& walls = problems::find_problem("boj-2206");
  EXPECT_EQ(judge_seconds(walls, {"./a.out"}), 2);
  EXPECT_EQ(judge_seconds(walls, {"Main.java"}), 5);
  EXPECT_EQ(judge_seconds(walls, {"/usr/bin/pypy3", "-"}), 8);
  EXPECT_EQ(judge_seconds(walls, {"node", "main.js"}), 8);
  EXPECT_EQ(judge_seconds(problems::find_problem("abc-170f"), {"main.py"}), 3);
}

/// The answer to part 1 or 2, of which the right one is 102 or 94; "?" if the picker will not
/// guess.
std::string picked(int part, const std::string& output, const std::string& pattern = "") {
  Execution run{.out = output};
  try {
    Picker(problems::find_problem(part == 1 ? "aoc-2023-17a" : "aoc-2023-17b"), pattern)
        .pick(run, part == 1 ? "102\n" : "94\n");
  } catch (const InputError&) {
    return "?";
  }
  return std::string(without_trailing_blanks(run.out));
}

TEST(Picker, FindsEachPartByItsLabel) {
  for (const char* output :
       {"Part 1: 7\nPart 2: 8\n", "part2=8\npart1=7\n", "p1 7 p2 8", "7\n8\n", "(7, 8)",
        "Day 17, Part One: 7 (12 ms)\nDay 17, Part Two: 8 (0.31s)\n", "Answer 1: 7\nAnswer 2: 8",
        "--- Part 1 ---\nHeat loss: 7\nTime: 3ms\n--- Part 2 ---\nHeat loss: 8\n",
        "13 x 13\n7 is the answer to part 1\n8 is the answer to part 2\n", "silver: 7\ngold: 8",
        "Part 1: \x1B[1;32m7\x1B[0m\nPart 1 took 0:00:00.25\nPart 2: 8\n", "1: 7\n2: 8\n",
        "The first star is 7.\nThe second star is 8.\n", "Part A: 7, part B: 8"}) {
    EXPECT_EQ(picked(1, output), "7") << output;
    EXPECT_EQ(picked(2, output), "8") << output;
  }
  EXPECT_EQ(picked(2, "The least heat loss is 8\n"), "8");
  EXPECT_EQ(picked(1, "visited 55\n102\n"), "102");
  EXPECT_EQ(picked(1, "Part 1: None\nPart 2: 8\n"), "Part 1: None\nPart 2: 8");
}

TEST(Picker, AsksForAPatternWhereItWouldGuess) {
  for (const char* output : {"3 7 8", "Part 1 (example): 102\nPart 1: 7\n", "Part 2: 8\n"}) {
    EXPECT_EQ(picked(1, output), "?") << output;
  }
  EXPECT_EQ(picked(1, "size 3, loss 7, ultra 8", R"(loss (\d+))"), "7");
  EXPECT_EQ(picked(1, "7", "loss"), "?");
  EXPECT_EQ(picked(1, "7", "("), "?");
}

}  // namespace
}  // namespace gridroute::hunt
