#include "search/workspace.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include <gridroute/error.hpp>

#include "core/costs.hpp"
#include "core/options.hpp"

namespace gridroute::detail {
namespace {

[[noreturn]] void stop(const Message& when) { throw Stopped("the search was stopped " + when); }

}  // namespace

Workspace::Workspace(Limits given) : limits(given), budget(given.max_memory) {
  if (std::isnan(limits.timeout) || limits.timeout < 0) {
    throw InputError(core::mention("timeout") + " must be a number from 0 up");
  }
  restart_limits();
}

void Workspace::restart_limits() {
  work_ = 0;
  const bool may_stop = limits.timeout != kInfinity || limits.should_stop != nullptr;
  next_look_ = may_stop ? 0 : limits.max_explored;
  if (limits.timeout != kInfinity) began_ = std::chrono::steady_clock::now();
}

void Workspace::look_at_limits() {
  if (work_ > limits.max_explored) {
    stop("after " + std::to_string(limits.max_explored) + " states (" +
         core::mention("max-explored") + ")");
  }
  core::stop_if_due(limits, began_);
  next_look_ = std::min(work_ + work_between_looks, limits.max_explored);
}

}  // namespace gridroute::detail

void gridroute::core::stop_if_due(const Limits& limits,
                                  std::chrono::steady_clock::time_point began) {
  if (limits.timeout != kInfinity &&
      std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count() >=
          limits.timeout) {
    detail::stop("after " + cost_text(limits.timeout) + " s (" + core::mention("timeout") + ")");
  }
  if (limits.should_stop != nullptr && *limits.should_stop && (*limits.should_stop)()) {
    detail::stop("on request");
  }
}
