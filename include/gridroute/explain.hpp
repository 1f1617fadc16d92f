// Answers that take several searches: why there is no route, and what each break buys.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <gridroute/solve.hpp>

namespace gridroute {

/// For a query that has no route: one sentence on why, such as "with 2 breaks there is a route of
/// cost 14". Empty if no reason is cheap to find.
[[nodiscard]] std::string explain_no_route(const Grid& grid, const Trip& trip, const Rules& rules,
                                           Limits limits = {});

/// The best route for one budget of breaks.
struct Budget {
  std::int64_t breaks = 0;
  std::optional<Route> route{};
};

/// The best route for each budget from 0 to `rules.breaks`, ending early at the first budget that
/// is as good as unlimited breaks. Throws as Solver does.
[[nodiscard]] std::vector<Budget> tradeoff(const Grid& grid, const Trip& trip, const Rules& rules,
                                           Limits limits = {});

}  // namespace gridroute
