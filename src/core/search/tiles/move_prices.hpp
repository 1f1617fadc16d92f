// Prices that depend on the move, for all the cells of a tile: slopes, long steps, a grid's step
// prices and a file's expressions. CellRules::price says the same of one cell.
#pragma once

#include <algorithm>

#include "search/marks.hpp"
#include "search/tiles/prices.hpp"

namespace gridroute::detail {

/// Returns whether there are any.
[[gnu::always_inline]] inline bool read_reals(const Query& query, RealsView reals, Cell corner,
                                              Numbers<double>& out) {
  reals.with_numbers([&](const auto* numbers) GRIDROUTE_INLINE {
    read_numbers(query, numbers, corner, out.at(),
                 [](double number) GRIDROUTE_INLINE { return number; });
  });
  return static_cast<bool>(reals);
}

/// Adds what the pricing rule charges. `from` and `to` are the move's cells, counted from the one
/// at which the search arrives.
[[gnu::noinline]] inline void add_asked_prices(const TileCosts<double>& tile, const Asked& asked,
                                               Cell from, Cell to, double* out) {
  const Cell corner = tile.tile_cells->corner;
  const Cell last = square_at(corner, kTileSide).grown(0, tile.query.planes.data().box()).high;
  // Those at which both cells are on the tile.
  const Cell low{-std::min(from.row, to.row), -std::min(from.col, to.col)};
  const Cell high =
      back_from(back_from(last, corner), {std::max(from.row, to.row), std::max(from.col, to.col)});
  std::array<double, kTileSide> costs;
  for (int row = low.row; row <= high.row && low.col <= high.col; ++row) {
    const Cell first = moved(corner, {row, low.col});
    const auto count = static_cast<std::size_t>(high.col - low.col) + 1;
    StepPrices(tile.query).ask(asked, moved(first, from), moved(first, to), {costs.data(), count});
    for (std::size_t i = 0; i < count; ++i)
      out[row * kTileSide + low.col + i] += costs[i] * tile.scale;
  }
}

/// Writes all of the price but its fixed part, scaled. `ground` is what `price.per_cell` multiplies
/// in a short step, and may be `out`.
template <class L>
[[gnu::always_inline]] inline void fill_move_prices(const TileCosts<double>& tile,
                                                    const Price& price, const double* ground,
                                                    double* out) {
  const Query& query = tile.query;
  const StepPrices prices(query);
  const Cell corner = tile.tile_cells->corner;
  const Cell from = query.backward ? Cell{} : back_from({}, price.offset);
  const Cell step = query.backward ? back_from({}, price.offset) : price.offset;
  const Cell to = moved(from, step);
  const bool has_costs = query.has(Feature::cell_costs);
  const bool is_long = has_costs && price.kind == MoveKind::step && is_long_step(step);
  const auto [first, second] = cells_passed(step);
  const auto per_cell = L::spread(price.per_cell * tile.scale);
  for (std::size_t i = 0; i < kTileArea; i += L::kWidth) {
    auto cells = has_costs ? L::load(ground + i) : L::all(1);
    if (is_long)
      cells = (cells + (L::load(tile.costs.at(moved(from, first)) + i) +
                        L::load(tile.costs.at(moved(from, second)) + i))) /
              2;
    L::store(out + i, per_cell * cells);
  }

  if (prices.applies_to(price.kind)) {
    const Relief::Way* const way =
        prices.relief().way(query.lattice().way_of(step, price.lines == Lines::shifted));
    const bool has_factors =
        way != nullptr && read_reals(query, way->factors.view(), corner, tile.factors);
    const bool has_surcharges =
        way != nullptr && read_reals(query, way->surcharges.view(), corner, tile.surcharges);
    const double weight = query.custom_weight * tile.scale;
    const double* const here = tile.heights.at(from);
    const double* const there = tile.heights.at(to);
    for (std::size_t at = 0; has_factors && at < kTileArea; at += L::kWidth)
      L::store(out + at, L::load(out + at) * L::load(tile.factors.at(from) + at));
    const int rows_alike = prices.differs_by_row() ? 1 : kTileSide;
    for (int row = 0; row < kTileSide; row += rows_alike) {
      const StepPrices::Terms terms =
          prices.terms_of(price.kind, step, corner.row + row + from.row);
      const int end = (row + rows_alike) * kTileSide;
      GRIDROUTE_UNROLL(2)
      for (int at = row * kTileSide; at < end; at += L::kWidth)
        L::store(out + at,
                 terms.paced(L::load(out + at), L::load(there + at) - L::load(here + at)));
      if (!has_surcharges && !terms.adds()) continue;
      for (int at = row * kTileSide; at < end; at += L::kWidth) {
        const auto surcharge = has_surcharges ? L::load(tile.surcharges.at(from) + at) : L::all(0);
        L::store(out + at, terms.added(L::load(out + at), L::load(there + at) - L::load(here + at),
                                       surcharge, weight));
      }
    }
  }
  if (price.asked.mode >= 0) add_asked_prices(tile, price.asked, from, to, out);
}

}  // namespace gridroute::detail
