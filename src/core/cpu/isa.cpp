#include "cpu/dispatch.hpp"

#include <atomic>
#include <cstdlib>
#include <string>

#include <gridroute/error.hpp>

namespace gridroute::core {
namespace {

std::atomic<Isa>& isa_in_use() {
  static std::atomic<Isa> isa = [] {
    const char* request = std::getenv("GRIDROUTE_ISA");
    return choose_isa(request == nullptr ? "" : request);
  }();
  return isa;
}

}  // namespace

std::string_view name_of(Isa isa) { return isa == Isa::avx2 ? "avx2" : "portable"; }

bool is_supported(Isa isa) {
#ifdef GRIDROUTE_HAS_AVX2
  if (isa == Isa::avx2) {
    // A caller's own static initialiser may run before the one that fills these flags in.
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  }
#endif
  return isa == Isa::portable;
}

Isa choose_isa(std::string_view request) {
  for (const Isa isa : {Isa::avx2, Isa::portable}) {
    if (!request.empty() && request != name_of(isa)) continue;
    if (is_supported(isa)) return isa;
    if (!request.empty()) {
      throw InputError("GRIDROUTE_ISA asks for " + std::string(request) +
                       ", which this processor lacks");
    }
  }
  throw InputError("GRIDROUTE_ISA must be avx2 or portable");
}

Isa active_isa() { return isa_in_use().load(std::memory_order_relaxed); }

void set_active_isa(Isa isa) { isa_in_use().store(isa, std::memory_order_relaxed); }

}  // namespace gridroute::core
