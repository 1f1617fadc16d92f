// Finding the jump points that one cell leads to.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "search/jump/blocks.hpp"
#include "search/jump/length.hpp"
#include "search/jump/open_cells.hpp"

namespace gridroute::detail::jump {

struct Landing {
  Cell cell;
  Heading heading;
};

/// A jump is some diagonal steps and then some straight ones. It also lands where its diagonal
/// leaves the block, or where its straight part leaves a block after `reach` steps; otherwise the
/// shortest of queries would sweep the whole of an open map.
class Jumper {
  static constexpr int kMostReach = 320;

 public:
  static constexpr Length kLongestJump =
      kBlockSide * kDiagonal + (kMostReach + 2 * kBlockSide - 64) * kStraight;

  Jumper(const Query& query, Blocks& blocks)
      : open_(query.planes),
        blocks_(blocks),
        goal_(query.goals[0]),
        reach_(std::min(2 * manhattan(query.start, goal_) + 16, kMostReach)) {}

  /// The landings after arriving at `cell` in `heading`. They last until the next call.
  [[gnu::always_inline]] std::span<const Landing> from(Cell cell, Heading heading) {
    const Blocks::Place place = blocks_.place_of(cell);
    Walker walker{place, &blocks_.at(place), cell, landings_.data()};
    const unsigned ways = ways_on(cell, heading);
    if (ways >> kUp & 1) go_straight<kUp>(walker);
    if (ways >> kDown & 1) go_straight<kDown>(walker);
    if (ways >> kLeft & 1) go_straight<kLeft>(walker);
    if (ways >> kRight & 1) go_straight<kRight>(walker);
    if (ways >> slant(kUp, kLeft) & 1) go_diagonally<kUp, kLeft>(walker);
    if (ways >> slant(kUp, kRight) & 1) go_diagonally<kUp, kRight>(walker);
    if (ways >> slant(kDown, kLeft) & 1) go_diagonally<kDown, kLeft>(walker);
    if (ways >> slant(kDown, kRight) & 1) go_diagonally<kDown, kRight>(walker);
    return {landings_.data(), walker.landing};
  }

 private:
  struct Walker {
    Blocks::Place place;
    const Block* block;
    Cell cell;
    Landing* landing;
  };

  static constexpr Heading slant(Heading vertical, Heading horizontal) {
    if (vertical == kUp) return horizontal == kLeft ? 4 : 6;
    return horizontal == kRight ? 5 : 7;
  }

  /// A bit for each heading that is worth following after arriving in `heading`.
  [[nodiscard, gnu::always_inline]] unsigned ways_on(Cell cell, Heading heading) const {
    if (heading == kNoHeading) return 0xFF;
    const Cell offset = kOffsets[heading];
    if (is_diagonal(heading)) {
      return 1U << heading | 1U << (offset.row < 0 ? kUp : kDown) |
             1U << (offset.col < 0 ? kLeft : kRight);
    }
    unsigned ways = 1U << heading;
    for (const Heading side : {heading ^ 2, heading ^ 3}) {
      const Cell beside = ahead(cell, side);
      const unsigned opens_up = open_[beside] & ~open_[behind(beside, heading)];
      ways |= opens_up << side | opens_up
                                     << slant(std::min(heading, side), std::max(heading, side));
    }
    return ways;
  }

  template <Heading Way>
  [[gnu::always_inline]] void go_straight(Walker& walker) {
    constexpr bool kAlongRow = is_horizontal(Way);
    const Cell cell = walker.cell;
    const int line = (kAlongRow ? cell.row : cell.col) & 63;
    const int start = kAlongRow ? cell.col : cell.row;
    const auto land = [&](int end, Line is_open) {
      *walker.landing = {kAlongRow ? Cell{cell.row, end} : Cell{end, cell.col}, Way};
      walker.landing += is_open & 1;
    };
    const Block* block = walker.block;
    Blocks::Place place = walker.place;
    int origin = start & ~63;
    Line stops = block->stops[Way][line] &
                 (is_rising(Way) ? ~Line{1} << (start & 63) : ~(~Line{0} << (start & 63)));
    while (stops == 0) {
      const int edge = is_rising(Way) ? origin + 63 : origin;
      if ((is_rising(Way) ? edge - start : start - edge) >= reach_) return land(edge, 1);
      origin += is_rising(Way) ? kBlockSide : -kBlockSide;
      place = blocks_.next(place, Way);
      block = &blocks_.at(place);
      stops = block->stops[Way][line];
    }
    const int bit = is_rising(Way) ? std::countr_zero(stops) : 63 - std::countl_zero(stops);
    if (block->open[kAlongRow][line] >> bit & 1) land(origin + bit, 1);
  }

  /// Jumps straight from each cell of the diagonal.
  template <Heading Vertical, Heading Horizontal>
  [[gnu::always_inline]] void go_diagonally(Walker& from) {
    constexpr Heading kSlant = slant(Vertical, Horizontal);
    constexpr Cell kStep = kOffsets[kSlant];
    Walker walker = from;
    Cell& cell = walker.cell;
    int steps = std::min((kStep.row > 0 ? ~cell.row : cell.row) & 63,
                         (kStep.col > 0 ? ~cell.col : cell.col) & 63);
    const int to_goal = (goal_.row - cell.row) * kStep.row;
    if (to_goal == (goal_.col - cell.col) * kStep.col && to_goal > 0) {
      steps = std::min(steps, to_goal - 1);
    }
    const Lines& rows = walker.block->open[1];
    for (; steps > 0; --steps) {
      const Cell next = moved(cell, kStep);
      const Line both = rows[cell.row & 63] & rows[next.row & 63];
      if ((both >> ((kStep.col > 0 ? cell.col : next.col) & 63) & 3) != 3) break;
      cell = next;
      go_straight<Vertical>(walker);
      go_straight<Horizontal>(walker);
    }
    if (steps == 0 && open_.may_step(cell, moved(cell, kStep))) {
      *walker.landing++ = {moved(cell, kStep), kSlant};
    }
    from.landing = walker.landing;
  }

  const OpenCells open_;
  Blocks& blocks_;
  const Cell goal_;
  const int reach_;
  /// Two diagonals cross a block, and each of their cells jumps two ways.
  std::array<Landing, 4 * kBlockSide + 8> landings_;
};

}  // namespace gridroute::detail::jump
