#include "core/costs.hpp"

#include <array>
#include <charconv>

namespace gridroute::core {

bool costs_are_exact(const Grid&, const Rules& rules) { return rules.diagonal != Diagonal::octile; }

double with_tolerance(double cost, const Grid& grid, const Rules& rules) {
  return costs_are_exact(grid, rules) ? cost : cost * (1 + 1e-9);
}

std::string cost_text(double cost) {
  std::array<char, 320> buffer{};
  char* const end =
      std::to_chars(buffer.data(), buffer.data() + buffer.size(), cost, std::chars_format::fixed, 3)
          .ptr;
  std::string text(buffer.data(), end);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

}  // namespace gridroute::core
