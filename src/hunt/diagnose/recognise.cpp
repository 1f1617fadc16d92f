#include <algorithm>
#include <bitset>
#include <memory>
#include <span>
#include <utility>

#include "hunt/answers.hpp"
#include "hunt/diagnose/diagnose.hpp"
#include "hunt/generate/edit.hpp"

namespace gridroute::hunt {
namespace {

constexpr int kConfirmationsNeeded = 5;
constexpr std::size_t kProbesForMistake = 8;
constexpr std::size_t kProbesForPair = 8;
constexpr std::size_t kHardProbes = 12;
constexpr std::size_t kRandomProbes = 6;
constexpr std::size_t kMostRecordedPasses = 300;
constexpr std::size_t kMostRunsInStage = 80;
constexpr std::size_t kMostCompared = 8;

/// One of the known mistakes that a hypothesis is made of.
struct Half {
  std::size_t index = 0;
  /// In a pair: the inputs on which the other half alone cannot give the program's answer.
  int needed = 0;
};

struct Hypothesis {
  std::vector<Half> halves{};
  MistakePtr mistake{};
  /// The other inputs on which the program is wrong as the mistake can be, and as it must be.
  int confirmations = 0;
  int forced_confirmations = 0;
  /// The habits that, each alone, explain every answer so far.
  std::bitset<Habits::kCount> habits = std::bitset<Habits::kCount>().set();

  [[nodiscard]] bool is_pair() const { return halves.size() > 1; }
};

/// A program's tie-breaks are unknown, so it agrees with a mistake on an input if the mistake gives
/// its answer under any habits. The probes leave habits as little room as they can.
class Inquiry {
 public:
  Inquiry(const Trial& failure, Jury& jury, Sifter& sifter)
      : failure_(failure),
        jury_(jury),
        problem_(jury.problem()),
        sifter_(sifter),
        mistakes_(mistakes_for(problem_)) {}

  Inquest run() {
    const std::size_t failing = failing_case(problem_, failure_);
    const std::unique_ptr<Model> model = model_of(failure_.test.cases[failing], true);
    if (!model) return {};
    for (std::size_t index = 0; index < mistakes_.size(); ++index) {
      standing_.push_back({{{index}}, mistakes_[index]});
    }
    try_hypotheses();
    if (standing_.empty() && !is_cut_short()) {
      suppose_pairs();
      try_hypotheses();
    }
    if (standing_.empty() || is_cut_short()) return {.was_cut_short = is_cut_short()};
    const Hypothesis& best = most_exact();
    const std::string answer = answers_in(problem_, failure_.run.out)[failing];
    return {
        Recognition{best.mistake, best.confirmations,
                    matching_attempt(*best.mistake, *model, failing, answer).value_or(Attempt{})}};
  }

 private:
  [[nodiscard]] bool is_cut_short() const { return time_outs_ >= kMostTimeOuts; }

  void suppose_pairs() {
    for (std::size_t one = 0; one < mistakes_.size(); ++one) {
      for (std::size_t other = one + 1; other < mistakes_.size(); ++other) {
        if (MistakePtr pair = pair_of(problem_, *mistakes_[one], *mistakes_[other])) {
          standing_.push_back({{{one}, {other}}, std::move(pair)});
        }
      }
    }
  }

  /// Leaves standing those that are borne out.
  void try_hypotheses() {
    std::vector<const Trial*> known{&failure_};
    std::size_t passes = 0;
    for (const Trial& trial : jury_.record()) {
      if (trial.test.cases == failure_.test.cases) continue;
      if (trial.fault != Fault::none || ++passes <= kMostRecordedPasses) known.push_back(&trial);
    }
    // A small map refutes most cheaply.
    std::stable_sort(known.begin(), known.end(), [](const Trial* one, const Trial* other) {
      return cells_of(one->test) < cells_of(other->test);
    });
    for (const Trial* trial : known) weigh(*trial);
    for (const auto choose : {&Inquiry::choose_second_faults, &Inquiry::choose_defeats,
                              &Inquiry::choose_between, &Inquiry::choose_rivals}) {
      if (standing_.empty() || is_cut_short()) return;
      (this->*choose)();
      ask();
    }
    std::erase_if(standing_, [&](const Hypothesis& left) { return !is_borne_out(left); });
  }

  [[nodiscard]] bool is_borne_out(const Hypothesis& hypothesis) const {
    const auto is_needed = [&](const Half& half) {
      return half.needed >= (mistakes_[half.index]->shows_on_one_map ? 1 : kConfirmationsNeeded);
    };
    if (hypothesis.is_pair() &&
        !std::all_of(hypothesis.halves.begin(), hypothesis.halves.end(), is_needed)) {
      return false;
    }
    return hypothesis.mistake->shows_on_one_map ||
           (hypothesis.habits.any() ? hypothesis.confirmations : hypothesis.forced_confirmations) >=
               kConfirmationsNeeded;
  }

  std::unique_ptr<Model> model_of(const Instance& instance, bool traces = false) {
    if (cells_of(instance) > kMostCellsModelled) return nullptr;
    return Model::of(problem_, instance, workshop_, traces);
  }

  [[nodiscard]] bool matches(const Attempt& attempt, const Model& model, std::size_t index,
                             std::string_view answer) const {
    return answer == answer_with(problem_, model.puzzle(), index, attempt.figure);
  }

  std::optional<Attempt> matching_attempt(const Mistake& mistake, Model& model, std::size_t index,
                                          std::string_view answer) const {
    for (int number = 0; number < mistake.habits(Habits::kCount); ++number) {
      Attempt attempt = mistake.attempt(model, number);
      if (matches(attempt, model, index, answer)) return attempt;
    }
    return std::nullopt;
  }

  void count_needs(Model& model, std::size_t index, std::string_view answer) {
    std::vector<std::optional<bool>> explains(mistakes_.size());
    for (Hypothesis& pair : standing_) {
      for (std::size_t side = 0; pair.is_pair() && side < 2; ++side) {
        if (pair.halves[side].needed >= kConfirmationsNeeded) continue;
        const std::size_t other = pair.halves[1 - side].index;
        std::optional<bool>& alone = explains[other];
        if (!alone) alone = matching_attempt(*mistakes_[other], model, index, answer).has_value();
        pair.halves[side].needed += *alone ? 0 : 1;
      }
    }
  }

  /// Drops the hypotheses that the trial refutes.
  void weigh(const Trial& trial) {
    if (is_exhaustion(trial.fault)) {
      ++time_outs_;
      return;
    }
    const std::vector<std::string> got = answers_in(problem_, trial.run.out);
    const std::vector<std::string> expected = answers_in(problem_, trial.expected);
    // A route that is illegal, beside the right figures, is no mistake of the search.
    if (!trial.run.succeeded() || got.size() != trial.test.cases.size() ||
        got.size() != expected.size() || (trial.fault != Fault::none && got == expected)) {
      standing_.clear();
    }
    for (std::size_t index = 0; index < got.size() && !standing_.empty(); ++index) {
      const std::unique_ptr<Model> model = model_of(trial.test.cases[index]);
      if (!model) continue;
      for (Hypothesis& hypothesis : standing_) {
        for (int habit = 0; habit < Habits::kCount; ++habit) {
          hypothesis.habits[habit] =
              hypothesis.habits[habit] && (habit == 0 || hypothesis.mistake->has_habits) &&
              matches(hypothesis.mistake->attempt(*model, habit), *model, index, got[index]);
        }
      }
      std::erase_if(standing_, [&](const Hypothesis& hypothesis) {
        return hypothesis.habits.none() &&
               !matching_attempt(*hypothesis.mistake, *model, index, got[index]);
      });
      count_needs(*model, index, got[index]);
      if (got[index] == expected[index] || &trial == &failure_) continue;
      for (Hypothesis& hypothesis : standing_) {
        ++hypothesis.confirmations;
        if (hypothesis.forced_confirmations < kConfirmationsNeeded &&
            always_wrong(*hypothesis.mistake, *model))
          ++hypothesis.forced_confirmations;
      }
    }
  }

  /// Runs the probes chosen since the last call.
  void ask() {
    std::vector<Test> tests;
    for (; asked_ < probes_.size(); ++asked_) {
      Test test{{probes_[asked_]}};
      if (!jury_.has_tried(test) && tests.size() < kMostRunsInStage)
        tests.push_back(std::move(test));
    }
    jury_.hold(std::move(tests), {.hear = [&](const Trial& trial) {
                 weigh(trial);
                 return !standing_.empty() && !is_cut_short();
               }});
  }

  /// Adds up to `wanted` probes for which `suits(model)` holds, from the specimens with `trait`,
  /// the latest bred first, and then from their mirror images.
  template <class Suits>
  void choose(Trait trait, std::size_t wanted, const Suits& suits) {
    constexpr int kMostLooks = 120;
    const std::vector<SpecimenPtr>& bred = sifter_.pool().specimens();
    const std::vector<SpecimenPtr> latest_first(bred.rbegin(), bred.rend());
    for (int symmetry = 0, looks = 0; symmetry < 8; ++symmetry) {
      for (const SpecimenPtr& specimen : latest_first) {
        if (!specimen->has(trait)) continue;
        if (wanted == 0 || ++looks > kMostLooks) return;
        Instance instance = turned(problem_, specimen->instance, symmetry);
        if (!sifter_.maker().fits(instance) || !problems::is_valid(problem_, instance) ||
            std::find(probes_.begin(), probes_.end(), instance) != probes_.end()) {
          continue;
        }
        if (const std::unique_ptr<Model> model = model_of(instance); model && suits(*model)) {
          probes_.push_back(std::move(instance));
          --wanted;
        }
      }
    }
  }

  static bool always_wrong(const Mistake& mistake, Model& model) {
    const std::vector<Cost> answers = answers_of(mistake, model);
    return std::find(answers.begin(), answers.end(), model.figure()) == answers.end();
  }

  static bool never_agree(const Mistake& one, const Mistake& other, Model& model) {
    const std::vector<Cost> ours = answers_of(one, model);
    const std::vector<Cost> theirs = answers_of(other, model);
    return std::find_first_of(ours.begin(), ours.end(), theirs.begin(), theirs.end()) == ours.end();
  }

  /// Any pair fits so far if one of its halves does, so every mistake is given a chance to show.
  void choose_second_faults() {
    for (std::size_t index = 0; standing_.front().is_pair() && index < mistakes_.size(); ++index) {
      choose(mistake_trait(TraitKind::defeats, index), 2, [](Model& /*model*/) { return true; });
      const SpecimenPtr smallest =
          sifter_.pool().smallest_with(mistake_trait(TraitKind::defeats, index));
      if (smallest) probes_.push_back(smallest->instance);
    }
  }

  void choose_defeats() {
    for (const Hypothesis& hypothesis : standing_) {
      for (std::size_t side = 0; side < hypothesis.halves.size(); ++side) {
        if (probes_.size() - asked_ >= kMostRunsInStage) return;
        const auto tells = [&](Model& model) {
          return hypothesis.is_pair()
                     ? never_agree(*hypothesis.mistake,
                                   *mistakes_[hypothesis.halves[1 - side].index], model)
                     : always_wrong(*hypothesis.mistake, model);
        };
        const std::size_t index = hypothesis.halves[side].index;
        const std::size_t before = probes_.size();
        const std::size_t wanted =
            hypothesis.is_pair()
                ? std::max(1, kConfirmationsNeeded + 1 - hypothesis.halves[side].needed)
                : std::max<std::size_t>(3, kProbesForMistake / standing_.size());
        choose(mistake_trait(TraitKind::defeats, index), wanted, tells);
        if (probes_.size() >= before + wanted) continue;
        choose(mistake_trait(TraitKind::may_defeat, index), 2 * kProbesForMistake,
               [&](Model& model) { return !hypothesis.is_pair() || tells(model); });
      }
    }
  }

  void choose_between() {
    const std::span compared(standing_.data(), std::min(standing_.size(), kMostCompared));
    for (const Hypothesis& one : compared) {
      for (const Hypothesis& other : compared) {
        for (const Half& half : one.halves) {
          if (one.mistake->id == other.mistake->id || probes_.size() - asked_ >= kMostRunsInStage)
            continue;
          choose(mistake_trait(TraitKind::may_defeat, half.index),
                 kProbesForPair / one.halves.size(), [&](Model& model) {
                   return answers_of(*one.mistake, model) != answers_of(*other.mistake, model);
                 });
        }
      }
    }
  }

  /// The leading hypothesis must also hold where it is right, and on maps not bred for it.
  void choose_rivals() {
    const Hypothesis& leader = standing_.front();
    choose(mistake_trait(TraitKind::defeats, leader.halves[0].index), kProbesForMistake / 2,
           [&](Model& model) { return always_wrong(*leader.mistake, model); });
    for (std::size_t rival = 0; rival < mistakes_.size(); ++rival) {
      choose(mistake_trait(TraitKind::defeats, rival), 1,
             [&](Model& model) { return !always_wrong(*leader.mistake, model); });
    }
    for (std::size_t count = 0; count < kHardProbes; ++count) {
      if (const auto hard = sifter_.pool().take_most_telling()) probes_.push_back(hard->instance);
    }
    Maker& maker = sifter_.maker();
    for (std::size_t count = 0; count < kRandomProbes; ++count) {
      Recipe recipe = maker.random_recipe(7 + static_cast<int>(count), 10);
      recipe.marks = recipe.numbers = Plenty::few;
      if (count == 0) recipe = {7, 10, {Texture::noise, 100}, Plenty::few, Plenty::few, false};
      if (std::optional<Instance> instance = maker.make(recipe)) probes_.push_back(*instance);
    }
  }

  /// Of those that fit, the one that leaves the least to habits.
  const Hypothesis& most_exact() {
    std::vector<std::size_t> room(standing_.size());
    for (const Instance& probe : probes_) {
      const std::unique_ptr<Model> model = standing_.size() > 1 ? model_of(probe) : nullptr;
      for (std::size_t index = 0; model && index < standing_.size(); ++index) {
        room[index] += answers_of(*standing_[index].mistake, *model).size();
      }
    }
    return standing_[std::min_element(room.begin(), room.end()) - room.begin()];
  }

  const Trial& failure_;
  Jury& jury_;
  const Problem& problem_;
  Sifter& sifter_;
  Mistakes mistakes_;
  Workshop workshop_;
  std::vector<Hypothesis> standing_;
  std::vector<Instance> probes_;
  std::size_t asked_ = 0;
  int time_outs_ = 0;
};

}  // namespace

Inquest recognise(const Trial& failure, Jury& jury, Sifter& sifter) {
  if (failure.fault != Fault::wrong_answer) return {};
  return Inquiry(failure, jury, sifter).run();
}

}  // namespace gridroute::hunt
