#pragma once

#include <string>

namespace gridroute::detail {

/// A cost for people: a whole number in full, any other to at most three decimals.
[[nodiscard]] std::string cost_text(double cost);

}  // namespace gridroute::detail
