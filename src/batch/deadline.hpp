// One span of time for any number of searches.
#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include <gridroute/solve.hpp>

namespace gridroute::batch {

/// `Limits::timeout` would start again with every search, and a command makes several. Any
/// `should_stop` of the limits is still asked.
class Deadline {
 public:
  /// Passes `limits.timeout` seconds after it is first asked, which any search does as it begins.
  explicit Deadline(Limits limits)
      : limits_(limits), seconds_(limits.timeout), other_stop_(limits.should_stop) {
    limits_.timeout = kInfinity;
    if (seconds_ != kInfinity) limits_.should_stop = &should_stop_;
  }
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;

  void restart() { start_.reset(); }
  [[nodiscard]] bool has_passed() const {
    const Clock::time_point now = Clock::now();
    if (!start_) start_ = now;
    return std::chrono::duration<double>(now - *start_).count() >= seconds_;
  }
  /// For searches that end before this object does.
  [[nodiscard]] Limits limits() const { return limits_; }

 private:
  using Clock = std::chrono::steady_clock;

  Limits limits_;
  double seconds_;
  const std::function<bool()>* other_stop_;
  mutable std::optional<Clock::time_point> start_;
  std::function<bool()> should_stop_ = [this] {
    return has_passed() || (other_stop_ != nullptr && (*other_stop_)());
  };
};

}  // namespace gridroute::batch
