#include "hunt/model/model.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <gridroute/check.hpp>

namespace gridroute::hunt {

Model::Model(const Problem& problem, problems::Puzzle puzzle, Workshop& workshop, bool traces)
    : problem_(problem),
      puzzle_(std::move(puzzle)),
      workshop_(workshop),
      traces_(traces),
      graph_(puzzle_) {
  FlawedSearch& search = workshop_.search;
  search.clear();
  const std::vector<int> arrivals =
      search.run(graph_, std::array{search.add({})}, {.all_arrivals = true}, {});
  if (arrivals.empty()) return;
  cost_ = search.visits()[arrivals.front()].cost;
  best_route_ = search.nodes_to(arrivals.front());
  distances_.assign(graph_.size(), -1);
  // A node's later visits are cheaper than its earlier ones.
  for (const Visit& visit : search.visits()) {
    if (visit.cost <= cost_) distances_[visit.node] = visit.cost;
  }
}

Cost Model::capped(Cost cost) const {
  const bool over_cap = cost && static_cast<double>(*cost) > problem_.cost_cap(puzzle_.parameter);
  return over_cap ? std::nullopt : cost;
}

Attempt Model::ending_at(int visit, bool finished) const {
  Attempt attempt;
  if (finished) attempt.cost = workshop_.search.visits()[visit].cost;
  if (!traces_) return attempt;
  int previous = -1;
  for (const int node : workshop_.search.nodes_to(visit)) {
    const bool only_heading_changed = previous >= 0 && graph_.cell(previous) == graph_.cell(node) &&
                                      core::heading_matters(puzzle_.rules);
    if (!only_heading_changed) attempt.path.push_back(graph_.cell(node));
    previous = node;
  }
  if (!finished) attempt.stuck = attempt.path.back();
  return attempt;
}

Attempt Model::search(const Flaw& flaw, const Habits& habits) {
  FlawedSearch& search = workshop_.search;
  search.clear();
  const std::vector<int> arrivals = search.run(graph_, std::array{search.add({})}, flaw, habits);
  if (!arrivals.empty()) return ending_at(arrivals.front(), true);

  Attempt attempt;
  if (!traces_ || !cost_) return attempt;
  for (const int node : best_route_) {
    const auto is_here = [node](const Visit& visit) { return visit.node == node; };
    if (std::none_of(search.visits().begin(), search.visits().end(), is_here)) break;
    attempt.path.push_back(graph_.cell(node));
  }
  attempt.stuck = attempt.path.back();
  return attempt;
}

/// Searches to `aim` or, without one, to a new target or the finish.
std::vector<int> Model::run_leg(const std::vector<int>& sources, std::optional<Cell> aim,
                                Handover handover, const Habits& habits) {
  FlawedSearch& search = workshop_.search;
  const std::uint32_t visited = graph_.walker(search.visits()[sources.front()].node).visited;
  const auto arrived = [aim, visited](const StateGraph& graph, const Visit& visit) {
    if (aim) return graph.cell(visit.node) == *aim;
    return graph.is_finish(visit.node) || graph.walker(visit.node).visited != visited;
  };
  std::vector<int> arrivals = search.run(
      graph_, sources,
      {.arrived = arrived, .all_arrivals = handover == Handover::earliest_arrivals}, habits);
  if (arrivals.empty()) return arrivals;

  const Visit first = search.visits()[arrivals.front()];
  std::erase_if(arrivals, [&](int arrival) {
    return graph_.cell(search.visits()[arrival].node) != graph_.cell(first.node);
  });
  if (handover == Handover::cell_alone) {
    Walker walker = graph_.walker(first.node);
    walker.heading = {};
    walker.run = 0;
    arrivals = {search.add({graph_.node_of(std::move(walker)), first.cost, 0, arrivals.front()})};
  }
  return arrivals;
}

Attempt Model::search_in_legs(Tour tour, Handover handover, const Habits& habits) {
  const std::vector<Cell>& targets = puzzle_.map.trip.targets;
  std::vector<std::optional<Cell>> first_aims(1);
  if (tour == Tour::both_orders) first_aims.assign(targets.begin(), targets.end());

  FlawedSearch& search = workshop_.search;
  std::optional<Attempt> best;
  for (std::optional<Cell> aim : first_aims) {
    search.clear();
    std::vector<int> sources{search.add({})};
    const auto finished = [&] { return graph_.is_finish(search.visits()[sources.front()].node); };
    while (!finished()) {
      std::vector<int> arrivals = run_leg(sources, aim, handover, habits);
      if (arrivals.empty()) break;
      sources = std::move(arrivals);
      aim.reset();
    }
    Attempt attempt = ending_at(sources.front(), finished());
    if (!best || (attempt.cost && (!best->cost || attempt.cost < best->cost))) {
      best = std::move(attempt);
    }
  }
  return best.value_or(Attempt{});
}

Attempt Model::solve_instead(const problems::Puzzle& misread) {
  if (!traces_) return {least_cost_of(misread, workshop_.solver)};
  const Map& map = misread.map;
  if (std::optional<Route> route = workshop_.solver.solve(map.grid, map.trip, misread.rules)) {
    return {std::llround(route->cost), std::move(route->path)};
  }
  Attempt attempt;
  if (!cost_) return attempt;
  for (const int node : best_route_) attempt.path.push_back(graph_.cell(node));
  const std::size_t first_refused =
      check_route(map.grid, map.trip, misread.rules, attempt.path).step;
  attempt.path.resize(std::clamp<std::size_t>(first_refused, 1, attempt.path.size()));
  attempt.stuck = attempt.path.back();
  return attempt;
}

}  // namespace gridroute::hunt
