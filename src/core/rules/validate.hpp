// The checks that every query passes once, so that the searches can trust their arguments.
#pragma once

#include <gridroute/custom_rule.hpp>
#include <gridroute/grid.hpp>
#include <gridroute/rules.hpp>

#include "core/walk.hpp"

namespace gridroute::detail {

/// Whole numbers and halves below this are exact in a double.
inline constexpr double kMaxExactCost = 0x1p52;

/// Throws InputError for a cell off the map, a blocked start or a trip without an end, and
/// LimitError for too many targets.
void validate_trip(const Grid& grid, const Trip& trip);

/// Throws InputError if `rule` answered with a mode or a cost that it may not give.
void validate_effect(const CustomRule& rule, int modes, const Effect& effect);

}  // namespace gridroute::detail
