#include "grid/grid_data.hpp"

#include <atomic>
#include <bit>
#include <utility>

#include <gridroute/error.hpp>

#include "cpu/dispatch.hpp"
#include "grid/planes.hpp"

namespace gridroute::detail {
namespace {

BitboardLayout checked_layout(int rows, int cols) {
  const auto size = [&] { return std::to_string(rows) + " x " + std::to_string(cols); };
  if (rows < 1 || cols < 1) throw InputError("a map of " + size() + " has no cells");
  if (rows > kMaxSide || cols > kMaxSide || std::int64_t{rows} * cols > kMaxCells) {
    throw LimitError("a map of " + size() + " is past the limit of " + std::to_string(kMaxSide) +
                     " cells a side and " + std::to_string(kMaxCells) + " in all");
  }
  return {rows, cols};
}

std::uint64_t new_identity() {
  static std::atomic<std::uint64_t> last{0};
  return ++last;
}

struct CountBits {
  const std::vector<Bitboard>& bitboards;

  template <Isa>
  [[gnu::always_inline]] std::size_t run() const {
    std::size_t cells = 0;
    for (const Bitboard bitboard : bitboards) cells += std::popcount(bitboard);
    return cells;
  }
};

}  // namespace

GridData::GridData(int height, int width)
    : rows(height),
      cols(width),
      layout(checked_layout(rows, cols)),
      moment{new_identity()},
      costs(rows, cols) {
  plane(Bits::open);
  plane(Bits::wall);
}

std::shared_ptr<GridData> GridData::copy() const {
  auto other = std::make_shared<GridData>(*this);
  other->moment.identity = new_identity();
  return other;
}

void GridData::require_size(const char* what, std::size_t given) const {
  if (given == size()) return;
  throw InputError("a map of " + std::to_string(rows) + " x " + std::to_string(cols) + " needs " +
                   std::to_string(size()) + " " + what + ", not " + std::to_string(given));
}

Bitboard* GridData::plane(Bits which) {
  auto& bitboards = bits[static_cast<std::size_t>(which)];
  if (bitboards.empty()) bitboards.resize(layout.size());
  return bitboards.data();
}

void GridData::set(Bits which, Cell cell, bool value) {
  if (has(which, cell) != value) plane(which)[layout.index(cell)] ^= cell_bit(cell);
}

std::size_t GridData::count(Bits which) const {
  const CountBits count{bits[static_cast<std::size_t>(which)]};
  return on_active_isa(count);
}

void GridData::assign(Cell cell, Terrain terrain, double cost, int lock) {
  if (lock != 0 && locks.empty()) {
    plane(Bits::key);
    plane(Bits::door);
    locks.resize(size());
  }
  costs.set(*this, cell, terrain, cost + 0.0);
  set(Bits::open, cell, terrain == Terrain::open);
  set(Bits::wall, cell, terrain == Terrain::wall);
  if (locks.empty()) return;
  const auto recount = [&](int counted, int change) {
    if (counted == 0) return;
    std::uint32_t& kinds = is_door_lock(counted) ? doors : keys;
    const std::uint32_t bit = 1U << key_of_lock(counted);
    kinds = (cells_by_lock[counted] += change) == 0 ? kinds & ~bit : kinds | bit;
  };
  recount(std::exchange(locks[offset(cell)], lock), -1);
  recount(lock, 1);
  set(Bits::door, cell, is_door_lock(lock));
  set(Bits::key, cell, lock != 0 && !is_door_lock(lock));
}

GridData& GridPlanes::edit(Grid& grid) {
  if (grid.data_.use_count() > 1) grid.data_ = grid.data_->copy();
  // Another thread may have just let go of its copy, and what it read must come first.
  std::atomic_thread_fence(std::memory_order_acquire);
  ++grid.data_->moment.edits;
  grid.data_->history.edits.clear();
  return *grid.data_;
}

Features GridPlanes::features() const {
  // Names every member, so that a new one fails to compile until it is classified here.
  [[maybe_unused]] const auto& [rows, cols, layout, moment, history, bits, costs, locks,
                                cells_by_lock, keys, doors, exits_closed, portals, opens, closes,
                                timed_cells, fractional_times, last_opening, closures,
                                closing_cells, fractional_closures, relief] = *data_;
  // The relief counts only together with the rules; see `prices_steps`.
  Features features;
  if (has_costs()) {
    features.add(Feature::cell_costs);
    features.add(Feature::free_cells, costs.tallies()[0].cells != 0 || costs.cheapest_wall() == 0);
    features.add(Feature::wide_costs, static_cast<bool>(reals_));
  }
  features.add(Feature::doors, plane(Bits::door) != nullptr);
  features.add(Feature::exits, plane(Bits::up) != nullptr);
  features.add(Feature::portals, plane(Bits::portal) != nullptr);
  features.add(Feature::times, plane(Bits::timed) != nullptr || has_closures_);
  features.add(Feature::spans, has_closures_);
  features.add(Feature::fractions, has_fractions());
  return features;
}

}  // namespace gridroute::detail
