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
#include "core/timetable.hpp"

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
  /// As in a Move; but for a jump by portal, the difference of its two cells.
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

/// When a walker came to its cell, and the earliest that it is to set out again.
struct Clock {
  double now = 0;
  Span span{};
  double earliest = 0;
};

/// The walker after a step and what the step cost, or why the step is illegal.
struct StepResult {
  std::optional<Walker> walker{};
  double cost = 0;
  /// The part of the cost that was spent waiting.
  double wait = 0;
  /// The span in which the walker arrives, and when its next chance to set out begins.
  Span span{};
  double next_chance = kInfinity;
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
  /// The cell that a move leads to, which may be off the map.
  [[nodiscard]] Cell cell_after(Cell from, const Action& action) const;
  /// The move is made at its first chance. Without a clock, no times count.
  [[nodiscard]] StepResult step(const Walker& from, const Action& action,
                                const std::optional<Clock>& clock = {}) const;
  /// Null if no times count.
  [[nodiscard]] const Timetable* timetable() const { return timetable_ ? &*timetable_ : nullptr; }
  /// Why the route cannot end here, or nothing if it can.
  [[nodiscard]] std::optional<Message> unfinished(const Walker& walker,
                                                  const Span& span = {}) const;
  /// The walker without what no rule looks at. Two walkers with one state have the same moves.
  [[nodiscard]] Walker state_of(Walker walker) const;

 private:
  [[nodiscard]] Footing footing(Cell cell) const;
  [[nodiscard]] Refusal pass(Cell from, Cell way, Obstacles obstacles) const;
  [[nodiscard]] double ground_cost(Cell from, Cell to, const Action& action) const;
  Refusal enter(Walker& walker, const Action& action, double& cost) const;
  Refusal climb(Cell from, const Action& action, double& ground, double& cost) const;
  Refusal steer(Walker& walker, const Action& action, double& cost) const;

  void collect(Walker& walker) const;

  const Grid& grid_;
  const Trip& trip_;
  const Rules& rules_;
  Lattice lattice_;
  std::vector<Action> actions_;
  std::set<Cell> blocked_;
  bool has_exits_;
  std::optional<Timetable> timetable_;
};

/// The time of arrival at each cell for a walker that takes every first chance; none if the path is
/// then not legal.
[[nodiscard]] std::vector<double> times_without_delay(const Grid& grid, const Trip& trip,
                                                      const Rules& rules,
                                                      std::span<const Cell> path);

}  // namespace gridroute::core
