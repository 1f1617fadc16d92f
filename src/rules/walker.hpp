// The rules, stated once and as plainly as possible. The reference solver and the route checker
// stand on this file; the kernels do not use it, so each side tests the other.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <gridroute/grid.hpp>
#include <gridroute/rules.hpp>

namespace gridroute::detail {

/// A cell, and everything that the rules remember on it.
struct Walker {
  Cell cell{};
  /// The last step's offset; {0, 0} is no heading.
  Cell heading{};
  /// The steps so far in that direction; 0 before the first.
  std::int64_t run = 0;
  std::int64_t breaks = 0;
  /// Bit i: `trip.targets[i]` has been visited.
  std::uint32_t visited = 0;
  /// Bit i: key i is held.
  std::uint32_t keys = 0;
  /// The mode of each custom rule.
  std::vector<int> custom{};

  friend auto operator<=>(const Walker&, const Walker&) = default;
};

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

}  // namespace gridroute::detail
