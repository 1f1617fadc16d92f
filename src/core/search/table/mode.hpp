#pragma once

#include <compare>
#include <cstdint>

#include "search/heading.hpp"

namespace gridroute::detail {

/// What the rules remember besides the cell. Parts that no rule reads stay at their defaults, so
/// that they add no states.
struct Mode {
  Heading heading = kNoHeading;
  std::uint32_t run = 0;
  std::uint32_t visited = 0;
  std::uint32_t keys = 0;
  /// Of a finite budget.
  std::uint64_t breaks = 0;
  /// The custom rules' modes, as the digits of one number.
  std::uint64_t custom = 0;

  friend auto operator<=>(const Mode&, const Mode&) = default;
};

}  // namespace gridroute::detail
