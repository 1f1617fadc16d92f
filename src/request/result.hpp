// The questions that a front may ask of a puzzle. Each keeps to the puzzle's cap on the cost.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <gridroute/explain.hpp>
#include <gridroute/message.hpp>

#include "pictures/scene/scene.hpp"
#include "problems/problem.hpp"

namespace gridroute::request {

/// What `Questions::solve` finds besides the best route.
struct Wanted {
  /// Its judge's answer, if this is not null.
  const problems::Problem* problem = nullptr;
  bool hint = false;
  bool nearest = false;
  bool all_best = false;
  bool tradeoff = false;
  /// The route is the one whose worst step is least.
  bool bottleneck = false;
};

struct Result {
  std::optional<Route> route{};
  /// There is no route, and `route` only comes as near as it can.
  bool is_nearest = false;
  /// For a bottleneck route.
  std::optional<double> worst_step{};
  /// Those of the search for the best route.
  Stats stats{};
  /// Why there is no route, if that is known.
  Message hint{};
  /// What the judge expects, and how that differs from the cost if it does.
  std::optional<std::string> answer{};
  std::string judge_counts{};
  /// As in the puzzle.
  std::string sought{};
  std::int64_t sought_value = 0;
  /// In place of the route, where the answer is about the cells. The view is of the plane.
  std::shared_ptr<const language::Plane> plane{};
  std::optional<pictures::FieldView> field{};
  std::optional<std::vector<Cell>> best_cells{};
  std::vector<Budget> budgets{};
  /// Why one of the further searches was stopped, if it was.
  std::optional<Message> stopped{};

  [[nodiscard]] bool is_found() const { return route && !is_nearest; }
};

struct FieldResult {
  std::vector<double> costs{};
  /// Nothing if each cell has a goal of its own, as the farthest cell is for a backward field.
  std::optional<Field> field{};
};

/// With `max_cost` no higher than the puzzle's cap.
[[nodiscard]] FieldOptions within_cap(FieldOptions options, const problems::Puzzle& puzzle);

/// It refers to its arguments. `limits` are those of the solver.
class Questions {
 public:
  Questions(const problems::Puzzle& puzzle, Solver& solver, const Limits& limits)
      : puzzle_(puzzle), solver_(solver), limits_(limits) {}

  /// Throws Stopped only while it is not known whether there is a route.
  [[nodiscard]] Result solve(const Wanted& wanted);
  [[nodiscard]] std::optional<double> least_cost();
  /// Why there is no route, which may be empty; nothing if there is one.
  [[nodiscard]] std::optional<Message> explain();
  [[nodiscard]] std::vector<Cell> best_cells();
  [[nodiscard]] std::vector<Budget> tradeoff();
  /// For these trips in place of the puzzle's own.
  [[nodiscard]] Plan together(std::span<const Trip> trips);
  [[nodiscard]] FieldResult field(FieldOptions options);
  /// Without the array of costs. The trip must have ends of its own.
  [[nodiscard]] Field bare_field(FieldOptions options);

 private:
  /// `least` is the least cost, whatever the cap.
  [[nodiscard]] Message hint(std::optional<double> least);
  /// Before a search that has memory of its own, so that the two stay within the limit.
  void free_scratch() { solver_ = Solver(limits_); }

  const problems::Puzzle& puzzle_;
  const Grid& grid_ = puzzle_.map.grid;
  const Trip& trip_ = puzzle_.map.trip;
  const Rules& rules_ = puzzle_.rules;
  Solver& solver_;
  Limits limits_;
};

/// A plan as its first walker sees it, for a picture: the other routes are reserved.
[[nodiscard]] problems::Puzzle among_others(problems::Puzzle puzzle, std::span<const Trip> trips,
                                            std::span<const Route> routes);

/// A picture names cells by row and column throughout, so of `spelling` it takes only the options.
[[nodiscard]] pictures::Scene scene_of(const problems::Puzzle& puzzle, const Result& result,
                                       const Spelling& spelling, const Limits& limits);

}  // namespace gridroute::request
