// What a route may do, and what it pays. Every rule combines with every other.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <type_traits>
#include <vector>

namespace gridroute {

class CustomRule;

enum class Direction : std::uint8_t { up, down, left, right };

enum class Diagonal : std::uint8_t {
  none,
  octile,   ///< A diagonal step multiplies the cell cost by the square root of 2.
  uniform,  ///< A diagonal step costs the same as a straight one.
  /// The octile steps, and eight of one cell by two, which are the square root of 5 long. The two
  /// cells that such a step passes through must be open. Every step pays the mean of its cells.
  sixteen,
};

/// When a diagonal step may cut the corner of a wall, solid cell or door.
enum class Corners : std::uint8_t {
  never,  ///< Both cells beside the step must be open.
  one,    ///< At least one must be.
  always,
};

/// What a unit of length takes, by the slope.
enum class Pace : std::uint8_t {
  even,
  tobler,  ///< Tobler's hiking function, in seconds for each metre: 0.6 exp(3.5 |slope + 0.05|).
};

inline constexpr std::int64_t kUnlimited = INT64_MAX;

/// A double that any number may initialise, also between braces.
class Amount {
 public:
  template <class Number>
  requires std::is_arithmetic_v<Number>
  constexpr Amount(Number number) : value_(static_cast<double>(number)) {}
  constexpr operator double() const { return value_; }
  constexpr Amount& operator+=(double term) { return *this = value_ + term; }
  constexpr Amount& operator*=(double factor) { return *this = value_ * factor; }

 private:
  double value_;
};

/// The defaults give the plain shortest route. No number may be negative.
struct Rules {
  /// The most steps into walls, or kUnlimited.
  std::int64_t breaks = 0;
  /// The most steps in a row in one direction; at least 1.
  std::int64_t max_run = kUnlimited;
  /// The fewest steps in every straight run, the first and last included; 1 to `max_run`.
  std::int64_t min_run = 1;
  /// No step goes opposite to the heading.
  bool no_reverse = false;
  /// The heading before the first step, for whatever looks at headings.
  std::optional<Direction> facing{};
  /// Multiplies the cell cost; may be 0.
  Amount step_cost = 1;
  /// Added for each step into a wall.
  Amount break_cost = 0;
  /// Added for each 90 degrees of heading change.
  Amount turn_cost = 0;
  Diagonal diagonal = Diagonal::none;
  /// Rules of your own; see custom_rule.hpp.
  std::vector<std::shared_ptr<const CustomRule>> custom{};
  Corners corners = Corners::never;
  /// A step pays the mean of the costs of the cell left and the cell entered.
  bool average_costs = false;
  /// The whole cost of a jump between two portals of a group.
  Amount portal_cost = 1;
  /// The walker is a square of this side, and its cell is the top left one; at least 1.
  std::int64_t walker_size = 1;
  /// Bit i: key i is held from the start.
  std::uint32_t holding = 0;

  // A step's slope is its rise, by the grid's heights, divided by its length.

  /// The length of a straight step, above 0, in place of the grid's own.
  std::optional<double> cell_size{};
  /// No step is steeper, up or down.
  Amount max_slope = std::numeric_limits<double>::infinity();
  /// Added for each unit that a step rises.
  Amount climb_cost = 0;
  /// Multiplies a step's length.
  Pace pace = Pace::even;
};

}  // namespace gridroute
