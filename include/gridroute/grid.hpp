// The map: what each cell is, and where the route starts and ends.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <gridroute/rules.hpp>

namespace gridroute {

/// An address on the map; `{0, 0}` is the top left.
struct Cell {
  int row = 0;
  int col = 0;

  friend constexpr auto operator<=>(const Cell&, const Cell&) = default;
};

/// "row,col".
[[nodiscard]] std::string to_string(Cell cell);

enum class Terrain : std::uint8_t {
  open,   ///< Entered freely. It has a cost and may hold a key.
  wall,   ///< Entered only by spending a break.
  solid,  ///< Never entered.
  door,   ///< Entered only with its key.
};

inline constexpr int kMaxSide = 1 << 24;
inline constexpr std::int64_t kMaxCells = std::int64_t{1} << 29;
/// While all its costs are whole and at most this, a grid keeps each in a byte, and not in eight.
inline constexpr int kMaxCellCost = 255;
inline constexpr int kMaxKeys = 32;
inline constexpr int kMaxPortalGroups = 65535;

/// The cost of what is out of reach, and the time of what never happens.
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// A jump that may be taken one way, for `cost` and nothing more.
struct Link {
  Cell from{};
  Cell to{};
  double cost = 1;
};

/// When a cell may be entered; time is the cost so far. A move into it sets out no earlier than
/// `opens`, after a wait if need be, and arrives before `closes`.
struct Times {
  double opens = 0;
  double closes = kInfinity;

  friend bool operator==(const Times&, const Times&) = default;
};

/// A cell closes at `from` and opens again at `until`, each as in Times. They may be equal, for a
/// thing that is there for an instant, and `until` may be kInfinity.
struct Closure {
  double from = 0;
  double until = kInfinity;

  friend auto operator<=>(const Closure&, const Closure&) = default;
};

/// In the unit of the heights.
struct CellSize {
  double width = 1;
  double height = 1;

  friend bool operator==(const CellSize&, const CellSize&) = default;
};

/// What one way out of one cell does to the cost of a move, as a wind or a current would.
struct StepPrice {
  /// Multiplies the cell's cost.
  double factor = 1;
  /// Added; kInfinity forbids the move.
  double surcharge = 0;
};

/// The most for a height, up or down, for a cell's size and for a factor.
inline constexpr double kMaxMeasure = 1e15;

namespace detail {
class GridPlanes;
struct GridData;
struct Bookings;
}  // namespace detail

/// A rectangle of cells. Any number of threads may search one grid while none changes it.
/// Every member that takes a cell throws InputError if the cell is off the map, and so does one
/// that is given a cost or a time that is negative or NaN. A copy is cheap until it is changed.
class Grid {
 public:
  /// All cells open, at cost 1. Throws InputError for a side below 1, and LimitError past
  /// kMaxSide or kMaxCells.
  Grid(int rows, int cols);

  /// Open cells at these costs, given row by row. An infinite cost makes a solid cell.
  [[nodiscard]] static Grid from_costs(int rows, int cols, std::span<const double> costs);
  [[nodiscard]] static Grid from_costs(int rows, int cols, std::span<const float> costs);
  [[nodiscard]] static Grid from_costs(int rows, int cols, std::span<const int> costs);
  [[nodiscard]] static Grid from_costs(int rows, int cols, std::span<const std::uint8_t> costs);
  /// An open cell for each 0, and a wall for any other number.
  [[nodiscard]] static Grid from_walls(int rows, int cols, std::span<const std::uint8_t> walls);

  [[nodiscard]] int rows() const noexcept { return rows_; }
  [[nodiscard]] int cols() const noexcept { return cols_; }
  [[nodiscard]] bool contains(Cell cell) const noexcept {
    return cell.row >= 0 && cell.row < rows_ && cell.col >= 0 && cell.col < cols_;
  }

  [[nodiscard]] Terrain terrain(Cell cell) const;
  /// The cost of entering.
  [[nodiscard]] double cost(Cell cell) const;
  /// The key that lies on the cell, if any.
  [[nodiscard]] std::optional<int> key(Cell cell) const;
  /// The key that opens the cell, if it is a door.
  [[nodiscard]] std::optional<int> door(Cell cell) const;

  /// Each of these replaces the cell's terrain, cost, key and door. A cost is any finite number
  /// from 0 up, and `key` is 0 to kMaxKeys - 1.
  void set_open(Cell cell, double cost = 1);
  void set_wall(Cell cell, double cost = 1);
  void set_solid(Cell cell);
  void set_key(Cell cell, int key);
  void set_door(Cell cell, int key);

  /// Blocks or frees a cell, which keeps its cost but not a key or a door. Not for Terrain::door.
  void set_terrain(Cell cell, Terrain terrain);
  /// Changes the cost alone.
  void set_cost(Cell cell, double cost);

  // Exits, portals, links, times and closures stay as they are when anything else about a cell
  // changes.

  /// Whether a step may leave the cell that way. All four exits are open at first.
  [[nodiscard]] bool has_exit(Cell cell, Direction way) const;
  void set_exit(Cell cell, Direction way, bool is_open);
  /// Closes the exits by which two neighbours lead to each other.
  void set_wall_between(Cell a, Cell b);

  /// From a portal the walker may jump to any other of its group, for `Rules::portal_cost`.
  /// `group` is 0 to kMaxPortalGroups - 1, or nothing for no portal.
  [[nodiscard]] std::optional<int> portal(Cell cell) const;
  void set_portal(Cell cell, std::optional<int> group);

  /// In reading order. Two different cells have at most one link each way.
  [[nodiscard]] std::vector<Link> links() const;
  /// A link that costs kInfinity is taken away.
  void set_link(const Link& link);

  [[nodiscard]] Times times(Cell cell) const;
  void set_times(Cell cell, Times times);
  /// For all cells, row by row; `Field::costs()` makes a hazard that spreads. An empty span
  /// stands for 0 in `opens`, and for kInfinity in `closes`.
  void set_times(std::span<const double> opens, std::span<const double> closes);

  /// In order, and merged where they meet. They count besides the cell's Times.
  [[nodiscard]] std::vector<Closure> closures(Cell cell) const;
  /// In place of those that the cell has. They may overlap, and come in any order.
  void set_closures(Cell cell, std::span<const Closure> closures);
  void add_closure(Cell cell, Closure closure);

  /// 0 at first. Heights count only through the rules about slopes, and may be negative.
  [[nodiscard]] double height(Cell cell) const;
  [[nodiscard]] bool has_heights() const noexcept;
  void set_height(Cell cell, double height);
  /// For all cells, row by row. A cell whose height is NaN becomes solid.
  void set_heights(std::span<const double> heights);
  void set_heights(std::span<const float> heights);

  /// That of the cells in this one's row.
  [[nodiscard]] CellSize cell_size(Cell cell) const;
  /// One size for all cells, or one for each row, as on a map in degrees.
  void set_cell_sizes(std::span<const CellSize> sizes);

  [[nodiscard]] StepPrice step_price(Cell from, Cell offset) const;
  /// For the moves by one of the sixteen offsets that a step can have, row by row for the cells
  /// that they leave. An empty span stands for the default, and an infinite factor forbids too.
  void set_step_prices(Cell offset, std::span<const double> factors,
                       std::span<const double> surcharges);

 private:
  friend class detail::GridPlanes;
  struct AllSolid {};

  Grid(int rows, int cols, AllSolid);

  int rows_;
  int cols_;
  std::shared_ptr<detail::GridData> data_;
};

struct Route;
struct Trip;

/// The routes of other walkers on one grid, for a trip to keep clear of. A copy is cheap until it
/// is changed.
///
/// A walker is on a cell from its arrival there until its arrival on the next, and on its last cell
/// for good. Two walkers are never on one cell at one time, and never pass through each other; one
/// may follow straight behind another.
class Reservations {
 public:
  /// Takes a route with the query that it answers, and returns a number for `release`. Throws
  /// InputError if the route is not legal, or is on a cell together with one that is reserved.
  int reserve(const Grid& grid, const Trip& trip, const Rules& rules, const Route& route);
  /// Throws InputError if no route has that number.
  void release(int number);
  [[nodiscard]] bool empty() const noexcept { return bookings_ == nullptr; }

 private:
  friend struct detail::Bookings;
  std::shared_ptr<detail::Bookings> bookings_;
};

/// Where a route starts, what it must visit, and where it may end.
/// It needs a goal, a target, a waypoint or `return_to_start`.
struct Trip {
  /// Must be an open cell, or a door whose key is in `Rules::holding`.
  Cell start{};
  /// The route ends on any one of these; with none, once all targets and waypoints are done.
  std::vector<Cell> goals{};
  /// Every one must be visited, in any order.
  std::vector<Cell> targets{};
  /// The route ends on the start. `goals` and `other_starts` must then be empty.
  bool return_to_start = false;
  /// The route may begin on one of these instead of `start`, whichever is best.
  std::vector<Cell> other_starts{};
  /// Reached in this order. Passing one out of turn counts for nothing.
  std::vector<Cell> waypoints{};
  /// The heading at the end: that of the last step, or `Rules::facing` if there is none.
  std::optional<Direction> arrive{};
  /// Solid for this trip alone, such as other units; but not where the walker stands at a start.
  std::vector<Cell> blocked{};
  /// The route keeps clear of these, and ends only where it can stay for good.
  Reservations reserved{};
};

/// A grid with its marks.
struct Map {
  Grid grid;
  Trip trip{};
};

}  // namespace gridroute
