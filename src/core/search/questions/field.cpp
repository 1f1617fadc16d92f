// Searching for a field, and mending it.
#include "search/questions/field.hpp"

#include <algorithm>
#include <set>

#include "core/costs.hpp"
#include "core/footing.hpp"
#include "search/choice.hpp"
#include "search/footprint.hpp"
#include "search/run_query.hpp"
#include "search/tiles/layer_tiles.hpp"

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

template <class Search>
void FieldData::within_limits_of(Workspace& solver, const Query& query, Search search) {
  const OnExit finish([&] {
    solver.stats = workspace_.stats;
    // Reading a route may add to the table, long after the query.
    workspace_.limits = {.max_memory = workspace_.limits.max_memory};
    workspace_.restart_limits();
    workspace_.budget.set_aside(0);
    let_go(grid_);
  });
  workspace_.limits = solver.limits;
  workspace_.restart_limits();
  workspace_.go_on_from(solver);
  workspace_.budget.set_aside(solver.budget.aside());
  within_limits(query, workspace_, [&] {
    search();
    return true;
  });
}

FieldData::FieldData(const Grid& grid, Trip trip, Rules rules, FieldOptions options,
                     Workspace& solver)
    : grid_(grid),
      outline_(grid),
      past_(grid),
      moment_(watch(GridPlanes::read(grid))),
      shown_(moment_),
      trip_(std::move(trip)),
      rules_(std::move(rules)),
      options_(options),
      workspace_(solver.limits),
      ends_(workspace_.budget),
      apart_(workspace_.budget),
      source_by_state_(workspace_.budget) {
  let_go(outline_);
  const Query query = make_field_query(grid_, trip_, rules_, options_);
  max_cost_ = core::with_tolerance(options_.max_cost, grid_, rules_);
  useful_keys_ = query.useful_keys();
  if (!options_.backward) sources_.emplace_back(trip_.start, 0);
  for (const Cell cell : options_.backward ? trip_.goals : trip_.other_starts)
    sources_.emplace_back(cell, static_cast<int>(sources_.size()));
  if (!std::ranges::is_sorted(sources_)) std::sort(sources_.begin(), sources_.end());
  within_limits_of(solver, query, [&] { search(query); });
}

std::shared_ptr<FieldData> FieldData::anew(const Grid& grid, Workspace& solver) const {
  return std::make_shared<FieldData>(grid, trip_, rules_, options_, solver);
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
  require_exact_costs(query.planes.data().box());
}

// Every cell is a goal, so none may be too dear to be exact. Other costs are bounded beforehand.
void FieldData::require_exact_costs(const Box& box) {
  constexpr Features kUnbounded =
      kCustomRules | kMovePrices | Features{Feature::wide_costs, Feature::portals, Feature::times};
  const LayerTiles* const tiles = values_->tiles();
  if ((tiles != nullptr && tiles->store.lane_bytes() < sizeof(double)) ||
      query_->has(Feature::fractions) || !query_->features.has_any(kUnbounded))
    return;
  const auto require = [&](Cell cell) {
    if (const double cost = cost_of(cell); cost != kInfinity) require_exact(*query_, cost);
  };
  if (box.high != query_->planes.data().box().high || box.low != Cell{})
    return box.for_each_cell(require);
  values_->for_each_strip([&](Cell first, std::span<const double> costs) {
    for (const double offer : costs) {
      if (offer > kMaxExactCost && offer != kInfinity) require(first);
      ++first.col;
    }
  });
}

std::optional<std::vector<Box>> FieldData::mend(const Grid& grid, Workspace& solver) {
  const GridData& data = GridPlanes::read(grid);
  const auto edits = edits_since(data, moment_);
  if (edits && edits->empty() && !is_spoilt_) return std::vector<Box>{};
  if (!edits || is_spoilt_ || !values_ || values_->tiles() == nullptr || !apart_.empty())
    return std::nullopt;
  Query now = make_field_query(grid, trip_, rules_, options_);
  now.is_fitted = query_->is_fitted;
  classify(now);
  std::vector<Box> places;
  for (const Edit& edit : *edits) {
    if (edit.link || edit.before.portal >= 0) return std::nullopt;
    places.push_back(places_on(edit.cell, rules_.walker_size));
  }
  // The table was made for these.
  if (now.features != query_->features || now.useful_keys() != useful_keys_) return std::nullopt;

  std::vector<Box> changed;
  is_spoilt_ = true;
  grid_ = grid;
  shown_ = {};
  within_limits_of(solver, now, [&, has_begun = false]() mutable {
    // A second try would find the values gone with the scratch memory.
    if (std::exchange(has_begun, true)) throw OutOfBudget{};
    workspace_.stats.kernel = "tiles, mended";
    query_->planes = GridPlanes(grid_);
    fit_walker(*query_, workspace_);
    if (!values_->mend(places, changed)) return;
    for (const Box& box : changed) require_exact_costs(box);
    is_spoilt_ = false;
  });
  if (is_spoilt_) return std::nullopt;
  past_ = core::Snapshot(grid);
  shown_ = moment_ = watch(data);
  source_by_state_ = Buffer<int>(workspace_.budget);
  return changed;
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
      unfitted.lattice().for_each_place_on(blocked, [&](Cell place) { places.insert(place); });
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
  return core::footing_at(grid_, cell, rules_).suits_start(rules_.holding);
}

}  // namespace gridroute::detail
