#include "hunt/model/mistakes.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "hunt/model/strategies.hpp"
#include "hunt/model/suspects.hpp"

namespace gridroute::hunt {
namespace {

using namespace strategies;

/// What a problem's file declares, as bits.
using Topics = std::uint32_t;

/// A mistake that applies where all that it needs is there.
struct Known {
  std::string_view id;
  std::string_view explanation;
  Topics needs;
  Topics excludes;
  bool has_habits;
  Strategy (*strategy)();
};

enum Topic : Topics {
  kHeading = 1 << 0,
  kRunLimit = 1 << 1,
  kLongRuns = 1 << 2,  ///< A run's length is part of the mode.
  kMinRun = 1 << 3,
  kNoReverse = 1 << 4,
  kFacing = 1 << 5,
  kTurnCost = 1 << 6,
  kCosts = 1 << 7,  ///< Steps differ in cost.
  kBreaks = 1 << 8,
  kVariables = 1 << 9,
  kHazards = 1 << 10,
  kWaits = 1 << 11,
  kTargets = 1 << 12,
  kKeys = 1 << 13,
  kReturn = 1 << 14,
  kEmptyRoute = 1 << 15,  ///< The start can be the finish.
  kSeveralBreaks = 1 << 16,
  kFreeSteps = 1 << 17,
  kShelters = 1 << 18,
  kPortals = 1 << 19,  ///< With no move of the file for them.
  kStarts = 1 << 20,
  kOpeningTimes = 1 << 21,
};

Topics topics_of(const Problem& problem) {
  using language::By;
  const Rules rules = greatest_rules(problem);
  const language::Cells& cells = problem.cells;
  const std::vector<language::DeclaredMove>& moves = problem.machine->moves;
  const auto has_move = [&](By by) {
    return std::any_of(moves.begin(), moves.end(), [&](const auto& move) { return move.by == by; });
  };
  const auto has_own_cost = [](const auto& move) { return move.cost || move.cost_per_cell; };
  const bool breaks = rules.breaks > 0 && rules.breaks != kUnlimited;
  const auto when = [](bool condition, Topics topics) { return condition ? topics : 0; };

  Topics topics =
      when(core::heading_matters(rules), kHeading) | when(rules.max_run != kUnlimited, kRunLimit) |
      when(rules.max_run != kUnlimited && rules.max_run > 1, kLongRuns) |
      when(rules.min_run > 1, kMinRun) |
      when(rules.no_reverse && rules.turn_cost == 0, kNoReverse) |
      when(rules.facing.has_value(), kFacing) | when(rules.step_cost == 0, kFreeSteps) |
      when(rules.turn_cost > 0, kTurnCost | kCosts) |
      when(rules.break_cost > 0 || cells.measure == language::Measure::cost ||
               std::any_of(moves.begin(), moves.end(), has_own_cost),
           kCosts) |
      when(cells.measure == language::Measure::opens, kCosts | kOpeningTimes) |
      when(breaks, kBreaks) | when(breaks && rules.breaks > 1, kSeveralBreaks) |
      when(!problem.machine->variables.empty(), kVariables) | when(has_move(By::wait), kWaits) |
      when(problem.returns, kReturn) | when(!cells.hazards.empty(), kHazards) |
      when(!cells.hazards.empty() && !cells.shelters.empty(), kShelters) |
      when(problem.has_mark(Kind::portal) && !has_move(By::portal), kPortals);
  const bool may_be_done = problem.runs_between_corners()
                               ? problems::allows_size(problem, 1, 1, 1)
                               : problem.gives_ends() || problem.to.is(problems::EndPlace::border);
  topics |= when(may_be_done && !problem.different_ends && keeps_promise(problem, 0), kEmptyRoute);
  for (const problems::Mark& mark : cells.marks) {
    topics |= when(mark.kind == Kind::target, kTargets) |
              when(mark.kind == Kind::key || !mark.doors.empty(), kKeys) |
              when(mark.kind == Kind::start && mark.count.max > 1 && !cells.marks_both_ends &&
                       problem.machine->pieces.empty(),
                   kStarts);
  }
  return topics;
}

constexpr State kSteering = kHeadingBits | kRunBits;
constexpr bool kHasHabits = true;
constexpr bool kNoHabits = false;

constexpr std::string_view kOneCost =
    "There is one best cost a cell: the table lacks the heading. A dearer arrival from another "
    "direction is dropped, though it may save a turn later.";

constexpr auto kMistakes = std::to_array<Known>({
    {"one-visit",
     "Each cell is visited only once. The visited state needs the heading and the targets done: "
     "a best route may come back to a cell.",
     kHeading | kTargets, 0, kHasHabits, forgetting<kModeBits>},
    {"forgets-heading",
     "The visited state lacks the heading. The first arrival at a cell shuts out another from a "
     "different direction, which may be the only one that can go on well.",
     kHeading, 0, kHasHabits, forgetting<kSteering>},
    {"forgets-heading", kOneCost, kTurnCost, 0, kHasHabits, relaxing<false, false>},
    {"forgets-heading", kOneCost, kTurnCost, kFreeSteps, kHasHabits, relaxing<true, false>},
    {"forgets-heading", kOneCost, kTurnCost, kFacing | kFreeSteps, kHasHabits,
     relaxing<false, true>},
    {"forgets-heading", kOneCost, kTurnCost, kFacing | kFreeSteps, kHasHabits,
     relaxing<true, true>},
    {"forgets-run",
     "The visited state has the heading but lacks the length of the run. A dearer arrival with "
     "another run length may be the only one that can go on well.",
     kLongRuns, 0, kHasHabits, forgetting<kRunBits>},
    {"forgets-targets",
     "The visited state lacks which targets are done, so after a target the route cannot go back "
     "over cells that the search has seen.",
     kTargets, kKeys, kHasHabits, forgetting<kTargetBits>},
    {"remembers-count",
     "The visited state has how many targets are done, but lacks which. A route that has served "
     "one target shuts out another that has served a different one.",
     kTargets, kKeys, kHasHabits, remembering_count},
    {"forgets-keys",
     "The visited state lacks what has been picked up, so with a new key or item the route cannot "
     "go back over cells that the search has seen.",
     kKeys, 0, kHasHabits, forgetting<kKeyBits | kTargetBits>},
    {"forgets-breaks",
     "There is one visited flag a cell: the state lacks the breaks spent. An early arrival that "
     "has spent a break shuts out a later one that still has it.",
     kBreaks, 0, kHasHabits, forgetting<kModeBits>},
    {"forgets-breaks",
     "The visited state has the rest but lacks the breaks spent. An early arrival that has "
     "spent a break shuts out a later one that still has it.",
     kBreaks | kVariables, 0, kHasHabits, forgetting<kBreakBits>},
    {"remembers-any-break",
     "The visited state has whether a wall was broken, but lacks how many. An early arrival shuts "
     "out a later one that has more breaks left.",
     kSeveralBreaks, 0, kHasHabits, remembering_any_break},
    {"earliest-arrivals",
     "Only the cheapest arrivals at a cell go on: the state lacks the breaks spent. A later "
     "arrival that has spent fewer may be the one that gets through.",
     kBreaks, kVariables, kNoHabits, forgetting<kModeBits, true>},
    {"earliest-arrivals",
     "Only the cheapest arrivals at a cell go on: the state lacks the heading. A dearer arrival "
     "from another direction may be the better one.",
     kHeading, kFreeSteps, kNoHabits, forgetting<kSteering, true>},
    {"first-arrival",
     "It searches to the nearest target, keeps only the first arrival there, and starts afresh. "
     "The next search lacks the other headings, and the other order is never tried.",
     kHeading | kTargets, 0, kHasHabits, in_legs<Tour::nearest_first, Handover::first_arrival>},
    {"nearest-first",
     "It commits to the nearer target and its earliest arrivals. The state lacks which target is "
     "done, so the other order and later arrivals are never tried.",
     kHeading | kTargets, 0, kHasHabits, in_legs<Tour::nearest_first, Handover::earliest_arrivals>},
    {"nearest-first",
     "It always goes on to the nearest target. The state lacks which targets are done, so no other "
     "order is tried.",
     kTargets, kHeading, kHasHabits, in_legs<Tour::nearest_first, Handover::first_arrival>},
    {"first-arrival-both-orders",
     "It tries both orders, but keeps only the first arrival at a target. The next search lacks "
     "the arrivals with other headings.",
     kHeading | kTargets, 0, kHasHabits, in_legs<Tour::both_orders, Handover::first_arrival>},
    {"earliest-at-target",
     "It tries both orders, but keeps only the earliest arrivals at a target. A later arrival with "
     "another heading may be the better one.",
     kHeading | kTargets, 0, kNoHabits, in_legs<Tour::both_orders, Handover::earliest_arrivals>},
    {"heading-reset",
     "The heading is dropped at a target, so the next step may repeat the last direction.",
     kHeading | kTargets, 0, kNoHabits, in_legs<Tour::both_orders, Handover::cell_alone>},
    {"heading-reset",
     "It goes to the nearer target first and drops the heading there, so the next step may repeat "
     "the last direction.",
     kHeading | kTargets, 0, kHasHabits, in_legs<Tour::nearest_first, Handover::cell_alone>},
    {"target-closed",
     "A target that is done cannot be entered again. It should become an ordinary open cell.",
     kTargets, 0, kNoHabits, closing_targets},
    {"start-closed", "The start cannot be entered again. It should be an ordinary open cell.",
     kTargets, 0, kNoHabits, closing_start},
    {"counts-targets",
     "Visits to targets are counted, so one target can count twice. The state lacks which of them "
     "are done.",
     kTargets, kReturn, kNoHabits, counting_targets},
    {"exact-budget",
     "Only routes that spend the whole budget are accepted. The budget is a maximum: the goal "
     "counts with any amount spent.",
     kBreaks, 0, kNoHabits, spending_whole_budget<false>},
    {"exact-budget",
     "Only routes that first reach the goal with the whole budget spent are accepted. The budget "
     "is a maximum: the goal counts with any amount spent.",
     kSeveralBreaks, 0, kNoHabits, spending_whole_budget<true>},
    {"no-break-limit",
     "The breaks spent are not carried along the route, so it breaks any number of walls.", kBreaks,
     0, kNoHabits, misreading<lift_break_limit>},
    {"budget-too-large", "The budget is off by one: the route may spend one more than allowed.",
     kBreaks, 0, kNoHabits, misreading<shift_budget<1>>},
    {"budget-too-small", "The budget is off by one: its last unit is never spent.", kBreaks, 0,
     kNoHabits, misreading<shift_budget<-1>>},
    {"goal-on-neighbours",
     "A start that is already the goal is missed, as happens when the goal is tested only on "
     "neighbours.",
     kEmptyRoute, 0, kNoHabits, testing_only_neighbours},
    {"wait-breaks",
     "Waiting inside a broken wall counts as another break. Only a step into a wall spends one.",
     kWaits | kBreaks, 0, kNoHabits, charging_waits},
    {"no-run-limit", "The limit on steps in one direction is not enforced.", kRunLimit, 0,
     kNoHabits, misreading<lift_run_limit>},
    {"run-too-long", "The run limit is off by one: a run may be one step longer than allowed.",
     kRunLimit, 0, kNoHabits, misreading<shift_max_run<1>>},
    {"run-too-short", "The run limit is off by one: the longest legal run is never taken.",
     kLongRuns, 0, kNoHabits, misreading<shift_max_run<-1>>},
    {"last-run-short", "The route may stop on the goal before its last run is long enough.",
     kMinRun, 0, kNoHabits, stopping_mid_run},
    {"reverses", "The route may turn straight back, which the rules forbid.", kNoReverse, 0,
     kNoHabits, misreading<toggle_reversing>},
    {"never-reverses", "The route never turns straight back, though the rules allow it.", kRunLimit,
     kNoReverse, kNoHabits, misreading<toggle_reversing>},
    {"free-first-turn", "The first step may go any way for free: the first heading is ignored.",
     kFacing, 0, kNoHabits, misreading<drop_facing>},
    {"plain-queue",
     "The first arrival at a cell is final, as in a breadth-first search. Steps differ in cost "
     "here, so a later arrival may be cheaper.",
     kCosts, kLongRuns, kHasHabits, using_plain_queue},
    {"no-return", "The way back to the start is left out.", kReturn, 0, kNoHabits,
     misreading<drop_return>},
    {"doors-open", "Cells that need a key or an item are entered without it.", kKeys, 0, kNoHabits,
     misreading<replace_doors<true>>},
    {"doors-shut", "Cells that need a key or an item are never entered, even with it.", kKeys, 0,
     kNoHabits, misreading<replace_doors<false>>},
    {"never-teleports", "The route never takes a portal.", kPortals, 0, kNoHabits,
     never_teleporting},
    {"first-start-only",
     "The search sets out from the first start alone, and not from all at once.", kStarts, 0,
     kNoHabits, keeping_first_start},
    {"hazard-too-late",
     "A cell is entered on the very step on which the hazard reaches it. The hazard must spread "
     "first.",
     kHazards, 0, kNoHabits, misreading<shift_times<0, 1>>},
    {"hazard-too-early", "The hazard is a step ahead of where it should be.", kHazards, 0,
     kNoHabits, misreading<shift_times<0, -1>>},
    {"hazard-stays", "The hazard never spreads.", kHazards, 0, kNoHabits,
     misreading<freeze_hazards>},
    {"no-shelter", "The hazard spreads into cells that it cannot enter.", kShelters, 0, kNoHabits,
     dropping_shelters},
    {"opens-too-early",
     "A cell's number is taken for the earliest arrival. It is the earliest time to set out for "
     "it.",
     kOpeningTimes, 0, kNoHabits, misreading<shift_times<-1, 0>>},
});

}  // namespace

Mistakes mistakes_for(const Problem& problem) {
  Mistakes found;
  if (!problem.answer || problem.has_derived_answer()) return found;
  const Topics topics = topics_of(problem);
  for (const Known& known : kMistakes) {
    if ((known.needs & ~topics) != 0 || (known.excludes & topics) != 0) continue;
    Strategy strategy = known.strategy();
    strategy.misread_file(problem);
    found.push_back(std::make_shared<Mistake>(
        Mistake{std::string(known.id), std::string(known.explanation), known.has_habits,
                std::move(strategy), (known.needs & kEmptyRoute) != 0}));
  }
  add_suspects(problem, found);
  return found;
}

MistakePtr pair_of(const Problem& problem, const Mistake& one, const Mistake& other) {
  std::optional<Strategy> both = combined(one.strategy, other.strategy);
  if (!both || one.id == other.id) return nullptr;
  both->misread_file(problem);
  return std::make_shared<Mistake>(
      Mistake{one.id + '+' + other.id,
              "There are two mistakes. (1) " + one.explanation + " (2) " + other.explanation,
              one.has_habits || other.has_habits, std::move(*both)});
}

std::vector<Cost> answers_of(const Mistake& mistake, Model& model) {
  std::vector<Cost> answers;
  answers.reserve(Habits::kSample);
  for (int number = 0; number < mistake.habits(Habits::kSample); ++number) {
    answers.push_back(mistake.attempt(model, number).figure);
  }
  std::sort(answers.begin(), answers.end());
  answers.erase(std::unique(answers.begin(), answers.end()), answers.end());
  return answers;
}

}  // namespace gridroute::hunt
