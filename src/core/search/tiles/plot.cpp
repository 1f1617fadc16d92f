#include "search/tiles/plot.hpp"

#include <algorithm>
#include <cstring>

#include "cpu/vectors.hpp"

namespace gridroute::detail {
namespace {

void read_columns(const Query& query, const Tile* plane, Cell corner, Plot::Columns& columns) {
  using Bytes = VectorOf<std::uint8_t, kPlotSide>;
  // The band after the last is the frame.
  const int frame = (query.grid.rows() + kTileSide - 1) / kTileSide * kTileSide;
  const int skipped = corner.row % kTileSide;
  columns = Plot::Columns{};
  for (int band = 0; band < 3; ++band) {
    Bytes bytes;
    const Cell first{std::min(corner.row + band * kTileSide, frame), corner.col};
    std::memcpy(&bytes, query.planes.columns_from(plane, first), sizeof bytes);
    const auto words = __builtin_convertvector(bytes, Plot::Columns);
    columns |=
        band == 0 ? words >> skipped : words << (band - 1) * kTileSide << (kTileSide - skipped);
  }
  for (int col = query.grid.cols() - corner.col; col < kPlotSide; ++col) columns[col] = 0;
}

}  // namespace

void read_plot(const Query& query, Cell corner, Plot& plot) {
  read_columns(query, query.planes.open(), corner, plot.open);
  std::memcpy(&plot.clear[1], &plot.open, sizeof plot.open);
  if (query.rules.breaks > 0) read_columns(query, query.planes.wall(), corner, plot.wall);
  if (!plot.has_costs) return;
  const int width = query.grid.cols() - corner.col;
  for (int row = 0; row < std::min(kPlotSide, query.grid.rows() - corner.row); ++row) {
    const std::uint8_t* const costs = query.planes.costs_from({corner.row + row, corner.col});
    if (width >= kPlotSide) {
      std::memcpy(&plot.costs[row * kPlotSide], costs, kPlotSide);
    } else {
      std::copy_n(costs, width, &plot.costs[row * kPlotSide]);
    }
  }
}

}  // namespace gridroute::detail
