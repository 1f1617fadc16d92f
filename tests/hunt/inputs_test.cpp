// The known mistakes, the sources of inputs, and test sets.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include <gridroute/error.hpp>

#include "hunt/generate/extremes.hpp"
#include "hunt/generate/safe_side.hpp"
#include "hunt/generate/stream.hpp"
#include "hunt/sets/test_set.hpp"
#include "scratch.hpp"

namespace gridroute::hunt {
namespace {

using problems::find_problem;

/// Far less than a hunt sifts, so that every problem can be tried.
Pool small_pool(const Problem& problem, std::uint64_t seed) {
  Sifter sifter(problem, seed, std::nullopt);
  sifter.sift(150'000);
  return sifter.pool();
}

std::vector<std::string> first_inputs(const Problem& problem, std::uint64_t seed, int count) {
  Stream stream(problem, seed, std::min(problem.rows.max, 24), small_pool(problem, seed),
                Purpose::test_set);
  std::vector<std::string> inputs;
  while (std::ssize(inputs) < count) {
    inputs.push_back(problems::write_input(problem, stream.next().value().cases));
  }
  return inputs;
}

auto sampled_problems() {
  auto all = problems::all_problems();
  std::erase_if(all, [](const Problem& problem) { return problem.source.size() % stride() != 0; });
  return all;
}

TEST(Mistakes, GoWrongOnTheirKnownExamples) {
  struct Example {
    const char* problem;
    std::string_view mistake;
    Instance instance;
    Cost right;
    Cost wrong;
  };
  const std::vector<Example> examples{
      {"boj-1175", "one-visit", {{"SCC", "..#"}}, 4, {}},
      {"boj-1175", "forgets-heading", {{"SCC", "..#"}}, 4, {}},
      {"boj-1175", "forgets-targets", {{"#.#", "CSC", "#.#"}}, 5, {}},
      {"boj-1175", "first-arrival", {{".C.", ".C.", "S.."}}, 3, 5},
      {"boj-1175", "nearest-first", {{"....", "...C", "..#C", "....", "...S"}}, 12, 17},
      {"boj-1175", "target-closed", {{"SCC", "#.#"}}, 4, {}},
      {"boj-1175", "counts-targets", {{"SC#C"}}, {}, 3},
      {"boj-2206", "forgets-breaks", {{"0011", "1010"}}, 4, {}},
      {"boj-2206", "exact-budget", {{"00"}}, 1, {}},
      {"boj-2206", "no-break-limit", {{"0110"}}, {}, 3},
      {"boj-2206", "goal-on-neighbours", {{"0"}}, 0, {}},
      {"boj-16933", "wait-breaks", {{"0110"}, {2}}, 4, {}},
      {"boj-16933", "ignores-night", {{"0110"}, {2}}, 4, 3},
      {"boj-1600", "budget-too-small", {{"01111", "11011", "11110"}, {2}}, 2, {}},
      {"boj-1600", "budget-too-large", {{"0111111", "1101111", "1111011", "1111110"}, {2}}, {}, 3},
      {"boj-17836", "T-too-large", {{"021", "111", "110"}, {3}}, {}, 4},
      {"abc-420d", "forgets-flipped", {{"?SxG"}}, 4, {}},
      {"abc-400d", "kicks-length-too-small", {{".##."}, {}, {0, 0}, {0, 3}}, 1, 2},
      {"boj-3055", "hazard-too-late", {{"S.D", "X*X"}}, {}, 2},
      {"boj-7576", "first-start-only", {{"101", "000"}}, 2, 3},
  };
  Workshop workshop;
  for (const Example& example : examples) {
    SCOPED_TRACE(example.mistake);
    const Problem& problem = find_problem(example.problem);
    const std::unique_ptr<Model> model = Model::of(problem, example.instance, workshop);
    EXPECT_EQ(model->figure(), example.right);
    std::set<Cost> answers;
    for (const MistakePtr& mistake : mistakes_for(problem)) {
      if (mistake->id != example.mistake) continue;
      for (const Cost answer : answers_of(*mistake, *model)) answers.insert(answer);
    }
    EXPECT_TRUE(answers.contains(example.wrong));
  }
}

TEST(Mistakes, HabitsCoverEveryOrderOfMovesWithEveryOtherChoice) {
  std::set<std::tuple<std::array<int, 4>, bool, bool, bool>> orders;
  for (int number = 0; number < Habits::kCount; ++number) {
    const Habits habits = Habits::numbered(number);
    if (habits.heap_order != 0) continue;
    orders.emplace(habits.turn_of_move, habits.marks_start, habits.collects_late,
                   habits.own_moves_first);
  }
  EXPECT_EQ(orders.size(), 24U * 8);
}

TEST(Traits, NameOnlyStepsThatEveryBestRouteNeeds) {
  Sifter sifter(find_problem("boj-2178"), 1, std::nullopt);
  const auto count = [&](const Instance& instance, TraitKind kind) {
    const std::vector<Trait> traits = sifter.examine(instance)->traits;
    return std::count_if(traits.begin(), traits.end(), [&](Trait t) { return kind_of(t) == kind; });
  };
  // Right then down, or down then right: no kind of step is in both. A wall leaves one of them.
  EXPECT_EQ(count({{"11", "11"}}, TraitKind::step), 0);
  EXPECT_EQ(count({{"11", "01"}}, TraitKind::step), 2);
}

TEST(Sources, GiveOnlyValidInputsThatTheModelSolvesRightly) {
  Workshop workshop;
  for (const Problem& stated : sampled_problems()) {
    const Problem problem = on_safe_side(stated);
    SCOPED_TRACE(problem.id);
    const std::vector<std::string> inputs = first_inputs(problem, 3, 60);
    EXPECT_EQ(std::set(inputs.begin(), inputs.end()).size(), inputs.size());
    for (const std::string& input : inputs) {
      for (const Instance& instance : problems::validate(stated, input)) {
        const std::unique_ptr<Model> model = Model::of(problem, instance, workshop);
        if (!model) continue;
        EXPECT_EQ(model->cost(), least_cost_of(model->puzzle(), workshop.solver)) << input;
        EXPECT_EQ(model->attempt({}, {}).figure, model->figure()) << input;
      }
    }
  }
}

TEST(Sources, RepeatWithTheSeed) {
  const Problem& problem = find_problem("boj-14442");
  const std::vector<std::string> inputs = first_inputs(problem, 5, 130);
  EXPECT_EQ(inputs, first_inputs(problem, 5, 130));
  EXPECT_NE(inputs, first_inputs(problem, 6, 130));
}

TEST(Sources, EndWhenEveryMapIsGiven) {
  Stream stream(find_problem("boj-2206"), 1, 2, {}, Purpose::hunt);
  int count = 0;
  while (stream.next()) ++count;
  EXPECT_EQ(count, 1 + 1 + 1 + 4);
}

TEST(Sources, ReachTheLargestSidesAndLongRoutes) {
  for (const auto& [id, least] : {std::pair{"boj-2206", 600'000}, std::pair{"boj-1175", 2'000},
                                  std::pair{"boj-1194", 7 * 1'200}, std::pair{"boj-6087", 6'000}}) {
    const Problem& problem = find_problem(id);
    Maker maker(problem, 1);
    const Instance instance = large_case(maker, 1).value();
    EXPECT_EQ(cells_of(instance), problem.rows.max * problem.cols.max) << id;
    EXPECT_GT(least_cost_of(problem, instance, maker.solver()), least) << id;
  }
}

TEST(Gen, MakesTheLongestSideAsAsked) {
  for (const Problem& stated : sampled_problems()) {
    for (const int side : {6, std::min(17, stated.cols.max)}) {
      const Problem problem = on_safe_side(stated, side);
      const auto test = random_test(problem, side, side);
      for (const Instance& instance :
           problems::validate(problem, problems::write_input(problem, test.cases))) {
        EXPECT_EQ(std::max(rows_of(instance) / instance.floors, cols_of(instance)), side)
            << problem.id;
      }
    }
  }
  EXPECT_THROW(static_cast<void>(random_test(find_problem("boj-1175"), 1, 1)), InputError);
  EXPECT_THROW(static_cast<void>(random_test(find_problem("boj-1175"), 1, 51)), InputError);
}

TEST(Gen, BeginsEverySetWithATestOfTheLargestSize) {
  for (const Problem& stated : sampled_problems()) {
    const Problem problem = on_safe_side(stated);
    const std::int64_t largest = std::min(
        problem.area.max, std::int64_t{problem.rows.max} * problem.cols.max * problem.floors.max);
    // The others take too long under the sanitizers.
    if (largest > 30'000 && problem.id != "boj-2206" && problem.id != "leetcode-2290") continue;
    Stream stream(problem, 1, std::nullopt, {}, Purpose::test_set);
    EXPECT_GE(cells_of(stream.next().value()), largest * 99 / 100) << problem.id;
  }
}

TEST(Gen, CatchesEveryKnownMistakeAndSaysWhatItMisses) {
  const Problem& problem = find_problem("boj-2206");
  std::vector<NamedTest> tests = make_test_set(problem, 1, 30, 40, [](double) {});
  for (const Catch& entry : catches_of(problem, tests)) EXPECT_GT(entry.tests, 0) << entry.mistake;
  tests = {{.test = {{{{"00"}}}}}};
  for (const Catch& entry : catches_of(problem, tests)) {
    EXPECT_EQ(entry.tests, entry.mistake == "exact-budget" ? 1 : 0) << entry.mistake;
  }
}

TEST(Gen, OverwritesNothingUnasked) {
  const Problem& problem = find_problem("boj-2206");
  const NamedTest one{"001-edge", {{{{"0"}}}}, "1\n"};
  const NamedTest two{"002-tiny", {{{{"00"}}}}, "2\n"};
  const ScratchFolder folder;
  folder.write("sample-1.in", "mine");
  write_test_set(problem, {one, two}, "", {folder.path()});
  EXPECT_EQ(folder.read("002-tiny.in"), "1 2\n00\n");
  EXPECT_EQ(folder.read("002-tiny.out"), "2\n");

  folder.write("001-edge.out", "edited");
  EXPECT_THROW(write_test_set(problem, {one}, "", {folder.path()}), InputError);
  EXPECT_EQ(folder.read("001-edge.out"), "edited");
  write_test_set(problem, {one}, "", {folder.path(), Layout::oj, true});
  EXPECT_EQ(folder.read("001-edge.out"), "1\n");
  EXPECT_FALSE(std::filesystem::exists(folder.path("002-tiny.in")));
  EXPECT_EQ(folder.read("sample-1.in"), "mine");

  EXPECT_THROW(write_test_set(problem, {one}, "", {folder.path(), Layout::kattis}), InputError);
  write_test_set(problem, {{one.name, one.test, one.expected, true}, {"003-hard", two.test, "2\n"}},
                 "", {folder.path(), Layout::kattis, true});
  EXPECT_EQ(folder.read("data/sample/001-edge.ans"), "1\n");
  EXPECT_EQ(folder.read("data/secret/003-hard.in"), "1 2\n00\n");
}

TEST(FirstPool, DefeatsEveryDeliveryMistakeEvenWhereTheFirstSiftingMissesOne) {
  const Problem& problem = find_problem("boj-1175");
  const Pool pool = first_pool(problem, 4, std::nullopt);
  const auto mistakes = mistakes_for(problem);
  for (std::size_t index = 0; index < mistakes.size(); ++index) {
    EXPECT_TRUE(pool.has(mistake_trait(TraitKind::defeats, index))) << mistakes[index]->id;
  }
}

}  // namespace
}  // namespace gridroute::hunt
