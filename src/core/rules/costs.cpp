#include "core/costs.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include <gridroute/custom_rule.hpp>

#include "grid/planes.hpp"

namespace gridroute::core {

bool prices_steps(const Grid& grid, const Rules& rules) {
  const detail::Relief& relief = detail::GridPlanes::read(grid).relief;
  return rules.max_slope != kInfinity || rules.climb_cost != 0 || rules.pace != Pace::even ||
         !relief.ways.empty() || (rules.cell_size ? rules.cell_size != 1 : !relief.sizes.empty());
}

bool has_real_prices(const Grid& grid, const Rules& rules) {
  using detail::is_fraction;
  const detail::GridData& data = detail::GridPlanes::read(grid);
  const detail::Relief& relief = data.relief;
  const auto [width, height] = rules.cell_size ? CellSize{*rules.cell_size, 1} : relief.size_in(0);
  return is_fraction(rules.step_cost) || is_fraction(rules.turn_cost) ||
         (rules.breaks > 0 && is_fraction(rules.break_cost)) ||
         (!data.portals.groups.empty() && is_fraction(rules.portal_cost)) ||
         (data.closing_cells != 0 && is_fraction(rules.period.value_or(0))) ||
         rules.diagonal == Diagonal::sixteen || rules.pace != Pace::even || !relief.ways.empty() ||
         is_fraction(width) || is_fraction(height) ||
         (!rules.cell_size && relief.sizes.size() > 1) ||
         (rules.climb_cost != 0 &&
          (is_fraction(rules.climb_cost) || relief.has_fractional_heights));
}

bool costs_are_exact(const Grid& grid, const Rules& rules) {
  return !has_real_prices(grid, rules) && rules.diagonal != Diagonal::octile &&
         !detail::GridPlanes(grid).has_fractions() &&
         std::ranges::none_of(rules.custom, &CustomRule::has_real_costs);
}

double with_tolerance(double cost, const Grid& grid, const Rules& rules) {
  return costs_are_exact(grid, rules) ? cost : cost * (1 + kTolerance);
}

double closing_margin(const Grid& grid, const Rules& rules) {
  return 1 / with_tolerance(1, grid, rules);
}

std::string fixed_text(double number, std::optional<int> decimals) {
  std::array<char, 400> digits;  // Room for any double.
#ifdef __EMSCRIPTEN__
  // The tables of to_chars would be a third of the npm package.
  for (int count = decimals.value_or(0);; ++count) {
    std::snprintf(digits.data(), digits.size(), "%.*f", count, number);
    if (decimals || std::isnan(number) || std::strtod(digits.data(), nullptr) == number)
      return digits.data();
  }
#else
  char* const end = digits.data() + digits.size();
  const auto format = std::chars_format::fixed;
  return {digits.data(), (decimals ? std::to_chars(digits.data(), end, number, format, *decimals)
                                   : std::to_chars(digits.data(), end, number, format))
                             .ptr};
#endif
}

std::string cost_text(double cost) {
  int decimals = 3;
  for (double size = std::abs(cost); size != 0 && size < 0.1; size *= 10) ++decimals;
  std::string text = fixed_text(cost, decimals);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

}  // namespace gridroute::core
