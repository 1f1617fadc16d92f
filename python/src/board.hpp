// What Python's Grid and RuleFile hold.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "request/board.hpp"
#include "values.hpp"

namespace gridroute::python {

using request::Board;
using request::Writing;

struct Declaration {
  language::Problem problem;
};

template <typename Number>
using Matrix = nb::ndarray<const Number, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

template <typename Read>
Array plane_by_cell(const Grid& grid, const Read& read) {
  std::vector<double> plane;
  plane.reserve(static_cast<std::size_t>(grid.rows()) * grid.cols());
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) plane.push_back(read(Cell{row, col}));
  }
  return array_of(std::move(plane),
                  {static_cast<std::size_t>(grid.rows()), static_cast<std::size_t>(grid.cols())});
}

/// Changes all the cells or, if one is off the map, none.
template <typename Change>
void change_cells(Board& board, nb::handle given, const Change& change) {
  if (given.is_none()) reject("cells", "a pair (row,col), or several", given);
  const std::vector<Cell> cells = cells_of("cells", given);
  for (const Cell cell : cells) static_cast<void>(board.map.grid.terrain(cell));
  Grid& grid = board.map.grid;
  for (const Cell cell : cells) {
    const std::pair before{grid.terrain(cell), grid.cost(cell)};
    change(grid, cell);
    if (before != std::pair{grid.terrain(cell), grid.cost(cell)}) board.note_rewrite(cell);
  }
}

void bind_board(nb::module_& module);

}  // namespace gridroute::python
