// Comparing and printing costs.
#pragma once

#include <optional>
#include <string>

#include <gridroute/grid.hpp>
#include <gridroute/rules.hpp>

namespace gridroute::core {

/// Whether slopes, cell sizes or the grid's step prices have a part in what a step costs.
[[nodiscard]] bool prices_steps(const Grid& grid, const Rules& rules);

/// Whether those or the rules' own amounts may make a cost that is not whole.
[[nodiscard]] bool has_real_prices(const Grid& grid, const Rules& rules);

/// A slope counts as within `Rules::max_slope` up to this factor, so that rounding never decides.
inline constexpr double kSlopeMargin = 1 + 1e-9;
/// Tobler's exponent stops here, at a slope of 143, so that costs stay finite.
inline constexpr double kSteepestExponent = 500;

/// Whether every cost is exact. Only then does a best route also have the fewest breaks.
[[nodiscard]] bool costs_are_exact(const Grid& grid, const Rules& rules);

/// Inexact costs count as equal within this, relatively.
inline constexpr double kTolerance = 1e-9;

/// The greatest cost that counts as equal to `cost`.
[[nodiscard]] double with_tolerance(double cost, const Grid& grid, const Rules& rules);

/// A walker is in time if it arrives before a closing time multiplied by this. With inexact costs
/// it is a little under 1, so that rounding never decides a dead heat.
[[nodiscard]] double closing_margin(const Grid& grid, const Rules& rules);

/// Never with an exponent. Without `decimals`, it is the shortest that reads back as the number.
[[nodiscard]] std::string fixed_text(double number, std::optional<int> decimals = {});

/// A cost for people: a whole number in full, any other to three decimals or three digits.
[[nodiscard]] std::string cost_text(double cost);

}  // namespace gridroute::core
