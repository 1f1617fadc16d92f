// The rules, stated once and as plainly as possible. The reference solver and the route checker
// stand on this file; the kernels do not use it, so each side tests the other.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <gridroute/solve.hpp>

namespace gridroute::core {

/// Whether any rule counts the steps of a straight run.
[[nodiscard]] constexpr bool runs_matter(const Rules& rules) {
  return rules.max_run != kUnlimited || rules.min_run > 1;
}

/// Whether any rule looks at the direction of the last step.
[[nodiscard]] constexpr bool heading_matters(const Rules& rules) {
  return runs_matter(rules) || rules.no_reverse || rules.turn_cost > 0;
}

/// All runs of this length or more are alike; 0 if runs do not matter.
[[nodiscard]] constexpr std::int64_t longest_counted_run(const Rules& rules) {
  if (!runs_matter(rules)) return 0;
  return rules.max_run == kUnlimited ? rules.min_run : rules.max_run;
}

/// The walker without what no rule looks at. Two walkers with one state have the same future.
[[nodiscard]] Walker state_of(Walker walker, const Rules& rules);

/// Throws InputError for senseless or contradictory rules, or costs that could overflow.
void validate_rules(const Grid& grid, const Rules& rules);

/// A move that the rules offer.
struct Option {
  Cell offset{};
  /// The custom rule that adds it, or -1 for an ordinary step.
  int rule = -1;
};

/// The walker after a step and what the step cost, or why the step is illegal.
struct Outcome {
  std::optional<Walker> walker{};
  double cost = 0;
  const char* refusal = "";
  /// The custom rule that refused, or -1.
  int refusing_rule = -1;
};

/// One query's rules. It refers to its arguments, which must outlive it.
class Walk {
 public:
  /// Throws for a trip or rules that make no sense.
  Walk(const Grid& grid, const Trip& trip, const Rules& rules);

  [[nodiscard]] Walker start() const;
  [[nodiscard]] const std::vector<Option>& options() const { return options_; }
  [[nodiscard]] Outcome step(const Walker& from, const Option& option) const;
  /// Why the route cannot end here, or nothing if it can.
  [[nodiscard]] std::optional<std::string> unfinished(const Walker& walker) const;

 private:
  const char* steer(Walker& walker, const Option& option, double& cost) const;
  const char* enter(Walker& walker, const Option& option, double& cost) const;
  void collect(Walker& walker) const;

  const Grid& grid_;
  const Trip& trip_;
  const Rules& rules_;
  std::vector<Option> options_;
};

}  // namespace gridroute::core
