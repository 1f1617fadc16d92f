#include "core/timetable.hpp"

#include <algorithm>
#include <cmath>

#include "core/costs.hpp"
#include "grid/planes.hpp"
#include "rules/bookings.hpp"

namespace gridroute::core {

using detail::Stay;

/// Looks at all that may be in the way of setting out at one time.
class Timetable::Trial {
 public:
  Trial(const Timetable& timetable, const Attempt& attempt, double sets_out)
      : chance{sets_out + attempt.price, sets_out},
        timetable_(timetable),
        attempt_(attempt),
        postponed_(sets_out) {}

  void enter(Cell cell) {
    const detail::GridData& data = timetable_.data_;
    const std::size_t offset = data.offset(cell);
    if (!data.opens.empty() && !is_over(data.opens[offset], chance.sets_out))
      postpone(data.opens[offset],
               data.opens[offset] == kInfinity ? "enters a cell that never opens" : kClosed);
    if (!data.closes.empty()) meet({data.closes[offset], kInfinity}, data.closes[offset]);
    if (const auto closures = data.closures.at(offset); !closures.empty()) {
      double name = kInfinity;
      const Closure closure = timetable_.next_closure(closures, chance.sets_out / margin_, name);
      meet(closure, name);
    }
    if (timetable_.bookings_ != nullptr) meet_walkers(cell, offset);
  }

  /// A spot that the move takes up for as long as it lasts.
  void pass(std::size_t spot) {
    const std::span<const Stay> stays = timetable_.bookings_->stays.at(spot);
    const auto stay = first_not_over(stays, chance.sets_out);
    if (stay == stays.end()) return;
    if (stay->from < chance.arrives * margin_) return postpone(stay->until, kCrosses);
    end_at(stay->from / margin_ - attempt_.price, stay->until);
  }

  /// The chance's own time if nothing is in the way.
  [[nodiscard]] double postponed() const { return postponed_; }

  Chance chance;

 private:
  static constexpr const char* kClosed = "arrives after the cell has closed";
  static constexpr const char* kCrosses = "passes through a reserved walker";

  [[nodiscard]] bool is_over(double until, double time) const { return until * margin_ <= time; }

  [[nodiscard]] std::span<const Stay>::iterator first_not_over(std::span<const Stay> stays,
                                                               double time) const {
    return std::ranges::partition_point(
        stays, [&](const Stay& stay) { return is_over(stay.until, time); });
  }

  void postpone(double time, const char* why) {
    postponed_ = std::max(postponed_, time);
    chance.refusal = why;
  }

  void end_at(double last_call, double next) {
    if (last_call >= chance.last_call) return;
    chance.last_call = last_call;
    chance.next = next;
  }

  void meet(Closure closure, double name) {
    if (closure.from == kInfinity) return;
    if (chance.arrives >= closure.from * margin_) return postpone(closure.until, kClosed);
    end_at(timetable_.just_before(closure.from) - attempt_.price, closure.until);
    if (closure.from >= chance.span.closes) return;
    chance.span.closes = closure.from;
    chance.span.name = name;
  }

  void meet_walkers(Cell cell, std::size_t spot) {
    const std::span<const Stay> stays = timetable_.bookings_->stays.at(spot);
    const auto stay = first_not_over(stays, chance.arrives);
    // The last to leave may have gone to where this walker still is.
    if (stay != stays.begin() && std::prev(stay)->until * margin_ > attempt_.now) {
      const Cell left = timetable_.lattice_.wrapped(
          detail::moved(cell, detail::back_from(attempt_.from, attempt_.to)));
      if (std::prev(stay)->next == timetable_.data_.offset(left))
        return postpone(kInfinity, kCrosses);
    }
    if (stay == stays.end()) return;
    if (chance.arrives >= stay->from * margin_)
      return postpone(stay->until - attempt_.price, "enters the cell of a reserved walker");
    end_at(timetable_.just_before(stay->from) - attempt_.price, stay->until - attempt_.price);
    chance.span.taken = std::min(chance.span.taken, stay->from);
  }

  const Timetable& timetable_;
  const Attempt& attempt_;
  const double margin_ = timetable_.margin_;
  double postponed_;
};

Timetable::Timetable(const Grid& grid, const Rules& rules, const detail::Bookings* bookings)
    : data_(detail::GridPlanes::read(grid)),
      bookings_(bookings),
      lattice_(grid, rules),
      period_(rules.period.value_or(kInfinity)),
      margin_(bookings != nullptr && bookings->has_fractions ? 1 / (1 + kTolerance)
                                                             : closing_margin(grid, rules)),
      settled_(std::max(data_.last_opening, bookings != nullptr ? bookings->last_arrival : 0)) {}

Closure Timetable::next_closure(std::span<const Closure> all, double time, double& name) const {
  Closure first{kInfinity, kInfinity};
  for (auto closure = all.begin(); closure != all.end();) {
    const bool repeats = period_ != kInfinity && closure->until <= time;
    const double shift =
        repeats ? (std::floor((time - closure->until) / period_) + 1) * period_ : 0;
    if ((repeats || closure->until > time) && closure->from + shift < first.from) {
      first = {closure->from + shift, closure->until + shift};
      name = period_ != kInfinity && time >= settled_ ? -1 - closure->from : first.from;
    }
    if (closure->until > time) break;
    // Those that have come round as often begin later.
    closure = std::partition_point(closure + 1, all.end(), [&](const Closure& later) {
      return later.until + (repeats ? shift - period_ : 0) <= time;
    });
  }
  return first;
}

Span Timetable::first_span(Cell start) const {
  Span span;
  lattice_.for_each_covered(start, [&](Cell cell) {
    const std::size_t offset = data_.offset(cell);
    double name = 0;
    span.closes = std::min({span.closes, data_.closes.empty() ? kInfinity : data_.closes[offset],
                            next_closure(data_.closures.at(offset), 0, name).from});
    for (const Stay& stay :
         bookings_ == nullptr ? std::span<const Stay>() : bookings_->stays.at(offset)) {
      if (stay.until > 0) span.taken = std::min(span.taken, stay.from > 0 ? stay.from : -1);
    }
  });
  span.name = std::max(span.end(), 0.0);
  return span;
}

Chance Timetable::first_chance(const Attempt& attempt) const {
  const char* refusal = nullptr;
  double sets_out = std::max(attempt.now, attempt.earliest);
  for (const double last = repeats_from(sets_out); sets_out < last;) {
    if (sets_out > attempt.now && sets_out >= attempt.span.closes * margin_)
      return {.refusal = "would have to wait in a cell that closes first"};
    if ((sets_out + attempt.price) * margin_ > attempt.span.taken)
      return {.refusal =
                  refusal != nullptr ? refusal : "leaves its cell too late for a reserved walker"};
    Trial trial(*this, attempt, sets_out);
    lattice_.for_each_covered(attempt.to, [&](Cell cell) { trial.enter(cell); });
    if (bookings_ != nullptr && attempt.step.row != 0 && attempt.step.col != 0) {
      lattice_.for_each_covered(attempt.from, [&](Cell cell) {
        bookings_->for_each_passed(lattice_, cell, attempt.step,
                                   [&](std::size_t spot) { trial.pass(spot); });
      });
    }
    Chance& chance = trial.chance;
    if (chance.refusal != nullptr) {
      refusal = chance.refusal;
      sets_out = trial.postponed() > sets_out ? trial.postponed() : kInfinity;
      continue;
    }
    const double last_here =
        std::min(just_before(attempt.span.closes), attempt.span.taken / margin_ - attempt.price);
    if (chance.next > last_here || chance.next <= sets_out) chance.next = kInfinity;
    chance.last_call = std::max(sets_out, std::min(chance.last_call, last_here));
    chance.arrives = std::min(chance.arrives, attempt.span.taken);
    if (chance.span.taken < chance.span.closes) chance.span.name = chance.span.taken;
    return chance;
  }
  return {.refusal = refusal != nullptr ? refusal : "never sets out"};
}

double Timetable::free_from(Cell place) const {
  double time = 0;
  lattice_.for_each_covered(place, [&](Cell cell) {
    const auto stays =
        bookings_ == nullptr ? std::span<const Stay>() : bookings_->stays.at(data_.offset(cell));
    if (!stays.empty()) time = std::max(time, stays.back().until);
  });
  return time;
}

}  // namespace gridroute::core
