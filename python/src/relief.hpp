// A board's heights, cell sizes and step prices.
#pragma once

#include "board.hpp"

namespace gridroute::python {

/// Adds them to the plain values of a pickle.
void store_relief(const Grid& grid, nb::dict& layers);

void bind_relief(nb::class_<Board>& board);

}  // namespace gridroute::python
