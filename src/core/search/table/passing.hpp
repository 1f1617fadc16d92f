// What stands in the way of a step, for many cells at once.
#pragma once

#include "search/heading.hpp"
#include "search/query.hpp"

namespace gridroute::detail {

/// The cells from which the walker's `step` passes its obstacles. `cells(which, offset)` gives
/// those that have the bit at that offset from them, as any kind of bit set.
template <class Cells>
[[gnu::always_inline]] inline auto passing(const Query& query, Cell step, Obstacles obstacles,
                                           Cells cells) -> decltype(cells(Bits::open, step)) {
  using Set = decltype(cells(Bits::open, step));
  Set allowed = ~Set{};
  if (query.has(Feature::hexagons)) {
    if (obstacles == Obstacles::none || !query.has(Feature::exits)) return allowed;
    return ~cells(closed_exits(heading_of(query.lattice().exit_for(step))), Cell{});
  }
  if (obstacles != Obstacles::none && is_long_step(step)) {
    const auto [first, second] = cells_passed(step);
    allowed = cells(Bits::open, first) & cells(Bits::open, second);
    if (!query.has(Feature::exits)) return allowed;
    const Bits along = closed_exits(heading_by(first));
    const Bits across = closed_exits(heading_by(back_from(second, first)));
    return allowed & ~(cells(along, Cell{}) | cells(across, first) | cells(along, second));
  }
  const Cell beside{0, step.col};
  const Cell below{step.row, 0};
  if (step.row != 0 && step.col != 0 && obstacles == Obstacles::exits_and_corners &&
      query.rules.corners != Corners::always) {
    const Set one = cells(Bits::open, beside);
    const Set other = cells(Bits::open, below);
    allowed = query.rules.corners == Corners::one ? one | other : one & other;
  }
  if (obstacles == Obstacles::none || !query.has(Feature::exits)) return allowed;
  if (step.row != 0) {
    const Bits closed = closed_exits(step.row < 0 ? kUp : kDown);
    allowed &= ~(cells(closed, Cell{}) | cells(closed, beside));
  }
  if (step.col != 0) {
    const Bits closed = closed_exits(step.col < 0 ? kLeft : kRight);
    allowed &= ~(cells(closed, Cell{}) | cells(closed, below));
  }
  return allowed;
}

}  // namespace gridroute::detail
