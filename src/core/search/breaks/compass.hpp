// Which way the goal lies from each tile.
#pragma once

#include <cstdint>

#include "search/breaks/detour_trail.hpp"
#include "search/breaks/tile_flood.hpp"

namespace gridroute::detail {

class Compass {
 public:
  Compass(const TileLayout& layout, Cell goal)
      : goal_tile_(layout.index(goal)),
        column_(goal_tile_ % layout.stride()),
        band_(goal_tile_ - column_) {
    const Tile rows_above = kTopRow * ((Tile{1} << (goal.row & 7)) - 1);
    const Tile columns_before = (Tile{1} << (goal.col & 7) * 8) - 1;
    at_goal_ = {~(rows_above | kTopRow << (goal.row & 7)), rows_above,
                ~(columns_before | kLeftColumn << (goal.col & 7) * 8), columns_before};
  }

  [[nodiscard]] TileIndex goal_tile() const { return goal_tile_; }
  [[nodiscard]] bool is_above(TileAddress tile) const { return band_of(tile) < band_; }
  [[nodiscard]] bool is_left(TileAddress tile) const { return tile.column < column_; }
  /// In the goal's band or column, where the way to the goal differs from cell to cell.
  [[nodiscard]] bool is_in_line(TileAddress tile) const {
    return band_of(tile) == band_ || tile.column == column_;
  }

  /// Whether the goal is more bands than columns away.
  [[nodiscard]] bool is_steep(TileAddress tile, TileIndex stride) const {
    const auto gap = [](TileIndex a, TileIndex b) { return std::uint64_t{a > b ? a - b : b - a}; };
    return gap(band_of(tile), band_) > gap(tile.column, column_) * stride;
  }

  [[nodiscard]] Steps towards_goal(TileAddress tile) const {
    const auto pick = [](bool on_line, Tile there, bool whole) {
      return on_line ? there : whole ? kWholeTile : 0;
    };
    const bool level = band_of(tile) == band_;
    const bool plumb = tile.column == column_;
    return {pick(level, at_goal_.up, !is_above(tile)), pick(level, at_goal_.down, is_above(tile)),
            pick(plumb, at_goal_.left, !is_left(tile)), pick(plumb, at_goal_.right, is_left(tile))};
  }

 private:
  static TileIndex band_of(TileAddress tile) { return tile.index - tile.column; }

  TileIndex goal_tile_;
  TileIndex column_;
  TileIndex band_;
  Steps at_goal_{};
};

}  // namespace gridroute::detail
