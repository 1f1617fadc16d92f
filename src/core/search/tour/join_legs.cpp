#include "search/tour/join_legs.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "search/table/cell_rules.hpp"
#include "search/table/heuristic.hpp"
#include "search/tour/tour_bound.hpp"

namespace gridroute::detail {
namespace {

std::vector<std::size_t> stops_of_waypoints(const Query& query, std::span<const Cell> stops) {
  std::map<Cell, std::size_t> numbers;
  for (std::size_t i = 0; i < stops.size() && !query.waypoints.empty(); ++i) numbers[stops[i]] = i;
  std::vector<std::size_t> waypoints;
  waypoints.reserve(query.waypoints.size());
  for (const Cell waypoint : query.waypoints) waypoints.push_back(numbers[waypoint]);
  return waypoints;
}

/// One round of the search, over the legs that the finder now gives.
class Tour {
 public:
  Tour(const Query& query, Workspace& workspace, LegFinder& finder, std::span<const Cell> stops)
      : query_(query),
        workspace_(workspace),
        cell_rules_(query, BagContents::all),
        keys_kept_(finder.ends_at_doors() ? UINT32_MAX : 0),
        waypoints_(stops_of_waypoints(query, stops)),
        graph_(query, workspace, finder, stops),
        bound_(query, workspace.budget, graph_, stops.size() + query.starts().size(), waypoints_),
        states_(workspace.budget),
        arrivals_(workspace.budget),
        queue_(workspace.budget) {
    for (const Cell stop : stops) finds_.push_back(found_on(stop));
  }

  /// The least cost, if the legs of this round make up a route.
  std::optional<double> solve() {
    for (std::uint32_t node = 0; node < query_.starts().size(); ++node) {
      offer({node, 0, 0, found_on(graph_.cell_of(node))}, {0, 0, kAbsent, nullptr});
    }
    while (!queue_.empty()) {
      std::pop_heap(queue_.begin(), queue_.end(), std::greater<>{});
      const auto [bound, breaks, negated_cost, number] = queue_.back();
      queue_.pop_back();
      const Arrival here = arrivals_[number];
      if (here.cost != -negated_cost || here.breaks != breaks) continue;
      if (states_[last_ = number].node == kAbsent) return here.cost;
      const std::span<const Way> ways = graph_.ways_from(states_[number].node);
      workspace_.spend(ways.size());
      const double sharper =
          keys_kept_ == 0 ? 0 : here.cost + bound_.by_keys(ways, states_[number].bag);
      if (sharper > bound) {
        queue_up(number, sharper);
        continue;
      }
      go_on(states_[number], here, number);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<Cell> path() const {
    std::vector<std::uint32_t> order;
    for (std::uint32_t at = last_; at != kAbsent; at = arrivals_[at].before) order.push_back(at);
    std::vector<Cell> cells{graph_.cell_of(states_[order.back()].node)};
    for (std::size_t i = order.size() - 1; i > 0; --i) {
      graph_.trace(states_[order[i]].node, *arrivals_[order[i - 1]].way, cells);
    }
    return cells;
  }

 private:
  struct State {
    /// kAbsent at the end of the trip.
    std::uint32_t node;
    /// The breaks so far, if the budget is finite.
    std::uint32_t spent;
    std::uint32_t padding;
    /// With the keys only if the nodes' modes lack them.
    Bag bag;

    friend bool operator==(const State&, const State&) = default;
  };
  struct Arrival {
    double cost;
    std::uint32_t breaks;
    std::uint32_t before;
    const Way* way;
  };

  [[nodiscard]] Bag found_on(Cell cell) const {
    Bag bag = cell_rules_.collect({}, cell);
    bag.keys &= keys_kept_;
    return bag;
  }
  [[nodiscard]] Bag after(const Bag& bag, std::size_t stop) const {
    const bool is_next = bag.waypoints < waypoints_.size() && waypoints_[bag.waypoints] == stop;
    return {bag.keys | finds_[stop].keys, bag.visited | finds_[stop].visited,
            bag.waypoints + (is_next ? 1 : 0)};
  }

  void go_on(State state, const Arrival& here, std::uint32_t number) {
    std::uint64_t worth_a_stop = 0;
    for (std::size_t stop = 0; stop < std::min<std::size_t>(finds_.size(), 64); ++stop) {
      worth_a_stop |= std::uint64_t{after(state.bag, stop) != state.bag} << stop;
    }
    for (const Way& way : graph_.ways_from(state.node)) {
      const std::uint32_t spent = query_.has(Feature::break_budget) ? state.spent + way.breaks : 0;
      if ((way.needs & ~state.bag.keys) != 0 || (way.passes & worth_a_stop) != 0 ||
          spent > query_.rules.breaks)
        continue;
      const Arrival arrival{here.cost + way.cost, here.breaks + way.breaks, number, &way};
      if (way.to == kAbsent) {
        if (cell_rules_.is_full(state.bag)) offer({kAbsent, 0, 0, {}}, arrival);
      } else if (const Bag bag = after(state.bag, graph_.stop_of(way.to)); bag != state.bag) {
        offer({way.to, spent, 0, bag}, arrival);
      }
    }
  }

  /// A state may be offered again after its turn, as the bound can drop by more than a way costs.
  void offer(const State& state, const Arrival& arrival) {
    const auto [number, is_new] = states_.add(state);
    if (is_new) arrivals_.append({kInfinity, 0, kAbsent, nullptr});
    Arrival& known = arrivals_[number];
    if (std::tie(arrival.cost, arrival.breaks) >= std::tie(known.cost, known.breaks)) return;
    known = arrival;
    const double rest =
        state.node == kAbsent ? 0 : bound_.from(graph_.stop_of(state.node), state.bag);
    queue_up(number, arrival.cost + rest);
  }

  void queue_up(std::uint32_t number, double bound) {
    if (bound == kInfinity) return;
    queue_.emplace_back(bound, arrivals_[number].breaks, -arrivals_[number].cost, number);
    std::push_heap(queue_.begin(), queue_.end(), std::greater<>{});
  }

  const Query& query_;
  Workspace& workspace_;
  CellRules cell_rules_;
  std::uint32_t keys_kept_;
  std::vector<std::size_t> waypoints_;
  /// What lies on each stop.
  std::vector<Bag> finds_;
  LegGraph graph_;
  TourBound bound_;
  Numbering<State> states_;
  Log<Arrival> arrivals_;
  /// By bound and breaks, and among equals the one that has come furthest.
  Vector<std::tuple<double, std::uint32_t, double, std::uint32_t>> queue_;
  std::uint32_t last_ = kAbsent;
};

/// A generous guess at the whole route's cost: a few times a greedy tour on an empty map.
double guess_tour_cost(const Query& query, MemoryBudget& budget) {
  const Heuristic heuristic(query, budget, {.is_consistent = false});
  std::vector<Cell> left = query.targets;
  Cell at = query.start;
  double cost = 0;
  for (const Cell waypoint : query.waypoints)
    cost += heuristic.between(std::exchange(at, waypoint), waypoint);
  while (!left.empty()) {
    const auto nearest = std::min_element(left.begin(), left.end(), [&](Cell a, Cell b) {
      return heuristic.between(at, a) < heuristic.between(at, b);
    });
    cost += heuristic.between(at, *nearest);
    at = *nearest;
    left.erase(nearest);
  }
  return 4 * (cost + std::max(0.0, heuristic.to_goal(at))) + 64;
}

}  // namespace

std::vector<Cell> stops_of(const Query& query, bool to_doors) {
  std::vector<Cell> stops = query.targets;
  std::set<Cell> seen(stops.begin(), stops.end());
  const auto add = [&](Cell cell) {
    if (seen.insert(cell).second) stops.push_back(cell);
  };
  for (const Cell waypoint : query.waypoints) add(waypoint);
  if (!to_doors) return stops;
  const Box everywhere = query.planes.data().box();
  query.planes.for_each(Bits::key, everywhere, [&](Cell key) {
    if ((query.planes.key_on(key) & query.useful_keys()) != 0) add(key);
  });
  query.planes.for_each(Bits::door, everywhere, [&](Cell door) {
    if ((query.planes.keys_for(door) & query.useful_keys()) != 0) add(door);
  });
  return stops;
}

Answer join_legs(const Query& query, Workspace& workspace, LegFinder& finder,
                 std::span<const Cell> stops) {
  // No leg costs more than the whole route, so a cap keeps a small tour on a huge map local.
  for (double cap = guess_tour_cost(query, workspace.budget);;) {
    finder.set_max_cost(cap);
    Tour tour(query, workspace, finder, stops);
    const std::optional<double> cost = tour.solve();
    if (!cost && !finder.was_cut_off()) return std::nullopt;
    if (cost && (*cost <= cap || !finder.was_cut_off())) {
      return Route{*cost, query.wants_path ? tour.path() : std::vector<Cell>{}};
    }
    cap = cost ? *cost : 4 * cap;
  }
}

}  // namespace gridroute::detail
