#include "hunt/generate/planted.hpp"

#include <algorithm>
#include <vector>

#include <gridroute/custom_rule.hpp>

#include "core/cells.hpp"
#include "hunt/generate/edit.hpp"

namespace gridroute::hunt {
namespace {

constexpr int kTrailAttempts = 40;

/// Walks at random, keeping so far from its own trail that there is no short cut.
struct Wanderer {
  Cell goal;
  std::vector<Move> jumps;
  /// The cells of wall between two parts of the trail.
  int clearance;
  int percent_straight;

  [[nodiscard]] bool keeps_clear(const std::vector<Cell>& trail, Cell cell) const {
    if (std::min({cell.row, cell.col, goal.row - cell.row, goal.col - cell.col}) < 0) return false;
    for (std::size_t index = 0; index + 1 < trail.size(); ++index) {
      const int steps_back = static_cast<int>(trail.size() - index);
      const auto lands_here = [&](Move jump) {
        return Cell{trail[index].row + jump.rows, trail[index].col + jump.cols} == cell;
      };
      if (core::manhattan(trail[index], cell) < std::min(steps_back, clearance + 1) ||
          (steps_back > 3 && std::any_of(jumps.begin(), jumps.end(), lands_here))) {
        return false;
      }
    }
    return true;
  }

  /// Empty after a dead end.
  [[nodiscard]] std::vector<Cell> wander(Random& random) const {
    std::vector<Cell> trail{{0, 0}};
    std::vector<Move> moves{{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    moves.insert(moves.end(), jumps.begin(), jumps.end());
    while (trail.back() != goal) {
      if (trail.size() == 1 || !random.percent(percent_straight)) random.shuffle(moves);
      const auto after = [from = trail.back()](Move move) {
        return Cell{from.row + move.rows, from.col + move.cols};
      };
      auto move = std::find_if(moves.begin(), moves.end(), [&](Move choice) {
        return after(choice) == goal && keeps_clear(trail, goal);
      });
      if (move == moves.end()) {
        move = std::find_if(moves.begin(), moves.end(),
                            [&](Move choice) { return keeps_clear(trail, after(choice)); });
      }
      if (move == moves.end()) return {};
      trail.push_back(after(*move));
      std::iter_swap(moves.begin(), move);
    }
    return trail;
  }
};

std::ptrdiff_t moves_away(const std::vector<Cell>& trail) {
  std::ptrdiff_t count = 0;
  for (std::size_t index = 1; index < trail.size(); ++index) {
    const Cell from = trail[index - 1];
    count += trail[index].row + trail[index].col < from.row + from.col ? 1 : 0;
  }
  return count;
}

}  // namespace

std::optional<Instance> planted_route(const Problem& problem, int rows, int cols, Random& random) {
  if (!problem.runs_between_corners() || problem.has_floors()) return std::nullopt;
  if (problem.is_square()) cols = rows;
  const Rules rules = greatest_rules(problem);
  std::vector<Move> jumps;
  for (const language::DeclaredMove& move : problem.machine->moves) {
    for (const Cell offset : move.offsets) {
      if (core::manhattan({}, offset) > 1) jumps.push_back({offset.row, offset.col});
    }
  }
  const int straight = jumps.empty() ? (rules.min_run > 1 ? 85 : 50) : 0;
  const Wanderer wanderer{
      {rows - 1, cols - 1}, jumps, rules.breaks > 0 ? random.between(1, 2) : 1, straight};
  std::vector<Cell> trail;
  for (int attempt = 0; attempt < kTrailAttempts && moves_away(trail) < 2; ++attempt) {
    std::vector<Cell> other = wanderer.wander(random);
    if (!other.empty() && moves_away(other) >= moves_away(trail)) trail = std::move(other);
  }
  if (trail.empty()) return std::nullopt;

  Instance instance{std::vector(rows, std::string(cols, obstacle_of(problem)))};
  int budget = 0;
  for (std::size_t index = 0; index < trail.size(); ++index) {
    at(instance, trail[index]) = floor_of(problem);
    if (index > 0 && core::manhattan(trail[index - 1], trail[index]) > 1) ++budget;
  }
  if (rules.breaks > 0 || problem.has_mark(Kind::key)) {
    budget = problem.parameters.empty() ? 1 : random.between(1, 3);
    for (int wall = 0; wall < budget; ++wall)
      at(instance, random.pick(trail)) = obstacle_of(problem);
  }
  for (const problems::Mark& mark : problem.cells.marks) {
    place_near(problem, instance, random.pick(trail), mark.characters.front());
  }
  for (std::size_t index = 0; index < problem.parameters.size(); ++index) {
    instance.numbers.push_back(caps_cost(problem, index) ? kUnlimited : budget);
  }
  tidy(problem, instance);
  return instance;
}

}  // namespace gridroute::hunt
