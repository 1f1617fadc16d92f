// Many targets where a leg carries nothing to the next. Each pair of stops is then one query for a
// kernel that aims at a single goal.
#include <algorithm>
#include <map>

#include "search/kernels.hpp"
#include "search/tour/join_legs.hpp"

namespace gridroute::detail {
namespace {

class PairLegs final : public LegFinder {
 public:
  PairLegs(const Query& query, Workspace& workspace)
      : query_(query), workspace_(workspace), leg_query_(query) {
    leg_query_.targets.clear();
    leg_query_.goals = {query.start};
    classify(leg_query_);
  }

  void set_max_cost(double) override {}
  [[nodiscard]] bool was_cut_off() const override { return false; }
  [[nodiscard]] Mode first_mode() const override { return {}; }

  Vector<Leg> legs_from(Cell cell, const Mode&) override {
    Vector<Leg> legs(workspace_.budget);
    for (std::size_t i = 0; i < query_.targets.size(); ++i) {
      const std::optional<double> cost = cost_between(cell, query_.targets[i]);
      // The targets that are left cannot mend a trip that has lost one.
      if (!cost) return Vector<Leg>(workspace_.budget);
      legs.push_back({static_cast<int>(i), {}, *cost});
    }
    if (query_.goals.empty()) legs.push_back({kFinish});
    if (cell == query_.start) return legs;
    for (const Cell goal : query_.goals) {
      if (const auto cost = cost_between(cell, goal)) legs.push_back({kFinish, {}, *cost});
    }
    return legs;
  }

  std::vector<Cell> trace(Cell cell, const Mode&, const Leg& leg) override {
    Cell end = leg.stop == kFinish ? cell : query_.targets[leg.stop];
    for (const Cell goal : query_.goals) {
      if (leg.stop == kFinish && cost_between(cell, goal) == leg.cost) end = goal;
    }
    return search(cell, end, true).value().path;
  }

 private:
  Answer search(Cell from, Cell to, bool wants_path) {
    leg_query_.start = from;
    leg_query_.goals = {to};
    leg_query_.wants_path = wants_path;
    const std::string_view name = workspace_.stats.kernel;
    Answer answer = choose_kernel(leg_query_).solve(leg_query_, workspace_);
    workspace_.stats.kernel = name;
    return answer;
  }

  std::optional<double> cost_between(Cell from, Cell to) {
    // Under these, a leg costs the same both ways.
    constexpr Features kSymmetric{Feature::targets, Feature::several_goals, Feature::octile};
    if (query_.features.are_within(kSymmetric) && to < from && query_.planes.is_open(to))
      std::swap(from, to);
    const auto [known, is_new] = costs_.try_emplace({from, to});
    if (is_new && query_.planes.is_open(to)) {
      if (const Answer answer = search(from, to, false)) known->second = answer->cost;
    }
    return known->second;
  }

  const Query& query_;
  Workspace& workspace_;
  Query leg_query_;
  std::map<std::pair<Cell, Cell>, std::optional<double>> costs_;
};

}  // namespace

Answer solve_by_pair_legs(const Query& query, Workspace& workspace) {
  PairLegs finder(query, workspace);
  return join_legs(query, workspace, finder);
}

}  // namespace gridroute::detail
