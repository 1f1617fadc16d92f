#include <algorithm>

#include "search/marks.hpp"
#include "search/tiles/layer_tiles.hpp"

namespace gridroute::detail {
namespace {

struct Candidate {
  Leg leg;
  /// Nothing for the start itself.
  std::optional<TileState> state;
};

Vector<Candidate> candidates_of(LayerTiles& layer_tiles) {
  const Query& query = layer_tiles.context.query;
  const Program& program = layer_tiles.program;
  TileStore& store = layer_tiles.store;
  Vector<Candidate> candidates(layer_tiles.context.workspace.budget);
  const Cell start = layer_tiles.task.starts[0];
  if (query.is_end(start) && may_end_at_once(layer_tiles.context, layer_tiles.task, start)) {
    candidates.push_back({{kFinish, layer_tiles.task.modes[0]}, {}});
  }
  for (std::uint32_t number = 0; number < store.size(); ++number) {
    const LayerTile layer_tile = store.layer_tile(number);
    for_each_mark(query, store.corner_of(layer_tile.tile), kTileSide, [&](Cell cell) {
      const auto target = std::find(query.targets.begin(), query.targets.end(), cell);
      for (std::uint32_t pose = 0; pose < program.poses(); ++pose) {
        const TileState state{cell, layer_tile.layer, pose};
        Leg leg{kFinish, program.mode_of(pose, 0, layer_tile.layer.bag), store.cost(state),
                layer_tile.layer.level};
        if (leg.cost == kInfinity) continue;
        if (query.is_end(cell) && layer_tiles.context.table.may_end(leg.mode))
          candidates.push_back({leg, state});
        leg.stop = static_cast<int>(target - query.targets.begin());
        if (target != query.targets.end()) candidates.push_back({leg, state});
      }
    });
  }
  return candidates;
}

}  // namespace

Findings read_legs(LayerTiles& layer_tiles, bool cut_off) {
  const Context& context = layer_tiles.context;
  const Task& task = layer_tiles.task;
  Vector<Candidate> candidates = candidates_of(layer_tiles);
  std::stable_sort(
      candidates.begin(), candidates.end(), [](const Candidate& a, const Candidate& b) {
        return std::pair(a.leg.cost, a.leg.breaks) < std::pair(b.leg.cost, b.leg.breaks);
      });
  MemoryBudget& budget = context.workspace.budget;
  Findings findings{Vector<Leg>(budget), {}, cut_off};
  Numbering<Mode> ends(budget);
  Vector<std::uint32_t> fewest_breaks(budget);
  for (const auto& [leg, state] : candidates) {
    // Beyond the cap, a tile's values are not yet the least.
    if (leg.cost > task.max_cost) {
      findings.cut_off = true;
      break;
    }
    // A leg's mode has no use for `visited`, so the stop takes its place.
    Mode key = leg.stop == kFinish ? Mode{} : leg.mode;
    key.bag.visited = static_cast<std::uint32_t>(leg.stop);
    const auto [end, is_new] = ends.add(key);
    if (is_new) fewest_breaks.push_back(UINT32_MAX);
    if (leg.breaks >= fewest_breaks[end]) continue;
    fewest_breaks[end] = leg.breaks;
    findings.legs.push_back(leg);
    if (findings.paths.empty() && task.traces(leg, context.query.has(Feature::break_budget))) {
      findings.paths.push_back(state ? descend(layer_tiles, *state) : std::vector{task.starts[0]});
    }
  }
  return findings;
}

}  // namespace gridroute::detail
