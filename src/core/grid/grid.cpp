// A grid's terrain and costs.

#include <gridroute/error.hpp>
#include <gridroute/grid.hpp>

#include "core/cells.hpp"
#include "grid/pack_band.hpp"
#include "grid/planes.hpp"

namespace gridroute {
namespace {

using namespace detail;

const GridData& data_at(const Grid& grid, Cell cell) {
  require_on_map(grid, "cell", cell);
  return GridPlanes::read(grid);
}

int lock_at(const Grid& grid, Cell cell) {
  const GridData& data = data_at(grid, cell);
  return data.locks.empty() ? 0 : data.locks[data.offset(cell)];
}

void assign_cell(Grid& grid, Cell cell, Terrain terrain, double cost, int lock = 0) {
  require_on_map(grid, "cell", cell);
  require_amount("the cost of the cell", cell, cost, false);
  CellEdit(grid, cell).data().assign(cell, terrain, cost, lock);
}

int checked_key(int key) {
  if (key >= 0 && key < kMaxKeys) return key;
  throw InputError("a key must be 0 to " + std::to_string(kMaxKeys - 1) + ", not " +
                   std::to_string(key));
}

template <class Number>
Grid grid_of_costs(int rows, int cols, std::span<const Number> costs) {
  Grid grid(rows, cols);
  GridData& data = GridPlanes::edit(grid);
  data.require_size("costs", costs.size());
  data.costs.fill(data, costs);
  return grid;
}

}  // namespace

std::string to_string(Cell cell) {
  return std::to_string(cell.row) + "," + std::to_string(cell.col);
}

void detail::require_on_map(const Grid& grid, const char* what, Cell cell) {
  if (grid.contains(cell)) return;
  const Cell swapped{cell.col, cell.row};
  Message fault = "the " + std::string(what) + " " + Message(cell) +
                  " is off the map, whose cells are " + Message(Cell{}) + " to " +
                  Message(Cell{grid.rows() - 1, grid.cols() - 1});
  if (grid.contains(swapped)) {
    fault += "; " + Message(FirstCoordinate{}) + " comes first, and with the two swapped, " +
             Message(swapped) + " is on it";
  }
  throw InputError(fault);
}

Grid::Grid(int rows, int cols, AllSolid)
    : rows_(rows), cols_(cols), data_(std::make_shared<GridData>(rows, cols)) {}

Grid::Grid(int rows, int cols) : Grid(rows, cols, AllSolid{}) {
  Bitboard* const open = data_->plane(Bits::open);
  for (int row = 0; row < rows; row += kBitboardSide) {
    for (int col = 0; col < cols; col += kBitboardSide) {
      open[data_->layout.index({row, col})] = cells_on_map({row, col}, rows, cols);
    }
  }
}

Grid Grid::from_costs(int rows, int cols, std::span<const double> costs) {
  return grid_of_costs(rows, cols, costs);
}
Grid Grid::from_costs(int rows, int cols, std::span<const float> costs) {
  return grid_of_costs(rows, cols, costs);
}
Grid Grid::from_costs(int rows, int cols, std::span<const int> costs) {
  return grid_of_costs(rows, cols, costs);
}
Grid Grid::from_costs(int rows, int cols, std::span<const std::uint8_t> costs) {
  return grid_of_costs(rows, cols, costs);
}

Grid Grid::from_walls(int rows, int cols, std::span<const std::uint8_t> walls) {
  Grid grid(rows, cols, AllSolid{});
  GridData& data = *grid.data_;
  data.require_size("walls", walls.size());
  for (int row = 0; row < rows; row += kBitboardSide) {
    Bitboard* const open = data.plane(Bits::open) + data.layout.index({row, 0});
    Bitboard* const wall = data.plane(Bits::wall) + data.layout.index({row, 0});
    const PackBand band{{reinterpret_cast<const char*>(&walls[data.offset({row, 0})]),
                         std::min(kBitboardSide, rows - row), cols, static_cast<std::size_t>(cols)},
                        0,
                        1,
                        reinterpret_cast<std::uint8_t*>(open),
                        reinterpret_cast<std::uint8_t*>(wall)};
    if (on_active_isa(band)) continue;
    for (int col = 0; col < cols; col += kBitboardSide) {
      wall[col / kBitboardSide] = cells_on_map({row, col}, rows, cols) & ~open[col / kBitboardSide];
    }
  }
  return grid;
}

Terrain Grid::terrain(Cell cell) const { return data_at(*this, cell).terrain(cell); }

double Grid::cost(Cell cell) const { return data_at(*this, cell).costs.at(data_->offset(cell)); }

std::optional<int> Grid::key(Cell cell) const {
  const int lock = lock_at(*this, cell);
  return lock == 0 || is_door_lock(lock) ? std::nullopt : std::optional(key_of_lock(lock));
}

std::optional<int> Grid::door(Cell cell) const {
  const int lock = lock_at(*this, cell);
  return is_door_lock(lock) ? std::optional(key_of_lock(lock)) : std::nullopt;
}

void Grid::set_open(Cell cell, double cost) { assign_cell(*this, cell, Terrain::open, cost); }
void Grid::set_wall(Cell cell, double cost) { assign_cell(*this, cell, Terrain::wall, cost); }
void Grid::set_solid(Cell cell) { assign_cell(*this, cell, Terrain::solid, 1); }

void Grid::set_key(Cell cell, int key) {
  assign_cell(*this, cell, Terrain::open, 1, key_lock(checked_key(key)));
}

void Grid::set_door(Cell cell, int key) {
  assign_cell(*this, cell, Terrain::door, 1, door_lock(checked_key(key)));
}

void Grid::set_terrain(Cell cell, Terrain terrain) {
  if (terrain >= Terrain::door) throw InputError("a door needs its key; make it with set_door");
  assign_cell(*this, cell, terrain, cost(cell));
}

void Grid::set_cost(Cell cell, double cost) {
  assign_cell(*this, cell, terrain(cell), cost, lock_at(*this, cell));
}

void core::make_solid(Grid& grid, std::span<const std::uint8_t> cells) {
  const Grid mask = Grid::from_walls(grid.rows(), grid.cols(), cells);
  const GridPlanes chosen(mask);
  // Costs and locks are counted cell by cell.
  if (GridPlanes(grid).has_costs() || !GridPlanes::read(grid).locks.empty()) {
    return chosen.for_each(Bits::wall, chosen.data().box(),
                           [&](Cell cell) { grid.set_solid(cell); });
  }
  GridData& data = GridPlanes::edit(grid);
  for (const Bits which : {Bits::open, Bits::wall}) {
    Bitboard* const plane = data.plane(which);
    for (std::size_t index = 0; index < data.layout.size(); ++index)
      plane[index] &= chosen.open()[index];
  }
}

bool core::has_closed_exits(const Grid& grid) { return GridPlanes::read(grid).exits_closed != 0; }

bool core::has_doors(const Grid& grid) { return GridPlanes::read(grid).doors != 0; }

void core::read_cells(const Grid& grid, Cell first, std::span<CellFacts> cells) {
  const GridPlanes planes(grid);
  const bool is_plain =
      planes.data().locks.empty() &&
      !planes.features().has_any({Feature::exits, Feature::portals, Feature::times});
  for (CellFacts& facts : cells) {
    const Cell cell{first.row, first.col++};
    facts = {.terrain = planes.terrain(cell), .cost = planes.cost(cell)};
    if (is_plain) continue;
    facts.has_key = planes.data().has(Bits::key, cell);
    facts.has_portal = planes.has(Bits::portal, cell);
    facts.has_times = planes.has(Bits::timed, cell);
    for (unsigned way = 0; way < 4; ++way) {
      if (planes.has(closed_exits(way), cell)) facts.closed_exits |= 1U << way;
    }
  }
}

}  // namespace gridroute
