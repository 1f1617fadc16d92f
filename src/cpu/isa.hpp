// Choosing an instruction set at run time.
//
// A kernel is written once, as a function template whose hot path is always inlined.
// `on_active_isa` inlines it into one wrapper compiled for AVX2 and into one compiled for the
// baseline. No file needs special flags, so AVX2 code cannot leak into a shared inline function.
#pragma once

#include <cstdint>
#include <string_view>

#if defined(__x86_64__)
#define GRIDROUTE_HAS_AVX2 1
#define GRIDROUTE_TARGET_AVX2 gnu::target("avx2,bmi,bmi2,popcnt")
#endif

namespace gridroute::detail {

enum class Isa : std::uint8_t { portable, avx2 };

[[nodiscard]] std::string_view name_of(Isa isa);
[[nodiscard]] bool is_supported(Isa isa);

/// The set that `request` names, or the best supported one if it is empty.
/// Throws InputError for an unknown name or a set that this processor lacks.
[[nodiscard]] Isa choose_isa(std::string_view request);

/// The set in use, chosen on first use from the environment variable GRIDROUTE_ISA.
[[nodiscard]] Isa active_isa();

/// For tests and benchmarks that compare the sets in one process. `isa` must be supported.
void set_active_isa(Isa isa);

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
  if (active_isa() == Isa::avx2) return run_on_avx2(kernel);
#endif
  return kernel.template run<Isa::portable>();
}

}  // namespace gridroute::detail
