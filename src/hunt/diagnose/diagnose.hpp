// Saying why a program fails, and no more than the evidence bears.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "hunt/generate/sifter.hpp"
#include "hunt/judge/jury.hpp"

namespace gridroute::hunt {

/// A known mistake, or a pair of them, that explains every answer that the program gave.
struct Recognition {
  MistakePtr mistake{};
  /// The other inputs on which the program is wrong just as the mistake is.
  int confirmations = 0;
  /// The mistake's route on the failing case.
  Attempt attempt{};
};

/// Known mistakes are tried on maps of up to this size.
inline constexpr int kMostCellsModelled = 200;

/// An inquiry gives up after so many runs out of time or memory.
inline constexpr int kMostTimeOuts = 3;

struct Inquest {
  std::optional<Recognition> recognition{};
  /// The program ran out of time or memory on too many of the inputs.
  bool was_cut_short = false;
};

/// Runs the program on inputs chosen to tell the known mistakes apart. Their number is bounded, and
/// does not depend on the clock.
[[nodiscard]] Inquest recognise(const Trial& failure, Jury& jury, Sifter& sifter);

/// What an experiment has shown, and fresh inputs have confirmed.
struct Insight {
  /// With the counts that support it.
  std::string sentence{};
  /// A few words that programs with the same fault share; empty if it tells too little for that.
  std::string heading{};
  /// On the failing case.
  std::optional<Cell> place{};
};

/// Up to `count` random maps, whose sides grow from `least` to `most`.
[[nodiscard]] std::vector<Test> plain_maps(Maker& maker, int count, int least, int most);

/// Each runs the program on a bounded number of inputs.
using Experiment = std::optional<Insight>(const Trial& failure, Jury& jury, Sifter& sifter);
Experiment contrast, explosion, by_size, by_frequency, by_error, first_wrong_step, by_direction;

/// The program's answer to a case less the right one, where they differ in one number. No route
/// counts as infinite.
[[nodiscard]] std::optional<double> excess_of(const Problem& problem, const Trial& failure);

/// Says so if the program gives the same output whatever its input; otherwise empty. It may run it
/// a few more times. Throws InputError if it seems to read a file that it was not given.
[[nodiscard]] std::string deafness(const Trial& failure, Jury& jury, Maker& maker);

/// What can be seen of the failure without a guess at its cause; empty if nothing.
[[nodiscard]] std::string symptoms(const Problem& problem, const Trial& failure);

/// "wrong_answer", "crash" or "time_limit".
[[nodiscard]] std::string_view verdict_name(const Trial& failure);
/// The verdict for people, with its particulars.
[[nodiscard]] std::string verdict_words(const Trial& failure, const Allowance& allowance);

/// The first case that the program gets wrong.
[[nodiscard]] std::size_t failing_case(const Problem& problem, const Trial& failure);

}  // namespace gridroute::hunt
