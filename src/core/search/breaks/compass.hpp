// Which way the goal lies from each bitboard.
#pragma once

#include <cstdint>

#include "search/breaks/bitboard_flood.hpp"
#include "search/breaks/detour_trail.hpp"

namespace gridroute::detail {

class Compass {
 public:
  Compass(const BitboardLayout& layout, Cell goal)
      : goal_bitboard_(layout.index(goal)),
        column_(goal_bitboard_ % layout.stride()),
        band_(goal_bitboard_ - column_) {
    const Bitboard rows_above = kTopRow * ((Bitboard{1} << (goal.row & 7)) - 1);
    const Bitboard columns_before = (Bitboard{1} << (goal.col & 7) * 8) - 1;
    at_goal_ = {~(rows_above | kTopRow << (goal.row & 7)), rows_above,
                ~(columns_before | kLeftColumn << (goal.col & 7) * 8), columns_before};
  }

  [[nodiscard]] BitboardIndex goal_bitboard() const { return goal_bitboard_; }
  [[nodiscard]] bool is_above(BitboardAddress bitboard) const { return band_of(bitboard) < band_; }
  [[nodiscard]] bool is_left(BitboardAddress bitboard) const { return bitboard.column < column_; }
  /// In the goal's band or column, where the way to the goal differs from cell to cell.
  [[nodiscard]] bool is_in_line(BitboardAddress bitboard) const {
    return band_of(bitboard) == band_ || bitboard.column == column_;
  }

  /// Whether the goal is more bands than columns away.
  [[nodiscard]] bool is_steep(BitboardAddress bitboard, BitboardIndex stride) const {
    const auto gap = [](BitboardIndex a, BitboardIndex b) {
      return std::uint64_t{a > b ? a - b : b - a};
    };
    return gap(band_of(bitboard), band_) > gap(bitboard.column, column_) * stride;
  }

  [[nodiscard]] Steps towards_goal(BitboardAddress bitboard) const {
    const auto pick = [](bool on_line, Bitboard there, bool whole) {
      return on_line ? there : whole ? kWholeBitboard : 0;
    };
    const bool level = band_of(bitboard) == band_;
    const bool plumb = bitboard.column == column_;
    return {pick(level, at_goal_.up, !is_above(bitboard)),
            pick(level, at_goal_.down, is_above(bitboard)),
            pick(plumb, at_goal_.left, !is_left(bitboard)),
            pick(plumb, at_goal_.right, is_left(bitboard))};
  }

 private:
  static BitboardIndex band_of(BitboardAddress bitboard) {
    return bitboard.index - bitboard.column;
  }

  BitboardIndex goal_bitboard_;
  BitboardIndex column_;
  BitboardIndex band_;
  Steps at_goal_{};
};

}  // namespace gridroute::detail
