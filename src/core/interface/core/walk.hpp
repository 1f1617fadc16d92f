// The rules, stated once and as plainly as possible. The reference solver and the route checker
// stand on this file; the kernels do not use it, so each side tests the other.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include <gridroute/custom_rule.hpp>
#include <gridroute/message.hpp>
#include <gridroute/solve.hpp>

#include "core/footing.hpp"

namespace gridroute::core {

/// Whether any rule counts the steps of a straight run.
[[nodiscard]] constexpr bool runs_matter(const Rules& rules) {
  return rules.max_run != kUnlimited || rules.min_run > 1;
}

/// Whether any rule looks at the direction of the last step. `Trip::arrive` does too.
[[nodiscard]] bool heading_matters(const Rules& rules);

/// All runs of this length or more are alike; 0 if runs do not matter.
[[nodiscard]] constexpr std::int64_t longest_counted_run(const Rules& rules) {
  if (!runs_matter(rules)) return 0;
  return rules.max_run == kUnlimited ? rules.min_run : rules.max_run;
}

/// Throws InputError for senseless or contradictory rules, or costs that could overflow.
void validate_rules(const Grid& grid, const Rules& rules);

/// A move that the rules offer.
struct Action {
  Cell offset{};
  /// The custom rule that adds it, or -1 for an ordinary step.
  int rule = -1;
  /// For a jump by a portal or a link: its cost.
  std::optional<double> toll{};
  /// Among the moves of `rule`.
  int index = -1;
  Obstacles obstacles = Obstacles::none;
  Ahead ahead = Ahead::any;
};

/// Why a step is illegal, in words that follow "the step", and the option that forbids it if any.
struct Refusal {
  const char* words = nullptr;
  std::string_view option{};

  explicit operator bool() const { return words != nullptr; }
};

/// The walker after a step and what the step cost, or why the step is illegal.
struct StepResult {
  std::optional<Walker> walker{};
  double cost = 0;
  /// The part of the cost that was spent waiting for the cell to open.
  double wait = 0;
  Refusal refusal{};
  /// The custom rule that refused, or -1.
  int refusing_rule = -1;
};

/// One query's rules. It refers to its arguments, which must outlive it.
class Walk {
 public:
  /// Throws for a trip or rules that make no sense.
  Walk(const Grid& grid, const Trip& trip, const Rules& rules);

  /// The walker before its first move, on `cell` or else on `Trip::start`.
  [[nodiscard]] Walker start(std::optional<Cell> cell = {}) const;
  /// The moves that are offered everywhere.
  [[nodiscard]] const std::vector<Action>& actions() const { return actions_; }
  /// The jumps by portals and links from a cell: all, or those that lead to `to`.
  [[nodiscard]] std::vector<Action> portals(Cell from, std::optional<Cell> to = {}) const;
  /// `now` is the cost so far, which matters only on a map with times.
  [[nodiscard]] StepResult step(const Walker& from, const Action& action, double now = 0) const;
  /// Why the route cannot end here, or nothing if it can.
  [[nodiscard]] std::optional<Message> unfinished(const Walker& walker) const;
  /// The walker without what no rule looks at. Two walkers with one state have the same moves.
  [[nodiscard]] Walker state_of(Walker walker) const;

 private:
  [[nodiscard]] Footing footing(Cell cell) const;
  [[nodiscard]] Refusal pass(Cell from, Cell to, Obstacles obstacles) const;
  [[nodiscard]] double ground_cost(Cell from, Cell to, const Action& action) const;
  Refusal enter(Walker& walker, const Action& action, double& cost) const;
  Refusal climb(Cell from, const Action& action, double& ground, double& cost) const;
  Refusal steer(Walker& walker, const Action& action, double& cost) const;
  Refusal keep_time(Cell from, Cell to, double now, StepResult& outcome) const;
  void collect(Walker& walker) const;

  const Grid& grid_;
  const Trip& trip_;
  const Rules& rules_;
  std::vector<Action> actions_;
  std::set<Cell> blocked_;
  bool has_exits_;
  bool has_times_;
};

}  // namespace gridroute::core
