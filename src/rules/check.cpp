#include <algorithm>
#include <cstdlib>
#include <map>

#include <gridroute/check.hpp>
#include <gridroute/custom_rule.hpp>

#include "rules/walker.hpp"

namespace gridroute {
namespace {

/// A custom move may share its offset with another move, so the same cells can leave the walker
/// in several modes. Each is kept with its least cost.
using Readings = std::map<detail::Walker, double>;

std::string why_not_a_move(std::int64_t rows, std::int64_t cols) {
  if (rows == 0 && cols == 0) return "stays in place";
  if (std::abs(rows) == 1 && std::abs(cols) == 1) return "is diagonal, which needs --diagonal";
  return "does not go to a neighbouring cell";
}

/// The readings after a step to `to`. If there are none, `refusal` says why.
Readings follow_step(const detail::Walk& walk, const Rules& rules, const Readings& before, Cell to,
                     std::string& refusal) {
  const Cell from = before.begin()->first.cell;
  const std::int64_t rows = std::int64_t{to.row} - from.row;
  const std::int64_t cols = std::int64_t{to.col} - from.col;
  Readings after;
  refusal.clear();
  for (const detail::Option& option : walk.options()) {
    if (option.offset.row != rows || option.offset.col != cols) continue;
    for (const auto& [walker, cost] : before) {
      const detail::Outcome outcome = walk.step(walker, option);
      if (outcome.walker) {
        double& least = after.try_emplace(*outcome.walker, cost + outcome.cost).first->second;
        least = std::min(least, cost + outcome.cost);
      } else if (refusal.empty()) {
        refusal = outcome.refusal;
        if (outcome.refusing_rule >= 0) {
          refusal += " '" + rules.custom[outcome.refusing_rule]->name() + "'";
        }
      }
    }
  }
  if (after.empty() && refusal.empty()) refusal = why_not_a_move(rows, cols);
  return after;
}

Verdict illegal_at(std::size_t step, std::string reason, const Readings& readings) {
  const auto cheapest = std::min_element(readings.begin(), readings.end(),
                                         [](auto& a, auto& b) { return a.second < b.second; });
  return {false, step, std::move(reason), cheapest->second, cheapest->first.breaks};
}

}  // namespace

Verdict check_route(const Grid& grid, const Trip& trip, const Rules& rules,
                    std::span<const Cell> path) {
  const detail::Walk walk(grid, trip, rules);
  if (path.empty() || path.front() != trip.start) {
    return {.reason = "the route does not begin on the start, " + to_string(trip.start)};
  }
  Readings readings{{walk.start(), 0.0}};
  std::string refusal;
  for (std::size_t step = 1; step < path.size(); ++step) {
    Readings next = follow_step(walk, rules, readings, path[step], refusal);
    if (next.empty()) {
      return illegal_at(step,
                        "the step from " + to_string(path[step - 1]) + " to " +
                            to_string(path[step]) + " " + refusal,
                        readings);
    }
    readings = std::move(next);
  }

  Verdict best;
  for (const auto& [walker, cost] : readings) {
    if (const auto why = walk.unfinished(walker)) {
      refusal = *why;
    } else if (!best.legal || cost < best.cost) {
      best = {.legal = true, .cost = cost, .breaks = walker.breaks};
    }
  }
  return best.legal ? best : illegal_at(path.size(), "the route " + refusal, readings);
}

}  // namespace gridroute
