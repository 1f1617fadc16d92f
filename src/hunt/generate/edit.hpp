// Changes to an instance. A result need not be valid: callers ask problems::is_valid.
#pragma once

#include <cstdint>
#include <vector>

#include "hunt/random.hpp"
#include "hunt/test.hpp"

namespace gridroute::hunt {

enum class Axis : std::uint8_t { rows, cols };

[[nodiscard]] inline char& at(Instance& instance, Cell cell) {
  return instance.rows[cell.row][cell.col];
}
[[nodiscard]] inline char at(const Instance& instance, Cell cell) {
  return instance.rows[cell.row][cell.col];
}

[[nodiscard]] inline char floor_of(const Problem& problem) { return problem.cells.open.front(); }
/// The wall or, in a problem without walls, the dearest floor.
[[nodiscard]] inline char obstacle_of(const Problem& problem) {
  return problem.cells.wall != '\0' ? problem.cells.wall : problem.cells.open.back();
}
/// The thickness of the wall that lines every map.
[[nodiscard]] inline int margin_of(const Problem& problem) { return problem.border ? 1 : 0; }

[[nodiscard]] bool is_mark(const Problem& problem, char character);
[[nodiscard]] std::vector<Cell> marked_cells(const Problem& problem, const Instance& instance);
/// Whether a mark may be put on the cell.
[[nodiscard]] bool is_vacant(const Problem& problem, const Instance& instance, Cell cell);
/// Puts `mark` on the vacant cell nearest to `wish`, if there is one.
void place_near(const Problem& problem, Instance& instance, Cell wish, char mark);
[[nodiscard]] Cell random_cell(const Problem& problem, const Instance& instance, Random& random);

/// Restores what an edit may have upset: a square shape, whole floors, the border, open ends,
/// marks that are lettered in order or lie straight, the lists, the numbers' ranges, and what is
/// promised of every cell.
void tidy(const Problem& problem, Instance& instance);

[[nodiscard]] Instance transposed(const Instance& instance);
/// One of the eight symmetries of a rectangle; 0 changes nothing.
[[nodiscard]] Instance turned(const Problem& problem, Instance instance, int symmetry);

/// Removes `count` rows or columns: both from a square, and rows from every floor or else whole
/// floors. Their marks move to the nearest vacant cells, or are lost.
[[nodiscard]] Instance without_lines(const Problem& problem, const Instance& instance, Axis axis,
                                     int first, int count, bool keep_marks);

/// One random change that keeps the size: a wall, a cost, a mark or an end.
void alter_cells(const Problem& problem, Instance& instance, Random& random);
/// A few random changes of any kind.
[[nodiscard]] Instance mutated(const Problem& problem, Instance instance, Random& random);

}  // namespace gridroute::hunt
