// The directions of a step, as the kernels number them.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include <gridroute/grid.hpp>
#include <gridroute/rules.hpp>

#include "core/cells.hpp"

namespace gridroute::detail {

/// The first eight follow Direction. Opposites differ in the lowest bit.
using Heading = std::uint32_t;

inline constexpr Heading kUp = 0;
inline constexpr Heading kDown = 1;
inline constexpr Heading kLeft = 2;
inline constexpr Heading kRight = 3;
inline constexpr Heading kNoHeading = 16;

inline constexpr std::array<Cell, 16> kOffsets = {{{-1, 0},
                                                   {1, 0},
                                                   {0, -1},
                                                   {0, 1},
                                                   {-1, -1},
                                                   {1, 1},
                                                   {-1, 1},
                                                   {1, -1},
                                                   {-2, 1},
                                                   {2, -1},
                                                   {-1, 2},
                                                   {1, -2},
                                                   {1, 2},
                                                   {-1, -2},
                                                   {2, 1},
                                                   {-2, -1}}};

constexpr Heading heading_of(Direction direction) { return static_cast<Heading>(direction); }
constexpr Heading opposite(Heading heading) { return heading ^ 1U; }
constexpr bool is_diagonal(Heading heading) { return heading >= 4 && heading < 8; }

constexpr Cell moved(Cell cell, Cell offset) {
  return {cell.row + offset.row, cell.col + offset.col};
}
constexpr Cell back_from(Cell cell, Cell offset) {
  return {cell.row - offset.row, cell.col - offset.col};
}
constexpr Cell ahead(Cell cell, Heading heading) { return moved(cell, kOffsets[heading]); }
constexpr Cell behind(Cell cell, Heading heading) { return ahead(cell, opposite(heading)); }

constexpr bool is_long_step(Cell step) { return step.row * step.row + step.col * step.col == 5; }
/// The two cells that a long step passes through, in order, as offsets from the cell that it
/// leaves.
constexpr std::array<Cell, 2> cells_passed(Cell step) {
  const Cell half{step.row / 2, step.col / 2};
  return {half, back_from(step, half)};
}
/// That of a straight step.
constexpr Heading heading_by(Cell step) {
  return step.row != 0 ? (step.row < 0 ? kUp : kDown) : step.col < 0 ? kLeft : kRight;
}

/// The angle between two headings, in right angles.
inline double turns_between(Heading from, Heading to) {
  // That between a long step and the nearest straight one.
  constexpr double kLean = 0.29516723530086653;
  constexpr std::array<double, 16> kBearing = {
      0,     2,         3,         1,         3.5,       1.5,       0.5,       2.5,
      kLean, 2 + kLean, 1 - kLean, 3 - kLean, 1 + kLean, 3 + kLean, 2 - kLean, 4 - kLean};
  const double turn = std::abs(kBearing[from] - kBearing[to]);
  return turn > 2 ? 4 - turn : turn;
}

/// The same on hexagons, in turns of 60 degrees.
inline int sixths_between(Heading from, Heading to, bool in_rows) {
  constexpr std::array<std::array<int, 8>, 2> kBearings{
      {{0, 3, 0, 0, 5, 2, 1, 4}, {0, 0, 4, 1, 5, 2, 0, 3}}};
  const int turn = std::abs(kBearings[in_rows ? 1 : 0][from] - kBearings[in_rows ? 1 : 0][to]);
  return std::min(turn, 6 - turn);
}

using core::manhattan;

}  // namespace gridroute::detail
