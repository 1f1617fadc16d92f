#pragma once

#include <utility>

namespace gridroute::detail {

/// Calls `action()` when the scope ends, also by an exception. It must not throw.
template <class Action>
class OnExit {
 public:
  explicit OnExit(Action action) : action_(std::move(action)) {}
  OnExit(const OnExit&) = delete;
  OnExit& operator=(const OnExit&) = delete;
  ~OnExit() { action_(); }

 private:
  Action action_;
};

}  // namespace gridroute::detail
