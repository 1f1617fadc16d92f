#include "rules/validate.hpp"

#include <string>

#include <gridroute/error.hpp>
#include <gridroute/solve.hpp>

#include "grid/planes.hpp"

namespace gridroute::detail {
namespace {

void require_at_least(const char* field, std::int64_t value, std::int64_t least) {
  if (value >= least) return;
  throw InputError(std::string(field) + " must be " + std::to_string(least) + " or more, not " +
                   std::to_string(value));
}

void validate_custom_rules(const Rules& rules) {
  double combinations = 1;
  for (const auto& rule : rules.custom) {
    if (!rule) throw InputError("a custom rule is a null pointer");
    if (rule->modes() < 1) throw InputError("the rule '" + rule->name() + "' has no modes");
    for (const Move move : rule->moves()) {
      const auto too_far = [](int offset) { return offset > kMaxSide || offset < -kMaxSide; };
      if (too_far(move.rows) || too_far(move.cols)) {
        throw InputError("the rule '" + rule->name() + "' has a move longer than any map");
      }
    }
    combinations *= rule->modes();
  }
  if (combinations > 0x1p62) {
    throw LimitError("the custom rules have more than 2^62 combinations of modes");
  }
}

void validate_costs(const Grid& grid, const Rules& rules) {
  const double dearest_cell = GridPlanes(grid).has_costs() ? kMaxCellCost : 1;
  const double dearest_step = static_cast<double>(rules.step_cost) * dearest_cell +
                              static_cast<double>(rules.break_cost) +
                              2 * static_cast<double>(rules.turn_cost);
  if (dearest_step * grid.rows() * grid.cols() > kMaxExactCost) {
    throw InputError(
        "these costs could overflow on this map: a route must cost less than 2^52; lower "
        "Rules::step_cost, Rules::break_cost or Rules::turn_cost");
  }
}

void require_on_map(const Grid& grid, const char* mark, Cell cell) {
  if (grid.contains(cell)) return;
  throw InputError("the " + std::string(mark) + " " + to_string(cell) +
                   " is off the map, whose cells are 0,0 to " +
                   to_string({grid.rows() - 1, grid.cols() - 1}));
}

}  // namespace

void validate_trip(const Grid& grid, const Trip& trip) {
  require_on_map(grid, "start", trip.start);
  for (const Cell goal : trip.goals) require_on_map(grid, "goal", goal);
  for (const Cell target : trip.targets) require_on_map(grid, "target", target);
  if (const Terrain terrain = grid.terrain(trip.start); terrain != Terrain::open) {
    const char* const what = terrain == Terrain::wall   ? "a wall"
                             : terrain == Terrain::door ? "a door"
                                                        : "a solid cell";
    throw InputError("the start " + to_string(trip.start) + " is in " + what);
  }
  if (trip.return_to_start && !trip.goals.empty()) {
    throw InputError(
        "Trip::return_to_start ends the route on the start, so it cannot go with a goal");
  }
  if (!trip.return_to_start && trip.goals.empty() && trip.targets.empty()) {
    throw InputError("the trip has no goal and no target");
  }
  if (trip.targets.size() > kMaxTargets) {
    throw LimitError(std::to_string(trip.targets.size()) + " targets are past the limit of " +
                     std::to_string(kMaxTargets) + "; reduce the number of targets");
  }
}

void validate_effect(const CustomRule& rule, int modes, const Effect& effect) {
  if (effect.mode < 0 || effect.mode >= modes) {
    throw InputError("the rule '" + rule.name() + "' gave mode " + std::to_string(effect.mode) +
                     ", but has only " + std::to_string(modes));
  }
  if (effect.extra_cost < 0)
    throw InputError("the rule '" + rule.name() + "' gave a negative cost");
}

}  // namespace gridroute::detail

void gridroute::core::validate_rules(const Grid& grid, const Rules& rules) {
  using namespace detail;
  require_at_least("Rules::breaks", rules.breaks, 0);
  require_at_least("Rules::max_run", rules.max_run, 1);
  require_at_least("Rules::min_run", rules.min_run, 1);
  require_at_least("Rules::step_cost", rules.step_cost, 0);
  require_at_least("Rules::break_cost", rules.break_cost, 0);
  require_at_least("Rules::turn_cost", rules.turn_cost, 0);
  if (rules.min_run > rules.max_run) {
    throw InputError("Rules::min_run " + std::to_string(rules.min_run) +
                     " is more than Rules::max_run " + std::to_string(rules.max_run));
  }
  validate_costs(grid, rules);
  validate_custom_rules(rules);
}
