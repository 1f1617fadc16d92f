// What every kernel is given, and what it returns.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <gridroute/custom_rule.hpp>
#include <gridroute/solve.hpp>

#include "core/cells.hpp"
#include "core/lattice.hpp"
#include "grid/planes.hpp"
#include "rules/features.hpp"

namespace gridroute::detail {

struct Learned;

struct Query {
  const Grid& grid;
  GridPlanes planes;
  /// Any one of the starts.
  Cell start;
  /// Sorted. A return to the start is a goal on the start.
  std::vector<Cell> goals;
  std::vector<Cell> targets;
  Rules rules;
  bool wants_path;
  /// Sorted, `start` among them; empty if that is the only one.
  std::vector<Cell> several_starts{};
  /// In the order of the search.
  std::vector<Cell> waypoints{};
  std::optional<Direction> arrive{};
  /// The trip's own list, which may be too long to copy.
  std::span<const Cell> blocked{};
  Reservations reserved{};
  /// The search runs from the end of the trip, which then has no start.
  bool backward = false;
  bool is_fitted = false;
  /// For those who ask about doors or keys, and not only for a route.
  bool keeps_doors = false;
  Features features{};
  /// The custom rule whose classes the table has, if any.
  const CustomRule* classing_rule = nullptr;
  /// The one whose RowPricing is used, if any.
  const CustomRule* pricing_rule = nullptr;
  /// Multiplies the extra costs of custom rules, climbs, surcharges, and the tolls of portals and
  /// links.
  double custom_weight = 1;
  /// A route that costs more is of no use, and a kernel may give it or not.
  double max_cost = kInfinity;
  /// No move may cost more.
  double max_step = kInfinity;
  /// A route costs what its dearest move does.
  bool pays_worst_step = false;
  /// No route costs less, as one without the times has shown.
  double min_cost = 0;
  /// Bit i: the i-th kernel has handed the query on.
  std::uint32_t passed_on = 0;
  /// Those of the caller, before `classify` dropped any. Only for the length of the call.
  const Rules* given_rules = nullptr;
  /// What a planner knows of the grid as it is now, if anything.
  const Learned* learned = nullptr;

  [[nodiscard]] bool has(Feature feature) const { return features.has(feature); }
  [[nodiscard]] core::Lattice lattice() const { return {grid, rules}; }
  void hide_times() {
    planes.hide_times();
    reserved = {};
  }
  [[nodiscard]] std::span<const Cell> starts() const {
    return several_starts.empty() ? std::span(&start, backward ? 0 : 1) : several_starts;
  }
  /// Whether a route may end on the cell.
  [[nodiscard]] bool is_end(Cell cell) const {
    return goals.empty() || std::binary_search(goals.begin(), goals.end(), cell);
  }
  /// Bit i: key i is not held, but lies on the map and opens a door there.
  [[nodiscard]] std::uint32_t useful_keys() const {
    return planes.data().keys & planes.data().doors & ~rules.holding;
  }
  /// Whether each door is open or shut for good, so that a Footprint may show it as open or solid.
  /// That is worth a copy of the map only on a long trip, and wrong for moves that look at more
  /// cells than they enter.
  [[nodiscard]] bool settles_doors() const {
    return has(Feature::doors) && useful_keys() == 0 && rules.diagonal == Diagonal::none &&
           !has(Feature::jumps) && !backward && !keeps_doors && is_long();
  }
  /// Whether a copy of one of the map's planes costs little beside the trip.
  [[nodiscard]] bool is_long() const {
    return !goals.empty() &&
           256.0 * core::manhattan(start, goals[0]) > static_cast<double>(planes.layout().size());
  }
  /// Whether a custom rule is compiled into the table. That has room for the classes of only one.
  [[nodiscard]] bool is_tabled(const CustomRule& rule) const {
    return &rule == pricing_rule || (rule.is_the_same_everywhere() &&
                                     (rule.cell_classes().count == 0 || &rule == classing_rule));
  }
  [[nodiscard]] Trip trip() const {
    return {start,          goals,     targets, false,
            several_starts, waypoints, arrive,  {blocked.begin(), blocked.end()},
            reserved};
  }
  [[nodiscard]] std::size_t cells() const {
    return static_cast<std::size_t>(grid.rows()) * static_cast<std::size_t>(grid.cols());
  }
};

/// Validates a request, and classifies it.
[[nodiscard]] Query make_query(const Grid& grid, const Trip& trip, const Rules& rules,
                               bool wants_path);
/// The same for a field. Forwards it has no goals.
[[nodiscard]] Query make_field_query(const Grid& grid, const Trip& trip, const Rules& rules,
                                     FieldOptions options);

/// Drops from the rules whatever cannot matter on this grid, and works out the features. Call it
/// after any change to the marks or the rules.
void classify(Query& query);

/// Drops the targets and waypoints that need no bookkeeping: repeats, those on the only start, and
/// a last one that can be a goal.
void simplify_stops(Query& query);

/// Nothing means that there is no route. A kernel gives the cost and, if the query wants it, the
/// path.
using Answer = std::optional<Route>;

/// One cell for each step of `path` into a wall. A wait enters nothing.
[[nodiscard]] std::vector<Cell> walls_entered(const GridPlanes& planes,
                                              const std::vector<Cell>& path);

/// Fills in `route.visits`.
void note_visits(Route& route, const Trip& trip);

}  // namespace gridroute::detail
