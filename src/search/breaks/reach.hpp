// Whether two cells are joined at all. That takes one quick flood, where a search for the shortest
// route would have to exhaust every detour before it could say "no route".
#pragma once

#include <cstdint>

#include "search/query.hpp"
#include "search/workspace.hpp"

namespace gridroute::detail {

/// Whether straight steps lead from the open cell `from` to `to` with at most `budget` breaks.
/// It floods from `to`, so it is quickest when that is walled in.
[[nodiscard]] bool can_reach(const GridPlanes& planes, Workspace& workspace, Cell from, Cell to,
                             std::int64_t budget);

}  // namespace gridroute::detail
