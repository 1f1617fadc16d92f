#include <algorithm>
#include <set>

#include <gridroute/error.hpp>
#include <gridroute/explain.hpp>

#include "core/costs.hpp"
#include "rules/validate.hpp"
#include "search/heading.hpp"
#include "search/kernels.hpp"
#include "search/reach.hpp"

namespace gridroute {
namespace {

/// Every trial keeps its trail, so for the fast kernels a cap on memory is also a cap on time.
constexpr std::uint64_t kTrialMemory = std::uint64_t{64} << 20;
constexpr std::uint64_t kTrialStates = 2'000'000;
/// A larger region is not "walled in".
constexpr std::size_t kLargestEnclosure = 4096;

class Explainer {
 public:
  Explainer(const Grid& grid, const Trip& trip, const Rules& rules, Limits limits)
      : grid_(grid),
        trip_(trip),
        rules_(rules),
        workspace_({std::min(limits.max_memory,
                             kTrialMemory + std::uint64_t{2} * grid.rows() * grid.cols())}) {
    workspace_.most_states = kTrialStates;
  }

  std::string explain() {
    std::string hint;
    for (const auto reason :
         {&Explainer::unreachable_mark, &Explainer::looser_steering, &Explainer::more_breaks}) {
      try {
        const std::string clause = (this->*reason)();
        if (!clause.empty()) hint += (hint.empty() ? "" : "; ") + clause;
      } catch (const LimitError&) {
        // This reason is not cheap to find; another may be.
        continue;
      } catch (const detail::OutOfBudget&) {
        workspace_.discard_scratch();
      }
    }
    return hint;
  }

 private:
  detail::Answer try_route(const Trip& trip, const Rules& rules) {
    detail::Query query = detail::make_query(grid_, trip, rules, true);
    simplify_targets(query);
    return run_query(query, workspace_);
  }

  bool has_route(const Trip& trip, const Rules& rules) {
    return try_route(trip, rules).has_value();
  }

  /// A flood answers far sooner than a search.
  [[nodiscard]] bool flood_decides(const Trip& trip, const Rules& rules) const {
    return detail::make_query(grid_, trip, rules, false).features.are_within(detail::kFloodDecides);
  }

  std::optional<std::int64_t> flood_to(Cell cell, std::int64_t budget) {
    workspace_.discard_scratch();
    return breaks_to_reach(detail::GridPlanes(grid_), workspace_, trip_.start, cell, budget);
  }

  bool reaches_any(const std::vector<Cell>& cells) {
    const Trip trip{trip_.start, cells};
    const Rules rules = without_steering(rules_);
    if (flood_decides(trip, rules)) return flood_to(cells[0], rules_.breaks).has_value();
    return !is_cut_off(detail::make_query(grid_, trip, rules, false), workspace_) &&
           has_route(trip, rules);
  }

  /// Whether one of the cells is out of reach only for want of a key.
  bool is_behind_door(const std::vector<Cell>& cells) {
    const auto query = detail::make_query(grid_, {trip_.start, cells}, rules_, false);
    return query.has(detail::Feature::doors) && !is_cut_off(query, workspace_, UINT32_MAX) &&
           is_cut_off(query, workspace_);
  }

  std::optional<std::int64_t> fewest_breaks() {
    if (trip_.goals.size() == 1 && flood_decides(trip_, rules_)) {
      return flood_to(trip_.goals[0], kUnlimited);
    }
    // With free steps, the best route is the one with the fewest breaks.
    Rules rules = rules_;
    rules.breaks = kUnlimited;
    rules.step_cost = rules.turn_cost = rules.break_cost = 0;
    const detail::Answer route = try_route(trip_, rules);
    if (!route) return std::nullopt;
    return std::ssize(walls_entered(detail::GridPlanes(grid_), route->path));
  }

  static Rules without_steering(Rules rules) {
    rules.max_run = kUnlimited;
    rules.min_run = 1;
    rules.no_reverse = false;
    rules.turn_cost = 0;
    return rules;
  }

  struct Enclosure {
    std::size_t cells;
    bool has_door;
  };

  /// The open cells around `centre`, counted up to just past the largest enclosure.
  [[nodiscard]] Enclosure enclosure(Cell centre) const {
    std::set<Cell> seen{centre};
    std::vector<Cell> todo{centre};
    bool has_door = false;
    while (!todo.empty() && seen.size() <= kLargestEnclosure) {
      const Cell cell = todo.back();
      todo.pop_back();
      for (detail::Heading heading = 0; heading < 4; ++heading) {
        const Cell next = detail::ahead(cell, heading);
        if (!grid_.contains(next)) continue;
        has_door = has_door || grid_.terrain(next) == Terrain::door;
        if (grid_.terrain(next) == Terrain::open && seen.insert(next).second) todo.push_back(next);
      }
    }
    return {std::min(seen.size(), kLargestEnclosure + 1), has_door};
  }

  std::string describe_unreachable(const char* kind, Cell cell) {
    const std::string mark = std::string("the ") + kind + " at " + to_string(cell);
    if (grid_.terrain(cell) == Terrain::solid) return mark + " is a solid cell";
    if (grid_.terrain(cell) == Terrain::wall) return mark + " is inside a wall";
    const Enclosure there = enclosure(cell);
    const Enclosure here = enclosure(trip_.start);
    const bool blames_start = here.cells < there.cells && trip_.targets.size() <= 1;
    const Enclosure& blamed = blames_start ? here : there;
    if (rules_.custom.empty() && blamed.cells <= kLargestEnclosure) {
      return (blames_start ? "the start at " + to_string(trip_.start) : mark) +
             (blamed.has_door ? " is shut in by a door that stays locked" : " is walled in");
    }
    return mark + why_far({cell});
  }

  std::string why_far(const std::vector<Cell>& cells) {
    return is_behind_door(cells) ? " is behind a door whose key cannot be reached"
                                 : " is cut off from the start";
  }

  std::string unreachable_mark() {
    for (const Cell target : trip_.targets) {
      if (!reaches_any({target})) return describe_unreachable("target", target);
    }
    if (trip_.goals.empty() || reaches_any(trip_.goals)) return "";
    if (trip_.goals.size() > 1) return "every goal" + why_far(trip_.goals);
    return describe_unreachable("goal", trip_.goals[0]);
  }

  std::string looser_steering() {
    std::vector<std::pair<std::string, Rules>> trials;
    const auto without = [&](const char* flag) -> Rules& {
      return trials.emplace_back(flag, rules_).second;
    };
    if (rules_.max_run != kUnlimited) without("Rules::max_run").max_run = kUnlimited;
    if (rules_.min_run > 1) without("Rules::min_run").min_run = 1;
    if (rules_.no_reverse) without("Rules::no_reverse").no_reverse = false;
    if (trials.empty() || !has_route(trip_, without_steering(rules_))) return "";

    std::string all;
    for (const auto& [flag, rules] : trials) {
      if (trials.size() == 1 || has_route(trip_, rules)) return "reachable without " + flag;
      all += (all.empty() ? "" : " and ") + flag;
    }
    return "reachable without " + all;
  }

  std::string more_breaks() {
    if (rules_.breaks == kUnlimited) return "";
    const std::optional<std::int64_t> fewest = fewest_breaks();
    if (!fewest || *fewest <= rules_.breaks) return "";

    Rules rules = rules_;
    rules.breaks = *fewest;
    std::string hint = "with " + std::to_string(rules.breaks) +
                       (rules.breaks == 1 ? " break" : " breaks") + " there is a route";
    try {
      return hint + " of cost " + core::cost_text(try_route(trip_, rules).value().cost);
    } catch (const LimitError&) {
      return hint;
    }
  }

  const Grid& grid_;
  const Trip& trip_;
  const Rules& rules_;
  detail::Workspace workspace_;
};

}  // namespace

std::string explain_no_route(const Grid& grid, const Trip& trip, const Rules& rules,
                             Limits limits) {
  core::validate_rules(grid, rules);
  detail::validate_trip(grid, trip);
  return Explainer(grid, trip, rules, limits).explain();
}

}  // namespace gridroute
