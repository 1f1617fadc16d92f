// What solve found, for people and as JSON.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gridroute/explain.hpp>
#include <gridroute/solve.hpp>

namespace gridroute::app {

struct Solution {
  std::optional<Route> route{};
  /// Why there is no route, if that is known.
  std::string hint{};
  /// With --problem: what the judge expects.
  std::optional<std::string> answer{};
  /// With --tradeoff.
  std::vector<Budget> budgets{};
  /// With --stats.
  std::optional<Stats> stats{};
};

/// A few lines. Long lists are cut short.
void print_plain(const Solution& solution);
void print_json(const Solution& solution);

/// "Label:    text", as a whole line.
[[nodiscard]] std::string labelled(std::string_view label, std::string_view text);

/// The line of --stats, on standard error.
void print_stats(const Stats& stats);

}  // namespace gridroute::app
