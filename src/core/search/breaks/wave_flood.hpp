// Seeding and flooding one wave of the search by detour levels.
#pragma once

#include <array>
#include <bit>
#include <utility>

#include "search/breaks/compass.hpp"
#include "search/breaks/detour_scratch.hpp"
#include "search/breaks/label_slices.hpp"
#include "search/heading.hpp"

namespace gridroute::detail {

enum class StepKind : std::uint8_t {
  away,
  towards,
  /// Towards the goal and out of the bitboard, for a patch that has flooded its own.
  onwards,
};

/// `Width` is the width of a label; 1 is enough where no later arrival can matter. With `Dives` the
/// flood goes depth first, a bitboard at a time, which finds an easy goal at once. Otherwise it
/// goes in passes over all seeded bitboards, which is quicker where the whole wave is needed.
///
/// `top` is the end of the stack of seeded bitboards. It is passed around so that it stays in a
/// register.
template <int Width, bool Dives, bool HasExits>
class WaveFlood {
 public:
  WaveFlood(const Query& query, DetourScratch& scratch, std::int64_t budget)
      : query_(query),
        scratch_(scratch),
        budget_(budget),
        stride_(query.planes.layout().stride()),
        compass_(query.planes.layout(), query.goals[0]),
        goal_bit_(cell_bit(query.goals[0])),
        seeds_(scratch.seeds.data()),
        label_(scratch.label.data()),
        bottom_(scratch.stack.data()) {}

  [[nodiscard]] BitboardAddress* empty_stack() const { return bottom_; }

  void seed_start(BitboardAddress*& top) const {
    const BitboardIndex bitboard = query_.planes.layout().index(query_.start);
    seed(top, {{cell_bit(query_.start), {bitboard, bitboard % stride_}}}, query_.planes.open());
  }

  /// Writes the labels of a wave that was flooded with narrower ones.
  void adopt(const Log<Patch>& log, Wave wave) const {
    const Label<Width> label = label_after(wave.breaks);
    for (std::uint32_t i = wave.begin; i < wave.end; ++i) {
      label.write(label_of(log[i].bitboard), log[i].cells);
    }
  }

  /// Seeds the cells of `terrain` that lie one step from the patches of `wave`.
  template <StepKind Kind>
  [[gnu::always_inline]] void seed_from(BitboardAddress*& top, const Log<Patch>& log, Wave wave,
                                        const Bitboard* terrain) const {
    for (std::uint32_t i = wave.begin; i < wave.end; ++i) {
      const Patch patch = log[i];
      const auto [cells, bitboard] = patch;
      if (compass_.is_in_line(bitboard)) {
        const Steps towards = compass_.towards_goal(bitboard);
        const Steps steps =
            (Kind == StepKind::away ? towards.others() : towards) & exits_of(bitboard);
        seed(top,
             {{Kind == StepKind::onwards ? 0 : steps.within_bitboard(cells), bitboard},
              spill<kUp>(bitboard, cells & steps.up),
              spill<kDown>(bitboard, cells & steps.down),
              spill<kLeft>(bitboard, cells & steps.left),
              spill<kRight>(bitboard, cells & steps.right)},
             terrain);
      } else if (compass_.is_above(bitboard)) {
        compass_.is_left(bitboard) ? seed_in_quadrant<Kind, true, true>(top, patch, terrain)
                                   : seed_in_quadrant<Kind, true, false>(top, patch, terrain);
      } else {
        compass_.is_left(bitboard) ? seed_in_quadrant<Kind, false, true>(top, patch, terrain)
                                   : seed_in_quadrant<Kind, false, false>(top, patch, terrain);
      }
    }
  }

  /// Settles one wave from its seeds. Returns whether it reached the goal.
  [[gnu::always_inline]] bool flood(BitboardAddress* top, Log<Patch>& log, std::uint32_t breaks) {
    const Label<Width> label = label_after(breaks);
    const Bitboard* const open = query_.planes.open();
    if (Dives) top = drop_needless_seeds(bottom_, top, label);
    while (top != bottom_) {
      BitboardAddress* const first = Dives ? top - 1 : bottom_;
      const BitboardAddress* const last = Dives ? top : drop_needless_seeds(first, top, label);
      const std::uint32_t begin = log.size();
      bool found = false;
      for (const BitboardAddress* at = first; at != last; ++at) {
        const BitboardAddress bitboard = *at;
        const Bitboard better = label.beats(label_of(bitboard));
        const Bitboard entered = std::exchange(seeds_[bitboard.index], 0) & better;
        if (entered == 0) continue;
        const Bitboard cells = flood_bitboard(bitboard, entered, better & open[bitboard.index]);
        settle(log, {cells, bitboard}, label);
        if (bitboard.index == compass_.goal_bitboard() && (cells & goal_bit_) != 0) found = true;
      }
      top = first;
      if (found) {
        scratch_.stack_size = static_cast<std::size_t>(top - bottom_);
        return true;
      }
      seed_from<StepKind::onwards>(top, log, {breaks, begin, log.size()}, open);
    }
    return false;
  }

 private:
  [[nodiscard]] Label<Width> label_after(std::uint32_t breaks) const {
    return Label<Width>(Width == 1 ? 1 : static_cast<std::uint32_t>(budget_ - breaks + 1));
  }

  [[nodiscard, gnu::always_inline]] Steps exits_of(BitboardAddress bitboard) const {
    if (!HasExits) return kEveryStep;
    const auto open = [&](Bits which) { return ~query_.planes.plane(which)[bitboard.index]; };
    return {open(Bits::up), open(Bits::down), open(Bits::left), open(Bits::right)};
  }

  /// Adds seeds to distinct bitboards. It has no branches, as whether a seed has any cells is close
  /// to a coin toss; and it loads first, as a load may wait for the address of every earlier store.
  template <std::size_t Count>
  [[gnu::always_inline]] void seed(BitboardAddress*& top, const Patch (&patches)[Count],
                                   const Bitboard* terrain) const {
    Bitboard* const seeds = seeds_;
    std::array<Bitboard, Count> before;
    std::array<Bitboard, Count> added;
    for (std::size_t i = 0; i < Count; ++i) {
      before[i] = seeds[patches[i].bitboard.index];
      added[i] = patches[i].cells & terrain[patches[i].bitboard.index];
    }
    for (std::size_t i = 0; i < Count; ++i) {
      seeds[patches[i].bitboard.index] = before[i] | added[i];
      *top = patches[i].bitboard;
      top += static_cast<int>(before[i] == 0) & static_cast<int>(added[i] != 0);
    }
  }

  /// Where `cells` land by stepping out of their bitboard one way.
  template <Heading Way>
  [[nodiscard, gnu::always_inline]] Patch spill(BitboardAddress from, Bitboard cells) const {
    if constexpr (Way == kUp) return {spill_up(cells), {from.index - stride_, from.column}};
    if constexpr (Way == kDown) return {spill_down(cells), {from.index + stride_, from.column}};
    if constexpr (Way == kLeft) return {spill_left(cells), {from.index - 1, from.column - 1}};
    return {spill_right(cells), {from.index + 1, from.column + 1}};
  }

  template <StepKind Kind, bool Down, bool Right>
  [[gnu::always_inline]] void seed_in_quadrant(BitboardAddress*& top, Patch patch,
                                               const Bitboard* terrain) const {
    constexpr bool kDownwards = Down == (Kind != StepKind::away);
    constexpr bool kRightwards = Right == (Kind != StepKind::away);
    const auto [cells, bitboard] = patch;
    const Steps exits = exits_of(bitboard);
    const Bitboard along = cells & (kDownwards ? exits.down : exits.up);
    const Bitboard across = cells & (kRightwards ? exits.right : exits.left);
    const Patch vertical = spill < kDownwards ? kDown : kUp > (bitboard, along);
    const Patch horizontal = spill < kRightwards ? kRight : kLeft > (bitboard, across);
    if constexpr (Kind == StepKind::onwards) {
      // A dive keeps to the diagonal through the goal, where the most routes remain.
      if (Dives && compass_.is_steep(bitboard, stride_)) {
        seed(top, {horizontal, vertical}, terrain);
      } else {
        seed(top, {vertical, horizontal}, terrain);
      }
    } else {
      const Bitboard within = (kDownwards ? step_down(along) : step_up(along)) |
                              (kRightwards ? step_right(across) : step_left(across));
      seed(top, {{within, bitboard}, vertical, horizontal}, terrain);
    }
  }

  [[nodiscard, gnu::always_inline]] Bitboard flood_bitboard(BitboardAddress bitboard,
                                                            Bitboard cells, Bitboard room) const {
    const Steps exits = exits_of(bitboard);
    if (compass_.is_in_line(bitboard))
      return flood_by_steps(cells, room, compass_.towards_goal(bitboard) & exits);
    if (compass_.is_above(bitboard)) {
      return compass_.is_left(bitboard) ? flood_quadrant<true, true>(cells, room, exits)
                                        : flood_quadrant<true, false>(cells, room, exits);
    }
    return compass_.is_left(bitboard) ? flood_quadrant<false, true>(cells, room, exits)
                                      : flood_quadrant<false, false>(cells, room, exits);
  }

  /// Most seeds fall on cells that are settled already. Dropping them in one pass without
  /// branches is far cheaper than mispredicting at each bitboard.
  [[gnu::always_inline]] BitboardAddress* drop_needless_seeds(BitboardAddress* first,
                                                              const BitboardAddress* top,
                                                              const Label<Width>& label) const {
    for (const BitboardAddress* bitboard = first; bitboard != top; ++bitboard) {
      seeds_[bitboard->index] &= label.beats(label_of(*bitboard));
    }
    BitboardAddress* kept = first;
    for (const BitboardAddress* bitboard = first; bitboard != top; ++bitboard) {
      const bool is_needed = seeds_[bitboard->index] != 0;
      *kept = *bitboard;
      kept += static_cast<int>(is_needed);
    }
    return kept;
  }

  [[gnu::always_inline]] void settle(Log<Patch>& log, const Patch& patch,
                                     const Label<Width>& label) {
    scratch_.touched[scratch_.touched_count] = patch.bitboard.index;
    scratch_.touched_count += label.write(label_of(patch.bitboard), patch.cells) ? 1 : 0;
    log.append(patch);
    if (query_.wants_path) {
      std::uint32_t& latest = scratch_.trail.latest[patch.bitboard.index];
      latest = scratch_.trail.earlier.append(latest) + 1;
    }
    ++scratch_.progress.bitboard_visits;
    scratch_.progress.cells_settled += static_cast<std::uint64_t>(std::popcount(patch.cells));
  }

  [[nodiscard]] Bitboard* label_of(BitboardAddress bitboard) const {
    return label_ + std::size_t{bitboard.index} * Width;
  }

  const Query& query_;
  DetourScratch& scratch_;
  const std::int64_t budget_;
  const BitboardIndex stride_;
  const Compass compass_;
  const Bitboard goal_bit_;
  Bitboard* const seeds_;
  Bitboard* const label_;
  BitboardAddress* const bottom_;
};

}  // namespace gridroute::detail
