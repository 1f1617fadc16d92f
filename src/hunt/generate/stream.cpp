#include "hunt/generate/stream.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <gridroute/error.hpp>

#include "hunt/generate/edit.hpp"
#include "hunt/generate/extremes.hpp"
#include "hunt/generate/planted.hpp"

namespace gridroute::hunt {
namespace {

/// Source::hard stands for the sifter, which also supplies Source::mistake.
constexpr std::array kRound{Source::edge,   Source::hard,   Source::hard, Source::edge,
                            Source::hard,   Source::random, Source::hard, Source::edge,
                            Source::hard,   Source::random, Source::tiny, Source::hard,
                            Source::random, Source::hard,   Source::edge, Source::random};
/// The first large inputs come early, since only they find what is too small in a program.
constexpr std::array<std::size_t, 3> kFirstLarge{24, 36, 46};
constexpr std::array<std::size_t, 3> kFirstLargeInSet{0, 8, 15};
constexpr std::size_t kInputsFromFirstPool = 100;
constexpr std::int64_t kEffortPerInput = 12'000;
constexpr int kTinyCells = 30;

/// Up to `most`, as far as the judge allows.
int case_count(const Problem& problem, int most, Random& random) {
  if (!problem.has_many_cases()) return 1;
  const int least = std::max(problem.case_count.min, 1);
  return random.between(least, std::max(least, std::min(most, problem.case_count.max)));
}

}  // namespace

Stream::Stream(const Problem& problem, std::uint64_t seed, std::optional<int> longest_side,
               Pool pool, Purpose purpose)
    : problem_(problem),
      sifter_(problem, scramble(seed) + 2, longest_side, std::move(pool)),
      maker_(problem, scramble(seed) + 3, longest_side),
      tiny_(problem, kTinyCells),
      edges_(edge_cases(maker_)) {
  const auto cells = static_cast<std::size_t>(
      std::min(problem.area.max, std::int64_t{maker_.most_rows()} * maker_.most_cols()));
  large_spacing_ =
      purpose == Purpose::test_set ? 14 : std::clamp<std::size_t>(cells / 400, 16, 150);
  // A test set of any size has tests of the largest size, and none of a middling one.
  first_large_ = purpose == Purpose::test_set ? kFirstLargeInSet : kFirstLarge;
  large_skipped_ = purpose == Purpose::test_set ? 1 : 0;
  // Starting a program takes longer than its work on many small cases.
  most_cases_ = purpose == Purpose::test_set ? 4 : 24;
}

Source Stream::plan() {
  const std::size_t due =
      large_given_ < first_large_.size()
          ? first_large_.at(large_given_)
          : first_large_.back() + (large_given_ + 1 - first_large_.size()) * large_spacing_;
  const std::size_t position = position_++;
  return position >= due ? Source::large : kRound[position % kRound.size()];
}

std::optional<Instance> Stream::draw_telling(Source& source) {
  if (position_ > kInputsFromFirstPool) sifter_.sift(kEffortPerInput);
  std::optional<Pool::Pick> pick = sifter_.pool().take_most_telling();
  if (!pick) return std::nullopt;
  source = pick->source;
  return std::move(pick->instance);
}

/// Mostly maps of a size that any program answers at once, but with room for much to happen.
std::optional<Instance> Stream::draw_random() {
  Random& random = maker_.random();
  if (position_ > kInputsFromFirstPool && random.percent(25)) return sifter_.candidate();
  const int most = random.pick(std::array{6, 8, 10, 10, 14, 14, 20, 32}) + 2 * margin_of(problem_);
  const int rows = random.between(most / 3, most);
  const int cols = random.between(most / 3, most);
  if (problem_.runs_between_corners() && most <= 14 && random.percent(25)) {
    return planted_route(problem_, rows, cols, random);
  }
  const Recipe recipe = maker_.random_recipe(rows, cols);
  std::optional<Instance> instance = maker_.make(recipe);
  if (instance && cells_of(*instance) <= 300 && random.percent(50)) {
    maker_.harden(*instance, recipe.marks == Plenty::few || problem_.cells.marks.empty() ? 60 : 12);
  }
  return instance;
}

std::optional<Instance> Stream::draw(Source& source) {
  switch (source) {
    case Source::edge:
      return edges_given_ < edges_.size() ? std::optional(edges_[edges_given_++]) : std::nullopt;
    case Source::large:
      return large_case(maker_, large_skipped_ + large_given_++);
    case Source::tiny:
      return tiny_.next();
    case Source::random:
      return draw_random();
    default:
      return draw_telling(source);
  }
}

/// Falls back on random maps where the source has nothing new.
std::optional<Instance> Stream::draw_new(Source& source) {
  constexpr int kAttempts = 400;
  const int patience = source == Source::tiny ? 40 : source == Source::large ? 6 : 2;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    if (attempt >= patience) source = attempt % 20 == 19 ? Source::tiny : Source::random;
    std::optional<Instance> instance = draw(source);
    if (!instance || !maker_.fits(*instance) || !problems::is_valid(problem_, *instance) ||
        !given_.insert(fingerprint(*instance)).second) {
      continue;
    }
    if (keeps_promises(problem_, *instance, maker_.solver())) return instance;
  }
  return std::nullopt;
}

std::optional<Test> Stream::next() {
  Test test{.source = plan()};
  std::optional<Instance> first = draw_new(test.source);
  if (!first) return std::nullopt;
  test.cases.push_back(std::move(*first));
  // Further cases find what a program fails to reset between them.
  Random& random = maker_.random();
  const int most = position_ == 1 ? 1 : test.source == Source::large ? 4 : most_cases_;
  for (int more = case_count(problem_, most, random) - 1; more > 0; --more) {
    Source source = random.percent(50) ? Source::hard : Source::random;
    if (std::optional<Instance> another = draw_new(source))
      test.cases.push_back(std::move(*another));
  }
  random.shuffle(test.cases);
  return test;
}

Test random_test(const Problem& problem, std::uint64_t seed, std::optional<int> side) {
  if (side > std::max(problem.rows.max, problem.cols.max)) refuse_side(problem, side.value_or(0));
  Maker maker(problem, seed, side);
  Random& random = maker.random();
  Test test;
  const int cases = case_count(problem, 3, random);
  for (int attempt = 0; std::cmp_less(test.cases.size(), cases); ++attempt) {
    const int longest = side ? *side : random.between(6, 14);
    const int other = attempt > 20 ? longest : random.between((longest + 1) / 2, longest);
    const bool tall = longest <= maker.most_rows() && random.percent(50);
    const Recipe recipe = maker.random_recipe(tall ? longest : other, tall ? other : longest);
    if (std::optional<Instance> instance = maker.make(recipe)) {
      test.cases.push_back(std::move(*instance));
    } else if (attempt > 200) {
      throw InputError("found no input of this size for " + problem.id);
    }
  }
  return test;
}

}  // namespace gridroute::hunt
