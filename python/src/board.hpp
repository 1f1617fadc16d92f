// What Python's Grid and RuleFile hold.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/knowledge.hpp"
#include "core/scan.hpp"
#include "formats/maps/read_map.hpp"
#include "language/problem.hpp"
#include "values.hpp"

namespace gridroute::python {

/// The cells as a rule file sees them, and the meanings that they were read with. All is empty for
/// a grid that was not read from a map.
struct Writing {
  std::string cells{};
  std::vector<double> numbers{};
  formats::MapOptions options{};
};

/// The cells whose terrain or cost has been set since the map was read. It only grows, so earlier
/// boards can share it.
struct Rewrites {
  /// For each cell: 0, or its number among them.
  std::vector<std::uint32_t> numbers;
  std::uint32_t count = 0;
};

/// A grid, and whatever else its file said. A copy is cheap.
struct Board {
  core::ScannedMap map;
  std::string title{};
  std::shared_ptr<const Writing> writing = std::make_shared<Writing>();
  /// Without rows unless the file says where it lies.
  formats::Pose pose{};
  formats::WrittenEnds written_ends{};
  std::shared_ptr<Rewrites> rewrites{};
  /// How many of them are this board's.
  std::uint32_t own_rewrites = 0;
  /// That of a planner, which lends it for one query.
  core::Knowledge knowledge{};

  void note_rewrite(Cell cell);
  /// A copy whose writing has each cell as a map would write it now.
  [[nodiscard]] Board rewritten() const;
};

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
