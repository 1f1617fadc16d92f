// What a query asks of a search. Whatever is exact for only some queries (a kernel, a flood, an
// estimate, a shortcut) lists the features that it supports, so a new one rules it out.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace gridroute::detail {

enum class Feature : std::uint8_t {
  // Of the map.
  cell_costs,
  free_cells,
  doors,
  // Of the trip.
  several_goals,
  targets,
  /// There is no goal, and the last run may have to go on past the last target.
  ends_anywhere,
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
  /// A custom rule that is the same everywhere.
  tabled_rule,
  /// A custom rule that must be asked at every step.
  consulted_rule,
  /// A custom rule's move that changes the cell.
  jumps,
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

}  // namespace gridroute::detail
