// Whether two cells are joined at all. That takes one quick flood, where a search for the shortest
// route would have to exhaust every detour before it could say "no route".
#pragma once

#include <cstdint>
#include <optional>

#include "search/query.hpp"
#include "search/workspace.hpp"

namespace gridroute::detail {

/// The fewest breaks with which straight steps lead from the open cell `from` to `to`; nothing if
/// that is over `budget`. It floods from `to`, so it is quickest when that is walled in.
[[nodiscard]] std::optional<std::int64_t> breaks_to_reach(const GridPlanes& planes,
                                                          Workspace& workspace, Cell from, Cell to,
                                                          std::int64_t budget);

}  // namespace gridroute::detail
