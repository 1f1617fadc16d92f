// Trips on which a leg carries nothing to the next. Each is then one query for a kernel that heads
// at a single goal.
#include <algorithm>
#include <map>

#include "search/choice.hpp"
#include "search/table/cell_rules.hpp"
#include "search/table/heuristic.hpp"
#include "search/tour/join_legs.hpp"

namespace gridroute::detail {
namespace {

class PairLegs final : public LegFinder {
 public:
  PairLegs(const Query& query, Workspace& workspace, std::span<const Cell> stops)
      : query_(query), workspace_(workspace), stops_(stops), leg_query_(query) {
    leg_query_.targets.clear();
    leg_query_.waypoints.clear();
    leg_query_.several_starts.clear();
  }

  void set_max_cost(double) override {}
  [[nodiscard]] bool was_cut_off() const override { return false; }

  Vector<Leg> legs_from(Cell cell, const Mode&) override {
    Vector<Leg> legs(workspace_.budget);
    for (std::size_t i = 0; i < stops_.size(); ++i) {
      if (const std::optional<double> cost = cost_between(cell, stops_[i])) {
        legs.push_back({static_cast<int>(i), {}, *cost});
      } else if (cell == query_.start && !query_.has(Feature::several_starts)) {
        // The stops that are left cannot mend a trip that has lost one.
        return Vector<Leg>(workspace_.budget);
      }
    }
    if (query_.goals.empty()) legs.push_back({kFinish});
    for (const Cell goal : query_.goals) {
      if (const auto cost = cost_between(cell, goal)) legs.push_back({kFinish, {}, *cost});
    }
    return legs;
  }

  std::vector<Cell> trace(Cell cell, const Mode&, const Leg& leg) override {
    Cell end = leg.stop == kFinish ? cell : stops_[leg.stop];
    for (const Cell goal : query_.goals) {
      if (leg.stop == kFinish && cost_between(cell, goal) == leg.cost) end = goal;
    }
    return search(cell, end, true).value().path;
  }

 private:
  Answer search(Cell from, Cell to, bool wants_path) {
    if (from == to) return Route{0, {from}};
    leg_query_.start = from;
    leg_query_.goals = {to};
    leg_query_.wants_path = wants_path;
    const std::string_view name = workspace_.stats.kernel;
    Answer answer = solve_otherwise(leg_query_, workspace_);
    workspace_.stats.kernel = name;
    return answer;
  }

  std::optional<double> cost_between(Cell from, Cell to) {
    // Under these, a leg costs the same both ways.
    constexpr Features kSymmetric{Feature::targets,   Feature::several_goals,  Feature::octile,
                                  Feature::waypoints, Feature::several_starts, Feature::doors};
    if (query_.features.are_within(kSymmetric) && to < from && query_.planes.is_open(to))
      std::swap(from, to);
    const auto [known, is_new] = costs_.try_emplace({from, to});
    if (is_new) {
      if (const Answer answer = search(from, to, false)) known->second = answer->cost;
    }
    return known->second;
  }

  const Query& query_;
  Workspace& workspace_;
  std::span<const Cell> stops_;
  Query leg_query_;
  std::map<std::pair<Cell, Cell>, std::optional<double>> costs_;
};

}  // namespace

Answer solve_by_pair_legs(const Query& query, Workspace& workspace) {
  const std::vector<Cell> stops = stops_of(query, false);
  PairLegs finder(query, workspace, stops);
  return join_legs(query, workspace, finder, stops);
}

Answer solve_by_each_start(const Query& query, Workspace& workspace) {
  const auto bound = [&, heuristic = Heuristic(query, workspace.budget, {})](Cell start) {
    return heuristic.to_goal(start);
  };
  std::vector<Cell> starts = query.several_starts;
  std::stable_sort(starts.begin(), starts.end(),
                   [&](Cell a, Cell b) { return bound(a) < bound(b); });
  Query part = query;
  part.several_starts.clear();
  Answer best;
  for (const Cell start : starts) {
    if (best && (bound(start) > best->cost || (bound(start) == best->cost && best->breaks.empty())))
      break;
    part.start = start;
    Answer answer = solve_otherwise(part, workspace);
    if (answer && query.rules.breaks > 0)
      answer->breaks = walls_entered(query.planes, answer->path);
    if (answer && (!best || std::pair(answer->cost, answer->breaks.size()) <
                                std::pair(best->cost, best->breaks.size()))) {
      best = std::move(answer);
    }
  }
  workspace.stats.kernel = "each start";
  return best;
}

Answer solve_by_waypoints(const Query& query, Workspace& workspace) {
  Query part = query;
  part.waypoints.clear();
  Route whole;
  for (std::size_t i = 0; i < query.waypoints.size() + (query.goals.empty() ? 0 : 1); ++i) {
    part.goals = i < query.waypoints.size() ? std::vector{query.waypoints[i]} : query.goals;
    const Answer leg = solve_otherwise(part, workspace);
    if (!leg) return std::nullopt;
    whole.cost += leg->cost;
    if (query.wants_path)
      whole.path.insert(whole.path.end(), leg->path.begin() + (i == 0 ? 0 : 1), leg->path.end());
    part.start = part.goals[0];
    part.several_starts.clear();
  }
  workspace.stats.kernel = "waypoints";
  return whole;
}

Answer solve_by_last_step(const Query& query, Workspace& workspace) {
  const Cell goal = query.goals[0];
  if (query.rules.facing == query.arrive && std::ranges::binary_search(query.starts(), goal)) {
    return Route{0, {goal}};
  }
  const Cell before = behind(goal, heading_of(query.arrive.value_or(Direction::up)));
  const bool breaks = query.planes.is_wall(goal);
  const auto step = static_cast<double>(query.rules.step_cost);
  const Transition last{{},
                        {},
                        -1,
                        MoveKind::step,
                        breaks ? Ground::wall : Ground::open,
                        Obstacles::exits_and_corners,
                        Ahead::any,
                        0,
                        breaks ? static_cast<double>(query.rules.break_cost) : 0,
                        query.rules.average_costs ? step / 2 : step};
  if (!query.grid.contains(before)) return std::nullopt;
  const double price = CellRules(query, BagContents::all).price(last, before, goal, {});
  if (price == kInfinity) return std::nullopt;

  Query part = query;
  part.goals = {before};
  part.arrive.reset();
  if (breaks && query.has(Feature::break_budget)) --part.rules.breaks;
  Answer answer = solve_otherwise(part, workspace);
  workspace.stats.kernel = "last step";
  if (answer) answer->cost += price;
  if (answer && query.wants_path) answer->path.push_back(goal);
  return answer;
}

}  // namespace gridroute::detail
