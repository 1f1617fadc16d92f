// Searching without the GIL, and stopping on Ctrl-C.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <tuple>
#include <utility>

#include <gridroute/error.hpp>
#include <gridroute/solve.hpp>

#include "core/knowledge.hpp"
#include "errors.hpp"

namespace gridroute::python {

/// A thread's solver, with the means to stop it.
class Searcher {
 public:
  /// Returns `search(searcher)`, which must not touch Python. Errors name cells as in `frame`.
  template <typename Search>
  static auto run(const Limits& limits, const formats::Frame& frame, const Search& search,
                  const core::Knowledge& knowledge = {}) {
    // It is taken out while in use, since a signal handler may search too.
    std::unique_ptr<Searcher> searcher = std::move(kept());
    if (!searcher || !searcher->has(limits)) searcher = std::make_unique<Searcher>(limits);
    searcher->next_look_ = Clock::now() + kBetweenLooks;
    core::share(searcher->solver_, knowledge);
    std::optional<decltype(search(*searcher))> result;
    try {
      const nb::gil_scoped_release released;
      result.emplace(search(*searcher));
    } catch (const Error& error) {
      if (!searcher->is_interrupted_) raise(error, frame);
    }
    if (searcher->is_interrupted_ || !result) throw nb::python_error();
    core::share(searcher->solver_, nullptr);
    if (searcher->solver_.stats().memory <= kMostKeptBytes) kept() = std::move(searcher);
    return std::move(*result);
  }

  explicit Searcher(const Limits& limits)
      : limits_{limits.max_memory, limits.max_explored, limits.timeout, &should_stop_,
                limits.threads},
        solver_(limits_) {}

  Solver& solver() { return solver_; }
  /// For searches on this thread alone.
  [[nodiscard]] const Limits& limits() const { return limits_; }

  /// Whether a signal handler has raised an exception, which is then left for `run` to throw.
  bool is_interrupted() {
    if (is_interrupted_ || Clock::now() < next_look_) return is_interrupted_;
    const nb::gil_scoped_acquire held;
    is_interrupted_ = PyErr_CheckSignals() != 0;
    next_look_ = Clock::now() + kBetweenLooks;
    return is_interrupted_;
  }

  /// Taking the GIL may mean a wait of 5 ms for another thread.
  static constexpr std::chrono::milliseconds kBetweenLooks{50};

 private:
  using Clock = std::chrono::steady_clock;
  /// Scratch memory makes the next search quicker, but a large one should give its own back.
  static constexpr std::uint64_t kMostKeptBytes = std::uint64_t{64} << 20;

  static std::unique_ptr<Searcher>& kept() {
    thread_local std::unique_ptr<Searcher> searcher;
    return searcher;
  }

  [[nodiscard]] bool has(const Limits& limits) const {
    return std::tie(limits.max_memory, limits.max_explored, limits.timeout, limits.threads) ==
           std::tie(limits_.max_memory, limits_.max_explored, limits_.timeout, limits_.threads);
  }

  std::function<bool()> should_stop_ = [this] { return is_interrupted(); };
  Limits limits_;
  Solver solver_;
  Clock::time_point next_look_;
  bool is_interrupted_ = false;
};

}  // namespace gridroute::python
