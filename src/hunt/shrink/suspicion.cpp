#include "hunt/shrink/suspicion.hpp"

#include <algorithm>

#include "hunt/generate/edit.hpp"

namespace gridroute::hunt {
namespace {

constexpr int kMostCellsExamined = 150;
/// Of a long run of passes, only the first are examined.
constexpr std::size_t kMostPassesAtOnce = 150;
constexpr std::size_t kParents = 24;

struct Ranked {
  std::int64_t score;
  SpecimenPtr specimen;
};

bool likelier(const Ranked& a, const Ranked& b) {
  return a.score != b.score ? a.score > b.score
                            : cells_of(a.specimen->instance) < cells_of(b.specimen->instance);
}

}  // namespace

void Suspicion::learn(const std::vector<Trial>& record) {
  if (stock_.empty()) stock_ = sifter_.pool().specimens();
  for (const std::size_t first = learned_; learned_ < record.size(); ++learned_) {
    const Trial& trial = record[learned_];
    const bool failed = trial.fault != Fault::none;
    if (failed ? trial.test.cases.size() > 1 : learned_ - first > kMostPassesAtOnce) continue;
    for (const Instance& instance : trial.test.cases) {
      if (cells_of(instance) > kMostCellsExamined) continue;
      const SpecimenPtr specimen = sifter_.examine(instance);
      if (!specimen) continue;
      for (const Trait trait : specimen->traits) {
        ++(failed ? tallies_[trait].failed : tallies_[trait].passed);
      }
      if (!failed) continue;
      ++failures_;
      stock_.push_back(specimen);
    }
  }
}

std::int64_t Suspicion::score(const Specimen& specimen) const {
  constexpr std::int64_t kOne = 256;
  std::int64_t total = 0;
  for (const Trait trait : specimen.traits) {
    const auto entry = tallies_.find(trait);
    if (entry == tallies_.end() || entry->second.failed == 0) continue;
    const auto [failed, passed] = entry->second;
    const std::int64_t recall = kOne * failed / failures_;
    const std::int64_t precision = kOne * failed / (failed + passed);
    const std::int64_t weight = kind_of(trait) <= TraitKind::may_defeat ? 8 : 1;
    total += weight * recall * recall * recall * precision * precision;
  }
  return total;
}

std::int64_t Suspicion::score(const Test& test) {
  std::int64_t highest = 0;
  for (const Instance& instance : test.cases) {
    if (failures_ == 0 || cells_of(instance) > kMostCellsExamined) continue;
    if (const SpecimenPtr specimen = sifter_.examine(instance)) {
      highest = std::max(highest, score(*specimen));
    }
  }
  return highest;
}

std::vector<SpecimenPtr> Suspicion::breed_below(int cells, std::int64_t effort) {
  Maker& maker = sifter_.maker();
  Random& random = maker.random();
  // Two herds: a likely failure that is still too large may be one cut from a small one.
  std::array<std::vector<Ranked>, 2> herds;
  const auto admit = [&](const SpecimenPtr& specimen) {
    const int size = cells_of(specimen->instance);
    if (size > cells + cells / 2 + 2) return;
    std::vector<Ranked>& herd = herds[size < cells ? 0 : 1];
    const Ranked ranked{score(*specimen), specimen};
    // Newcomers go before their equals, so that the herd drifts across plateaus.
    herd.insert(std::lower_bound(herd.begin(), herd.end(), ranked, likelier), ranked);
  };
  for (const SpecimenPtr& specimen : stock_) admit(specimen);

  const std::int64_t end = sifter_.effort() + effort;
  for (std::int64_t tries = effort / 200; tries > 0 && sifter_.effort() < end; --tries) {
    const std::vector<Ranked>& herd = herds[random.below(2)];
    if (herd.empty()) continue;
    const Instance child =
        mutated(maker.problem(),
                herd[random.below(std::min(herd.size(), kParents))].specimen->instance, random);
    if (cells_of(child) > cells + cells / 4 || !bred_.insert(fingerprint(child)).second) continue;
    if (const SpecimenPtr specimen = sifter_.examine(child)) admit(specimen);
  }

  stock_.clear();
  constexpr std::size_t kMostKept = 600;
  for (std::vector<Ranked>& herd : herds) {
    herd.resize(std::min(herd.size(), kMostKept));
    for (const Ranked& ranked : herd) stock_.push_back(ranked.specimen);
  }
  return {stock_.begin(), stock_.begin() + static_cast<std::ptrdiff_t>(herds[0].size())};
}

}  // namespace gridroute::hunt
