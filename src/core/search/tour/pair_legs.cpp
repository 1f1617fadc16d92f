// Trips on which a leg carries nothing to the next. Each is then one query for a kernel that heads
// at a single goal.
#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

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
    leg_query_.max_cost = kInfinity;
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
    if (query_.goals.size() == 1) {
      if (const auto cost = cost_between(cell, query_.goals[0]))
        legs.push_back({kFinish, {}, *cost});
    } else if (const Answer last =
                   query_.goals.empty() ? std::nullopt : search(cell, query_.goals, false)) {
      legs.push_back({kFinish, {}, last->cost});
    }
    return legs;
  }

  std::vector<Cell> trace(Cell cell, const Mode&, const Leg& leg) override {
    if (leg.stop == kFinish && query_.goals.empty()) return {cell};
    return search(cell, leg.stop == kFinish ? query_.goals : std::vector{stops_[leg.stop]}, true)
        .value()
        .path;
  }

 private:
  Answer search(Cell from, const std::vector<Cell>& to, bool wants_path) {
    if (std::ranges::binary_search(to, from)) return Route{0, {from}};
    leg_query_.start = from;
    leg_query_.goals = to;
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
      if (const Answer answer = search(from, {to}, false)) known->second = answer->cost;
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

// Any pair may be far apart by the best way, or cut off. So all are searched only up to a cost,
// which rises until one has a route.
Answer solve_by_each_pair(const Query& query, Workspace& workspace) {
  const Heuristic heuristic(query, workspace.budget, {});
  std::vector<std::tuple<double, Cell, Cell>> pairs;
  for (const Cell start : query.starts()) {
    for (const Cell goal : query.goals)
      pairs.emplace_back(heuristic.between(start, goal), start, goal);
  }
  std::ranges::sort(pairs);
  const double least = std::get<0>(pairs[0]);
  const auto step = static_cast<double>(query.rules.step_cost);
  const std::uint64_t work_before = workspace.work();
  Query part = query;
  part.several_starts.clear();
  for (double slack = least / 4 + 16 * step;; slack *= 4) {
    part.max_cost = std::min(least + slack, query.max_cost);
    // Past about the area that one search for all the pairs would cover, that is quicker.
    const double area =
        std::min(std::pow(part.max_cost / step, 2), static_cast<double>(query.cells()));
    Answer best;
    for (const auto& [bound, start, goal] : pairs) {
      if (bound > part.max_cost) break;
      if (static_cast<double>(workspace.work() - work_before) > 4096 + area ||
          slack > 64 * step * (query.grid.rows() + query.grid.cols())) {
        Query whole = query;
        if (best) whole.max_cost = best->cost;
        return solve_otherwise(whole, workspace, solve_by_each_pair);
      }
      part.start = start;
      part.goals = {goal};
      Answer answer = solve_otherwise(part, workspace, solve_by_each_pair);
      if (!answer || answer->cost > part.max_cost) continue;
      if (query.rules.breaks > 0) answer->breaks = walls_entered(query.planes, answer->path);
      if (best && answer->cost == best->cost && answer->breaks.size() >= best->breaks.size())
        continue;
      best = std::move(answer);
      part.max_cost = best->breaks.empty() ? std::nextafter(best->cost, -1) : best->cost;
    }
    workspace.stats.kernel = "each pair";
    if (best || least + slack >= query.max_cost) return best;
  }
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
  const Heading heading = heading_of(query.arrive.value_or(Direction::up));
  const Cell before = behind(goal, heading);
  const bool breaks = query.planes.is_wall(goal);
  const double step =
      query.rules.step_cost *
      (is_diagonal(heading) && query.has(Feature::octile) ? std::numbers::sqrt2 : 1);
  const Transition last{{},
                        kOffsets[heading],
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
