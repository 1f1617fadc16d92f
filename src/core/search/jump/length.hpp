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

/// The length of the way between two cells on an empty map.
inline Length distance(Cell from, Cell to) {
  const auto rows = static_cast<Length>(std::abs(from.row - to.row));
  const auto cols = static_cast<Length>(std::abs(from.col - to.col));
  return (rows + cols) * kStraight - std::min(rows, cols) * (2 * kStraight - kDiagonal);
}

struct StepCounts {
  int straight;
  int diagonal;
};

/// Modulo `kStraight`, straight steps vanish and `kDiagonal` is its own inverse.
inline StepCounts steps_in(Length length) {
  const Length diagonal = length % kStraight * kDiagonal % kStraight;
  return {static_cast<int>((length - diagonal * kDiagonal) / kStraight),
          static_cast<int>(diagonal)};
}

}  // namespace gridroute::detail::jump
