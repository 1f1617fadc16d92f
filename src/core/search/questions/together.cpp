// Several walkers, planned one after another (Erdmann and Lozano-Perez, 1987). One that is left
// without a route goes first in the next try.

#include <algorithm>
#include <cmath>
#include <gridroute/solve.hpp>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <vector>

#include "core/costs.hpp"
#include "core/lattice.hpp"
#include "core/survey.hpp"
#include "core/walk.hpp"
#include "search/query.hpp"
#include "search/workspace.hpp"

namespace gridroute {
namespace {

using Order = std::vector<std::size_t>;

/// So up to five walkers are tried in every order.
constexpr std::size_t kMostOrders = 120;

/// Two walkers that have to begin, or to end, on one cell have no plan in any order.
Plan clash_among(std::span<const Trip> trips, const core::Lattice& lattice) {
  std::map<std::pair<bool, Cell>, std::size_t> owners;
  Plan plan;
  for (std::size_t i = 0; i < trips.size() && !plan.stuck; ++i) {
    const auto claim = [&](Cell place, bool is_end) {
      lattice.for_each_covered(place, [&](Cell cell) {
        if (owners.try_emplace({is_end, cell}, i).first->second != i && !plan.stuck)
          plan = {{},
                  i,
                  std::string("another walker ") + (is_end ? "ends" : "starts") + " on the cell " +
                      Message(cell) + " too"};
      });
    };
    if (trips[i].other_starts.empty()) claim(trips[i].start, false);
    if (trips[i].goals.size() == 1) claim(trips[i].goals[0], true);
  }
  return plan;
}

/// A walker may not end on its goal while another has yet to pass there. So of its best routes,
/// each takes one that keeps off the goals of those to come, where it would hold them up.
std::optional<Route> considerate_route(Solver& solver, const Grid& grid, Trip trip,
                                       const Rules& rules,
                                       const std::map<Cell, double>& soonest_on_goals) {
  constexpr int kMostTries = 4;
  std::optional<Route> best;
  for (int tries = 0; tries < kMostTries; ++tries) {
    std::optional<Route> route = solver.solve(grid, trip, rules);
    if (!route || (best && (route->cost > core::with_tolerance(best->cost, grid, rules) ||
                            route->breaks.size() > best->breaks.size())))
      break;
    if (route->times.empty())
      route->times = core::times_without_delay(grid, trip, rules, route->path);
    const std::size_t avoided = trip.blocked.size();
    for (std::size_t i = 1; i + 1 < route->path.size(); ++i) {
      const auto goal = soonest_on_goals.find(route->path[i]);
      if (goal != soonest_on_goals.end() && route->times[i + 1] > goal->second)
        trip.blocked.push_back(goal->first);
    }
    best = std::move(route);
    if (trip.blocked.size() == avoided) break;
  }
  return best;
}

/// As the crow flies, which will do for choosing among equals.
std::map<Cell, double> soonest_arrivals(std::span<const Trip> trips, const core::Lattice& lattice) {
  std::map<Cell, double> soonest;
  for (const Trip& trip : trips) {
    if (trip.goals.size() == 1)
      soonest[trip.goals[0]] =
          std::sqrt(static_cast<double>(lattice.flight(trip.start, trip.goals[0]))) / 2;
  }
  return soonest;
}

}  // namespace

Plan Solver::together(const Grid& grid, std::span<const Trip> trips, const Rules& rules) {
  for (const Trip& trip : trips) static_cast<void>(detail::make_query(grid, trip, rules, false));
  if (Plan clash = clash_among(trips, {grid, rules}); clash.stuck || trips.empty()) return clash;

  Order order(trips.size());
  std::iota(order.begin(), order.end(), 0);
  Plan plan{std::vector<Route>(trips.size())};
  for (std::set<Order> tried{order};;) {
    Reservations reserved = trips[0].reserved;
    std::map<Cell, double> soonest = soonest_arrivals(trips, {grid, rules});
    auto next = order.begin();
    for (; next != order.end(); ++next) {
      Trip trip = trips[*next];
      trip.reserved = std::move(reserved);
      for (const Cell goal : trip.goals) soonest.erase(goal);
      std::optional<Route> route = considerate_route(*this, grid, trip, rules, soonest);
      reserved = std::exchange(trip.reserved, {});
      if (!route) break;
      reserved.reserve(grid, trip, rules, plan.routes[*next] = std::move(*route));
    }
    if (next == order.end()) return {std::move(plan.routes)};

    Trip alone = trips[*next];
    alone.reserved = trips[0].reserved;
    if (next == order.begin() || !least_cost(grid, alone, rules)) {
      const Message why = core::why_no_route(grid, alone, rules, workspace_->limits);
      return {{}, *next, "it has no route even alone" + (why.empty() ? why : ": " + why)};
    }
    if (!plan.stuck) plan.stuck = *next;
    std::rotate(order.begin(), next, next + 1);
    for (std::size_t left = tried.size(); tried.contains(order) && left > 0; --left)
      std::ranges::next_permutation(order);
    if (tried.size() == kMostOrders || !tried.insert(order).second)
      return {{},
              plan.stuck,
              "the others are in its way, and none of " + std::to_string(tried.size()) +
                  " orders gives all a route"};
  }
}

}  // namespace gridroute
