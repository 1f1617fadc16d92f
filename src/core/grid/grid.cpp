#include <algorithm>
#include <utility>

#include <gridroute/error.hpp>
#include <gridroute/grid.hpp>

#include "core/cells.hpp"
#include "grid/planes.hpp"

namespace gridroute {
namespace {

std::size_t checked_plane_size(int rows, int cols) {
  const auto size = [&] { return std::to_string(rows) + " x " + std::to_string(cols); };
  if (rows < 1 || cols < 1) throw InputError("a map of " + size() + " has no cells");
  if (rows > kMaxSide || cols > kMaxSide || std::int64_t{rows} * cols > kMaxCells) {
    throw LimitError("a map of " + size() + " is past the limit of " + std::to_string(kMaxSide) +
                     " cells a side and " + std::to_string(kMaxCells) + " in all");
  }
  return detail::TileLayout(rows, cols).size();
}

void require_in_range(const char* what, int value, int most) {
  if (value >= 0 && value <= most) return;
  throw InputError(std::string(what) + " must be 0 to " + std::to_string(most) + ", not " +
                   std::to_string(value));
}

}  // namespace

std::string to_string(Cell cell) {
  return std::to_string(cell.row) + "," + std::to_string(cell.col);
}

Grid::Grid(int rows, int cols, AllSolid)
    : rows_(rows), cols_(cols), open_(checked_plane_size(rows, cols)), wall_(open_.size()) {}

Grid::Grid(int rows, int cols) : Grid(rows, cols, AllSolid{}) {
  const detail::TileLayout layout(rows, cols);
  for (int row = 0; row < rows; row += detail::kTileSide) {
    for (int col = 0; col < cols; col += detail::kTileSide) {
      open_[layout.index({row, col})] = detail::cells_on_map({row, col}, rows, cols);
    }
  }
}

void Grid::require(Cell cell) const {
  if (contains(cell)) return;
  throw InputError("the cell " + to_string(cell) + " is off the map, which ends at " +
                   to_string({rows_ - 1, cols_ - 1}));
}

Terrain Grid::terrain(Cell cell) const {
  require(cell);
  return detail::GridPlanes(*this).terrain(cell);
}

int Grid::cost(Cell cell) const {
  require(cell);
  return detail::GridPlanes(*this).cost(cell);
}

std::optional<int> Grid::key(Cell cell) const {
  require(cell);
  const int lock = detail::GridPlanes(*this).lock(cell);
  if (lock == 0 || detail::is_door_lock(lock)) return std::nullopt;
  return detail::key_of_lock(lock);
}

std::optional<int> Grid::door(Cell cell) const {
  require(cell);
  const int lock = detail::GridPlanes(*this).lock(cell);
  if (!detail::is_door_lock(lock)) return std::nullopt;
  return detail::key_of_lock(lock);
}

void Grid::set_open(Cell cell, int cost) {
  require(cell);
  require_in_range("a cell's cost", cost, kMaxCellCost);
  assign(cell, Terrain::open, cost, 0);
}

void Grid::set_wall(Cell cell) {
  require(cell);
  assign(cell, Terrain::wall, 1, 0);
}

void Grid::set_solid(Cell cell) {
  require(cell);
  assign(cell, Terrain::solid, 1, 0);
}

void Grid::set_key(Cell cell, int key) {
  require(cell);
  require_in_range("a key", key, kMaxKeys - 1);
  assign(cell, Terrain::open, 1, detail::key_lock(key));
}

void Grid::set_door(Cell cell, int key) {
  require(cell);
  require_in_range("a key", key, kMaxKeys - 1);
  assign(cell, Terrain::door, 1, detail::door_lock(key));
}

void Grid::Tally::add(Cell cell) {
  if (cells++ == 0) low = high = cell;
  low = {std::min(low.row, cell.row), std::min(low.col, cell.col)};
  high = {std::max(high.row, cell.row), std::max(high.col, cell.col)};
}

void Grid::assign(Cell cell, Terrain terrain, int cost, int lock) {
  if (cost != 1) detail::GridPlanes::costs_of(*this);
  if (lock != 0 && locks_.empty()) {
    locks_.assign(static_cast<std::size_t>(rows_) * static_cast<std::size_t>(cols_), 0);
    cells_by_lock_.resize(detail::door_lock(kMaxKeys));
  }

  const detail::GridPlanes planes(*this);
  const std::size_t at = planes.offset(cell);
  const auto recount = [](std::size_t& count, bool was, bool is) {
    count += static_cast<std::size_t>(is) - static_cast<std::size_t>(was);
  };
  if (!costs_.empty()) {
    recount(weighted_cells_, costs_[at] != 1, cost != 1);
    const auto is_tallied = [](Terrain kind) {
      return kind == Terrain::open || kind == Terrain::door;
    };
    if (is_tallied(planes.terrain(cell))) --cells_by_cost_[costs_[at]].cells;
    if (is_tallied(terrain)) cells_by_cost_[cost].add(cell);
    costs_[at] = static_cast<std::uint8_t>(cost);
  }
  if (!locks_.empty()) {
    recount(door_cells_, detail::is_door_lock(locks_[at]), detail::is_door_lock(lock));
    --cells_by_lock_[std::exchange(locks_[at], lock)];
    ++cells_by_lock_[lock];
  }

  const detail::TileIndex tile = planes.layout().index(cell);
  const detail::Tile bit = detail::cell_bit(cell);
  open_[tile] = terrain == Terrain::open ? open_[tile] | bit : open_[tile] & ~bit;
  wall_[tile] = terrain == Terrain::wall ? wall_[tile] | bit : wall_[tile] & ~bit;
}

void core::read_cells(const Grid& grid, Cell first, std::span<CellFacts> cells) {
  const detail::GridPlanes planes(grid);
  for (CellFacts& facts : cells) {
    const Terrain terrain = planes.terrain(first);
    facts = {terrain, terrain == Terrain::open && planes.lock(first) != 0, planes.cost(first)};
    ++first.col;
  }
}

}  // namespace gridroute
