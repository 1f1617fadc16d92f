#include "grid/planes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>

#include "cpu/dispatch.hpp"
#include "cpu/vectors.hpp"

namespace gridroute::detail {
namespace {

using DigitCounts = std::array<std::uint32_t, 10>;

/// Counts the costs other than 1, on a map whose costs are digits; and in place of the 1s, all the
/// open cells.
struct CountDigits {
  std::span<const Tile> open;
  std::span<const std::uint8_t> costs;

  template <Isa isa>
  [[gnu::always_inline]] DigitCounts run() const {
    constexpr std::size_t kWidth = isa == Isa::avx2 ? 32 : 16;
    using Bytes = VectorOf<std::uint8_t, kWidth>;
    DigitCounts counts{};
    std::size_t at = 0;
    while (at + kWidth <= costs.size()) {
      std::array<Bytes, counts.size()> lanes{};
      // As many vectors as a byte can count.
      for (int i = 0; i < UINT8_MAX && at + kWidth <= costs.size(); ++i, at += kWidth) {
        Bytes cells;
        std::memcpy(&cells, &costs[at], kWidth);
#pragma GCC unroll 10
        for (std::uint8_t digit = 0; digit < 10; ++digit) {
          lanes[digit] -= reinterpret_cast<Bytes>(cells == digit);
        }
      }
      for (std::size_t digit = 0; digit < counts.size(); ++digit) {
        for (std::size_t lane = 0; lane < kWidth; ++lane) counts[digit] += lanes[digit][lane];
      }
    }
    for (const std::uint8_t cost : costs.subspan(at)) ++counts[cost];
    counts[1] = 0;
    for (const Tile tile : open) counts[1] += std::popcount(tile);
    return counts;
  }
};

}  // namespace

Features GridPlanes::features() const {
  // Names every member, so that a new one fails to compile until it is classified here.
  [[maybe_unused]] const auto& [rows, cols, open, wall, costs, locks, cells_by_cost, cells_by_lock,
                                weighted_cells, door_cells] = *grid_;
  Features features;
  features.add(Feature::cell_costs, weighted_cells != 0);
  features.add(Feature::free_cells, weighted_cells != 0 && cells_by_cost[0].cells != 0);
  features.add(Feature::doors, door_cells != 0);
  return features;
}

std::uint32_t GridPlanes::useful_keys() const {
  const auto& counts = grid_->cells_by_lock_;
  std::uint32_t keys = 0;
  for (int key = 0; key < kMaxKeys && grid_->door_cells_ != 0; ++key) {
    if (counts[key_lock(key)] != 0 && counts[door_lock(key)] != 0) keys |= 1U << key;
  }
  return keys;
}

int GridPlanes::dearest_cell() const {
  int cost = has_costs() ? kMaxCellCost : 1;
  while (cost > 1 && cells_by_cost()[cost].cells == 0) --cost;
  return cost;
}

std::uint8_t* GridPlanes::costs_of(Grid& grid) {
  if (grid.cells_by_cost_.empty()) {
    grid.cells_by_cost_.resize(kMaxCellCost + 1);
    tally_digits(grid);
    grid.costs_.assign(static_cast<std::size_t>(grid.rows_) * static_cast<std::size_t>(grid.cols_),
                       1);
  }
  return grid.costs_.data();
}

void GridPlanes::tally_digits(Grid& grid) {
  if (grid.cells_by_cost_.empty()) return;
  const CountDigits count{grid.open_, grid.costs_};
  DigitCounts counts = on_active_isa(count);
  grid.weighted_cells_ = std::accumulate(counts.begin(), counts.end(), 0U) - counts[1];
  counts[1] += grid.door_cells_ - grid.weighted_cells_;

  const GridPlanes planes(grid);
  const auto commonest = std::max_element(counts.begin(), counts.end()) - counts.begin();
  for (std::uint8_t digit = 0; digit < 10; ++digit) {
    Grid::Tally& tally =
        grid.cells_by_cost_[digit] = {counts[digit], {}, {grid.rows_ - 1, grid.cols_ - 1}};
    // An estimate has a use for a tight box only around a few cheap cells.
    if (digit == 1 || digit > commonest || tally.cells > 256) continue;
    const std::uint8_t* at = grid.costs_.data();
    for (tally = {}; tally.cells < counts[digit]; ++at) {
      at = static_cast<const std::uint8_t*>(
          std::memchr(at, digit, grid.costs_.data() + grid.costs_.size() - at));
      tally.add(planes.cell_at(at - grid.costs_.data()));
    }
  }
}

}  // namespace gridroute::detail
