// One small instance, set up so that wrong strategies can be tried on it in process.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "hunt/deadline.hpp"
#include "hunt/model/strategy.hpp"

namespace gridroute::hunt {

/// Two arrivals at a cell that a search takes for one. The right route needs the one that is shut
/// out.
struct Rivalry {
  std::vector<Cell> right_path{};
  std::vector<Cell> rival_path{};
  RouteMove rival{};
  RouteMove shut_out{};
};

/// What a strategy makes of an instance. The cells are filled in only by a model that traces.
struct Attempt {
  /// See figure_of.
  Cost figure{};
  std::vector<Cell> path{};
  /// Without a route: the last cell of a right route that the strategy gets to.
  std::optional<Cell> stuck{};
  std::optional<Rivalry> rivalry{};
};

/// Scratch memory that models share. Use one for each thread.
struct Workshop {
  Solver solver{timely_limits()};
  FlawedSearch search;
};

class Model {
 public:
  /// Null if the instance is too large. The problem and the workshop must outlive the model.
  [[nodiscard]] static std::unique_ptr<Model> of(const Problem& problem, const Instance& instance,
                                                 Workshop& workshop, bool traces = false);
  /// Costs, and figures that are costs, are counted in parts of which `parts` make 1.
  Model(const Problem& problem, Instance instance, problems::Puzzle puzzle, Workshop& workshop,
        bool traces, int parts = 1);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const Instance& instance() const { return instance_; }
  [[nodiscard]] const problems::Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] StateGraph& graph() { return graph_; }
  /// The right cost, whatever the problem's cap.
  [[nodiscard]] Cost cost() const { return cost_; }
  /// The nodes of a best route, or none.
  [[nodiscard]] const std::vector<int>& best_route() const { return best_route_; }
  /// The least cost of each node that costs no more than the answer; -1 for the others.
  [[nodiscard]] const std::vector<std::int64_t>& distances() const { return distances_; }
  /// The effort spent on the instance, in a measure that does not depend on the clock.
  [[nodiscard]] std::int64_t work() const { return graph_.work() + solver_work_; }
  /// The right one.
  [[nodiscard]] Cost figure() const { return figure_; }

  /// The strategy must outlive the model.
  [[nodiscard]] Attempt attempt(const Strategy& strategy, const Habits& habits);

 private:
  [[nodiscard]] problems::Puzzle misread(const Strategy& strategy);
  [[nodiscard]] Attempt solve_instead(const problems::Puzzle& misread);
  [[nodiscard]] Attempt search(const Strategy& strategy, const Habits& habits);
  [[nodiscard]] Attempt search_each_heading(const Flaw& flaw, const Habits& habits);
  [[nodiscard]] Attempt search_in_legs(Legs legs, const Flaw& flaw, const Habits& habits);
  [[nodiscard]] std::vector<int> run_leg(const std::vector<int>& sources, std::optional<Cell> aim,
                                         Handover handover, Flaw flaw, const Habits& habits);
  /// In the search that has just ended.
  [[nodiscard]] std::optional<Rivalry> find_rivalry(const Flaw& flaw);
  [[nodiscard]] std::vector<int> begin_search();
  /// For an answer that is about all the cells in reach.
  [[nodiscard]] Attempt survey(Flaw flaw, const Habits& habits);
  [[nodiscard]] Attempt ending_at(int visit, bool finished);

  const Problem& problem_;
  Instance instance_;
  problems::Puzzle puzzle_;
  Workshop& workshop_;
  bool traces_;
  double parts_;
  StateGraph graph_;
  Cost cost_;
  Cost figure_;
  std::int64_t solver_work_ = 0;
  std::vector<int> best_route_;
  std::vector<std::int64_t> distances_;
  /// The latest misreading that was searched, since that is done under many habits in turn.
  const Strategy* misreader_ = nullptr;
  std::unique_ptr<Model> misread_;
};

}  // namespace gridroute::hunt
