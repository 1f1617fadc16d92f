// Patterns of floor and wall, without marks.
#pragma once

#include <cstdint>
#include <vector>

#include "hunt/random.hpp"
#include "hunt/test.hpp"

namespace gridroute::hunt {

/// What `amount` means follows each name.
enum class Texture : std::uint8_t {
  noise,      ///< The percentage of walls.
  maze,       ///< The percentage of the maze's walls that are knocked out.
  bars,       ///< The percentage of the cells to cover with short straight walls.
  barriers,   ///< The number of walls right across the map.
  snake,      ///< The width of a corridor that winds from top to bottom.
  staircase,  ///< The same for a corridor that winds along the diagonals.
};

struct Pattern {
  Texture texture = Texture::noise;
  int amount = 0;
};

/// Covers the map but for the problem's border, which is wall.
[[nodiscard]] Instance paint(const Problem& problem, int rows, int cols, Pattern pattern,
                             Random& random);

/// The floor of a painted snake or staircase, from one end of the corridor to the other.
[[nodiscard]] std::vector<Cell> corridor_of(const Problem& problem, const Instance& instance,
                                            Pattern pattern);

/// Lays every kind of floor, in order, along a winding line, and returns its cells; none if the map
/// is too small. Where heights block the way, chance leaves no route.
[[nodiscard]] std::vector<Cell> paint_ramp(const Problem& problem, Instance& instance,
                                           Random& random);

}  // namespace gridroute::hunt
