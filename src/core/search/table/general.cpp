// The uses of the general kernels: one search for the whole trip, or one for each leg.
#include "core/costs.hpp"
#include "search/choice.hpp"
#include "search/reach.hpp"
#include "search/run_query.hpp"
#include "search/table/task.hpp"
#include "search/tour/join_legs.hpp"

namespace gridroute::detail {
namespace {

Answer search_once(const Query& query, Workspace& workspace, Method& method, double max_cost) {
  RuleTable table(query, workspace, Dominance::any);
  const Task task{Purpose::best_route, query.starts(), table.seeds(), max_cost, query.wants_path};
  const Method first = method;
  Findings findings = search({query, workspace, table}, task, method);
  if (is_by_tiles(first) && !is_by_tiles(method)) workspace.stats.kernel = "tiles, then A*";
  if (first == Method::flat && method != first) workspace.stats.kernel = "Dijkstra";
  if (findings.legs.empty()) return std::nullopt;
  return findings.take_route(0);
}

/// If all costs are multiplied by more than a route's breaks, and each break costs 1 more, then the
/// cheapest route is one of the cheapest as before, with the fewest breaks.
class Weights {
 public:
  /// For routes of up to so many breaks.
  Weights(const Query& query, double breaks)
      : query_(query),
        // Costs may differ by half a turn, or half a cell.
        weight_((breaks + 1) *
                (query.features.has_any({Feature::king, Feature::average_costs}) ? 2 : 1)) {}

  [[nodiscard]] bool keep_exact(double cost) const {
    const Rules& rules = query_.rules;
    const auto dearest =
        static_cast<double>(std::max({rules.step_cost, rules.break_cost, rules.turn_cost}));
    return (std::max(cost, dearest) + 1) * weight_ <= kMaxExactCost;
  }

  /// The best route, if it costs less than `cost` or has no more than these `breaks`.
  Answer search(Workspace& workspace, Method method, double cost, double breaks) const {
    Query weighted = query_;
    Rules& rules = weighted.rules;
    rules.step_cost *= weight_;
    rules.turn_cost *= weight_;
    rules.break_cost = rules.break_cost * weight_ + 1;
    weighted.custom_weight *= weight_;
    classify(weighted);
    Answer answer = search_once(weighted, workspace, method, cost * weight_ + breaks);
    if (answer)
      answer->cost =
          (answer->cost - static_cast<double>(walls_entered(query_.planes, answer->path).size())) /
          weight_;
    return answer;
  }

 private:
  const Query& query_;

  double weight_;
};

/// Given a cheapest route.
Answer with_fewest_breaks(Query query, Workspace& workspace, Route found) {
  const auto breaks = static_cast<double>(walls_entered(query.planes, found.path).size());
  if (breaks == 0) return found;
  Method method = choose_tie_method(query);
  if (query.has(Feature::times)) {
    // Time cannot be multiplied, and a wait may let a dearer route with fewer breaks catch up.
    query.rules.breaks = static_cast<std::int64_t>(breaks);
    classify(query);
    // Reserved routes may bring fractions, and with them rounding.
    return search_once(query, workspace, method, found.cost).value_or(found);
  }
  const Weights weights(query, breaks);
  if (!weights.keep_exact(found.cost))
    return search_once(query, workspace, method = Method::a_star, found.cost);
  return weights.search(workspace, method, found.cost, breaks - 1).value_or(found);
}

Answer search_whole_trip(const Query& query, Workspace& workspace, Method method) {
  const Rules& rules = query.rules;
  // Under these a route pays for its breaks alone, so a cheapest one has the fewest already.
  constexpr Features kPaysForBreaksAlone =
      kMarks | kBreakRules |
      Features{Feature::free_steps, Feature::cell_costs, Feature::free_cells, Feature::king};
  const bool has_ties = query.wants_path && query.has(Feature::unlimited_breaks) &&
                        core::costs_are_exact(query.grid, rules) &&
                        !(rules.step_cost == 0 && rules.break_cost > 0 &&
                          query.features.are_within(kPaysForBreaksAlone));
  // Where each break has a price, a route's cost bounds its breaks, and a good guess of that cost
  // makes one search do. A jump may enter a wall for less.
  const double price = static_cast<double>(rules.break_cost) +
                       (query.has(Feature::portals) ? 0
                                                    : static_cast<double>(rules.step_cost) *
                                                          query.planes.data().costs.cheapest());
  if (has_ties && price > 0 && method <= Method::flat && !query.has(Feature::times)) {
    const double most_breaks =
        2048.0 + (query.goals.empty() ? 0 : 2.0 * manhattan(query.start, query.goals[0]));
    if (const Weights weights(query, most_breaks); weights.keep_exact(most_breaks * price)) {
      Answer answer = weights.search(workspace, method, query.max_cost, query.max_cost / price);
      if (!answer || answer->cost <= most_breaks * price) return answer;
    }
  }
  Answer answer = search_once(query, workspace, method, query.max_cost);
  if (answer && has_ties && (method <= Method::flat || query.has(Feature::times)))
    return with_fewest_breaks(query, workspace, std::move(*answer));
  return answer;
}

class GeneralLegs final : public LegFinder {
 public:
  GeneralLegs(const Query& query, Workspace& workspace, std::vector<Cell> stops, bool to_doors)
      : query_(with_stops(query, std::move(stops))),
        to_doors_(to_doors),
        table_(query_, workspace, Dominance::breaks,
               to_doors ? BagContents::up_to_doors : BagContents::keys),
        context_{query_, workspace, table_},
        method_(choose_method(query, Purpose::legs)) {}

  void set_max_cost(double max_cost) override {
    max_cost_ = max_cost;
    cut_off_ = false;
  }
  [[nodiscard]] bool was_cut_off() const override { return cut_off_; }
  [[nodiscard]] bool ends_at_doors() const override { return to_doors_; }
  [[nodiscard]] Mode first_mode(Cell start) const override {
    Mode mode = table_.first_mode();
    mode.bag = table_.cell_rules().collect({}, start);
    return mode;
  }

  Vector<Leg> legs_from(Cell cell, const Mode& mode) override {
    Findings findings = search(context_, task_from(cell, mode, max_cost_), method_);
    cut_off_ = cut_off_ || findings.cut_off;
    return std::move(findings.legs);
  }

  /// Repeats the search, so that only one is ever held.
  std::vector<Cell> trace(Cell cell, const Mode& mode, const Leg& leg) override {
    Task task = task_from(cell, mode, core::with_tolerance(leg.cost, query_.grid, query_.rules));
    task.traced = &leg;
    return search(context_, task, method_).paths.at(0);
  }

 private:
  /// The kernels find legs to a query's targets.
  static Query with_stops(Query query, std::vector<Cell> stops) {
    query.targets = std::move(stops);
    query.waypoints.clear();
    return query;
  }

  [[nodiscard]] Task task_from(const Cell& cell, Mode mode, double max_cost) const {
    if (to_doors_) mode.bag = {};
    return {Purpose::legs, {&cell, 1}, {mode}, max_cost, query_.wants_path};
  }

  Query query_;
  bool to_doors_;
  RuleTable table_;
  Context context_;
  Method method_;
  double max_cost_ = kInfinity;
  bool cut_off_ = false;
};

Answer join_general_legs(const Query& query, Workspace& workspace, bool to_doors) {
  // Each set of keys would be searched before the first leg was found to be missing.
  if (query.has(Feature::doors) && is_cut_off(query, workspace)) return std::nullopt;
  const std::vector<Cell> stops = stops_of(query, to_doors);
  GeneralLegs finder(query, workspace, stops, to_doors);
  return join_legs(query, workspace, finder, stops);
}

}  // namespace

Findings search(const Context& context, const Task& task, Method& method) {
  // A backward search begins in no mode if no route can end.
  if (task.modes.empty()) method = Method::dijkstra;
  while (is_by_tiles(method)) {
    if (auto findings = search_by_tiles(context, task, method)) return std::move(*findings);
  }
  if (method == Method::flat) {
    if (auto findings = search_flat(context, task)) return std::move(*findings);
    method = Method::dijkstra;
  }
  return search_by_states(context, task, method);
}

Answer solve_by_tiles(const Query& query, Workspace& workspace) {
  return search_whole_trip(query, workspace, Method::whole16);
}

Answer solve_by_flat_arrays(const Query& query, Workspace& workspace) {
  // A short trip must first be seen to be worth the map's area.
  if (!query.is_long()) {
    Query usual = query;
    Answer answer;
    if (ends_within(query.cells() / 64, workspace,
                    [&] { answer = solve_otherwise(usual, workspace, solve_by_flat_arrays); }))
      return answer;
    workspace.stats.kernel = "flat arrays";
  }
  return search_whole_trip(query, workspace, Method::flat);
}

Answer solve_by_a_star(const Query& query, Workspace& workspace) {
  return search_whole_trip(query, workspace, Method::a_star);
}

Answer solve_by_dijkstra(const Query& query, Workspace& workspace) {
  return search_whole_trip(query, workspace, Method::dijkstra);
}

Answer solve_by_general_legs(const Query& query, Workspace& workspace) {
  return join_general_legs(query, workspace, false);
}

Answer solve_by_legs_to_doors(const Query& query, Workspace& workspace) {
  return join_general_legs(query, workspace, true);
}

// Often the keys lie out of the way, and one A* search is far quicker than one from each.
Answer solve_with_many_keys(const Query& query, Workspace& workspace) {
  Answer answer;
  const auto search = [&] {
    answer = search_whole_trip(query, workspace, choose_method(query, Purpose::best_route));
  };
  if (query.targets.size() <= 1 &&
      ends_within(std::min<std::uint64_t>(4 * query.cells(), 1 << 22), workspace, search))
    return answer;
  workspace.stats.kernel = "legs to doors";
  return solve_by_legs_to_doors(query, workspace);
}

}  // namespace gridroute::detail
