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

template <class L>
[[gnu::always_inline]] inline void transpose(const Square& from, Square& to) {
  using Half = Lanes<std::uint16_t, Isa::portable>;
  GRIDROUTE_UNROLL(1)
  for (int part = 0; part < 2 * kTileSide / L::kWidth; ++part) {
    const int left = part % 2 * 8;
    const int top = part / 2 * 8;
    typename L::Vec deck[8];
    GRIDROUTE_UNROLL(8)
    for (int i = 0; i < 8; ++i) {
      const Half::Vec upper = Half::load(&from[(top + i) * kTileSide + left]);
      if constexpr (L::kWidth == kTileSide) {
        deck[i] = __builtin_shufflevector(upper, Half::load(&from[(8 + i) * kTileSide + left]), 0,
                                          1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
      } else {
        deck[i] = upper;
      }
    }
    deal_out(deck);
    GRIDROUTE_UNROLL(8)
    for (int i = 0; i < 8; ++i) L::store(&to[(left + i) * kTileSide + top], deck[i]);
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
      run_along<true>(&starts[col], &prices[col], &ends[col]);
      run_along<false>(&starts[col], &prices[col], &ends[col]);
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
  /// All the runs of one direction take their steps together, in registers.
  template <bool IsDown>
  [[gnu::always_inline]] void run_along(const std::uint16_t* starts, const std::uint16_t* prices,
                                        std::uint16_t* ends) const {
    const auto place = [](int row)
                           GRIDROUTE_INLINE { return (IsDown ? row : kLast - row) * kTileSide; };
    const Vec after_turn = L::spread(turn);
    Vec costs[kTileSide];
    GRIDROUTE_UNROLL(16)
    for (int row = 0; row <= kLast; ++row)
      costs[row] = L::plus(L::load(starts + place(row)), after_turn);
    const int longest = std::min(most, kLast);
    GRIDROUTE_UNROLL(1)
    for (int steps = 1; steps <= longest; ++steps) {
      GRIDROUTE_UNROLL(16)
      for (int row = kLast; row > 0; --row)
        costs[row] = L::plus(costs[row - 1], L::load(prices + place(row)));
      costs[0] = L::all(kNoValue<std::uint16_t>);
      if (steps < least) continue;
      GRIDROUTE_UNROLL(16)
      for (int row = 1; row <= kLast; ++row)
        L::store(ends + place(row), L::least(L::load(ends + place(row)), costs[row]));
    }
  }

  [[gnu::always_inline]] static Vec at(const Square& square, int row, int col) {
    return L::load(&square[row * kTileSide + col]);
  }
};

}  // namespace gridroute::detail
