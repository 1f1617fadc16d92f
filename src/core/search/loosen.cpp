// A rule that seldom binds, but multiplies the states, is first ignored. The best route without it
// is at least as good as any with it; so if that route keeps to the rule anyway, it is the answer.
#include <algorithm>
#include <array>

#include <gridroute/check.hpp>
#include <gridroute/custom_rule.hpp>

#include "core/costs.hpp"
#include "search/choice.hpp"

namespace gridroute::detail {
namespace {

struct Loosening {
  bool (*is_worth_trying)(const Query&);
  void (*apply)(Rules&);
};

/// From these sizes on, a search that ignores a limit is cheap beside one that keeps to it.
constexpr std::int64_t kLargeBudget = 16;
constexpr std::int64_t kLongRun = 8;

bool has_long_runs(const Query& query) {
  return query.has(Feature::max_run) && query.rules.max_run >= kLongRun * query.rules.min_run;
}

/// It can only forbid steps and add to their cost, and it keeps the search off the tiles.
bool is_mere_condition(const std::shared_ptr<const CustomRule>& rule) {
  return !rule->is_the_same_everywhere() && rule->moves().empty();
}

constexpr std::array kLoosenings = {
    Loosening{[](const Query& query) {
                return query.has(Feature::break_budget) && query.rules.breaks >= kLargeBudget;
              },
              [](Rules& rules) { rules.breaks = kUnlimited; }},
    Loosening{has_long_runs, [](Rules& rules) { rules.max_run = kUnlimited; }},
    Loosening{[](const Query& query) {
                // These give a best route a reason to turn back.
                constexpr Features kTurnsBack{Feature::targets,      Feature::doors,
                                              Feature::facing,       Feature::min_run,
                                              Feature::single_steps, Feature::tabled_rule,
                                              Feature::waypoints,    Feature::arrive};
                return query.has(Feature::no_reverse) && !query.features.has_any(kTurnsBack) &&
                       (!query.has(Feature::max_run) || has_long_runs(query));
              },
              [](Rules& rules) { rules.no_reverse = rules.max_run != kUnlimited; }},
    Loosening{[](const Query& query) {
                return std::any_of(query.rules.custom.begin(), query.rules.custom.end(),
                                   is_mere_condition);
              },
              [](Rules& rules) { std::erase_if(rules.custom, is_mere_condition); }},
};

Rules loosened(Rules rules, const std::vector<const Loosening*>& all,
               const Loosening* but = nullptr) {
  for (const Loosening* loosening : all) {
    if (loosening != but) loosening->apply(rules);
  }
  return rules;
}

}  // namespace

bool has_loose_rule(const Query& query) {
  return std::any_of(kLoosenings.begin(), kLoosenings.end(),
                     [&](const Loosening& loosening) { return loosening.is_worth_trying(query); });
}

Answer solve_by_loosening(const Query& query, Workspace& workspace) {
  std::vector<const Loosening*> ignored;
  for (const Loosening& loosening : kLoosenings) {
    if (loosening.is_worth_trying(query)) ignored.push_back(&loosening);
  }
  const Trip trip = query.trip();
  for (Query trial = query;;) {
    trial.rules = loosened(query.rules, ignored);
    trial.wants_path = query.wants_path || !ignored.empty();
    Answer answer = solve_otherwise(trial, workspace, solve_by_loosening);
    if (!answer) return answer;

    std::vector<const Loosening*> kept_anyway = ignored;
    std::erase_if(kept_anyway, [&](const Loosening* loosening) {
      const Rules rules = loosened(query.rules, ignored, loosening);
      const Verdict verdict = check_route(query.grid, trip, rules, answer->path);
      return !verdict.legal || verdict.cost > core::with_tolerance(answer->cost, query.grid, rules);
    });
    if (kept_anyway == ignored) return answer;
    ignored = kept_anyway;
  }
}

Answer solve_as_if_even(const Query& query, Workspace& workspace) {
  if (query.planes.data().costs.cheapest() >= 1) {
    Query trial = query;
    trial.planes.hide_costs();
    trial.wants_path = true;
    Answer answer = solve_otherwise(trial, workspace);
    if (!answer ||
        std::ranges::all_of(answer->path, [&](Cell cell) { return query.planes.cost(cell) == 1; }))
      return answer;
  }
  Query real = query;
  return solve_otherwise(real, workspace, solve_as_if_even);
}

}  // namespace gridroute::detail
