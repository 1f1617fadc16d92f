// Straight jumps in one heading, side by side.
#pragma once

#include <algorithm>
#include <bit>
#include <climits>
#include <cstdlib>
#include <utility>

#include "search/heading.hpp"
#include "search/jump/blocks.hpp"

namespace gridroute::detail::jump {

struct Origin {
  Cell cell;
  Blocks::Place place;
  const Block& block;
};

struct Landing {
  Cell cell;
  Heading heading;
};

/// Where a jump lands although no route turns there.
struct Bounds {
  Cell goal;
  /// At the first edge of a block after this many steps. Unbounded jumps would sweep a whole open
  /// map for the shortest of queries.
  int reach;
  /// Any reach above the first and up to the second would have given the same landings.
  int passed = 0;
  int stopped = INT_MAX;

  [[nodiscard]] bool stop_after(int steps) {
    const bool stops = steps >= reach;
    (stops ? stopped : passed) = stops ? std::min(stopped, steps) : std::max(passed, steps);
    return stops;
  }
};

/// A jump lands beside the far end of an obstacle, where a shortest route may turn. On most lines
/// of most blocks there is no such place, and those are passed or dropped all at once.
template <Heading Way>
class Beam {
 public:
  /// Each line's jump starts `slope` cells on from that of the line before.
  Beam(const Origin& origin, int slope)
      : origin_(origin),
        slope_(slope),
        lines_(&lines_of(origin.block)),
        first_line_(line_of(origin.cell) & -kBlockSide),
        first_position_(position_of(origin.cell) & -kBlockSide) {}

  /// `start` is counted from the corner of the origin's block.
  [[gnu::always_inline]] void add(Cell start) {
    const int line = line_of(start);
    entered_ |= Line{1} << line;
    leaving_ |= Line{(~(*lines_)[line] & past(position_of(start))) == 0} << line;
  }

  /// Appends the landings at `end`, where there must be room for one more. Returns the new end.
  [[gnu::always_inline]] Landing* cast(Blocks& blocks, Bounds& bounds, Landing* end) {
    const Cell first = in_block(origin_.cell);
    for (Line rest = entered_ & lines_->eventful; rest != 0; rest &= rest - 1) {
      const int line = std::countr_zero(rest);
      const int start = position_of(first) + (line - line_of(first)) * slope_;
      end = scan(line, past(start), turns_on(line, 0, 0), bounds.goal, end);
    }
    for (Blocks::Place place = origin_.place; leaving_ != 0;) {
      if (bounds.stop_after(std::abs(first_position_ + kExit - position_of(origin_.cell)))) {
        for (Line rest = leaving_; rest != 0; rest &= rest - 1) {
          *end++ = landing(std::countr_zero(rest), kExit);
        }
        break;
      }
      first_position_ += kRises ? kBlockSide : -kBlockSide;
      place = blocks.next(place, Way);
      const Lines& before = *std::exchange(lines_, &lines_of(blocks.at(place)));
      entered_ = std::exchange(leaving_, leaving_ & lines_->clear);
      for (Line rest = entered_ & lines_->eventful; rest != 0; rest &= rest - 1) {
        const int line = std::countr_zero(rest);
        const Line turns = turns_on(line, before[line - 1], before[line + 1]);
        end = scan(line, ~Line{0}, turns, bounds.goal, end);
      }
    }
    return end;
  }

 private:
  static constexpr bool kInRows = Way == kLeft || Way == kRight;
  /// Whether it leads to a line's higher bits.
  static constexpr bool kRises = Way == kDown || Way == kRight;
  static constexpr int kExit = kRises ? kBlockSide - 1 : 0;

  static const Lines& lines_of(const Block& block) { return kInRows ? block.rows : block.cols; }
  static int line_of(Cell cell) { return kInRows ? cell.row : cell.col; }
  static int position_of(Cell cell) { return kInRows ? cell.col : cell.row; }
  static Line past(int position) { return kRises ? ~Line{1} << position : ~(~Line{0} << position); }

  [[nodiscard]] Landing landing(int line, int position) const {
    line += first_line_;
    position += first_position_;
    return {kInRows ? Cell{line, position} : Cell{position, line}, Way};
  }

  /// Where a line beside `line` opens up. The arguments are those two lines in the block before.
  [[nodiscard]] Line turns_on(int line, Line lower_before, Line higher_before) const {
    const auto opens_up = [](Line open, Line before) {
      return open & ~(kRises ? open << 1 | before >> 63 : open >> 1 | before << 63);
    };
    return opens_up((*lines_)[line - 1], lower_before) |
           opens_up((*lines_)[line + 1], higher_before);
  }

  /// Whether it lands is hard to predict, so the landing is written either way.
  [[gnu::always_inline]] Landing* scan(int line, Line range, Line turns, Cell goal, Landing* end) {
    if (first_line_ + line == line_of(goal) && first_position_ == (position_of(goal) & -kBlockSide))
        [[unlikely]] {
      turns |= Line{1} << position_of(in_block(goal));
    }
    const Line open = (*lines_)[line];
    const Line stops = (turns | ~open) & range;
    const Line or_exit = stops | Line{1} << kExit;
    const int stop = kRises ? std::countr_zero(or_exit) : 63 - std::countl_zero(or_exit);
    const Line lands = (open & stops) >> stop & 1;
    leaving_ &= ~(lands << line);
    *end = landing(line, stop);
    return end + lands;
  }

  const Origin& origin_;
  const int slope_;
  /// The block that it has come to, and that block's corner.
  const Lines* lines_;
  const int first_line_;
  int first_position_;
  /// A bit for each line with a jump in the block, and for each whose jump may go on to the next.
  Line entered_ = 0;
  Line leaving_ = 0;
};

}  // namespace gridroute::detail::jump
