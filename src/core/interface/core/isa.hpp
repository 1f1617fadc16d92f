// The instruction set that the kernels run on, chosen at run time.
#pragma once

#include <cstdint>
#include <string_view>

namespace gridroute::core {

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

}  // namespace gridroute::core
