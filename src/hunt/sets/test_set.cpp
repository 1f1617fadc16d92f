#include "hunt/sets/test_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "hunt/answers.hpp"
#include "hunt/generate/edit.hpp"
#include "hunt/generate/stream.hpp"

namespace gridroute::hunt {
namespace {

constexpr int kTestSetThoroughness = 3;
constexpr int kTriesForTest = 20;

/// Random maps of about 5 x 5 with a route, those that the fewest known mistakes can fail on first.
std::vector<Test> plain_tests(const Problem& problem, std::uint64_t seed,
                              std::optional<int> longest_side) {
  constexpr int kCandidates = 60;
  Sifter sifter(problem, scramble(seed) + 5, longest_side);
  Maker& maker = sifter.maker();
  std::multimap<std::int64_t, Instance> by_traps;
  for (int number = 0; number < kCandidates; ++number) {
    const int side = 4 + 2 * margin_of(problem) + number % 3;
    const std::optional<Instance> instance =
        maker.make({side, side + number % 2, {Texture::noise, 25}});
    if (!instance ||
        (problem.has_end() && !(least_cost_of(problem, *instance, maker.solver()) > 1)))
      continue;
    const SpecimenPtr specimen = sifter.examine(*instance);
    const auto is_trap = [](Trait trait) { return kind_of(trait) <= TraitKind::may_defeat; };
    by_traps.emplace(specimen
                         ? std::count_if(specimen->traits.begin(), specimen->traits.end(), is_trap)
                         : problems::kAnyNumber,
                     *instance);
  }
  std::vector<Test> tests;
  tests.reserve(by_traps.size());
  for (const auto& [traps, instance] : by_traps) {
    tests.push_back({std::vector<Instance>(
        std::max(problem.has_many_cases() ? problem.case_count.min : 1, 1), instance)});
  }
  return tests;
}

}  // namespace

std::vector<NamedTest> make_test_set(const Problem& problem, std::uint64_t seed,
                                     std::optional<int> longest_side, int count,
                                     const std::function<void(double)>& progress,
                                     const Answerer& answer, int samples) {
  Stream stream(problem, seed, longest_side,
                first_pool(problem, seed, longest_side, kTestSetThoroughness), Purpose::test_set);
  Solver solver;
  std::vector<NamedTest> tests;
  std::set<std::uint64_t> known;
  const auto add = [&](Test test, bool is_sample) {
    if (!known.insert(fingerprint(test)).second) return;
    std::optional<std::string> expected =
        answer ? answer(test, solver) : expected_output(problem, test, solver);
    if (!expected) return;
    std::string name =
        fmt::format("{:0{}}-{}", tests.size() + 1, count < 1000 ? 3 : 4, name_of(test.source));
    tests.push_back({std::move(name), std::move(test), std::move(*expected), is_sample});
  };
  for (Test& test : samples > 0 ? plain_tests(problem, seed, longest_side) : std::vector<Test>{}) {
    if (std::ssize(tests) < std::min(samples, count - 1)) add(std::move(test), true);
  }
  for (int left = kTriesForTest * count; left > 0 && std::cmp_less(tests.size(), count); --left) {
    progress(static_cast<double>(tests.size()) / count);
    std::optional<Test> test = stream.next();
    if (!test) break;
    add(std::move(*test), false);
  }
  if (!tests.empty()) tests.back().is_sample = false;
  return tests;
}

}  // namespace gridroute::hunt
