// Closed exits, read as a person would: as walls between cells, and as one-way cells.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <gridroute/grid.hpp>

namespace gridroute::pictures {

inline constexpr std::array kDirections{Direction::up, Direction::down, Direction::left,
                                        Direction::right};

[[nodiscard]] constexpr Cell offset_of(Direction way) {
  constexpr std::array<Cell, 8> kOffsets{
      {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, 1}, {-1, 1}, {1, -1}}};
  return kOffsets[static_cast<std::size_t>(way)];
}

[[nodiscard]] constexpr Cell next_to(Cell cell, Direction way) {
  return {cell.row + offset_of(way).row, cell.col + offset_of(way).col};
}

[[nodiscard]] constexpr Direction opposite(Direction way) {
  return static_cast<Direction>(static_cast<int>(way) ^ 1);
}

[[nodiscard]] constexpr std::uint8_t bit_of(Direction way) { return 1U << static_cast<int>(way); }

/// Sets of bit_of().
struct Sides {
  /// A wall between two cells belongs to the upper or left one.
  std::uint8_t walls = 0;
  /// The other closed exits.
  std::uint8_t closed = 0;

  /// The way out of a one-way cell.
  [[nodiscard]] std::optional<Direction> only_exit() const {
    if (std::popcount(closed) != 3) return std::nullopt;
    return static_cast<Direction>(std::countr_one(closed));
  }
};

/// `closed` holds the closed exits of each cell, row by row.
[[nodiscard]] std::vector<Sides> read_sides(std::span<const std::uint8_t> closed, int cols);

}  // namespace gridroute::pictures
