// A field: the search behind it, and what it needs to be read later.
#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "search/table/task.hpp"

namespace gridroute::detail {

/// For a query with no feature but several starts. It takes time in proportion to the map.
[[nodiscard]] std::unique_ptr<FieldValues> search_corridor_field(const Query& query,
                                                                 Workspace& workspace);

class FieldData {
 public:
  /// Runs the search, under the limits that `solver` has left, and puts its statistics there.
  FieldData(Grid grid, Trip trip, Rules rules, FieldOptions options, Workspace& solver);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  /// Infinity for out of reach.
  [[nodiscard]] double cost(Cell cell);
  [[nodiscard]] std::optional<Route> route(Cell cell);
  [[nodiscard]] std::vector<double> costs();
  /// Of a forward field: the cell in reach that is nearest to one of these, and then cheapest.
  [[nodiscard]] std::optional<Cell> nearest_to(std::span<const Cell> cells);

 private:
  void search(const Query& unfitted);
  void search_cells_apart(const Query& unfitted);
  /// Solves the trip that the field answers for this cell.
  Answer solve_for(Cell cell, Workspace& workspace, bool wants_path) const;
  [[nodiscard]] bool may_start_on(Cell cell) const;
  void keep_starts(const GridPlanes& fitted, std::span<double> costs) const;
  [[nodiscard]] const double* cost_apart(Cell cell) const;
  [[nodiscard]] double capped(double cost) const { return cost <= max_cost_ ? cost : kInfinity; }

  const Grid grid_;
  const Trip trip_;
  const Rules rules_;
  const FieldOptions options_;
  double max_cost_ = kInfinity;
  /// Reading moves marks about in the values.
  std::mutex mutex_;
  Workspace workspace_;
  std::optional<Query> query_;
  std::optional<RuleTable> table_;
  Vector<Cell> ends_;
  /// Null if every cell has a search of its own.
  std::unique_ptr<FieldValues> values_;
  /// The cells that have one, sorted.
  Vector<std::pair<Cell, double>> apart_;
};

}  // namespace gridroute::detail
