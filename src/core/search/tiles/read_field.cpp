#include <algorithm>
#include <map>

#include "search/tiles/layer_tiles.hpp"

namespace gridroute::detail {
namespace {

class TileField final : public FieldValues {
 public:
  explicit TileField(std::unique_ptr<LayerTiles> layer_tiles)
      : layer_tiles_(std::move(layer_tiles)) {
    for (std::uint32_t number = 0; number < store_.size(); ++number) {
      const Layer& layer = store_.layer_tile(number).layer;
      const auto [ends, is_new] = ending_poses_.try_emplace(layer);
      for (std::uint32_t pose = 0; is_new && pose < layer_tiles_->program.poses(); ++pose) {
        const Mode mode = layer_tiles_->program.mode_of(pose, layer.level, layer.bag);
        if (layer_tiles_->context.table.may_end(mode)) ends->second.push_back(pose);
      }
    }
    std::erase_if(ending_poses_, [](const auto& entry) { return entry.second.empty(); });
  }

  double cost(Cell cell) override { return needs_no_move(cell) ? 0 : best_ending(cell).second; }

  std::vector<Cell> path(Cell cell) override {
    return needs_no_move(cell) ? std::vector{cell}
                               : descend(*layer_tiles_, best_ending(cell).first);
  }

  void for_each_strip(const std::function<void(Cell, std::span<const double>)>& offer) override {
    const Grid& grid = layer_tiles_->context.query.grid;
    // In reading order, which is far kinder to an array than the order of the search.
    std::vector<std::pair<Cell, std::uint32_t>> order(store_.size());
    for (std::uint32_t number = 0; number < store_.size(); ++number)
      order[number] = {store_.layer_tile(number).tile, number};
    std::sort(order.begin(), order.end());
    for (const auto& [tile, number] : order) {
      const auto ends = ending_poses_.find(store_.layer_tile(number).layer);
      if (ends == ending_poses_.end()) continue;
      std::array<double, kTileArea> costs;
      store_.read_costs(number, ends->second, costs);
      const Cell corner = store_.corner_of(tile);
      const auto width = static_cast<std::size_t>(std::min(kTileSide, grid.cols() - corner.col));
      for (int row = 0; row < std::min(kTileSide, grid.rows() - corner.row); ++row) {
        offer({corner.row + row, corner.col}, {&costs[std::size_t{kTileSide} * row], width});
      }
    }
    for (const Cell start : layer_tiles_->task.starts) {
      if (may_end_at_once(layer_tiles_->context, layer_tiles_->task, start))
        offer(start, std::array{0.0});
    }
  }

 private:
  [[nodiscard]] bool needs_no_move(Cell cell) const {
    const Task& task = layer_tiles_->task;
    return std::binary_search(task.starts.begin(), task.starts.end(), cell) &&
           may_end_at_once(layer_tiles_->context, task, cell);
  }

  /// Of the cheapest, the one at the lowest level.
  std::pair<TileState, double> best_ending(Cell cell) {
    std::pair<TileState, double> best{{}, kInfinity};
    for (const auto& [layer, poses] : ending_poses_) {
      for (const std::uint32_t pose : poses) {
        const TileState state{cell, layer, pose};
        if (const double cost = store_.cost(state); cost < best.second) best = {state, cost};
      }
    }
    return best;
  }

  std::unique_ptr<LayerTiles> layer_tiles_;
  TileStore& store_ = layer_tiles_->store;
  std::map<Layer, std::vector<std::uint32_t>> ending_poses_;
};

}  // namespace

std::unique_ptr<FieldValues> read_field(std::unique_ptr<LayerTiles> layer_tiles) {
  return std::make_unique<TileField>(std::move(layer_tiles));
}

}  // namespace gridroute::detail
