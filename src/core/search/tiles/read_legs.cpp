#include <algorithm>

#include "search/marks.hpp"
#include "search/tiles/descent.hpp"

namespace gridroute::detail {
namespace {

struct Candidate {
  Leg leg;
  /// Nothing for the start itself.
  std::optional<TileState> state;
};

Vector<Candidate> candidates_of(const Setting& setting, const Plan& plan, const Program& program,
                                Atlas& atlas) {
  const Query& query = setting.query;
  Vector<Candidate> candidates(setting.workspace.budget);
  if (setting.table.may_end(plan.mode, plan.start))
    candidates.push_back({{kFinish, plan.mode}, {}});
  for (std::uint32_t number = 0; number < atlas.size(); ++number) {
    const Sheet sheet = atlas.sheet(number);
    for_each_mark(query, atlas.corner_of(sheet.tile), kPlotSide, [&](Cell cell) {
      const auto target = std::find(query.targets.begin(), query.targets.end(), cell);
      for (std::uint32_t pose = 0; pose < program.poses(); ++pose) {
        const TileState state{cell, sheet.layer, pose};
        Leg leg{kFinish, program.mode_of(pose), atlas.cost(state),
                static_cast<std::uint32_t>(sheet.layer.level)};
        if (leg.cost == kEndless) continue;
        leg.mode.keys = sheet.layer.keys;
        if (setting.table.may_end(leg.mode, cell)) candidates.push_back({leg, state});
        leg.stop = static_cast<int>(target - query.targets.begin());
        if (target != query.targets.end()) candidates.push_back({leg, state});
      }
    });
  }
  return candidates;
}

}  // namespace

Findings read_legs(const Setting& setting, const Plan& plan, Program& program, Atlas& atlas,
                   bool cut_off) {
  Vector<Candidate> candidates = candidates_of(setting, plan, program, atlas);
  std::stable_sort(
      candidates.begin(), candidates.end(), [](const Candidate& a, const Candidate& b) {
        return std::pair(a.leg.cost, a.leg.breaks) < std::pair(b.leg.cost, b.leg.breaks);
      });
  MemoryBudget& budget = setting.workspace.budget;
  Findings findings{Vector<Leg>(budget), {}, cut_off};
  Numbering<Mode> ends(budget);
  Vector<std::uint32_t> fewest_breaks(budget);
  for (const auto& [leg, state] : candidates) {
    // Beyond the cap, a tile's values are not yet the least.
    if (leg.cost > plan.max_cost) {
      findings.cut_off = true;
      break;
    }
    // A leg's mode has no use for `visited`, so the stop takes its place.
    Mode key = leg.stop == kFinish ? Mode{} : leg.mode;
    key.visited = static_cast<std::uint32_t>(leg.stop);
    const auto [end, is_new] = ends.add(key);
    if (is_new) fewest_breaks.push_back(UINT32_MAX);
    if (leg.breaks >= fewest_breaks[end]) continue;
    fewest_breaks[end] = leg.breaks;
    findings.legs.push_back(leg);
    if (findings.paths.empty() && plan.traces(leg, setting.query.has(Feature::break_budget))) {
      findings.paths.push_back(state ? descend(setting, plan, program, atlas, *state)
                                     : std::vector{plan.start});
    }
  }
  return findings;
}

}  // namespace gridroute::detail
