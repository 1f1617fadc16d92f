#include "hunt/sets/test_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "hunt/generate/stream.hpp"

namespace gridroute::hunt {
namespace {

constexpr int kTestSetThoroughness = 3;
constexpr int kMostCellsSimulated = 120;

}  // namespace

std::vector<NamedTest> make_test_set(const Problem& problem, std::uint64_t seed,
                                     std::optional<int> longest_side, int count,
                                     const std::function<void(double)>& progress) {
  Stream stream(problem, seed, longest_side,
                first_pool(problem, seed, longest_side, kTestSetThoroughness), Purpose::test_set);
  Solver solver;
  std::vector<NamedTest> tests;
  while (std::cmp_less(tests.size(), count)) {
    progress(static_cast<double>(tests.size()) / count);
    std::optional<Test> test = stream.next();
    if (!test) break;
    std::optional<std::string> expected = expected_output(problem, *test, solver);
    if (!expected) continue;
    std::string name =
        fmt::format("{:0{}}-{}", tests.size() + 1, count < 1000 ? 3 : 4, name_of(test->source));
    tests.push_back({std::move(name), std::move(*test), std::move(*expected)});
  }
  return tests;
}

std::vector<Catch> catches_of(const Problem& problem, const std::vector<NamedTest>& tests) {
  const std::vector<const Mistake*> mistakes = mistakes_for(problem);
  std::vector<std::vector<int>> failed;
  failed.reserve(mistakes.size());
  for (const Mistake* mistake : mistakes)
    failed.emplace_back(mistake->has_habits ? Habits::kCount : 1);

  Workshop workshop;
  for (const NamedTest& named : tests) {
    const std::vector<std::vector<int>> before = failed;
    for (const Instance& instance : named.test.cases) {
      if (cells_of(instance) > kMostCellsSimulated) continue;
      problems::Puzzle puzzle = problems::make_puzzle(problem, instance);
      if (!StateGraph::can_hold(puzzle)) continue;
      Model model(problem, std::move(puzzle), workshop);
      for (std::size_t index = 0; index < mistakes.size(); ++index) {
        for (int habit = 0; std::cmp_less(habit, failed[index].size()); ++habit) {
          const Cost answer = mistakes[index]->attempt(model, Habits::numbered(habit)).cost;
          if (model.capped(answer) == model.capped(model.cost())) continue;
          failed[index][habit] = before[index][habit] + 1;
        }
      }
    }
  }

  // Forms of one mistake share an id, and the set is as strong as it is against the most elusive.
  std::vector<Catch> catches;
  for (std::size_t index = 0; index < mistakes.size(); ++index) {
    const int fewest = *std::min_element(failed[index].begin(), failed[index].end());
    if (catches.empty() || catches.back().mistake != mistakes[index]->id) {
      catches.push_back({mistakes[index]->id, fewest});
    }
    catches.back().tests = std::min(catches.back().tests, fewest);
  }
  return catches;
}

}  // namespace gridroute::hunt
