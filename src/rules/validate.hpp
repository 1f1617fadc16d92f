// The checks that every query passes once, so that the searches can trust their arguments.
#pragma once

#include <gridroute/grid.hpp>
#include <gridroute/rules.hpp>

namespace gridroute::detail {

/// Whole numbers and halves below this are exact in a double.
inline constexpr double kMaxExactCost = 0x1p52;

/// Throws InputError for senseless or contradictory rules, or costs that could overflow.
void validate_rules(const Grid& grid, const Rules& rules);

/// Throws InputError for a cell off the map, a blocked start or a trip without an end, and
/// LimitError for too many targets.
void validate_trip(const Grid& grid, const Trip& trip);

}  // namespace gridroute::detail
