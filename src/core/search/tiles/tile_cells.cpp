#include "search/tiles/tile_cells.hpp"

#include <algorithm>
#include <cstring>

#include "cpu/vectors.hpp"

namespace gridroute::detail {
namespace {

[[gnu::always_inline]] inline void read_set(const Query& query, Bits which, Cell corner,
                                            CellSet& set) {
  const Bitboard* const plane = query.planes.plane(which);

  // The band after the last is the frame.
  const int frame = (query.grid.rows() + kBitboardSide - 1) / kBitboardSide * kBitboardSide;
  const int skipped = corner.row & (kBitboardSide - 1);
  std::array<TileBytes, 3> bands;
  for (int band = 0; band < 3; ++band) {
    const Cell first{std::min(corner.row + band * kBitboardSide, frame), corner.col};
    std::memcpy(&bands[band], query.planes.columns_from(plane, first), sizeof(TileBytes));
  }
  const auto upper = paired(bands[0], bands[1]);
  const auto lower = paired(TileBytes{}, bands[2]);
  const int width = std::min(query.grid.cols() - corner.col, kTileSide);
  for (int half = 0; half < 2; ++half) {
    const auto on_map = VectorOf<std::int16_t, kTileSide>{0, 1, 2, 3, 4, 5, 6, 7} <
                        static_cast<std::int16_t>(width - half * kTileSide / 2);
    set.assign_half(half, (upper[half] >> skipped | lower[half] << (kBitboardSide - skipped)) &
                              reinterpret_cast<HalfOfWords>(on_map));
  }
}

}  // namespace

void read_cells(const Query& query, Bits which, Cell corner, CellSet& set) {
  read_set(query, which, corner, set);
}

void read_tile_cells(const Query& query, Cell corner, TileCells& tile_cells) {
  tile_cells.corner = corner;
  read_set(query, Bits::open, corner, tile_cells.open);
  if (query.rules.diagonal != Diagonal::none || query.has(Feature::jumps))
    tile_cells.clear = tile_cells.open;
  if (query.rules.breaks > 0) read_set(query, Bits::wall, corner, tile_cells.wall);
  for (unsigned way = 0; way < 4 && query.has(Feature::exits); ++way) {
    read_set(query, closed_exits(way), corner, tile_cells.closed[way]);
  }
  if (!query.has(Feature::times)) return;
  CellSet timed;
  read_set(query, Bits::timed, corner, timed);
  tile_cells.has_times = timed != CellSet{};
}

void read_classes(const Query& query, const CellRules& cell_rules, TileCells& tile_cells) {
  tile_cells.by_class.assign(cell_rules.classes().count, {});
  tile_cells.classes = 0;
  for (int row = 0; row < std::min(kTileSide, query.grid.rows() - tile_cells.corner.row); ++row) {
    for (int col = 0; col < std::min(kTileSide, query.grid.cols() - tile_cells.corner.col); ++col) {
      const int number = cell_rules.class_at(moved(tile_cells.corner, {row, col}));
      tile_cells.by_class[number].set({row, col}, true);
      tile_cells.classes |= std::uint64_t{1} << number;
    }
  }
}

}  // namespace gridroute::detail
