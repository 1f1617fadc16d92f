// Timing rivals on one task, and comparing their answers.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace gridroute::bench {

inline constexpr double kNoRoute = -1;

/// Does the task once, and returns its answer.
using Runner = std::function<double()>;

/// The best time of each runner, in milliseconds. They take turns, so that a noisy spell hits all
/// alike, until `budget_ms` is spent. Throws if two answers differ by more than `tolerance`.
std::vector<double> race(const std::string& task, const std::vector<Runner>& runners,
                         double budget_ms, double tolerance = 0, int least_rounds = 2);

/// `runner`, forced onto the portable kernels.
Runner on_portable_kernels(Runner runner);

double geometric_mean(const std::vector<double>& values);

/// The geometric mean of each runner's time over seeds 1 to `seeds`.
std::vector<double> over_seeds(int seeds, const std::function<std::vector<double>(int)>& times);

}  // namespace gridroute::bench
