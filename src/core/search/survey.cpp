#include "core/survey.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <tuple>

#include <gridroute/custom_rule.hpp>

#include "core/costs.hpp"
#include "search/general/mode_search.hpp"
#include "search/kernels.hpp"

namespace gridroute::core {
namespace {

using namespace detail;

/// Puts the breaks into the mode, so that a later arrival with more of them is kept too.
class BreakCounter final : public CustomRule {
 public:
  explicit BreakCounter(int budget) : budget_(budget) {}

  [[nodiscard]] std::string name() const override { return "breaks"; }
  [[nodiscard]] int modes() const override { return budget_ + 1; }
  [[nodiscard]] std::optional<Effect> apply(int mode, const Step& step) const override {
    return Effect{mode + (step.breaks_wall ? 1 : 0)};
  }

 private:
  int budget_;
};

std::vector<int> custom_modes(const Rules& rules, std::uint64_t digits) {
  std::vector<int> modes;
  for (const auto& rule : rules.custom) {
    const auto base = static_cast<std::uint64_t>(rule->modes());
    modes.push_back(static_cast<int>(digits % base));
    digits /= base;
  }
  return modes;
}

}  // namespace

std::optional<std::vector<SurveyLayer>> survey(const Grid& grid, const Trip& trip,
                                               const Rules& rules, double max_cost,
                                               std::size_t max_layer_cells) {
  Query query = make_query(grid, trip, rules, false);
  if (query.cells() > max_layer_cells) return std::nullopt;
  const bool counts_breaks = query.rules.breaks != kUnlimited;
  if (counts_breaks && query.rules.breaks > 0) {
    query.rules.custom.push_back(std::make_shared<BreakCounter>(query.rules.breaks));
  }

  // Room for every heading and a few runs on each cell of each layer.
  Workspace workspace({.max_memory = (std::uint64_t{1} << 24) + 256 * max_layer_cells});
  std::vector<SurveyLayer> layers;
  std::map<std::tuple<std::uint32_t, std::uint32_t, std::uint64_t>, std::size_t> numbers;
  try {
    ModeSearch search(query, workspace, {.max_cost = with_tolerance(max_cost, grid, rules)});
    search.start(query.start, search.first_mode());
    while (const std::optional<Label> label = search.next()) {
      const Mode& mode = search.mode(*label);
      const auto [found, is_new] =
          numbers.try_emplace({mode.visited, mode.keys, mode.custom}, layers.size());
      if (is_new) {
        if ((layers.size() + 1) * query.cells() > max_layer_cells) return std::nullopt;
        layers.push_back({counts_breaks ? label->tie : 0, mode.visited, mode.keys,
                          custom_modes(rules, mode.custom),
                          std::vector<double>(query.cells(), kUnreached)});
      }
      double& cost = layers[found->second].cost[query.planes.offset(label->cell)];
      if (cost == kUnreached) cost = label->cost;
    }
  } catch (const OutOfBudget&) {
    return std::nullopt;
  }
  return layers;
}

std::vector<bool> reachable_cells(const Grid& grid, const Trip& trip, const Rules& rules,
                                  Limits limits) {
  Query query = make_query(grid, trip, rules, false);
  // With free steps, each state is reached once, by its fewest breaks.
  query.rules.step_cost = query.rules.break_cost = query.rules.turn_cost = 0;
  Workspace workspace(limits);
  std::vector<bool> reached(query.cells());
  try {
    ModeSearch search(query, workspace, {.tracks_targets = false, .may_count_custom = true});
    search.start(query.start, search.first_mode());
    while (const std::optional<Label> label = search.next()) {
      reached[query.planes.offset(label->cell)] = true;
    }
  } catch (const OutOfBudget&) {
    refuse_for_memory(query, limits.max_memory);
  }
  return reached;
}

}  // namespace gridroute::core
