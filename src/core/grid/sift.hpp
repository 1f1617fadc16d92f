// Long lists of cells, read several at a time.
#pragma once

#include <cstring>
#include <span>

#include "cpu/vectors.hpp"
#include "grid/box.hpp"

namespace gridroute::detail {

/// Calls `visit(cell)` for each cell that is in the box or, if not `Inside`, outside it. It is
/// quick where those are few.
template <bool Inside, class Visit>
void sift(std::span<const Cell> cells, const Box& box, Visit visit) {
  using Ints = VectorOf<int, 16>;
  using Pairs = VectorOf<std::uint64_t, 16>;
  constexpr std::size_t kAtOnce = 16;
  const Ints low{box.low.row, box.low.col, box.low.row, box.low.col};
  const Ints high{box.high.row, box.high.col, box.high.row, box.high.col};
  for (; !cells.empty(); cells = cells.subspan(std::min(kAtOnce, cells.size()))) {
    if (cells.size() >= kAtOnce) {
      Pairs found{};
      for (std::size_t i = 0; i < kAtOnce; i += 2) {
        Ints two;
        std::memcpy(&two, &cells[i], sizeof two);
        const auto beyond = reinterpret_cast<Pairs>((two < low) | (two > high));
        found |= Inside ? ~(beyond | beyond << 32) >> 32 : beyond;
      }
      if ((found[0] | found[1]) == 0) continue;
    }
    for (const Cell cell : cells.first(std::min(kAtOnce, cells.size()))) {
      if (box.contains(cell) == Inside) visit(cell);
    }
  }
}

}  // namespace gridroute::detail
