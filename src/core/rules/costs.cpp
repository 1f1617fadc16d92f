#include "core/costs.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <gridroute/custom_rule.hpp>

#include "grid/planes.hpp"

namespace gridroute::core {

bool costs_are_exact(const Grid& grid, const Rules& rules) {
  return rules.diagonal != Diagonal::octile && !detail::GridPlanes(grid).has_fractions() &&
         std::ranges::none_of(rules.custom, &CustomRule::has_real_costs);
}

double with_tolerance(double cost, const Grid& grid, const Rules& rules) {
  return costs_are_exact(grid, rules) ? cost : cost * (1 + 1e-9);
}

double closing_margin(const Grid& grid, const Rules& rules) {
  return 1 / with_tolerance(1, grid, rules);
}

std::string cost_text(double cost) {
  int decimals = 3;
  for (double size = std::abs(cost); size != 0 && size < 0.1; size *= 10) ++decimals;
  std::array<char, 340> buffer{};
  char* const end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), cost,
                                  std::chars_format::fixed, decimals)
                        .ptr;
  std::string text(buffer.data(), end);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

}  // namespace gridroute::core
