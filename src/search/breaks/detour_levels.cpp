// Wall breaking as A* over tiles, 64 cells at a time.
//
// A route's length is the straight distance plus 2 for each step away from the goal, so the search
// goes by *levels*, the number of such steps, and within a level by breaks. One level and one
// number of breaks make a *wave*. It is seeded by three earlier waves,
//
//     one level back, same breaks:      steps away from the goal, into open cells
//     one level back, one break fewer:  steps away from the goal, into walls
//     same level, one break fewer:      steps towards the goal, into walls
//
// and then floods towards the goal through open cells, depth first. The first wave to reach the
// goal has the least cost and, at that cost, the fewest breaks.
#include <algorithm>
#include <bit>
#include <cstdio>

#include "cpu/isa.hpp"
#include "search/breaks/detour_trail.hpp"
#include "search/breaks/merit_slices.hpp"
#include "search/breaks/tile_flood.hpp"
#include "search/heading.hpp"
#include "search/kernels.hpp"

namespace gridroute::detail {
namespace {

struct DetourScratch {
  explicit DetourScratch(MemoryBudget& budget)
      : merit(budget), seeds(budget), stack(budget), touched(budget), trail(budget), spare(budget) {}

  /// Undoes the last search, at the cost of the tiles that it touched.
  void prepare(std::size_t tiles, int bits, bool wants_path) {
    for (std::size_t i = 0; i < touched_count; ++i) {
      std::fill_n(&merit[std::size_t{touched[i]} * merit_bits], merit_bits, 0);
      if (has_links) trail.latest[touched[i]] = 0;
    }
    for (std::size_t i = 0; i < stack_size; ++i) seeds[stack[i].index] = 0;
    touched_count = stack_size = 0;
    merit_bits = bits;
    has_links = wants_path;
    merit.ensure(tiles * bits, Fill::zeros);
    seeds.ensure(tiles, Fill::zeros);
    stack.ensure(tiles + 1, Fill::none);
    touched.ensure(tiles + 1, Fill::none);
    if (wants_path) trail.latest.ensure(tiles, Fill::zeros);
    trail.patches.clear();
    trail.earlier.clear();
    trail.waves.clear();
    trail.level_begins.clear();
  }

  Buffer<Tile> merit;
  /// The cells at which the current wave enters each tile. A tile with any is on the stack, once.
  Buffer<Tile> seeds;
  Buffer<TileAddress> stack;
  Buffer<TileIndex> touched;
  DetourTrail trail;
  /// Without a route to trace, levels take turns between this log and the trail's.
  Log<Patch> spare;
  std::size_t stack_size = 0;
  std::size_t touched_count = 0;
  int merit_bits = 0;
  bool has_links = false;
};

enum class Ending : std::uint8_t { found, no_route, poor_yield };

struct DetourResult {
  Ending ending;
  std::uint64_t level = 0;
  std::uint32_t breaks = 0;
};

/// Which way the goal lies from each tile.
class Compass {
 public:
  Compass(const TileLayout& layout, Cell goal)
      : goal_tile_(layout.index(goal)),
        column_(goal_tile_ % layout.stride()),
        band_(goal_tile_ - column_) {
    const Tile rows_above = kTopRow * ((Tile{1} << (goal.row & 7)) - 1);
    const Tile columns_before = (Tile{1} << (goal.col & 7) * 8) - 1;
    at_goal_ = {~(rows_above | kTopRow << (goal.row & 7)), rows_above,
                ~(columns_before | kLeftColumn << (goal.col & 7) * 8), columns_before};
  }

  [[nodiscard]] TileIndex goal_tile() const { return goal_tile_; }
  [[nodiscard]] bool is_above(TileAddress tile) const { return band_of(tile) < band_; }
  [[nodiscard]] bool is_left(TileAddress tile) const { return tile.column < column_; }
  [[nodiscard]] bool is_in_line(TileAddress tile) const {
    return band_of(tile) == band_ || tile.column == column_;
  }

  /// Whether the goal is more bands than columns away.
  [[nodiscard]] bool is_steep(TileAddress tile, TileIndex stride) const {
    const auto gap = [](TileIndex a, TileIndex b) { return std::uint64_t{a > b ? a - b : b - a}; };
    return gap(band_of(tile), band_) > gap(tile.column, column_) * stride;
  }

  [[nodiscard]] Steps towards_goal(TileAddress tile) const {
    const auto pick = [](bool on_line, Tile there, bool whole) {
      return on_line ? there : whole ? kWholeTile : 0;
    };
    const bool level = band_of(tile) == band_;
    const bool plumb = tile.column == column_;
    return {pick(level, at_goal_.up, !is_above(tile)), pick(level, at_goal_.down, is_above(tile)),
            pick(plumb, at_goal_.left, !is_left(tile)), pick(plumb, at_goal_.right, is_left(tile))};
  }

 private:
  static TileIndex band_of(TileAddress tile) { return tile.index - tile.column; }

  TileIndex goal_tile_;
  TileIndex column_;
  TileIndex band_;
  Steps at_goal_{};
};

/// `Bits` is the width of a merit. With unlimited breaks it is 1: no later arrival matters.
template <int Bits>
class DetourSearch {
 public:
  DetourSearch(const Query& query, Workspace& workspace, std::int64_t budget)
      : query_(query),
        stats_(workspace.stats),
        scratch_(workspace.scratch<DetourScratch>()),
        budget_(budget),
        stride_(query.planes.layout().stride()),
        compass_(query.planes.layout(), query.goals[0]),
        goal_bit_(cell_bit(query.goals[0])),
        log_(&scratch_.trail.patches),
        previous_log_(log_) {
    scratch_.prepare(query.planes.layout().size(), Bits, query.wants_path);
    seeds_ = scratch_.seeds.data();
    merit_ = scratch_.merit.data();
    bottom_ = scratch_.stack.data();
  }

  template <Isa>
  [[gnu::always_inline]] DetourResult run() {
    const DetourResult result = search();
    stats_.explored += progress_.cells_settled;
    return result;
  }

 private:
  [[gnu::always_inline]] DetourResult search() {
    Vector<Wave>& waves = scratch_.trail.waves;
    TileAddress* top = bottom_;
    const TileIndex start = query_.planes.layout().index(query_.start);
    seed(top, {start, start % stride_}, cell_bit(query_.start));

    // The waves of the level before, and then those of this one, are the end of `waves`.
    for (std::size_t previous = 0;; ++progress_.levels) {
      const std::size_t current = waves.size();
      if (query_.wants_path) {
        scratch_.trail.level_begins.push_back(static_cast<std::uint32_t>(current));
      }
      std::uint32_t breaks = previous < current ? waves[previous].breaks : 0;
      for (std::size_t next = previous; breaks <= budget_; ++breaks) {
        bool has_source = top != bottom_;
        const Tile* const wall = query_.planes.wall();
        if (next > previous && waves[next - 1].breaks + 1 == breaks) {
          seed_from<false>(top, *previous_log_, waves[next - 1], wall);
          has_source = true;
        }
        if (next < current && waves[next].breaks == breaks) {
          seed_from<false>(top, *previous_log_, waves[next++], query_.planes.open());
          has_source = true;
        }
        if (waves.size() > current && waves.back().breaks + 1 == breaks) {
          seed_from<true>(top, *log_, waves.back(), wall);
          has_source = true;
        }
        if (!has_source && next == current) break;

        const std::uint32_t begin = log_->size();
        const bool found = flood(top, breaks);
        if (log_->size() != begin) waves.push_back({breaks, begin, log_->size()});
        if (found) return {Ending::found, progress_.levels, breaks};
        top = bottom_;
      }
      if (waves.size() == current) return {Ending::no_route};
      if (budget_ != kUnlimited && corridors_would_be_faster(progress_)) {
        return {Ending::poor_yield};
      }
      previous = query_.wants_path ? current : forget_levels_before(current);
    }
  }

  /// Keeps only the level that has just ended. Returns where its waves now begin.
  std::size_t forget_levels_before(std::size_t level_begin) {
    Vector<Wave>& waves = scratch_.trail.waves;
    waves.erase(waves.begin(), waves.begin() + static_cast<std::ptrdiff_t>(level_begin));
    previous_log_ = log_;
    log_ = log_ == &scratch_.spare ? &scratch_.trail.patches : &scratch_.spare;
    log_->clear();
    return 0;
  }

  /// Without branches: whether there are any cells is close to a coin toss.
  [[gnu::always_inline]] void seed(TileAddress*& top, TileAddress tile, Tile cells) const {
    const Tile before = seeds_[tile.index];
    seeds_[tile.index] = before | cells;
    *top = tile;
    top += static_cast<int>(before == 0) & static_cast<int>(cells != 0);
  }

  /// Seeds the cells of `terrain` that `cells` reach by stepping out of their tile one way.
  template <Heading Way>
  [[gnu::always_inline]] void spill(TileAddress*& top, TileAddress from, Tile cells,
                                    const Tile* terrain) const {
    const TileAddress to = Way == kUp     ? TileAddress{from.index - stride_, from.column}
                           : Way == kDown ? TileAddress{from.index + stride_, from.column}
                           : Way == kLeft ? TileAddress{from.index - 1, from.column - 1}
                                          : TileAddress{from.index + 1, from.column + 1};
    const Tile landed = Way == kUp     ? spill_up(cells)
                        : Way == kDown ? spill_down(cells)
                        : Way == kLeft ? spill_left(cells)
                                       : spill_right(cells);
    seed(top, to, landed & terrain[to.index]);
  }

  [[gnu::always_inline]] void spill_all(TileAddress*& top, const Patch& patch, const Steps& steps,
                                        const Tile* terrain) const {
    spill<kUp>(top, patch.tile, patch.cells & steps.up, terrain);
    spill<kDown>(top, patch.tile, patch.cells & steps.down, terrain);
    spill<kLeft>(top, patch.tile, patch.cells & steps.left, terrain);
    spill<kRight>(top, patch.tile, patch.cells & steps.right, terrain);
  }

  template <bool Down, bool Right>
  [[gnu::always_inline]] void seed_in_quadrant(TileAddress*& top, const Patch& patch,
                                               const Tile* terrain) const {
    const Tile cells = patch.cells;
    const Tile within = (Down ? step_down(cells) : step_up(cells)) |
                        (Right ? step_right(cells) : step_left(cells));
    seed(top, patch.tile, within & terrain[patch.tile.index]);
    spill<Down ? kDown : kUp>(top, patch.tile, cells, terrain);
    spill<Right ? kRight : kLeft>(top, patch.tile, cells, terrain);
  }

  /// Seeds the cells of `terrain` one step from a wave, towards the goal or away from it.
  template <bool Towards>
  [[gnu::always_inline]] void seed_from(TileAddress*& top, const Log<Patch>& log, Wave wave,
                                        const Tile* terrain) const {
    for (std::uint32_t i = wave.begin; i < wave.end; ++i) {
      const Patch patch = log[i];
      if (compass_.is_in_line(patch.tile)) {
        const Steps towards = compass_.towards_goal(patch.tile);
        const Steps steps = Towards ? towards : towards.others();
        seed(top, patch.tile, steps.within_tile(patch.cells) & terrain[patch.tile.index]);
        spill_all(top, patch, steps, terrain);
      } else if (compass_.is_above(patch.tile)) {
        compass_.is_left(patch.tile) ? seed_in_quadrant<Towards, Towards>(top, patch, terrain)
                                     : seed_in_quadrant<Towards, !Towards>(top, patch, terrain);
      } else {
        compass_.is_left(patch.tile) ? seed_in_quadrant<!Towards, Towards>(top, patch, terrain)
                                     : seed_in_quadrant<!Towards, !Towards>(top, patch, terrain);
      }
    }
  }

  /// Floods a tile, and seeds the next ones so that the dive keeps to the diagonal through the
  /// goal, where the most routes remain.
  template <bool Down, bool Right>
  [[gnu::always_inline]] Tile flood_in_quadrant(TileAddress*& top, Patch patch, Tile room) const {
    const Tile cells = flood_quadrant<Down, Right>(patch.cells, room);
    const Tile* const open = query_.planes.open();
    if (compass_.is_steep(patch.tile, stride_)) {
      spill<Right ? kRight : kLeft>(top, patch.tile, cells, open);
      spill<Down ? kDown : kUp>(top, patch.tile, cells, open);
    } else {
      spill<Down ? kDown : kUp>(top, patch.tile, cells, open);
      spill<Right ? kRight : kLeft>(top, patch.tile, cells, open);
    }
    return cells;
  }

  [[gnu::always_inline]] Tile flood_tile(TileAddress*& top, Patch patch, Tile room) const {
    if (compass_.is_in_line(patch.tile)) {
      const Steps steps = compass_.towards_goal(patch.tile);
      patch.cells = flood_by_steps(patch.cells, room, steps);
      spill_all(top, patch, steps, query_.planes.open());
      return patch.cells;
    }
    if (compass_.is_above(patch.tile)) {
      return compass_.is_left(patch.tile) ? flood_in_quadrant<true, true>(top, patch, room)
                                          : flood_in_quadrant<true, false>(top, patch, room);
    }
    return compass_.is_left(patch.tile) ? flood_in_quadrant<false, true>(top, patch, room)
                                        : flood_in_quadrant<false, false>(top, patch, room);
  }

  /// Most seeds fall on cells that are settled already. Dropping them in one pass without
  /// branches is far cheaper than mispredicting at each tile.
  [[gnu::always_inline]] TileAddress* drop_needless_seeds(const TileAddress* top,
                                                          const Merit<Bits>& merit) const {
    TileAddress* kept = bottom_;
    for (const TileAddress* tile = bottom_; tile != top; ++tile) {
      const Tile cells = seeds_[tile->index] &= merit.beats(merit_of(*tile));
      *kept = *tile;
      kept += static_cast<int>(cells != 0);
    }
    return kept;
  }

  /// Settles one wave from its seeds. Returns whether it reached the goal.
  [[gnu::always_inline]] bool flood(TileAddress* top, std::uint32_t breaks) {
    const Merit<Bits> merit(Bits == 1 ? 1 : static_cast<std::uint32_t>(budget_ - breaks + 1));
    top = drop_needless_seeds(top, merit);
    while (top != bottom_) {
      const TileAddress tile = *--top;
      const Tile better = merit.beats(merit_of(tile));
      const Tile entered = seeds_[tile.index] & better;
      seeds_[tile.index] = 0;
      if (entered == 0) continue;
      const Tile cells = flood_tile(top, {entered, tile}, better & query_.planes.open()[tile.index]);
      settle({cells, tile}, merit);
      if (tile.index == compass_.goal_tile() && (cells & goal_bit_) != 0) {
        scratch_.stack_size = static_cast<std::size_t>(top - bottom_);
        return true;
      }
    }
    return false;
  }

  [[gnu::always_inline]] void settle(const Patch& patch, const Merit<Bits>& merit) {
    scratch_.touched[scratch_.touched_count] = patch.tile.index;
    scratch_.touched_count += merit.write(merit_of(patch.tile), patch.cells) ? 1 : 0;
    log_->append(patch);
    if (query_.wants_path) {
      std::uint32_t& latest = scratch_.trail.latest[patch.tile.index];
      latest = scratch_.trail.earlier.append(latest) + 1;
    }
    ++progress_.tile_visits;
    progress_.cells_settled += static_cast<std::uint64_t>(std::popcount(patch.cells));
  }

  [[nodiscard]] Tile* merit_of(TileAddress tile) const {
    return merit_ + std::size_t{tile.index} * Bits;
  }

  const Query& query_;
  Stats& stats_;
  DetourScratch& scratch_;
  const std::int64_t budget_;
  const TileIndex stride_;
  const Compass compass_;
  const Tile goal_bit_;
  Log<Patch>* log_;
  Log<Patch>* previous_log_;
  Tile* seeds_ = nullptr;
  Tile* merit_ = nullptr;
  TileAddress* bottom_ = nullptr;
  DetourProgress progress_{query_.planes.layout().size(), 0, 0, 0};
};

template <int Bits>
DetourResult search_with(const Query& query, Workspace& workspace, std::int64_t budget) {
  DetourSearch<Bits> search(query, workspace, budget);
  return on_active_isa(search);
}

/// The largest budget whose merits fit in so many bits.
constexpr std::int64_t most_breaks(int bits) { return (std::int64_t{1} << bits) - 2; }

DetourResult search_within_budget(const Query& query, Workspace& workspace) {
  const std::int64_t budget = query.rules.breaks;
  if (budget == 0) return search_with<1>(query, workspace, budget);
  if (budget <= most_breaks(2)) return search_with<2>(query, workspace, budget);
  if (budget <= most_breaks(4)) return search_with<4>(query, workspace, budget);

  // With unlimited breaks each cell is settled once. That route may well keep to a large budget.
  const DetourResult unlimited = search_with<1>(query, workspace, kUnlimited);
  if (unlimited.ending == Ending::no_route || unlimited.breaks <= budget) return unlimited;
  if (budget <= most_breaks(8)) return search_with<8>(query, workspace, budget);
  if (budget <= most_breaks(16)) return search_with<16>(query, workspace, budget);
  return {Ending::poor_yield};
}

}  // namespace

Answer solve_by_detour_levels(const Query& query, Workspace& workspace) {
  const DetourResult result = search_within_budget(query, workspace);
  if (result.ending == Ending::no_route) return std::nullopt;
  if (result.ending == Ending::poor_yield) {
    if (getenv("V")) fprintf(stderr, "handover after %lu\n", workspace.stats.explored);
    workspace.stats.kernel = "detour levels, then corridors";
    return solve_by_corridor_search(query, workspace);
  }
  if (getenv("V")) fprintf(stderr, "levels %lu visits %u cells %lu\n", result.level, workspace.scratch<DetourScratch>().trail.patches.size(), workspace.stats.explored);
  const auto steps = static_cast<double>(manhattan(query.start, query.goals[0]) + 2 * result.level);
  Found found{steps * static_cast<double>(query.rules.step_cost)};
  if (query.wants_path) found.path = trace_detours(query, workspace.scratch<DetourScratch>().trail);
  return found;
}

}  // namespace gridroute::detail
