// The bench on which one tile is worked: its values, framed by cells that are never reached, and
// the prices of its cells.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/isa.hpp"
#include "search/tiles/prices.hpp"

namespace gridroute::detail {

template <class Lane>
class Relaxer {
 public:
  /// The relaxer has two sides: the tile itself, and what it offers to another level.
  enum class Side : std::uint8_t { own, onward };

  /// Prices and times are multiplied by `scale`.
  Relaxer(const Query& query, Arena& arena, std::uint32_t poses, double scale,
          double closing_margin);

  /// Reads the costs and times of the tile, which is then in use until the next call.
  void lay(const TileCells& tile_cells);
  /// Takes the lesser of `values` and `floor`, which may be null, as the own side.
  void load(const Lane* values, const Lane* floor);
  /// Runs the passes that read the `fresh` poses, and those that they wake, until nothing
  /// changes. Returns the poses that changed.
  BitSet relax(const Stage& stage, BitSet fresh);
  /// Writes these poses of the own side back, and returns how many states that reaches anew.
  std::uint32_t store(Lane* values, const Lane* floor, BitSet poses);
  /// Makes the onward side from these poses of the own side. Returns the poses that it has.
  BitSet advance(const Stage& stage, BitSet poses);
  /// Forgets the values that are not below `floor`.
  void keep_below(Side side, const Lane* floor, BitSet poses);

  /// Sets what `offer` adds to each cell: nothing on the lowest corner, and so much for each step.
  void set_slope(double per_row, double per_col);
  /// Compares a side with the values of the tile that lies `shift` away, where the two overlap;
  /// null stands for a tile not yet reached. Returns the least value plus slope among the cells
  /// that it would lower, and narrows `poses` to those that have any.
  Lane offer(Side side, Cell shift, const Lane* values, BitSet& poses) const;
  /// Lowers them.
  void give(Side side, Cell shift, Lane* values, BitSet poses) const;

  /// On the own side. The cell may lie in the frame.
  [[nodiscard]] Lane value(std::uint32_t pose, Cell cell) const {
    return plane(Side::own, pose)[cell.row * kStride + cell.col];
  }
  /// The greatest value that has been stored.
  [[nodiscard]] Lane highest() const { return highest_; }
  Lane& highest() { return highest_; }

 private:
  static constexpr std::ptrdiff_t kStride = kRowStride<Lane>;
  static constexpr std::ptrdiff_t kPlane = (kTileSide + kMostReach) * kStride;

  [[nodiscard]] Lane* plane(Side side, std::uint32_t pose) const {
    return planes_ + (side == Side::own ? pose : poses_ + pose) * kPlane;
  }
  void set_prices(const Stage& stage);
  template <bool HasTimes>
  BitSet relax_all(const Stage& stage, BitSet fresh);

  Arena& arena_;
  core::Isa isa_ = core::active_isa();
  std::uint32_t poses_;
  TileCosts<Lane> tile_costs_;
  Lane* planes_;
  Lane* slope_;
  std::span<Lane> prices_;
  std::array<double, 2> slope_set_{kNoValue<double>, 0};
  Lane highest_ = 0;
};

extern template class Relaxer<std::uint16_t>;
extern template class Relaxer<std::uint32_t>;
extern template class Relaxer<double>;

}  // namespace gridroute::detail
