// One small instance, set up so that wrong strategies can be tried on it in process.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "hunt/model/flawed_search.hpp"
#include "hunt/model/state_graph.hpp"
#include "hunt/test.hpp"

namespace gridroute::hunt {

/// What a strategy makes of an instance. The cells are filled in only by a model that traces.
struct Attempt {
  Cost cost{};
  std::vector<Cell> path{};
  /// Without a route: the last cell of a right route that the strategy gets to.
  std::optional<Cell> stuck{};
};

/// Scratch memory that models share. Use one for each thread.
struct Workshop {
  Solver solver;
  FlawedSearch search;
};

/// How a strategy that searches from target to target chooses the next one.
enum class Tour : std::uint8_t { nearest_first, both_orders };
/// What it takes along from one search to the next.
enum class Handover : std::uint8_t { first_arrival, earliest_arrivals, cell_alone };

class Model {
 public:
  /// StateGraph::can_hold(puzzle) must be true. All but the puzzle must outlive the model.
  Model(const Problem& problem, problems::Puzzle puzzle, Workshop& workshop, bool traces = false);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const problems::Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] StateGraph& graph() { return graph_; }
  /// The right cost, whatever the problem's cap.
  [[nodiscard]] Cost cost() const { return cost_; }
  /// The nodes of a best route, or none.
  [[nodiscard]] const std::vector<int>& best_route() const { return best_route_; }
  /// The least cost of each node that costs no more than the answer; -1 for the others.
  [[nodiscard]] const std::vector<int>& distances() const { return distances_; }
  /// `cost` as the judge sees it: past a cap, it is no route.
  [[nodiscard]] Cost capped(Cost cost) const;

  [[nodiscard]] Attempt search(const Flaw& flaw, const Habits& habits);
  [[nodiscard]] Attempt search_in_legs(Tour tour, Handover handover, const Habits& habits);
  /// Solves, rightly, a misreading of the puzzle.
  [[nodiscard]] Attempt solve_instead(const problems::Puzzle& misread);

 private:
  [[nodiscard]] std::vector<int> run_leg(const std::vector<int>& sources, std::optional<Cell> aim,
                                         Handover handover, const Habits& habits);
  [[nodiscard]] Attempt ending_at(int visit, bool finished) const;

  const Problem& problem_;
  problems::Puzzle puzzle_;
  Workshop& workshop_;
  bool traces_;
  StateGraph graph_;
  Cost cost_;
  std::vector<int> best_route_;
  std::vector<int> distances_;
};

}  // namespace gridroute::hunt
