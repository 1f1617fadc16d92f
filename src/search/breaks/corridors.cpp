// Wall breaking one cell at a time, breadth first, for maps whose corridors leave a tile with only
// a live cell or two.
//
// Each cell holds one number, its *bar*, and each walker a *key*, 2 * breaks + 1, chosen so that
// a single comparison says whether a step is worth taking: `key < bar`.
//
//     solid        0
//     open cell    2 * (the fewest breaks of any arrival)
//     wall         2 * (the fewest breaks of any arrival) - 1
//
// The lowest bit of a bar therefore says whether entering costs a break.
#include <algorithm>
#include <limits>

#include "cpu/isa.hpp"
#include "search/breaks/family_tree.hpp"
#include "search/kernels.hpp"

namespace gridroute::detail {
namespace {

/// The cell's index in the low half, and the key in the high half.
using Runner = std::uint64_t;

/// A narrower frontier repeats its pattern from step to step, so its branches are predicted.
constexpr std::size_t kNarrowFrontier = 12;

template <class Bar, bool KeepsTree>
class CorridorSearch {
 public:
  CorridorSearch(const Query& query, Workspace& workspace)
      : query_(query),
        workspace_(workspace),
        stride_(static_cast<std::size_t>(query.grid.cols()) + 1),
        bars_(workspace.budget, (static_cast<std::size_t>(query.grid.rows()) + 2) * stride_,
              Fill::none),
        frontiers_{{{workspace.budget, 64, Fill::none}, {workspace.budget, 64, Fill::none}}},
        tree_(workspace.budget) {}

  template <Isa>
  [[gnu::always_inline]] Answer run() {
    lay_out_bars();
    Bar* const bars = bars_.data();
    const std::size_t stride = stride_;
    const std::size_t goal = index_of(query_.goals[0]);
    const Bar unreached = bars[goal];
    if (query_.start == query_.goals[0]) return Found{0, {query_.start}};

    Runner* frontier = frontiers_[0].data();
    Runner* next = frontiers_[1].data();
    frontier[0] = Runner{1} << 32 | index_of(query_.start);
    bars[index_of(query_.start)] = 0;
    std::size_t size = 1;
    std::size_t steps = 0;
    std::uint64_t explored = 0;
    for (; size != 0 && bars[goal] == unreached; ++steps) {
      explored += size;
      std::uint8_t* const children = KeepsTree ? tree_.extend(size) : nullptr;
      if (size <= kNarrowFrontier) {
        size = advance<true>(bars, stride, frontier, size, next, children);
      } else {
        Buffer<Runner>& room = frontiers_[(steps + 1) % 2];
        if (room.size() <= 4 * size) room.ensure(8 * size, Fill::none);
        next = room.data();
        size = advance<false>(bars, stride, frontier, size, next, children);
      }
      std::swap(frontier, next);
    }
    workspace_.stats.explored += explored;
    if (size == 0) return std::nullopt;

    Found found{static_cast<double>(steps) * static_cast<double>(query_.rules.step_cost)};
    if constexpr (KeepsTree) {
      // The goal's last runner has the fewest breaks.
      std::size_t younger = 0;
      while (static_cast<std::uint32_t>(frontier[size - 1 - younger]) != goal) ++younger;
      found.path = tree_.trace(query_.goals[0], steps, younger, size);
    }
    return found;
  }

 private:
  [[nodiscard]] std::size_t index_of(Cell cell) const {
    return static_cast<std::size_t>(cell.row + 1) * stride_ + static_cast<std::size_t>(cell.col);
  }

  [[gnu::always_inline]] void lay_out_bars() {
    const auto open_bar = static_cast<Bar>(2 * (query_.rules.breaks + 1));
    const auto wall_bar = static_cast<Bar>(open_bar - 1);
    const std::size_t stride = stride_;
    std::fill_n(bars_.data(), stride, 0);
    std::fill_n(&bars_[index_of({query_.grid.rows(), 0})], stride, 0);
    for (int row = 0; row < query_.grid.rows(); ++row) {
      const TileIndex first = query_.planes.layout().index({row, 0});
      const auto* const open = reinterpret_cast<const std::uint8_t*>(query_.planes.open() + first);
      const auto* const wall = reinterpret_cast<const std::uint8_t*>(query_.planes.wall() + first);
      const auto bit = static_cast<std::uint8_t>(1U << (row & 7));
      Bar* const bars = &bars_[index_of({row, 0})];
      for (std::size_t col = 0; col < stride; ++col) {
        bars[col] = static_cast<Bar>(((open[col] & bit) != 0 ? open_bar : 0) |
                                     ((wall[col] & bit) != 0 ? wall_bar : 0));
      }
    }
  }

  /// Takes one step from each runner. Returns the size of the next frontier.
  template <bool Branches>
  [[gnu::always_inline]] static std::size_t advance(Bar* bars, std::size_t stride,
                                                    const Runner* frontier, std::size_t size,
                                                    Runner* next, std::uint8_t* children) {
    Runner* out = next;
    for (std::size_t i = 0; i < size; ++i) {
      const Runner runner = frontier[i];
      unsigned mask = step<Branches>(bars, runner, -stride, out) << kUp;
      mask |= step<Branches>(bars, runner, stride, out) << kDown;
      mask |= step<Branches>(bars, runner, -std::size_t{1}, out) << kLeft;
      mask |= step<Branches>(bars, runner, 1, out) << kRight;
      if constexpr (KeepsTree) children[i] = static_cast<std::uint8_t>(mask);
    }
    return static_cast<std::size_t>(out - next);
  }

  /// Returns 1 if the step was worth taking.
  template <bool Branches>
  [[gnu::always_inline]] static unsigned step(Bar* bars, Runner runner, std::size_t offset,
                                              Runner*& out) {
    const std::uint64_t key = runner >> 32;
    Bar& bar = bars[static_cast<std::uint32_t>(runner) + offset];
    const std::uint64_t height = bar;
    const bool passes = key < height;
    if (Branches && !passes) return 0;
    const std::uint64_t wall = height & 1;
    bar = static_cast<Bar>(Branches ? key - 1 + wall : std::min(height, key - 1 + wall));
    *out = runner + offset + (wall << 33);
    out += passes;
    return passes;
  }

  const Query& query_;
  Workspace& workspace_;
  std::size_t stride_;
  Buffer<Bar> bars_;
  std::array<Buffer<Runner>, 2> frontiers_;
  FamilyTree tree_;
};

template <class Bar>
Answer search_with_bars(const Query& query, Workspace& workspace) {
  if (query.wants_path) {
    CorridorSearch<Bar, true> search(query, workspace);
    return on_active_isa(search);
  }
  CorridorSearch<Bar, false> search(query, workspace);
  return on_active_isa(search);
}

}  // namespace

Answer solve_by_corridor_search(const Query& query, Workspace& workspace) {
  const bool fits_byte = 2 * (query.rules.breaks + 1) <= std::numeric_limits<std::uint8_t>::max();
  return fits_byte ? search_with_bars<std::uint8_t>(query, workspace)
                   : search_with_bars<std::uint32_t>(query, workspace);
}

}  // namespace gridroute::detail
