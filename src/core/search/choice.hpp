// The one place where a kernel is chosen, for every question. It looks at the rules, at what kinds
// of cell the map has, at how narrow it is, and at how well the search has gone so far. It never
// looks at the clock or the processor, so the same query always gives the same route.
#pragma once

#include <cstdint>
#include <optional>

#include "search/kernels.hpp"
#include "search/table/task.hpp"

namespace gridroute::detail {

/// The first kernel that accepts and suits the query, and has not handed it on.
[[nodiscard]] const Kernel& choose_kernel(const Query& query);

/// Classifies the query, and answers it with that kernel. From now on the query passes by any
/// kernel that would call `except`.
[[nodiscard]] Answer solve_otherwise(Query& query, Workspace& workspace, Solve* except = nullptr);

/// Whether the map, sampled on the way from the start, has hardly any 2 x 2 open cells. There a
/// visit to a tile reaches few cells, and a straight line says nothing of the way.
[[nodiscard]] bool is_in_corridors(const Query& query);

/// The general kernel for a search that is only a part of a query, or that has another purpose.
[[nodiscard]] Method choose_method(const Query& query, Purpose purpose);

/// The same for a field, or nothing for the breadth-first search of corridors. It may turn a
/// backward query into a forward one that has the same costs.
[[nodiscard]] std::optional<Method> choose_field_method(Query& query, double max_cost);

/// The same for the second search, which finds the fewest breaks among routes of one cost.
[[nodiscard]] Method choose_tie_method(const Query& query);

/// Whether a trade-off up to this budget takes one search, or else one for each budget.
[[nodiscard]] bool searches_budgets_at_once(std::int64_t most_breaks, const Trip& trip);

/// After so many visits, a search by tiles on one level is worth several threads. It does not
/// depend on how many there are, or the route would.
[[nodiscard]] std::uint64_t visits_before_sharing(const Query& query, const Task& task);

/// Whether the scalar kernel may use its lean build.
[[nodiscard]] bool suits_lean_search(const Query& query, const Task& task, Method method);

/// Whether tiles would be quicker than jump points, whose jumps so far have this length in all.
[[nodiscard]] bool jumps_are_too_short(const Query& query, std::uint64_t jumps, double length);

/// Whether few cells between the start and the goal lie beside a corner, so that jumps are long.
[[nodiscard]] bool has_few_corners(const Query& query);

/// What a search by detour levels has done so far.
struct DetourProgress {
  std::uint64_t bitboards_on_map;
  std::uint64_t levels;
  std::uint64_t bitboard_visits;
  std::uint64_t cells_settled;
};

enum class DetourAdvice : std::uint8_t { carry_on, check_reach, use_corridors, use_jumps };

/// Watches such a search between its levels, in case another would now be quicker.
class DetourAdviser {
 public:
  [[nodiscard]] DetourAdvice advise(const Query& query, const DetourProgress& progress);

 private:
  DetourProgress at_last_look_{};
  bool has_checked_reach_ = false;
};

}  // namespace gridroute::detail
