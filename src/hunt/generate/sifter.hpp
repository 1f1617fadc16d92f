// Breeding small instances in process, and keeping those that would tell most about a program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <unordered_set>
#include <vector>

#include "hunt/generate/maker.hpp"
#include "hunt/model/traits.hpp"

namespace gridroute::hunt {

struct Specimen {
  Instance instance{};
  std::vector<Trait> traits{};

  [[nodiscard]] bool has(Trait trait) const;
};
using SpecimenPtr = std::shared_ptr<const Specimen>;

/// The instances kept so far: for each trait, the first few that have it and every smaller or
/// richer one after them. Copying is cheap.
class Pool {
 public:
  void offer(const SpecimenPtr& specimen);

  [[nodiscard]] const std::vector<SpecimenPtr>& specimens() const { return specimens_; }
  [[nodiscard]] bool has(Trait trait) const { return record_of_.contains(trait); }
  /// Null if no specimen has the trait.
  [[nodiscard]] SpecimenPtr smallest_with(Trait trait) const;
  /// A specimen to breed from. Rare traits and known mistakes are favoured.
  [[nodiscard]] SpecimenPtr parent(Random& random) const;
  struct Pick {
    Instance instance;
    /// Source::mistake or Source::hard, whichever did more for its choice.
    Source source;
  };
  /// The untaken specimen whose traits have been taken least often, if any is left.
  [[nodiscard]] std::optional<Pick> take_most_telling();

 private:
  struct Record {
    Trait trait = 0;
    int sightings = 0;
    int times_taken = 0;
    std::vector<std::size_t> holders{};
    std::size_t smallest = 0;
    std::size_t richest = 0;
  };

  std::vector<SpecimenPtr> specimens_;
  /// For each specimen, the records of its traits; emptied when it is taken.
  std::vector<std::vector<std::size_t>> untaken_;
  std::vector<Record> records_;
  std::map<Trait, std::size_t> record_of_;
  std::vector<std::size_t> mistake_records_;
};

class Sifter {
 public:
  Sifter(const Problem& problem, std::uint64_t seed, std::optional<int> longest_side,
         Pool pool = {});

  [[nodiscard]] Pool& pool() { return pool_; }
  [[nodiscard]] Maker& maker() { return maker_; }

  /// Null if the instance is invalid, or too large to be analysed.
  [[nodiscard]] SpecimenPtr examine(const Instance& instance);
  /// A random small instance, or a mutant of one from the pool.
  [[nodiscard]] std::optional<Instance> candidate();
  /// Examines candidates and offers them to the pool. `effort` counts states searched, so the
  /// result does not depend on the machine.
  void sift(std::int64_t effort);
  /// Goes on until each known mistake has a specimen that defeats it, or the effort is spent. Most
  /// candidates are tried against the missing ones alone, which is several times quicker.
  void pursue_undefeated(std::int64_t effort);
  /// The effort spent so far.
  [[nodiscard]] std::int64_t effort() const { return effort_; }

 private:
  /// Calls `use` with the instance's model, unless it is invalid or too large to be analysed.
  void with_model(const Instance& instance, const std::function<void(Model&)>& use);
  void consider(const Instance& instance);
  /// Offers the pool ever smaller maps on which the mistake shows.
  void whittle(Instance instance, const Mistake& mistake);

  Maker maker_;
  Mistakes mistakes_;
  Workshop workshop_;
  Pool pool_;
  std::unordered_set<std::uint64_t> considered_;
  std::int64_t effort_ = 0;
  /// Candidates have sides of up to this, border included.
  int side_;
};

/// The pool that a hunt or a test set starts from.
[[nodiscard]] Pool first_pool(const Problem& problem, std::uint64_t seed,
                              std::optional<int> longest_side, int thoroughness = 1);

}  // namespace gridroute::hunt
