// Counts what `malloc`, `calloc` and `new` really hand out, for tests and benchmarks on Linux.
#pragma once

#include <cstdint>
#include <functional>

namespace gridroute {

/// The most bytes that `work` held at once. No other thread may run meanwhile.
std::uint64_t peak_heap_of(const std::function<void()>& work);

}  // namespace gridroute
