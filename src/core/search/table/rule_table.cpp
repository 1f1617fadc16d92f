#include "search/table/rule_table.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/walk.hpp"
#include "rules/validate.hpp"

namespace gridroute::detail {
namespace {

/// Under these, going straight back gains nothing, unless something was just picked up.
constexpr Features kNeverTurnsBack =
    kBreakRules | kStepRules | kMarks | kGroundRules |
    Features{Feature::turn_cost, Feature::facing, Feature::several_starts, Feature::waypoints};

/// Under these the table is all that a wait changes, and no trip needs one at its end.
constexpr Features kPutsOffWaits =
    kBuiltInRules | kGroundRules | kItinerary | Features{Feature::tabled_rule, Feature::jumps};

/// Under these going back is a loss, so a route's axis tells as much as its heading.
constexpr Features kAxisSuffices =
    kBreakRules | Features{Feature::cell_costs, Feature::several_goals,  Feature::turn_cost,
                           Feature::wide_costs, Feature::fractions,      Feature::exits,
                           Feature::backward,   Feature::several_starts, Feature::average_costs};

Move step_by(Cell offset) { return {offset.row, offset.col, Obstacles::exits_and_corners}; }

}  // namespace

RuleTable::RuleTable(const Query& query, Workspace& workspace, Dominance dominance,
                     BagContents contents)
    : query_(query),
      workspace_(workspace),
      cell_rules_(query, contents),
      headings_(query.rules.diagonal == Diagonal::none && !query.has(Feature::hexagons) ? 4 : 8),
      keeps_heading_(core::heading_matters(query.rules) || query.arrive),
      folds_axes_(dominance != Dominance::none && query.features.are_within(kAxisSuffices)),
      never_turns_back_(dominance != Dominance::none && query.features.are_within(kNeverTurnsBack)),
      puts_off_waits_(dominance == Dominance::any && query.features.are_within(kPutsOffWaits)),
      counts_breaks_(dominance != Dominance::none && query.has(Feature::break_budget)),
      modes_(workspace.budget),
      planes_(workspace.budget),
      rows_(workspace.budget),
      transitions_(workspace.budget),
      ways_in_(workspace.budget),
      first_answers_(workspace.budget),
      answers_(workspace.budget) {
  const Rules& rules = query.rules;
  if (counts_breaks_) top_level_ = static_cast<std::uint32_t>(rules.breaks);

  list_steps();
  std::uint64_t weight = 1;
  for (const auto& rule : rules.custom) {
    for (std::uint16_t index = 0; const Move own : rule->moves()) {
      add_other_move(own.rows == 0 && own.cols == 0 ? MoveKind::wait : MoveKind::jump, own,
                     static_cast<int>(digits_.size()), index++);
    }
    digits_.push_back({rule.get(), rule->modes(), weight, query.is_tabled(*rule),
                       rule->sees_heading(), rule->cell_classes()});
    weight *= static_cast<std::uint64_t>(rule->modes());
    const int levels = rule->levels();
    if (dominance == Dominance::any && top_level_ == 0 && levels > 1) {
      counter_ = digits_.back();
      counter_->modes = levels;
      top_level_ = static_cast<std::uint32_t>(levels - 1);
    }
  }
  for (std::uint16_t heading = 8; heading < kNoHeading && query.has(Feature::long_steps); ++heading)
    add_other_move(MoveKind::step, step_by(kOffsets[heading]), -1, heading);
  if (query.has(Feature::portals)) add_other_move(MoveKind::portal, {}, -1, 0);
  if (query.backward) list_ways_in();
}

void RuleTable::add_move(MoveKind kind, Move own, int rule, Ground ground, std::uint32_t index,
                         Lines lines) {
  const Rules& rules = query_.rules;
  // Where nothing can be in its way, a jump is quicker for not asking.
  const bool passes_corner = own.obstacles == Obstacles::exits_and_corners && own.rows != 0 &&
                             own.cols != 0 && !query_.has(Feature::hexagons);
  if (!passes_corner && !query_.has(Feature::exits)) own.obstacles = Obstacles::none;
  const double fixed = ground == Ground::wall ? static_cast<double>(rules.break_cost) : 0;
  Transition& move = moves_.emplace_back(Transition{{},
                                                    {own.rows, own.cols},
                                                    static_cast<std::int16_t>(rule),
                                                    kind,
                                                    ground,
                                                    own.obstacles,
                                                    own.ahead,
                                                    static_cast<std::uint16_t>(index),
                                                    fixed,
                                                    0});
  move.lines = lines;
  if (lines != Lines::all)
    move.offset = cell_rules_.lattice().offset_of(move.offset, lines == Lines::shifted);
  move.per_cell = rules.step_cost * length_of(move);
  if (kind == MoveKind::wait) move.fixed = rules.step_cost;
}

void RuleTable::add_other_move(MoveKind kind, Move own, int rule, std::uint32_t index) {
  const bool crosses = cell_rules_.lattice().crosses_lines({own.rows, own.cols});
  for (const Lines lines : {Lines::all, Lines::unshifted, Lines::shifted}) {
    if (crosses == (lines == Lines::all)) continue;
    add_move(kind, own, rule, Ground::open, index, lines);
    if (query_.rules.breaks > 0 && kind != MoveKind::wait)
      add_move(kind, own, rule, Ground::wall, index, lines);
  }
}

// On hexagons each diagonal offset is a step from one kind of line. The offset straight across is
// one from both, but in two headings.
void RuleTable::list_steps() {
  const core::Lattice& lattice = cell_rules_.lattice();
  const bool ways_matter =
      keeps_heading_ || !query_.rules.custom.empty() || query_.has(Feature::step_prices);
  const auto add = [&](Cell offset, Ground ground, Lines lines) {
    const Cell way = lines == Lines::all ? offset : lattice.way_of(offset, lines == Lines::shifted);
    add_move(MoveKind::step, step_by(way), -1, ground,
             std::ranges::find(kOffsets, way) - kOffsets.begin(), lines);
  };
  const std::span<const Cell> offsets = std::span(kOffsets).first(headings_);
  for (const Ground ground : {Ground::open, Ground::wall}) {
    for (const Cell offset : offsets) {
      const bool is_shared =
          !lattice.crosses_lines(offset) || (!lattice.has_way(offset) && !ways_matter);
      add(offset, ground,
          is_shared ? Lines::all
          : lattice.offset_of(offset, true) == offset && lattice.has_way(offset)
              ? Lines::shifted
              : Lines::unshifted);
    }
  }
  for (const Cell offset : offsets) {
    if (lattice.has_way(offset) || !ways_matter) continue;
    add(offset, Ground::open, Lines::shifted);
    if (query_.rules.breaks > 0) add(offset, Ground::wall, Lines::shifted);
  }
}

std::uint32_t RuleTable::steps_from(bool shifted) const {
  std::uint32_t steps = UINT32_MAX;
  for (std::uint32_t i = 0; i < 2 * headings_; ++i)
    steps ^= std::uint32_t{!moves_[i].sets_out_from(shifted)} << i;
  return steps;
}

double RuleTable::length_of(const Transition& move) const {
  if (move.kind == MoveKind::wait || move.kind == MoveKind::portal) return 0;
  return (query_.rules.average_costs ? 0.5 : 1) *
         (!move.passes_corner() || !query_.has(Feature::octile)
              ? 1
              : std::sqrt(is_long_step(move.offset) ? 5 : 2));
}

Mode RuleTable::first_mode() const {
  Mode mode;
  if (query_.rules.facing && keeps_heading_) mode.heading = heading_of(*query_.rules.facing);
  for (const Digit& digit : digits_) digit.set(mode, digit.rule->first_mode());
  return mode;
}

bool RuleTable::may_end_route(const Mode& mode) const {
  return may_end_run(mode) && (!query_.arrive || mode.heading == heading_of(*query_.arrive)) &&
         (!query_.has(Feature::ending_rule) ||
          std::all_of(digits_.begin(), digits_.end(),
                      [&](const Digit& digit) { return digit.rule->may_end_in(digit.of(mode)); }));
}

bool RuleTable::may_end(const Mode& mode) const {
  if (!cell_rules_.is_full(mode.bag)) return false;
  if (!query_.backward) return may_end_route(mode);
  return Mode{.heading = mode.heading, .run = mode.run, .custom = mode.custom} == first_mode();
}

bool RuleTable::has_only_steps() const {
  for (std::size_t move = 0; move < moves_.size(); ++move) {
    if (!is_in_steps(move)) return false;
  }
  return query_.classing_rule == nullptr;
}

ModeId RuleTable::number(const Mode& mode) {
  const auto [id, is_new] = modes_.add(mode);
  if (!is_new) return id;
  Mode plane = at_level(mode, 0);
  ModeRow row{nullptr, 0, 0, planes_.add(plane).first, level_of(mode), kAbsent};
  if (plane.run > query_.rules.min_run && !query_.backward) {
    plane.run = static_cast<std::uint32_t>(query_.rules.min_run);
    row.better_plane = planes_.add(plane).first;
  }
  rows_.push_back(row);
  return id;
}

std::uint32_t RuleTable::level_of(const Mode& mode) const {
  if (counts_breaks_) return mode.breaks;
  return counter_ ? static_cast<std::uint32_t>(counter_->of(mode)) : 0;
}

Mode RuleTable::at_level(Mode mode, std::uint32_t level) const {
  if (counts_breaks_) mode.breaks = level;
  if (counter_) counter_->set(mode, level);
  return mode;
}

bool RuleTable::spend_break(const Transition& move, Mode& mode) const {
  return move.ground == Ground::open || query_.has(Feature::unlimited_breaks) ||
         ++mode.breaks <= query_.rules.breaks;
}

std::optional<RuleTable::StepResult> RuleTable::outcome(StepResult before, std::uint32_t index,
                                                        int from_class, int to_class) const {
  workspace_.pass_time(1);
  const Transition& move = moves_[index];
  auto& [mode, cost, step_cost, gate, asked] = before;
  const Heading heading = mode.heading;
  const Cell way = cell_rules_.lattice().way_of(move.offset, move.lines == Lines::shifted);
  cost += move.fixed;
  const bool is_legal =
      spend_break(move, mode) &&
      steer(move, move.kind == MoveKind::step ? move.index : kNoHeading, mode, cost) &&
      apply_custom(move, {.to = way, .from_class = from_class, .to_class = to_class, .offset = way},
                   heading, true, before);
  return is_legal ? std::optional(before) : std::nullopt;
}

// The pairs of classes with one outcome are cut into rectangles: the classes left that agree on the
// classes entered.
std::vector<RuleTable::StepResult> RuleTable::outcomes(const Mode& before, std::uint32_t index) {
  const int classes = std::max(cell_rules_.classes().count, 1);
  const bool stays = moves_[index].kind == MoveKind::wait;
  std::vector<std::pair<StepResult, Gate>> found;
  const auto add = [](auto& all, const StepResult& after, Gate gate, std::uint64_t Gate::*same) {
    const auto twin = std::find_if(all.begin(), all.end(), [&](const auto& other) {
      return other.first.mode == after.mode && other.first.cost == after.cost &&
             other.first.step_cost == after.step_cost && other.second.*same == gate.*same;
    });
    if (twin == all.end()) return all.push_back({after, gate});
    twin->second = {twin->second.from | gate.from, twin->second.to | gate.to};
  };
  const std::uint64_t every_class = UINT64_MAX >> (64 - classes);
  const bool reads_from = stays || cell_rules_.classes().matter_when_left;
  for (int from = 0; from < (reads_from ? classes : 1); ++from) {
    std::vector<std::pair<StepResult, Gate>> row;
    for (int to = stays ? from : 0; to < (stays ? from + 1 : classes); ++to) {
      if (const std::optional<StepResult> after = outcome({before, 0}, index, from, to)) {
        add(row, *after,
            {reads_from ? std::uint64_t{1} << from : every_class,
             stays ? every_class : std::uint64_t{1} << to},
            &Gate::from);
      }
    }
    for (const auto& [after, gate] : row) add(found, after, gate, &Gate::to);
  }
  std::vector<StepResult> all;
  all.reserve(found.size());
  for (const auto& [after, gate] : found) {
    const bool is_open = gate == Gate{every_class, every_class};
    all.push_back({after.mode, after.cost, after.step_cost,
                   is_open ? nullptr : &(*transitions_.take<Gate>() = gate), after.asked});
  }
  return all;
}

// Whatever follows the wait could as well come before it, or else undoes it.
bool RuleTable::can_put_off(const Mode& mode, std::uint32_t wait, const StepResult& waited) const {
  for (std::uint32_t next = 0; next < moves_.size(); ++next) {
    const std::optional<StepResult> now = outcome(waited, next);
    if (!now || (moves_[next].kind == MoveKind::wait && now->mode == mode)) continue;
    std::optional<StepResult> later =
        moves_[next].kind == MoveKind::wait ? std::nullopt : outcome({mode, 0}, next);
    if (later) later = outcome(*later, wait);
    if (!later || later->mode != now->mode || later->cost > now->cost ||
        later->step_cost > now->step_cost)
      return false;
  }
  return true;
}

void RuleTable::land(Transition& move, const StepResult& outcome) {
  const auto ticks = [&](double cost) {
    return static_cast<std::uint32_t>(std::min<double>(cost * scale(), kMostTicks));
  };
  move.gate = outcome.gate;
  move.asked = outcome.asked;
  move.fixed = outcome.cost;
  move.per_cell += outcome.step_cost * length_of(move);
  move.fixed_ticks = ticks(move.fixed);
  move.ticks_per_cell = ticks(move.per_cell);
  move.mode = number(outcome.mode);
  move.plane = rows_[move.mode].plane;
  move.level = rows_[move.mode].level;
}

std::uint32_t RuleTable::copy_bagless_row(Mode mode, std::vector<Transition>& copy) {
  const Bag bag = std::exchange(mode.bag, {});
  const ModeRow bagless = row(number(mode));
  copy.assign(bagless.transitions, bagless.transitions + bagless.count);
  for (Transition& move : copy) {
    if (move.mode == kAbsent) continue;
    Mode after = modes_[move.mode];
    after.bag = bag;
    land(move, {after, move.fixed, 0, move.gate, move.asked});
  }
  return bagless.steps;
}

void RuleTable::make_row(ModeId id) {
  const Mode before = modes_[id];
  std::vector<Transition> row = moves_;
  std::uint32_t steps = 0;
  const auto enter = [&](std::uint32_t i, const StepResult& after) {
    if (row[i].kind == MoveKind::wait && puts_off_waits_ && can_put_off(before, i, after)) return;
    Transition& move = after.gate == nullptr ? row[i] : row.emplace_back(moves_[i]);
    land(move, after);
    if (move.kind == MoveKind::step && never_turns_back_)
      move.onward ^= (1U << opposite(i % headings_)) * (1 + (1U << headings_));
    if (after.gate == nullptr && is_in_steps(i)) steps |= 1U << i;
  };
  // No rule reads the bag, and asking about every class again for each bag would be slow.
  const bool is_copied = query_.classing_rule != nullptr && before.bag != Bag{} &&
                         !cell_rules_.is_dead_end(before.bag);
  if (is_copied) steps = copy_bagless_row(before, row);
  for (std::uint32_t i = 0; i < moves_.size() && !is_copied && !cell_rules_.is_dead_end(before.bag);
       ++i) {
    if (query_.classing_rule != nullptr) {
      for (const StepResult& after : outcomes(before, i)) enter(i, after);
    } else if (const std::optional<StepResult> after = outcome({before, 0}, i)) {
      enter(i, *after);
    }
  }
  if (steps == 0) std::erase_if(row, [](const Transition& move) { return move.mode == kAbsent; });
  auto* const kept = transitions_.take<Transition>(std::max<std::size_t>(row.size(), 1));
  std::copy(row.begin(), row.end(), kept);
  rows_[id].transitions = kept;
  rows_[id].count = static_cast<std::uint32_t>(row.size());
  rows_[id].steps = steps;
}

bool RuleTable::steer(const Transition& move, Heading heading, Mode& mode, double& cost) const {
  const Rules& rules = query_.rules;
  if (!keeps_heading_ || move.kind == MoveKind::wait) return true;
  if (folds_axes_) heading = std::min(heading, opposite(heading));

  const bool straight_on = heading == mode.heading;
  if (!straight_on && !may_end_run(mode)) return false;
  const bool turns = heading != kNoHeading && mode.heading != kNoHeading;

  const std::int64_t run = heading == kNoHeading ? 0 : straight_on ? mode.run + 1 : 1;
  if (run > rules.max_run || (rules.no_reverse && turns && heading == opposite(mode.heading)))
    return false;
  if (turns)
    cost += rules.turn_cost *
            (query_.has(Feature::hexagons)
                 ? sixths_between(mode.heading, heading, cell_rules_.lattice().shifts_rows())
                 : turns_between(mode.heading, heading));
  mode.heading = heading;
  mode.run = static_cast<std::uint32_t>(std::min(run, core::longest_counted_run(rules)));

  return true;
}

bool RuleTable::apply_custom(const Transition& move, Step step, Heading heading, bool tabled,
                             StepResult& outcome) const {
  Mode& mode = outcome.mode;
  step.breaks_wall = move.ground == Ground::wall;
  step.by_portal = move.kind == MoveKind::portal;
  const std::pair tabled_classes{step.from_class, step.to_class};
  for (std::size_t i = 0; i < digits_.size(); ++i) {
    const Digit& digit = digits_[i];
    if (digit.is_tabled != tabled) continue;
    step.own_move = move.rule == static_cast<int>(i);
    step.move = step.own_move ? move.index : -1;
    const auto class_at = [&](Cell cell) {
      return class_of(*digit.rule, digit.classes, query_.grid, cell);
    };
    std::tie(step.from_class, step.to_class) =
        tabled && digit.classes.count != 0 ? tabled_classes
                                           : std::pair{class_at(step.from), class_at(step.to)};
    step.heading = digit.sees_heading && heading != kNoHeading ? kOffsets[heading] : Cell{};
    const bool is_priced = digit.rule == query_.pricing_rule;
    if (is_priced)
      outcome.asked = {digit.of(mode), step.move, move.ground, step.by_portal, step.offset};
    Step shown = step;
    if (!tabled && !step.by_portal && digit.rule->is_the_same_everywhere())
      shown.to = moved(step.from, step.offset);
    const std::optional<Effect> effect =
        is_priced ? digit.rule->row_pricing()->outline(digit.of(mode), step)
                  : digit.rule->apply(digit.of(mode), shown);
    if (!effect) return false;
    validate_effect(*digit.rule, digit.modes, *effect);
    digit.set(mode, effect->mode);
    outcome.cost +=
        query_.custom_weight * (static_cast<double>(effect->extra_cost) + effect->real_cost);
    (move.kind == MoveKind::wait ? outcome.cost : outcome.step_cost) +=
        query_.custom_weight * static_cast<double>(effect->extra_step_cost);
  }
  return true;
}

std::optional<RuleTable::StepResult> RuleTable::ask(const Mode& mode, Heading heading,
                                                    const Transition& move, Cell from,
                                                    Cell to) const {
  workspace_.pass_time(1);
  StepResult after{mode};
  if (!apply_custom(move, {.from = from, .to = to, .offset = cell_rules_.way_of(move)}, heading,
                    false, after))
    return std::nullopt;
  if (after.step_cost != 0)
    after.cost += cell_rules_.on_slope(
        move, from, to, after.step_cost * length_of(move) * cell_rules_.ground(move, from, to), 0);
  return after;
}

bool RuleTable::jumps_raise_level() const {
  // Every level is tried, so there must be few.
  if (!counter_ || !counter_->is_tabled || counter_->modes > 4096 || counter_->sees_heading ||
      counter_->classes.count != 0 ||
      query_.features.has_any({Feature::refills, Feature::priced_rule}))
    return false;
  return std::all_of(moves_.begin(), moves_.end(), [&](const Transition& move) {
    if (move.kind != MoveKind::jump) return true;
    if (digits_[move.rule].weight != counter_->weight ||
        digits_[move.rule].rule != counter_->rule) {
      return false;
    }
    for (int level = 0; level < counter_->modes; ++level) {
      const Cell way = cell_rules_.way_of(move);
      const auto effect = counter_->rule->apply(
          level, {{}, way, true, move.ground == Ground::wall, {}, false, move.index, 0, 0, way});
      if (effect && effect->mode <= level) return false;
    }
    return true;
  });
}

double RuleTable::scale() const {
  const Rules& rules = query_.rules;
  return rules.average_costs ||
                 (rules.diagonal != Diagonal::none && std::fmod(rules.turn_cost, 2) != 0)
             ? 2
             : 1;
}

}  // namespace gridroute::detail
