#include <algorithm>
#include <set>

#include <gridroute/error.hpp>
#include <gridroute/explain.hpp>

#include "core/costs.hpp"
#include "core/footing.hpp"
#include "core/options.hpp"
#include "core/survey.hpp"
#include "search/footprint.hpp"
#include "search/heading.hpp"
#include "search/reach.hpp"
#include "search/run_query.hpp"

namespace gridroute {
namespace {

/// Every trial keeps its trail, so for the fast kernels a cap on memory is also a cap on time.
constexpr std::uint64_t kTrialMemory = std::uint64_t{64} << 20;
constexpr std::uint64_t kTrialStates = 2'000'000;
/// A larger region is not "walled in".
constexpr std::size_t kLargestEnclosure = 4096;

Limits for_trials(Limits limits, const Grid& grid) {
  limits.max_memory =
      std::min(limits.max_memory, kTrialMemory + std::uint64_t{2} * grid.rows() * grid.cols());
  return limits;
}

class Explainer {
 public:
  Explainer(const Grid& grid, const Trip& trip, const Rules& rules, Limits limits)
      : grid_(grid), trip_(trip), rules_(rules), workspace_(for_trials(limits, grid)) {
    workspace_.most_states = kTrialStates;
  }

  Message explain() {
    for (const auto reason :
         {&Explainer::unreachable_mark, &Explainer::looser_steering, &Explainer::looser_corners,
          &Explainer::steeper_slopes, &Explainer::smaller_walker, &Explainer::looser_trip,
          &Explainer::looser_map, &Explainer::more_breaks}) {
      try {
        const Message clause = (this->*reason)();
        if (!clause.empty()) hint_ += (hint_.empty() ? "" : "; ") + clause;
      } catch (const LimitError&) {
        // This reason is not cheap to find; another may be.
        continue;
      } catch (const detail::OutOfBudget&) {
        workspace_.discard_scratch();
      }
    }
    return hint_;
  }

 private:
  /// After "No route", a bare "reachable" would seem to say the opposite.
  [[nodiscard]] Message reachable(const std::string& verb = "would be") const {
    if (!hint_.empty()) return "reachable";
    return (trip_.goals.empty() ? "the end of the trip " : "the goal ") + verb + " reachable";
  }

  detail::Answer try_route(const Trip& trip, const Rules& rules) {
    return find_route(workspace_, grid_, trip, rules);
  }

  detail::Query fitted(const Trip& trip, const Rules& rules) {
    detail::Query query = detail::make_query(grid_, trip, rules, false);
    simplify_stops(query);
    fit_walker(query, workspace_);
    return query;
  }

  [[nodiscard]] Trip trip_to(const std::vector<Cell>& cells) const {
    return {.start = trip_.start,
            .goals = cells,
            .other_starts = trip_.other_starts,
            .blocked = trip_.blocked};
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
    const Trip trip = trip_to(cells);
    const Rules rules = without_steering(rules_);
    if (flood_decides(trip, rules)) return flood_to(cells[0], rules_.breaks).has_value();
    return !is_cut_off(fitted(trip, rules), workspace_) && has_route(trip, rules);
  }

  /// Whether one of the cells is out of reach only for want of a key.
  bool is_behind_door(const std::vector<Cell>& cells) {
    const Trip trip = trip_to(cells);
    detail::Query query = detail::make_query(grid_, trip, rules_, false);
    query.keeps_doors = true;
    fit_walker(query, workspace_);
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
    detail::Query query = detail::make_query(grid_, trip_, rules, true);
    if (query.has(detail::Feature::times)) return fewest_breaks_in_time();
    query.rules.step_cost = query.rules.turn_cost = 0;
    // The tolls of links and the charges of custom rules go too.
    query.custom_weight = 0;
    query.rules.break_cost = 1;
    classify(query);
    simplify_stops(query);
    const detail::Answer route = run_query(query, workspace_);
    if (!route) return std::nullopt;
    return std::ssize(route->breaks);
  }

  std::optional<std::int64_t> fewest_breaks_in_time() {
    std::optional<std::int64_t> fewest;
    Rules rules = rules_;
    for (rules.breaks = kUnlimited; rules.breaks > rules_.breaks; rules.breaks = *fewest - 1) {
      const detail::Answer route = try_route(trip_, rules);
      if (!route) break;
      fewest = std::ssize(route->breaks);
    }
    return fewest;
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

  Message describe_unreachable(const char* kind, Cell cell) {
    const Message mark = std::string("the ") + kind + " at " + Message(cell);
    if (grid_.terrain(cell) == Terrain::solid) return mark + " is a solid cell";
    if (grid_.terrain(cell) == Terrain::wall) return mark + " is inside a wall";
    // Under these, what lies round a cell is what keeps a route from it.
    using enum detail::Feature;
    constexpr detail::Features kShutInByWalls =
        detail::kBuiltInRules | detail::Features{unfitted,   wide_costs, fractions, average_costs,
                                                 one_corner, waypoints,  arrive};
    if (std::ranges::count(trip_.blocked, cell) != 0) return mark + " is blocked";
    if (!features_.are_within(kShutInByWalls) || rules_.walker_size != 1 ||
        !trip_.blocked.empty()) {
      const bool fits = core::footing_at(grid_, cell, rules_).terrain != Terrain::solid;
      return mark + (fits ? why_far({cell}) : " has no room for the walker");
    }
    const Enclosure there = enclosure(cell);
    const Enclosure here = enclosure(trip_.start);
    const bool blames_start = here.cells < there.cells && trip_.targets.size() <= 1;
    const Enclosure& blamed = blames_start ? here : there;
    if (blamed.cells <= kLargestEnclosure) {
      return (blames_start ? "the start at " + Message(trip_.start) : mark) +
             (blamed.has_door ? " is shut in by a door that stays locked" : " is walled in");
    }
    return mark + why_far({cell});
  }

  std::string why_far(const std::vector<Cell>& cells) {
    return is_behind_door(cells) ? " is behind a door whose key cannot be reached"
                                 : " is cut off from the start";
  }

  Message unreachable_mark() {
    for (const Cell target : trip_.targets) {
      if (!reaches_any({target})) return describe_unreachable("target", target);
    }
    for (const Cell waypoint : trip_.waypoints) {
      if (!reaches_any({waypoint})) return describe_unreachable("waypoint", waypoint);
    }
    if (trip_.goals.empty() || reaches_any(trip_.goals)) return "";
    if (trip_.goals.size() > 1) return "every goal" + why_far(trip_.goals);
    return describe_unreachable("goal", trip_.goals[0]);
  }

  Message looser_steering() {
    std::vector<std::pair<Message, Rules>> trials;
    const auto without = [&](core::Named option) -> Rules& {
      return trials.emplace_back(core::mention(option), rules_).second;
    };
    if (rules_.max_run != kUnlimited) without("max-run").max_run = kUnlimited;
    if (rules_.min_run > 1) without("min-run").min_run = 1;
    if (rules_.no_reverse) without("no-reverse").no_reverse = false;
    if (trials.empty() || !has_route(trip_, without_steering(rules_))) return "";

    Message all;
    for (const auto& [option, rules] : trials) {
      if (trials.size() == 1 || has_route(trip_, rules)) return reachable() + " without " + option;
      all += (all.empty() ? "" : " and ") + option;
    }
    return reachable() + " without " + all;
  }

  Message looser_corners() {
    Rules rules = rules_;
    for (const auto& [corners, name] :
         {std::pair{Corners::one, "one"}, {Corners::always, "always"}}) {
      rules.corners = corners;
      if (rules.diagonal != Diagonal::none && corners > rules_.corners && has_route(trip_, rules)) {
        return reachable() + " with " + core::mention("corners", name);
      }
    }
    return "";
  }

  Message steeper_slopes() {
    Rules rules = rules_;
    if (std::exchange(rules.max_slope, kInfinity) == kInfinity || !has_route(trip_, rules))
      return "";
    return reachable() + " without " + core::mention("max-slope");
  }

  Message smaller_walker() {
    Rules rules = rules_;
    const auto cut_to = [size = rules_.walker_size](std::int64_t side) {
      return WalkerSize(std::min(size.rows, side), std::min(size.cols, side));
    };
    std::int64_t fits = 0;
    for (std::int64_t too_wide = std::max(rules_.walker_size.rows, rules_.walker_size.cols);
         too_wide - fits > 1;) {
      const std::int64_t side = (fits + too_wide) / 2;
      rules.walker_size = cut_to(side);
      (has_route(trip_, rules) ? fits : too_wide) = side;
    }
    return fits == 0 ? ""
                     : reachable() + " with " +
                           core::mention("walker-size", core::size_text(cut_to(fits)));
  }

  Message looser_trip() {
    Trip trip = trip_;
    if (std::exchange(trip.arrive, {}) && has_route(trip, rules_))
      return reachable() + " without " + core::mention("arrive");
    trip = trip_;
    if (!std::exchange(trip.blocked, {}).empty() && has_route(trip, rules_))
      return reachable() + " without " + core::mention("blocked");
    trip = trip_;
    if (!std::exchange(trip.reserved, {}).empty() && has_route(trip, rules_))
      return reachable() + " without the reserved routes";
    return "";
  }

  Message looser_map() {
    using detail::GridPlanes;
    const auto has_route_if = [&](detail::Feature feature, void (GridPlanes::*hide)()) {
      return GridPlanes(grid_).features().has(feature) && within_limits(query_, workspace_, [&] {
               detail::Query query = fitted(trip_, rules_);
               (query.planes.*hide)();
               classify(query);
               return answer_query(query, workspace_).has_value();
             });
    };
    if (has_route_if(detail::Feature::exits, &GridPlanes::hide_exits)) {
      return reachable("is") + " only against a one-way cell, or through a wall between cells";
    }
    return has_route_if(detail::Feature::times, &GridPlanes::hide_times)
               ? reachable("is") + ", but not in time"
               : "";
  }

  Message more_breaks() {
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
  const detail::Query query_ = detail::make_query(grid_, trip_, rules_, false);
  const detail::Features features_ = query_.features;
  detail::Workspace workspace_;
  Message hint_;
};

}  // namespace

Message core::why_no_route(const Grid& grid, const Trip& trip, const Rules& rules, Limits limits) {
  return Explainer(grid, trip, rules, limits).explain();
}

std::string explain_no_route(const Grid& grid, const Trip& trip, const Rules& rules,
                             Limits limits) {
  return core::why_no_route(grid, trip, rules, limits).text();
}

}  // namespace gridroute
