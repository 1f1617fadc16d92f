#include "language/declared_rule.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/cells.hpp"
#include "core/costs.hpp"
#include "core/options.hpp"
#include "core/walk.hpp"
#include "language/dominance.hpp"
#include "text/wording.hpp"

namespace gridroute::language {
namespace {

/// With fewer levels than this, the vector kernels gain more than dominance would.
constexpr int kFewestLevels = 8;
constexpr std::int64_t kDearestMove = std::int64_t{1} << 52;
/// The core refuses a `step_cost` that could overflow on the longest route.
constexpr std::int64_t kMostCharged = 1 << 20;
constexpr Slots kOfTheMove = kBothCells | bit(kWay) | bit(kDr) | bit(kDc) | bit(kWall);

Slots varying_slots(const StateMachine& machine) {
  Slots varying = kOfTheMove;
  for (const Variable& variable : machine.variables) varying |= bit(variable.slot);
  return varying;
}

bool reads_cells(const std::optional<Expression>& part) {
  return part && (part->reads() & kBothCells) != 0;
}

bool has_own_cost(const DeclaredMove& move) {
  return (move.cost && move.by != By::portal) || move.is_run();
}

template <class Number>
Number price(const Expression& cost, const ValuesOf<Number>& values) {
  const Number value = result_of(cost, values);
  if (value >= 0 && value <= kDearestMove) return value;
  cost.fail("comes to " + text::decimal(static_cast<double>(value)) + ", and a cost is 0 to 2^52");
}

/// A built-in rule that no move of the file is subject to would be dropped in silence.
void require_rules_apply(const StateMachine& machine, const Rules& rules) {
  const auto has = [&](auto is_such) { return std::ranges::any_of(machine.moves, is_such); };
  const auto steps = std::ranges::count(machine.moves, By::step, &DeclaredMove::by);
  if (steps > 1 && (core::heading_matters(rules) || rules.diagonal != Diagonal::none))
    throw InputError("with diagonals or rules about headings, only one move may be by 'step'");
  if (rules.shape != CellShape::square && has([](const DeclaredMove& move) {
        return move.by == By::king || move.by == By::knight || move.by == By::jump;
      }))
    throw InputError("a move by 'king', 'knight' or 'jump' is for squares; with " +
                     core::mention("shape") + ", give its offsets");
  const Message steering = rules.turn_cost > 0           ? core::mention("turn-cost")
                           : rules.no_reverse            ? core::mention("no-reverse")
                           : rules.max_run != kUnlimited ? core::mention("max-run")
                           : rules.min_run > 1           ? core::mention("min-run")
                                                         : Message();
  if (steps == 0 && !steering.empty()) {
    throw InputError(
        std::string("only a move by 'step' has a heading and a run, and the file has none, so ") +
        steering + " cannot apply");
  }
  if (rules.step_cost != std::floor(rules.step_cost) && has(has_own_cost)) {
    throw InputError("a move of the file has a cost of its own, so " + core::mention("step-cost") +
                     " must be a whole number");
  }
  if ((rules.diagonal == Diagonal::octile || rules.diagonal == Diagonal::sixteen) &&
      has([](const DeclaredMove& move) {
        return move.is_run() || (move.by == By::step && move.cost);
      })) {
    throw InputError("a dash, a slide or a step with a cost of its own cannot go with an octile " +
                     core::mention("diagonal"));
  }
  if (rules.average_costs && !has([](const DeclaredMove& move) {
        return !has_own_cost(move) && !move.stays() && move.by != By::portal;
      })) {
    throw InputError("no move of the file pays the cost of a cell, so " +
                     core::mention("average-costs") + " cannot apply");
  }
}

/// The `step_cost` that no move pays less than. The core's heuristic rests on it.
std::int64_t common_cost(const StateMachine& machine, const Values& values, const Rules& rules,
                         const Grid& grid) {
  const auto step_cost = static_cast<std::int64_t>(rules.step_cost);
  if (std::ranges::none_of(machine.moves, has_own_cost)) return step_cost;
  std::int64_t least = kMostCharged;
  for (const DeclaredMove& move : machine.moves) {
    const std::optional<Expression>& cost = move.is_run() ? move.cost_per_cell : move.cost;
    if (move.by == By::portal) continue;
    // The core would multiply any part of an own cost by that of the cell.
    if (has_own_cost(move) &&
        (!cost || (cost->reads() & varying_slots(machine)) != 0 ||
         (!move.stays() && (core::has_costs(grid) || core::prices_steps(grid, rules)))))
      return 0;
    least = std::min(least,
                     cost ? static_cast<std::int64_t>(price(*cost, as_real(values))) : step_cost);
  }
  return least;
}

Obstacles obstacles_of(const DeclaredMove& move, Cell offset) {
  if (move.is_run()) return Obstacles::exits_and_corners;
  const bool leaps =
      move.by == By::jump || std::max(std::abs(offset.row), std::abs(offset.col)) != 1;
  return leaps || move.stays() ? Obstacles::none : Obstacles::exits;
}

[[noreturn]] void refuse_offsets() {
  throw LimitError("the moves have more than " + std::to_string(kMaxOffsets) + " offsets");
}

std::vector<Cell> offsets_within(std::int64_t length, const core::Lattice& lattice) {
  const auto rows = static_cast<int>(std::clamp<std::int64_t>(
      length, 0, lattice.wraps_rows() ? kMaxSide : lattice.size().row - 1));
  const auto cols = static_cast<int>(std::clamp<std::int64_t>(
      length, 0, lattice.wraps_cols() ? kMaxSide : lattice.size().col - 1));
  std::vector<Cell> offsets;
  for (int row = -rows; row <= rows; ++row) {
    for (int col = -cols; col <= cols; ++col) {
      if (row != 0 || col != 0) offsets.push_back({row, col});
      if (offsets.size() > kMaxOffsets) refuse_offsets();
    }
  }
  return offsets;
}

}  // namespace

std::shared_ptr<const DeclaredRule> DeclaredRule::add_to(
    Rules& rules, std::shared_ptr<const StateMachine> machine, const Values& values,
    const Setting& setting) {
  if (machine->moves.empty()) return nullptr;
  core::validate_rules(setting.grid, rules);
  require_rules_apply(*machine, rules);
  auto rule = std::make_shared<DeclaredRule>(rules, std::move(machine), values, setting);
  rules.custom.push_back(rule);
  return rule;
}

DeclaredRule::DeclaredRule(Rules& rules, std::shared_ptr<const StateMachine> machine,
                           const Values& values, const Setting& setting)
    : machine_(std::move(machine)),
      values_(values),
      lattice_(setting.grid, rules),
      step_cost_(static_cast<std::int64_t>(rules.step_cost)),
      charged_(common_cost(*machine_, values, rules, setting.grid)),
      may_break_(rules.breaks > 0) {
  list_moves(rules, setting.floor_rows);
  make_digits();
  sort_cells(setting);
  rules.step_cost += static_cast<double>(charged_ - step_cost_);
  if (portal_move_ >= 0 && machine_->moves[portal_move_].cost) rules.portal_cost = 0;
  find_dominance(rules, setting);
}

std::shared_ptr<const DeclaredRule> DeclaredRule::ending_anywhere() const {
  auto copy = std::make_shared<DeclaredRule>(*this);
  copy->ends_anywhere_ = true;
  return copy;
}

void DeclaredRule::list_moves(const Rules& rules, int floor_rows) {
  for (int index = 0; index < std::ssize(machine_->moves); ++index) {
    const DeclaredMove& move = machine_->moves[index];
    if (move.by == By::portal) {
      portal_move_ = index;
    } else if (move.by == By::step && step_move_ < 0) {
      step_move_ = index;
    } else if (move.is_run()) {
      add_run(index, rules);
    } else {
      for (const Cell offset : move.by == By::jump
                                   ? offsets_within((*move.length)(values_), lattice_)
                               : move.by == By::floor && floor_rows > 0
                                   ? std::vector<Cell>{{floor_rows, 0}, {-floor_rows, 0}}
                               : move.by == By::step || move.by == By::turn ? lattice_.sides()
                                                                            : move.offsets) {
        own_.push_back({index, offset});
      }
    }
    if (own_.size() > kMaxOffsets) refuse_offsets();
  }
}

void DeclaredRule::add_run(int move, const Rules& rules) {
  const DeclaredMove& run = machine_->moves[move];
  const std::int64_t length = run.length ? (*run.length)(values_) : kUnlimited;
  if (length < 1) return;
  std::vector<Cell> offsets = lattice_.sides();
  if (rules.diagonal != Diagonal::none)
    offsets.insert(offsets.end(), {{1, 1}, {-1, -1}, {1, -1}, {-1, 1}});
  for (const Cell offset : offsets) {
    const auto [rows, cols] = lattice_.size();
    const int side = lattice_.wraps()          ? kMaxStates
                     : lattice_.is_hexagonal() ? std::max(rows, cols)
                                               : std::min(offset.row != 0 ? rows : kMaxSide,
                                                          offset.col != 0 ? cols : kMaxSide);
    const auto phase = static_cast<int>(phases_.size());
    phases_.push_back({move, offset, length < side - 1 ? static_cast<int>(length) : 0,
                       run.goes_on ? std::optional(run.goes_on->only_about(kTo)) : std::nullopt});
    if (side == 1) continue;
    const Ahead onward = run.by == By::slide ? Ahead::clear : Ahead::any;
    own_.push_back({move, offset, phase, false, run.by == By::slide ? Ahead::blocked : Ahead::any});
    if (run.by == By::slide && run.goes_on) own_.push_back({move, offset, phase, false, onward});
    if (length > 1) own_.push_back({move, offset, phase, true, onward});
  }
}

void DeclaredRule::sort_cells(const Setting& setting) {
  const bool has_readers = (machine_->reads & kBothCells) != 0;
  if (has_readers) sorts_ = CellSorts(*machine_, setting.grid, setting.written, setting.limits);
  if (machine_->has_fractions || sorts_.has_fractions()) real_values_ = as_real(values_);
  std::vector<const Expression*> readers;
  for (const DeclaredMove& move : machine_->moves) {
    for (const auto* part : {&move.when, &move.goes_on, &move.cost, &move.cost_per_cell}) {
      if (*part) readers.push_back(&**part);
    }
    for (const auto& set : move.sets) readers.push_back(&set.second);
    for (const auto* cost : {&move.cost, &move.cost_per_cell}) {
      has_real_costs_ |=
          *cost && ((*cost)->has_fraction() ||
                    (sorts_.has_fractions() && ((*cost)->reads() & kBothCells) != 0));
    }
  }
  if (!has_readers) return;
  std::vector<Lookout> lookouts;
  for (Phase& phase : std::span(phases_).subspan(1)) {
    const DeclaredMove& move = machine_->moves[phase.move];
    if (phase.sets_out) readers.push_back(&*phase.sets_out);
    if (move.by != By::slide || !move.goes_on || (move.goes_on->reads() & bit(kTo)) == 0) continue;
    phase.halt = std::uint64_t{1} << lookouts.size();
    lookouts.push_back({&*move.goes_on, phase.offset});
  }
  const Slots fixed = ~varying_slots(*machine_);
  real_values_ ? sorts_.sort(readers, lookouts, lattice_, *real_values_, fixed, setting.limits)
               : sorts_.sort(readers, lookouts, lattice_, values_, fixed, setting.limits);
}

void DeclaredRule::make_digits() {
  const auto add = [&](std::int64_t least, std::int64_t most) {
    const double size = static_cast<double>(most) - static_cast<double>(least) + 1;
    if (size * modes_ > kMaxStates) {
      throw LimitError("the state has more than " + std::to_string(kMaxStates) +
                       " values; use fewer variables, or smaller ones");
    }
    modes_ *= digits_.emplace_back(Digit{least, static_cast<int>(most - least + 1)}).size;
  };
  for (const Variable& variable : machine_->variables) {
    const std::int64_t least = variable.least(values_);
    const std::int64_t most = variable.most(values_);
    if (most < least) variable.most.fail("leaves " + variable.name + " no value");
    add(least, most);
    for (const auto* end : {&variable.start, &variable.end}) {
      if (!*end || with(0, digits_.back(), (**end)(values_)) >= 0) continue;
      (*end)->fail("comes to " + std::to_string((**end)(values_)) + ", and " + variable.name +
                   " is " + std::to_string(least) + " to " + std::to_string(most));
    }
  }
  int longest = 1;
  for (const Phase& phase : phases_) longest = std::max(longest, phase.length - 1);
  add(0, std::ssize(phases_) - 1);
  add(0, longest - 1);
  arrange(digits_.size() - 1, false);
}

void DeclaredRule::arrange(std::size_t lowest, bool is_reversed) {
  int weight = digits_[lowest].size;
  for (Digit& digit : digits_) {
    const bool is_lowest = &digit == &digits_[lowest];
    digit.is_reversed = is_lowest && is_reversed;
    digit.weight = is_lowest ? 1 : std::exchange(weight, weight * digit.size);
  }
}

void DeclaredRule::find_dominance(const Rules& rules, const Setting& setting) {
  // A dash that has gone less far can do all that a longer one can.
  if (digits_.back().size >= kFewestLevels) {
    levels_ = digits_.back().size;
    return;
  }
  for (std::size_t index = 0; index < machine_->variables.size(); ++index) {
    const int size = digits_[index].size;
    if (size < (size == modes_ ? 2 : kFewestLevels)) continue;
    for (const bool is_reversed : {false, true}) {
      arrange(index, is_reversed);
      const Dominance found =
          check_dominance(*this, size, rules, setting.grid, portal_move_ >= 0, setting.limits);
      lower_is_better_ = found == Dominance::spent && size == modes_;
      if (lower_is_better_ || (found != Dominance::none && size >= kFewestLevels)) levels_ = size;
      if (levels_ > 1) return;
    }
  }
  arrange(0, false);
}

int DeclaredRule::with(int mode, const Digit& digit, std::int64_t value) {
  if (mode < 0 || value < digit.least || value > digit.least + (digit.size - 1)) return -1;
  const auto place = static_cast<int>(value - digit.least);
  return mode +
         ((digit.is_reversed ? digit.size - 1 - place : place) - digit.of(mode)) * digit.weight;
}

std::vector<Move> DeclaredRule::moves() const {
  std::vector<Move> moves;
  moves.reserve(own_.size());
  for (const OwnMove& own : own_) {
    const DeclaredMove& move = machine_->moves[own.move];
    moves.push_back(move.stays() ? Move{}
                                 : Move{own.offset.row, own.offset.col,
                                        obstacles_of(move, own.offset), own.ahead});
  }
  return moves;
}

int DeclaredRule::first_mode() const {
  int mode = 0;
  for (std::size_t index = 0; const Variable& variable : machine_->variables) {
    const Digit& digit = digits_[index++];
    mode = with(mode, digit, variable.start ? (*variable.start)(values_) : digit.least);
  }
  return mode;
}

bool DeclaredRule::may_end_in(int mode) const {
  for (std::size_t index = 0; const Variable& variable : machine_->variables) {
    const Digit& digit = digits_[index++];
    if (variable.end && digit.value(mode) != (*variable.end)(values_)) return false;
  }
  return ends_anywhere_ || is_at_rest(mode);
}

template <class Number>
int DeclaredRule::after_sets(int mode, const DeclaredMove& move,
                             const ValuesOf<Number>& values) const {
  for (const auto& [variable, expression] : move.sets) {
    const Number value = result_of(expression, values);
    if constexpr (std::is_same_v<Number, double>) {
      if (std::abs(value) >= 0x1p63) return -1;
      if (value != std::floor(value))
        expression.fail("comes to " + text::decimal(value) + ", and a variable is a whole number");
    }
    mode = with(mode, digits_[variable], static_cast<std::int64_t>(value));
  }
  return mode;
}

template <class Number>
bool DeclaredRule::halts(const Step& step, const Phase& phase, ValuesOf<Number> values) const {
  const std::optional<Expression>& goes_on = machine_->moves[phase.move].goes_on;
  if (!goes_on) return false;
  const CellSort here = sorts_.of(step.to, step.to_class);
  if (phase.halt != 0 && sorts_.fit_table()) return (here.halts & phase.halt) != 0;
  const Cell next = lattice_.moved(step.to, phase.offset);
  set_move(values, phase.offset, here.value, phase.halt != 0 ? sorts_.of(next, 0).value : 0);
  return result_of(*goes_on, values) == 0;
}

int DeclaredRule::after_cell(int mode, const OwnMove& own) const {
  const int length = own.goes_on ? phases_[own.phase].length : 0;
  const int gone = length != 0 && !is_at_rest(mode) ? digits_.back().of(mode) + 1 : 0;
  if (length != 0 && gone + 1 >= length) return -1;
  return with(with(mode, phase_digit(), own.goes_on ? own.phase : 0), digits_.back(), gone);
}

template <class Number>
std::optional<Effect> DeclaredRule::effect_of(int mode, const Step& step, const OwnMove& own,
                                              ValuesOf<Number> values, bool is_outline) const {
  const DeclaredMove& move = machine_->moves[own.move];
  const Phase& phase = phases_[own.phase];
  const bool begins = is_at_rest(mode);
  set_move(values, own.offset, is_outline ? 0 : sorts_.of(step.from, step.from_class).value,
           is_outline ? 0 : sorts_.of(step.to, step.to_class).value);
  set_state(values, mode, step);
  // A slide has looked ahead already.
  const std::optional<Expression>& enters = begins ? phase.sets_out : move.goes_on;
  if (enters && (begins || move.by == By::dash) && result_of(*enters, values) == 0)
    return std::nullopt;
  const auto counts = [&](const std::optional<Expression>& part) {
    return part && !(is_outline && reads_cells(part));
  };
  if (begins && counts(move.when) && result_of(*move.when, values) == 0) return std::nullopt;
  int next = begins ? after_sets(mode, move, values) : mode;
  if (next < 0 || (own.ahead == Ahead::clear && halts(step, phase, values) == own.goes_on))
    return std::nullopt;
  next = after_cell(next, own);
  if (next < 0) return std::nullopt;
  if (!step.by_portal && !has_own_cost(move)) return Effect{next, 0, step_cost_ - charged_};

  Number cost = move.cost_per_cell ? price(*move.cost_per_cell, values) : 0;
  if (begins)
    cost += counts(move.cost) ? price(*move.cost, values)
                              : static_cast<Number>(step.by_portal || move.cost ? 0 : step_cost_);
  const auto whole = static_cast<std::int64_t>(cost);
  return Effect{next, whole - (step.by_portal ? 0 : charged_), 0,
                static_cast<double>(cost - static_cast<Number>(whole))};
}

template <class Number>
void DeclaredRule::set_state(ValuesOf<Number>& values, int mode, const Step& step) const {
  values[kWall] = step.breaks_wall ? 1 : 0;
  for (std::size_t index = 0; const Variable& variable : machine_->variables) {
    values[variable.slot] = static_cast<Number>(digits_[index++].value(mode));
  }
}

DeclaredRule::OwnMove DeclaredRule::own_move_of(const Step& step) const {
  if (step.own_move) return own_[step.move];
  return step.by_portal ? OwnMove{portal_move_} : OwnMove{step_move_, step.offset};
}

std::optional<Effect> DeclaredRule::effect_of(int mode, const Step& step, bool is_outline) const {
  const OwnMove own = own_move_of(step);
  if (!is_at_rest(mode) && phase_digit().of(mode) != own.phase) return std::nullopt;
  if (own.move < 0) return step.by_portal ? std::optional(Effect{mode}) : std::nullopt;
  return real_values_ ? effect_of(mode, step, own, *real_values_, is_outline)
                      : effect_of(mode, step, own, values_, is_outline);
}

const core::RowPricing* DeclaredRule::row_pricing() const {
  const auto leads_by_cells = [](const DeclaredMove& move) {
    return reads_cells(move.cost_per_cell) || move.goes_on ||
           std::ranges::any_of(
               move.sets, [](const auto& set) { return (set.second.reads() & kBothCells) != 0; });
  };
  return sorts_.fit_table() || std::ranges::any_of(machine_->moves, leads_by_cells) ? nullptr
                                                                                    : this;
}

std::optional<Effect> DeclaredRule::outline(int mode, const Step& step) const {
  try {
    return effect_of(mode, step, true);
  } catch (const InputError&) {
    // It is a fault only where the cells allow the move, and `surcharges` will then say so.
    has_faulty_outline_->store(true);
    return Effect{mode};
  }
}

void DeclaredRule::surcharges(int mode, Step first, std::span<double> costs) const {
  const OwnMove own = own_move_of(first);
  std::ranges::fill(costs, 0);
  if (own.move < 0) return;
  const DeclaredMove& move = machine_->moves[own.move];
  const bool begins = is_at_rest(mode);
  RealValues values = real_values_ ? *real_values_ : as_real(values_);
  set_move(values, own.offset, 0, 0);
  set_state(values, mode, first);
  std::array<double, Expression::kMostAtOnce> from;
  std::array<double, Expression::kMostAtOnce> to;
  std::array<double, Expression::kMostAtOnce> allowed;
  allowed.fill(1);
  for (const auto& [cell, row] : {std::pair(first.from, &from), {first.to, &to}}) {
    sorts_.read_values(cell, {row->data(), costs.size()});
    std::fill(row->begin() + std::ssize(costs), row->end(), row->front());
  }
  const auto works_out = [&](const std::optional<Expression>& part, std::span<double> results) {
    return !begins || !reads_cells(part) ||
           part->for_cells(values, from.data(), to.data(), results);
  };
  bool is_sound = works_out(move.when, allowed) && works_out(move.cost, costs);
  for (std::size_t i = 0; i < costs.size(); ++i) {
    if (allowed[i] == 0) costs[i] = kInfinity;
    is_sound &= costs[i] >= 0;
  }
  if (is_sound && !has_faulty_outline_->load(std::memory_order_relaxed)) return;
  for (double& cost : costs) {
    const bool is_allowed = apply(mode, first).has_value();
    set_move(values, own.offset, sorts_.of(first.from, 0).value, sorts_.of(first.to, 0).value);
    cost = !is_allowed ? kInfinity : begins && reads_cells(move.cost) ? move.cost->real(values) : 0;
    ++first.from.col;
    ++first.to.col;
  }
}

std::optional<Effect> DeclaredRule::apply(int mode, const Step& step) const {
  try {
    return effect_of(mode, step, false);
  } catch (const InputError&) {
    // The table also asks about cells on which the walker cannot be, whatever their numbers.
    const auto holds = [&](Cell cell, int its_class, bool may_be_wall) {
      const Terrain terrain = sorts_.of(cell, its_class).terrain;
      return terrain == Terrain::open || (terrain == Terrain::wall && may_be_wall && may_break_);
    };
    const bool stays = step.offset == Cell{} && !step.by_portal;
    if (holds(step.from, step.from_class, true) &&
        holds(step.to, step.to_class, step.breaks_wall || stays) &&
        (may_break_ || !step.breaks_wall))
      throw;
    return std::nullopt;
  }
}

std::string DeclaredRule::describe(int mode) const {
  std::string text;
  const auto add = [&](const std::string& part) { text += (text.empty() ? "" : ", ") + part; };
  for (std::size_t index = 0; const Variable& variable : machine_->variables) {
    add(variable.name + " = " + std::to_string(digits_[index++].value(mode)));
  }
  if (const int index = phase_digit().of(mode); index != 0) {
    const Phase& phase = phases_[index];
    const auto [rows, cols] = phase.offset;
    add(machine_->moves[phase.move].name +
        (rows > 0   ? " down"
         : rows < 0 ? " up"
                    : "") +
        (cols > 0   ? " right"
         : cols < 0 ? " left"
                    : "") +
        (phase.length != 0 ? " " + std::to_string(digits_.back().of(mode) + 1) : ""));
  }
  return text.empty() ? "at rest" : text;
}

}  // namespace gridroute::language
