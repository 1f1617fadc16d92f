// Making and editing grids.
#include <cmath>

#include "core/cells.hpp"
#include "formats/maps/symbols.hpp"
#include "operations.hpp"
#include "query.hpp"

namespace gridroute::javascript {
namespace {

using request::Board;

void give_board(Board board) {
  const Grid& grid = board.map.grid;
  const double bytes = 4096 + (core::has_costs(grid) ? 9.0 : 1.0) * grid.rows() * grid.cols();
  give_held(std::move(board), bytes);
}

void from_walls() {
  const Cell size = take_cell();
  const std::string walls = take_bytes();
  give_board({{Grid::from_walls(
      size.row, size.col, {reinterpret_cast<const std::uint8_t*>(walls.data()), walls.size()})}});
}

void from_costs() {
  const Cell size = take_cell();
  give_board({{Grid::from_costs(size.row, size.col, take_numbers())}});
}

void from_text() {
  const Cell size = take_cell();
  std::string cells = take_bytes();
  const auto* const rules = take_held<language::Problem>();
  const request::Options given = take_options();
  const auto writing = std::make_shared<request::Writing>(request::Writing{
      std::move(cells), {}, request::map_options({.options = given, .rules = rules})});
  if (rules != nullptr && !rules->cells.numerals.empty())
    throw InputError(
        "the file's cells are numbers, so its map is no text; use answer(), or Grid.fromCosts");
  const auto place_of = [](Cell cell) {
    return Place{static_cast<std::size_t>(cell.row + 1), static_cast<std::size_t>(cell.col + 1)};
  };
  give_board({core::scan_map(
                  {writing->cells.data(), size.row, size.col, static_cast<std::size_t>(size.col)},
                  formats::Symbols(writing->options).legend(), place_of),
              "", writing});
}

Board& take_board() {
  is_xy = false;
  return *take_held<Board>();
}

/// An edit of one cell, which a rule file then no longer sees as it was written.
template <void (*Edit)(Grid&, Cell, double)>
void rewrite() {
  Board& board = take_board();
  const Cell cell = take_cell();
  Edit(board.map.grid, cell, take_number());
  board.note_rewrite(cell);
}

template <void (*Edit)(Grid&, Cell)>
void at_cell() {
  Grid& grid = take_board().map.grid;
  Edit(grid, take_cell());
}

void set_terrain(Grid& grid, Cell cell, double kind) {
  grid.set_terrain(cell, static_cast<Terrain>(kind));
}
void set_cost(Grid& grid, Cell cell, double cost) { grid.set_cost(cell, cost); }
void set_key(Grid& grid, Cell cell, double key) { grid.set_key(cell, static_cast<int>(key)); }
void set_door(Grid& grid, Cell cell, double key) { grid.set_door(cell, static_cast<int>(key)); }
void set_height(Grid& grid, Cell cell) { grid.set_height(cell, take_number()); }
void set_link(Grid& grid, Cell cell) { grid.set_link({cell, take_cell(), take_number()}); }
void set_wall_between(Grid& grid, Cell cell) { grid.set_wall_between(cell, take_cell()); }

void set_exit(Grid& grid, Cell cell) {
  const auto way = static_cast<Direction>(take_int());
  grid.set_exit(cell, way, take_flag());
}

void set_portal(Grid& grid, Cell cell) {
  const int group = take_int();
  grid.set_portal(cell, group < 0 ? std::nullopt : std::optional(group));
}

void set_closures(Grid& grid, Cell cell) {
  std::vector<Closure> closures(take_int());
  for (Closure& closure : closures) closure = {take_number(), take_number()};
  grid.set_closures(cell, closures);
}

void set_step_prices(Grid& grid, Cell offset) {
  const std::vector<double> factors = take_numbers();
  grid.set_step_prices(offset, factors, take_numbers());
}

void set_times() {
  Grid& grid = take_board().map.grid;
  const std::vector<double> opens = take_numbers();
  grid.set_times(opens, take_numbers());
}

void set_heights() {
  Board& board = take_board();
  const std::vector<double> heights = take_numbers();
  board.map.grid.set_heights(heights);
  const int cols = board.map.grid.cols();
  for (int at = 0; at < std::ssize(heights); ++at) {
    if (std::isnan(heights[at])) board.note_rewrite({at / cols, at % cols});
  }
}

void read_cell(Grid& grid, Cell cell) {
  give(static_cast<double>(grid.terrain(cell)));
  give(grid.cost(cell));
}

}  // namespace

std::span<const Operation> grid_operations() {
  static constexpr Operation kAll[] = {{"fromWalls", from_walls},
                                       {"fromCosts", from_costs},
                                       {"fromText", from_text},
                                       {"setTerrain", rewrite<set_terrain>},
                                       {"setCost", rewrite<set_cost>},
                                       {"setKey", rewrite<set_key>},
                                       {"setDoor", rewrite<set_door>},
                                       {"setHeight", at_cell<set_height>},
                                       {"setLink", at_cell<set_link>},
                                       {"setWallBetween", at_cell<set_wall_between>},
                                       {"setExit", at_cell<set_exit>},
                                       {"setPortal", at_cell<set_portal>},
                                       {"setClosures", at_cell<set_closures>},
                                       {"setStepPrices", at_cell<set_step_prices>},
                                       {"setTimes", set_times},
                                       {"setHeights", set_heights},
                                       {"readCell", at_cell<read_cell>}};
  return kAll;
}

}  // namespace gridroute::javascript
