#include "grid/history.hpp"

#include <algorithm>

#include "core/snapshot.hpp"
#include "grid/planes.hpp"

namespace gridroute::detail {
namespace {

CellState state_of(const GridData& data, Cell cell) {
  const std::size_t offset = data.offset(cell);
  const std::span<const Closure> closures = data.closures.at(offset);
  std::uint8_t closed = 0;
  for (unsigned way = 0; way < 4 && data.exits_closed != 0; ++way)
    closed |= static_cast<unsigned>(data.has(closed_exits(way), cell)) << way;
  return {data.costs.at(offset),
          data.relief.height_at(offset),
          {data.opens.empty() ? 0 : data.opens[offset],
           data.closes.empty() ? kInfinity : data.closes[offset]},
          data.portals.group_of(offset),
          data.terrain(cell),
          data.locks.empty() ? std::uint8_t{0} : data.locks[offset],
          closed,
          {closures.begin(), closures.end()}};
}

void undo(Grid& grid, const Edit& edit) {
  const auto& [cost, height, times, portal, terrain, lock, closed, closures] = edit.before;
  if (edit.link) return grid.set_link(*edit.link);
  GridPlanes::edit(grid).assign(edit.cell, terrain, cost, lock);
  if (grid.has_heights()) grid.set_height(edit.cell, height);
  grid.set_times(edit.cell, times);
  grid.set_closures(edit.cell, closures);
  grid.set_portal(edit.cell, portal < 0 ? std::nullopt : std::optional(portal));
  for (unsigned way = 0; way < 4; ++way)
    grid.set_exit(edit.cell, static_cast<Direction>(way), (closed >> way & 1) == 0);
}

}  // namespace

bool Edit::loosens(const GridData& now) const {
  const auto [cost, height, times, portal, terrain, lock, closed, closures] = state_of(now, cell);
  // Of a solid cell only the exits count, which a diagonal step past it needs.
  if (link || (before.closed_exits & ~closed) != 0) return true;
  return terrain != Terrain::solid &&
         ((terrain != before.terrain && before.terrain != Terrain::open) || cost < before.cost ||
          height != before.height || (lock != before.lock && lock != 0) ||
          (portal != before.portal && portal >= 0) || times.opens < before.times.opens ||
          times.closes > before.times.closes || !std::ranges::includes(closures, before.closures));
}

Moment watch(const GridData& data) {
  if (!data.history.is_watched.load(std::memory_order_relaxed)) data.history.is_watched = true;
  return data.moment;
}

std::optional<std::span<const Edit>> edits_since(const GridData& data, Moment moment) {
  const std::span<const Edit> all = data.history.edits;
  const std::uint64_t count = data.moment.edits - moment.edits;
  if (count > all.size() ||
      moment.identity != (count == 0 ? data.moment.identity : all[all.size() - count].identity))
    return std::nullopt;
  return all.last(count);
}

CellEdit::CellEdit(Grid& grid, Cell cell, std::optional<Link> link) {
  std::shared_ptr<GridData>& storage = GridPlanes::storage(grid);
  if (!storage->history.is_watched) {
    data_ = &GridPlanes::edit(grid);
    return;
  }
  lock_ = std::unique_lock(storage->history.mutex);
  const std::uint64_t identity = storage->moment.identity;
  // So many edits take about a byte for each cell.
  const bool is_full = storage->history.edits.size() >= 1024 + storage->size() / 128;
  // Snapshots that need the oldest edits keep the old cells instead.
  const std::shared_ptr<Keeper> keeper = storage->history.keeper.lock();
  if (storage.use_count() > (keeper && !is_full ? 2 : 1)) {
    std::shared_ptr<GridData> copy = storage->copy();
    lock_ = {};
    storage = std::move(copy);
  }
  std::atomic_thread_fence(std::memory_order_acquire);
  data_ = storage.get();
  std::vector<Edit>& edits = data_->history.edits;
  if (is_full) edits.erase(edits.begin(), edits.begin() + std::ssize(edits) / 2);
  edits.push_back({identity, cell, state_of(*data_, cell), link});
  ++data_->moment.edits;
}

}  // namespace gridroute::detail

namespace gridroute::core {

using detail::GridPlanes;

Snapshot::Snapshot(const Grid& grid) : shell_(grid), edits_(watch(GridPlanes::read(grid)).edits) {
  const detail::Keeper storage = std::move(GridPlanes::storage(shell_));
  const std::lock_guard lock(storage->history.mutex);
  keeper_ = storage->history.keeper.lock();
  if (!keeper_) storage->history.keeper = keeper_ = std::make_shared<detail::Keeper>(storage);
}

Grid Snapshot::grid() const {
  Grid grid = shell_;
  detail::Keeper& storage = GridPlanes::storage(grid);
  {
    const std::lock_guard lock((*keeper_)->history.mutex);
    storage = (*keeper_)->moment.edits == edits_ ? *keeper_ : (*keeper_)->copy();
  }
  if (storage == *keeper_) return grid;
  const std::vector<detail::Edit> edits = std::exchange(storage->history.edits, {});
  storage->history.is_watched = false;
  std::for_each_n(edits.rbegin(), storage->moment.edits - edits_,
                  [&](const detail::Edit& edit) { detail::undo(grid, edit); });
  return grid;
}

}  // namespace gridroute::core
