// Maps written as text: one line a row, one character a cell.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <gridroute/grid.hpp>

namespace gridroute {

/// What a character of a map can stand for.
enum class Kind : std::uint8_t {
  open,
  cost,
  wall,
  solid,
  start,
  target,
  goal,
  key,
  door,
  /// An open cell that a step may leave only that way.
  up,
  down,
  left,
  right,
  /// An open cell, in one group of portals with all that have the same character.
  portal
};

namespace core {
class Meanings;
}

/// The meaning of each character. The default is `.` open, `1`-`9` cost, `#` wall, `X` solid,
/// `S` start, `C` target, `G` and `E` goal; a map of only `0` and `1` is open and wall.
class Legend {
 public:
  /// A legend in which no character has a meaning until it is added.
  [[nodiscard]] static Legend blank();

  /// Gives ASCII `characters` the meaning `kind`, in place of their default one. Ranges such as
  /// "a-f" are allowed. The n-th key opens the n-th door, and a key may also be a target.
  /// Throws InputError if a character gets two meanings that conflict.
  Legend& add(Kind kind, std::string_view characters);

 private:
  friend class core::Meanings;

  bool has_defaults_ = true;
  std::array<std::uint16_t, 128> kinds_{};
  std::array<std::uint8_t, 128> lock_{};
  int keys_ = 0;
  int doors_ = 0;
};

/// Marks given apart from the text. Each replaces the map's own marks of that kind alone.
struct Marks {
  std::optional<Cell> from{};
  std::vector<Cell> to{};
  std::vector<Cell> visit{};
  /// Goals on the map become plain open cells; `to` must be empty.
  bool return_to_start = false;
  /// More starts, beside `from` or the map's own.
  std::vector<Cell> other_starts{};
  /// Waypoints, in order.
  std::vector<Cell> via{};
  /// As in `Rules`. A map without marks ends where such a walker covers the bottom right.
  WalkerSize walker_size = 1;
};

/// Reads rows of equal length, ended by LF or CRLF. A map without marks runs from the top left to
/// the bottom right. Throws InputError, with the line and column, or LimitError.
[[nodiscard]] Map parse_map(std::string_view text, const Legend& legend = {},
                            const Marks& marks = {});

}  // namespace gridroute
