#include "search/breaks/detour_trail.hpp"

#include <algorithm>

#include "search/heading.hpp"

namespace gridroute::detail {
namespace {

const Wave* find_wave(const DetourTrail& trail, std::size_t level, std::uint32_t breaks) {
  const Wave* const first = trail.waves.data() + trail.level_begins[level];
  const Wave* const last =
      trail.waves.data() +
      (level + 1 < trail.level_begins.size() ? trail.level_begins[level + 1] : trail.waves.size());
  const Wave* const found =
      std::partition_point(first, last, [&](const Wave& wave) { return wave.breaks < breaks; });
  return found != last && found->breaks == breaks ? found : nullptr;
}

/// The cells of a bitboard that a wave settled.
Bitboard cells_of(const DetourTrail& trail, const Wave* wave, BitboardIndex bitboard) {
  if (wave == nullptr) return 0;
  Bitboard cells = 0;
  for (std::uint32_t link = trail.latest[bitboard]; link > wave->begin;
       link = trail.earlier[link - 1]) {
    if (link <= wave->end) cells |= trail.patches[link - 1].cells;
  }
  return cells;
}

}  // namespace

std::vector<Cell> trace_detours(const Query& query, const DetourTrail& trail) {
  const BitboardLayout& layout = query.planes.layout();
  const Cell goal = query.goals[0];
  std::size_t level = trail.level_begins.size() - 1;
  const Wave* wave = &trail.waves.back();
  std::vector<Cell> path(static_cast<std::size_t>(manhattan(query.start, goal)) + 2 * level + 1);

  // Most steps stay within one bitboard and one wave.
  const Wave* cached_wave = nullptr;
  BitboardIndex cached_bitboard = 0;
  Bitboard cached_cells = 0;
  const auto settled = [&](const Wave* in, Cell cell) {
    const BitboardIndex bitboard = layout.index(cell);
    if (in != cached_wave || bitboard != cached_bitboard) {
      cached_wave = in;
      cached_bitboard = bitboard;
      cached_cells = cells_of(trail, in, bitboard);
    }
    return (cached_cells & cell_bit(cell)) != 0;
  };

  Cell at = path.back() = goal;
  Heading heading = kDown;
  for (std::size_t step = path.size() - 1; step-- > 0;) {
    const bool broke = query.planes.is_wall(at);
    const std::uint32_t breaks = wave->breaks - (broke ? 1 : 0);
    const Wave* const same_level = broke ? find_wave(trail, level, breaks) : wave;
    // Straight on is tried first, which is quick and gives routes with few turns.
    for (const Heading turn : {0U, 2U, 3U, 1U}) {
      const Cell from = behind(at, heading ^ turn);
      const bool was_detour = manhattan(from, goal) < manhattan(at, goal);
      if (was_detour && level == 0) continue;
      const Wave* const before = was_detour ? find_wave(trail, level - 1, breaks) : same_level;
      if (!settled(before, from) || query.planes.has(closed_exits(heading ^ turn), from)) continue;
      if (was_detour) --level;
      wave = before;
      heading ^= turn;
      at = from;
      break;
    }
    path[step] = at;
  }
  return path;
}

}  // namespace gridroute::detail
