// Finding the jump points that one cell leads to.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "search/jump/beam.hpp"
#include "search/jump/length.hpp"
#include "search/jump/open_cells.hpp"

namespace gridroute::detail::jump {

constexpr Heading slant(Heading vertical, Heading horizontal) {
  if (vertical == kUp) return horizontal == kLeft ? 4 : 6;
  return horizontal == kRight ? 5 : 7;
}

/// A jump is some diagonal steps and then some straight ones. The diagonal lands at the goal, and
/// on entering another block.
class Jumper {
  static constexpr int kMostReach = 300;

 public:
  static constexpr Length kLongestJump =
      kBlockSide * 2 * kStraight + (kMostReach + kBlockSide) * kStraight;

  Jumper(const Query& query, Blocks& blocks)
      : open_(query.planes),
        blocks_(blocks),
        bounds_{query.goals[0],
                std::min(2 * manhattan(query.start, query.goals[0]) + 16, kMostReach)} {}

  /// The landings after arriving at `cell` in `heading`. They last until the next call.
  [[gnu::always_inline]] std::span<const Landing> from(Cell cell, Heading heading) {
    const Blocks::Place place = blocks_.place_of(cell);
    const Origin origin{cell, place, blocks_.at(place)};
    const unsigned slants = slants_after(cell, heading);
    bounds_ = {bounds_.goal, bounds_.reach};
    Landing* end = landings_.data();
    if (has(slants, slant(kUp, kLeft))) end = sweep<kUp, kLeft>(origin, end);
    if (has(slants, slant(kUp, kRight))) end = sweep<kUp, kRight>(origin, end);
    if (has(slants, slant(kDown, kLeft))) end = sweep<kDown, kLeft>(origin, end);
    if (has(slants, slant(kDown, kRight))) end = sweep<kDown, kRight>(origin, end);
    if (slants == 0) {
      if (heading == kUp) end = go_on<kUp>(origin, end);
      if (heading == kDown) end = go_on<kDown>(origin, end);
      if (heading == kLeft) end = go_on<kLeft>(origin, end);
      if (heading == kRight) end = go_on<kRight>(origin, end);
    }
    return {landings_.data(), end};
  }

  /// As the last call left them.
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }

 private:
  static constexpr bool has(unsigned headings, Heading heading) {
    return (headings >> heading & 1) != 0;
  }

  /// A bit for each diagonal that is worth following, with the straight headings on either side.
  [[nodiscard, gnu::always_inline]] unsigned slants_after(Cell cell, Heading heading) const {
    if (is_diagonal(heading)) return 1U << heading;
    unsigned slants = 0;
    for (const Heading side : {heading ^ 2, heading ^ 3}) {
      const Cell beside = ahead(cell, side);
      const unsigned opens_up = open_[beside] & ~open_[behind(beside, heading)];
      slants |= opens_up << slant(std::min(heading, side), std::max(heading, side));
    }
    return slants;
  }

  /// Follows a diagonal, and jumps straight both ways from each of its cells, the first included.
  template <Heading Vertical, Heading Horizontal>
  [[gnu::always_inline]] Landing* sweep(const Origin& origin, Landing* end) {
    constexpr Heading kSlant = slant(Vertical, Horizontal);
    constexpr Cell kStep = kOffsets[kSlant];
    const Cell first = in_block(origin.cell);
    int steps_left = std::min(kStep.row > 0 ? kBlockSide - 1 - first.row : first.row,
                              kStep.col > 0 ? kBlockSide - 1 - first.col : first.col);
    const int to_goal = (bounds_.goal.row - origin.cell.row) * kStep.row;
    if (to_goal == (bounds_.goal.col - origin.cell.col) * kStep.col && to_goal > 0) {
      steps_left = std::min(steps_left, to_goal - 1);
    }
    const Lines& rows = origin.block.rows;
    Beam<Vertical> vertical(origin, kStep.row * kStep.col);
    Beam<Horizontal> horizontal(origin, kStep.row * kStep.col);
    for (Cell at = first;; --steps_left) {
      vertical.add(at);
      horizontal.add(at);
      if (steps_left == 0) {
        const Cell last = moved(origin.cell, {at.row - first.row, at.col - first.col});
        if (open_.may_step(last, moved(last, kStep))) *end++ = {moved(last, kStep), kSlant};
        break;
      }
      const Cell next = moved(at, kStep);
      // The step needs a square of four open cells.
      if (((rows[at.row] & rows[next.row]) >> (kStep.col > 0 ? at.col : next.col) & 3) != 3) break;
      at = next;
    }
    return horizontal.cast(blocks_, bounds_, vertical.cast(blocks_, bounds_, end));
  }

  template <Heading Way>
  [[gnu::always_inline]] Landing* go_on(const Origin& origin, Landing* end) {
    Beam<Way> beam(origin, 0);
    beam.add(in_block(origin.cell));
    return beam.cast(blocks_, bounds_, end);
  }

  const OpenCells open_;
  Blocks& blocks_;
  Bounds bounds_;
  /// There are at most two sweeps, each with a landing for each row and column and its diagonal.
  /// A scan writes one more than it keeps.
  std::array<Landing, 2 * (2 * kBlockSide + 1) + 1> landings_;
};

}  // namespace gridroute::detail::jump
