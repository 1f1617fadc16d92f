// The route through the fewest walls, where steps are free. One flood over bitboards takes all that
// so many breaks can reach, and notes for each cell the step that came there first.
#include <algorithm>

#include "cpu/dispatch.hpp"
#include "search/heading.hpp"
#include "search/kernels.hpp"

namespace gridroute::detail {
namespace {

struct FloodBitboard {
  Bitboard reached;
  /// The two bits of the heading in which each cell was reached.
  Bitboard sideways;
  Bitboard onwards;
  /// Where the flood goes on, after an even and an odd number of breaks.
  std::array<Bitboard, 2> seeds;
};

struct FloodScratch {
  explicit FloodScratch(MemoryBudget& budget)
      : bitboards(budget),
        touched(budget),
        lists{Buffer<BitboardIndex>(budget), Buffer<BitboardIndex>(budget),
              Buffer<BitboardIndex>(budget)} {}

  Buffer<FloodBitboard> bitboards;
  Buffer<BitboardIndex> touched;
  std::size_t touched_count = 0;
  std::array<Buffer<BitboardIndex>, 3> lists;
};

class WallFlood {
 public:
  WallFlood(const Query& query, Workspace& workspace)
      : query_(query), workspace_(workspace), scratch_(workspace.scratch<FloodScratch>()) {
    for (std::size_t i = 0; i < scratch_.touched_count; ++i)
      scratch_.bitboards[scratch_.touched[i]] = {};
    scratch_.touched_count = 0;
    scratch_.bitboards.ensure(layout_.size(), Fill::zeros);
    scratch_.touched.ensure(layout_.size() + 1, Fill::none);
    for (auto& list : scratch_.lists) list.ensure(layout_.size() + 1, Fill::none);
    bitboards_ = scratch_.bitboards.data();
  }

  template <Isa>
  [[gnu::always_inline]] Answer run() {
    const Cell goal = query_.goals[0];
    // The bitboards of this round, of the next, and of the first after one more break.
    BitboardIndex* now = scratch_.lists[0].data();
    BitboardIndex* soon = scratch_.lists[1].data();
    BitboardIndex* later = scratch_.lists[2].data();
    Ends ends{soon, later, scratch_.touched.data()};
    for (const Cell start : query_.starts())
      reach(layout_.index(start), cell_bit(start), kUp, 0, ends);
    for (std::size_t breaks = 0;;) {
      scratch_.touched_count = static_cast<std::size_t>(ends.touched - scratch_.touched.data());
      if ((bitboards_[layout_.index(goal)].reached & cell_bit(goal)) != 0)
        return route_to(goal, breaks + (query_.planes.is_wall(goal) ? 1 : 0));
      if (ends.soon == soon) {
        if (ends.later == later) return std::nullopt;
        ++breaks;
        std::swap(soon, later);
        std::swap(ends.soon, ends.later);
      }
      std::swap(now, soon);
      std::uint64_t cells = 0;
      for (const BitboardIndex bitboard : std::span(now, std::exchange(ends.soon, soon)))
        cells += std::popcount(flood(bitboard, breaks % 2, ends));
      workspace_.count(cells);
    }
  }

 private:
  struct Ends {
    BitboardIndex* soon;
    BitboardIndex* later;
    BitboardIndex* touched;
  };

  /// It has no branches, as whether a cell is new is close to a coin toss.
  [[gnu::always_inline]] void reach(BitboardIndex index, Bitboard cells, Heading heading,
                                    std::size_t side, Ends& ends) {
    FloodBitboard& there = bitboards_[index];
    const Bitboard open = cells & open_[index] & ~there.reached;
    const Bitboard walls = cells & wall_[index] & ~there.reached;
    add_to(ends.touched, index, there.reached, open | walls);
    add_to(ends.soon, index, there.seeds[side], open);
    add_to(ends.later, index, there.seeds[side ^ 1], walls);
    if (heading >= kLeft) there.sideways |= open | walls;
    if (heading % 2 == 1) there.onwards |= open | walls;
  }
  /// Lists the bitboard as `all` gets its first cells.
  [[gnu::always_inline]] static void add_to(BitboardIndex*& end, BitboardIndex index, Bitboard& all,
                                            Bitboard cells) {
    *end = index;
    end += int{all == 0} & int{cells != 0};
    all |= cells;
  }

  /// Returns the cells that it went on from.
  [[gnu::always_inline]] Bitboard flood(BitboardIndex index, std::size_t side, Ends& ends) {
    FloodBitboard& here = bitboards_[index];
    const Bitboard seeds = std::exchange(here.seeds[side], 0);
    const Bitboard room = (open_[index] | wall_[index]) & ~here.reached;
    Bitboard left = room;
    Bitboard sideways = 0;
    Bitboard onwards = 0;
    for (Bitboard edge = seeds; edge != 0;) {
      const Bitboard down = step_down(edge);
      const Bitboard upright = step_up(edge) | down;
      const Bitboard fresh = (upright | step_left(edge) | step_right(edge)) & left;
      sideways |= fresh & ~upright;
      onwards |= fresh & (down | (step_right(edge) & ~upright));
      left ^= fresh;
      edge = fresh & open_[index];
    }
    here.reached |= room ^ left;
    here.sideways |= sideways;
    here.onwards |= onwards;
    add_to(ends.later, index, here.seeds[side ^ 1], (room ^ left) & wall_[index]);
    const Bitboard cells = seeds | ((room ^ left) & open_[index]);
    reach(index - layout_.stride(), spill_up(cells), kUp, side, ends);
    reach(index + layout_.stride(), spill_down(cells), kDown, side, ends);
    reach(index - 1, spill_left(cells), kLeft, side, ends);
    reach(index + 1, spill_right(cells), kRight, side, ends);
    return cells;
  }

  [[nodiscard]] Route route_to(Cell cell, std::size_t breaks) const {
    Route route{static_cast<double>(breaks) * static_cast<double>(query_.rules.break_cost)};
    if (!query_.wants_path) return route;
    for (route.path = {cell}; !std::ranges::binary_search(query_.starts(), cell);
         route.path.push_back(cell)) {
      const FloodBitboard& there = bitboards_[layout_.index(cell)];
      cell = behind(cell, ((there.sideways & cell_bit(cell)) != 0 ? kLeft : kUp) +
                              ((there.onwards & cell_bit(cell)) != 0 ? 1 : 0));
    }
    std::ranges::reverse(route.path);
    return route;
  }

  const Query& query_;
  Workspace& workspace_;
  FloodScratch& scratch_;
  const BitboardLayout layout_ = query_.planes.layout();
  const Bitboard* const open_ = query_.planes.open();
  const Bitboard* const wall_ = query_.planes.wall();
  FloodBitboard* bitboards_;
};

}  // namespace

Answer solve_by_fewest_walls(const Query& query, Workspace& workspace) {
  WallFlood flood(query, workspace);
  return on_active_isa(flood);
}

}  // namespace gridroute::detail
