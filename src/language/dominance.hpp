// Finding out whether less of something is never worse, so that a file need not say, or be wrong.
#pragma once

#include <cstdint>

#include <gridroute/custom_rule.hpp>
#include <gridroute/solve.hpp>

namespace gridroute::language {

enum class Dominance : std::uint8_t {
  none,
  spent,     ///< As CustomRule::lower_mode_is_better demands.
  refilled,  ///< As CustomRule::levels does.
};

/// Tries every move in every mode, with `mode % levels` as the amount used. Gives up where that
/// would take longer than a search of the map. Throws Stopped as the limits say.
[[nodiscard]] Dominance check_dominance(const CustomRule& rule, int levels, const Rules& rules,
                                        const Grid& grid, bool with_portals, const Limits& limits);

}  // namespace gridroute::language
