// Keeping to a timeout, and to a request to stop, in work of any kind.
#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include <gridroute/solve.hpp>

namespace gridroute::core {

/// Throws Stopped if the limits' timeout has passed since `began`, or their `should_stop` says so.
void stop_if_due(const Limits& limits, std::chrono::steady_clock::time_point began);

/// One span of time for any number of searches, where `Limits::timeout` would start again with
/// each.
class Deadline {
 public:
  /// The time runs from the start of the first search.
  explicit Deadline(Limits limits) : given_(limits) {}
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;

  void restart() { began_.reset(); }
  [[nodiscard]] bool has_passed() const {
    return began_ &&
           std::chrono::duration<double>(std::chrono::steady_clock::now() - *began_).count() >=
               given_.timeout;
  }
  /// For searches that end before this object does.
  [[nodiscard]] Limits limits() const {
    if (given_.timeout == kInfinity) return given_;
    return {given_.max_memory, given_.max_explored, kInfinity, &should_stop_, given_.threads};
  }

 private:
  Limits given_;
  mutable std::optional<std::chrono::steady_clock::time_point> began_;
  std::function<bool()> should_stop_ = [this] {
    if (!began_) began_ = std::chrono::steady_clock::now();
    stop_if_due(given_, *began_);
    return false;
  };
};

}  // namespace gridroute::core
