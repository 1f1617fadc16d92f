#include "search/reach.hpp"

#include <algorithm>
#include <utility>

#include "search/breaks/tile_flood.hpp"

namespace gridroute::detail {
namespace {

constexpr Steps kEveryStep{kWholeTile, kWholeTile, kWholeTile, kWholeTile};

struct ReachTile {
  Tile reached;
  Tile seeds;
};

class ReachFlood {
 public:
  explicit ReachFlood(MemoryBudget& budget)
      : tiles_(budget), queue_(budget), layer_(budget), touched_(budget) {}

  std::optional<std::int64_t> run(const GridPlanes& planes, Cell from, Cell to,
                                  std::int64_t budget) {
    for (const TileIndex tile : touched_) tiles_[tile] = {};
    touched_.clear();
    queue_.clear();
    tiles_.ensure(planes.layout().size(), Fill::zeros);
    stride_ = planes.layout().stride();

    if (!planes.is_open(to) && !planes.is_wall(to)) return std::nullopt;
    seed(planes.layout().index(to), cell_bit(to));
    const ReachTile& home = tiles_[planes.layout().index(from)];
    for (std::int64_t breaks = planes.is_wall(to) ? 1 : 0; breaks <= budget && !queue_.empty();
         ++breaks) {
      layer_.clear();
      // The queue grows as it is read.
      for (std::size_t i = 0; i != queue_.size();) {
        flood_tile(queue_[i++], planes.open());
        if ((home.reached & cell_bit(from)) != 0) return breaks;
      }
      queue_.clear();
      for (const auto& [tile, cells] : layer_) {
        seed(tile, kEveryStep.within_tile(cells) & planes.wall()[tile]);
        seed_neighbours(tile, cells, planes.wall());
      }
    }
    return std::nullopt;
  }

 private:
  void flood_tile(TileIndex tile, const Tile* open) {
    ReachTile& state = tiles_[tile];
    const Tile cells =
        flood_by_steps(std::exchange(state.seeds, 0), open[tile] & ~state.reached, kEveryStep);
    state.reached |= cells;
    layer_.emplace_back(tile, cells);
    seed_neighbours(tile, cells, open);
  }

  void seed_neighbours(TileIndex tile, Tile cells, const Tile* terrain) {
    seed(tile - stride_, spill_up(cells) & terrain[tile - stride_]);
    seed(tile + stride_, spill_down(cells) & terrain[tile + stride_]);
    seed(tile - 1, spill_left(cells) & terrain[tile - 1]);
    seed(tile + 1, spill_right(cells) & terrain[tile + 1]);
  }

  void seed(TileIndex tile, Tile cells) {
    ReachTile& state = tiles_[tile];
    cells &= ~state.reached;
    if (cells == 0) return;
    if ((state.reached | state.seeds) == 0) touched_.push_back(tile);
    if (state.seeds == 0) queue_.push_back(tile);
    state.seeds |= cells;
  }

  Buffer<ReachTile> tiles_;
  Vector<TileIndex> queue_;
  /// What the current number of breaks has reached.
  Vector<std::pair<TileIndex, Tile>> layer_;
  Vector<TileIndex> touched_;
  TileIndex stride_ = 0;
};

}  // namespace

std::optional<std::int64_t> breaks_to_reach(const GridPlanes& planes, Workspace& workspace,
                                            Cell from, Cell to, std::int64_t budget) {
  return workspace.scratch<ReachFlood>().run(planes, from, to, budget);
}

bool CutOffCheck::is_cut_off() const {
  constexpr std::size_t kMostGoalsFlooded = 8;
  if (!only_walls_block(query_.planes, query_.rules)) return false;
  const auto is_beyond_reach = [&](Cell cell) {
    return !breaks_to_reach(query_.planes, workspace_, query_.start, cell, query_.rules.breaks);
  };
  const auto& goals = query_.goals;
  return std::any_of(query_.targets.begin(), query_.targets.end(), is_beyond_reach) ||
         (!goals.empty() && goals.size() <= kMostGoalsFlooded &&
          std::all_of(goals.begin(), goals.end(), is_beyond_reach));
}

}  // namespace gridroute::detail
