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

/// The last four are only headings, for a walker that has diagonal steps or stands on hexagons.
enum class Direction : std::uint8_t {
  up,
  down,
  left,
  right,
  up_left,
  down_right,
  up_right,
  down_left
};

/// Hexagons lie in rows, of which the odd or the even ones are half a cell to the right; or in
/// columns, of which the odd or the even ones are half a cell lower.
enum class CellShape : std::uint8_t { square, hex_odd_r, hex_even_r, hex_odd_q, hex_even_q };

/// The edges that are joined: with `x` the left and the right, and with `y` the top and the bottom.
enum class Wrap : std::uint8_t { none, x, y, both };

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

/// The rows and the columns that a walker covers. One number makes a square.
struct WalkerSize {
  constexpr WalkerSize(std::int64_t side = 1) : rows(side), cols(side) {}
  constexpr WalkerSize(std::int64_t height, std::int64_t width) : rows(height), cols(width) {}

  std::int64_t rows;
  std::int64_t cols;

  friend constexpr bool operator==(const WalkerSize&, const WalkerSize&) = default;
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
  /// Added for each 90 degrees of heading change; on hexagons, for each 60.
  Amount turn_cost = 0;
  Diagonal diagonal = Diagonal::none;
  /// Rules of your own; see custom_rule.hpp.
  std::vector<std::shared_ptr<const CustomRule>> custom{};
  Corners corners = Corners::never;
  /// A step pays the mean of the costs of the cell left and the cell entered.
  bool average_costs = false;
  /// The whole cost of a jump between two portals of a group.
  Amount portal_cost = 1;
  /// At least 1 each way. The walker's own cell is the top left one.
  WalkerSize walker_size = 1;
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

  /// Hexagons go with no `diagonal` and no wide walker.
  CellShape shape = CellShape::square;
  /// Shifted rows or columns wrap only if their number is even.
  Wrap wrap = Wrap::none;
  /// Each of the grid's closures comes again after so long, and so on for ever; above 0.
  std::optional<double> period{};
};

}  // namespace gridroute
