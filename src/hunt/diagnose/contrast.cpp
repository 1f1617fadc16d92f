// What the failing inputs share and the passing ones lack.
#include <fmt/format.h>

#include <algorithm>

#include "hunt/answers.hpp"
#include "hunt/diagnose/diagnose.hpp"
#include "hunt/diagnose/facts.hpp"
#include "hunt/generate/edit.hpp"

namespace gridroute::hunt {
namespace {

constexpr int kMostRounds = 14;
/// A fact is said once it has led through so many rounds of fresh inputs, with so many failures.
constexpr int kRoundsNeeded = 3;
constexpr int kFreshFailuresNeeded = 6;
constexpr std::size_t kProbesWith = 10;
constexpr std::size_t kProbesWithout = 14;
constexpr std::size_t kInputsToChooseFrom = 160;
constexpr std::size_t kMostRecalled = 150;

struct Sample {
  Test test;
  Facts facts;
  bool failed = false;
};

/// How the inputs with a fact fared, and those without.
struct Counts {
  int failed_with = 0;
  int with = 0;
  int failed_without = 0;
  int without = 0;

  [[nodiscard]] bool is_enough() const { return failed_with == with; }
  [[nodiscard]] bool is_needed() const { return failed_without == 0; }
  [[nodiscard]] double fit() const {
    if (!is_enough() && !is_needed()) return 0;
    return 1.0 * failed_with / with * failed_with / (failed_with + failed_without);
  }
};

class Contrast {
 public:
  Contrast(const Trial& failure, Jury& jury, Sifter& sifter)
      : failure_(failure),
        jury_(jury),
        problem_(jury.problem()),
        sifter_(sifter),
        random_(sifter.maker().random()),
        mistakes_(mistakes_for(problem_)),
        most_cells_(std::max(2 * cells_of(failure.test), 100)),
        knows_routes_(problem_.answer && !jury.reference() &&
                      Model::of(problem_, failure.test.cases[0], workshop_)) {}

  std::optional<Insight> run() {
    if (!observe(failure_)) return std::nullopt;
    for (std::size_t index = 0; const Trial& trial : jury_.record()) {
      if (trial.test.cases == failure_.test.cases) continue;
      if (trial.fault != Fault::none || ++index <= kMostRecalled) observe(trial);
    }
    std::string leader;
    int rounds = 0;
    int failures = 0;
    for (int round = 0; round < kMostRounds && time_outs_ < kMostTimeOuts; ++round) {
      if (const std::string best = best_fact(leader); best != std::exchange(leader, best))
        rounds = failures = 0;
      if (leader.empty()) return std::nullopt;
      const bool is_universal = rounds > 0 && counts_of(leader).without == 0;
      if (is_universal || (rounds++ >= kRoundsNeeded && failures >= kFreshFailuresNeeded)) {
        if (std::optional<Insight> insight = worded(leader)) return insight;
        std::erase_if(samples_[0].facts, [&](const auto& fact) {
          return fact.first == leader || (is_universal && counts_of(fact.first).without == 0);
        });
        continue;
      }
      jury_.hold(probes_for(leader), {.hear =
                                          [&](const Trial& trial) {
                                            failures += observe(trial) && samples_.back().failed;
                                            time_outs_ += is_exhaustion(trial.fault);
                                            return time_outs_ < kMostTimeOuts;
                                          },
                                      .seconds = [&](const Test&) { return jury_.patience(); }});
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool is_about_cases() const { return failure_.test.cases.size() > 1; }

  std::optional<Sample> sample_of(Test test) {
    if (cells_of(test) > most_cells_ || (test.cases.size() > 1 && !is_about_cases()))
      return std::nullopt;
    Facts facts;
    if (is_about_cases()) {
      if (test.cases.size() > 1)
        facts[kSeveralCases].advice = "See what it does not reset between them.";
    } else if (!knows_routes_) {
      facts = facts_of(problem_, test.cases[0]);
    } else if (const auto model = Model::of(problem_, test.cases[0], workshop_)) {
      facts = facts_of(*model, mistakes_);
    } else {
      return std::nullopt;
    }
    return Sample{std::move(test), std::move(facts)};
  }

  bool observe(const Trial& trial) {
    std::optional<Sample> sample =
        is_exhaustion(trial.fault) ? std::nullopt : sample_of(trial.test);
    if (!sample) return false;
    sample->failed = trial.fault != Fault::none;
    samples_.push_back(std::move(*sample));
    return true;
  }

  [[nodiscard]] Counts counts_of(const std::string& clause) const {
    Counts counts;
    for (const Sample& sample : samples_) {
      const bool has_it = sample.facts.contains(clause);
      ++(has_it ? counts.with : counts.without);
      (has_it ? counts.failed_with : counts.failed_without) += sample.failed;
    }
    return counts;
  }

  /// Among those of the counterexample. The leader stays unless another is clearly better, and of
  /// two that are as good the shorter wins.
  [[nodiscard]] std::string best_fact(const std::string& leader) const {
    std::string best;
    double best_fit = 0;
    for (const auto& [clause, fact] : samples_[0].facts) {
      const double fit = counts_of(clause).fit() * (clause == leader ? 1.1 : 1) * fact.weight *
                         (1 - static_cast<double>(clause.size()) / 1e4);
      if (fit > best_fit) std::tie(best, best_fit) = std::tie(clause, fit);
    }
    return best;
  }

  /// Mostly one that differs but little from a failing input.
  std::optional<Test> candidate() {
    if (!is_about_cases() && random_.percent(25)) {
      std::optional<Instance> instance = sifter_.candidate();
      return instance ? std::optional(Test{{std::move(*instance)}}) : std::nullopt;
    }
    const Sample* parent = &samples_[random_.below(samples_.size())];
    while (!parent->failed) parent = &samples_[random_.below(samples_.size())];
    Test test{parent->test.cases};
    Instance& instance = test.cases[random_.below(test.cases.size())];
    instance = mutated(problem_, std::move(instance), random_);
    return random_.percent(50) ? test : Test{{instance}};
  }

  /// Those that could refute the clause: without it but like the failures in all else, and with it
  /// but unlike them.
  std::vector<Test> probes_for(const std::string& clause) {
    std::map<std::string, int> shared;
    for (const auto& [other, fact] : samples_[0].facts)
      shared[other] = counts_of(other).is_needed();
    std::array<std::multimap<int, Test>, 2> ranked;
    std::unordered_set<std::uint64_t> seen;
    for (std::size_t tries = 0;
         tries < 8 * kInputsToChooseFrom && seen.size() < kInputsToChooseFrom; ++tries) {
      std::optional<Test> test = candidate();
      const auto fits = [&](const Instance& instance) { return sifter_.maker().fits(instance); };
      if (!test || jury_.has_tried(*test) || !std::ranges::all_of(test->cases, fits) ||
          !is_legal(problem_, *test, workshop_.solver) || !seen.insert(fingerprint(*test)).second)
        continue;
      std::optional<Sample> sample = sample_of(std::move(*test));
      if (!sample) continue;
      int likeness = 0;
      for (const auto& [other, weight] : shared) likeness += weight * sample->facts.contains(other);
      const bool has_it = sample->facts.contains(clause);
      // Every other one is taken as it comes.
      const int rank = seen.size() % 2 == 0 ? 0 : has_it ? likeness + 1 : -likeness - 1;
      ranked[has_it].emplace(rank, std::move(sample->test));
    }
    std::vector<Test> probes;
    for (const bool has_it : {true, false}) {
      auto& tests = ranked[has_it];
      for (std::size_t left = has_it ? kProbesWith : kProbesWithout; left > 0 && !tests.empty();
           --left) {
        auto next = left % 2 == 0 ? tests.find(0) : has_it ? tests.upper_bound(0) : tests.begin();
        probes.push_back(tests.extract(next == tests.end() ? tests.begin() : next).mapped());
      }
    }
    return probes;
  }

  /// Whether most maps have it, so that it tells nothing to say that the failing ones do.
  bool is_commonplace(const std::string& clause) {
    int balance = 0;
    for (int tries = 0; tries < 60; ++tries) {
      Maker& maker = sifter_.maker();
      const std::optional<Instance> instance = maker.make(maker.random_recipe(5 + tries % 3, 6));
      if (const auto sample = instance ? sample_of({{*instance}}) : std::nullopt)
        balance += sample->facts.contains(clause) ? 1 : -1;
    }
    return balance > 0;
  }

  std::optional<Insight> worded(const std::string& clause) {
    const Counts counts = counts_of(clause);
    const Fact& fact = samples_[0].facts.at(clause);
    // The others must be so many that some would fail too, if the fact did not matter.
    const bool is_nearly_enough = 10 * counts.failed_with >= 9 * counts.with;
    if (counts.fit() * counts.without < kFreshFailuresNeeded ||
        3 * counts.failed_without > counts.without ||
        (!is_nearly_enough && fact.weight <= 1 && is_commonplace(clause)))
      return std::nullopt;
    return Insight{fmt::format("It fails {} {}: {} of {} such inputs, and {} of {} others.{}{}",
                               counts.is_enough() ? "whenever" : "only when", clause,
                               counts.failed_with, counts.with,
                               counts.is_needed() ? "none" : std::to_string(counts.failed_without),
                               counts.without, fact.advice.empty() ? "" : " ", fact.advice),
                   "fails when " + clause, fact.place};
  }

  const Trial& failure_;
  Jury& jury_;
  const Problem& problem_;
  Sifter& sifter_;
  Random& random_;
  Mistakes mistakes_;
  Workshop workshop_;
  int most_cells_;
  bool knows_routes_;
  /// The counterexample is the first.
  std::vector<Sample> samples_;
  int time_outs_ = 0;
};

}  // namespace

std::optional<Insight> contrast(const Trial& failure, Jury& jury, Sifter& sifter) {
  return Contrast(failure, jury, sifter).run();
}

}  // namespace gridroute::hunt
