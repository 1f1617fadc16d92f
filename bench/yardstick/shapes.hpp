// Costs on hexagons and on a map that wraps, as a strong competitor would write them.
#pragma once

#include "mixes.hpp"

namespace yardstick {

/// Odd rows lie half a cell to the right. Each pair of rows is stored one cell further left than
/// the last, so that the six neighbours are at fixed offsets.
template <bool Aim>
long hexagons(const Text& text) {
  detail::Framed map({0, text.cols, {}});
  map.cell.assign(static_cast<std::size_t>(text.rows + 5) * map.stride, 'X');
  const auto start_of = [&](int row) { return map.first + row * map.stride - row / 2; };
  for (int r = 0; r < text.rows; ++r) std::copy_n(text.row(r), text.cols, &map.cell[start_of(r)]);
  map.last = start_of(text.rows - 1) + text.cols - 1;
  const char* const cell = map.cell.data();
  return detail::buckets<1, Aim>(map, {0}, [&](std::uint32_t at, unsigned, auto offer) {
    const auto step = [&](std::uint32_t to, int nearer) {
      if (!detail::blocks(cell[to])) offer(to, 0, cell[to] - '0', nearer);
    };
    for (unsigned way = 0; way < 4; ++way) step(at + map.step[way], detail::nearer(way));
    step(at + map.stride - 1, 0);
    step(at - map.stride + 1, 0);
  });
}

/// From the top left to G, with both pairs of edges joined.
inline long wrapped(const Text& text) {
  detail::Framed map(text);
  map.last = map.find('G');
  map.cell[map.first] = map.cell[map.last] = '1';
  const char* const cell = map.cell.data();
  return detail::buckets<1, false>(map, {0}, [&](std::uint32_t at, unsigned, auto offer) {
    for (unsigned way = 0; way < 4; ++way) {
      std::uint32_t to = at + map.step[way];
      if (cell[to] == 'X') [[unlikely]]
        to -= map.step[way] * (way % 2 == 0 ? text.cols : text.rows);
      if (cell[to] != '#') offer(to, 0, cell[to] - '0', 0);
    }
  });
}

}  // namespace yardstick
