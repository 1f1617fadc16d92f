#include "language/course.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gridroute::language {
namespace {

constexpr std::int64_t kLongestPeriod = std::int64_t{1} << 31;

unsigned reversed(unsigned trend) { return (trend & kRises) << 1 | trend >> 1; }

double slope_of(const Course& course) {
  return static_cast<double>(course.rise) / static_cast<double>(course.period);
}

bool is_constant(const Course& course) {
  return course.least == course.most && course.rise == 0 && course.from == 0 &&
         !course.may_be_endless;
}

template <class Read>
Course range_of(const World& world, double off_map, Read read) {
  Course range{kInfinity, -kInfinity};
  const auto take = [&](double value) {
    range.may_be_endless |= std::isinf(value);
    if (std::isinf(value)) return;
    range.least = std::min(range.least, value);
    range.most = std::max(range.most, value);
  };
  take(off_map);
  world.for_each_cell([&](Cell /*cell*/, std::int64_t index) { take(read(index)); });
  if (range.least > range.most) range.least = range.most = 0;
  return range;
}

class Forecast {
 public:
  Forecast(const Expression& expression, const Courses& names, const World& world)
      : expression_(expression), names_(names), world_(world) {}

  Course of_root(bool is_condition) const {
    const Course course = of(expression_.terms().back(), names_[kRow], names_[kCol]);
    if (is_condition) return truth_of(course);
    if (course.rise != 0) expression_.fail("grows with 'time' for ever; bound it with min or %");
    return course;
  }

 private:
  using Operation = Expression::Operation;

  [[noreturn]] void give_up() const {
    expression_.fail(
        "reads 'time' in a way whose repeats cannot be worked out; compare it, or take it % a "
        "number");
  }

  /// What two parts have in common, for one that lies between these.
  static Course of_both(const Course& a, const Course& b, double least, double most,
                        unsigned trend) {
    return {least,
            most,
            std::max(a.from, b.from),
            0,
            common_period(a.period, b.period),
            a.may_be_endless || b.may_be_endless,
            false,
            trend};
  }

  static Course negated(Course course) {
    course = {-course.most,  -course.least,         course.from, -course.rise,
              course.period, course.may_be_endless, false,       reversed(course.trend)};
    return course;
  }

  Course sum_of(const Course& a, const Course& b) const {
    Course sum = of_both(a, b, a.least + b.least, a.most + b.most, a.trend | b.trend);
    sum.rise = a.rise * (sum.period / a.period) + b.rise * (sum.period / b.period);
    if (std::abs(sum.rise) > kLongestPeriod / 2) give_up();
    return sum;
  }

  /// For something that depends only on the sign of `gap`, which a rise settles for good.
  static Course by_sign(const Course& gap, unsigned trend) {
    Course truth{0, 1, gap.from, 0, gap.period, false, true, trend};
    if (gap.rise == 0) return truth;
    truth.from =
        std::max(gap.from, std::floor(-(gap.rise > 0 ? gap.least : gap.most) / slope_of(gap)) + 1);
    if (!gap.may_be_endless) truth.period = 1;
    return truth;
  }

  static Course truth_of(const Course& course) {
    return course.is_truth ? course : by_sign(course, course.trend == kFlat ? kFlat : kBothWays);
  }

  /// One of the two, whichever it is.
  Course one_of(const Course& a, const Course& b) const {
    Course either =
        of_both(a, b, std::min(a.least, b.least), std::max(a.most, b.most), a.trend | b.trend);
    if (slope_of(a) != slope_of(b)) give_up();
    either.rise = a.rise * (either.period / a.period);
    either.is_truth = a.is_truth && b.is_truth;
    return either;
  }

  Course greater_of(const Course& a, const Course& b) const {
    const Course gap = sum_of(a, negated(b));
    if (gap.rise == 0) {
      Course greater = one_of(a, b);
      if (greater.may_be_endless) return greater;
      greater.least = std::max(a.least, b.least);
      return greater;
    }
    if (gap.may_be_endless) give_up();
    Course winner = gap.rise > 0 ? a : b;
    winner.from = by_sign(gap, kFlat).from;
    winner.trend = a.trend | b.trend;
    return winner;
  }

  Course product_of(const Course& a, const Course& b) const {
    if (b.rise != 0 && a.rise == 0) return product_of(b, a);
    const auto [least, most] =
        std::minmax({a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most});
    const auto scaled = [](const Course& one, const Course& by) {
      const bool is_signed =
          by.rise == 0 && by.from == 0 && !by.may_be_endless && (by.least >= 0 || by.most <= 0);
      return one.trend == kFlat ? kFlat
             : !is_signed       ? kBothWays
             : by.least >= 0    ? one.trend
                                : reversed(one.trend);
    };
    Course product = of_both(a, b, least, most, scaled(a, b) | scaled(b, a));
    if (a.rise == 0) return product;
    const double rise = slope_of(a) * static_cast<double>(product.period) * b.least;
    if (!is_constant(b) || b.least != std::floor(b.least) || std::abs(rise) > kLongestPeriod / 2.0)
      give_up();
    product.rise = std::llround(rise);
    return product;
  }

  Course division_of(const Course& a, const Course& b, bool is_remainder) const {
    const unsigned any = (a.trend | b.trend) == kFlat ? kFlat : kBothWays;
    const bool is_even = is_constant(b) && b.least >= 1;
    const double widest =
        is_remainder ? std::max(-b.least, b.most)
                     : std::max(-a.least, a.most) * (world_.has_fractions ? 0x1p52 : 1) + 1;
    Course result = is_even && !is_remainder
                        ? of_both(a, b, a.least / b.least - 1, a.most / b.least, a.trend)
                        : of_both(a, b, is_remainder && b.least >= 0 ? 0 : -widest, widest, any);
    if (a.rise == 0 && b.rise == 0) return result;
    // Each cell may have a period of its own, as traffic lights do.
    if (b.rise != 0 || b.may_be_endless || b.most > kLongestPeriod || b.most - b.least > 64 ||
        (!is_remainder && !is_even) || world_.has_fractions)
      give_up();
    for (auto divisor = static_cast<std::int64_t>(std::max(b.least, -0x1p31));
         static_cast<double>(divisor) <= b.most; ++divisor) {
      if (divisor != 0)
        result.period = common_period(result.period,
                                      a.period * (std::abs(divisor) / std::gcd(divisor, a.rise)));
    }
    if (!is_remainder)
      result.rise = a.rise * (result.period / a.period) / static_cast<std::int64_t>(b.least);
    return result;
  }

  /// For a number that is looked up by a place or an index, which a rise takes off the end.
  Course looked_up(Course range, const Course& key, std::size_t size) const {
    Course past = key;
    past.least -= world_.first + 1;
    past.least -= static_cast<double>(size);
    const Course settled = by_sign(past, kFlat);
    range.from = std::max(range.from, settled.from);
    range.period = common_period(range.period, settled.period);
    range.trend |= key.trend == kFlat ? kFlat : kBothWays;
    return range;
  }

  Course of(const Expression::Term& term, const Course& row, const Course& col) const {
    const auto operand = [&](int nth) {
      return of(expression_.terms()[term.operands[nth]], row, col);
    };
    const auto on_map = [&](const Course& range) {
      return looked_up(looked_up(range, row, world_.grid.rows()), col, world_.grid.cols());
    };
    switch (term.operation) {
      case Operation::constant: {
        const bool is_endless = std::abs(term.value) == kEndless && term.may_be_endless;
        const double value = is_endless       ? 0
                             : term.real != 0 ? term.real
                                              : static_cast<double>(term.value);
        return {.least = value,
                .most = value,
                .may_be_endless = is_endless,
                .is_truth = !is_endless && (value == 0 || value == 1)};
      }
      case Operation::name:
        return names_[term.value];
      case Operation::row:
        return row;
      case Operation::col:
        return col;
      case Operation::here:
        return on_map(names_[kFrom]);
      case Operation::open:
      case Operation::border:
        return on_map({0, 1});
      case Operation::plane: {
        const Plane& plane = *world_.planes[term.value];
        return on_map(range_of(world_, plane.off_map,
                               [&](std::int64_t index) { return plane.values[index]; }));
      }
      case Operation::item: {
        const std::vector<std::int64_t>& items = (*world_.columns)[term.value];
        Course range{kOffMap, kOffMap};
        for (const std::int64_t item : items)
          range = {std::min(range.least, static_cast<double>(item)),
                   std::max(range.most, static_cast<double>(item))};
        return looked_up(range, operand(0), items.size());
      }
      case Operation::letter:
        return looked_up({-128, 127}, operand(0), expression_.text().size() + kMaxFileBytes);
      case Operation::within:
        return of(expression_.terms()[term.operands[2]], operand(0), operand(1));
      case Operation::choose: {
        const Course condition = truth_of(operand(0));
        Course chosen = one_of(operand(1), operand(2));
        const std::int64_t period =
            std::exchange(chosen.period, common_period(chosen.period, condition.period));
        chosen.rise *= chosen.period / period;
        chosen.from = std::max(chosen.from, condition.from);
        chosen.trend |= condition.trend == kFlat ? kFlat : kBothWays;
        return chosen;
      }
      case Operation::abs: {
        const Course a = operand(0);
        return greater_of(a, negated(a));
      }
      // An aggregate is left only if it fails.
      case Operation::total:
      case Operation::least:
      case Operation::greatest:
        return {};
      default:
        return of_pair(term.operation, operand(0), term.parts().size() > 1 ? operand(1) : Course{});
    }
  }

  Course of_pair(Operation operation, const Course& a, const Course& b) const {
    const unsigned any = (a.trend | b.trend) == kFlat ? kFlat : kBothWays;
    switch (operation) {
      case Operation::either:
      case Operation::both:
        return one_of(truth_of(a), truth_of(b));
      case Operation::equal:
        // That is also how `!` is kept.
        return by_sign(sum_of(a, negated(b)),
                       is_constant(a) && a.least == 0 && b.is_truth ? reversed(b.trend) : any);
      case Operation::unequal:
        return by_sign(sum_of(a, negated(b)), any);
      case Operation::at_most:
      case Operation::less:
        return of_pair(Operation::greater, b, a);
      case Operation::at_least:
      case Operation::greater:
        return by_sign(sum_of(a, negated(b)), a.trend | reversed(b.trend));
      case Operation::add:
        return sum_of(a, b);
      case Operation::subtract:
        return sum_of(a, negated(b));
      case Operation::multiply:
        return product_of(a, b);
      case Operation::divide:
      case Operation::remainder:
        return division_of(a, b, operation == Operation::remainder);
      case Operation::min:
        return negated(greater_of(negated(a), negated(b)));
      case Operation::max:
        return greater_of(a, b);
      default:
        if (a.rise != 0 || b.rise != 0) give_up();
        return of_both(a, b, 0, 64, any);
    }
  }

  const Expression& expression_;
  const Courses& names_;
  const World& world_;
};

}  // namespace

Course course_of(const Expression& expression, bool is_condition, const Courses& names,
                 const World& world) {
  return Forecast(expression, names, world).of_root(is_condition);
}

Course course_of_cells(const World& world) {
  return range_of(world, kOffMap, [&](std::int64_t index) { return world.value_at(index); });
}

std::int64_t common_period(std::int64_t a, std::int64_t b) {
  return std::max(a, b) >= kLongestPeriod ? kLongestPeriod
                                          : std::min(std::lcm(a, b), kLongestPeriod);
}

}  // namespace gridroute::language
