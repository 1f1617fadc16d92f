// Reading routes and legs off the values of a search by tiles, which keeps no trail.
#pragma once

#include <vector>

#include "search/table/plan.hpp"
#include "search/tiles/atlas.hpp"

namespace gridroute::detail {

/// The cells of a route from the plan's start to `end`, whose value must be the least possible.
[[nodiscard]] std::vector<Cell> descend(const Setting& setting, const Plan& plan, Program& program,
                                        Atlas& atlas, const TileState& end);

/// The findings of a finished search for `Purpose::legs`.
[[nodiscard]] Findings read_legs(const Setting& setting, const Plan& plan, Program& program,
                                 Atlas& atlas, bool cut_off);

}  // namespace gridroute::detail
