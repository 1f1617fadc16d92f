// What a search by tiles leaves behind. It keeps no trail: routes, legs and fields are all read off
// its values.
#pragma once

#include <memory>
#include <vector>

#include "search/table/task.hpp"
#include "search/tiles/tile_store.hpp"

namespace gridroute::detail {

struct LayerTiles {
  LayerTiles(const Context& given, const Task& asked, std::size_t lane_bytes)
      : context(given),
        task(asked),
        program(given.query, given.table, given.workspace.budget, asked.modes),
        store(given.query.grid, given.workspace.budget, program.reach(), lane_bytes,
              given.table.scale()) {}

  Context context;
  Task task;
  Program program;
  TileStore store;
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

[[nodiscard]] Findings read_legs(LayerTiles& layer_tiles, bool cut_off);
[[nodiscard]] std::unique_ptr<FieldValues> read_field(std::unique_ptr<LayerTiles> layer_tiles);

}  // namespace gridroute::detail
