// From a table of numbers to the heights of a grid.
#pragma once

#include <variant>
#include <vector>

#include "formats/maps/symbols.hpp"

namespace gridroute::formats {

struct Heights {
  int rows = 0;
  int cols = 0;
  /// NaN for a cell that has none.
  std::variant<std::vector<float>, std::vector<double>> numbers{};
  Pose pose{};
};

/// The levels of an image in shades of grey. Throws InputError for any other.
[[nodiscard]] Table read_levels(std::string_view bytes, const MapOptions& options);

/// Leaves the table's cells open, but for those whose numbers the user has named. Throws InputError
/// for a cell that is no number.
[[nodiscard]] Heights take_heights(Table& table, Symbols& symbols);

/// `pose` is the grid's, and takes from that of the heights what it lacks. Throws InputError unless
/// the two line up, and the size of a cell is known.
void lay_heights(const Heights& heights, bool has_cell_size, Grid& grid, Pose& pose);

}  // namespace gridroute::formats
