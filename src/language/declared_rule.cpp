#include "language/declared_rule.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/cells.hpp"
#include "core/costs.hpp"
#include "core/walk.hpp"
#include "language/dominance.hpp"
#include "language/rules_that_apply.hpp"
#include "text/wording.hpp"

namespace gridroute::language {
namespace {

/// With fewer levels than this, the vector kernels gain more than dominance would.
constexpr int kFewestLevels = 8;
/// The core refuses a `step_cost` that could overflow on the longest route.
constexpr std::int64_t kMostCharged = 1 << 20;
Slots varying_slots(const StateMachine& machine) {
  Slots varying = kOfTheMove;
  for (const Variable& variable : machine.variables) varying |= bit(variable.slot);
  return varying;
}

bool reads_cells(const std::optional<Expression>& part) {
  return part && (part->reads() & kBothCells) != 0;
}

/// Calls `visit(expression)` for each of a move's.
template <class Move, class Visit>
void for_each_part(Move& move, Visit visit) {
  for (auto* part : {&move.when, &move.goes_on, &move.cost, &move.cost_per_cell}) {
    if (*part) visit(**part);
  }
  for (auto& set : move.sets) visit(set.second);
}

std::shared_ptr<const StateMachine> settled(std::shared_ptr<const StateMachine> machine,
                                            const Values& values, const World* world) {
  if ((machine->reads & (kAnyCell | kPlaces | bit(kTime))) == 0) return machine;
  auto copy = std::make_shared<StateMachine>(*machine);
  const auto settle = [&](Expression& part) {
    part = part.settled(values, ~varying_slots(*machine), world);
  };
  for (DeclaredMove& move : copy->moves) for_each_part(move, settle);
  if (copy->end) settle(*copy->end);
  return copy;
}

/// The `step_cost` that no move pays less than. The core's heuristic rests on it.
std::int64_t common_cost(const StateMachine& machine, const Values& values, const Rules& rules,
                         const Grid& grid, const World* world) {
  const auto step_cost = static_cast<std::int64_t>(rules.step_cost);
  if (std::ranges::none_of(machine.moves, &DeclaredMove::has_own_cost)) return step_cost;
  std::int64_t least = kMostCharged;
  for (const DeclaredMove& move : machine.moves) {
    const std::optional<Expression>& cost = move.is_run() ? move.cost_per_cell : move.cost;
    if (move.by == By::portal) continue;
    // The core would multiply any part of an own cost by that of the cell.
    if (move.has_own_cost() &&
        (!cost || (cost->reads() & varying_slots(machine)) != 0 ||
         (!move.stays() && (core::has_costs(grid) || core::prices_steps(grid, rules)))))
      return 0;
    least = std::min(
        least, cost ? static_cast<std::int64_t>(price(*cost, as_real(values), world)) : step_cost);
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
  require_rules_apply(*machine, rules, setting.grid);
  auto rule = std::make_shared<DeclaredRule>(rules, std::move(machine), values, setting);
  rules.custom.push_back(rule);
  return rule;
}

DeclaredRule::DeclaredRule(Rules& rules, std::shared_ptr<const StateMachine> machine,
                           const Values& values, const Setting& setting)
    : world_(setting.world),
      machine_(settled(std::move(machine), values, world_.get())),
      values_(values),
      lattice_(setting.grid, rules),
      step_cost_(static_cast<std::int64_t>(rules.step_cost)),
      charged_(common_cost(*machine_, values, rules, setting.grid, world_.get())),
      break_cost_(static_cast<std::int64_t>(rules.break_cost)),
      may_break_(rules.breaks > 0) {
  if (!machine_->pieces.empty()) pieces_.emplace(machine_->pieces, values, *world_);
  list_moves(rules, setting.floor_rows);
  make_digits(setting);
  sort_cells(setting);
  rules.step_cost += static_cast<double>(charged_ - step_cost_);
  if (portal_move_ >= 0 && machine_->moves[portal_move_].cost) rules.portal_cost = 0;
  portal_cost_ = static_cast<std::int64_t>(rules.portal_cost);
  find_dominance(rules, setting);
  for (const Cell start : ended_ < 0 ? std::span<const Cell>() : setting.starts) {
    if (!finished_start_ && meets_end(first_mode(), start) &&
        may_end_in(with(first_mode(), digits_[ended_], 1)))
      finished_start_ = start;
  }
  if (finished_start_) digits_[ended_].start = 1;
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
  if (!pieces_ || !pieces_->move_alone()) return;
  std::vector<OwnMove> held_up;
  for (const Cell side : step_move_ < 0 ? std::vector<Cell>() : lattice_.sides())
    held_up.push_back({step_move_, side});
  for (const OwnMove& own : own_) {
    if (!own.goes_on && !machine_->moves[own.move].stays() && own.offset != Cell{})
      held_up.push_back({own.move, own.offset});
  }
  for (OwnMove& own : held_up) own.holds_still = true;
  own_.insert(own_.end(), held_up.begin(), held_up.end());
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
    phases_.push_back(
        {move, offset, length < side - 1 ? static_cast<int>(length) : 0,
         run.goes_on ? std::optional(run.goes_on->only_about(kCellEntered)) : std::nullopt});
    if (side == 1) continue;
    if (pieces_) {
      // The whole slide is worked out as it begins, and the walker then counts its cells down.
      phases_.back().length = side;
      own_.insert(own_.end(), {{move, offset, phase, false}, {move, offset, phase, true}});
      continue;
    }
    const Ahead onward = run.by == By::slide ? Ahead::clear : Ahead::any;
    own_.push_back({move, offset, phase, false, run.by == By::slide ? Ahead::blocked : Ahead::any});
    if (run.by == By::slide && run.goes_on) own_.push_back({move, offset, phase, false, onward});
    if (length > 1) own_.push_back({move, offset, phase, true, onward});
  }
}

void DeclaredRule::sort_cells(const Setting& setting) {
  const bool has_fractions = world_ != nullptr && world_->has_fractions;
  if (machine_->has_fractions || has_fractions) real_values_ = as_real(values_);
  std::vector<const Expression*> readers;
  for (const DeclaredMove& move : machine_->moves) {
    for_each_part(move,
                  [&](const Expression& part) { reads_ |= readers.emplace_back(&part)->reads(); });
    for (const auto* cost : {&move.cost, &move.cost_per_cell}) {
      has_real_costs_ |= *cost && ((*cost)->has_fraction() ||
                                   (has_fractions && ((*cost)->reads() & kOfTheMap) != 0));
    }
  }
  if (time_ >= 0 && has_real_costs_) throw InputError("'time' needs whole costs");
  const bool is_free = pieces_ || time_ >= 0 || ended_ >= 0;
  if (is_free || (reads_ & kBothCells) != 0) sorts_ = CellSorts(world_);
  if (is_free || (reads_ & kBothCells) == 0) return;

  std::vector<Lookout> lookouts;
  for (Phase& phase : std::span(phases_).subspan(1)) {
    const DeclaredMove& move = machine_->moves[phase.move];
    if (phase.sets_out) readers.push_back(&*phase.sets_out);
    if (move.by != By::slide || !move.goes_on || (move.goes_on->reads() & kCellEntered) == 0)
      continue;
    phase.halt = std::uint64_t{1} << lookouts.size();
    lookouts.push_back({&*move.goes_on, phase.offset});
  }
  const Slots fixed = ~varying_slots(*machine_);
  real_values_ ? sorts_.sort(readers, lookouts, lattice_, *real_values_, fixed, setting.limits)
               : sorts_.sort(readers, lookouts, lattice_, values_, fixed, setting.limits);
  // A table of many modes for each of many places takes longer to make than the search.
  const double classes = cell_classes().count;
  if ((reads_ & kPlaces) != 0 && modes_ * classes * ((reads_ & kCellLeft) != 0 ? classes : 1) >
                                     4096 + static_cast<double>(world_->size()))
    sorts_ = CellSorts(world_);
}

void DeclaredRule::make_digits(const Setting& setting) {
  const bool is_free = pieces_ || (machine_->reads & bit(kTime)) != 0;
  const auto add = [&](std::int64_t least, std::int64_t most) -> Digit& {
    const double size = static_cast<double>(most) - static_cast<double>(least) + 1;
    if (const int limit = is_free ? kMaxFreeStates : kMaxStates; size * modes_ > limit) {
      throw LimitError("the state has more than " + std::to_string(limit) + " values" +
                       (time_ >= 0 ? ", with each time until the moves repeat" : "") +
                       "; use fewer variables, or smaller ones");
    }
    modes_ *= digits_
                  .emplace_back(Digit{
                      .least = least, .size = static_cast<int>(most - least + 1), .start = least})
                  .size;
    return digits_.back();
  };
  const auto number = [&](const Expression& expression) {
    return worked_out(expression, values_, world_.get());
  };
  for (std::size_t piece = 0; const Variable& variable : machine_->variables) {
    using Role = Variable::Role;
    const auto index = static_cast<int>(digits_.size());
    if (variable.role == Role::piece_row) {
      add(world_->first, world_->first + setting.grid.rows() - 1).start +=
          setting.pieces[piece].row;
    } else if (variable.role == Role::piece_col) {
      add(world_->first, world_->first + setting.grid.cols() - 1).start +=
          setting.pieces[piece++].col;
    } else if (variable.role == Role::time) {
      const auto [conditions, own, others] = trends_in(time_ = index);
      period_ = common_period(conditions.period, others.period);
      add(0, number_of<std::int64_t>(std::max(conditions.from, others.from) +
                                     static_cast<double>(period_) - 1));
    } else if (variable.role == Role::ended && setting.starts.empty()) {
      add(0, 0);
    } else if (variable.role == Role::ended) {
      add(0, 1);
      ended_ = index;
    } else {
      const std::int64_t least = number(variable.least);
      const std::int64_t most = number(variable.most);
      if (most < least) variable.most.fail("leaves " + variable.name + " no value");
      Digit& digit = add(least, most);
      const auto value = [&](const Expression& given) {
        if (number(given) >= least && number(given) <= most) return number(given);
        given.fail("comes to " + std::to_string(number(given)) + ", and " + variable.name + " is " +
                   std::to_string(least) + " to " + std::to_string(most));
      };
      if (variable.start) digit.start = value(*variable.start);
      if (variable.end) digit.end = value(*variable.end);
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

DeclaredRule::Trends DeclaredRule::trends_in(std::size_t variable) const {
  Courses names;
  for (std::size_t slot = 0; slot < names.size(); ++slot)
    names[slot].least = names[slot].most = static_cast<double>(values_[slot]);
  double longest = 1;
  for (const OwnMove& own : own_)
    longest = std::max<double>({longest, std::fabs(own.offset.row), std::fabs(own.offset.col)});
  names[kDr] = names[kDc] = {-longest, longest};
  names[kWay] = {0, 4};
  names[kWall] = names[kPushes] = {0, 1};
  names[kFrom] = names[kTo] = course_of_cells(*world_);
  names[kRow] = names[kToRow] = {0, static_cast<double>(world_->grid.rows())};
  names[kCol] = names[kToCol] = {0, static_cast<double>(world_->grid.cols())};
  for (std::size_t index = 0; index < std::min(digits_.size(), machine_->variables.size());
       ++index) {
    const auto least = static_cast<double>(digits_[index].least);
    names[machine_->variables[index].slot] = {least, least + digits_[index].size - 1};
  }
  const int slot = machine_->variables[variable].slot;
  if (slot == kTime) names[kTime] = {.rise = 1};
  names[slot].trend = kRises;

  Trends trends;
  const auto add = [&](Course& all, const Expression& part, bool is_condition) {
    const Course one = course_of(part, is_condition, names, *world_);
    all = {std::min(all.least, one.least),
           std::max(all.most, one.most),
           std::max(all.from, one.from),
           0,
           common_period(all.period, one.period),
           all.may_be_endless || one.may_be_endless,
           false,
           all.trend | one.trend};
  };
  for (const DeclaredMove& move : machine_->moves) {
    if (move.when) add(trends.conditions, *move.when, true);
    for (const auto* cost : {&move.cost, &move.cost_per_cell}) {
      if (*cost) add(trends.others, **cost, false);
    }
    for (const auto& [changed, value] : move.sets)
      add(std::cmp_equal(changed, variable) ? trends.own : trends.others, value, false);
  }
  if (machine_->end) add(trends.others, *machine_->end, true);
  return trends;
}

void DeclaredRule::find_trends() {
  const auto counts_down = [&](std::size_t index, bool is_reversed) {
    arrange(index, is_reversed);
    levels_ = digits_[index].size;
  };
  if (time_ >= 0 && period_ == 1) {
    const auto [conditions, own, others] = trends_in(time_);
    paces_ = others.trend == kFlat && conditions.trend == kRises;
    if (others.trend == kFlat && (conditions.trend & kRises) == 0) return counts_down(time_, false);
    if (paces_) return arrange(time_, false);
  }
  for (std::size_t index = 0; index < machine_->variables.size(); ++index) {
    const Digit& digit = digits_[index];
    if (machine_->variables[index].role != Variable::Role::declared || digit.end ||
        digit.size < kFewestLevels)
      continue;
    const auto [conditions, own, others] = trends_in(index);
    if (others.trend != kFlat || (own.trend & kFalls) != 0 || own.may_be_endless ||
        (reads_ & bit(kTime)) != 0)
      continue;
    // The better value must never be the one to leave the range.
    if ((conditions.trend & kFalls) == 0 &&
        own.most < static_cast<double>(digit.least + digit.size))
      return counts_down(index, true);
    if ((conditions.trend & kRises) == 0 && own.least >= static_cast<double>(digit.least))
      return counts_down(index, false);
  }
}

void DeclaredRule::find_dominance(const Rules& rules, const Setting& setting) {
  if (!sorts_.fit_table() && row_pricing() == nullptr) find_trends();
  if (levels_ > 1 || paces_ || pieces_) return;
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
    moves.push_back(
        move.stays() || own.holds_still
            ? Move{}
            : Move{own.offset.row, own.offset.col, obstacles_of(move, own.offset), own.ahead});
  }
  return moves;
}

int DeclaredRule::first_mode() const {
  int mode = 0;
  for (const Digit& digit : variables()) mode = with(mode, digit, digit.start);
  return mode;
}

bool DeclaredRule::may_end_in(int mode) const {
  for (const Digit& digit : variables()) {
    if (digit.end && digit.value(mode) != *digit.end) return false;
  }
  return ends_anywhere_ || (is_at_rest(mode) && (ended_ < 0 || digits_[ended_].of(mode) == 1));
}

bool DeclaredRule::meets_end(int mode, Cell cell) const {
  const auto holds = [&](auto values) {
    world_->stand_on(cell, values);
    set_state(values, mode, {});
    return result_of(machine_->end.value(), values, world_.get()) != 0;
  };
  return real_values_ ? holds(*real_values_) : holds(values_);
}

Effect DeclaredRule::completed(Effect effect, int before, const Step& step) const {
  if (time_ >= 0) {
    const double ground = step.by_portal          ? 0
                          : step.offset == Cell{} ? 1
                                                  : world_->grid.cost(step.to);
    const std::int64_t taken =
        number_of<std::int64_t>(static_cast<double>(charged_ + effect.extra_step_cost) * ground) +
        effect.extra_cost + (step.breaks_wall ? break_cost_ : 0) +
        (step.by_portal ? portal_cost_ : 0);
    effect.mode = with(effect.mode, digits_[time_], like_time(digits_[time_].of(before) + taken));
  }
  if (ended_ >= 0)
    effect.mode = with(effect.mode, digits_[ended_],
                       is_at_rest(effect.mode) && meets_end(effect.mode, step.to) ? 1 : 0);
  return effect;
}

std::vector<core::Declared::Piece> DeclaredRule::pieces(int mode) const {
  std::vector<Piece> all;
  all.reserve(machine_->pieces.size());
  for (const MovingPiece& piece : machine_->pieces)
    all.push_back(
        {piece.name, {digits_[piece.variable].of(mode), digits_[piece.variable + 1].of(mode)}});
  return all;
}

template <class Number>
int DeclaredRule::after_pieces(int mode, const Step& step, const OwnMove& own,
                               ValuesOf<Number>& values) const {
  const DeclaredMove& move = machine_->moves[own.move];
  if (move.stays() || own.offset == Cell{}) return mode;
  int cells = digits_.back().of(mode) + 1;
  if (is_at_rest(mode)) {
    Pieces::Places places{step.from};
    for (std::size_t nth = 1; const MovingPiece& piece : machine_->pieces)
      places[nth++] = {digits_[piece.variable].of(mode), digits_[piece.variable + 1].of(mode)};
    const auto goes_on = [&](Cell from, Cell to, bool is_first) {
      if (!move.goes_on) return true;
      ValuesOf<Number> there = values;
      set_move(there, own.offset, sorts_.of(from, 0), sorts_.of(to, 0));
      const auto phase =
          std::ranges::find(phases_.begin() + 1, phases_.end(), own.move, &Phase::move);
      return result_of(is_first ? phase->sets_out.value() : *move.goes_on, there, world_.get()) !=
             0;
    };
    const Pieces& all = pieces_.value();
    if (step.breaks_wall ||
        !(move.is_run() ? all.slide(places, own.offset, goes_on) : all.step(places, own.offset)))
      return -1;
    const int before = mode;
    for (std::size_t nth = 1; const MovingPiece& piece : machine_->pieces) {
      mode = with(mode, digits_[piece.variable], places[nth].row + world_->first);
      mode = with(mode, digits_[piece.variable + 1], places[nth++].col + world_->first);
    }
    values[kPushes] = mode != before ? 1 : 0;
    cells = move.is_run() ? core::manhattan(step.from, places[0]) : places[0] != step.from ? 1 : 0;
  }
  if ((cells == 0) != own.holds_still || (cells > 1) != own.goes_on) return -1;
  return with(with(mode, phase_digit(), own.goes_on ? own.phase : 0), digits_.back(),
              std::max(cells - 2, 0));
}

template <class Number>
int DeclaredRule::after_sets(int mode, const DeclaredMove& move,
                             const ValuesOf<Number>& values) const {
  for (const auto& [variable, expression] : move.sets) {
    const Number value = result_of(expression, values, world_.get());
    if constexpr (std::is_same_v<Number, double>) {
      if (std::abs(value) >= 0x1p63) return -1;
      if (value != std::floor(value))
        expression.fail("comes to " + text::decimal(value) + ", and a variable is a whole number");
    }
    mode = with(mode, digits_[variable], static_cast<std::int64_t>(value));
  }
  return mode;
}

template int DeclaredRule::after_sets(int, const DeclaredMove&, const Values&) const;

template <class Number>
bool DeclaredRule::halts(const Step& step, const Phase& phase, ValuesOf<Number> values) const {
  const std::optional<Expression>& goes_on = machine_->moves[phase.move].goes_on;
  if (!goes_on) return false;
  const CellSort here = sorts_.of(step.to, step.to_class);
  if (phase.halt != 0 && sorts_.fit_table()) return (here.halts & phase.halt) != 0;
  const Cell next = lattice_.moved(step.to, phase.offset);
  set_move(values, phase.offset, here, phase.halt != 0 ? sorts_.of(next, 0) : here);
  return result_of(*goes_on, values, world_.get()) == 0;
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
  const World* const world = world_.get();
  set_move(values, own.offset, is_outline ? CellSort{} : sorts_.of(step.from, step.from_class),
           is_outline ? CellSort{} : sorts_.of(step.to, step.to_class));
  set_state(values, mode, step);
  int next = pieces_ ? after_pieces(mode, step, own, values) : mode;
  // A slide has looked ahead already.
  const std::optional<Expression>& enters = begins ? phase.sets_out : move.goes_on;
  if (next < 0 ||
      (enters && (begins || move.by == By::dash) && result_of(*enters, values, world) == 0))
    return std::nullopt;
  const auto counts = [&](const std::optional<Expression>& part) {
    return part && !(is_outline && reads_cells(part));
  };
  if (begins && counts(move.when) && result_of(*move.when, values, world) == 0) return std::nullopt;
  if (begins) next = after_sets(next, move, values);
  if (next < 0 || (own.ahead == Ahead::clear && halts(step, phase, values) == own.goes_on))
    return std::nullopt;
  if (!pieces_) next = after_cell(next, own);
  if (next < 0) return std::nullopt;
  if (!step.by_portal && !move.has_own_cost()) return Effect{next, 0, step_cost_ - charged_};

  Number cost =
      move.cost_per_cell && !own.holds_still ? price(*move.cost_per_cell, values, world) : 0;
  if (begins)
    cost += counts(move.cost) ? price(*move.cost, values, world)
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
  const bool reads_only_values =
      !pieces_ && time_ < 0 && ended_ < 0 && (reads_ & (kPlaces | kAnyCell)) == 0;
  return sorts_.fit_table() || !reads_only_values ||
                 std::ranges::any_of(machine_->moves, leads_by_cells)
             ? nullptr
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
  set_move(values, own.offset, {}, {});
  set_state(values, mode, first);
  std::array<double, Expression::kMostAtOnce> from;
  std::array<double, Expression::kMostAtOnce> to;
  std::array<double, Expression::kMostAtOnce> allowed;
  allowed.fill(1);
  for (const auto& [cell, row] : {std::pair(first.from, &from), {first.to, &to}}) {
    for (std::size_t i = 0; i < costs.size(); ++i)
      (*row)[i] = world_->value_at(world_->index_of(cell) + static_cast<std::int64_t>(i));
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
    set_move(values, own.offset, sorts_.of(first.from, 0), sorts_.of(first.to, 0));
    cost = !is_allowed ? kInfinity : begins && reads_cells(move.cost) ? move.cost->real(values) : 0;
    ++first.from.col;
    ++first.to.col;
  }
}

std::optional<Effect> DeclaredRule::apply(int mode, const Step& step) const {
  if (!sorts_.fit_table() && !(world_->grid.contains(step.from) && world_->grid.contains(step.to)))
    throw InputError("the rule '" + name() + "' was made for a smaller map");
  try {
    const std::optional<Effect> effect = effect_of(mode, step, false);
    return effect ? std::optional(completed(*effect, mode, step)) : effect;
  } catch (const InputError&) {
    // The table also asks about cells on which the walker cannot be, whatever their numbers.
    const auto holds = [&](Cell cell, int its_class, bool may_be_wall) {
      const Terrain terrain = sorts_.terrain_of(cell, its_class);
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

std::string DeclaredRule::describe_cell(Cell cell) const {
  if (world_ == nullptr || !world_->grid.contains(cell)) return "";
  const std::int64_t index = world_->index_of(cell);
  for (const auto& plane : world_->planes) {
    // Only a list's field is 0 off the map.
    if (plane && plane->off_map == 0 && plane->values[index] != 0)
      return text::decimal(plane->values[index]);
  }
  const std::string text = world_->text_at(index);
  // A piece has a mark of its own.
  const std::vector<Piece> first = pieces(first_mode());
  return text == "." || std::ranges::count(first, cell, &Piece::cell) != 0 ? "" : text;
}

std::vector<core::Declared::Reading> DeclaredRule::readings(int mode) const {
  std::vector<Reading> all;
  for (int index = 0; const Variable& variable : machine_->variables) {
    const auto holds_way = [&, own = index](const DeclaredMove& move) {
      return std::ranges::any_of(move.sets, [&](const auto& set) {
        return set.first == own && set.second.text() == "way";
      });
    };
    const Digit& digit = digits_[index++];
    const std::int64_t number = digit.value(mode);
    std::string value = std::to_string(number);
    if (number >= 0 && number <= 4 && std::ranges::any_of(machine_->moves, holds_way))
      value = std::array{"none", "right", "left", "down", "up"}.at(number);
    if (variable.role == Variable::Role::time && digit.of(mode) >= digit.size - period_)
      value +=
          period_ == 1 ? " or later" : ", or a multiple of " + std::to_string(period_) + " later";
    if (variable.role == Variable::Role::declared)
      all.push_back({variable.name, variable.about, value});
    if (variable.role == Variable::Role::time) all.push_back({"time", "", value});
  }
  for (const auto& [piece, cell] : pieces(mode))
    all.push_back({piece, "", "on " + to_string(cell)});
  return all;
}

std::string DeclaredRule::describe(int mode) const {
  std::string text;
  const auto add = [&](const std::string& part) { text += (text.empty() ? "" : ", ") + part; };
  for (auto& [name, about, value] : readings(mode))
    add(name.append(value.starts_with("on ") ? " " : " = ").append(value));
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
        (phase.length != 0 && !pieces_ ? " " + std::to_string(digits_.back().of(mode) + 1) : ""));
  }
  return text.empty() ? "at rest" : text;
}

}  // namespace gridroute::language
