// Whether two cells are joined at all. That takes one quick flood, where a search for the shortest
// route would have to exhaust every detour before it could say "no route".
#pragma once

#include <cstdint>
#include <optional>

#include "search/query.hpp"
#include "search/workspace.hpp"

namespace gridroute::detail {

/// Whether a cell that the flood cannot reach is beyond every route. A diagonal step can always be
/// taken as two straight ones, but a door or a custom rule's jump may let a route through.
inline bool only_walls_block(const GridPlanes& planes, const Rules& rules) {
  return rules.custom.empty() && !planes.has_doors();
}

/// The fewest breaks with which straight steps lead from the open cell `from` to `to`; nothing if
/// that is over `budget`. It floods from `to`, so it is quickest when that is walled in.
[[nodiscard]] std::optional<std::int64_t> breaks_to_reach(const GridPlanes& planes,
                                                          Workspace& workspace, Cell from, Cell to,
                                                          std::int64_t budget);

/// Lets a scalar search give up on a trip that walls alone make impossible. It floods once, and
/// only after the search has taken about as long as the flood will.
class CutOffCheck {
 public:
  CutOffCheck(const Query& query, Workspace& workspace)
      : query_(query), workspace_(workspace), states_left_(query.planes.layout().size() / 2 + 8) {}

  /// Call it once for each settled state.
  [[nodiscard]] bool finds_no_route() { return --states_left_ == 0 && is_cut_off(); }

 private:
  [[nodiscard]] bool is_cut_off() const;

  const Query& query_;
  Workspace& workspace_;
  std::uint64_t states_left_;
};

}  // namespace gridroute::detail
