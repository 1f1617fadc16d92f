// From a rectangle of characters to a grid and its marks. Every map reader ends here.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <gridroute/error.hpp>
#include <gridroute/text_map.hpp>

namespace gridroute::core {

/// `rows` runs of `cols` characters, each `stride` bytes after the one before.
/// Only the cells themselves are read.
struct CharBlock {
  const char* first = nullptr;
  int rows = 0;
  int cols = 0;
  std::size_t stride = 0;

  [[nodiscard]] const char* row(int index) const {
    return first + static_cast<std::size_t>(index) * stride;
  }
};

/// Says where a cell stood in the user's file, for errors.
using Locator = std::function<Place(Cell)>;

/// A grid and the marks on it, each kind in reading order, before any check of their number.
struct ScannedMap {
  Grid grid;
  std::vector<Cell> starts{};
  std::vector<Cell> goals{};
  std::vector<Cell> targets{};
  /// The map was read as 0 open, 1 wall.
  bool zero_one = false;
  /// For standard error: marks that the map uses and the legend gave another meaning.
  std::vector<std::string> notes{};
};

/// Throws InputError at the first character without a meaning.
[[nodiscard]] ScannedMap scan_map(const CharBlock& block, const Legend& legend,
                                  const Locator& locate);

/// Settles the start, goals and targets from the map's own marks and the given ones.
[[nodiscard]] Trip resolve_trip(const ScannedMap& map, const Marks& marks, const Locator& locate);

/// A character as a message shows it: 'x', or its code if it cannot be printed.
[[nodiscard]] std::string quote_character(char character);

}  // namespace gridroute::core
