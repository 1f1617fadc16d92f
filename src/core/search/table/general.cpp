// The uses of the general kernels: one search for the whole trip, or one for each leg.
#include "core/costs.hpp"
#include "rules/validate.hpp"
#include "search/kernels.hpp"
#include "search/reach.hpp"
#include "search/table/plan.hpp"
#include "search/tour/join_legs.hpp"

namespace gridroute::detail {
namespace {

Answer search_once(const Query& query, Workspace& workspace, Method& method, double max_cost) {
  RuleTable table(query, workspace.budget, Dominance::any);
  const Plan plan{Purpose::best_route, query.start, table.first_mode(), max_cost, query.wants_path};
  const bool began_by_tiles = is_by_tiles(method);
  Findings findings = search({query, workspace, table}, plan, method);
  if (began_by_tiles && !is_by_tiles(method)) workspace.stats.kernel = "tiles, then states";
  if (findings.legs.empty()) return std::nullopt;
  Found found{findings.legs[0].cost};
  if (query.wants_path) found.path = std::move(findings.paths[0]);
  return found;
}

/// Given a cheapest route with B breaks: if all costs are multiplied by more than B, and each break
/// costs 1 more, then the cheapest route has the same cost as before and the fewest breaks.
Answer with_fewest_breaks(Query query, Workspace& workspace, Found found) {
  Rules& rules = query.rules;
  // Under these a route pays for its breaks alone, so a cheapest one has the fewest already.
  constexpr Features kPaysForBreaksAlone =
      kMarks | kBreakRules |
      Features{Feature::free_steps, Feature::cell_costs, Feature::free_cells, Feature::king};
  if (!core::costs_are_exact(query.grid, rules) ||
      (rules.step_cost == 0 && rules.break_cost > 0 &&
       query.features.are_within(kPaysForBreaksAlone))) {
    return found;
  }
  const std::int64_t breaks = std::ssize(walls_entered(query.planes, found.path));
  if (breaks == 0) return found;

  // With diagonal steps, costs may differ by half a turn.
  const std::int64_t weight = (breaks + 1) * (query.has(Feature::king) ? 2 : 1);
  const auto dearest =
      static_cast<double>(std::max({rules.step_cost, rules.break_cost, rules.turn_cost}));
  Method method = Method::aimed_states;
  if ((std::max(found.cost, dearest) + 1) * static_cast<double>(weight) > kMaxExactCost) {
    return search_once(query, workspace, method, found.cost);
  }
  rules.step_cost *= weight;
  rules.turn_cost *= weight;
  rules.break_cost = rules.break_cost * weight + 1;
  query.custom_weight = static_cast<double>(weight);
  classify(query);
  method = Method::whole16;
  const double to_beat = found.cost * query.custom_weight + static_cast<double>(breaks);
  if (Answer better = search_once(query, workspace, method, to_beat - 1))
    found.path = std::move(better->path);
  return found;
}

Answer search_whole_trip(const Query& query, Workspace& workspace, Method method) {
  Answer answer = search_once(query, workspace, method, kEndless);
  if (answer && query.wants_path && query.has(Feature::unlimited_breaks) && is_by_tiles(method)) {
    return with_fewest_breaks(query, workspace, std::move(*answer));
  }
  return answer;
}

class GeneralLegs final : public LegFinder {
 public:
  GeneralLegs(const Query& query, Workspace& workspace)
      : table_(query, workspace.budget, Dominance::breaks), setting_{query, workspace, table_} {
    // Tiles learn a leg's breaks only from a finite budget.
    const bool needs_ties = query.wants_path && query.has(Feature::unlimited_breaks);
    if (needs_ties || !query.features.are_within(kTileFeatures) || is_in_corridors(query))
      method_ = Method::even_states;
  }

  void set_max_cost(double max_cost) override {
    max_cost_ = max_cost;
    cut_off_ = false;
  }
  [[nodiscard]] bool was_cut_off() const override { return cut_off_; }
  [[nodiscard]] Mode first_mode() const override { return table_.first_mode(); }

  Vector<Leg> legs_from(Cell cell, const Mode& mode) override {
    Findings findings = search(
        setting_, {Purpose::legs, cell, mode, max_cost_, setting_.query.wants_path}, method_);
    cut_off_ = cut_off_ || findings.cut_off;
    return std::move(findings.legs);
  }

  /// Repeats the search, so that only one is ever held.
  std::vector<Cell> trace(Cell cell, const Mode& mode, const Leg& leg) override {
    const double max_cost =
        core::with_tolerance(leg.cost, setting_.query.grid, setting_.query.rules);
    return search(setting_, {Purpose::legs, cell, mode, max_cost, true, &leg}, method_).paths.at(0);
  }

 private:
  RuleTable table_;
  Setting setting_;
  Method method_ = Method::whole16;
  double max_cost_ = kEndless;
  bool cut_off_ = false;
};

}  // namespace

Findings search(const Setting& setting, const Plan& plan, Method& method) {
  while (is_by_tiles(method)) {
    if (auto findings = search_by_tiles(setting, plan, method)) return std::move(*findings);
  }
  return search_by_states(setting, plan, method);
}

Answer solve_by_tiles(const Query& query, Workspace& workspace) {
  return search_whole_trip(query, workspace, Method::whole16);
}

Answer solve_by_aimed_states(const Query& query, Workspace& workspace) {
  return search_whole_trip(query, workspace, Method::aimed_states);
}

Answer solve_by_even_states(const Query& query, Workspace& workspace) {
  return search_whole_trip(query, workspace, Method::even_states);
}

Answer solve_by_general_legs(const Query& query, Workspace& workspace) {
  // Each set of keys would be searched before the first leg was found to be missing.
  if (query.has(Feature::doors) && is_cut_off(query, workspace)) return std::nullopt;
  GeneralLegs finder(query, workspace);
  return join_legs(query, workspace, finder);
}

}  // namespace gridroute::detail
