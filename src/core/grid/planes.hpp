// A grid's storage, without bounds checks, for the readers and the kernels.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <gridroute/grid.hpp>

#include "grid/tile.hpp"
#include "rules/features.hpp"

namespace gridroute::detail {

/// A cell's lock byte: 0, a key, or a door.
constexpr int key_lock(int key) { return 1 + key; }
constexpr int door_lock(int key) { return 1 + kMaxKeys + key; }
constexpr bool is_door_lock(int lock) { return lock >= door_lock(0); }
constexpr int key_of_lock(int lock) { return (lock - 1) % kMaxKeys; }

/// Two bit planes say which cells are open and which are walls; solid cells and doors are in
/// neither. Costs and locks take a byte a cell, and only on maps that have them.
class GridPlanes {
 public:
  explicit GridPlanes(const Grid& grid)
      : grid_(&grid),
        layout_(grid.rows_, grid.cols_),
        open_(grid.open_.data()),
        wall_(grid.wall_.data()),
        costs_(grid.weighted_cells_ == 0 ? nullptr : grid.costs_.data()),
        locks_(grid.locks_.empty() ? nullptr : grid.locks_.data()),
        cols_(static_cast<std::size_t>(grid.cols_)) {}

  [[nodiscard]] const TileLayout& layout() const { return layout_; }
  [[nodiscard]] const Tile* open() const { return open_; }
  [[nodiscard]] const Tile* wall() const { return wall_; }

  [[nodiscard]] bool has_costs() const { return costs_ != nullptr; }
  /// By cost; empty if the map never had a cost but 1.
  [[nodiscard]] std::span<const Grid::Tally> cells_by_cost() const { return grid_->cells_by_cost_; }
  [[nodiscard]] int dearest_cell() const;
  /// How many cells do not cost 1.
  [[nodiscard]] std::size_t costly_cells() const { return grid_->weighted_cells_; }
  /// Bit i: the map has both key i and a door that it opens.
  [[nodiscard]] std::uint32_t useful_keys() const;
  /// What the map's cells ask of a search.
  [[nodiscard]] Features features() const;

  /// These two also take a cell of the frame.
  [[nodiscard]] bool is_open(Cell cell) const { return test(open_, cell); }
  [[nodiscard]] bool is_wall(Cell cell) const { return test(wall_, cell); }

  [[nodiscard]] Terrain terrain(Cell cell) const {
    if (is_open(cell)) return Terrain::open;
    if (is_wall(cell)) return Terrain::wall;
    return is_door_lock(lock(cell)) ? Terrain::door : Terrain::solid;
  }
  [[nodiscard]] int cost(Cell cell) const { return costs_ == nullptr ? 1 : costs_[offset(cell)]; }
  [[nodiscard]] int lock(Cell cell) const { return locks_ == nullptr ? 0 : locks_[offset(cell)]; }
  /// A byte for each column of the band that holds `cell`, from that cell on. It may be in the
  /// frame.
  [[nodiscard]] const std::uint8_t* columns_from(const Tile* plane, Cell cell) const {
    return reinterpret_cast<const std::uint8_t*>(plane + layout_.index(cell)) + (cell.col & 7);
  }
  /// The costs and the locks from `cell` to the end of its row, on a map that has them.
  [[nodiscard]] const std::uint8_t* costs_from(Cell cell) const { return costs_ + offset(cell); }
  [[nodiscard]] const std::uint8_t* locks_from(Cell cell) const { return locks_ + offset(cell); }
  /// The cell's number, counting row by row.
  [[nodiscard]] std::size_t offset(Cell cell) const {
    return static_cast<std::size_t>(cell.row) * cols_ + static_cast<std::size_t>(cell.col);
  }
  [[nodiscard]] Cell cell_at(std::size_t number) const {
    return {static_cast<int>(number / cols_), static_cast<int>(number % cols_)};
  }

  /// For readers, which fill whole tiles at once and then assign the unusual cells.
  static Grid all_solid(int rows, int cols) { return {rows, cols, Grid::AllSolid{}}; }
  static Tile* open_of(Grid& grid) { return grid.open_.data(); }
  static Tile* wall_of(Grid& grid) { return grid.wall_.data(); }
  static void assign(Grid& grid, Cell cell, Terrain terrain, int cost, int lock) {
    grid.assign(cell, terrain, cost, lock);
  }
  /// All 1 at first. A reader that writes digits here calls `tally_digits` at the end.
  static std::uint8_t* costs_of(Grid& grid);
  static void tally_digits(Grid& grid);

 private:
  [[nodiscard]] bool test(const Tile* plane, Cell cell) const {
    return (plane[layout_.index(cell)] & cell_bit(cell)) != 0;
  }

  const Grid* grid_;
  TileLayout layout_;
  const Tile* open_;
  const Tile* wall_;
  const std::uint8_t* costs_;
  const std::uint8_t* locks_;
  std::size_t cols_;
};

/// The cells of the tile at `origin` that lie on a map of this size.
constexpr Tile cells_on_map(Cell origin, int rows, int cols) {
  const int height = rows - origin.row;
  const int width = cols - origin.col;
  const Tile by_row = height >= kTileSide ? kWholeTile : kTopRow * ((Tile{1} << height) - 1);
  return width >= kTileSide ? by_row : by_row & ((Tile{1} << (8 * width)) - 1);
}

}  // namespace gridroute::detail
