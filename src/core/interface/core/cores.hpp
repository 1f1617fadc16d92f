#pragma once

#include <sched.h>

#include <algorithm>
#include <thread>

#include <gridroute/solve.hpp>

namespace gridroute::core {

#ifdef __wasm__
inline constexpr bool kHasThreads = false;
#else
inline constexpr bool kHasThreads = true;
#endif

/// The cores that this process may run on, which in a container are fewer than the machine has.
[[nodiscard]] inline int usable_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

[[nodiscard]] inline unsigned threads_for(const Limits& limits) {
  return limits.threads == 0 ? usable_cores() : limits.threads;
}

}  // namespace gridroute::core
