#include "race.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "core/isa.hpp"

namespace gridroute::bench {
namespace {

constexpr int kMostRounds = 40;
constexpr double kShortRunMs = 5;

}  // namespace

std::vector<double> race(const std::string& task, const std::vector<Runner>& runners,
                         double budget_ms, double tolerance, int least_rounds) {
  std::vector<double> best(runners.size(), std::numeric_limits<double>::infinity());
  double expected = 0;
  double spent = 0;
  for (int round = 0; round < least_rounds || (round < kMostRounds && spent < budget_ms); ++round) {
    for (std::size_t i = 0; i < runners.size(); ++i) {
      // Otherwise a short run would mostly measure what its predecessor did to the caches.
      if (best[i] < kShortRunMs) runners[i]();
      const auto begin = std::chrono::steady_clock::now();
      const double answer = runners[i]();
      const double took =
          std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - begin)
              .count();
      if (round == 0 && i == 0) expected = answer;
      if (std::abs(answer - expected) > tolerance) {
        throw std::runtime_error(task + ": runner " + std::to_string(i) + " answers " +
                                 std::to_string(answer) + ", not " + std::to_string(expected));
      }
      best[i] = std::min(best[i], took);
      spent += took;
    }
  }
  return best;
}

Runner on_portable_kernels(Runner runner) {
  return [runner = std::move(runner)] {
    const core::Isa usual = core::active_isa();
    core::set_active_isa(core::Isa::portable);
    const double answer = runner();
    core::set_active_isa(usual);
    return answer;
  };
}

double geometric_mean(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / static_cast<double>(values.size()));
}

std::vector<double> over_seeds(int seeds, const std::function<std::vector<double>(int)>& times) {
  std::vector<double> means;
  for (int seed = 1; seed <= seeds; ++seed) {
    const std::vector<double> row = times(seed);
    means.resize(row.size(), 1);
    for (std::size_t i = 0; i < row.size(); ++i) means[i] *= std::pow(row[i], 1.0 / seeds);
  }
  return means;
}

}  // namespace gridroute::bench
