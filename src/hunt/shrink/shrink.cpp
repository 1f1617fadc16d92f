#include "hunt/shrink/shrink.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <unordered_set>
#include <utility>

#include <gridroute/error.hpp>
#include "hunt/generate/edit.hpp"
#include "hunt/generate/tiny_maps.hpp"
#include "hunt/shrink/reductions.hpp"
#include "hunt/shrink/suspicion.hpp"
#include "hunt/stopwatch.hpp"

namespace gridroute::hunt {
namespace {

/// The search among unrelated inputs gives up after this many rounds without success.
constexpr int kMostBarrenRounds = 8;
constexpr std::int64_t kBreedingEffortPerCell = 20'000;
/// Reductions of an input up to this size are tried in the order of their likelihood.
constexpr int kMostCellsRanked = 150;

class Shrinker {
 public:
  Shrinker(Trial failure, Jury& jury, Sifter& sifter, double seconds,
           const std::function<void(double, int)>& progress)
      : jury_(jury),
        problem_(jury.problem()),
        sifter_(sifter),
        maker_(sifter.maker()),
        suspicion_(sifter),
        tiny_(problem_, cells_of(failure.test) - 1),
        seconds_(seconds),
        progress_(progress) {
    adopt(std::move(failure));
  }

  Trial run() {
    try {
      const Deadline deadline(seconds_);
      search();
    } catch (const Stopped&) {
      // The smallest so far will do.
    }
    return confirmed();
  }

 private:
  void search() {
    try_known_examples();
    cut_down();
    for (int barren = 0; barren < kMostBarrenRounds && !out_of_time();) {
      // Tidying takes many runs, so a far smaller input gets its chance first.
      if (barren == 1) tidy_up();
      const std::vector<Test> tests = smaller_strangers(barren);
      if (tests.empty() && barren > 0) break;
      barren = try_tests(tests) ? 0 : barren + 1;
      if (barren == 0) cut_down();
    }
  }

  [[nodiscard]] const Trial& best() const { return chain_.back(); }

  /// A hang on a small map shows long before the time limit. That is checked at the end.
  [[nodiscard]] bool hurries() const {
    return is_exhaustion(best().fault) && cells_of(chain_.front().test) <= 10 * kSmallCells;
  }

  bool out_of_time() {
    progress_(clock_.seconds() / seconds_, cells_);
    return clock_.seconds() >= deadline_;
  }

  void adopt(Trial trial) {
    if (!chain_.empty() && !is_exhaustion(trial.fault)) chain_.clear();
    chain_.push_back(std::move(trial));
    cells_ = cells_of(best().test);
    bulk_ = bulk_of(problem_, best().test);
    deadline_ = seconds_ - (hurries() ? std::min(jury_.allowance().seconds, seconds_ / 2) : 0);
  }

  [[nodiscard]] bool counts(Fault fault) const {
    return is_exhaustion(best().fault) ? fault != Fault::none : fault == best().fault;
  }

  [[nodiscard]] bool is_worth_trying(const Test& test) const {
    const auto is_valid = [&](const Instance& instance) {
      return cells_of(instance) > 0 && maker_.fits(instance) &&
             problems::is_valid(problem_, instance);
    };
    return !test.cases.empty() && problem_.case_count.contains(std::ssize(test.cases)) &&
           std::all_of(test.cases.begin(), test.cases.end(), is_valid) &&
           bulk_of(problem_, test) < bulk_ && !jury_.has_tried(test);
  }

  /// Adopts the first that fails, if any does.
  bool try_each(const std::vector<Reduction>& reductions) {
    std::size_t given = 0;
    std::unordered_set<std::uint64_t> offered;
    std::optional<Trial> found;
    const double limit =
        hurries() ? jury_.ample_seconds()
                  : jury_.allowance().seconds * (is_exhaustion(best().fault) ? kTimingMargin : 1);
    jury_.hold({.next = [&]() -> std::optional<Test> {
                  while (given < reductions.size() && !out_of_time()) {
                    Test test = reductions[given++]();
                    if (offered.insert(fingerprint(test)).second && is_worth_trying(test)) {
                      return test;
                    }
                  }
                  return std::nullopt;
                },
                .hear =
                    [&](const Trial& trial) {
                      if (counts(trial.fault)) found = trial;
                      return !found;
                    },
                .seconds =
                    [&](const Test& /*test*/) {
                      return cells_ <= kSmallCells ? std::min(limit, patience()) : limit;
                    },
                .abandoned = [&] { return out_of_time(); }});
    if (found) adopt(std::move(*found));
    return found.has_value();
  }

  /// A program that is wrong on one small input may hang on the next.
  [[nodiscard]] double patience() const {
    return 2 * std::max(jury_.ample_seconds(), 2 * best().run.seconds);
  }

  bool try_tests(const std::vector<Test>& tests) {
    std::vector<Reduction> reductions;
    reductions.reserve(tests.size());
    for (const Test& test : tests) reductions.emplace_back([&test] { return test; });
    return try_each(reductions);
  }

  /// The first failure often defeats many known mistakes at once, and cuts would take a slow
  /// program most of its time. If it makes one of them, that mistake's smallest example is a few
  /// runs away.
  void try_known_examples() {
    std::vector<Test> sure;
    for (const std::size_t mistake : suspected_mistakes()) {
      if (const auto example = example_of(TraitKind::defeats, mistake))
        sure.push_back({{example->instance}});
    }
    try_tests(smallest_first(std::move(sure)));

    // Smaller examples depend on how the program breaks ties, and so on which way up they are.
    std::vector<Test> chancy;
    for (const std::size_t mistake : suspected_mistakes()) {
      const auto passed = example_of(TraitKind::defeats, mistake);
      const auto example = example_of(TraitKind::may_defeat, mistake);
      if (!example || (passed && cells_of(passed->instance) < cells_)) continue;
      for (const int symmetry : {0, 1, 6, 7})
        chancy.push_back({{turned(problem_, example->instance, symmetry)}});
    }
    try_tests(smallest_first(std::move(chancy)));
  }

  [[nodiscard]] SpecimenPtr example_of(TraitKind kind, std::size_t mistake) const {
    return sifter_.pool().smallest_with(mistake_trait(kind, mistake));
  }

  /// The known mistakes that may get the failing input wrong.
  std::vector<std::size_t> suspected_mistakes() {
    std::vector<std::size_t> suspected;
    const std::size_t known = mistakes_for(problem_).size();
    for (const Instance& instance : best().test.cases) {
      const SpecimenPtr failure =
          cells_of(instance) > kMostCellsRanked ? nullptr : sifter_.examine(instance);
      for (std::size_t mistake = 0; failure && mistake < known; ++mistake) {
        if (failure->has(mistake_trait(TraitKind::may_defeat, mistake)))
          suspected.push_back(mistake);
      }
    }
    return suspected;
  }

  static std::vector<Test> smallest_first(std::vector<Test> tests) {
    std::stable_sort(tests.begin(), tests.end(),
                     [](const Test& a, const Test& b) { return cells_of(a) < cells_of(b); });
    return tests;
  }

  bool try_cut(Cut cut, int span) {
    if (out_of_time()) return false;
    const Test current = best().test;
    const std::vector<Reduction> reductions = reductions_of(problem_, current, cut, span);
    if (cells_ > kMostCellsRanked) return try_each(reductions);

    suspicion_.learn(jury_.record());
    std::multimap<std::int64_t, Test, std::greater<>> ranked;
    for (const Reduction& reduction : reductions) {
      Test test = reduction();
      if (!is_worth_trying(test)) continue;
      const std::int64_t score = suspicion_.score(test);
      ranked.emplace(score, std::move(test));
    }
    std::vector<Test> tests;
    tests.reserve(ranked.size());
    for (auto& entry : ranked) tests.push_back(std::move(entry.second));
    return try_tests(tests);
  }

  /// Halves the span from `widest` down to 1, and repeats each cut while it succeeds.
  bool cut_while_failing(Cut cut, int widest = 1) {
    bool shrank = false;
    for (int span = static_cast<int>(std::bit_ceil(static_cast<unsigned>(widest))); span > 0;
         span /= 2) {
      while (try_cut(cut, span)) shrank = true;
    }
    return shrank;
  }

  [[nodiscard]] int longest_side() const {
    int side = 1;
    for (const Instance& instance : best().test.cases) {
      side = std::max({side, rows_of(instance), cols_of(instance)});
    }
    return side;
  }

  void cut_down() {
    cut_while_failing(Cut::cases, static_cast<int>(best().test.cases.size()));
    do {
      cut_while_failing(Cut::lines, longest_side());
    } while (cut_while_failing(Cut::numbers));
  }

  void tidy_up() {
    while (cut_while_failing(Cut::clutter, longest_side()) || cut_while_failing(Cut::marks)) {
      cut_down();
    }
  }

  /// A changed copy of the failing input with a line cut out: a way round a dead end.
  Test changed_and_cut() {
    Random& random = maker_.random();
    Test test = best().test;
    Instance& instance = test.cases[random.below(test.cases.size())];
    if (random.percent(70)) instance = mutated(problem_, std::move(instance), random);
    if (cells_of(test) < cells_) return test;
    const Cell cell = random_cell(problem_, instance, random);
    instance = random.percent(50)
                   ? without_lines(problem_, instance, Axis::rows, cell.row, 1, true)
                   : without_lines(problem_, instance, Axis::cols, cell.col, 1, true);
    return test;
  }

  /// Inputs with fewer cells from every source, more of them in each barren round.
  std::vector<Test> smaller_strangers(int barren) {
    std::vector<Test> tests;
    const auto fill = [&](std::size_t wanted, std::size_t attempts, const auto& draw) {
      for (wanted += tests.size(); tests.size() < wanted && attempts > 0; --attempts) {
        std::optional<Test> test = draw();
        if (!test) return;
        if (cells_of(*test) < cells_ && is_worth_trying(*test)) tests.push_back(std::move(*test));
      }
    };
    const std::size_t share = 4 + 2 * static_cast<std::size_t>(barren) * barren;
    suspicion_.learn(jury_.record());
    const int cells = std::min(cells_.load(), kMostCellsRanked);
    const std::vector<SpecimenPtr> bred =
        suspicion_.breed_below(cells, kBreedingEffortPerCell * std::min(cells, 25));
    std::size_t taken = 0;
    fill(share + 4, bred.size(), [&] { return std::optional(Test{{bred[taken++]->instance}}); });
    fill(share / 2, 20 * share, [&] {
      const std::optional<Instance> tiny = tiny_.next();
      return tiny && cells_of(*tiny) < cells_ ? std::optional(Test{{*tiny}}) : std::nullopt;
    });
    if (cells_ <= kSmallCells)
      fill(share, 20 * share, [&] { return std::optional(changed_and_cut()); });
    return smallest_first(std::move(tests));
  }

  /// The smallest input that also fails alone, under the full time limit.
  Trial confirmed() {
    if (!is_exhaustion(best().fault)) return best();
    int tried = 0;
    int cells = 0;
    for (auto link = chain_.rbegin(); link + 1 != chain_.rend() && tried < 3; ++link) {
      if (2 * cells_of(link->test) < 3 * cells) continue;
      ++tried;
      cells = cells_of(link->test);
      const std::optional<Trial> alone = jury_.time_alone(*link);
      if (alone && alone->fault != Fault::none) return *alone;
    }
    return chain_.front();
  }

  Jury& jury_;
  const Problem& problem_;
  Sifter& sifter_;
  Maker& maker_;
  Suspicion suspicion_;
  TinyMaps tiny_;
  const Stopwatch clock_;
  double seconds_;
  double deadline_ = 0;
  const std::function<void(double, int)>& progress_;
  /// The failures adopted, the smallest last. Earlier ones are kept only for running out of time.
  std::vector<Trial> chain_;
  std::atomic<int> cells_ = 0;
  Bulk bulk_;
};

}  // namespace

Trial shrink(Trial failure, Jury& jury, Sifter& sifter, double seconds,
             const std::function<void(double, int)>& progress) {
  if (seconds <= 0) return failure;
  return Shrinker(std::move(failure), jury, sifter, seconds, progress).run();
}

}  // namespace gridroute::hunt
