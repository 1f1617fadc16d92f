#include "core/walk.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numbers>

#include <gridroute/custom_rule.hpp>

#include "rules/validate.hpp"

namespace gridroute::core {
namespace {

constexpr Cell kNoOffset{0, 0};
constexpr std::array<Cell, 8> kClockwise = {
    {{-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}}};

bool is_slanted(Cell offset) { return offset.row != 0 && offset.col != 0; }

double quarter_turns(Cell from, Cell to) {
  const auto position = [](Cell offset) {
    return std::find(kClockwise.begin(), kClockwise.end(), offset);
  };
  const auto eighths = std::abs(position(from) - position(to));
  return static_cast<double>(std::min(eighths, 8 - eighths)) / 2;
}

Cell offset_of(Direction direction) {
  if (direction == Direction::up) return {-1, 0};
  if (direction == Direction::down) return {1, 0};
  return {0, direction == Direction::left ? -1 : 1};
}

}  // namespace

Walker state_of(Walker walker, const Rules& rules) {
  if (rules.breaks == kUnlimited) walker.breaks = 0;
  if (!heading_matters(rules)) walker.heading = {};
  walker.run = std::min(walker.run, longest_counted_run(rules));
  return walker;
}

Walk::Walk(const Grid& grid, const Trip& trip, const Rules& rules)
    : grid_(grid), trip_(trip), rules_(rules) {
  validate_rules(grid, rules);
  detail::validate_trip(grid, trip);
  for (const Cell offset : kClockwise) {
    if (!is_slanted(offset) || rules.diagonal != Diagonal::none) options_.push_back({offset});
  }
  for (std::size_t rule = 0; rule < rules.custom.size(); ++rule) {
    for (const Move move : rules.custom[rule]->moves()) {
      options_.push_back({{move.rows, move.cols}, static_cast<int>(rule)});
    }
  }
}

Walker Walk::start() const {
  Walker walker{.cell = trip_.start, .custom = std::vector<int>(rules_.custom.size())};
  if (rules_.facing) walker.heading = offset_of(*rules_.facing);
  collect(walker);
  return walker;
}

Outcome Walk::step(const Walker& from, const Option& option) const {
  Walker walker = from;
  double cost = 0;
  if (option.offset == kNoOffset) {
    cost = static_cast<double>(rules_.step_cost);
  } else {
    if (const char* refusal = enter(walker, option, cost)) return {.refusal = refusal};
    if (const char* refusal = steer(walker, option, cost)) return {.refusal = refusal};
    collect(walker);
  }
  for (std::size_t i = 0; i < rules_.custom.size(); ++i) {
    const CustomRule& rule = *rules_.custom[i];
    const auto index = static_cast<int>(i);
    const auto effect = rule.apply(from.custom[i], {from.cell, walker.cell, option.rule == index,
                                                    walker.breaks > from.breaks});
    if (!effect) return {.refusal = "is forbidden by the rule", .refusing_rule = index};
    detail::validate_effect(rule, rule.modes(), *effect);
    walker.custom[i] = effect->mode;
    cost += static_cast<double>(effect->extra_cost);
  }
  return {.walker = std::move(walker), .cost = cost};
}

const char* Walk::enter(Walker& walker, const Option& option, double& cost) const {
  const Cell from = walker.cell;
  const Cell to{from.row + option.offset.row, from.col + option.offset.col};
  if (!grid_.contains(to)) return "leaves the map";
  const Terrain terrain = grid_.terrain(to);
  if (terrain == Terrain::solid) return "enters a solid cell";
  if (const auto door = grid_.door(to); door && (walker.keys >> *door & 1U) == 0) {
    return "enters a door without its key";
  }
  cost = static_cast<double>(rules_.step_cost) * grid_.cost(to);
  if (option.rule < 0 && is_slanted(option.offset)) {
    if (grid_.terrain({from.row, to.col}) != Terrain::open ||
        grid_.terrain({to.row, from.col}) != Terrain::open) {
      return "cuts a corner, which Rules::diagonal does not allow";
    }
    if (rules_.diagonal == Diagonal::octile) cost *= std::numbers::sqrt2;
  }
  if (terrain == Terrain::wall) {
    if (walker.breaks == rules_.breaks) return "enters a wall with no break left (Rules::breaks)";
    ++walker.breaks;
    cost += static_cast<double>(rules_.break_cost);
  }
  walker.cell = to;
  return nullptr;
}

const char* Walk::steer(Walker& walker, const Option& option, double& cost) const {
  const Cell heading = option.rule < 0 ? option.offset : kNoOffset;
  if (heading != kNoOffset && heading == walker.heading) {
    return ++walker.run > rules_.max_run
               ? "goes the same way too many times in a row (Rules::max_run)"
               : nullptr;
  }
  if (heading != kNoOffset && walker.heading != kNoOffset) {
    const double turns = quarter_turns(walker.heading, heading);
    if (rules_.no_reverse && turns == 2) return "reverses (Rules::no_reverse)";
    cost += turns * static_cast<double>(rules_.turn_cost);
  }
  if (walker.run > 0 && walker.run < rules_.min_run) return "ends a run too soon (Rules::min_run)";
  walker.heading = heading;
  walker.run = heading == kNoOffset ? 0 : 1;
  return nullptr;
}

void Walk::collect(Walker& walker) const {
  if (const auto key = grid_.key(walker.cell)) walker.keys |= 1U << *key;
  for (std::size_t i = 0; i < trip_.targets.size(); ++i) {
    if (trip_.targets[i] == walker.cell) walker.visited |= 1U << i;
  }
}

std::optional<std::string> Walk::unfinished(const Walker& walker) const {
  for (std::size_t i = 0; i < trip_.targets.size(); ++i) {
    if ((walker.visited >> i & 1U) == 0) {
      return "never visits the target at " + to_string(trip_.targets[i]);
    }
  }
  if (trip_.return_to_start && walker.cell != trip_.start) {
    return "does not end on the start (Trip::return_to_start)";
  }
  const auto& goals = trip_.goals;
  if (!goals.empty() && std::find(goals.begin(), goals.end(), walker.cell) == goals.end()) {
    return "does not end on a goal";
  }
  if (walker.run > 0 && walker.run < rules_.min_run)
    return "ends its last run too soon (Rules::min_run)";
  return std::nullopt;
}

}  // namespace gridroute::core
