#include "search/table/rule_table.hpp"

#include <algorithm>
#include <numbers>

#include "core/walk.hpp"
#include "rules/validate.hpp"

namespace gridroute::detail {
namespace {

/// Under these, going straight back gains nothing, unless something was just picked up.
constexpr Features kNeverTurnsBack =
    kBreakRules | kStepRules | kMarks | Features{Feature::turn_cost, Feature::facing};

/// Under these the table is all that a wait changes, and no trip needs one at its end.
constexpr Features kPutsOffWaits = kBuiltInRules | Features{Feature::tabled_rule, Feature::jumps};

/// Under these going back is a loss, so a route's axis tells as much as its heading.
constexpr Features kAxisSuffices =
    kBreakRules | Features{Feature::cell_costs, Feature::several_goals, Feature::turn_cost};

}  // namespace

RuleTable::RuleTable(const Query& query, MemoryBudget& budget, Dominance dominance)
    : query_(query),
      headings_(query.rules.diagonal == Diagonal::none ? 4 : 8),
      // Without dominance the table serves a picture, which shows every key that is held.
      useful_keys_(dominance == Dominance::none && query.has(Feature::doors)
                       ? UINT32_MAX
                       : query.planes.useful_keys()),
      folds_axes_(dominance != Dominance::none && query.features.are_within(kAxisSuffices)),
      never_turns_back_(dominance != Dominance::none && query.features.are_within(kNeverTurnsBack)),
      puts_off_waits_(dominance == Dominance::any && query.features.are_within(kPutsOffWaits)),
      counts_breaks_(dominance != Dominance::none && query.has(Feature::break_budget)),
      modes_(budget),
      planes_(budget),
      rows_(budget),
      transitions_(budget) {
  const Rules& rules = query.rules;
  if (counts_breaks_) top_level_ = static_cast<std::uint32_t>(rules.breaks);

  const auto add_move = [&](Cell offset, int rule, Ground ground) {
    Transition move{{}, offset, rule, ground, 0, static_cast<double>(rules.step_cost)};
    if (move.is_wait()) std::swap(move.fixed, move.per_cell);
    if (move.passes_corner() && query.has(Feature::octile)) move.per_cell *= std::numbers::sqrt2;
    if (ground == Ground::wall) move.fixed = static_cast<double>(rules.break_cost);
    moves_.push_back(move);
  };
  for (const Ground ground : {Ground::open, Ground::wall}) {
    for (Heading heading = 0; heading < headings_; ++heading)
      add_move(kOffsets[heading], -1, ground);
  }
  std::uint64_t weight = 1;
  for (const auto& rule : rules.custom) {
    const auto index = static_cast<int>(digits_.size());
    for (const auto [rows, cols] : rule->moves()) {
      add_move({rows, cols}, index, Ground::open);
      if (rules.breaks > 0 && !moves_.back().is_wait()) add_move({rows, cols}, index, Ground::wall);
    }
    digits_.push_back({rule.get(), rule->modes(), weight, rule->is_the_same_everywhere()});
    weight *= static_cast<std::uint64_t>(rule->modes());
    if (dominance == Dominance::any && top_level_ == 0 && rule->lower_mode_is_better()) {
      counter_ = digits_.back();
      top_level_ = static_cast<std::uint32_t>(rule->modes() - 1);
    }
  }
}

Mode RuleTable::first_mode() const {
  Mode mode;
  if (query_.rules.facing) mode.heading = heading_of(*query_.rules.facing);
  return collect(mode, query_.start, true);
}

ModeId RuleTable::number(const Mode& mode) {
  const auto [id, is_new] = modes_.add(mode);
  if (!is_new) return id;
  Mode plane = at_level(mode, 0);
  ModeRow row{nullptr, 0, planes_.add(plane).first, level_of(mode), kAbsent};
  if (plane.run > query_.rules.min_run) {
    plane.run = static_cast<std::uint32_t>(query_.rules.min_run);
    row.better_plane = planes_.add(plane).first;
  }
  rows_.push_back(row);
  return id;
}

std::uint32_t RuleTable::level_of(const Mode& mode) const {
  if (counts_breaks_) return static_cast<std::uint32_t>(mode.breaks);
  return counter_ ? static_cast<std::uint32_t>(counter_->of(mode)) : 0;
}

Mode RuleTable::at_level(Mode mode, std::uint32_t level) const {
  if (counts_breaks_) mode.breaks = level;
  if (counter_) mode.custom += counter_->weight * (std::uint64_t{level} - level_of(mode));
  return mode;
}

std::optional<RuleTable::Outcome> RuleTable::outcome(Outcome before, std::uint32_t index) const {
  const Transition& move = moves_[index];
  auto& [mode, cost] = before;
  cost += move.fixed;
  if (move.ground == Ground::wall && !query_.has(Feature::unlimited_breaks) &&
      ++mode.breaks > static_cast<std::uint64_t>(query_.rules.breaks)) {
    return std::nullopt;
  }
  const bool is_legal = steer(move, move.rule < 0 ? index % headings_ : kNoHeading, mode, cost) &&
                        apply_custom(move, {}, true, mode, cost);
  return is_legal ? std::optional(before) : std::nullopt;
}

// Whatever follows the wait could as well come before it, or else undoes it.
bool RuleTable::can_put_off(const Mode& mode, std::uint32_t wait, const Outcome& waited) const {
  for (std::uint32_t next = 0; next < moves_.size(); ++next) {
    const std::optional<Outcome> now = outcome(waited, next);
    if (!now || (moves_[next].is_wait() && now->mode == mode)) continue;
    std::optional<Outcome> later = moves_[next].is_wait() ? std::nullopt : outcome({mode, 0}, next);
    if (later) later = outcome(*later, wait);
    if (!later || later->mode != now->mode || later->cost > now->cost) return false;
  }
  return true;
}

void RuleTable::make_row(ModeId id) {
  auto* const row = transitions_.take<Transition>(moves_.size());
  const Mode before = modes_[id];
  std::uint32_t steps = 0;
  for (std::uint32_t i = 0; i < moves_.size(); ++i) {
    Transition& move = row[i] = moves_[i];
    const std::optional<Outcome> after = outcome({before, 0}, i);
    if (!after || (move.is_wait() && puts_off_waits_ && can_put_off(before, i, *after))) continue;
    move.fixed = after->cost;
    const auto ticks = [&](double cost) {
      return static_cast<std::uint32_t>(std::min<double>(cost * scale(), kMostTicks));
    };
    if (move.rule < 0 && never_turns_back_)
      move.onward ^= (1U << opposite(i % headings_)) * (1 + (1U << headings_));
    move.fixed_ticks = ticks(move.fixed);
    move.ticks_per_cell = ticks(move.per_cell);
    move.mode = number(after->mode);
    move.plane = rows_[move.mode].plane;
    move.level = rows_[move.mode].level;
    if (is_in_steps(i)) steps |= 1U << i;
  }
  rows_[id].transitions = row;
  rows_[id].steps = steps;
}

bool RuleTable::steer(const Transition& move, Heading heading, Mode& mode, double& cost) const {
  const Rules& rules = query_.rules;
  if (!core::heading_matters(rules) || move.is_wait()) return true;
  if (folds_axes_) heading = std::min(heading, opposite(heading));

  const bool straight_on = heading == mode.heading;
  if (!straight_on && !may_end_run(mode)) return false;
  const bool turns = heading != kNoHeading && mode.heading != kNoHeading;
  const int eighths = turns ? eighths_between(mode.heading, heading) : 0;
  const std::int64_t run = heading == kNoHeading ? 0 : straight_on ? mode.run + 1 : 1;
  if (run > rules.max_run || (rules.no_reverse && eighths == 4)) return false;
  mode.heading = heading;
  mode.run = static_cast<std::uint32_t>(std::min(run, core::longest_counted_run(rules)));
  cost += static_cast<double>(rules.turn_cost) * eighths / 2;
  return true;
}

bool RuleTable::apply_custom(const Transition& move, Cell from, bool tabled, Mode& mode,
                             double& cost) const {
  Step step{from, moved(from, move.offset), false, move.ground == Ground::wall};
  for (std::size_t i = 0; i < digits_.size(); ++i) {
    const Digit& digit = digits_[i];
    if (digit.is_tabled != tabled) continue;
    step.own_move = move.rule == static_cast<int>(i);
    const int before = digit.of(mode);
    const std::optional<Effect> effect = digit.rule->apply(before, step);
    if (!effect) return false;
    validate_effect(*digit.rule, digit.modes, *effect);
    mode.custom += digit.weight * static_cast<std::uint64_t>(effect->mode - before);
    cost += query_.custom_weight * static_cast<double>(effect->extra_cost);
  }
  return true;
}

bool RuleTable::consult(const Transition& move, Cell from, ModeId& mode, double& cost) {
  Mode after = modes_[mode];
  if (!apply_custom(move, from, false, after, cost)) return false;
  if (after.custom != modes_[mode].custom) mode = number(after);
  return true;
}

bool RuleTable::jumps_raise_level() const {
  // Every level is tried, so there must be few.
  if (!counter_ || !counter_->is_tabled || counter_->modes > 4096) return false;
  return std::all_of(moves_.begin(), moves_.end(), [&](const Transition& move) {
    if (move.rule < 0 || move.is_wait()) return true;
    if (digits_[move.rule].weight != counter_->weight ||
        digits_[move.rule].rule != counter_->rule) {
      return false;
    }
    for (int level = 0; level < counter_->modes; ++level) {
      const auto effect =
          counter_->rule->apply(level, {{}, move.offset, true, move.ground == Ground::wall});
      if (effect && effect->mode <= level) return false;
    }
    return true;
  });
}

double RuleTable::scale() const {
  return headings_ == 8 && query_.rules.turn_cost % 2 != 0 ? 2 : 1;
}

std::optional<double> RuleTable::cost_on_map(const Transition& move, Cell from,
                                             std::uint32_t keys) const {
  if (move.is_wait()) return move.fixed;
  const GridPlanes& planes = query_.planes;
  const Cell to = moved(from, move.offset);
  if (!query_.grid.contains(to)) return std::nullopt;
  const auto is_open_door = [&] {
    return is_door_lock(planes.lock(to)) && (keys >> key_of_lock(planes.lock(to)) & 1U) != 0;
  };
  if (move.ground == Ground::wall ? !planes.is_wall(to) : !planes.is_open(to) && !is_open_door()) {
    return std::nullopt;
  }
  if (move.passes_corner() &&
      !(planes.is_open({from.row, to.col}) && planes.is_open({to.row, from.col}))) {
    return std::nullopt;
  }
  return move.fixed + move.per_cell * planes.cost(to);
}

Mode RuleTable::collect(Mode mode, Cell cell, bool with_targets) const {
  const int lock = query_.planes.lock(cell);
  if (lock != 0 && !is_door_lock(lock)) mode.keys |= 1U << key_of_lock(lock) & useful_keys_;
  for (std::size_t i = 0; with_targets && i < query_.targets.size(); ++i) {
    if (query_.targets[i] == cell) mode.visited |= 1U << i;
  }
  return mode;
}

bool RuleTable::may_end(const Mode& mode, Cell cell) const {
  const auto& goals = query_.goals;
  return may_end_run(mode) &&
         (goals.empty() || std::binary_search(goals.begin(), goals.end(), cell));
}

}  // namespace gridroute::detail
