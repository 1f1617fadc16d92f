// From text in any layout to a table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/maps/options.hpp"
#include "formats/maps/table.hpp"
#include "formats/readings.hpp"

namespace gridroute::formats {

inline constexpr int kMaxTitleLines = 8;
inline constexpr std::size_t kMaxLeadBytes = std::size_t{16} << 10;
inline constexpr std::size_t kMaxValuesInCode = 1000;

/// What a header says. It is checked against the rows, and never trusted.
struct SizeHeader {
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  const char* at = nullptr;
  bool cols_first = false;
  /// Other text follows the rows, so only the header tells where they end.
  bool ends_rows = false;
  /// Ends the message if the rows disagree.
  Message advice{};
};

/// Reads the rest of the text, in whichever layout it has and `options` allow. The lines that
/// they skip are gone already. Text that `is_in_string` is no source code itself.
[[nodiscard]] Table read_text(Lines& lines, const MapOptions& options, Notes& notes,
                              bool is_in_string = false);

// The parts of that, for a reader that knows more.

/// The rows of `text` where they lie, if they are packed and all end alike. Reads the first row and
/// the line ends only, so an InputError from scanning the block means that the text is not clean.
[[nodiscard]] std::optional<core::CharBlock> clean_block(std::string_view text);

/// Skips the lines above the map that are prose, with a note for each, and returns the last. A line
/// that could be a row with a slip in it stays.
std::string_view skip_titles(Lines& lines, Notes& notes);
[[nodiscard]] std::string title_note(const Lines& lines, std::string_view title);
/// Whether `title` could as well be a row, of cells that have yet to be named, above those `below`.
[[nodiscard]] bool may_be_row(std::string_view title, const Lines& below);

struct Heading {
  std::optional<SizeHeader> size{};
  /// The fields before each row that are no cells.
  std::size_t labels = 0;
};

/// Takes the next line if it is a size, or numbers or names the columns. `title` stood above it.
[[nodiscard]] Heading take_heading(Lines& lines, const MapOptions& options, std::string_view title,
                                   Notes& notes);

/// Whether the text is JSON or source code, with a list or a string that may be a map.
[[nodiscard]] bool starts_code(const Lines& lines);
/// Whether the spaces in the rest of the text are cells.
[[nodiscard]] bool starts_maze(const Lines& lines, const std::optional<SizeHeader>& header);
/// Whether the first and the last row of that maze are walls from side to side.
[[nodiscard]] bool is_walled_maze(const Lines& lines);

/// Each takes the rest of the text, and throws InputError if it is not a rectangle of cells that
/// agrees with the header.
[[nodiscard]] Table read_rows(Lines& lines, const Heading& heading, Notes& notes);
[[nodiscard]] Table read_maze(Lines& lines, const std::optional<SizeHeader>& header);
[[nodiscard]] Table read_line_maze(Lines& lines);
/// With `extras`, the numbers outside the map go there, such as the k of "grid = [...], k = 1".
[[nodiscard]] Table read_code(Lines& lines, const std::optional<SizeHeader>& header,
                              const MapOptions& options, Notes& notes,
                              std::vector<Number>* extras = nullptr);

void require_header_agrees(const Lines& lines, const Table& table, const SizeHeader& header);

}  // namespace gridroute::formats
