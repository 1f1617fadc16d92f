#include "language/dominance.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <gridroute/error.hpp>

#include "core/stopping.hpp"

namespace gridroute::language {
namespace {

using Clock = std::chrono::steady_clock;

std::vector<Step> steps_of(const CustomRule& rule, const Rules& rules, bool with_portals) {
  std::vector<Step> steps;
  for (int row = -1; row <= 1; ++row) {
    for (int col = -1; col <= 1; ++col) {
      if ((row != 0) != (col != 0) ||
          (row != 0 && (rules.diagonal != Diagonal::none || rules.shape != CellShape::square))) {
        steps.push_back({.offset = {row, col}});
      }
    }
  }
  for (int index = 0; const Move move : rule.moves()) {
    steps.push_back({.own_move = true, .move = index++, .offset = {move.rows, move.cols}});
  }
  if (with_portals) steps.push_back({.by_portal = true});
  // Also without breaks, since hints and trade-offs try the rule with some.
  for (std::size_t index = 0, count = steps.size(); index < count; ++index) {
    steps.push_back(steps[index]);
    steps.back().breaks_wall = true;
  }
  return steps;
}

bool is_dearer(const Effect& one, const Effect& other) {
  return one.extra_step_cost > other.extra_step_cost ||
         std::pair(one.extra_cost, one.real_cost) > std::pair(other.extra_cost, other.real_cost);
}

/// Holds each level against the one below it.
Dominance check_step(const CustomRule& rule, int levels, const Step& step, const Limits& limits,
                     Clock::time_point began) {
  Dominance found = Dominance::spent;
  std::optional<Effect> below;
  for (int mode = 0; mode < rule.modes(); ++mode) {
    if (mode % 4096 == 0) core::stop_if_due(limits, began);
    const std::optional<Effect> here = rule.apply(mode, step);
    if (here && mode % levels > 0 &&
        (!below || is_dearer(*below, *here) || below->mode > here->mode ||
         below->mode / levels != here->mode / levels)) {
      return Dominance::none;
    }
    if (here && here->mode % levels < mode % levels) found = Dominance::refilled;
    below = here;
  }
  return found;
}

}  // namespace

Dominance check_dominance(const CustomRule& rule, int levels, const Rules& rules, const Grid& grid,
                          bool with_portals, const Limits& limits) {
  const Clock::time_point began = Clock::now();
  const std::vector<Step> steps = steps_of(rule, rules, with_portals);
  const int classes = std::max(rule.cell_classes().count, 1);
  const int pairs = classes * (rule.cell_classes().matter_when_left ? classes : 1);
  const double trials = static_cast<double>(steps.size()) * pairs * rule.modes();
  if (!rule.is_the_same_everywhere() || rules.diagonal == Diagonal::sixteen ||
      trials > 8e6 + 64.0 * grid.rows() * grid.cols()) {
    return Dominance::none;
  }
  for (int mode = 1; mode < rule.modes(); ++mode) {
    if (mode % levels > 0 && rule.may_end_in(mode) && !rule.may_end_in(mode - 1))
      return Dominance::none;
  }
  Dominance found = Dominance::spent;
  for (Step step : steps) {
    for (int pair = 0; pair < pairs; ++pair) {
      step.from_class = pair / classes;
      step.to_class = pair % classes;
      try {
        const Dominance here = check_step(rule, levels, step, limits, began);
        if (here == Dominance::none) return here;
        found = std::max(found, here);
      } catch (const InputError&) {
        // A sum that fails is a fault only in a mode that a search meets.
        return Dominance::none;
      }
    }
  }
  return found;
}

}  // namespace gridroute::language
