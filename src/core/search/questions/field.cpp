#include "search/questions/field.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "core/costs.hpp"
#include "core/footing.hpp"
#include "cpu/huge_pages.hpp"
#include "search/choice.hpp"
#include "search/footprint.hpp"
#include "search/run_query.hpp"

namespace gridroute::detail {
namespace {

/// Under these no best route returns to its start, or passes its corner. So a start that is blocked
/// for all others is just a cell that a backward search may reach but not cross.
bool never_returns(const Query& query) {
  constexpr Features kGoesOn =
      kBreakRules | kStepRules | Features{Feature::wide_costs,    Feature::fractions,
                                          Feature::average_costs, Feature::one_corner,
                                          Feature::any_corners,   Feature::several_goals,
                                          Feature::unfitted,      Feature::backward};
  constexpr Features kSlants{Feature::octile, Feature::king};
  return query.rules.walker_size == 1 &&
         query.features.are_within(query.features.has_any(kSlants)
                                       ? kGoesOn
                                       : kGoesOn | Features{Feature::exits, Feature::portals});
}

}  // namespace

FieldData::FieldData(Grid grid, Trip trip, Rules rules, FieldOptions options, Workspace& solver)
    : grid_(std::move(grid)),
      trip_(std::move(trip)),
      rules_(std::move(rules)),
      options_(options),
      workspace_(solver.limits),
      ends_(workspace_.budget),
      apart_(workspace_.budget) {
  const Query query = make_field_query(grid_, trip_, rules_, options_);
  max_cost_ = core::with_tolerance(options_.max_cost, grid_, rules_);
  workspace_.go_on_from(solver);
  within_limits(query, workspace_, [&] {
    search(query);
    return true;
  });
  solver.stats = workspace_.stats;
  // Reading a route may add to the table, long after the query.
  workspace_.limits = {.max_memory = solver.limits.max_memory};
}

void FieldData::search(const Query& unfitted) {
  if (options_.backward) search_cells_apart(unfitted);
  workspace_.stats.kernel = "a search for each cell";
  if (options_.backward && (unfitted.has(Feature::times) || trip_.return_to_start)) return;

  Query& query = query_.emplace(unfitted);
  fit_walker(query, workspace_);
  const std::optional<Method> chosen = choose_field_method(query, max_cost_);
  if (!chosen) {
    workspace_.stats.kernel = "corridors";
    values_ = search_corridor_field(query, workspace_);
    return;
  }
  if (query.backward && query.has(Feature::ends_anywhere)) {
    for (std::size_t i = 0; i < query.cells(); ++i) ends_.push_back(query.planes.cell_at(i));
  } else if (query.backward) {
    // Without a goal, a route ends on its last stop.
    const std::vector<Cell>& ends = query.goals.empty() ? query.targets : query.goals;
    ends_.assign(ends.begin(), ends.end());
    if (query.goals.empty() && !query.waypoints.empty()) ends_.push_back(query.waypoints[0]);
    std::sort(ends_.begin(), ends_.end());
  }
  RuleTable& table =
      table_.emplace(query, workspace_, query.backward ? Dominance::breaks : Dominance::any);
  const Task task{Purpose::field, query.backward ? ends_ : query.starts(), table.seeds(), max_cost_,
                  true};
  Method method = *chosen;
  values_ = detail::search({query, workspace_, table}, task, method).field;
  workspace_.stats.kernel = is_by_tiles(method) ? "tiles" : "Dijkstra";
  // Every cell is a goal, so none may be too dear to be exact. Other costs are bounded beforehand.
  constexpr Features kUnbounded =
      kCustomRules | Features{Feature::wide_costs, Feature::portals, Feature::times};
  if (method < Method::real64 || query.has(Feature::fractions) ||
      !query.features.has_any(kUnbounded))
    return;
  values_->for_each_strip([&](Cell first, std::span<const double> costs) {
    for (const double offer : costs) {
      if (offer > kMaxExactCost && offer != kInfinity && cost(first) != kInfinity)
        require_exact(query, cost(first));
      ++first.col;
    }
  });
}

// A backward search cannot know the time, nor where the route began.
void FieldData::search_cells_apart(const Query& unfitted) {
  const auto search_from = [&](Cell cell) {
    const Answer answer = may_start_on(cell) ? solve_for(cell, workspace_, false) : std::nullopt;
    workspace_.count(1);
    apart_.emplace_back(cell, answer ? answer->cost : kInfinity);
  };
  if (unfitted.has(Feature::times) || trip_.return_to_start) {
    for (std::size_t i = 0; i < unfitted.cells(); ++i) search_from(unfitted.planes.cell_at(i));
  } else if (!never_returns(unfitted)) {
    std::set<Cell> places;
    for (const Cell blocked : trip_.blocked) {
      const Box box = unfitted.places_on(blocked);
      for (int row = box.low.row; row <= box.high.row; ++row) {
        for (int col = box.low.col; col <= box.high.col; ++col) places.insert({row, col});
      }
    }
    for (const Cell place : places) search_from(place);
  }
}

Answer FieldData::solve_for(Cell cell, Workspace& workspace, bool wants_path) const {
  Trip trip = trip_;
  if (options_.backward) {
    trip.start = cell;
    trip.other_starts.clear();
  } else {
    trip.goals = {cell};
  }
  if (wants_path) return find_route(workspace, grid_, trip, rules_);
  Query query = make_query(grid_, trip, rules_, false);
  simplify_stops(query);
  return answer_query(query, workspace);
}

bool FieldData::may_start_on(Cell cell) const {
  return core::footing_at(grid_, cell, rules_.walker_size).suits_start(rules_.holding);
}

const double* FieldData::cost_apart(Cell cell) const {
  const auto found = std::lower_bound(apart_.begin(), apart_.end(), std::pair(cell, 0.0));
  return found != apart_.end() && found->first == cell ? &found->second : nullptr;
}

double FieldData::cost(Cell cell) {
  if (const double* const cost = cost_apart(cell)) return capped(*cost);
  if (options_.backward && !may_start_on(cell)) return kInfinity;
  const std::lock_guard lock(mutex_);
  return capped(values_->cost(cell));
}

std::optional<Route> FieldData::route(Cell cell) {
  Route route{cost(cell)};
  if (route.cost == kInfinity) return std::nullopt;
  if (query_ && cost_apart(cell) == nullptr) {
    const std::lock_guard lock(mutex_);
    try {
      route.path = values_->path(cell);
    } catch (const OutOfBudget&) {
      refuse_for_memory(*query_, workspace_.budget.limit());
    }
    if (options_.backward) std::reverse(route.path.begin(), route.path.end());
    if (rules_.breaks > 0) route.breaks = walls_entered(query_->planes, route.path);
    note_visits(route, trip_);
    // The values do not count unlimited breaks.
    if (route.breaks.empty() || !query_->has(Feature::unlimited_breaks) ||
        !core::costs_are_exact(grid_, rules_)) {
      return route;
    }
  }
  Workspace workspace({.max_memory = workspace_.budget.limit()});
  return solve_for(cell, workspace, true);
}

// A backward search also reaches walls, and the cells beside those that may be entered.
void FieldData::keep_starts(const GridPlanes& fitted, std::span<double> costs) const {
  for (Cell origin{}; origin.row < grid_.rows(); origin.row += kBitboardSide) {
    for (origin.col = 0; origin.col < grid_.cols(); origin.col += kBitboardSide) {
      Bitboard left = cells_on_map(origin, grid_.rows(), grid_.cols()) &
                      ~fitted.open()[fitted.layout().index(origin)];
      for (; left != 0; left &= left - 1) {
        const Cell cell = first_cell(origin, left);
        if (!fitted.has(Bits::door, cell) || !may_start_on(cell))
          costs[fitted.offset(cell)] = kInfinity;
      }
    }
  }
}

std::vector<double> FieldData::costs() {
  const GridPlanes planes(grid_);
  std::vector<double> all;
  reserve_in_huge_pages(all, planes.data().size());
  all.assign(planes.data().size(), kInfinity);
  if (query_) {
    const std::lock_guard lock(mutex_);
    values_->for_each_strip([&, most = max_cost_](Cell first, std::span<const double> costs) {
      double* __restrict const out = &all[planes.offset(first)];
      const double* __restrict const offers = costs.data();
      for (std::size_t i = 0; i < costs.size(); ++i)
        out[i] = offers[i] < out[i] ? offers[i] : out[i];
      for (std::size_t i = 0; most != kInfinity && i < costs.size(); ++i) out[i] = capped(out[i]);
    });
    if (options_.backward) keep_starts(query_->planes, all);
  }
  for (const auto& [cell, cost] : apart_) all[planes.offset(cell)] = capped(cost);
  for (const Cell cell : trip_.blocked) all[planes.offset(cell)] = cost(cell);
  return all;
}

std::optional<Cell> FieldData::nearest_to(std::span<const Cell> cells) {
  const auto squared = [](Cell gap) {
    return std::int64_t{gap.row} * gap.row + std::int64_t{gap.col} * gap.col;
  };
  std::tuple<std::int64_t, double, Cell> best{INT64_MAX, kInfinity, {}};
  values_->for_each_strip([&](Cell first, std::span<const double> costs) {
    const Box strip{first, {first.row, first.col + static_cast<int>(costs.size()) - 1}};
    for (const Cell goal : cells) {
      if (squared(strip.gap_to(Box::of(goal))) > std::get<0>(best)) continue;
      for (int i = 0; i < std::ssize(costs); ++i) {
        const Cell cell{first.row, first.col + i};
        if (costs[i] != kInfinity)
          best = std::min(best, {squared(back_from(cell, goal)), costs[i], cell});
      }
    }
  });
  return std::get<1>(best) == kInfinity ? std::nullopt : std::optional(std::get<2>(best));
}

}  // namespace gridroute::detail
