// Octile lengths as integers that add and compare exactly.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include <gridroute/grid.hpp>

namespace gridroute::detail::jump {

using Length = std::uint64_t;

/// Their ratio is a convergent of the square root of 2: no fraction with a smaller denominator lies
/// between the two. So lengths with fewer than `kStraight` diagonal steps order as the true ones
/// do.
inline constexpr Length kStraight = 543'339'720;
inline constexpr Length kDiagonal = 768'398'401;
static_assert(kDiagonal * kDiagonal == 2 * kStraight * kStraight + 1);
static_assert(kStraight > kMaxCells);

struct StepCounts {
  int straight;
  int diagonal;
};

/// Without diagonal steps, one stands for the two straight ones round it. It counts as a hair
/// shorter, so that the search prunes as it does on an octile map.
class Metric {
 public:
  explicit Metric(bool is_four_way) : saving_(is_four_way ? 1 : 2 * kStraight - kDiagonal) {}

  [[nodiscard]] bool is_four_way() const { return saving_ == 1; }

  /// The length of the way between two cells on an empty map.
  [[nodiscard, gnu::always_inline]] Length distance(Cell from, Cell to) const {
    const auto rows = static_cast<Length>(std::abs(from.row - to.row));
    const auto cols = static_cast<Length>(std::abs(from.col - to.col));
    return (rows + cols) * kStraight - std::min(rows, cols) * saving_;
  }

  /// A route must be shorter than this to cost less than one of that length.
  [[nodiscard]] Length to_beat(Length length) const {
    return is_four_way() ? length - std::min(length, kStraight) : length;
  }

  [[nodiscard]] StepCounts steps_in(Length length) const {
    if (is_four_way()) return {static_cast<int>((length + kStraight - 1) / kStraight), 0};
    // Modulo `kStraight`, straight steps vanish and `kDiagonal` is its own inverse.
    const Length diagonal = length % kStraight * kDiagonal % kStraight;
    return {static_cast<int>((length - diagonal * kDiagonal) / kStraight),
            static_cast<int>(diagonal)};
  }

 private:
  Length saving_;
};

}  // namespace gridroute::detail::jump
