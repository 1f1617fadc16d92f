// Which layer tile to visit next.
//
// Any order gives the same values, but a tile that is visited before its neighbours have made their
// best offers is visited again. A* order does that often, as its front runs along the route; but it
// is unbeatable where the estimate is nearly right. So a search begins in A* order, diving for the
// goal. If that drags on, it *sweeps*: estimates are cut into ever wider bands, in each band the
// layers go in turn, and in each layer the cheapest layer tile goes first, as in Dijkstra's
// algorithm.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <optional>

#include "search/memory.hpp"
#include "search/tiles/relaxer.hpp"

namespace gridroute::detail {

/// For CutOffCheck. A flood pays only once a search by tiles has crossed the map twice.
inline constexpr std::uint64_t kTilePace = 256;

class TileQueue {
 public:
  static constexpr std::uint64_t kIdle = UINT64_MAX;
  /// What has been offered to a layer tile since its last visit.
  struct Chore {
    /// The least cost of a route by way of those offers.
    double bound = std::numeric_limits<double>::infinity();
    BitSet poses = 0;
    std::uint64_t rank = kIdle;
    float value = std::numeric_limits<float>::infinity();
    float flight = 0;
    /// It grows from each layer to those that it leads to.
    std::uint32_t depth = 0;
  };

  /// No route costs less than `least`; `rate` is the heuristic's, or 0 if there is none.
  TileQueue(MemoryBudget& budget, double least, double rate, std::uint32_t top_level)
      : least_(least),
        per_band_(rate == 0 ? 0 : 1 / (2 * kTileSide * rate)),
        dives_left_(longest_dive(top_level)),
        chores_(budget),
        heap_(budget) {}

  /// For a search with several poses and a good estimate, of which one step is worth about `rate`.
  /// A dive would come back to each tile for each pose.
  void sweep_at_once(double rate) {
    per_band_ = 2 / (kTileSide * rate);
    dives_left_ = 0;
  }
  [[nodiscard]] bool dives() const { return dives_left_ > 0; }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(chores_.size()); }
  /// A field keeps them from one mending to the next, as there is one for each of its tiles.
  void swap_chores(Vector<Chore>& idle) { chores_.swap(idle); }

  void add_layer_tile(std::uint64_t depth) {
    chores_.push_back(
        {.depth = static_cast<std::uint32_t>(std::min<std::uint64_t>(depth, kDeepest))});
  }

  void wake(std::uint32_t layer_tile, BitSet poses, double value, double bound, double flight) {
    Chore& chore = chores_[layer_tile];
    chore.poses |= poses;
    chore.bound = std::min(chore.bound, bound);
    chore.value = std::min(chore.value, static_cast<float>(value));
    chore.flight = static_cast<float>(flight);
    schedule(layer_tile);
  }

  std::optional<std::pair<std::uint32_t, Chore>> take() {
    if (dives() && --dives_left_ == 0) start_sweeping();
    while (!heap_.empty()) {
      const Turn turn = pop();
      Chore& chore = chores_[turn.layer_tile];
      if (chore.rank == turn.rank)
        return std::pair(turn.layer_tile, std::exchange(chore, {.depth = chore.depth}));
    }
    return std::nullopt;
  }
  /// For a TileTeam, which has its members take their turns in step.
  void sweep() {
    dives_left_ = 0;
    start_sweeping();
  }
  [[nodiscard]] bool is_awake(std::uint32_t layer_tile) const {
    return chores_[layer_tile].rank != kIdle;
  }
  /// That of the next turn; kIdle if there is none.
  std::uint64_t next_rank() {
    while (!heap_.empty() && chores_[heap_[0].layer_tile].rank != heap_[0].rank) pop();
    return heap_.empty() ? kIdle : heap_[0].rank;
  }
  /// In a sweep: the rank of a value that is higher by `rise`, in the same band.
  static std::uint64_t rank_beyond(std::uint64_t rank, double rise) {
    return rank >> 32 << 32 |
           bits_of(std::bit_cast<float>(static_cast<std::uint32_t>(rank)) + rise);
  }

  /// The layer tile that is likely to be taken next, or kAbsent.
  [[nodiscard]] std::uint32_t peek() const { return heap_.empty() ? kAbsent : heap_[0].layer_tile; }

 private:
  static constexpr std::uint32_t kDeepest = (1U << 20) - 1;

  struct Turn {
    std::uint64_t rank;
    std::uint32_t layer_tile;
  };

  /// Floats that are not negative order as their bits do.
  static std::uint32_t bits_of(double value) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  }

  [[nodiscard]] std::uint64_t longest_dive(std::uint32_t top_level) const {
    // With no estimate this is Dijkstra's order already, which only levels give a reason to leave.
    if (per_band_ == 0) return top_level == 0 ? UINT64_MAX : 0;
    // A few times the tiles on the way, and more for each level that there is to try.
    const auto tiles = static_cast<std::uint64_t>(2 * std::max(least_, 0.0) * per_band_) + 8;
    return tiles * (4 + std::min(top_level, 64U));
  }

  [[nodiscard]] std::uint64_t rank_of(const Chore& chore) const {
    const double excess = std::max(0.0, chore.bound - least_);
    if (dives()) {
      // Among equals the layer tile nearest the end goes first.
      return std::uint64_t{bits_of(excess)} << 32 | bits_of(std::max(0.0F, chore.flight));
    }
    // Four bands to each doubling: a float's exponent, and two bits more.
    const std::uint64_t band = bits_of(1 + excess * per_band_) >> 21;
    return band << 52 | std::uint64_t{chore.depth} << 32 | bits_of(chore.value);
  }

  void schedule(std::uint32_t layer_tile) {
    const std::uint64_t rank = rank_of(chores_[layer_tile]);
    if (rank >= chores_[layer_tile].rank) return;
    chores_[layer_tile].rank = rank;
    heap_.emplace_back();
    lift(heap_.size() - 1, {rank, layer_tile});
  }

  void start_sweeping() {
    heap_.clear();
    for (std::uint32_t layer_tile = 0; layer_tile < chores_.size(); ++layer_tile) {
      if (std::exchange(chores_[layer_tile].rank, kIdle) != kIdle) schedule(layer_tile);
    }
  }

  void lift(std::size_t at, Turn turn) {
    for (; at > 0 && turn.rank < heap_[(at - 1) / 2].rank; at = (at - 1) / 2)
      heap_[at] = heap_[(at - 1) / 2];
    heap_[at] = turn;
  }

  /// The standard heap would do, but libraries differ in how they order equal ranks.
  Turn pop() {
    const Turn first = heap_[0];
    const Turn last = heap_.back();
    std::size_t at = 0;
    for (std::size_t child = 1; child + 1 < heap_.size(); at = child, child = 2 * at + 1) {
      child += heap_[child + 1].rank < heap_[child].rank ? 1 : 0;
      heap_[at] = heap_[child];
    }
    lift(at, last);
    heap_.pop_back();
    return first;
  }

  double least_;
  double per_band_;
  std::uint64_t dives_left_;
  Vector<Chore> chores_;
  Vector<Turn> heap_;
};

}  // namespace gridroute::detail
