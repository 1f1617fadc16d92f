// What a file makes of a map, be that one of its inputs or any other.
#pragma once

#include <utility>
#include <vector>

#include "core/scan.hpp"
#include "problems/problem.hpp"

namespace gridroute::problems {

struct Ground {
  /// The cells as they were written.
  const language::WrittenCells& written;
  /// For each cell, the file's own character for it, or any other where the file has no say.
  core::CharBlock roles{};
  /// From one floor to the next, the solid row between them included; 0 on a map of one floor.
  int floor_rows = 0;
  /// The cells that the map marks as starts.
  std::span<const Cell> starts{};
  const language::Lists* lists = nullptr;
  /// What does not depend on a number that is sought is kept here, for the next value.
  std::optional<language::World>* kept = nullptr;
};

/// Gives the cells the costs or the times that their numbers stand for, and closes each as a hazard
/// reaches it.
void apply_cells(const language::Cells& cells, const Ground& ground, const Rules& rules,
                 const Limits& limits, Grid& grid);

/// Where a walker of this size touches the edge of the map.
[[nodiscard]] std::vector<Cell> border_places(const Grid& grid, WalkerSize walker_size);

/// Adds the file's fields, blocked cells, moves, last heading and cap to a puzzle that has its map,
/// built-in rules and values. It finds the ends that take a formula or a search, for which the trip
/// has stand-ins.
void complete(const Problem& problem, const Ground& ground, const Changes& changes, Puzzle& puzzle);

/// The open place that costs most from the trip's starts, and that cost. One that is out of reach
/// is the farthest of all.
[[nodiscard]] std::pair<Cell, double> farthest_place(const Grid& grid, const Trip& trip,
                                                     const Rules& rules, Solver& solver);

}  // namespace gridroute::problems
