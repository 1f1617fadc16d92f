// When a walker may make a move: the cells' times and closures, and the routes that are reserved.
//
// A cell is free in spans of time. Within one span an earlier arrival can do all that a later one
// can, by waiting. So a search needs only the earliest in each span, however long the waits are
// (Phillips and Likhachev, 2011).

#pragma once

#include <gridroute/grid.hpp>
#include <span>

#include "core/lattice.hpp"

namespace gridroute::core {

/// The span in which a walker stands on a cell, by what ends it.
struct Span {
  /// The cell closes: the walker has to set out before.
  double closes = kInfinity;
  /// A reserved walker arrives: this one has to be on its next cell by then.
  double taken = kInfinity;
  /// It is the same for all arrivals in this span, and in its repeats by the period.
  double name = kInfinity;

  [[nodiscard]] double end() const { return std::min(closes, taken); }
};

/// A move that the other rules allow.
struct Attempt {
  Cell from;
  Cell to;
  /// The offset of an ordinary step, and nothing for any other move.
  Cell step;
  double price;
  /// When and in which span the walker came, and the earliest that it is to set out.
  double now;
  Span span;
  double earliest;
};

/// A stretch of time in which the move can be made.
struct Chance {
  /// At the earliest. Infinity if there is no chance, and `refusal` then says why.
  double arrives = kInfinity;
  double sets_out = kInfinity;
  /// The last time at which the walker could set out instead.
  double last_call = kInfinity;
  /// The earliest that the next chance can begin.
  double next = kInfinity;
  Span span{};
  const char* refusal = nullptr;
};

/// It refers to its arguments.
class Timetable {
 public:
  Timetable(const Grid& grid, const Rules& rules, const detail::Bookings* bookings);

  /// That of a walker who stands there at the time 0.
  [[nodiscard]] Span first_span(Cell start) const;
  [[nodiscard]] Chance first_chance(const Attempt& attempt) const;
  /// A chance that begins then or later only repeats an earlier one, for a walker who came `now`.
  [[nodiscard]] double repeats_from(double now) const { return std::max(now, settled_) + period_; }
  /// When the last reserved walker has left the place; infinity if one stays.
  [[nodiscard]] double free_from(Cell place) const;
  /// Of two arrivals in spans of one name: whether the first can do all that the second can.
  [[nodiscard]] bool outdoes(double time, const Span& span, double other_time,
                             const Span& other) const {
    return time <= other_time &&
           (span.name >= 0 || span.closes - time >= other.closes * margin_ - other_time);
  }
  /// Times count as equal down to this factor, so that rounding never decides a dead heat.
  [[nodiscard]] double margin() const { return margin_; }

 private:
  class Trial;

  /// Exact costs are whole or halves, so a quarter less is "before".
  [[nodiscard]] double just_before(double time) const {
    return margin_ == 1 ? time - 0.25 : time * margin_;
  }

  /// The first that is not over at `time`. `name` is that of the span which it ends.
  [[nodiscard]] Closure next_closure(std::span<const Closure> all, double time, double& name) const;

  const detail::GridData& data_;
  const detail::Bookings* bookings_;
  Lattice lattice_;
  double period_;
  double margin_;
  /// From then on all that changes is the closures, which only ever get more. So whatever can be
  /// done a period later can be done now.
  double settled_;
};

}  // namespace gridroute::core
