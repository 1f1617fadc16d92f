// Guessing which inputs a program will fail on, from those that it has passed and failed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "hunt/generate/sifter.hpp"
#include "hunt/judge/jury.hpp"

namespace gridroute::hunt {

/// A trait is suspect if the failing inputs have it and the passing ones do not. The guesses only
/// order the inputs to try; nothing is reported on their word.
class Suspicion {
 public:
  explicit Suspicion(Sifter& sifter) : sifter_(sifter) {}

  /// Takes in the trials that were added to `record` since the last call.
  void learn(const std::vector<Trial>& record);
  /// Higher is likelier to fail.
  [[nodiscard]] std::int64_t score(const Test& test);
  /// Breeds instances of fewer than `cells` cells towards the suspect traits. Returns all that it
  /// has bred so far, the likeliest first.
  [[nodiscard]] std::vector<SpecimenPtr> breed_below(int cells, std::int64_t effort);

 private:
  struct Tally {
    int failed = 0;
    int passed = 0;
  };

  [[nodiscard]] std::int64_t score(const Specimen& specimen) const;

  Sifter& sifter_;
  std::map<Trait, Tally> tallies_;
  int failures_ = 0;
  std::size_t learned_ = 0;
  std::vector<SpecimenPtr> stock_;
  std::unordered_set<std::uint64_t> bred_;
};

}  // namespace gridroute::hunt
