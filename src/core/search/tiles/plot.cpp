#include "search/tiles/plot.hpp"

#include <algorithm>
#include <cstring>

#include "cpu/vectors.hpp"

namespace gridroute::detail {
namespace {

[[gnu::always_inline]] inline void read_set(const Query& query, Bits which, Cell corner,
                                            CellSet& set) {
  const Tile* const plane = query.planes.plane(which);
  using Bytes = VectorOf<std::uint8_t, kPlotSide>;
  // The band after the last is the frame.
  const int frame = (query.grid.rows() + kTileSide - 1) / kTileSide * kTileSide;
  const int skipped = corner.row & (kTileSide - 1);
  Columns16 columns{};
  for (int band = 0; band < 3; ++band) {
    Bytes bytes;
    const Cell first{std::min(corner.row + band * kTileSide, frame), corner.col};
    std::memcpy(&bytes, query.planes.columns_from(plane, first), sizeof bytes);
    const auto words = __builtin_convertvector(bytes, Columns16);
    columns |=
        band == 0 ? words >> skipped : words << (band - 1) * kTileSide << (kTileSide - skipped);
  }
  for (int col = query.grid.cols() - corner.col; col < kPlotSide; ++col) columns[col] = 0;
  set.assign(columns);
}

}  // namespace

void read_cells(const Query& query, Bits which, Cell corner, CellSet& set) {
  read_set(query, which, corner, set);
}

void read_plot(const Query& query, Cell corner, Plot& plot) {
  plot.corner = corner;
  read_set(query, Bits::open, corner, plot.open);
  if (query.rules.diagonal != Diagonal::none || query.has(Feature::jumps)) plot.clear = plot.open;
  if (query.rules.breaks > 0) read_set(query, Bits::wall, corner, plot.wall);
  for (unsigned way = 0; way < 4 && query.has(Feature::exits); ++way) {
    read_set(query, closed_exits(way), corner, plot.closed[way]);
  }
  if (!query.has(Feature::times)) return;
  CellSet timed;
  read_set(query, Bits::timed, corner, timed);
  plot.has_times = timed != CellSet{};
}

void read_classes(const Query& query, const Site& site, Plot& plot) {
  plot.by_class.assign(site.classes().count, {});
  plot.classes = 0;
  for (int row = 0; row < std::min(kPlotSide, query.grid.rows() - plot.corner.row); ++row) {
    for (int col = 0; col < std::min(kPlotSide, query.grid.cols() - plot.corner.col); ++col) {
      const int number = site.class_at(moved(plot.corner, {row, col}));
      plot.by_class[number].set({row, col}, true);
      plot.classes |= std::uint64_t{1} << number;
    }
  }
}

}  // namespace gridroute::detail
