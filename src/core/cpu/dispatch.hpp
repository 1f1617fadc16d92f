// Running a kernel on the active instruction set.
//
// A kernel is written once, as a function template whose hot path is always inlined.
// `on_active_isa` inlines it into one wrapper compiled for AVX2 and into one compiled for the
// baseline. No file needs special flags, so AVX2 code cannot leak into a shared inline function.
#pragma once

#include "core/isa.hpp"

#if defined(__x86_64__)
#define GRIDROUTE_HAS_AVX2 1
#define GRIDROUTE_TARGET_AVX2 gnu::target("avx2,bmi,bmi2,popcnt")
#endif

/// For lambdas, which take no attribute in the usual place.
#define GRIDROUTE_INLINE __attribute__((always_inline))

namespace gridroute::detail {

using core::Isa;

#ifdef GRIDROUTE_HAS_AVX2
template <class Kernel>
[[GRIDROUTE_TARGET_AVX2]] auto run_on_avx2(Kernel& kernel) {
  return kernel.template run<Isa::avx2>();
}
#endif

/// Calls `kernel.run<isa>()`, compiled for the active set.
template <class Kernel>
auto on_active_isa(Kernel& kernel) {
#ifdef GRIDROUTE_HAS_AVX2
  if (core::active_isa() == Isa::avx2) return run_on_avx2(kernel);
#endif
  return kernel.template run<Isa::portable>();
}

}  // namespace gridroute::detail
