// Many targets without a copy of the map for each subset: search the legs between the stops,
// then choose their order by dynamic programming over subsets (Held and Karp, 1962).
#pragma once

#include "search/query.hpp"
#include "search/tour/legs.hpp"
#include "search/workspace.hpp"

namespace gridroute::detail {

/// The query has at least one target.
[[nodiscard]] Answer join_legs(const Query& query, Workspace& workspace, LegFinder& finder);

}  // namespace gridroute::detail
