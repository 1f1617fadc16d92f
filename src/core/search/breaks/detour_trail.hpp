// What a search by detour levels has settled, and the route that can be read from it.
#pragma once

#include <cstdint>
#include <vector>

#include "search/memory.hpp"
#include "search/query.hpp"

namespace gridroute::detail {

/// A bitboard, with its column in the plane, which would otherwise take a division to find.
struct BitboardAddress {
  BitboardIndex index;
  BitboardIndex column;
};

/// Cells of one bitboard that were settled together.
struct Patch {
  Bitboard cells;
  BitboardAddress bitboard;
};

/// The patches of one detour level and one number of breaks: a range of the log.
struct Wave {
  std::uint32_t breaks;
  std::uint32_t begin;
  std::uint32_t end;
};

struct DetourTrail {
  explicit DetourTrail(MemoryBudget& budget)
      : patches(budget), earlier(budget), latest(budget), waves(budget), level_begins(budget) {}

  Log<Patch> patches;
  /// Each bitboard's patches as a list, newest first. A link is a patch's index plus one, or 0.
  Log<std::uint32_t> earlier;
  Buffer<std::uint32_t> latest;
  /// By level, then by breaks.
  Vector<Wave> waves;
  Vector<std::uint32_t> level_begins;
};

/// Walks back from the goal, which the trail's last wave has reached.
[[nodiscard]] std::vector<Cell> trace_detours(const Query& query, const DetourTrail& trail);

}  // namespace gridroute::detail
