#include "pictures/scene/tints.hpp"

#include <algorithm>

#include "pictures/scene/journey.hpp"

namespace gridroute::pictures {
namespace {

void tint_ground(Mosaic& mosaic, std::size_t tile, Ink ink) {
  Ink& old = mosaic.tiles[tile];
  if (old != Ink::wall && old != Ink::solid) old = ink;
}

// A wrong strategy's walker may hang over an edge that does not wrap.
void sweep(Mosaic& mosaic, Cell first, Cell last, const core::Lattice& lattice) {
  const auto [rows, cols] = lattice.size();
  if (last.row >= rows && lattice.wraps_rows())
    sweep(mosaic, {std::max(first.row - rows, 0), first.col}, {last.row - rows, last.col}, lattice);
  if (last.col >= cols && lattice.wraps_cols())
    sweep(mosaic, {first.row, std::max(first.col - cols, 0)}, {last.row, last.col - cols}, lattice);
  const int end_row = std::min(mosaic.rows, last.row / mosaic.block.rows + 1);
  const int end_col = std::min(mosaic.cols, last.col / mosaic.block.cols + 1);
  for (int row = first.row / mosaic.block.rows; row < end_row; ++row) {
    for (int col = first.col / mosaic.block.cols; col < end_col; ++col) {
      tint_ground(mosaic, static_cast<std::size_t>(row) * mosaic.cols + col, Ink::swept);
    }
  }
}

// After a step, only the rim of the body can be new.
void tint_swept(Mosaic& mosaic, std::span<const Cell> path, const core::Lattice& lattice) {
  for (std::size_t i = 0; i < path.size(); ++i) {
    const Cell first = path[i];
    const Cell last{first.row + lattice.body().row - 1, first.col + lattice.body().col - 1};
    if (i == 0 || is_leap(lattice.way_between(path[i - 1], first))) {
      sweep(mosaic, first, last, lattice);
      continue;
    }
    for (const int row : {first.row, last.row})
      sweep(mosaic, {row, first.col}, {row, last.col}, lattice);
    for (const int col : {first.col, last.col})
      sweep(mosaic, {first.row, col}, {last.row, col}, lattice);
  }
}

}  // namespace

void tint_trip(const Scene& scene, Mosaic& mosaic) {
  if (scene.route != nullptr && scene.rules.walker_size != 1) {
    tint_swept(mosaic, scene.route->path, scene.lattice());
  }
  for (const Cell cell : scene.best_cells) {
    Ink& tile = mosaic.tiles[mosaic.tile_of(cell)];
    tile = tile == Ink::wall || tile == Ink::best_wall ? Ink::best_wall : Ink::best;
  }
  for (const Cell cell : blocked_cells(scene)) mosaic.tiles[mosaic.tile_of(cell)] = Ink::blocked;
}

}  // namespace gridroute::pictures
