#include "core/survey.hpp"

#include <map>

#include <gridroute/custom_rule.hpp>

#include "core/costs.hpp"
#include "search/choice.hpp"
#include "search/footprint.hpp"
#include "search/run_query.hpp"
#include "search/table/task.hpp"

namespace gridroute::core {
namespace {

using namespace detail;

std::vector<int> custom_modes(const Rules& rules, std::uint64_t digits) {
  std::vector<int> modes;
  for (const auto& rule : rules.custom) {
    const auto base = static_cast<std::uint64_t>(rule->modes());
    modes.push_back(static_cast<int>(digits % base));
    digits /= base;
  }
  return modes;
}

void watch_states(Query query, Workspace& workspace, Dominance dominance, double max_cost,
                  decltype(Task::watcher) watcher) {
  query.keeps_doors = true;
  fit_walker(query, workspace);
  RuleTable table(query, workspace, dominance,
                  dominance == Dominance::none ? BagContents::all_shown : BagContents::keys);
  const Task task{Purpose::survey, query.starts(), table.seeds(),     max_cost,
                  false,           nullptr,        std::move(watcher)};
  Method method = choose_method(query, task.purpose);
  static_cast<void>(search({query, workspace, table}, task, method));
}

}  // namespace

std::optional<std::vector<SurveyLayer>> survey(const Grid& grid, const Trip& trip,
                                               const Rules& rules, double max_cost,
                                               std::size_t max_layer_cells, Limits limits) {
  const Query query = make_query(grid, trip, rules, false);
  if (query.cells() > max_layer_cells) return std::nullopt;

  // Room for every heading and a few runs on each cell of each layer.
  limits.max_memory = (std::uint64_t{1} << 24) + 256 * max_layer_cells;
  Workspace workspace(limits);
  std::vector<SurveyLayer> layers;
  std::map<Mode, std::size_t> numbers;
  const auto note = [&](Cell cell, Mode mode, double cost) {
    mode.heading = mode.run = 0;
    const auto [found, is_new] = numbers.try_emplace(mode, layers.size());
    if (is_new) {
      if ((layers.size() + 1) * query.cells() > max_layer_cells) throw OutOfBudget{};
      layers.push_back({static_cast<std::int64_t>(mode.breaks), mode.bag.visited,
                        mode.bag.keys | rules.holding, custom_modes(rules, mode.custom),
                        std::vector<double>(query.cells(), kUnreached), mode.bag.waypoints});
    }
    double& least = layers[found->second].cost[query.planes.offset(cell)];
    if (least == kUnreached) least = cost;
  };
  try {
    watch_states(query, workspace, Dominance::none, with_tolerance(max_cost, grid, rules), note);
  } catch (const OutOfBudget&) {
    return std::nullopt;
  }
  return layers;
}

std::vector<bool> reachable_cells(const Grid& grid, const Trip& trip, const Rules& rules,
                                  Limits limits, double max_cost) {
  Query query = make_query(grid, trip, rules, false);
  // With free steps, each state is reached once, by its fewest breaks.
  if (!query.has(Feature::times) && max_cost == kInfinity)
    query.rules.step_cost = query.rules.break_cost = query.rules.turn_cost = 0;
  classify(query);
  Workspace workspace(limits);
  std::vector<bool> reached(query.cells());
  try {
    watch_states(
        query, workspace, Dominance::any, with_tolerance(max_cost, grid, rules),
        [&](Cell cell, const Mode&, double) { reached[query.planes.offset(cell)] = true; });
  } catch (const OutOfBudget&) {
    refuse_for_memory(query, limits.max_memory);
  }
  return reached;
}

}  // namespace gridroute::core
