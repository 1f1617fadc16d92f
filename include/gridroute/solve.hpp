// Finding the best route.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include <gridroute/grid.hpp>
#include <gridroute/rules.hpp>

namespace gridroute {

inline constexpr int kMaxTargets = 20;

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

  friend auto operator<=>(const Walker&, const Walker&) = default;
};

/// One move of a route, and where it leaves the walker.
struct RouteMove {
  /// The index in `Rules::custom` of the rule whose own move this is, or -1.
  int rule = -1;
  /// The cost of the route so far, this move included.
  double cost = 0;
  Walker walker{};
};

/// A route of least cost and, among those, of the fewest breaks.
struct Route {
  /// Exact, except with Diagonal::octile, where it is least to within a relative 1e-9.
  double cost = 0;
  /// Every cell in order, both ends included.
  std::vector<Cell> path{};
  /// One cell for each step into a wall, repeats included.
  std::vector<Cell> breaks{};
  /// The targets, in the order in which they are first reached.
  std::vector<Cell> visits{};

  /// One entry for each cell of `path` after the first, given the query that the route answers.
  /// They are worked out here, so that a search never pays for them. Throws InputError if the
  /// path is not legal.
  [[nodiscard]] std::vector<RouteMove> moves(const Grid& grid, const Trip& trip,
                                             const Rules& rules = {}) const;
};

struct Limits {
  /// The most bytes that a search may hold, besides the grid.
  std::uint64_t max_memory = std::uint64_t{4} << 30;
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

namespace detail {
struct Workspace;
}

/// Answers queries, and keeps its scratch memory between them. Use one for each thread.
///
/// A query returns nothing if there is no route. It throws InputError for a trip or rules that
/// make no sense, and LimitError past kMaxTargets or the memory limit; the solver stays usable.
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
  /// Describes the last query.
  [[nodiscard]] const Stats& stats() const noexcept;

 private:
  std::unique_ptr<detail::Workspace> workspace_;
};

/// One query, with a solver of its own.
[[nodiscard]] std::optional<Route> solve(const Map& map, const Rules& rules = {});
[[nodiscard]] std::optional<double> least_cost(const Map& map, const Rules& rules = {});

/// The library's release, as "major.minor.patch".
[[nodiscard]] std::string_view version() noexcept;

}  // namespace gridroute
