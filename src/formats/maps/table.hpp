// What every reader makes of its file: a rectangle of cells, each a character or a number.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/scan.hpp"
#include "formats/frame.hpp"
#include "formats/lines.hpp"

namespace gridroute::formats {

inline constexpr int kMaxNesting = 64;
inline constexpr std::string_view kPackedLayout = "one character each";

/// Stands among the characters for a number other than 0 to 9.
inline constexpr char kNumber = '\0';

/// The type in which a file stores its numbers.
enum class Precision : std::uint8_t { float64, float32, float16 };

/// The nearest number of that type, or `number` itself if it is beyond the type's range.
[[nodiscard]] double rounded_to(Precision precision, double number);

struct Table {
  /// Row after row, with nothing between.
  std::string cells{};
  int rows = 0;
  int cols = 0;
  /// For people: "separated by commas".
  std::string layout{};
  /// Empty, or one for each cell, which counts where that is kNumber.
  std::vector<double> numbers{};
  /// The open cell that is mere paper, if any: a space, or a light pixel.
  char blank = '\0';
  /// Neighbours with a wall between them.
  std::vector<std::pair<Cell, Cell>> fences{};
  /// The cells of such a maze that have a gap in its outer wall.
  std::vector<Cell> doorways{};
  /// Refers to the text that was read.
  core::Locator locate = [](Cell) { return Place{}; };
  /// MapOptions::values are rounded to this before they are compared with `numbers`.
  Precision precision = Precision::float64;
  /// The reader has applied MapOptions::values, so the numbers that are left are costs.
  bool is_named = false;
  /// The steps that cannot be taken, although the reverse may be.
  std::vector<std::pair<Cell, Direction>> closed_exits{};
  /// The spaces round it may be an indentation, or left by chance at the ends of lines.
  bool may_be_padded = false;
  /// Where the file gives an end beside the map, which a corner must then not replace.
  std::optional<Place> written_start{};
  std::optional<Place> written_goal{};
  Pose pose{};

  [[nodiscard]] core::CharBlock block() const {
    return {cells.data(), rows, cols, static_cast<std::size_t>(cols)};
  }
  [[nodiscard]] Place place_of(std::size_t index) const {
    return locate({static_cast<int>(index / cols), static_cast<int>(index % cols)});
  }

  void add_number(double number);
  /// Adds a field such as "#", "1", "250" or "1.5e+00". Throws InputError if it is no cell.
  void add_field(const Lines& lines, std::string_view field);
  /// Ends the adding.
  void set_size(std::size_t row_count, std::size_t col_count);
  /// For a raster, which is even ground if every cell is 1. Any other such table is all walls.
  void take_ones_as_costs();
};

/// "3 x 4 cells, separated by commas".
[[nodiscard]] std::string describe_table(int rows, int cols, std::string_view layout);

/// Throws LimitError past kMaxSide or kMaxCells.
void require_within_limits(std::size_t rows, std::size_t cols);
/// Throws LimitError past kMaxNesting.
void require_shallow(int depth);
/// Throws InputError at the first character that is not ASCII, and names those that follow.
void require_ascii(const Lines& lines, std::string_view cells);
/// "the row is too short: it has 2 cells, and `reference` 3".
[[nodiscard]] std::string ragged_row_text(std::size_t cells, std::size_t expected,
                                          std::string_view reference);

}  // namespace gridroute::formats
