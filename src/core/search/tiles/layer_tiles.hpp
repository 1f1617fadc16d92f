// What a search by tiles leaves behind. It keeps no trail: routes, legs and fields are all read off
// its values.
#pragma once

#include <memory>
#include <vector>

#include "search/table/task.hpp"
#include "search/tiles/tile_queue.hpp"
#include "search/tiles/tile_store.hpp"

namespace gridroute::detail {

struct LayerTiles {
  LayerTiles(const Context& given, const Task& asked, std::size_t lane_bytes)
      : context(given),
        task(asked),
        program(given.query, given.table, given.workspace.budget, asked.modes),
        store(given.query.grid, given.workspace.budget, program.reach(), lane_bytes,
              given.table.scale(), given.query.has(Feature::octile)),
        chores(given.workspace.budget) {}

  Context context;
  Task task;
  Program program;
  TileStore store;
  /// They hold the values that other threads have found.
  std::vector<std::unique_ptr<Arena>> helpers_arenas;
  /// These two serve only to mend a field.
  Vector<TileQueue::Chore> chores;
  std::vector<Cell>* visited = nullptr;
};

/// Whether a route of no moves, which has no pose, would do but for its cell.
inline bool may_end_at_once(const Context& context, const Task& task, Cell start) {
  return std::any_of(task.modes.begin(), task.modes.end(), [&](Mode mode) {
    mode.bag = task.first_bag(context.table.cell_rules(), start);
    return context.table.may_end(mode);
  });
}

/// The cells of a route from one of the task's starts to `end`, whose value must be the least
/// possible.
[[nodiscard]] std::vector<Cell> descend(LayerTiles& layer_tiles, const TileState& end);

/// Stands for a start, where a route has no pose yet.
inline constexpr std::uint64_t kNoPose = UINT64_MAX;

/// The same states, but only back to the first for which `is_far_enough(state, cost)`. That one or
/// the start comes first.
[[nodiscard]] std::vector<TileState> descend_until(
    LayerTiles& layer_tiles, const TileState& end,
    const std::function<bool(const TileState&, double)>& is_far_enough);

/// The state before, if that is a start or is cheaper.
[[nodiscard]] std::optional<TileState> step_down(LayerTiles& layer_tiles, const TileState& state,
                                                 double cost);

/// Whether a move from a start or from a cheaper state, or else a lower level, accounts for `cost`.
[[nodiscard]] bool is_accounted_for(LayerTiles& layer_tiles, const TileState& state, double cost);

/// Goes on with a field's search from these layer tiles and starts. False if the lanes are too
/// narrow.
[[nodiscard]] bool search_again(LayerTiles& layer_tiles, std::span<const std::uint32_t> numbers,
                                std::span<const Cell> starts);

/// Makes a field's values those of its query's planes, which have changed only at these places.
/// `layers` are all that it has, in order. Adds to `changed` the cells whose values may differ. If
/// it returns false, a new search would be quicker, and the values are spoilt.
[[nodiscard]] bool mend(LayerTiles& layer_tiles, std::span<const Layer> layers,
                        std::span<const Box> places, std::vector<Box>& changed);

[[nodiscard]] Findings read_legs(LayerTiles& layer_tiles, bool cut_off);
[[nodiscard]] std::unique_ptr<FieldValues> read_field(std::unique_ptr<LayerTiles> layer_tiles);

}  // namespace gridroute::detail
