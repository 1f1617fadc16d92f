// How an expression changes as one name in it grows, worked out from its form alone. That shows
// whether more of a variable is never worse, and after how long the moves repeat themselves.
#pragma once

#include <array>
#include <cstdint>

#include "language/world.hpp"

namespace gridroute::language {

/// A bit for whether it may ever rise, and one for whether it may fall.
inline constexpr unsigned kFlat = 0;
inline constexpr unsigned kRises = 1;
inline constexpr unsigned kFalls = 2;
inline constexpr unsigned kBothWays = kRises | kFalls;

struct Course {
  /// From `from` on, its finite values lie within these of the line `rise / period * time`, and
  /// each `period` adds `rise`.
  double least = 0;
  double most = 0;
  double from = 0;
  std::int64_t rise = 0;
  std::int64_t period = 1;
  bool may_be_endless = false;
  /// It is only ever 0 or 1.
  bool is_truth = false;
  unsigned trend = kFlat;
};

/// By slot. Only that of the name in question has a trend, and only time a rise.
using Courses = std::array<Course, Values{}.size()>;

/// The expression must be settled. A condition comes to whether it holds. Throws InputError if it
/// grows with time for ever, or in a way that this cannot follow.
[[nodiscard]] Course course_of(const Expression& expression, bool is_condition,
                               const Courses& names, const World& world);

/// That of the cells' own numbers.
[[nodiscard]] Course course_of_cells(const World& world);

/// The least common multiple, which stops growing where it is too long for any state.
[[nodiscard]] std::int64_t common_period(std::int64_t a, std::int64_t b);

}  // namespace gridroute::language
