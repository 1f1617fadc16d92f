#include "search/tour/join_legs.hpp"

#include <algorithm>
#include <tuple>

#include "search/table/estimate.hpp"

namespace gridroute::detail {
namespace {

/// The best way to reach a node with one set of targets visited.
struct TourEntry {
  double cost;
  std::uint32_t breaks;
  /// One more than the node before; 0 while the entry is unreached.
  std::uint32_t before;

  [[nodiscard]] bool is_beaten_by(const TourEntry& other) const {
    return before == 0 || other.cost < cost || (other.cost == cost && other.breaks < breaks);
  }
};

/// Standing on a stop in a mode. `spent` is the breaks so far, if the budget is finite.
struct Standing {
  int stop;
  std::uint32_t spent;
  Mode mode;

  friend bool operator==(const Standing&, const Standing&) = default;
};

struct TourEdge {
  Leg leg;
  std::uint32_t node;
};

struct TourNode : Standing {
  /// By the set of the other targets that have been visited.
  Buffer<TourEntry> entries;
  /// Found when the node is first reached.
  Vector<TourEdge> edges;
  bool has_edges = false;
};

std::uint32_t without_bit(std::uint32_t set, int bit) {
  const std::uint32_t below = (1U << bit) - 1;
  return (set & below) | (set >> 1 & ~below);
}

/// One round of the dynamic programme. Node 0 is the start.
class Tour {
 public:
  Tour(const Query& query, MemoryBudget& budget, LegFinder& finder)
      : query_(query),
        budget_(budget),
        finder_(finder),
        all_((1U << query.targets.size()) - 1),
        nodes_(budget),
        numbers_(budget),
        searched_(budget),
        legs_(budget) {
    add_node(kFinish, finder.first_mode(), 0);
  }

  /// The least cost, if the legs of this round make up a route.
  std::optional<double> solve() {
    std::uint32_t reachable = 0;
    for (const TourEdge& edge : edges_of(0)) {
      if (edge.leg.stop != kFinish) reachable |= 1U << edge.leg.stop;
    }
    if (reachable != all_) return std::nullopt;
    extend(0, 0, {0, 0, 0});
    for (std::uint32_t visited = 1; visited <= all_; ++visited) {
      for (std::uint32_t node = 1; node < nodes_.size(); ++node) {
        if ((visited >> nodes_[node].stop & 1U) == 0) continue;
        const TourEntry here = entry(node, visited);
        if (here.before != 0) extend(node, visited, here);
      }
    }
    if (finish_.before == 0) return std::nullopt;
    return finish_.cost;
  }

  std::vector<Cell> path() {
    std::vector<std::pair<std::uint32_t, Leg>> legs{{finish_.before - 1, last_leg_}};
    for (std::uint32_t visited = all_; visited != 0;) {
      const std::uint32_t node = legs.back().first;
      const std::uint32_t before = entry(node, visited).before - 1;
      legs.emplace_back(before, best_leg(before, node));
      visited &= ~(1U << nodes_[node].stop);
    }
    std::vector<Cell> cells{query_.start};
    std::reverse(legs.begin(), legs.end());
    for (const auto& [from, leg] : legs) {
      const auto part = finder_.trace(cell_of(from), nodes_[from].mode, leg);
      cells.insert(cells.end(), part.begin() + 1, part.end());
    }
    return cells;
  }

 private:
  [[nodiscard]] Cell cell_of(std::uint32_t node) const {
    return node == 0 ? query_.start : query_.targets[nodes_[node].stop];
  }

  TourEntry& entry(std::uint32_t node, std::uint32_t visited) {
    return nodes_[node].entries[without_bit(visited, nodes_[node].stop)];
  }

  std::uint32_t add_node(int stop, const Mode& mode, std::uint32_t spent) {
    const auto [node, is_new] = numbers_.add({stop, spent, mode});
    if (is_new) {
      const std::size_t subsets = stop == kFinish ? 0 : all_ / 2 + 1;
      nodes_.push_back(
          {numbers_[node], {budget_, subsets, Fill::zeros}, Vector<TourEdge>(budget_)});
    }
    return node;
  }

  const Vector<Leg>& legs_of(std::uint32_t node) {
    const auto [search, is_new] = searched_.add({nodes_[node].stop, 0, nodes_[node].mode});
    if (is_new) legs_.push_back(finder_.legs_from(cell_of(node), nodes_[node].mode));
    return legs_[search];
  }

  const Vector<TourEdge>& edges_of(std::uint32_t node) {
    if (nodes_[node].has_edges) return nodes_[node].edges;
    Vector<TourEdge> edges(budget_);
    for (const Leg& leg : legs_of(node)) {
      if (node != 0 && leg.stop == nodes_[node].stop) continue;
      const std::uint32_t spent =
          query_.rules.breaks == kUnlimited ? 0 : nodes_[node].spent + leg.breaks;
      if (spent > query_.rules.breaks) continue;
      edges.push_back({leg, leg.stop == kFinish ? 0 : add_node(leg.stop, leg.mode, spent)});
    }
    nodes_[node].has_edges = true;
    return nodes_[node].edges = std::move(edges);
  }

  void extend(std::uint32_t node, std::uint32_t visited, const TourEntry& here) {
    for (const auto& [leg, to] : edges_of(node)) {
      const TourEntry offer{here.cost + leg.cost, here.breaks + leg.breaks, node + 1};
      if (leg.stop == kFinish) {
        if (visited != all_ || !finish_.is_beaten_by(offer)) continue;
        finish_ = offer;
        last_leg_ = leg;
      } else if ((visited >> leg.stop & 1U) == 0) {
        TourEntry& there = entry(to, visited);
        if (there.is_beaten_by(offer)) there = offer;
      }
    }
  }

  Leg best_leg(std::uint32_t from, std::uint32_t to) {
    const auto order = [&](const TourEdge& edge) {
      return std::tuple(edge.node != to, edge.leg.cost, edge.leg.breaks);
    };
    const auto& edges = edges_of(from);
    return std::min_element(edges.begin(), edges.end(),
                            [&](auto& a, auto& b) { return order(a) < order(b); })
        ->leg;
  }

  const Query& query_;
  MemoryBudget& budget_;
  LegFinder& finder_;
  std::uint32_t all_;
  Vector<TourNode> nodes_;
  Numbering<Standing> numbers_;
  /// A search serves all numbers of breaks.
  Numbering<Standing> searched_;
  Vector<Vector<Leg>> legs_;
  TourEntry finish_{};
  Leg last_leg_;
};

/// A generous guess at the whole route's cost: a few times a greedy tour on an empty map.
double guess_tour_cost(const Query& query, MemoryBudget& budget) {
  const Estimate estimate(query, budget, {.is_consistent = false});
  std::vector<Cell> left = query.targets;
  Cell at = query.start;
  double cost = 0;
  while (!left.empty()) {
    const auto nearest = std::min_element(left.begin(), left.end(), [&](Cell a, Cell b) {
      return estimate.between(at, a) < estimate.between(at, b);
    });
    cost += estimate.between(at, *nearest);
    at = *nearest;
    left.erase(nearest);
  }
  return 4 * (cost + estimate.to_goal(at)) + 64;
}

}  // namespace

Answer join_legs(const Query& query, Workspace& workspace, LegFinder& finder) {
  const std::uint64_t targets = query.targets.size();
  workspace.budget.require((targets << (targets - 1)) * sizeof(TourEntry));
  // No leg costs more than the whole route, so a cap keeps a small tour on a huge map local.
  for (double cap = guess_tour_cost(query, workspace.budget);;) {
    finder.set_max_cost(cap);
    Tour tour(query, workspace.budget, finder);
    const std::optional<double> cost = tour.solve();
    if (!cost && !finder.was_cut_off()) return std::nullopt;
    if (cost && (*cost <= cap || !finder.was_cut_off())) {
      return Found{*cost, query.wants_path ? tour.path() : std::vector<Cell>{}};
    }
    cap = cost ? *cost : 4 * cap;
  }
}

}  // namespace gridroute::detail
