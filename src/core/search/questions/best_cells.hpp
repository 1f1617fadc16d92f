#pragma once

#include <vector>

#include "search/query.hpp"
#include "search/workspace.hpp"

namespace gridroute::detail {

/// Every cell on some route that costs `least`, the best there is; sorted.
[[nodiscard]] std::vector<Cell> cells_on_best_routes(Query query, Workspace& workspace,
                                                     double least);

}  // namespace gridroute::detail
