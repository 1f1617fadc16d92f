// Mending a field after edits (Ramalingam and Reps, 1996). Every value near an edit that nothing
// accounts for any more is forgotten, and so in turn is every one that rested on it. The values
// that are left can all be reached, so the search goes on from the tiles round the hole and the
// edits.
#include <algorithm>

#include "search/tiles/layer_tiles.hpp"

namespace gridroute::detail {

bool mend(LayerTiles& layer_tiles, std::span<const Layer> layers, std::span<const Box> places,
          std::vector<Box>& changed) {
  const Query& query = layer_tiles.context.query;
  Workspace& workspace = layer_tiles.context.workspace;
  TileStore& store = layer_tiles.store;
  const Program& program = layer_tiles.program;
  const Box map = query.planes.data().box();
  if (store.size() == 0 || query.has(Feature::wrapping)) return false;

  // Each has a cost that only dearer states can have rested on.
  Vector<std::pair<Cell, double>> doubtful(workspace.budget);
  Vector<std::uint32_t> to_reopen(workspace.budget);
  Box hole;
  const auto reopen = [&](Cell cell) {
    hole.take_in(Box::of(cell));
    for (const Layer& layer : layers) {
      store.for_each_holder(cell, layer, [&](std::uint32_t number) {
        if (to_reopen.empty() || to_reopen.back() != number) to_reopen.push_back(number);
      });
    }
  };
  for (const Box& box : places) {
    // A move may look at the cells beside it and at the one ahead.
    box.grown(query.features.has_any({Feature::jumps, Feature::long_steps}) ? 2 : 1, map)
        .for_each_cell([&](Cell cell) {
          doubtful.emplace_back(cell, 0);
          reopen(cell);
        });
  }

  // To look at a state takes as long as the search does for about so many.
  constexpr std::size_t kStatesPerLook = 16;
  const std::size_t most_looks = 256 + store.size() * kTileArea / layers.size() / kStatesPerLook;
  for (std::size_t next = 0; next < doubtful.size(); ++next) {
    const auto [cell, least] = doubtful[next];
    if (next > most_looks || query.planes.has(Bits::portal, cell)) return false;
    workspace.count(1);
    double forgotten = kInfinity;
    for (const Layer& layer : layers) {
      for (TileState state{cell, layer, 0}; state.pose < program.poses(); ++state.pose) {
        const double cost = store.cost(state);
        if (cost == kInfinity || cost < least || is_accounted_for(layer_tiles, state, cost))
          continue;
        store.forget(state);
        forgotten = std::min(forgotten, cost);
      }
    }
    if (forgotten == kInfinity) continue;
    reopen(cell);
    Box::of(cell).grown(program.reach(), map).for_each_cell([&, from = cell](Cell near) {
      // A custom rule's wait leads to the same cell.
      const bool is_in_line = near.row == from.row || near.col == from.col;
      if ((is_in_line || program.is_slanted()) && (near != from || !query.rules.custom.empty()))
        doubtful.emplace_back(near, forgotten);
    });
  }

  std::sort(to_reopen.begin(), to_reopen.end());
  to_reopen.erase(std::unique(to_reopen.begin(), to_reopen.end()), to_reopen.end());
  std::vector<Cell> starts;
  for (const Cell start : layer_tiles.task.starts) {
    if (hole.grown(kMostReach, map).contains(start)) starts.push_back(start);
  }
  std::vector<Cell> tiles;
  for (const std::uint32_t number : to_reopen) tiles.push_back(store.layer_tile(number).tile);
  layer_tiles.visited = &tiles;
  const bool fits = search_again(layer_tiles, to_reopen, starts);
  layer_tiles.visited = nullptr;
  std::sort(tiles.begin(), tiles.end());
  tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
  for (const Cell tile : tiles)
    changed.push_back(square_at(store.corner_of(tile), kTileSide).grown(0, map));
  changed.insert(changed.end(), places.begin(), places.end());
  return fits;
}

}  // namespace gridroute::detail
