// Keeping to a timeout, and to a request to stop, in work of any kind.
#pragma once

#include <chrono>

#include <gridroute/solve.hpp>

namespace gridroute::core {

/// Throws Stopped if the limits' timeout has passed since `began`, or their `should_stop` says so.
void stop_if_due(const Limits& limits, std::chrono::steady_clock::time_point began);

}  // namespace gridroute::core
