// What a general kernel is asked to search for, and what it finds.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

#include "search/table/rule_table.hpp"
#include "search/tour/legs.hpp"
#include "search/workspace.hpp"

namespace gridroute::detail {

inline constexpr double kEndless = std::numeric_limits<double>::infinity();

enum class Purpose : std::uint8_t {
  /// The trip's best ending.
  best_route,
  /// Every ending that has fewer breaks than all cheaper ones.
  each_budget,
  /// Those, and the same for each target and plane; the targets crossed are not remembered.
  legs,
  /// Every state, for `Plan::watcher`.
  survey,
};

struct Plan {
  Purpose purpose;
  Cell start;
  Mode mode;
  double max_cost = kEndless;
  /// Whether routes are wanted, now or by a later search. They need the fewest breaks.
  bool wants_path = false;
  /// With `legs`: the one leg whose cells are wanted, if any.
  const Leg* traced = nullptr;
  std::function<void(Cell, const Mode&, double cost)> watcher{};

  [[nodiscard]] bool tracks_targets() const { return purpose != Purpose::legs; }
  [[nodiscard]] bool traces() const { return tracks_targets() ? wants_path : traced != nullptr; }
  /// Whether the cells of this leg are wanted. Another search may have rounded its cost otherwise,
  /// so the first that is as good in all else will do.
  [[nodiscard]] bool traces(const Leg& leg, bool has_budget) const {
    if (traced == nullptr) return traces();
    return leg.stop == traced->stop && (leg.stop == kFinish || leg.mode == traced->mode) &&
           (!has_budget || leg.breaks <= traced->breaks);
  }
};

struct Findings {
  /// In order of cost.
  Vector<Leg> legs;
  /// The cells of each leg that the plan traces.
  std::vector<std::vector<Cell>> paths{};
  /// Whether `max_cost` may have hidden a leg.
  bool cut_off = false;
};

/// What every search of one query shares.
struct Setting {
  const Query& query;
  Workspace& workspace;
  RuleTable& table;
};

/// How to search. Tiles are relaxed in one of three kinds of number, the narrowest fastest.
enum class Method : std::uint8_t { whole16, real32, real64, aimed_states, even_states };

[[nodiscard]] constexpr bool is_by_tiles(Method method) { return method < Method::aimed_states; }

/// Settles one state at a time. It takes any query and any plan.
[[nodiscard]] Findings search_by_states(const Setting& setting, const Plan& plan, Method method);

/// Relaxes 16 x 16 cells at a time, for any purpose but a survey. Unlimited breaks are not counted,
/// so they may not be the fewest. If `method` turns out not to suit, it returns nothing and sets it
/// to what should be tried next.
[[nodiscard]] std::optional<Findings> search_by_tiles(const Setting& setting, const Plan& plan,
                                                      Method& method);

/// The features under which that is exact.
inline constexpr Features kTileFeatures = kBreakRules | kSteeringRules | kStepRules | kMarks |
                                          Features{Feature::tabled_rule, Feature::jumps};

/// Searches by tiles for as long as they suit, and then by states.
[[nodiscard]] Findings search(const Setting& setting, const Plan& plan, Method& method);

}  // namespace gridroute::detail
