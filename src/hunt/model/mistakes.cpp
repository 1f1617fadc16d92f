#include "hunt/model/mistakes.hpp"

#include <algorithm>
#include <array>

#include <gridroute/custom_rule.hpp>

#include "hunt/model/strategies.hpp"

namespace gridroute::hunt {
namespace {

using namespace strategies;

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
  kJumps = 1 << 9,
  kBudget = 1 << 10,  ///< Of breaks or of jumps.
  kWaits = 1 << 11,
  kTargets = 1 << 12,
  kKeys = 1 << 13,
  kReturn = 1 << 14,
  kEmptyRoute = 1 << 15,  ///< The start can be the finish.
  kSeveralBreaks = 1 << 16,
  kFreeSteps = 1 << 17,
};

Topics topics_of(const Problem& problem) {
  const Rules rules = problem.rules({.parameter = 1, .cells = 1});
  const std::vector<Move> moves =
      rules.custom.empty() ? std::vector<Move>{} : rules.custom.front()->moves();
  const bool waits = !moves.empty() && moves.front().rows == 0 && moves.front().cols == 0;
  const bool jumps = !moves.empty() && !waits;
  const bool breaks = rules.breaks > 0 && rules.breaks != kUnlimited;
  const auto when = [](bool condition, Topics topics) { return condition ? topics : 0; };

  Topics topics = when(core::heading_matters(rules), kHeading) |
                  when(rules.max_run != kUnlimited, kRunLimit) |
                  when(rules.max_run != kUnlimited && rules.max_run > 1, kLongRuns) |
                  when(rules.min_run > 1, kMinRun) |
                  when(rules.no_reverse && rules.turn_cost == 0, kNoReverse) |
                  when(rules.facing.has_value(), kFacing) | when(rules.step_cost == 0, kFreeSteps) |
                  when(rules.turn_cost > 0, kTurnCost | kCosts) |
                  when(rules.break_cost > 0 || problem.open.size() > 1, kCosts) |
                  when(breaks, kBreaks | kBudget) | when(jumps, kJumps | kBudget) |
                  when(waits, kWaits) | when(breaks && problem.has_parameter(), kSeveralBreaks) |
                  when(problem.ends == problems::Ends::round, kReturn) |
                  when(problem.ends == problems::Ends::corners && problem.rows.min == 1 &&
                           keeps_promise(problem, 0),
                       kEmptyRoute);
  for (const problems::Mark& mark : problem.marks) {
    topics |= when(mark.kind == Kind::target, kTargets) |
              when(mark.kind == Kind::key || !mark.doors.empty(), kKeys);
  }
  return topics;
}

constexpr State kSteering = kHeadingBits | kRunBits;
constexpr bool kHasHabits = true;
constexpr bool kNoHabits = false;

constexpr auto kMistakes = std::to_array<Mistake>({
    {"one-visit",
     "Each cell is visited only once. The visited state needs the heading and the targets done: "
     "a best route may come back to a cell.",
     kHeading | kTargets, 0, kHasHabits, forgetting<kModeBits>},
    {"forgets-heading",
     "The visited state lacks the heading. The first arrival at a cell shuts out another from a "
     "different direction, which may be the only one that can go on well.",
     kHeading, 0, kHasHabits, forgetting<kSteering>},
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
     "The visited state has the time of day but lacks the breaks spent. An early arrival that has "
     "spent a break shuts out a later one that still has it.",
     kBreaks | kWaits, 0, kHasHabits, forgetting<kBreakBits>},
    {"remembers-any-break",
     "The visited state has whether a wall was broken, but lacks how many. An early arrival shuts "
     "out a later one that has more breaks left.",
     kSeveralBreaks, 0, kHasHabits, remembering_any_break},
    {"forgets-jumps",
     "There is one visited flag a cell: the state lacks the jumps made. An early arrival that has "
     "jumped shuts out a later one that still may.",
     kJumps, 0, kHasHabits, forgetting<kModeBits>},
    {"earliest-arrivals",
     "Only the cheapest arrivals at a cell go on: the state lacks the breaks spent. A later "
     "arrival that has spent fewer may be the one that gets through.",
     kBreaks, kWaits, kNoHabits, forgetting<kModeBits, true>},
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
     kBudget, 0, kNoHabits, spending_whole_budget},
    {"no-break-limit",
     "The breaks spent are not carried along the route, so it breaks any number of walls.", kBreaks,
     0, kNoHabits, misreading<lift_break_limit>},
    {"budget-too-large", "The budget is off by one: the route may spend one more than allowed.",
     kBudget, 0, kNoHabits, misreading<shift_budget<1>>},
    {"budget-too-small", "The budget is off by one: its last unit is never spent.", kBudget, 0,
     kNoHabits, misreading<shift_budget<-1>>},
    {"goal-on-neighbours",
     "A start that is already the goal is missed, as happens when the goal is tested only on "
     "neighbours.",
     kEmptyRoute, 0, kNoHabits, testing_only_neighbours},
    {"wait-breaks",
     "Waiting inside a broken wall counts as another break. Only a step into a wall spends one.",
     kWaits, 0, kNoHabits, charging_waits},
    {"never-waits", "The route never waits in place for the day.", kWaits, 0, kNoHabits,
     never_waiting},
    {"ignores-night", "Walls are broken at night too: the state lacks the time of day.", kWaits, 0,
     kNoHabits, misreading<drop_custom_rules>},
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
});

}  // namespace

std::vector<const Mistake*> mistakes_for(const Problem& problem) {
  const Topics topics = topics_of(problem);
  std::vector<const Mistake*> found;
  for (const Mistake& mistake : kMistakes) {
    if ((mistake.needs & ~topics) == 0 && (mistake.excludes & topics) == 0) {
      found.push_back(&mistake);
    }
  }
  return found;
}

bool shows_on_one_map(const Mistake& mistake) { return (mistake.needs & kEmptyRoute) != 0; }

std::vector<Cost> answers_of(const Mistake& mistake, Model& model) {
  std::vector<Cost> answers;
  answers.reserve(Habits::kCount);
  for (int number = 0; number < (mistake.has_habits ? Habits::kCount : 1); ++number) {
    answers.push_back(model.capped(mistake.attempt(model, Habits::numbered(number)).cost));
  }
  std::sort(answers.begin(), answers.end());
  answers.erase(std::unique(answers.begin(), answers.end()), answers.end());
  return answers;
}

}  // namespace gridroute::hunt
