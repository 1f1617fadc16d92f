#include "search/general/mode_search.hpp"

#include <algorithm>
#include <numbers>

#include <gridroute/custom_rule.hpp>

#include "rules/validate.hpp"

namespace gridroute::detail {
namespace {

constexpr std::uint32_t kTrailStart = UINT32_MAX;

/// How many modes, as a power of two, a search tends to meet on every cell that it reaches.
int plane_group_bits(const Query& query) {
  int bits = query.rules.custom.empty() ? 0 : 1;
  if (query.needs_heading()) bits += query.rules.diagonal == Diagonal::none ? 2 : 3;
  if (query.limits_runs() && query.rules.max_run > 1) bits += query.rules.max_run > 2 ? 2 : 1;
  return std::min(bits, 4);
}

}  // namespace

ModeSearch::ModeSearch(const Query& query, Workspace& workspace, const SearchPlan& plan)
    : query_(query),
      workspace_(workspace),
      plan_(plan),
      scratch_(workspace.scratch<Scratch>()),
      modes_(query, workspace.budget),
      estimate_(query),
      most_spent_(
          query.rules.breaks == kUnlimited ? 0 : static_cast<std::uint32_t>(query.rules.breaks)) {
  bool counter_is_free = plan.may_count_custom && query.rules.breaks == 0;
  std::uint64_t weight = 1;
  for (const auto& rule : query.rules.custom) {
    const bool counts = counter_is_free && rule->lower_mode_is_better();
    custom_.push_back({rule.get(), rule->modes(), counts ? 0 : weight});
    if (counts) {
      counter_is_free = false;
      most_spent_ = static_cast<std::uint32_t>(rule->modes() - 1);
    } else {
      weight *= static_cast<std::uint64_t>(rule->modes());
    }
  }
  for (const Cell target : query.targets) target_bits_ |= cell_bit(target);
}

Mode ModeSearch::first_mode() const {
  Mode mode;
  if (query_.rules.facing) mode.heading = heading_of(*query_.rules.facing);
  collect(query_.start, mode);
  return mode;
}

void ModeSearch::start(Cell cell, const Mode& mode) {
  scratch_.spending.reset(query_.grid, most_spent_, plane_group_bits(query_));
  scratch_.queue.clear();
  scratch_.trail.clear();
  cut_off_ = false;
  offer({0, 0, cell, 0, add_plane(mode), kTrailStart}, mode);
}

std::optional<Label> ModeSearch::next() {
  while (!scratch_.queue.empty()) {
    Label label = scratch_.queue.pop();
    if (is_dominated(label)) continue;
    scratch_.spending.settle(label.plane, label.cell, spent_by(label));
    if (++workspace_.stats.explored > workspace_.most_states) throw OutOfBudget{};
    if (plan_.keeps_trail) {
      label.trail = scratch_.trail.append(
          {static_cast<std::uint32_t>(query_.planes.offset(label.cell)), label.trail});
    }
    expand(label);
    return label;
  }
  return std::nullopt;
}

bool ModeSearch::may_end(const Label& label) const {
  const auto& goals = query_.goals;
  return (goals.empty() || std::binary_search(goals.begin(), goals.end(), label.cell)) &&
         modes_.may_end_run(mode(label));
}

int ModeSearch::target_at(Cell cell) const {
  if ((target_bits_ & cell_bit(cell)) == 0) return -1;
  const auto& targets = query_.targets;
  const auto found = std::find(targets.begin(), targets.end(), cell);
  return found == targets.end() ? -1 : static_cast<int>(found - targets.begin());
}

std::vector<Cell> ModeSearch::path_to(const Label& label) const {
  std::vector<Cell> path;
  for (std::uint32_t at = label.trail; at != kTrailStart; at = scratch_.trail[at].before) {
    path.push_back(query_.planes.cell_at(scratch_.trail[at].cell));
  }
  std::reverse(path.begin(), path.end());
  return path;
}

inline bool ModeSearch::is_dominated(const Label& label) const {
  const std::uint32_t spent = spent_by(label);
  if (scratch_.spending.has(label.plane, label.cell, spent)) return true;
  const Plane better = modes_.shorter_run(label.plane);
  return better != kNoPlane && scratch_.spending.has(better, label.cell, spent);
}

void ModeSearch::expand(const Label& from) {
  const Mode from_mode = mode(from);
  const std::size_t moves = modes_.moves().size();
  for (std::size_t index = 0; index < moves; ++index) {
    const MoveKind& move = modes_.moves()[index];
    const Steering steering = modes_.steering(from.plane, index);
    if (!steering.allowed) continue;

    Label label = from;
    Mode after = from_mode;
    after.heading = steering.heading;
    after.run = steering.run;
    label.cell = moved(from.cell, move.offset);
    label.cost += steering.turn_cost;
    if (!enter(move, from.cell, label, after)) continue;
    if (!custom_.empty() && !apply_custom_rules(move, from, label, after)) continue;

    label.plane = steering.last_plane;
    if (label.plane == kNoPlane || modes_.mode(label.plane) != after) {
      label.plane = add_plane(after);
      modes_.steering(from.plane, index).last_plane = label.plane;
    }
    if (!is_dominated(label)) offer(label, after);
  }
}

inline bool ModeSearch::enter(const MoveKind& move, Cell from, Label& label, Mode& mode) const {
  const Rules& rules = query_.rules;
  const GridPlanes& planes = query_.planes;
  const Cell to = label.cell;
  auto cost = static_cast<double>(rules.step_cost);
  if (move.is_wait()) {
    label.cost += cost;
    return true;
  }
  if (!query_.grid.contains(to)) return false;
  if (is_diagonal(move.heading)) {
    if (!planes.is_open({from.row, to.col}) || !planes.is_open({to.row, from.col})) return false;
    if (rules.diagonal == Diagonal::octile) cost *= std::numbers::sqrt2;
  }
  if (planes.is_open(to)) {
    cost *= planes.cost(to);
  } else if (planes.is_wall(to)) {
    if (label.tie >= rules.breaks) return false;
    ++label.tie;
    cost += static_cast<double>(rules.break_cost);
  } else {
    const int lock = planes.lock(to);
    if (!is_door_lock(lock) || (mode.keys >> key_of_lock(lock) & 1U) == 0) return false;
  }
  label.cost += cost;
  collect(to, mode);
  return true;
}

bool ModeSearch::apply_custom_rules(const MoveKind& move, const Label& from, Label& label,
                                    Mode& mode) const {
  Step step{from.cell, label.cell, false, label.tie > from.tie};
  std::uint64_t digits = mode.custom;
  mode.custom = 0;
  for (std::size_t i = 0; i < custom_.size(); ++i) {
    const auto [rule, modes, weight] = custom_[i];
    std::uint64_t before = from.tie;
    if (weight != 0) {
      before = digits % static_cast<std::uint64_t>(modes);
      digits /= static_cast<std::uint64_t>(modes);
    }
    step.own_move = move.rule == static_cast<int>(i);
    const std::optional<Effect> effect = rule->apply(static_cast<int>(before), step);
    if (!effect) return false;
    validate_effect(*rule, modes, *effect);
    label.cost += static_cast<double>(effect->extra_cost);
    mode.custom += weight * static_cast<std::uint64_t>(effect->mode);
    if (weight == 0) label.tie = static_cast<std::uint32_t>(effect->mode);
  }
  return true;
}

inline void ModeSearch::collect(Cell cell, Mode& mode) const {
  if (query_.planes.has_doors()) {
    const int lock = query_.planes.lock(cell);
    if (lock != 0) mode.keys |= 1U << key_of_lock(lock);
  }
  if (!plan_.tracks_targets || (target_bits_ & cell_bit(cell)) == 0) return;
  for (std::size_t i = 0; i < query_.targets.size(); ++i) {
    if (query_.targets[i] == cell) mode.visited |= 1U << i;
  }
}

Plane ModeSearch::add_plane(const Mode& mode) {
  const Plane plane = modes_.plane_of(mode);
  scratch_.spending.ensure_plane(plane);
  return plane;
}

[[gnu::always_inline]] inline void ModeSearch::offer(Label label, const Mode& mode) {
  if (label.cost > plan_.max_cost) {
    cut_off_ = true;
    return;
  }
  const double to_go = plan_.aimed ? estimate_.to_finish(label.cell, mode.visited) : 0;
  label.rank = rank_of(label.cost + to_go);
  scratch_.queue.push(label);
}

}  // namespace gridroute::detail
