// A problem file's rule that no table can hold searches by itself, where no other rule applies.
#include "core/declared.hpp"

#include "search/kernels.hpp"
#include "search/on_exit.hpp"
#include "search/reach.hpp"

namespace gridroute::detail {

bool has_searching_rule(const Query& query) {
  const auto& rules = query.rules.custom;
  return rules.size() == 1 && query.custom_weight == 1 && rules[0]->declared() != nullptr &&
         rules[0]->declared()->can_search();
}

Answer solve_by_declared_rule(const Query& query, Workspace& workspace) {
  if (!has_searching_rule(query)) return solve_by_dijkstra(query, workspace);
  if (is_cut_off(query, workspace)) return std::nullopt;
  const GridPlanes& planes = query.planes;
  Vector<std::uint8_t> cells(query.cells(), 0, workspace.budget);
  Vector<double> costs(planes.has_costs() ? query.cells() : 0, 0, workspace.budget);
  planes.for_each(Bits::open, planes.data().box(), [&](Cell cell) {
    cells[planes.offset(cell)] = core::PlainQuery::kOpen;
    if (!costs.empty()) costs[planes.offset(cell)] = planes.cost(cell);
  });
  for (const Cell goal : query.goals) cells[planes.offset(goal)] |= core::PlainQuery::kGoal;

  std::uint64_t charged = 0;
  const OnExit refund([&] { workspace.budget.refund(charged); });
  const auto report = [&](std::uint64_t states, std::uint64_t bytes) {
    workspace.spend(states);
    if (bytes <= charged) return;
    workspace.budget.charge(bytes - charged);
    charged = bytes;
  };
  return query.rules.custom[0]->declared()->search(
      {cells, costs, query.starts(), static_cast<std::int64_t>(query.rules.step_cost),
       query.wants_path, report});
}

}  // namespace gridroute::detail
