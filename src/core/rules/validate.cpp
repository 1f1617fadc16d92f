#include "rules/validate.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>

#include <gridroute/error.hpp>
#include <gridroute/solve.hpp>

#include "core/cells.hpp"
#include "core/costs.hpp"
#include "core/declared.hpp"
#include "core/options.hpp"
#include "grid/planes.hpp"
#include "grid/sift.hpp"
#include "rules/bookings.hpp"

namespace gridroute::detail {
namespace {

/// No route has enough steps for a sum of these to overflow a double.
constexpr double kMaxAddend = 1e280;

Message mention_of(core::Named rule, const Rules& rules) {
  return core::mention(rule, (*rule).text_of((*rule).get(rules)));
}

void validate_heading(const Grid& grid, const Rules& rules, core::Named option,
                      std::optional<Direction> heading) {
  if (!heading) return;
  if (heading > Direction::down_left)
    throw InputError(core::mention(option) + " is not a direction");
  const core::Lattice lattice(grid, rules);
  const auto given = [&] {
    return core::mention(option, (*option).text_of(static_cast<double>(*heading)));
  };
  if (!lattice.has_way(kOffsets[heading_of(*heading)])) {
    throw InputError(given() + " is no heading with " + mention_of("shape", rules) +
                     ", whose six are " + (lattice.shifts_rows() ? "left, right" : "up, down") +
                     ", up-left, up-right, down-left and down-right");
  }
  if (heading > Direction::right && !lattice.is_hexagonal() && rules.diagonal == Diagonal::none)
    throw InputError(given() + " needs " + core::mention("diagonal") + ", or hexagons");
}

void validate_shape(const Grid& grid, const Rules& rules) {
  const auto [rows, cols] = rules.walker_size;
  if (std::min(rows, cols) < 1)
    throw InputError(core::mention("walker-size") + " must be 1 or more, not " +
                     core::size_text(rules.walker_size));
  const auto walker = [&] {
    return core::mention("walker-size", core::size_text(rules.walker_size));
  };
  if (rows > grid.rows() || cols > grid.cols()) {
    throw InputError(walker() + " is too large for a map of " + std::to_string(grid.rows()) +
                     " x " + std::to_string(grid.cols()));
  }
  if (rules.shape > CellShape::hex_even_q || rules.wrap > Wrap::both)
    throw InputError(core::mention(rules.wrap > Wrap::both ? core::Named("wrap") : "shape") +
                     " has no such value");
  const core::Lattice lattice(grid, rules);
  if (!lattice.is_hexagonal()) return;
  const auto with_shape = [&] { return " cannot go with " + mention_of("shape", rules); };
  if (rules.diagonal != Diagonal::none)
    throw InputError(mention_of("diagonal", rules) + with_shape() +
                     ": a hexagon has six neighbours, and no diagonals");
  if (rules.walker_size != 1)
    throw InputError(walker() + with_shape() + ": a walker covers one hexagon");
  const bool in_rows = lattice.shifts_rows();
  if (const int lines = in_rows ? grid.rows() : grid.cols();
      lines % 2 != 0 && (in_rows ? lattice.wraps_rows() : lattice.wraps_cols())) {
    throw InputError(mention_of("wrap", rules) + with_shape() + " on a map of " +
                     std::to_string(lines) + (in_rows ? " rows" : " columns") +
                     ": the first and the last fit together only if their number is even");
  }
}

void validate_custom_rules(const Grid& grid, const Rules& rules) {
  double combinations = 1;
  for (const auto& rule : rules.custom) {
    if (!rule) throw InputError("a custom rule is a null pointer");
    if (rule->modes() < 1) throw InputError("the rule '" + rule->name() + "' has no modes");
    if (rule->first_mode() < 0 || rule->first_mode() >= rule->modes()) {
      throw InputError("the rule '" + rule->name() + "' starts in mode " +
                       std::to_string(rule->first_mode()) + ", but has only " +
                       std::to_string(rule->modes()));
    }
    if (rule->levels() < 1 || rule->modes() % rule->levels() != 0) {
      throw InputError("the levels of the rule '" + rule->name() + "' must divide its modes");
    }
    const auto [cells, count, matter_when_left] = rule->cell_classes();
    if (count < 0 || count > kMaxCellClasses ||
        cells.size() != (count == 0 ? 0 : GridPlanes::read(grid).size())) {
      throw InputError("the rule '" + rule->name() +
                       "' must give each cell of the map one of 1 to " +
                       std::to_string(kMaxCellClasses) + " classes, or give none");
    }
    for (const Move move : rule->moves()) {
      const auto too_far = [](int offset) { return offset > kMaxSide || offset < -kMaxSide; };
      if (too_far(move.rows) || too_far(move.cols)) {
        throw InputError("the rule '" + rule->name() + "' has a move longer than any map");
      }
      if (!core::Lattice(grid, rules).has_way({move.rows, move.cols})) {
        throw InputError("the rule '" + rule->name() + "' has a move by " +
                         std::to_string(move.rows) + "," + std::to_string(move.cols) +
                         ", where with " + mention_of("shape", rules) + " no hexagon lies");
      }
      if ((move.obstacles != Obstacles::none || move.ahead != Ahead::any) &&
          std::max(std::abs(move.rows), std::abs(move.cols)) != 1) {
        throw InputError("the rule '" + rule->name() +
                         "' minds what is in the way of a move that goes to no neighbour");
      }
    }
    if (rule->moves().size() > UINT16_MAX)
      throw LimitError("the rule '" + rule->name() + "' has more than 65535 moves");
    combinations *= rule->modes();
  }
  if (rules.custom.size() > INT16_MAX) throw LimitError("there are more than 32767 custom rules");
  if (combinations > 0x1p62) {
    throw LimitError("the custom rules have more than 2^62 combinations of modes");
  }
}

void validate_costs(const Grid& grid, const Rules& rules) {
  const GridPlanes planes(grid);
  const double cells = static_cast<double>(grid.rows()) * grid.cols();
  const auto dearest_step = [&](double dearest_cell) {
    return static_cast<double>(rules.step_cost) * dearest_cell +
           static_cast<double>(rules.break_cost) + 2 * static_cast<double>(rules.turn_cost);
  };
  // A few very dear cells are no reason to refuse, as a route may well go round them.
  if (dearest_step(std::min<double>(planes.dearest_cell(), kMaxCellCost)) * cells > kMaxExactCost) {
    throw InputError(
        "these costs could overflow on this map: a route must cost less than 2^52; lower " +
        core::mention("step-cost") + ", " + core::mention("break-cost") + " or " +
        core::mention("turn-cost"));
  }
  if (std::max({dearest_step(planes.dearest_cell()), planes.dearest_cell(),
                planes.data().portals.dearest_link, planes.data().last_opening}) > kMaxAddend) {
    throw InputError(
        "the map has a cost or a time above 1e280, too large to add up; use infinity for a cell "
        "that is closed");
  }
}

void validate_start(const Grid& grid, const Rules& rules, Cell start) {
  require_on_map(grid, "start", start);
  if (rules.walker_size == 1 && grid.terrain(start) == Terrain::open) return;
  const core::Footing footing = core::footing_at(grid, start, rules);
  if (footing.suits_start(rules.holding)) return;
  const char* const what = footing.terrain == Terrain::solid  ? "a solid cell"
                           : footing.terrain == Terrain::wall ? "a wall"
                                                              : "a door";
  if (rules.walker_size == 1) throw InputError("the start " + Message(start) + " is in " + what);

  throw InputError(
      "the start " + Message(start) + " has no room for a walker of " +
      std::to_string(rules.walker_size.rows) + " x " + std::to_string(rules.walker_size.cols) +
      " (" + core::mention("walker-size") + "), which " +
      (footing.terrain == Terrain::solid ? footing.obstacle : std::string("covers ") + what) +
      " there");
}

void validate_starts(const Grid& grid, const Trip& trip, const Rules& rules) {
  validate_start(grid, rules, trip.start);
  for (const Cell start : trip.other_starts) validate_start(grid, rules, start);
  if (trip.return_to_start && !trip.other_starts.empty()) {
    throw InputError(core::mention("return") +
                     " ends the route on the start, so there can be only one start");
  }
}

void validate_end(const Grid& grid, const Trip& trip, const Rules& rules) {
  for (const Cell goal : trip.goals) require_on_map(grid, "goal", goal);
  if (trip.return_to_start && !trip.goals.empty()) {
    throw InputError(core::mention("return") +
                     " ends the route on the start, so it cannot go with a goal");
  }
  if (!trip.return_to_start && trip.goals.empty() && trip.targets.empty() &&
      trip.waypoints.empty() && !has_ending_rule(rules)) {
    throw InputError("the trip has no goal and no target");
  }
}

void validate_way(const Grid& grid, const Trip& trip, const Rules& rules) {
  for (const Cell target : trip.targets) require_on_map(grid, "target", target);
  for (const Cell waypoint : trip.waypoints) require_on_map(grid, "waypoint", waypoint);
  sift<false>(trip.blocked, GridPlanes::read(grid).box(),
              [&](Cell cell) { require_on_map(grid, "blocked cell", cell); });
  validate_heading(grid, rules, "arrive", trip.arrive);
  require_same_size(grid, trip.reserved);
  for (const auto& rule : rules.custom) {
    if (rule->declared() == nullptr || !rule->declared()->counts_time()) continue;
    if (trip.reserved.empty() && GridPlanes(grid).opens() == nullptr && !core::has_closures(grid))
      continue;
    throw InputError(
        "the moves of '" + rule->name() +
        "' read 'time', so they cannot go with cells that open, closures or other walkers");
  }
  if (trip.targets.size() > kMaxTargets) {
    throw LimitError(std::to_string(trip.targets.size()) + " targets are past the limit of " +
                     std::to_string(kMaxTargets) + "; reduce the number of targets");
  }
}

}  // namespace

bool has_ending_rule(const Rules& rules) {
  return std::ranges::any_of(rules.custom, [](const auto& rule) {
    return rule->declared() != nullptr && rule->declared()->ends_routes();
  });
}

void validate_trip(const Grid& grid, const Trip& trip, const Rules& rules) {
  validate_starts(grid, trip, rules);
  validate_end(grid, trip, rules);
  validate_way(grid, trip, rules);
}

void validate_field(const Grid& grid, const Trip& trip, const Rules& rules, FieldOptions options) {
  if (std::isnan(options.max_cost) || options.max_cost < 0) {
    throw InputError(core::mention("max-cost") + " must be a number from 0 up");
  }
  if (trip.return_to_start && !options.backward) {
    throw InputError("a field ends the route on each cell in turn, so it cannot go with " +
                     core::mention("return"));
  }
  options.backward ? validate_end(grid, trip, rules) : validate_starts(grid, trip, rules);
  validate_way(grid, trip, rules);
}

void require_same_size(const Grid& grid, const Reservations& reserved) {
  if (reserved.empty()) return;
  if (const Cell size = Bookings::of(reserved)->size; size != Cell{grid.rows(), grid.cols()}) {
    throw InputError("the routes were reserved on a map of another size, " +
                     std::to_string(size.row) + " x " + std::to_string(size.col));
  }
}

void refuse_class(const CustomRule& rule, Cell cell) {
  throw InputError("the rule '" + rule.name() + "' has only " +
                   std::to_string(rule.cell_classes().count) + " classes, and gives the cell " +
                   Message(cell) + " another");
}

void validate_effect(const CustomRule& rule, int modes, const Effect& effect) {
  if (effect.mode < 0 || effect.mode >= modes) {
    throw InputError("the rule '" + rule.name() + "' gave mode " + std::to_string(effect.mode) +
                     ", but has only " + std::to_string(modes));
  }
  if (effect.extra_cost < 0 || effect.extra_step_cost < 0 || effect.real_cost < 0)
    throw InputError("the rule '" + rule.name() + "' gave a negative cost");
  if (effect.real_cost != 0 && !(effect.real_cost <= kMaxExactCost && rule.has_real_costs())) {
    throw InputError("the rule '" + rule.name() +
                     "' gave a real cost that is past 2^52, or that it did not announce");
  }
}

}  // namespace gridroute::detail

void gridroute::core::validate_rules(const Grid& grid, const Rules& rules) {
  using namespace detail;
  for (const Option& row : kOptions) {
    if (!row.is_rule() || !row.is_number() || row.get(rules) >= row.least ||
        row.get(rules) == row.get({}))
      continue;
    throw InputError(Message(Mention{row.name}) + " must be " + cost_text(row.least) +
                     " or more, not " +
                     (std::isnan(row.get(rules)) ? "NaN" : cost_text(row.get(rules))));
  }
  if (rules.cell_size && !(*rules.cell_size >= 1 / kMaxMeasure && *rules.cell_size <= kMaxMeasure))
    throw InputError(mention("cell-size") + " must be from 1e-15 to 1e15");
  if (std::max(rules.climb_cost, rules.portal_cost) > 0x1p63)
    throw InputError(mention("climb-cost") + " and " + mention("portal-cost") +
                     " must be at most 2^63");
  if (rules.period && !(*rules.period > 0 && *rules.period <= kMaxMeasure))
    throw InputError(mention("period") + " must be above 0, and at most 1e15");
  validate_shape(grid, rules);
  validate_heading(grid, rules, "facing", rules.facing);
  if (rules.min_run > rules.max_run) {
    throw InputError(mention("min-run", std::to_string(rules.min_run)) + " is more than " +
                     mention("max-run", std::to_string(rules.max_run)));
  }
  validate_costs(grid, rules);
  validate_custom_rules(grid, rules);
}
