// What a solver keeps between queries.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include <gridroute/solve.hpp>

#include "search/memory.hpp"

namespace gridroute::detail {

struct Workspace {
  explicit Workspace(Limits limits) : budget(limits.max_memory) {}

  /// A kernel's scratch memory, built from the budget on first use.
  template <class Scratch>
  Scratch& scratch() {
    const void* const tag = &kTag<Scratch>;
    for (const auto& [owner, memory] : scratches_) {
      if (owner == tag) return *static_cast<Scratch*>(memory.get());
    }
    auto created = std::make_shared<Scratch>(budget);
    scratches_.emplace_back(tag, created);
    return *created;
  }

  /// Frees all scratch memory. A search that threw may have left it in any state.
  void discard_scratch() noexcept { scratches_.clear(); }

  /// Counts settled states, and gives up as if out of memory once they pass `most_states`.
  void spend(std::uint64_t states) {
    stats.explored += states;
    if (stats.explored > most_states) throw OutOfBudget{};
  }

  MemoryBudget budget;
  Stats stats;
  std::uint64_t most_states = UINT64_MAX;

 private:
  // Its address names a type, without run-time type information, which games often turn off.
  template <class Scratch>
  static inline char kTag = 0;

  std::vector<std::pair<const void*, std::shared_ptr<void>>> scratches_;
};

}  // namespace gridroute::detail
