// What a user can say about a map that its content does not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <gridroute/text_map.hpp>

#include "formats/frame.hpp"

namespace gridroute::formats {

enum class Format : std::uint8_t {
  automatic,  ///< Recognised from the content.
  text,       ///< Rows of text; the header and the role of spaces are recognised.
  rows,       ///< Every line is a row, with no title or header; spaces separate.
  sized,      ///< A line with the numbers of rows and columns, then the rows.
  maze,       ///< Every line is a row, and spaces are open cells.
  json,       ///< Lists or strings, in JSON or in source code.
  movingai,
  spaced,  ///< A maze with spaces between its cells too.
  lines,   ///< A maze whose walls are drawn between its cells.
  image,
  npy,
  ros,
  tiled,
};

/// Characters of any script, as for Legend::add.
struct LegendEntry {
  Kind kind = Kind::open;
  std::string characters{};
  /// The user did not type it. So it yields to the entries that the user did, need not be on any
  /// cell, and is ignored where the format has no characters.
  bool is_optional = false;
};

/// The meaning of whole cells: numbers from `low` to `high`, or pixels of one colour.
struct ValueEntry {
  Kind kind = Kind::open;
  double low = 0;
  double high = 0;
  /// 0xRRGGBB.
  std::optional<std::uint32_t> colour{};
  /// As for a LegendEntry.
  bool is_optional = false;
};

inline constexpr int kDefaultThreshold = 128;

struct HeightsFile {
  /// For messages.
  std::string name{};
  std::string_view bytes{};
  /// As in MapOptions.
  std::string projection{};
};

struct MapOptions {
  Format format = Format::automatic;
  /// Added to the format's own characters.
  std::vector<LegendEntry> legend{};
  Marks marks{};
  /// A pixel at least this light, from 0 to 255, is open.
  std::optional<int> threshold{};
  bool keeps_cells = false;
  std::vector<ValueEntry> values{};
  /// The layers of a Tiled map that count, or the name of the map among several lists.
  std::vector<std::string> layers{};
  /// What stands above the rows, and before each. Where it is given, nothing is inferred.
  std::optional<std::size_t> skip_lines{};
  std::optional<std::size_t> skip_columns{};
  /// Whether the blank cells round a maze are open, or else solid.
  std::optional<bool> open_margin{};
  /// The same for the unknown cells of a ROS map.
  std::optional<bool> open_unknown{};
  Coordinates coordinates = Coordinates::rows;
  /// In place of `marks`, for those that wait for the map to say where it lies.
  std::function<Marks(const Frame&)> marks_in{};
  /// The bytes of the image that a ROS map names.
  std::function<std::string(const std::string& name)> read_file{};
  /// The user has given Rules::breaks, which accounts for a number beside the map.
  bool has_breaks = false;

  /// The text of the .prj file beside the map, if there is one.
  std::string projection{};
  /// The map's numbers are heights alone; or else another file has those.
  bool holds_heights = false;
  std::optional<HeightsFile> heights{};
  /// The user gives a cell's size, so the file of the heights need not.
  bool has_cell_size = false;
};

}  // namespace gridroute::formats
