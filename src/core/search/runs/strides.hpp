// Whole straight runs along the columns of a tile, sixteen columns at once. Runs along the rows use
// the same code on a transposed tile.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "search/tiles/lanes.hpp"
#include "search/tiles/tile_cells.hpp"

namespace gridroute::detail {

/// A value for each cell of a tile, row by row.
using Square = std::array<std::uint16_t, kTileArea>;

[[gnu::always_inline]] inline void transpose(const Square& from, Square& to) {
  using Half = VectorOf<std::uint16_t, 16>;
  GRIDROUTE_UNROLL(1)
  for (int quarter = 0; quarter < 4; ++quarter) {
    const int top = quarter / 2 * 8;
    const int left = quarter % 2 * 8;
    Half deck[8];
    GRIDROUTE_UNROLL(8)
    for (int i = 0; i < 8; ++i)
      std::memcpy(&deck[i], &from[(top + i) * kTileSide + left], sizeof(Half));
    deal_out(deck);
    GRIDROUTE_UNROLL(8)
    for (int i = 0; i < 8; ++i)
      std::memcpy(&to[(left + i) * kTileSide + top], &deck[i], sizeof(Half));
  }
}

/// Runs of `least` to `most` steps, each after a turn.
template <class L>
struct Strides {
  using Vec = typename L::Vec;
  static constexpr int kLast = kTileSide - 1;

  int least;
  int most;
  std::uint16_t turn;

  /// Sets `ends` to the least cost of a run, down or up, from `starts` to each cell of the tile.
  [[gnu::always_inline]] void within(const Square& starts, const Square& prices,
                                     Square& ends) const {
    ends.fill(kNoValue<std::uint16_t>);
    for (int col = 0; col < kTileSide; col += L::kWidth) {
      for (int row = least; row <= kLast; ++row) {
        // A run down to this row, and its mirror image.
        Vec down = L::spread(turn);
        Vec up = down;
        Vec best_down = at(ends, row, col);
        Vec best_up = at(ends, kLast - row, col);
        for (int steps = 1; steps <= std::min(most, row); ++steps) {
          const int from = row - steps;
          down = L::plus(down, at(prices, from + 1, col));
          up = L::plus(up, at(prices, kLast - from - 1, col));
          if (steps < least) continue;
          best_down = L::least(best_down, L::plus(down, at(starts, from, col)));
          best_up = L::least(best_up, L::plus(up, at(starts, kLast - from, col)));
        }
        L::store(&ends[row * kTileSide + col], best_down);
        L::store(&ends[(kLast - row) * kTileSide + col], best_up);
      }
    }
  }

  /// Sets row i of `leaving` to the cost at the tile's edge of a run that has taken i steps there.
  /// Returns whether there is any.
  [[gnu::always_inline]] bool to_edge(const Square& starts, const Square& prices, bool is_down,
                                      Square& leaving) const {
    typename L::Mask any{};
    for (int col = 0; col < kTileSide; col += L::kWidth) {
      Vec sum = L::spread(turn);
      for (int steps = 0; steps < std::min(most, kTileSide); ++steps) {
        const int row = is_down ? kLast - steps : steps;
        const Vec cost = L::plus(sum, at(starts, row, col));
        any |= L::difference(cost, L::all(kNoValue<std::uint16_t>));
        L::store(&leaving[steps * kTileSide + col], cost);
        sum = L::plus(sum, at(prices, row, col));
      }
    }
    return L::any(any);
  }

  /// Sets `ends` to where those runs may end in a tile that begins `gap` steps past that edge.
  /// `crossing` is the cost of the gap, to which this tile is added.
  [[gnu::always_inline]] void beyond(const Square& leaving, int gap, const Square& prices,
                                     bool is_down, std::array<std::uint16_t, kTileSide>& crossing,
                                     Square& ends) const {
    ends.fill(kNoValue<std::uint16_t>);
    for (int col = 0; col < kTileSide; col += L::kWidth) {
      Vec sum = L::load(&crossing[col]);
      for (int steps = gap + 1; steps <= std::min(most, gap + kTileSide); ++steps) {
        const int row = is_down ? steps - gap - 1 : gap + kTileSide - steps;
        sum = L::plus(sum, at(prices, row, col));
        Vec best = L::all(kNoValue<std::uint16_t>);
        for (int before = std::max(0, least - steps); before <= std::min(kLast, most - steps);
             ++before) {
          best = L::least(best, at(leaving, before, col));
        }
        L::store(&ends[row * kTileSide + col], L::plus(best, sum));
      }
      L::store(&crossing[col], sum);
    }
  }

 private:
  [[gnu::always_inline]] static Vec at(const Square& square, int row, int col) {
    return L::load(&square[row * kTileSide + col]);
  }
};

}  // namespace gridroute::detail
