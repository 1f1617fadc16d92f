// Many stops without a copy of the map for each set of them: search the legs between them,
// then choose their order by A* over (stop, stops made). Only the sets that it meets are kept.
#pragma once

#include <span>

#include "search/query.hpp"
#include "search/tour/legs.hpp"
#include "search/workspace.hpp"

namespace gridroute::detail {

/// The query's targets, in their order, and then its other waypoints. With `to_doors` also its
/// useful keys and the doors that they open.
[[nodiscard]] std::vector<Cell> stops_of(const Query& query, bool to_doors);

/// `stops` are those, and the finder's legs lead to them.
[[nodiscard]] Answer join_legs(const Query& query, Workspace& workspace, LegFinder& finder,
                               std::span<const Cell> stops);

}  // namespace gridroute::detail
