// Maps and failures as short strings, so that tests and fuzzers can compare them.
#pragma once

#include <cmath>
#include <string>

#include <gridroute/error.hpp>
#include <gridroute/grid.hpp>

namespace gridroute::testing {

/// Rows joined by '/': . open, digits for other costs, # wall, X solid, a key, A door.
inline std::string sketch(const Grid& grid) {
  std::string text;
  for (int row = 0; row < grid.rows(); ++row) {
    if (row > 0) text += '/';
    for (int col = 0; col < grid.cols(); ++col) {
      const Cell cell{row, col};
      const Terrain terrain = grid.terrain(cell);
      const auto cost = static_cast<int>(std::min(std::ceil(grid.cost(cell)), 1e9));
      if (const auto key = grid.key(cell)) {
        text += static_cast<char>('a' + *key);
      } else if (const auto door = grid.door(cell)) {
        text += static_cast<char>('A' + *door);
      } else if (terrain == Terrain::open) {
        text += cost == 1 ? '.' : static_cast<char>('0' + cost);
      } else {
        text += terrain == Terrain::wall ? '#' : 'X';
      }
    }
  }
  return text;
}

/// The grid, then the trip: "../#. from 0,0 to 1,1 via 0,1".
inline std::string sketch(const Map& map) {
  std::string text = sketch(map.grid) + " from " + to_string(map.trip.start);
  for (const Cell goal : map.trip.goals) text.append(" to ").append(to_string(goal));
  for (const Cell target : map.trip.targets) text.append(" via ").append(to_string(target));
  return map.trip.return_to_start ? text + " and back" : text;
}

/// What `action` returns, or "LINE:COLUMN cause" or "limit: message" if it throws.
template <typename Action>
std::string outcome_of(Action action) {
  try {
    return action();
  } catch (const InputError& error) {
    return std::to_string(error.place().line) + ":" + std::to_string(error.place().column) + " " +
           error.cause();
  } catch (const LimitError& error) {
    return std::string("limit: ") + error.what();
  }
}

}  // namespace gridroute::testing
