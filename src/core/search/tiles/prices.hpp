// What each move costs on each cell of a tile, in lanes.
#pragma once

#include <array>
#include <span>

#include "core/isa.hpp"
#include "search/tiles/program.hpp"

namespace gridroute::detail {

/// A vector of padding follows each row of values or prices, so that a shifted load never touches
/// another row.
template <class Lane>
inline constexpr std::ptrdiff_t kRowStride = kTileSide + 32 / sizeof(Lane);

/// A number for each cell of a tile. Those just outside it may be read, and are arbitrary.
template <class Lane>
class Numbers {
 public:
  [[nodiscard]] Lane* at(Cell cell = {}) {
    return &lanes_[kMargin + cell.row * kTileSide + cell.col];
  }
  [[nodiscard]] const Lane* at(Cell cell = {}) const {
    return &lanes_[kMargin + cell.row * kTileSide + cell.col];
  }

 private:
  static constexpr int kMargin = (kMostReach + 1) * kTileSide;
  alignas(32) std::array<Lane, kTileArea + 2 * std::size_t{kMargin}> lanes_{};
};

/// The costs and times of one tile.
template <class Lane>
struct TileCosts {
  void read(core::Isa isa, const TileCells& next);
  /// Writes 16 rows for each price.
  void fill_prices(core::Isa isa, std::span<const Price> prices, Lane* out) const;

  const Query& query;
  double scale;
  double closing_margin;
  const TileCells* tile_cells = nullptr;
  bool has_times = false;
  Numbers<Lane> costs{};
  /// These three are only for doubles. The last two serve one way after another.
  Numbers<Lane> heights{};
  mutable Numbers<Lane> factors{};
  mutable Numbers<Lane> surcharges{};
  /// Scaled.
  Numbers<Lane> opens{};
  Numbers<Lane> closes{};
};

extern template struct TileCosts<std::uint16_t>;
extern template struct TileCosts<std::uint32_t>;
extern template struct TileCosts<double>;

}  // namespace gridroute::detail
