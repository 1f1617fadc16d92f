// From a failing input to the smallest one that fails in the same way.
#pragma once

#include <functional>

#include "hunt/generate/sifter.hpp"
#include "hunt/judge/jury.hpp"

namespace gridroute::hunt {

inline constexpr double kDefaultShrinkSeconds = 5;

/// The result is the same from run to run unless the time runs out. A program that was too slow
/// may turn out to be wrong, and then that is returned. `progress` gets the share of the time used
/// and the cells left, from any thread.
[[nodiscard]] Trial shrink(Trial failure, Jury& jury, Sifter& sifter, double seconds,
                           const std::function<void(double, int)>& progress);

}  // namespace gridroute::hunt
