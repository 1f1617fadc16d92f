#include "relief.hpp"

#include <cmath>

#include "core/cells.hpp"

namespace gridroute::python {
namespace {

using Numbers = nb::ndarray<const double, nb::c_contig, nb::device::cpu>;

Array heights_of(const Grid& grid) {
  return plane_by_cell(grid, [&](Cell cell) { return grid.height(cell); });
}

template <typename Number>
void set_heights(Board& board, const Matrix<Number>& given) {
  const std::span<const Number> heights(given.data(), given.size());
  Grid& grid = board.map.grid;
  grid.set_heights(heights);
  for (int at = 0; !board.writing->cells.empty() && at < std::ssize(heights); ++at) {
    if (std::isnan(heights[at])) board.note_rewrite({at / grid.cols(), at % grid.cols()});
  }
}

}  // namespace

void store_relief(const Grid& grid, nb::dict& layers) {
  layers["heights"] = nb::none();
  if (grid.has_heights()) layers["heights"] = heights_of(grid);
  std::vector<double> sides;
  for (int row = 0; row < grid.rows(); ++row) {
    const auto [width, height] = grid.cell_size({row, 0});
    sides.insert(sides.end(), {width, height});
  }
  layers["cell_sizes"] = array_of(std::move(sides), {static_cast<std::size_t>(grid.rows()), 2});
  nb::list ways;
  for (const Cell offset : core::priced_offsets(grid)) {
    ways.append(nb::make_tuple(
        nb::make_tuple(offset.row, offset.col),
        plane_by_cell(grid, [&](Cell cell) { return grid.step_price(cell, offset).factor; }),
        plane_by_cell(grid, [&](Cell cell) { return grid.step_price(cell, offset).surcharge; })));
  }
  layers["step_prices"] = ways;
}

void bind_relief(nb::class_<Board>& board) {
  const auto any = nb::arg().none();
  board.def("heights", [](const Board& self) { return heights_of(self.map.grid); });
  board.def("set_heights", &set_heights<float>, nb::arg().noconvert());
  board.def("set_heights", &set_heights<double>, nb::arg().noconvert());
  board.def(
      "set_height",
      [](Board& self, nb::handle given, double height) {
        change_cells(self, given, [&](Grid& grid, Cell cell) { grid.set_height(cell, height); });
      },
      any, nb::arg());
  board.def("set_cell_sizes", [](Board& self, const Matrix<double>& sides) {
    std::vector<CellSize> sizes(sides.shape(0));
    for (std::size_t row = 0; row < sizes.size(); ++row)
      sizes[row] = {sides(row, 0), sides(row, 1)};
    self.map.grid.set_cell_sizes(sizes);
  });
  board.def(
      "set_step_prices",
      [](Board& self, nb::handle offset, const Numbers& factors, const Numbers& surcharges) {
        self.map.grid.set_step_prices(cell_of("offset", offset), {factors.data(), factors.size()},
                                      {surcharges.data(), surcharges.size()});
      },
      any, nb::arg(), nb::arg());
}

}  // namespace gridroute::python
