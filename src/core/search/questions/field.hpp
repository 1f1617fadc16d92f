// A field: the search behind it, and what it needs to be read later.
#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/snapshot.hpp"
#include "search/table/task.hpp"

namespace gridroute::detail {

/// For a query with no feature but several starts. It takes time in proportion to the map.
[[nodiscard]] std::unique_ptr<FieldValues> search_corridor_field(const Query& query,
                                                                 Workspace& workspace);

/// Any number of threads may read it.
class FieldData {
 public:
  /// Runs the search, under the limits that `solver` has left, and puts its statistics there.
  FieldData(const Grid& grid, Trip trip, Rules rules, FieldOptions options, Workspace& solver);

  /// It has the map's size, but its cells may not be read.
  [[nodiscard]] const Grid& outline() const { return outline_; }
  /// Infinity for out of reach.
  [[nodiscard]] double cost(Cell cell);
  [[nodiscard]] std::optional<Route> route(Cell cell);
  [[nodiscard]] std::vector<double> costs();
  [[nodiscard]] std::vector<Cell> cells();
  [[nodiscard]] std::optional<Cell> next(Cell cell);
  /// -1 for none.
  [[nodiscard]] int source(Cell cell);
  /// These two are row by row. A cell without a next one has itself.
  [[nodiscard]] std::vector<Cell> next_cells();
  [[nodiscard]] std::vector<int> sources();
  /// Of a forward field: the cell in reach that is nearest to one of these, and then cheapest.
  [[nodiscard]] std::optional<Cell> nearest_to(std::span<const Cell> cells);

  /// Makes it that of `grid`, and returns where costs may have changed. If it returns nothing or
  /// throws, the field may be spoilt, and only `anew` is of any more use.
  [[nodiscard]] std::optional<std::vector<Box>> mend(const Grid& grid, Workspace& solver);
  [[nodiscard]] std::shared_ptr<FieldData> anew(const Grid& grid, Workspace& solver) const;

 private:
  /// Takes the cells out of a grid, and leaves its size.
  static void let_go(Grid& grid) { GridPlanes::storage(grid).reset(); }
  /// Returns `read()`, under the lock and, if it needs them, with the cells in `grid_`.
  template <class Read>
  auto reading(bool needs_grid, Read read);
  /// Calls `search()` under the limits that `solver` has left.
  template <class Search>
  void within_limits_of(Workspace& solver, const Query& query, Search search);
  void search(const Query& unfitted);
  void search_cells_apart(const Query& unfitted);
  void require_exact_costs(const Box& box);
  /// Solves the trip that the field answers for this cell.
  Answer solve_for(Cell cell, Workspace& workspace, bool wants_path) const;
  [[nodiscard]] bool may_start_on(Cell cell) const;
  void keep_starts(const GridPlanes& fitted, std::span<double> costs) const;
  [[nodiscard]] const double* cost_apart(Cell cell) const;
  [[nodiscard]] double capped(double cost) const { return cost <= max_cost_ ? cost : kInfinity; }
  [[nodiscard]] double cost_of(Cell cell);
  /// The cell must be in reach, for these three.
  [[nodiscard]] Route route_of(Cell cell);
  [[nodiscard]] std::optional<Cell> next_of(Cell cell);
  [[nodiscard]] int source_of(Cell cell);
  [[nodiscard]] int source_on(Cell end) const;

  /// It holds the cells only while they are being read, so that an edit need not copy them.
  Grid grid_;
  Grid outline_;
  core::Snapshot past_;
  /// That of the user's grid, and that of the cells which the query's planes show.
  Moment moment_;
  Moment shown_;
  const Trip trip_;
  const Rules rules_;
  const FieldOptions options_;
  double max_cost_ = kInfinity;
  /// Reading moves marks about in the values.
  std::mutex mutex_;
  bool is_spoilt_ = false;
  Workspace workspace_;
  std::optional<Query> query_;
  std::uint32_t useful_keys_ = 0;
  std::optional<RuleTable> table_;
  Vector<Cell> ends_;
  /// Null if every cell has a search of its own.
  std::unique_ptr<FieldValues> values_;
  /// The cells that have one, sorted.
  Vector<std::pair<Cell, double>> apart_;
  /// The trip's starts or, backwards, its goals: sorted, with their places in its list.
  std::vector<std::pair<Cell, int>> sources_;
  /// For each state, two more than its source; 0 until that is asked for.
  Buffer<int> source_by_state_;
};

}  // namespace gridroute::detail
