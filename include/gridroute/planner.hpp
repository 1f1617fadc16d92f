// Many queries on one map, which may change between them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <gridroute/explain.hpp>
#include <gridroute/solve.hpp>

namespace gridroute {

/// A search for a route that is done a little at a time, as in the frames of a game.
///
/// The grid may be edited between calls. If an edit could change the answer, the search starts
/// again, so its route is always the best on the grid as it is when the search ends. It has a
/// thread of its own to keep its place, which runs only during `advance`.
class Search {
 public:
  Search(Search&& other) noexcept;
  Search& operator=(Search&& other) noexcept;
  ~Search();

  /// Goes on for about `budget.timeout` seconds or `budget.max_explored` states, and returns
  /// whether the search has ended. Throws as Solver does, but never Stopped.
  bool advance(const Limits& budget);
  /// Nothing until the search has ended, or if there is no route.
  [[nodiscard]] const std::optional<Route>& route() const noexcept;

 private:
  friend struct detail::SolverParts;
  class State;
  explicit Search(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

/// Answers as a Solver does, for one grid and one set of rules, and gets quicker as it goes.
///
/// It follows the grid's edits by itself, and never answers for the grid as it was. It spends a
/// small share of each query's work on learning the map. Costs are always the least, but which of
/// several best routes it gives depends on the calls before.
///
/// Any number of threads may call it at once, while none changes the grid. What it has learned
/// takes at most half of `max_memory`, and makes way for a search that needs all.
class Planner {
 public:
  /// The grid must outlive the planner. Throws InputError for rules that make no sense.
  explicit Planner(const Grid& grid, Rules rules = {}, Limits limits = {});
  explicit Planner(const Grid&& grid, Rules rules = {}, Limits limits = {}) = delete;
  Planner(Planner&& other) noexcept;
  Planner& operator=(Planner&& other) noexcept;
  ~Planner();

  /// Learns the map at once, as for a loading screen. Of the limits, it keeps to `max_memory` and
  /// `should_stop`.
  void prepare();

  [[nodiscard]] std::optional<Route> solve(const Trip& trip);
  [[nodiscard]] std::optional<double> least_cost(const Trip& trip);
  [[nodiscard]] std::optional<Route> nearest(const Trip& trip);
  [[nodiscard]] std::optional<Bottleneck> bottleneck(const Trip& trip);
  [[nodiscard]] std::vector<Cell> best_cells(const Trip& trip);
  [[nodiscard]] std::vector<Budget> tradeoff(const Trip& trip);
  [[nodiscard]] std::string explain_no_route(const Trip& trip);
  [[nodiscard]] Plan together(std::span<const Trip> trips);
  [[nodiscard]] Field field(const Trip& trip, FieldOptions options = {});
  /// As `Solver::update`.
  void update(Field& field);
  /// The least cost from each start to each goal: a row for each start, with kInfinity for no
  /// route.
  [[nodiscard]] std::vector<double> matrix(std::span<const Cell> starts,
                                           std::span<const Cell> goals);
  /// Does no work yet. The search may outlive the planner, but not the grid.
  [[nodiscard]] Search begin(Trip trip);

  /// Describes the query that ended last.
  [[nodiscard]] Stats stats() const;
  /// The bytes that it holds of what it has learned.
  [[nodiscard]] std::uint64_t memory() const;

 private:
  class State;

  std::unique_ptr<State> state_;
};

}  // namespace gridroute
