// What a query asks of a search. Whatever is exact for only some queries (a kernel, a flood, a
// heuristic, a shortcut) lists the features that it supports, so a new one rules it out.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace gridroute::detail {

enum class Feature : std::uint8_t {
  // Of the map.
  cell_costs,
  free_cells,
  /// Costs that do not fit a byte.
  wide_costs,
  /// Costs or times that are not whole.
  fractions,
  doors,
  exits,
  portals,
  times,
  /// With `times`: closures or reserved routes, so that a cell may be free in several spans.
  spans,
  // Of the trip.
  several_goals,
  targets,
  /// There is no goal, and the route may have to go on past the last target or waypoint.
  ends_anywhere,
  several_starts,
  waypoints,
  arrive,
  /// The planes do not yet show the map as this walker meets it; see `fit_walker`.
  unfitted,
  /// The search runs from the end of the trip to its start.
  backward,
  /// What single moves cost counts: see `Query::max_step`.
  worst_step,

  // Of the rules.
  break_budget,
  unlimited_breaks,
  break_cost,
  free_steps,
  /// `max_run` is 1.
  single_steps,
  max_run,
  min_run,
  no_reverse,
  facing,
  turn_cost,
  octile,
  king,
  one_corner,
  any_corners,
  average_costs,
  /// Steps of one cell by two, beside the octile ones.
  long_steps,
  /// Slopes, cell sizes or the grid's step prices count.
  step_prices,
  hexagons,
  wrapping,
  /// A custom rule that is the same everywhere.
  tabled_rule,
  /// A custom rule whose modes are in the table, and whose charges depend on the cells.
  priced_rule,
  /// A custom rule that must be asked at every step.
  consulted_rule,
  /// A custom rule's move that changes the cell.
  jumps,
  /// A custom rule that sees the heading, and one that has a mode in which no route may end.
  heading_rule,
  ending_rule,
  /// A custom rule that sorts cells into classes.
  cell_classes,
  /// A custom rule with levels, which a step may lower.
  refills,
};

class Features {
 public:
  constexpr Features(std::initializer_list<Feature> features = {}) {
    for (const Feature feature : features) add(feature);
  }

  constexpr void add(Feature feature, bool is_present = true) {
    bits_ |= std::uint64_t{is_present} << static_cast<int>(feature);
  }
  [[nodiscard]] constexpr bool has(Feature feature) const { return has_all({feature}); }
  [[nodiscard]] constexpr bool has_all(Features other) const { return (other.bits_ & ~bits_) == 0; }
  [[nodiscard]] constexpr bool has_any(Features other) const { return (other.bits_ & bits_) != 0; }
  [[nodiscard]] constexpr bool are_within(Features supported) const {
    return supported.has_all(*this);
  }
  [[nodiscard]] constexpr Features operator|(Features other) const {
    other.bits_ |= bits_;
    return other;
  }
  friend constexpr bool operator==(Features, Features) = default;

 private:
  std::uint64_t bits_ = 0;
};

/// Groups, to keep the lists short. They are closed: a new feature joins none of them.
inline constexpr Features kBreakRules{Feature::break_budget, Feature::unlimited_breaks,
                                      Feature::break_cost};
inline constexpr Features kSteeringRules{Feature::single_steps, Feature::max_run,
                                         Feature::min_run,      Feature::no_reverse,
                                         Feature::facing,       Feature::turn_cost};
inline constexpr Features kStepRules{Feature::cell_costs, Feature::free_cells, Feature::free_steps,
                                     Feature::octile, Feature::king};
inline constexpr Features kMarks{Feature::several_goals, Feature::targets, Feature::doors};
inline constexpr Features kCustomRules{Feature::tabled_rule, Feature::consulted_rule,
                                       Feature::jumps};
inline constexpr Features kBuiltInRules =
    kBreakRules | kSteeringRules | kStepRules | kMarks | Features{Feature::ends_anywhere};
/// These change only which steps the map allows and what they cost, whatever came before.
inline constexpr Features kGroundRules{Feature::wide_costs,  Feature::fractions,
                                       Feature::exits,       Feature::one_corner,
                                       Feature::any_corners, Feature::average_costs};
/// Under these what a move costs is worked out for each cell and way.
inline constexpr Features kMovePrices{Feature::long_steps, Feature::step_prices,
                                      Feature::priced_rule};
/// These change which cell a move leads to.
inline constexpr Features kShapes{Feature::hexagons, Feature::wrapping};
/// These say more about where a route begins, passes and ends.
inline constexpr Features kItinerary{Feature::several_starts, Feature::waypoints, Feature::arrive};
/// Under these a walker remembers nothing.
inline constexpr Features kForgetful =
    kStepRules | kGroundRules | Features{Feature::portals, Feature::several_starts};
inline constexpr Features kCustomExtras{Feature::heading_rule, Feature::ending_rule,
                                        Feature::cell_classes};

}  // namespace gridroute::detail
