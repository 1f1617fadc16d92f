#include "search/tiles/patch.hpp"

#include <algorithm>
#include <cstring>

#include "cpu/vectors.hpp"

namespace gridroute::detail {
namespace {

void read_columns(const Query& query, const Tile* plane, Cell corner, Patch::Columns& columns) {
  using Bytes = VectorOf<std::uint8_t, kPatchSide>;
  // The band after the last is the frame.
  const int frame = (query.grid.rows() + kTileSide - 1) / kTileSide * kTileSide;
  const int skipped = corner.row % kTileSide;
  columns = Patch::Columns{};
  for (int band = 0; band < 3; ++band) {
    Bytes bytes;
    const Cell first{std::min(corner.row + band * kTileSide, frame), corner.col};
    std::memcpy(&bytes, query.planes.columns_from(plane, first), sizeof bytes);
    const auto words = __builtin_convertvector(bytes, Patch::Columns);
    columns |=
        band == 0 ? words >> skipped : words << (band - 1) * kTileSide << (kTileSide - skipped);
  }
  for (int col = query.grid.cols() - corner.col; col < kPatchSide; ++col) columns[col] = 0;
}

}  // namespace

void read_patch(const Query& query, Cell corner, Patch& patch) {
  read_columns(query, query.planes.open(), corner, patch.open);
  std::memcpy(&patch.clear[1], &patch.open, sizeof patch.open);
  if (query.rules.breaks > 0) read_columns(query, query.planes.wall(), corner, patch.wall);
  if (!patch.has_costs) return;
  const int width = query.grid.cols() - corner.col;
  for (int row = 0; row < std::min(kPatchSide, query.grid.rows() - corner.row); ++row) {
    const std::uint8_t* const costs = query.planes.costs_from({corner.row + row, corner.col});
    if (width >= kPatchSide) {
      std::memcpy(&patch.costs[row * kPatchSide], costs, kPatchSide);
    } else {
      std::copy_n(costs, width, &patch.costs[row * kPatchSide]);
    }
  }
}

}  // namespace gridroute::detail
