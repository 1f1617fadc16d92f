// The 16 x 16 cells of the map that one tile covers.
#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "search/query.hpp"

namespace gridroute::detail {

inline constexpr int kPlotSide = 16;
inline constexpr std::size_t kPlotCells = std::size_t{kPlotSide} * kPlotSide;

/// The value of a cell that is not reached. Sums stop there.
template <class Lane>
inline constexpr Lane kNoValue = std::numeric_limits<Lane>::has_infinity
                                     ? std::numeric_limits<Lane>::infinity()
                                     : std::numeric_limits<Lane>::max();

/// The cells of a tile. Each word is a column, and each bit of it a row.
struct Plot {
  using Columns [[gnu::vector_size(2 * kPlotSide), gnu::aligned(16)]] = std::uint16_t;

  /// What a move may enter.
  Columns open;
  Columns wall;
  /// What a diagonal step may pass, with a column of nothing on either side.
  std::array<std::uint16_t, kPlotSide + 2> clear;
  bool has_costs;
  /// Row by row.
  std::array<std::uint8_t, kPlotCells> costs;
};

/// Fills in the plot whose top left cell is `corner`, with its costs if it `has_costs`.
void read_plot(const Query& query, Cell corner, Plot& plot);

}  // namespace gridroute::detail
