#include "search/query.hpp"

#include <algorithm>

#include "rules/validate.hpp"

namespace gridroute::detail {
namespace {

void sort_distinct(std::vector<Cell>& cells) {
  std::sort(cells.begin(), cells.end());
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
}

}  // namespace

Query make_query(const Grid& grid, const Trip& trip, const Rules& rules, bool wants_path) {
  core::validate_rules(grid, rules);
  validate_trip(grid, trip);
  Query query{grid, GridPlanes(grid), trip.start, trip.goals, trip.targets, rules, wants_path};
  if (trip.return_to_start) query.goals = {trip.start};
  sort_distinct(query.goals);

  Rules& simple = query.rules;
  const int longest_side = std::max(grid.rows(), grid.cols());
  if (simple.max_run >= longest_side) simple.max_run = kUnlimited;
  simple.min_run = std::min<std::int64_t>(simple.min_run, longest_side);
  // A route with this many steps could not be held in memory.
  if (simple.breaks >= INT32_MAX) simple.breaks = kUnlimited;
  if (simple.breaks == 0) simple.break_cost = 0;
  if (!simple.no_reverse && simple.turn_cost == 0) simple.facing.reset();
  return query;
}

void simplify_targets(Query& query) {
  sort_distinct(query.targets);
  std::erase(query.targets, query.start);
  if (!query.goals.empty()) return;
  // With a minimum run, the route may have to go on past its last target.
  if (query.targets.size() == 1 && query.rules.min_run == 1) query.goals.swap(query.targets);
  if (query.goals.empty() && query.targets.empty()) query.goals = {query.start};
}

std::vector<Cell> walls_entered(const GridPlanes& planes, const std::vector<Cell>& path) {
  std::vector<Cell> walls;
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (planes.is_wall(path[i]) && path[i] != path[i - 1]) walls.push_back(path[i]);
  }
  return walls;
}

}  // namespace gridroute::detail
