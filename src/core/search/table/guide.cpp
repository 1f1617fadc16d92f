#include "search/table/guide.hpp"

#include <algorithm>

namespace gridroute::detail {

// Few routes are held up for long, so few stray much further from the goal than the start is.
Guide::Guide(const Query& query, Workspace& workspace, double plain)
    : query_(query), radius_(1.125 * query.min_cost) {
  if (query.goals.empty()) return;
  const core::Timetable timetable(query.grid, query.rules, Bookings::of(query.reserved));
  soonest_end_ = kInfinity;
  for (const Cell goal : query.goals) {
    const bool fits = query.planes.terrain(goal) != Terrain::solid;
    if (fits) soonest_end_ = std::min(soonest_end_, timetable.free_from(goal));
  }
  if (query.min_cost <= plain || query.has(Feature::jumps) || soonest_end_ == kInfinity) return;

  // The walker remembers nothing: it turns as it likes, holds every key, and breaks any wall.
  Rules& rules = query_.rules;
  rules.custom.clear();
  rules.max_run = kUnlimited;
  rules.min_run = 1;
  rules.no_reverse = false;
  rules.turn_cost = 0;
  rules.holding = UINT32_MAX;
  if (rules.breaks > 0) rules.breaks = kUnlimited;
  query_.targets.clear();
  query_.waypoints.clear();
  query_.several_starts.clear();
  query_.arrive.reset();
  query_.hide_times();
  query_.backward = query_.is_fitted = true;
  classify(query_);
  RuleTable& table = table_.emplace(query_, workspace, Dominance::breaks);
  const Task task{Purpose::field, query_.goals, table.seeds(), radius_};
  for (Method method = Method::whole16; is_by_tiles(method) && !field_;) {
    if (auto findings = search_by_tiles({query_, workspace, table}, task, method))
      field_ = std::move(findings->field);
  }
}

}  // namespace gridroute::detail
