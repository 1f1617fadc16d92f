// Maps as people have them: text in many layouts, source code, arrays, images, and the files of
// Moving AI, ROS and Tiled.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gridroute/grid.hpp>

#include "formats/maps/options.hpp"
#include "formats/readings.hpp"

namespace gridroute::formats {

/// Whether the map begins with a line of flags, which the request takes off before it is read.
[[nodiscard]] bool has_flag_line(std::string_view bytes);

/// Stand-ins for a caller that brings its own start and goal, so that the map needs neither.
[[nodiscard]] inline Marks any_ends() { return {.from = Cell{}, .to = {Cell{}}}; }

/// For a start that is a wall only because the map was read as 0 open and 1 a wall.
[[nodiscard]] Message one_may_be_open();

/// Where a file without marks gives a start and a goal beside its map, if it does.
struct WrittenEnds {
  std::optional<Place> start{};
  std::optional<Place> goal{};
};

/// Throws InputError unless the marks take their places: the corners would be another question.
void require_no_written_ends(const WrittenEnds& ends, const Marks& marks);

struct MapReading {
  Map map;
  /// How the map was read, in one line: "3 x 4 cells, separated by commas; 0 is open and 1 a wall".
  std::string description{};
  /// With MapOptions::keeps_cells: the characters, row after row.
  std::string cells{};
  Frame frame{};
  /// It was read as 0 open and 1 a wall, for want of a legend.
  bool assumes_zero_one = false;
  /// The map's own marks, whatever the trip.
  std::vector<Cell> starts{};
  std::vector<Cell> goals{};
  /// With MapOptions::keeps_cells: for each cell, the number or the code point that its character
  /// in `cells` stands in for, or NaN where that character is its own. Empty if all of them are.
  std::vector<double> numbers{};
  /// For a caller that brings its ends later.
  WrittenEnds written_ends{};
};

/// Throws InputError, with the line and column where there is one, or LimitError. The notes are
/// made even then, and may say why.
[[nodiscard]] MapReading read_map(std::string_view bytes, const MapOptions& options, Notes& notes);

/// The same, where nobody would read the notes.
[[nodiscard]] inline MapReading read_map(std::string_view bytes, const MapOptions& options = {}) {
  Notes notes;
  return read_map(bytes, options, notes);
}

}  // namespace gridroute::formats
