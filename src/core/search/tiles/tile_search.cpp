// Starting a search by tiles, in the narrowest lanes that may do.
#include "search/tiles/tile_search.hpp"

#include "search/tiles/tile_team.hpp"

namespace gridroute::detail {

std::optional<Findings> search_by_tiles(const Context& context, const Task& task, Method& method) {
  const Query& query = context.query;
  for (const Cell start :
       task.purpose == Purpose::best_route ? task.starts : std::span<const Cell>()) {
    if (query.is_end(start) && may_end_at_once(context, task, start)) {
      return Findings{Vector<Leg>(1, {}, context.workspace.budget), {{start}}};
    }
  }

  if (query.has(Feature::octile)) method = std::max(method, Method::whole32);
  if (query.features.has_any(kMovePrices | Features{Feature::fractions}) ||
      query.features.has_all({Feature::octile, Feature::times}))
    method = Method::real64;
  Arena& arena = context.workspace.scratch<Arena>();
  arena.clear();
  const auto search_in = [&]<class Lane>(Lane) {
    auto layer_tiles = std::make_unique<LayerTiles>(context, task, sizeof(Lane));
    TileSearch<Lane> search(context, task, *layer_tiles, arena, arena);
    if (!search.run(task.starts) && !TileTeam<Lane>(search).run()) search.run({});
    std::optional<Findings> findings = search.findings();
    if (!findings) method = static_cast<Method>(static_cast<int>(method) + 1);
    if (findings && task.purpose == Purpose::field)
      findings->field = read_field(std::move(layer_tiles));
    return findings;
  };
  try {
    if (method == Method::whole16) return search_in(std::uint16_t{});
    return method == Method::whole32 ? search_in(std::uint32_t{}) : search_in(double{});
  } catch (const TooIntricate&) {
    method = Method::a_star;
    return std::nullopt;
  }
}

bool search_again(LayerTiles& layer_tiles, std::span<const std::uint32_t> numbers,
                  std::span<const Cell> starts) {
  Workspace& workspace = layer_tiles.context.workspace;
  const auto search_in = [&]<class Lane>(Lane) {
    Arena bench(workspace.budget);
    TileSearch<Lane> search(layer_tiles.context, layer_tiles.task, layer_tiles,
                            workspace.scratch<Arena>(), bench);
    search.reopen(numbers, layer_tiles.chores);
    if (!search.run(starts)) search.run({});
    const bool fits = search.findings().has_value();
    search.give_back(layer_tiles.chores);
    return fits;
  };
  try {
    if (layer_tiles.store.lane_bytes() == 2) return search_in(std::uint16_t{});
    return layer_tiles.store.lane_bytes() == 4 ? search_in(std::uint32_t{}) : search_in(double{});
  } catch (const TooIntricate&) {
    return false;
  }
}

}  // namespace gridroute::detail
