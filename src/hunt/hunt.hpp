// The whole hunt: find a failing input, shrink it, and say why it fails.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "hunt/diagnose/diagnose.hpp"
#include "hunt/judge/jury.hpp"
#include "hunt/shrink/shrink.hpp"

namespace gridroute::hunt {

inline constexpr double kDefaultHuntSeconds = 10;

struct Plan {
  std::uint64_t seed = 0;
  /// For finding. No run starts later, but those under way may use their time limit.
  double seconds = kDefaultHuntSeconds;
  /// Stop after this many inputs, even with time left.
  std::optional<std::int64_t> most_inputs{};
  double shrink_seconds = kDefaultShrinkSeconds;
  std::optional<int> longest_side{};
  /// These are tried first, and do not count against `most_inputs`.
  std::vector<Test> given{};
  /// Gets the share of a stage that is done, and a few words. It is called from any thread.
  std::function<void(double, std::string_view)> progress = [](double, std::string_view) {};
};

struct Finding {
  /// Up to and including the first wrong answer or crash.
  Coverage coverage{};
  /// Failures that did not recur when their input was run again.
  int unrepeated = 0;
  /// A run passed the time limit, but the machine was too busy to tell whether it would alone.
  bool was_too_busy = false;
  /// The longest run that passed.
  double slowest = 0;
  std::optional<Trial> failure{};
};

struct Report : Finding {
  /// The size of the failing input before it was shrunk.
  int first_cells = 0;
  std::optional<Recognition> recognition{};
  /// The recognised mistake's explanation, or else the symptoms; may be empty.
  std::string diagnosis{};
  std::vector<Insight> findings{};
  /// After a pass: the known mistakes, and those that the inputs tried would surely have shown.
  int mistakes = 0;
  int mistakes_ruled_out = 0;
  /// The search for the cause did not end. The diagnosis says why.
  bool was_cut_short = false;
};

/// The first input of `next` that the program gets wrong or crashes on; failing that, the first on
/// which it ran out of time or memory.
[[nodiscard]] Finding find_failure(Jury& jury, const std::function<std::optional<Test>()>& next,
                                   const Plan& plan);

/// The pool that a hunt starts from. It takes no more than half the plan's seconds.
[[nodiscard]] Pool pool_for(const Problem& problem, const Plan& plan);

/// The first sifting counts against the plan's seconds.
[[nodiscard]] Report run_hunt(Jury& jury, const Plan& plan);
/// The same, with a pool that was sifted before.
[[nodiscard]] Report run_hunt(Jury& jury, Pool pool, const Plan& plan);

}  // namespace gridroute::hunt
