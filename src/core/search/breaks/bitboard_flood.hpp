// Flooding one bitboard by steps towards the goal.
#pragma once

#include <bit>

#include "grid/bitboard.hpp"

namespace gridroute::detail {

/// For each direction, the cells of a bitboard from which a step that way counts.
struct Steps {
  Bitboard up;
  Bitboard down;
  Bitboard left;
  Bitboard right;

  [[nodiscard]] constexpr Steps others() const { return {~up, ~down, ~left, ~right}; }
  [[nodiscard]] constexpr Steps operator&(const Steps& other) const {
    return {up & other.up, down & other.down, left & other.left, right & other.right};
  }

  /// Where those steps from `cells` land within the bitboard.
  [[nodiscard]] constexpr Bitboard within_bitboard(Bitboard cells) const {
    return step_up(cells & up) | step_down(cells & down) | step_left(cells & left) |
           step_right(cells & right);
  }
};

inline constexpr Steps kEveryStep{kWholeBitboard, kWholeBitboard, kWholeBitboard, kWholeBitboard};

/// Slides cells along one axis as far as `room` allows, by 1, then 2, then 4 cells at once
/// (a Kogge-Stone fill). The shift is a rotation, so that one routine serves both directions.
///
///     room    . x x x x x . x
///     cells   . x . . . . . .
///     by 1    . x x . . . . .
///     by 2    . x x x x . . .
///     by 4    . x x x x x . .
class Slide {
 public:
  /// `room` leaves out the edge onto which the rotation would wrap.
  constexpr Slide(Bitboard room, int shift)
      : shift_(shift),
        one_(room),
        two_(one_ & std::rotl(one_, shift)),
        four_(two_ & std::rotl(two_, 2 * shift & 63)) {}

  [[nodiscard]] constexpr Bitboard step(Bitboard cells) const {
    return one_ & std::rotl(cells, shift_);
  }
  [[nodiscard]] constexpr Bitboard fill(Bitboard cells) const {
    cells |= step(cells);
    cells |= two_ & std::rotl(cells, 2 * shift_ & 63);
    return cells | (four_ & std::rotl(cells, 4 * shift_ & 63));
  }

 private:
  int shift_;
  Bitboard one_;
  Bitboard two_;
  Bitboard four_;
};

/// The flood of a bitboard that lies wholly in one quadrant around the goal.
template <bool Down, bool Right>
[[gnu::always_inline]] inline Bitboard flood_quadrant(Bitboard cells, Bitboard room,
                                                      const Steps& exits) {
  const Slide vertical(room & (Down ? step_down(exits.down) : step_up(exits.up)), Down ? 1 : 63);
  const Slide horizontal(room & (Right ? step_right(exits.right) : step_left(exits.left)),
                         Right ? 8 : 56);
  do {
    cells = horizontal.fill(vertical.fill(cells));
  } while ((vertical.step(cells) & ~cells) != 0);
  return cells;
}

/// The flood of any bitboard, a step at a time.
[[gnu::always_inline]] inline Bitboard flood_by_steps(Bitboard cells, Bitboard room,
                                                      const Steps& steps) {
  for (Bitboard edge = cells; edge != 0; cells |= edge)
    edge = steps.within_bitboard(edge) & room & ~cells;
  return cells;
}

}  // namespace gridroute::detail
