#include <algorithm>
#include <map>

#include "search/tiles/layer_tiles.hpp"

namespace gridroute::detail {
namespace {

/// The starts are numbered first, and then each place among the values of each layer tile.
class TileField final : public FieldValues {
 public:
  explicit TileField(std::unique_ptr<LayerTiles> layer_tiles)
      : layer_tiles_(std::move(layer_tiles)) {
    take_stock();
    for (const Cell start : starts_) {
      if (may_end_at_once(layer_tiles_->context, layer_tiles_->task, start))
        need_no_move_.push_back(start);
    }
  }

  double cost(Cell cell) override { return needs_no_move(cell) ? 0 : best_ending(cell).second; }

  void for_each_strip(const std::function<void(Cell, std::span<const double>)>& offer) override {
    const Grid& grid = layer_tiles_->context.query.grid;
    for (const std::uint32_t number : store_.in_reading_order()) {
      const auto ends = ending_poses_.find(store_.layer_tile(number).layer);
      if (ends == ending_poses_.end()) continue;
      std::array<double, kTileArea> costs;
      store_.read_costs(number, ends->second, costs);
      const Cell corner = store_.corner_of(store_.layer_tile(number).tile);
      const auto width = static_cast<std::size_t>(std::min(kTileSide, grid.cols() - corner.col));
      for (int row = 0; row < std::min(kTileSide, grid.rows() - corner.row); ++row) {
        offer({corner.row + row, corner.col}, {&costs[std::size_t{kTileSide} * row], width});
      }
    }
    for (const Cell start : need_no_move_) offer(start, std::array{0.0});
  }

  std::vector<Cell> path(Cell cell) override {
    return needs_no_move(cell) ? std::vector{cell}
                               : descend(*layer_tiles_, best_ending(cell).first);
  }

  State states() override { return starts_.size() + store_.size() * per_tile_; }
  State ending_on(Cell cell) override {
    return number_of(needs_no_move(cell) ? TileState{cell, {}, kNoPose} : best_ending(cell).first);
  }
  Cell cell_of(State state) override {
    return state < starts_.size() ? starts_[state] : state_of(state).cell;
  }

  // Each state would find its own way off a plateau, and two such ways might lead to each other.
  // So the first that is found is kept, and later ones join it.
  State before(State state) override {
    if (state < starts_.size()) return kNoState;
    if (const auto known = on_plateaus_.find(state); known != on_plateaus_.end())
      return known->second;
    const TileState end = state_of(state);
    const double own = store_.cost(end);
    if (const auto earlier = step_down(*layer_tiles_, end, own)) return number_of(*earlier);
    bool has_joined = false;
    const std::vector<TileState> way =
        descend_until(*layer_tiles_, end, [&](const TileState& other, double cost) {
          return cost < own || (has_joined = on_plateaus_.contains(number_of(other)));
        });
    for (std::size_t i = 1; i < way.size() && (has_joined || way.size() > 2); ++i)
      on_plateaus_[i + 1 == way.size() ? state : number_of(way[i])] = number_of(way[i - 1]);
    return number_of(way[way.size() - 2]);
  }

  LayerTiles* tiles() override { return layer_tiles_.get(); }

  bool mend(std::span<const Box> places, std::vector<Box>& changed) override {
    on_plateaus_.clear();
    // A key on a start changes the mode in which the search begins.
    for (const Box& box : places) {
      bool has_start = false;
      box.for_each_cell([&](Cell cell) { has_start |= std::ranges::binary_search(starts_, cell); });
      if (has_start && layer_tiles_->context.query.has(Feature::doors)) return false;
    }
    if (!detail::mend(*layer_tiles_, layers_, places, changed)) return false;
    take_stock();
    return true;
  }

 private:
  /// Of the layer tiles that are new.
  void take_stock() {
    for (; known_tiles_ < store_.size(); ++known_tiles_) {
      const Layer& layer = store_.layer_tile(known_tiles_).layer;
      const auto place = std::lower_bound(layers_.begin(), layers_.end(), layer);
      if (place != layers_.end() && *place == layer) continue;
      layers_.insert(place, layer);
      for (std::uint32_t pose = 0; pose < layer_tiles_->program.poses(); ++pose) {
        const Mode mode = layer_tiles_->program.mode_of(pose, layer.level, layer.bag);
        if (layer_tiles_->context.table.may_end(mode)) ending_poses_[layer].push_back(pose);
      }
    }
  }

  [[nodiscard]] bool needs_no_move(Cell cell) const {
    return std::ranges::binary_search(need_no_move_, cell);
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

  State number_of(const TileState& state) {
    if (state.pose == kNoPose)
      return std::ranges::lower_bound(starts_, state.cell) - starts_.begin();
    std::uint32_t first = kAbsent;
    store_.for_each_holder(state.cell, state.layer,
                           [&](std::uint32_t number) { first = std::min(first, number); });
    return starts_.size() + first * per_tile_ +
           store_.place_of(state.cell, state.pose, store_.layer_tile(first).tile);
  }
  [[nodiscard]] TileState state_of(State state) const {
    state -= starts_.size();
    const auto& [tile, layer] = store_.layer_tile(static_cast<std::uint32_t>(state / per_tile_));
    const auto place = static_cast<int>(state % kTileArea);
    return {moved(store_.corner_of(tile), {place / kTileSide, place % kTileSide}), layer,
            state % per_tile_ / kTileArea};
  }

  std::unique_ptr<LayerTiles> layer_tiles_;
  TileStore& store_ = layer_tiles_->store;
  const std::span<const Cell> starts_ = layer_tiles_->task.starts;
  const std::size_t per_tile_ = layer_tiles_->program.poses() * kTileArea;
  std::vector<Cell> need_no_move_;
  std::uint32_t known_tiles_ = 0;
  std::vector<Layer> layers_;
  std::map<Layer, std::vector<std::uint32_t>> ending_poses_;
  std::map<State, State, std::less<>, BudgetAllocator<std::pair<const State, State>>> on_plateaus_{
      BudgetAllocator<std::pair<const State, State>>(layer_tiles_->context.workspace.budget)};
};

}  // namespace

std::unique_ptr<FieldValues> read_field(std::unique_ptr<LayerTiles> layer_tiles) {
  return std::make_unique<TileField>(std::move(layer_tiles));
}

}  // namespace gridroute::detail
