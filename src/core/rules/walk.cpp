#include "core/walk.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/cells.hpp"
#include "core/costs.hpp"
#include "core/options.hpp"
#include "grid/planes.hpp"
#include "rules/bookings.hpp"
#include "rules/validate.hpp"

namespace gridroute::core {
namespace {

constexpr Cell kNoOffset{0, 0};
constexpr std::array<Cell, 8> kClockwise = {
    {{-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}}};

bool is_slanted(Cell offset) { return offset.row != 0 && offset.col != 0; }

bool is_long(Cell offset) { return std::abs(offset.row * offset.col) == 2; }

double quarter_turns(Cell from, Cell to) {
  const double angle = std::abs(
      std::atan2(from.row * to.col - from.col * to.row, from.row * to.row + from.col * to.col));
  const double turns = angle / (std::numbers::pi / 2);
  return is_long(from) || is_long(to) ? turns : std::round(2 * turns) / 2;
}

double sixth_turns(const Lattice& lattice, Cell from, Cell to) {
  std::vector<Cell> six;
  std::ranges::copy_if(kClockwise, std::back_inserter(six),
                       [&](Cell way) { return lattice.has_way(way); });
  const auto gap = std::abs(std::ranges::find(six, from) - std::ranges::find(six, to));
  return static_cast<double>(std::min(gap, 6 - gap));
}

/// The two cells that a long step passes through, as offsets.
std::array<Cell, 2> cells_between(Cell step) {
  if (std::abs(step.row) == 2) return {{{step.row / 2, 0}, {step.row / 2, step.col}}};
  return {{{0, step.col / 2}, {step.row, step.col / 2}}};
}

Cell offset_of(Direction direction) {
  constexpr std::array<std::size_t, 8> kPlaces{0, 4, 6, 2, 7, 3, 1, 5};
  return kClockwise.at(kPlaces.at(static_cast<std::size_t>(direction)));
}

bool is_step(const Action& action) { return action.rule < 0 && !action.toll; }

}  // namespace

bool heading_matters(const Rules& rules) {
  return runs_matter(rules) || rules.no_reverse || rules.turn_cost > 0 ||
         std::any_of(rules.custom.begin(), rules.custom.end(),
                     [](const auto& rule) { return rule->sees_heading(); });
}

Walker Walk::state_of(Walker walker) const {
  if (rules_.breaks == kUnlimited) walker.breaks = 0;
  if (!heading_matters(rules_) && !trip_.arrive) walker.heading = {};
  walker.run = std::min(walker.run, longest_counted_run(rules_));
  return walker;
}

Walk::Walk(const Grid& grid, const Trip& trip, const Rules& rules)
    : grid_(grid),
      trip_(trip),
      rules_(rules),
      lattice_(grid, rules),
      has_exits_(detail::GridPlanes::read(grid).exits_closed != 0) {
  validate_rules(grid, rules);
  detail::validate_trip(grid, trip, rules);
  if (has_times(grid) || !trip.reserved.empty())
    timetable_.emplace(grid, rules, detail::Bookings::of(trip.reserved));
  blocked_.insert(trip.blocked.begin(), trip.blocked.end());
  const auto unblock = [&](Cell cell) { blocked_.erase(cell); };
  lattice_.for_each_covered(trip.start, unblock);
  for (const Cell start : trip.other_starts) lattice_.for_each_covered(start, unblock);
  for (const Cell offset : kClockwise) {
    if (lattice_.is_hexagonal() ? !lattice_.has_way(offset)
                                : is_slanted(offset) && rules.diagonal == Diagonal::none)
      continue;
    actions_.push_back({.offset = offset, .obstacles = Obstacles::exits_and_corners});
    if (!is_slanted(offset) || rules.diagonal != Diagonal::sixteen) continue;
    for (const Cell longer : {Cell{2 * offset.row, offset.col}, {offset.row, 2 * offset.col}})
      actions_.push_back({.offset = longer, .obstacles = Obstacles::exits_and_corners});
  }
  for (std::size_t rule = 0; rule < rules.custom.size(); ++rule) {
    for (int index = 0; const Move move : rules.custom[rule]->moves()) {
      actions_.push_back({{move.rows, move.cols},
                          static_cast<int>(rule),
                          {},
                          index++,
                          move.obstacles,
                          move.ahead});
    }
  }
}

Walker Walk::start(std::optional<Cell> cell) const {
  Walker walker{.cell = cell.value_or(trip_.start), .keys = rules_.holding};
  for (const auto& rule : rules_.custom) walker.custom.push_back(rule->first_mode());
  if (rules_.facing) walker.heading = offset_of(*rules_.facing);
  collect(walker);
  return walker;
}

std::vector<Action> Walk::portals(Cell from, std::optional<Cell> to) const {
  const detail::Portals& portals = detail::GridPlanes::read(grid_).portals;
  std::vector<Action> jumps;
  const auto offer = [&](Cell other, double toll) {
    if (other != from && other == to.value_or(other)) {
      jumps.push_back({{other.row - from.row, other.col - from.col}, -1, toll});
    }
  };
  portals.for_each_link(from, false, offer);
  const std::optional<int> group = grid_.portal(from);
  const auto toll = static_cast<double>(rules_.portal_cost);
  if (group && to) {
    if (grid_.contains(*to) && grid_.portal(*to) == group) offer(*to, toll);
  } else if (group) {
    for (const Cell other : portals.groups.at(*group).cells) offer(other, toll);
  }
  return jumps;
}

Cell Walk::cell_after(Cell from, const Action& action) const {
  return action.toll ? detail::moved(from, action.offset) : lattice_.moved(from, action.offset);
}

StepResult Walk::step(const Walker& from, const Action& action,
                      const std::optional<Clock>& clock) const {
  Walker walker = from;
  StepResult outcome;
  if (action.offset != kNoOffset) {
    if (const Refusal refusal = enter(walker, action, outcome.cost)) return {.refusal = refusal};
    if (const Refusal refusal = steer(walker, action, outcome.cost)) return {.refusal = refusal};
    collect(walker);
  }
  double ground = ground_cost(from.cell, walker.cell, action);
  if (const Refusal refusal = climb(from.cell, action, ground, outcome.cost))
    return {.refusal = refusal};
  outcome.cost += action.toll.value_or(static_cast<double>(rules_.step_cost) * ground);
  for (std::size_t i = 0; i < rules_.custom.size(); ++i) {
    const CustomRule& rule = *rules_.custom[i];
    const auto index = static_cast<int>(i);
    const auto class_of = [&](Cell cell) {
      return detail::class_of(rule, rule.cell_classes(), grid_, cell);
    };
    const Cell way = action.toll ? kNoOffset : action.offset;
    // Such a rule may work the way out from the two cells.
    const Cell to =
        rule.is_the_same_everywhere() && !action.toll ? detail::moved(from.cell, way) : walker.cell;
    const auto effect = rule.apply(
        from.custom[i], {from.cell, to, action.rule == index, walker.breaks > from.breaks,
                         rule.sees_heading() ? from.heading : kNoOffset, action.toll.has_value(),
                         action.rule == index ? action.index : -1, class_of(from.cell),
                         class_of(walker.cell), way});
    if (!effect) return {.refusal = {"is forbidden by the rule"}, .refusing_rule = index};
    detail::validate_effect(rule, rule.modes(), *effect);
    walker.custom[i] = effect->mode;
    outcome.cost += static_cast<double>(effect->extra_cost) + effect->real_cost +
                    static_cast<double>(effect->extra_step_cost) * ground;
  }
  if (timetable_ && clock) {
    const Chance chance = timetable_->first_chance(
        {from.cell, walker.cell, is_step(action) ? action.offset : kNoOffset, outcome.cost,
         clock->now, clock->span, clock->earliest});
    if (chance.refusal != nullptr) return {.refusal = {chance.refusal}};
    outcome.wait = chance.sets_out - clock->now;
    outcome.cost += outcome.wait;
    outcome.span = chance.span;
    outcome.next_chance = chance.next;
  } else if (clock && clock->earliest > clock->now) {
    outcome.cost += outcome.wait = clock->earliest - clock->now;
  }
  outcome.walker = std::move(walker);
  return outcome;
}

Footing Walk::footing(Cell cell) const {
  Footing footing = footing_at(grid_, cell, rules_);
  if (footing.terrain == Terrain::solid || blocked_.empty()) return footing;
  lattice_.for_each_covered(cell, [&](Cell covered) {
    if (blocked_.contains(covered))
      footing = {.terrain = Terrain::solid, .obstacle = "enters a blocked cell"};
  });
  return footing;
}

// What `Rules::step_cost` multiplies, for each unit of length.
double Walk::ground_cost(Cell from, Cell to, const Action& action) const {
  if (action.toll) return 0;
  if (action.offset == kNoOffset) return 1;
  const bool has_sixteen = rules_.diagonal == Diagonal::sixteen;
  if (is_step(action) && is_long(action.offset)) {
    const auto [one, other] = cells_between(action.offset);
    return (footing(from).cost + footing(lattice_.moved(from, one)).cost +
            footing(lattice_.moved(from, other)).cost + footing(to).cost) /
           4;
  }
  return rules_.average_costs || has_sixteen ? (footing(from).cost + footing(to).cost) / 2
                                             : footing(to).cost;
}

// Makes `ground` that of the whole move, and adds to `cost` what depends on its way.
Refusal Walk::climb(Cell from, const Action& action, double& ground, double& cost) const {
  if (action.toll || action.offset == kNoOffset) return {};
  const auto [rows, cols] = action.offset;
  const Cell to = lattice_.moved(from, action.offset);
  const double width =
      rules_.cell_size.value_or((grid_.cell_size(from).width + grid_.cell_size(to).width) / 2);
  const double height =
      rules_.cell_size.value_or((grid_.cell_size(from).height + grid_.cell_size(to).height) / 2);
  const bool is_true =
      is_step(action) && is_slanted(action.offset) && rules_.diagonal != Diagonal::uniform;
  const double length = lattice_.is_hexagonal() ? width
                        : is_true
                            ? std::sqrt(rows * height * rows * height + cols * width * cols * width)
                            : std::max(rows == 0 ? 0 : height, cols == 0 ? 0 : width);
  const double rise = grid_.height(to) - grid_.height(from);
  if (std::abs(rise) > rules_.max_slope * length * kSlopeMargin)
    return {"is too steep", "max-slope"};
  const auto [factor, surcharge] = grid_.step_price(from, action.offset);
  if (surcharge == kInfinity) return {"goes a way that the cell's step prices forbid"};
  ground *= length * factor;
  if (rules_.pace == Pace::tobler)
    ground *= 0.6 * std::exp(std::min(3.5 * std::abs(rise / length + 0.05), kSteepestExponent));
  cost += rules_.climb_cost * std::max(rise, 0.0) + surcharge;
  return {};
}

// What lies between the two ends of a step.
Refusal Walk::pass(Cell from, Cell way, Obstacles obstacles) const {
  if (obstacles == Obstacles::none) return {};
  constexpr Refusal kShut{"goes through a closed exit"};
  if (lattice_.is_hexagonal())
    return grid_.has_exit(from, lattice_.exit_for(way)) ? Refusal{} : kShut;
  // These take offsets from the walker's cell.
  const auto is_open = [&](Cell at) {
    return footing(lattice_.moved(from, at)).terrain == Terrain::open;
  };
  const auto is_closed = [&](Cell a, Cell b) {
    const Direction exit = a.row != b.row ? (b.row < a.row ? Direction::up : Direction::down)
                                          : (b.col < a.col ? Direction::left : Direction::right);
    bool has_closed = false;
    if (has_exits_ && a != b)
      lattice_.for_each_covered(lattice_.moved(from, a),
                                [&](Cell cell) { has_closed |= !grid_.has_exit(cell, exit); });
    return has_closed;
  };
  if (is_long(way)) {
    const auto [one, other] = cells_between(way);
    if (is_closed({}, one) || is_closed(one, other) || is_closed(other, way)) return kShut;
    return {is_open(one) && is_open(other) ? nullptr : "passes through a cell that is not open"};
  }
  const Cell beside{0, way.col};
  const Cell below{way.row, 0};
  if (is_closed({}, beside) || is_closed(beside, way) || is_closed({}, below) ||
      is_closed(below, way))
    return kShut;
  if (!is_slanted(way) || obstacles == Obstacles::exits) return {};
  const int open = int{is_open(beside)} + int{is_open(below)};
  const int needed = rules_.corners == Corners::never ? 2 : rules_.corners == Corners::one ? 1 : 0;
  return open < needed ? Refusal{"cuts a corner", "corners"} : Refusal{};
}

Refusal Walk::enter(Walker& walker, const Action& action, double& cost) const {
  const Cell from = walker.cell;
  const Cell to = cell_after(from, action);
  const Footing there = footing(to);
  if (there.terrain == Terrain::solid) return {there.obstacle};
  if ((there.keys & ~walker.keys) != 0) return {"enters a door without its key"};
  if (const Refusal refusal = pass(from, action.offset, action.obstacles)) return refusal;
  if (action.ahead != Ahead::any) {
    const Cell next = lattice_.moved(to, action.offset);
    const bool is_clear =
        footing(next).terrain == Terrain::open && !pass(to, action.offset, action.obstacles);
    if (is_clear != (action.ahead == Ahead::clear))
      return {is_clear ? "stops where nothing is in the way" : "cannot go on from there"};
  }
  if (there.terrain == Terrain::wall) {
    if (to == from) return {"leads round into the wall that it leaves"};
    if (walker.breaks == rules_.breaks) return {"enters a wall with no break left", "breaks"};
    ++walker.breaks;
    cost += static_cast<double>(rules_.break_cost);
  }
  walker.cell = to;
  return {};
}

Refusal Walk::steer(Walker& walker, const Action& action, double& cost) const {
  const Cell heading = is_step(action) ? action.offset : kNoOffset;
  if (heading != kNoOffset && heading == walker.heading) {
    return ++walker.run > rules_.max_run
               ? Refusal{"goes the same way too many times in a row", "max-run"}
               : Refusal{};
  }
  if (heading != kNoOffset && walker.heading != kNoOffset) {
    const double turns = lattice_.is_hexagonal() ? sixth_turns(lattice_, walker.heading, heading)
                                                 : quarter_turns(walker.heading, heading);
    if (rules_.no_reverse && heading == Cell{-walker.heading.row, -walker.heading.col})
      return {"reverses", "no-reverse"};
    cost += turns * static_cast<double>(rules_.turn_cost);
  }
  if (walker.run > 0 && walker.run < rules_.min_run) return {"ends a run too soon", "min-run"};
  walker.heading = heading;
  walker.run = heading == kNoOffset ? 0 : 1;
  return {};
}

void Walk::collect(Walker& walker) const {
  if (const auto key = grid_.key(walker.cell)) walker.keys |= 1U << *key;
  for (std::size_t i = 0; i < trip_.targets.size(); ++i) {
    if (trip_.targets[i] == walker.cell) walker.visited |= 1U << i;
  }
  const auto& waypoints = trip_.waypoints;
  while (walker.waypoints < waypoints.size() && waypoints[walker.waypoints] == walker.cell) {
    ++walker.waypoints;
  }
}

std::optional<Message> Walk::unfinished(const Walker& walker, const Span& span) const {
  for (std::size_t i = 0; i < trip_.targets.size(); ++i) {
    if ((walker.visited >> i & 1U) == 0) {
      return "never visits the target at " + Message(trip_.targets[i]);
    }
  }
  if (walker.waypoints < trip_.waypoints.size()) {
    return "does not reach the waypoint at " + Message(trip_.waypoints[walker.waypoints]) +
           " in its turn";
  }
  if (trip_.return_to_start && walker.cell != trip_.start) {
    return "does not end on the start (" + mention("return") + ")";
  }
  const auto& goals = trip_.goals;
  if (!goals.empty() && std::find(goals.begin(), goals.end(), walker.cell) == goals.end()) {
    return "does not end on a goal";
  }
  if (span.taken != kInfinity) return "ends on a cell that a reserved walker still needs";
  if (walker.run > 0 && walker.run < rules_.min_run)
    return "ends its last run too soon (" + mention("min-run") + ")";
  if (trip_.arrive && walker.heading != offset_of(*trip_.arrive)) {
    return "ends with the wrong heading (" + mention("arrive") + ")";
  }
  for (std::size_t i = 0; i < rules_.custom.size(); ++i) {
    if (!rules_.custom[i]->may_end_in(walker.custom[i])) {
      return "may not end as it does, by the rule '" + rules_.custom[i]->name() + "'";
    }
  }
  return std::nullopt;
}

}  // namespace gridroute::core
