// The scalar general kernel: Dijkstra's algorithm over (cell, plane), reading the rule table.
//
// Arrivals at a state come in order of cost, so a later one matters only at a lower level: one
// number a state stands for all its levels. The search comes in three builds. The lean one has
// small entries in a ring of buckets, for small whole costs. The full one has a heap, and so can
// take any costs, use a heuristic, count unlimited breaks, and consult rules that are not in the
// table. The timed one is the full one for things that move; see arrivals.hpp.
#include <algorithm>

#include "core/costs.hpp"
#include "search/choice.hpp"
#include "search/reach.hpp"
#include "search/scalar/arrivals.hpp"
#include "search/scalar/bucket_ring.hpp"
#include "search/scalar/radix_heap.hpp"
#include "search/scalar/regions.hpp"
#include "search/scalar/trail.hpp"
#include "search/table/guide.hpp"
#include "search/table/heuristic.hpp"
#include "search/table/hubs.hpp"
#include "search/table/task.hpp"

namespace gridroute::detail {
namespace {

struct LeanEntry {
  /// The number kept for the state.
  void* label;
  Region* region;
  std::uint32_t place;
  ModeId mode;
  std::uint32_t onward;
  /// The trail entry of the cell before.
  std::uint32_t trail;
};

struct FullEntry : LeanEntry {
  std::uint64_t rank;
  double cost;
  /// In its upper half the breaks; or, if there can be none, the level, so that the lowest comes
  /// first. In its lower half the diagonal steps, past and to come, where they cost no more than
  /// straight ones.
  std::uint64_t tie;
};

struct StateScratch {
  explicit StateScratch(MemoryBudget& budget)
      : regions(budget), heap(budget), trail(budget), arrivals(budget), times(budget) {}
  Regions regions;
  RadixHeap<FullEntry> heap;
  Trail trail;
  /// These two are for the timed build. There is a time for each entry of the trail.
  TimedArrivals<LeanEntry> arrivals;
  Log<double> times;
};

enum class Build : std::uint8_t { lean, full, timed };

constexpr std::uint32_t kMostSpan = BucketRing<LeanEntry>::kMostSpan;

/// The lean build has met a move that is too dear for its ring.
struct TooDear {};

/// Room for the dearest built-in move. If that is too little for a custom rule, or for the ring,
/// the search will throw TooDear.
std::uint32_t ring_span(const Query& query, const RuleTable& table) {
  const Rules& rules = query.rules;
  const double dearest =
      static_cast<double>(rules.step_cost) * query.planes.dearest_cell() +
      (query.has(Feature::portals) ? static_cast<double>(rules.portal_cost) : 0) +
      static_cast<double>(rules.break_cost) + 2 * static_cast<double>(rules.turn_cost);
  return std::bit_ceil(
      static_cast<std::uint32_t>(std::min<double>(dearest * table.scale() + 1, kMostSpan)));
}

/// A byte that, unlike `std::uint8_t`, the compiler knows to alias nothing else.
enum class Byte : std::uint8_t {};

/// `Label` holds the complement of the lowest level settled, so that zero is an unreached state.
template <class Label, Build Which>
class StateSearch {
  static constexpr bool kIsLean = Which == Build::lean;
  static constexpr bool kIsTimed = Which == Build::timed;

 public:
  StateSearch(const Context& context, const Task& task, std::uint32_t span = 1)
      : query_(context.query),
        workspace_(context.workspace),
        table_(context.table),
        task_(task),
        scratch_(workspace_.scratch<StateScratch>()),
        regions_(scratch_.regions),
        ring_(reset_scratch(), span),
        check_(query_, workspace_, kIsLean ? 256 : 16),
        findings_{Vector<Leg>(workspace_.budget)},
        trails_(workspace_.budget),
        max_cost_(task.max_cost) {
    if (!kIsLean && task.purpose == Purpose::best_route) {
      // A bound that knew the level would let a dearer arrival settle a state first.
      heuristic_.emplace(query_, workspace_.budget, Heuristic::Options{});
      if (kIsTimed) guide_.emplace(query_, workspace_, heuristic_->to_finish(query_.start, {}));
    }
    if (kIsTimed) timetable_.emplace(cell_rules_.timetable());
    if (query_.has(Feature::portals)) hubs_.emplace(query_, cell_rules_, workspace_.budget);
    if (task.purpose == Purpose::field) {
      field_ = std::make_unique<TrailField>(query_, scratch_.trail, scratch_.times, regions_);
    }
  }

  Findings run() {
    for (const Mode& mode : task_.modes) {
      const ModeId id = table_.number(mode);
      workspace_.pass_time(task_.starts.size());
      for (const Cell start : task_.starts) {
        if constexpr (kIsTimed) landing_span_ = timetable_->first_span(start);
        push_as(id, {start, kAbsent, kAbsent, 0, 0});
      }
    }
    if constexpr (kIsLean) {
      spread();
    } else if constexpr (kIsTimed) {
      spread_in_time();
    } else {
      while (!scratch_.heap.empty()) {
        const FullEntry entry = scratch_.heap.pop();
        if (!goes_on(cost_of_rank(entry.rank))) break;
        if (is_outdone(*entry.region, entry.place, entry.mode) || !claim(entry)) continue;
        slants_ =
            static_cast<std::uint32_t>(entry.tie) - slants_left(entry.region->cell_at(entry.place));
        settle(entry, entry.cost, cost_of_rank(entry.rank), may_break_ ? entry.tie >> 32 : 0);
      }
    }
    workspace_.count(settled_);
    findings_.field = std::move(field_);
    for (std::size_t i = 0; i < findings_.legs.size() && task_.traces(); ++i) {
      if (!task_.traces(findings_.legs[i], has_budget_)) continue;
      findings_.paths.push_back(path_along(scratch_.trail, trails_[i], planes_));
      if (kIsTimed)
        findings_.times.push_back(times_along(scratch_.trail, scratch_.times, trails_[i]));
      if (task_.traced != nullptr) break;
    }
    return std::move(findings_);
  }

 private:
  struct State {
    Cell cell;
    ModeId mode;
    std::uint32_t trail;
    std::uint32_t breaks;
    double cost;
    bool came_slanting = false;
  };

  [[nodiscard]] std::uint32_t slants_left(Cell cell) const {
    if (!counts_slants_ || query_.goals.size() != 1 || !heuristic_) return 0;
    const auto [rows, cols] = Box::of(cell).gap_to(Box::of(query_.goals[0]));
    return std::min(rows, cols);
  }

  Arena& reset_scratch() {
    regions_.reset(query_,
                   task_.purpose == Purpose::survey ||
                       (query_.has(Feature::ends_anywhere) && task_.purpose != Purpose::field));
    scratch_.heap.clear();
    scratch_.trail.clear();
    scratch_.times.clear();
    if (kIsTimed) scratch_.arrivals.clear();
    return regions_.arena();
  }

  static Label label_of(std::uint32_t level) {
    return static_cast<Label>(sizeof(Label) == 1 ? UINT8_MAX - level : ~level);
  }

  /// Whether anything whose cost will be at least `least` is still wanted.
  [[gnu::always_inline]] bool goes_on(double least) {
    if (settled_ >= kStatesBetweenChecks) {
      workspace_.spend(settled_);
      workspace_.effort += 2 * settled_;
      if (seeks_ending_ && check_.finds_no_route(settled_)) return false;
      settled_ = 0;
    }
    findings_.cut_off = least > task_.max_cost;
    return least <= max_cost_ && (least < ending_cost_ || ending_breaks_ > 0);
  }

  /// Marks the state as settled at its level, unless it is so already at one that is no higher.
  [[gnu::always_inline]] bool claim(const LeanEntry& entry) {
    Label& label = *static_cast<Label*>(entry.label);
    const Label offered = label_of(table_.place(entry.mode).level);
    if (label >= offered) return false;
    label = offered;
    return true;
  }

  /// The lean build's loop. It settles the plain cells itself, as `settle` would.
  [[gnu::noinline]] void spread() {
    // The start is not plain, whatever its cell.
    std::uint32_t plain_levels = 0;
    TrailField* const field = field_.get();
    for (auto entries = ring_.take(); !entries.empty(); entries = ring_.take()) {
      const double cost = static_cast<double>(ring_.key()) * tick_;
      if (!goes_on(cost)) return;
      for (const LeanEntry& entry : entries) {
        if (!claim(entry)) continue;
        const ModeRow& row = table_.place(entry.mode);
        Region& region = *entry.region;
        const std::uint32_t place = entry.place;
        if (!region.is_plain(place) || row.transitions == nullptr || row.level >= plain_levels)
            [[unlikely]] {
          settle(entry, cost, cost, has_budget_ ? row.level : 0);
          plain_levels = checks_steps_ || is_hexagonal_ || has_times_ ||
                                 (has_other_moves_ && !has_only_portals_)
                             ? 0
                             : ending_breaks_;
          continue;
        }
        ++settled_;
        const std::uint32_t trail = leave_trail(region, place, entry.trail);
        if (field != nullptr && row.may_end) field->note(region, place, cost, row.level, trail);
        const Transition* const transitions = row.transitions;
        for (std::uint32_t steps = steps_from(entry, row); steps != 0; steps &= steps - 1) {
          const Transition& step = transitions[std::countr_zero(steps)];
          const std::uint32_t to = place + step.offset.row * Region::kSide + step.offset.col;
          take_lean(step, region, to, trail);
        }
      }
    }
  }

  /// The timed build's loop. A turn makes each move at its next chance only, and leaves the later
  /// ones for another.
  void spread_in_time() {
    while (const auto turn = scratch_.arrivals.take()) {
      const auto [number, least] = *turn;
      if (!goes_on(least)) return;
      auto& arrival = scratch_.arrivals[number];
      landing_span_ = span_ = arrival.span;
      earliest_ = arrival.earliest;
      next_chance_ = kInfinity;
      settle(arrival.entry, arrival.time, least, arrival.breaks);
      if (next_chance_ >= timetable_->repeats_from(arrival.time)) continue;
      arrival.earliest = next_chance_;
      scratch_.arrivals.queue(number, std::max(least, next_chance_ + arrival.to_go));
    }
  }

  /// The cost so far after a move of that price; infinity if it cannot be made in time.
  [[gnu::always_inline]] double arrival(const State& from, const Transition& move, Cell to,
                                        double price) {
    if constexpr (!kIsTimed) return cell_rules_.arrival(from.cell, to, from.cost, price);
    const core::Chance chance =
        timetable_->first_chance({from.cell, to, move.kind == MoveKind::step ? move.offset : Cell{},
                                  price, from.cost, span_, earliest_});
    landing_span_ = chance.span;
    next_chance_ = std::min(next_chance_, chance.next);
    return chance.arrives;
  }

  [[gnu::always_inline]] std::uint32_t steps_from(const LeanEntry& entry,
                                                  const ModeRow& row) const {
    return row.steps & entry.onward &
           (entry.region->steps(entry.place, headings_, may_break_) | waits_);
  }

  [[gnu::always_inline]] std::uint32_t leave_trail(const Region& region, std::uint32_t place,
                                                   std::uint32_t before) {
    if (!keeps_trail_) return 0;
    return scratch_.trail.append(
        {static_cast<std::uint32_t>(planes_.offset(region.cell_at(place))), before});
  }

  [[gnu::noinline]] void settle(const LeanEntry& entry, double cost, double least,
                                std::uint32_t breaks) {
    if (breaks >= ending_breaks_ && least >= ending_cost_) return;
    const Region& region = *entry.region;
    State here{region.cell_at(entry.place), entry.mode, entry.trail, breaks, cost};
    const bool is_marked = region.is_marked(entry.place) || here.trail == kAbsent;
    if (is_marked && !may_stay(here)) return;
    ++settled_;
    here.trail = leave_trail(region, entry.place, here.trail);
    if (kIsTimed && keeps_trail_) scratch_.times.append(cost);
    if (is_marked) report(here, least);

    const ModeRow& row = table_.row(here.mode);
    if (field_ && row.may_end && may_stay_for_good())
      field_->note(*entry.region, entry.place, cost, breaks, here.trail);
    const Transition* const transitions = row.transitions;
    const std::uint32_t all_steps = row.steps;
    std::uint32_t steps = steps_from(entry, row);
    if (is_hexagonal_) steps &= steps_by_line_[cell_rules_.lattice().is_shifted(here.cell) ? 1 : 0];
    for (; steps != 0; steps &= steps - 1) {
      const Transition& step = transitions[std::countr_zero(steps)];
      take(here, step, moved(here.cell, step.offset));
    }
    // A region knows nothing of what lies across an edge.
    for (steps = is_marked && wraps_ ? all_steps : 0; steps != 0; steps &= steps - 1) {
      const Transition& step = transitions[std::countr_zero(steps)];
      if (!query_.grid.contains(moved(here.cell, step.offset)))
        take_checked(here, step, cell_rules_.landing(step, here.cell));
    }
    if (has_other_moves_ && (is_marked || !has_only_portals_)) take_other_moves(here);
  }

  [[nodiscard]] bool may_stay_for_good() const { return !kIsTimed || span_.taken == kInfinity; }

  [[gnu::noinline]] void take_other_moves(const State& from) {
    const auto jump = [&](const Traveller& traveller, Cell to, double toll) {
      const auto& [move, cell, bag, cost, breaks, trail] = traveller;
      // Only a consulted rule asks for the mode, and then the traveller is always this one.
      take_checked({cell, from.mode, trail, breaks, cost}, *move, to, toll);
    };
    const std::span<const Transition> moves = table_.transitions(from.mode);
    const bool has_steps = table_.place(from.mode).steps != 0;
    for (std::size_t i = has_steps ? 2 * headings_ : 0; i < moves.size(); ++i) {
      const Transition& move = moves[i];
      if (move.mode == kAbsent || (has_steps && table_.is_in_steps(i))) continue;
      const Cell to = cell_rules_.landing(move, from.cell);
      if (move.kind == MoveKind::portal) {
        if (!hubs_ || !planes_.has(Bits::portal, from.cell)) continue;
        hubs_->offer(
            {&move, from.cell, table_.mode(from.mode).bag, from.cost, from.breaks, from.trail},
            jump);
        hubs_->flush(jump);
      } else if (!is_plain_jump(move, to)) {
        take_checked(from, move, to);
      } else if (move.ground == Ground::open) {
        take(from, move, to);
      }
    }
  }

  /// It lands on an open cell, and so the cell_rules has no objection.
  [[nodiscard]] bool is_plain_jump(const Transition& move, Cell to) const {
    return move.kind == MoveKind::jump && move.gate == nullptr && move.lines == Lines::all &&
           !query_.backward && move.obstacles == Obstacles::none && move.ahead == Ahead::any &&
           query_.grid.contains(to) && planes_.is_open(to);
  }

  static std::uint32_t breaks_after(const State& from, const Transition& move) {
    return from.breaks + (move.ground == Ground::wall ? 1 : 0);
  }

  /// For a move that the map allows.
  [[gnu::always_inline]] void take(const State& from, const Transition& move, Cell to) {
    if (checks_steps_) {
      take_checked(from, move, to);
    } else if (kIsLean && !has_times_) {
      take_lean(move, regions_.at(to), Region::place_of(to), from.trail);
    } else {
      const double cost = arrival(from, move, to, move.fixed + move.per_cell * planes_.cost(to));
      if (cost != kInfinity)
        push(move,
             {to, move.mode, from.trail, breaks_after(from, move), cost, move.passes_corner()});
    }
  }

  [[gnu::noinline]] void take_checked(const State& from, const Transition& move, Cell to,
                                      double toll = 0) {
    const double price = cell_rules_.price(move, from.cell, to, table_.mode(move.mode).bag) + toll;
    if (price == kInfinity) return;
    table_.consult(from.mode, move, from.cell, to, [&](ModeId mode, double extra) {
      if (price + extra > query_.max_step) return;
      const double cost = query_.pays_worst_step ? std::max(from.cost, price + extra)
                                                 : arrival(from, move, to, price + extra);
      const State next{to, mode, from.trail, breaks_after(from, move), cost, move.passes_corner()};
      if (next.cost != kInfinity) mode == move.mode ? push(move, next) : push_as(mode, next);
    });
  }

  void push_as(ModeId mode, const State& state) {
    push({mode, table_.place(mode).plane, table_.place(mode).level}, state);
  }

  /// `ticks()` is what the move costs.
  template <class Ticks>
  [[gnu::always_inline]] void push_lean(const Landing& landing, Region& region, std::uint32_t place,
                                        std::uint32_t trail, Ticks ticks) {
    Label* const label = regions_.template page<Label>(region, landing.plane) + place;
    if (*label >= label_of(landing.level)) return;
    const std::uint32_t above = ticks();
    if (above >= ring_.span()) [[unlikely]]
      throw TooDear{};
    ring_.push(above, {label, &region, place, landing.mode, landing.onward, trail});
  }

  [[gnu::always_inline]] void take_lean(const Transition& move, Region& region, std::uint32_t place,
                                        std::uint32_t trail) {
    push_lean(move, region, place, trail, [&] {
      return move.fixed_ticks + move.ticks_per_cell * planes_.byte_cost(region.cell_at(place));
    });
  }

  void push(const Landing& landing, const State& state) {
    Region& region = regions_.at(state.cell);
    const std::uint32_t place = Region::place_of(state.cell);
    if (kIsLean) {
      return push_lean(landing, region, place, state.trail, [&] {
        return static_cast<std::uint32_t>(
            std::min<double>(state.cost / tick_ - static_cast<double>(ring_.key()), kMostTicks));
      });
    }
    if constexpr (kIsTimed) return push_timed(landing, state, region, place);
    if (is_outdone(region, place, landing.mode)) return;
    Label* const label = regions_.template page<Label>(region, landing.plane) + place;
    if (*label >= label_of(landing.level)) return;
    const double to_go =
        heuristic_ ? heuristic_->to_finish(state.cell, table_.mode(landing.mode).bag) : 0;
    const std::uint32_t slants =
        counts_slants_ ? slants_ + (state.came_slanting ? 1 : 0) + slants_left(state.cell) : 0;
    scratch_.heap.push({{label, &region, place, landing.mode, landing.onward, state.trail},
                        rank_of(state.cost + to_go),
                        state.cost,
                        std::uint64_t{may_break_ ? state.breaks : landing.level} << 32 | slants});
  }

  void push_timed(const Landing& landing, const State& state, Region& region, std::uint32_t place) {
    TimedArrivals<LeanEntry>::Arrival arrival{
        {nullptr, &region, place, landing.mode, landing.onward, state.trail},
        state.cost,
        landing_span_,
        0,
        landing.level,
        state.breaks};
    std::uint32_t* const chain = scratch_.arrivals.chain_for(
        regions_.template page<std::uint32_t>(region, landing.plane)[place], arrival, *timetable_);
    if (chain == nullptr) return;
    double least = state.cost;
    if (heuristic_ && guide_) {
      arrival.to_go = std::max(heuristic_->to_finish(state.cell, table_.mode(landing.mode).bag),
                               guide_->to_goal(state.cell));
      least = std::max(least + arrival.to_go, guide_->soonest_end());
    }
    if (least != kInfinity) scratch_.arrivals.queue(scratch_.arrivals.add(arrival, *chain), least);
  }

  /// Whether a shorter run has been here as cheaply.
  bool is_outdone(Region& region, std::uint32_t place, ModeId mode) {
    const ModeRow& row = table_.place(mode);
    return row.better_plane != kAbsent &&
           regions_.template page<Label>(region, row.better_plane)[place] >= label_of(row.level);
  }

  /// Turns back at a locked door. Whoever picks something up queues again, in the new mode.
  [[gnu::noinline]] bool may_stay(State state) {
    Mode mode = table_.mode(state.mode);
    const Bag before = mode.bag;
    if (cell_rules_.is_locked(state.cell, before)) return false;
    mode.bag = state.trail == kAbsent ? task_.first_bag(cell_rules_, state.cell)
                                      : cell_rules_.collect(before, state.cell);
    if (mode.bag == before) return true;
    if (mode.bag.keys != before.keys) check_.hasten();
    push_as(table_.number(mode), state);
    return false;
  }

  [[gnu::noinline]] void report(const State& state, double least) {
    Mode mode = table_.mode(state.mode);
    if (task_.purpose == Purpose::survey) return task_.watcher(state.cell, mode, state.cost);
    if (field_) return;
    mode.breaks = 0;
    const auto add = [&](int stop) {
      findings_.legs.push_back({stop, mode, state.cost, state.breaks});
      trails_.push_back(state.trail);
    };
    const auto& targets = query_.targets;
    if (!seeks_ending_) {
      const auto target = std::find(targets.begin(), targets.end(), state.cell);
      if (target != targets.end()) add(static_cast<int>(target - targets.begin()));
    }
    if (state.breaks >= fewest_breaks_ || !table_.may_end(mode) || !query_.is_end(state.cell) ||
        !may_stay_for_good())
      return;
    fewest_breaks_ = state.breaks;
    // The lean build meets equal costs in any order, so this ending may outdo the last.
    if (seeks_ending_ && (task_.purpose == Purpose::best_route || least == ending_cost_) &&
        !trails_.empty()) {
      findings_.legs.pop_back();
      trails_.pop_back();
    }
    add(kFinish);
    if (!seeks_ending_) return;
    ending_cost_ = least;
    ending_breaks_ = state.breaks;
    if (task_.purpose != Purpose::best_route) return;
    max_cost_ = least;
    if (!kIsLean || !task_.wants_path) fewest_breaks_ = ending_breaks_ = 0;
  }

  static constexpr std::uint64_t kStatesBetweenChecks = 64;

  const Query& query_;
  const GridPlanes planes_ = query_.planes;
  Workspace& workspace_;
  RuleTable& table_;
  const CellRules& cell_rules_ = table_.cell_rules();
  const Task& task_;
  StateScratch& scratch_;
  Regions& regions_;
  BucketRing<LeanEntry> ring_;
  CutOffCheck check_;
  std::optional<Heuristic> heuristic_;
  std::optional<Guide> guide_;
  std::optional<Hubs> hubs_;
  std::unique_ptr<TrailField> field_;
  Findings findings_;
  /// For each leg found.
  Vector<std::uint32_t> trails_;

  const double tick_ = 1 / table_.scale();
  const std::uint32_t headings_ = table_.headings();
  const std::uint32_t waits_ = UINT32_MAX << 2 * headings_;
  const bool keeps_trail_ = task_.traces();
  const bool has_budget_ = query_.has(Feature::break_budget);
  const bool may_break_ = query_.rules.breaks > 0;
  const bool has_other_moves_ = !table_.has_only_steps();
  const bool has_only_portals_ = query_.rules.custom.empty() && !query_.backward &&
                                 !query_.features.has_any({Feature::long_steps, Feature::hexagons});
  const bool is_hexagonal_ = query_.has(Feature::hexagons);
  const bool wraps_ = query_.has(Feature::wrapping);
  const std::array<std::uint32_t, 2> steps_by_line_{table_.steps_from(false),
                                                    table_.steps_from(true)};
  /// A region knows nothing of these.
  const bool checks_steps_ = query_.features.has_any(kMovePrices | Features{Feature::average_costs,
                                                                            Feature::consulted_rule,
                                                                            Feature::worst_step}) ||
                             (query_.has(Feature::exits) && headings_ == 8);
  const bool has_times_ = query_.has(Feature::times);
  const bool counts_slants_ = query_.has(Feature::king) && task_.wants_path;
  const bool seeks_ending_ = task_.seeks_ending();

  // For the timed build.
  std::optional<core::Timetable> timetable_;
  /// Those of the state that is being settled, and of the one that is being pushed.
  core::Span span_;
  core::Span landing_span_;
  /// The walker sets out no earlier than the first in this turn, and than the second in its next.
  double earliest_ = 0;
  double next_chance_ = kInfinity;

  /// States not yet counted in the workspace.
  std::uint64_t settled_ = 0;
  /// The diagonal steps on the way to the state that is being settled.
  std::uint32_t slants_ = 0;
  std::uint32_t fewest_breaks_ = UINT32_MAX;
  double max_cost_;
  /// From this cost on, only fewer breaks than these are of use.
  double ending_cost_ = kInfinity;
  std::uint32_t ending_breaks_ = UINT32_MAX;
};

template <class Label>
Findings search_with(const Context& context, const Task& task, Method method) {
  const bool is_lean = suits_lean_search(context.query, task, method);
  for (std::uint32_t span = ring_span(context.query, context.table); is_lean && span <= kMostSpan;
       span *= 8) {
    try {
      return StateSearch<Label, Build::lean>(context, task, span).run();
    } catch (const TooDear&) {
      // A wider ring may do, and the full build takes any cost.
    }
  }
  return StateSearch<Label, Build::full>(context, task).run();
}

}  // namespace

Findings search_by_states(const Context& context, const Task& task, Method method) {
  if (context.query.has(Feature::spans))
    return StateSearch<std::uint32_t, Build::timed>(context, task).run();
  return context.table.top_level() < UINT8_MAX ? search_with<Byte>(context, task, method)
                                               : search_with<std::uint32_t>(context, task, method);
}

}  // namespace gridroute::detail
