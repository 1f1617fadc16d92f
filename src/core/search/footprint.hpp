// The map as one walker meets it: where it fits, what that costs, and which cells are
// blocked or locked for good. That is again a map, so no kernel need know of these rules.
#pragma once

#include "search/query.hpp"
#include "search/workspace.hpp"

namespace gridroute::detail {

/// Points the query's planes at that map, if it is Feature::unfitted. The map lies in the
/// workspace, serves one query at a time, and follows the grid's edits from one to the next.
void fit_walker(Query& query, Workspace& workspace);

/// The same for no trip in particular.
[[nodiscard]] GridPlanes fitted_planes(const Grid& grid, const Rules& rules, Workspace& workspace);

}  // namespace gridroute::detail
