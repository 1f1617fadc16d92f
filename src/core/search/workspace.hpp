// What a solver keeps between queries.
#pragma once

#include <chrono>
#include <memory>
#include <utility>
#include <vector>

#include <gridroute/solve.hpp>

#include "core/stopping.hpp"
#include "search/memory.hpp"

namespace gridroute::detail {

class Knowledge;

struct Workspace {
  explicit Workspace(Limits given);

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

  /// Starts the clock and the count of work afresh.
  void restart_limits();

  /// Takes over the clock and the count of another.
  void go_on_from(const Workspace& other) {
    began_ = other.began_;
    work_ = other.work_;
  }

  /// The states explored since the limits were restarted.
  [[nodiscard]] std::uint64_t work() const { return work_; }

  /// Counts explored states, and throws Stopped if the limits say so.
  void count(std::uint64_t states) {
    stats.explored += states;
    if ((work_ += states) >= next_look_) [[unlikely]]
      look_at_limits();
  }
  /// The same for a general kernel, which also gives up as if out of memory once `spent` passes
  /// `most_states`.
  void spend(std::uint64_t states) {
    count(states);
    if ((spent += states) > most_states) throw OutOfBudget{};
  }
  /// For work that takes as long as so many states, but explores none.
  void pass_time(std::uint64_t states) {
    if ((other_work_ += states) < work_between_looks) return;
    other_work_ = 0;
    core::stop_if_due(limits, began_);
  }

  Limits limits;
  MemoryBudget budget;
  Stats stats;
  std::uint64_t spent = 0;
  std::uint64_t most_states = UINT64_MAX;
  /// That of the planner which this works for, if any.
  std::shared_ptr<Knowledge> knowledge;
  /// The work that a planner might have spared, in about the time that tiles take for a state.
  std::uint64_t effort = 0;
  /// Whether landmarks spared much of it.
  bool was_well_guided = false;
  /// The search may wait for a long time in `should_stop`, and so must keep nobody waiting.
  bool may_pause = false;
  /// The slowest kernels take a millisecond or two for so many states.
  std::uint64_t work_between_looks = 4096;

 private:
  void look_at_limits();

  // Its address names a type, without run-time type information, which games often turn off.
  template <class Scratch>
  static inline char kTag = 0;

  std::vector<std::pair<const void*, std::shared_ptr<void>>> scratches_;
  std::uint64_t work_ = 0;
  std::uint64_t other_work_ = 0;
  std::uint64_t next_look_ = 0;
  std::chrono::steady_clock::time_point began_;
};

}  // namespace gridroute::detail
