#include <array>

#include <gtest/gtest.h>
#include <gridroute/solve.hpp>

#include "io/input.hpp"
#include "problems/answer.hpp"
#include "support/expectations.hpp"
#include "support/public_files.hpp"

namespace gridroute::testing {
namespace {

/// The answers to an input, a space between cases.
auto judge(std::string_view id, const Marks& marks = {}) {
  return [&problem = problems::find_problem(id), marks](std::string_view bytes) {
    std::string text;
    Solver solver;
    for (const problems::Puzzle& puzzle : problems::read_puzzles(problem, bytes, {marks}).puzzles) {
      if (!text.empty()) text += ' ';
      text += problems::answer_text(problem, puzzle,
                                    problems::find_outcome(problem, puzzle, solver), solver);
    }
    return text;
  };
}

struct Worked {
  std::string_view id;
  std::string_view input;
  std::string_view answer;
};

// '/' is a new line. Each input is valid for its judge.
constexpr std::array kWorked = std::to_array<Worked>({
    {"boj-1175", "3 3/#.#/CSC/#.#/", "5"},
    {"boj-1175", "3 3/.C./.C./S../", "3"},
    {"boj-1175", "1 4/SC#C/", "-1"},
    {"boj-2206", "1 1/0/", "1"},
    {"boj-2206", "2 4/0011/1010/", "5"},
    {"boj-14442", "1 4 2/0110/", "4"},
    {"boj-16933", "1 4 2/0110/", "5"},
    {"boj-14923", "2 3/1 1/1 3/1 0 1/1 1 1/", "2"},
    {"boj-14923", "2 3/1 1/1 3/0 1 1/1 1 1/", "-1"},
    {"boj-2178", "2 3/110/011/", "4"},
    {"boj-1261", "3 2/011/110/", "2"},
    {"boj-1194", "1 5/a0A.1/", "5"},
    {"boj-4991", "3 1/*o*/1 1/o/3 1/ox*/0 0/", "3 0 -1"},
    {"boj-6087", "3 2/C*C/.../", "2"},
    {"boj-1600", "1/3 2/0 1 1/1 1 0/", "1"},
    {"boj-1600", "0/3 2/0 1 1/1 1 0/", "-1"},
    {"boj-17836", "3 3 4/0 2 1/1 1 1/1 1 0/", "4"},
    {"boj-17836", "3 3 3/0 2 1/1 1 1/1 1 0/", "Fail"},
    {"leetcode-1293", "[[0,1,1,0]]/2/", "3"},
    {"leetcode-864", R"(["a@Ab","###B"]/)", "4"},
    {"aoc-2023-17a", "11111/19991/", "13"},
    {"aoc-2023-17b", "12345/", "14"},
    {"aoc-2024-16a", "#####/#E.S#/#####/", "2002"},
    {"aoc-2016-24a", "######/#10.2#/######/", "4"},
    {"aoc-2016-24b", "######/#10.2#/######/", "6"},
    {"boj-2665", "1/1/", "0"},
    {"boj-4485", "2/1 2/3 4/2/0 0/9 5/0/", "Problem 1: 7 Problem 2: 5"},
    {"leetcode-1091", "[[1,0],[0,0]]/", "-1"},
    {"cses-1193", "2 2/A#/.B/", "YES\n2\nDR"},
    {"boj-7562", "2/4/0 0/1 2/4/3 3/3 3/", "1 0"},
    {"abc-400d", "1 5/.###./1 1 1 5/", "2"},
    {"abc-170f", "1 20 9/1 1 1 20/..................../", "3"},
    {"leetcode-505", "[[0,0,0]]/[0,0]/[0,1]/", "-1"},
    {"boj-1726", "1 2/0 0/1 1 2/1 2 3/", "4"},
    {"boj-6593", "2 1 2/S#//.E//1 1 3/S#E//0 0 0/", "Escaped in 2 minute(s). Trapped!"},
    {"boj-3055", "1 4/DS.*/", "1"},
    {"boj-4179", "3 3/#.F/#J#/###/", "IMPOSSIBLE"},
    {"leetcode-3341", "[[7,999999999],[123456,0]]/", "123458"},
    {"boj-7576", "2 2/1 0/-1 0/", "2"},
    {"boj-7576", "2 2/0 0/-1 0/", "-1"},
    {"boj-7576", "2 2/-1 -1/-1 -1/", "0"},
    {"abc-348d", "1 3/S.T/2/1 1 1/1 2 1/", "Yes"},
    {"boj-2194", "2 3 1 2 1/1 3/1 1/2 2/", "2"},
    {"boj-14940", "2 3/2 0 1/1 1 0/", "0 0 -1\n1 2 0"},
    {"leetcode-1263", R"([["S","B",".","T"]]/)", "2"},
    {"leetcode-1970", "2/2/[[1,1],[2,1],[1,2],[2,2]]/", "2"},
});

TEST(Answers, WorkedExamplesHoweverTheyAreSaved) {
  for (const Worked& worked : kWorked) {
    SCOPED_TRACE(worked.id);
    const std::string text = replaced(worked.input, '/', "\n");
    expect_outcomes(judge(worked.id), {{text, worked.answer}});
    for (const std::string& saved : saved_in_other_ways(text)) {
      expect_outcomes(judge(worked.id), {{saved, worked.answer}});
    }
  }
}

TEST(Answers, StrictReadingWritingAndSolvingAgree) {
  for (const Worked& worked : kWorked) {
    const problems::Problem& problem = problems::find_problem(worked.id);
    const std::string text = replaced(worked.input, '/', "\n");
    const std::vector<problems::Instance> instances = problems::validate(problem, text);
    EXPECT_EQ(problems::write_input(problem, instances), text);
    const problems::Reading reading = problems::read_puzzles(problem, text);
    ASSERT_EQ(reading.puzzles.size(), instances.size());
    for (std::size_t index = 0; index < instances.size(); ++index) {
      EXPECT_TRUE(problems::is_valid(problem, instances[index])) << text;
      EXPECT_EQ(sketch(problems::make_puzzle(problem, instances[index]).map),
                sketch(reading.puzzles[index].map));
    }
  }
}

TEST(Answers, PublicCases) {
  if (shared_folder().empty()) GTEST_SKIP() << "GRIDROUTE_SHARED_DIR is not set";
  for (const problems::Problem& problem : problems::all_problems()) {
    const auto paths = files_matching(shared_folder() + "/cases/" + problem.id + "/*.in");
    EXPECT_FALSE(paths.empty()) << problem.id;
    for (const std::string& path : paths) {
      const io::Input expected(path.substr(0, path.size() - 2) + "out");
      const std::string answers =
          outcome_of([&] { return judge(problem.id)(io::Input(path).bytes()); });
      EXPECT_EQ(replaced(answers, '\n', " ") + " ", replaced(expected.bytes(), '\n', " ")) << path;
      EXPECT_NO_THROW(problems::validate(problem, io::Input(path).bytes())) << path;
    }
  }
}

TEST(Answers, OtherLayoutsOfTheSameCells) {
  expect_outcomes(judge("boj-2206"), {{"2 4\n0 0 1 1\n1 0 1 0\n", "5"},
                                      {"2;4;;\n0;0;1;1\n1;0;1;0\n", "5"},
                                      {"0011\n1010\n", "5"},
                                      {"0 1\n1 0\n", "3"},
                                      {"[[0,0,1,1],[1,0,1,0]]", "5"},
                                      {"2 2\n0.000e+00 1.000e+00\n1.000e+00 0.000e+00\n", "3"},
                                      {"P1 4 2 0011 1010", "5"}});
  expect_outcomes(judge("boj-1175"), {{"3 3\n.c.\n.c.\ns..\n", "3"},
                                      {"3 3\n C\n C\nS\n", "1:1 the header says 3 x 3*"},
                                      {"3 3\n# #\nCSC\n# #\n", "5"},
                                      {"1 4\nS C # C\n", "-1"},
                                      {"SCC\n..#\n", "4"}});
  expect_outcomes(judge("boj-1600"), {{"1 3 2\n011\n110\n", "1"}});
  expect_outcomes(judge("boj-4991"), {{"3 1\n* o *\n\n2 1\no *\n", "3 1"}, {"0 0\n", ""}});
  expect_outcomes(judge("leetcode-1293"), {{"Input: grid = [[0,1,1,0]], k = 2", "3"},
                                           {R"({"k": 2, "grid": [[0,1,1,0]]})", "3"}});
  expect_outcomes(judge("leetcode-864"), {{"a@Ab\n###B\n", "4"}});
  expect_outcomes(judge("leetcode-505"),
                  {{"Input: maze = [[0,0,0]], start = [0,0], destination = [0,2]", "2"}});
  expect_outcomes(judge("leetcode-3341"), {{"0 4\n4 4\n", "6"}});
  expect_outcomes(judge("boj-7576"), {{"1 0\n0 0\n", "2"}, {"[[1,0],[-1,0]]", "2"}});
  expect_outcomes(judge("aoc-2023-17a"), {{"2 2\n12\n34\n", "6"}, {"2 2\n1 2\n3 4\n", "7"}});
}

TEST(Answers, BeyondTheJudgesLimits) {
  expect_outcomes(judge("boj-2206"), {{"1 5000\n" + std::string(5000, '0'), "5000"}});
  expect_outcomes(judge("boj-14442"),
                  {{"1 4 99999999999999999999\n0110\n", "4"}, {"1 3 0\n010\n", "-1"}});
  expect_outcomes(judge("boj-1600"), {{"1000000000000\n3 2\n0 1 1\n1 1 0\n", "1"}});
  expect_outcomes(judge("boj-4991"), {{"13 1\no************\n0 0\n", "12"}});
  expect_outcomes(judge("aoc-2016-24b"), {{"0.\n", "0"}});
  const std::string cases = replaced(std::string(problems::kMaxCases + 1, '/'), '/', "1 1\no\n");
  expect_outcomes(judge("boj-4991"), {{cases, "limit: more than 100000 cases*"}});
}

TEST(Answers, GivenMarksReplaceTheInputsOwn) {
  expect_outcomes(judge("boj-2206", {.from = Cell{0, 2}}), {{"1 4\n1100\n", "2"}});
  expect_outcomes(judge("boj-1175", {.visit = {{0, 1}}}), {{"1 3\nS..\n", "1"}});
  expect_outcomes(judge("boj-6087", {.to = {{1, 0}}}), {{"3 2\nC*C\n...\n", "0"}});
  expect_outcomes(judge("aoc-2016-24b", {.to = {{0, 2}}}), {{"01.\n", "2"}});
}

TEST(Answers, BadInputNamesThePlaceAndTheCause) {
  expect_outcomes(
      judge("boj-1175"),
      {{"", "1:1 the input is empty"},
       {"2 3\nSCC\n..\n", "3:3 the row is too short: it has 2 cells, and the header says 3"},
       {"2 3\nSCC\n", "3:1 the header says 2 x 3 and the rows are 1 x 3; 1 row is missing"},
       {"3 2\nSCC\n...\n", "1:1 the header says 3 x 2 and the rows are 2 x 3*"},
       {"1 4\nSC?C\n", "2:3 unknown character '?'; the cells of boj-1175 are . # S C"},
       {"1 3\n.CC\n", "2:1 the map has no 'S' and needs 1"},
       {"1 4\nSCCS\n", "2:4 the map has 2 'S' and needs 1"},
       {"1 3\nS.C\n", "2:3 the map has 1 'C' and needs 2"},
       {"1 4\nSCCC\n", "2:4 the map has 3 'C' and needs 2"},
       {"1 x\nSCC\n", "1:1 expected the number of rows and the number of columns, found '1 x'"}});
  expect_outcomes(judge("boj-2206"),
                  {{"0 0\n", "1:1 the number of rows must be 1 or more, not 0"},
                   {"1 -2\n00\n", "1:3 the number of columns must be 1 or more*"},
                   {"1 2\n10\n", "2:1 the route starts at the top left*"},
                   {"2000000000 2000000000\n0\n", "1:1 the header says*"}});
  expect_outcomes(judge("boj-14442"),
                  {{"1 2\n00\n", "1:1 expected the number of rows, the number*"},
                   {"1 2 -1\n00\n", "1:5 K must be 0 or more, not -1"}});
  expect_outcomes(judge("boj-1261"),
                  {{"2 3\n000\n000\n",
                    "1:1 the header says 3 x 2 (rows x columns) and the rows are 2 x 3; the number "
                    "of columns comes first"}});
  expect_outcomes(judge("boj-14923"),
                  {{"1 2\n1 1\n1 3\n0 0\n", "3:3 the exit's column must be 1 to 2*"}});
  expect_outcomes(judge("boj-4991"), {{"2 2\no*\n0 0\n", "3:1 the header says 2 x 2*"},
                                      {"1 1\no\n0 0\n1 1\n", "4:1 text after the closing '0 0'"}});
  expect_outcomes(judge("leetcode-1293"), {{"[[0]]\n", "2:1 expected k after the list"},
                                           {"[[0]]\n1\n2\n", "3:1 a stray number*"}});
  expect_outcomes(judge("leetcode-864"), {{R"(["@aa"])", "1:5 a second 'a'"}});
  expect_outcomes(judge("boj-7562"),
                  {{"2\n4\n0 0\n1 2\n", "5:1 expected the side, found the end*"},
                   {"1\n4\n0 0\n1 2\n4\n", "5:1 text after the 1 case that the first line counts"},
                   {"1\n4\n0 0\n1 4\n", "4:3 the exit's column must be 0 to 3, not 4"},
                   {"1\n99999\n0 0\n1 2\n", "limit: the map passes the limit*"}});
  expect_outcomes(judge("boj-7576"),
                  {{"2 1\n1 -2\n", "2:3 unknown number -2; the cells of boj-7576 are 0 -1 1"},
                   {"2 1\n1 a\n", "2:3 'a' is not a cell of boj-7576"}});
  expect_outcomes(judge("abc-400d"),
                  {{"1 2\n..\n1 1 1 2\n7\n", "4:1 text after the end of the input"}});
  expect_outcomes(
      judge("leetcode-505"),
      {{"[[0,0]]\n[0,0]\n", "3:1 expected the exit's row and the exit's column after the list"}});
  expect_outcomes(judge("boj-1726"), {{"1 1\n0\n1 1 5\n1 1 1\n", "0:0 'd', at line*"}});
}

TEST(Problems, AreFoundByIdOrSuggested) {
  EXPECT_EQ(problems::all_problems().size(), 66);
  expect_outcomes([](std::string_view id) { return std::string(problems::find_problem(id).id); },
                  {{"boj-2260", "0:0 unknown problem 'boj-2260'; did you mean boj-2206?"},
                   {"1175", "0:0 unknown problem '1175'; did you mean boj-1175?"},
                   {"sudoku", "0:0 unknown problem 'sudoku'; problems lists them"}});
  EXPECT_EQ(problems::describe_limits(problems::find_problem("boj-14442")),
            "1 to 1000 rows and columns; K 1 to 10");
}

}  // namespace
}  // namespace gridroute::testing
