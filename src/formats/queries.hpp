// Many start-goal pairs for one map.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include <gridroute/grid.hpp>

#include "formats/frame.hpp"
#include "formats/lines.hpp"

namespace gridroute::formats {

inline constexpr std::size_t kMaxQueries = 10'000'000;

struct Endpoints {
  Cell from{};
  Cell to{};
  /// The line of the file, counted from 1.
  std::size_t line = 0;
  /// The length that a Moving AI scenario gives.
  std::optional<double> published_length{};
};

/// Reads lines of "row,col row,col", or a Moving AI scenario file. There is at least one, and every
/// cell is on `grid`, though it may be blocked. Unless a heading names the columns, cells are in
/// `frame`; that is nothing where the user has not said. Throws InputError with the line and
/// column, or LimitError.
[[nodiscard]] std::vector<Endpoints> read_queries(std::string_view bytes, const Grid& grid,
                                                  const std::optional<Frame>& frame);

// What any list of cells needs.

/// A title or column names: it starts with a word, and has too few numbers to be a mistyped entry.
[[nodiscard]] bool is_heading(std::string_view line);
/// Not "#REF!" or "#N/A", which a spreadsheet writes for a value that it lacks.
[[nodiscard]] bool is_comment(std::string_view line);
/// Fails at the words unless they name a cell of the grid.
[[nodiscard]] Cell cell_in(const Lines& lines, std::string_view first, std::string_view second,
                           const Frame& frame, const Grid& grid);

}  // namespace gridroute::formats
