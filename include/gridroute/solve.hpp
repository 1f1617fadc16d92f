// Finding the best route.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include <gridroute/grid.hpp>
#include <gridroute/message.hpp>
#include <gridroute/rules.hpp>

namespace gridroute {

inline constexpr int kMaxTargets = 32;

/// A cell, and everything that the rules remember on it.
struct Walker {
  Cell cell{};
  /// The last step's offset; {0, 0} is no heading.
  Cell heading{};
  /// The steps so far in that direction; 0 before the first.
  std::int64_t run = 0;
  std::int64_t breaks = 0;
  /// Bit i: `trip.targets[i]` has been visited.
  std::uint32_t visited = 0;
  /// Bit i: key i is held.
  std::uint32_t keys = 0;
  /// The mode of each custom rule.
  std::vector<int> custom{};
  /// How many of `trip.waypoints` have been reached.
  std::size_t waypoints = 0;

  friend auto operator<=>(const Walker&, const Walker&) = default;
};

/// One move of a route, and where it leaves the walker.
struct RouteMove {
  /// The index in `Rules::custom` of the rule whose own move this is, or -1.
  int rule = -1;
  /// The cost of the route so far, this move included.
  double cost = 0;
  Walker walker{};
  /// The move is a jump by a portal or a link.
  bool by_portal = false;
  /// How long the walker first waited, as for the cell to open. It is part of `cost`.
  double wait = 0;
};

/// A route of least cost and, among those, of the fewest breaks.
struct Route {
  /// Exact, except where a step, a cost or a time may not be whole. Then it is
  /// least to within a relative 1e-9, and the breaks may not be the fewest.
  double cost = 0;
  /// Every cell in order, both ends included.
  std::vector<Cell> path{};
  /// One cell for each step into a wall, repeats included.
  std::vector<Cell> breaks{};
  /// The targets, in the order in which they are first reached.
  std::vector<Cell> visits{};
  /// On a grid with closures, or among reserved routes: the cost so far on arriving at each cell of
  /// `path`. Otherwise it is empty, and the walker makes each move as soon as it can.
  std::vector<double> times{};

  /// One entry for each cell of `path` after the first, given the query that the route answers.
  /// They are worked out here, so that a search never pays for them. Throws InputError if the
  /// path is not legal.
  [[nodiscard]] std::vector<RouteMove> moves(const Grid& grid, const Trip& trip,
                                             const Rules& rules = {}) const;
};

/// Of the routes whose dearest move is least, the best.
struct Bottleneck {
  /// What that move costs, without any wait before it; 0 for a route of no moves.
  double worst_step = 0;
  Route route{};
};

/// Routes for walkers that set out at once, stay on their last cells, and never meet.
struct Plan {
  /// One for each trip, in order, and each with its times; or none, if no plan was found.
  std::vector<Route> routes{};
  /// If none was found: a trip that was left without a route, and why.
  std::optional<std::size_t> stuck{};
  Message reason{};
};

struct Limits {
  /// The most bytes that a search may hold, besides the grid.
  std::uint64_t max_memory = std::uint64_t{4} << 30;
  /// A query throws Stopped soon after it has explored this many states, as `Stats` counts them,
  std::uint64_t max_explored = UINT64_MAX;
  /// or has run for this many seconds,
  double timeout = kInfinity;
  /// or this returns true, as in `[&] { return token.stop_requested(); }`. The searching thread
  /// calls it at the start and then every few milliseconds at most. It must outlive the query.
  const std::function<bool()>* should_stop = nullptr;
  /// The most threads that one large search may use, or 0 for one on each core. Costs and routes do
  /// not depend on it.
  unsigned threads = 1;
};

/// How a query was answered. The names are for people, and may change between releases.
struct Stats {
  std::string_view kernel{};
  std::string_view instruction_set{};
  double seconds = 0;
  /// The (cell, mode) states that the search reached. Kernels that take many at once count roughly.
  std::uint64_t explored = 0;
  /// The most bytes that the search held.
  std::uint64_t memory = 0;
};

struct FieldOptions {
  /// The cost from each cell to the end of the trip, instead of from its start to each cell.
  bool backward = false;
  /// Dearer cells count as out of reach, and the search goes no further.
  double max_cost = kInfinity;
};

namespace detail {
struct Workspace;
class FieldData;
struct SolverParts;
}  // namespace detail

/// For every cell, the answer to a trip that has that cell as its one goal or, backwards, as its
/// one start. It answers for the grid as it was, and may be read from any number of threads.
/// An edit does not copy the grid for its sake; the first reading after one may.
class Field {
 public:
  [[nodiscard]] int rows() const noexcept;
  [[nodiscard]] int cols() const noexcept;
  /// Nothing if the cell is out of reach. Both throw InputError for a cell off the map.
  [[nodiscard]] std::optional<double> cost(Cell cell) const;
  [[nodiscard]] std::optional<Route> route(Cell cell) const;
  /// Every cell's cost, row by row, with kInfinity for out of reach.
  [[nodiscard]] std::vector<double> costs() const;
  /// The cells within reach, in reading order. The time grows with their number, not with the map.
  [[nodiscard]] std::vector<Cell> cells() const;

  /// The cell that is one move nearer to the field's source on a best route, in constant time: the
  /// next cell in a backward field, and the one before in a forward one. Nothing on a source, and
  /// out of reach. If the rules give the walker something to remember, only its first move is sure
  /// to be this one; it should then follow `route`.
  [[nodiscard]] std::optional<Cell> next(Cell cell) const;
  /// The same for every cell, row by row. A cell that has no next one has itself.
  [[nodiscard]] std::vector<Cell> next_cells() const;

  /// Which start the cell's best route has or, backwards, which goal. The starts count from 0 as
  /// `start` and then `other_starts`. Nothing out of reach, or backwards for a trip without goals.
  [[nodiscard]] std::optional<int> source(Cell cell) const;
  /// The same for every cell, row by row, with -1 for nothing.
  [[nodiscard]] std::vector<int> sources() const;

 private:
  friend class Solver;
  friend struct detail::SolverParts;
  explicit Field(std::shared_ptr<detail::FieldData> data);

  std::shared_ptr<detail::FieldData> data_;
};

/// Answers queries, and keeps its scratch memory between them. Use one for each thread.
///
/// A query returns nothing if there is no route. It throws InputError for a trip or rules that
/// make no sense, LimitError past kMaxTargets or the memory limit, and Stopped as `Limits` says;
/// the solver stays usable.
class Solver {
 public:
  explicit Solver(Limits limits = {});
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  ~Solver();

  [[nodiscard]] std::optional<Route> solve(const Grid& grid, const Trip& trip,
                                           const Rules& rules = {});
  /// The cost alone, which takes less time and memory.
  [[nodiscard]] std::optional<double> least_cost(const Grid& grid, const Trip& trip,
                                                 const Rules& rules = {});
  /// The best route or, if there is none, the best one to the cell that is nearest to a goal in a
  /// straight line, of those in reach. Ties go to the cheaper.
  [[nodiscard]] std::optional<Route> nearest(const Grid& grid, const Trip& trip,
                                             const Rules& rules = {});
  /// The route whose worst step is least, as for the lowest pass or the gentlest climb.
  [[nodiscard]] std::optional<Bottleneck> bottleneck(const Grid& grid, const Trip& trip,
                                                     const Rules& rules = {});
  /// Every cell that lies on some route of least cost, whatever its breaks, in reading order.
  [[nodiscard]] std::vector<Cell> best_cells(const Grid& grid, const Trip& trip,
                                             const Rules& rules = {});
  /// Gives each trip in turn the best route that keeps clear of those before it, and of the first
  /// trip's `reserved`. If one has none, other orders are tried. That is best for each in turn, not
  /// for the sum, and may miss a plan that exists. The limits are for each search.
  [[nodiscard]] Plan together(const Grid& grid, std::span<const Trip> trips,
                              const Rules& rules = {});

  /// A field ignores the trip's goals or, backwards, its starts.
  [[nodiscard]] Field field(const Grid& grid, const Trip& trip, const Rules& rules = {},
                            FieldOptions options = {});
  /// Makes the field that of `grid` as it is now. After a few edits of the grid that it was made
  /// from, that takes time only for the cells whose costs change. Copies of the field stay as they
  /// were. If this throws anything but InputError, the field cannot be read until it is updated.
  void update(Field& field, const Grid& grid);
  /// Describes the last query.
  [[nodiscard]] const Stats& stats() const noexcept;

 private:
  friend struct detail::SolverParts;

  std::unique_ptr<detail::Workspace> workspace_;
};

/// One query, with a solver of its own.
[[nodiscard]] std::optional<Route> solve(const Map& map, const Rules& rules = {});
[[nodiscard]] std::optional<double> least_cost(const Map& map, const Rules& rules = {});

/// The library's release, as "major.minor.patch".
[[nodiscard]] std::string_view version() noexcept;

}  // namespace gridroute
