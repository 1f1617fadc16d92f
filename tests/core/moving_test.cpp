// Things that move, against a checker and a search that go moment by moment. They share no code
// with the library.

#include <gtest/gtest.h>

#include <algorithm>
#include <gridroute/gridroute.hpp>
#include <map>
#include <set>
#include <vector>

#include "core/errors.hpp"
#include "core/scenario.hpp"

namespace gridroute::testing {
namespace {

constexpr int kLastMoment = 150;

/// A map on which every step takes a whole time, with the walkers that are on it so far.
class World {
 public:
  explicit World(Dice& dice) : grid(dice.between(1, 3) * 2, dice.between(2, 3) * 2) {
    const int kind = dice.between(0, 5);
    rules = {.diagonal = kind == 0 ? Diagonal::uniform : Diagonal::none,
             .corners = Corners::always,
             .shape = kind == 1 ? static_cast<CellShape>(dice.between(1, 4)) : CellShape::square,
             .wrap = grid.rows() > 2 && dice.percent(25) ? Wrap::both : Wrap::none};
    if (dice.percent(30)) rules.period = dice.between(4, 9);
    for (int i = dice.between(0, 4); i > 0; --i) grid.set_solid(dice.cell(grid));
    for (int i = dice.among({0, 0, 12}); i > 0; --i) {
      const Cell cell = dice.cell(grid);
      grid.set_cost(cell, dice.between(2, 3));
    }
    for (int i = dice.among({0, 4, 15}); i > 0; --i) {
      const double from = dice.between(0, 12);
      const auto& [cell, closure] = closures_.emplace_back(
          dice.cell(grid), Closure{from, dice.percent(5) ? kInfinity : from + dice.between(0, 3)});
      grid.add_closure(cell, closure);
    }
  }

  /// The first moment at which a new walker can be on the goal for good, or -1.
  [[nodiscard]] int soonest(Cell start, Cell goal) const {
    std::vector<std::set<Cell>> cells(kLastMoment + 4);
    if (is_free(start, 0)) cells[0] = {start};
    for (int now = 0; now < kLastMoment; ++now) {
      for (const Cell cell : cells[now]) {
        if (cell == goal && may_stay(goal, now)) return now;
        if (may_wait(cell, now)) cells[now + 1].insert(cell);
        for (const Cell next : neighbours(cell)) {
          if (may_step(cell, next, now)) cells[now + duration(next)].insert(next);
        }
      }
    }
    return -1;
  }

  /// Checks the route, and adds its walker.
  void follow(const Route& route) {
    Track track;
    int now = 0;
    ASSERT_TRUE(is_free(route.path[0], 0));
    for (std::size_t i = 1; i < route.path.size(); ++i) {
      const Cell from = route.path[i - 1];
      const Cell to = route.path[i];
      for (; !route.times.empty() && now + duration(to) < route.times[i]; ++now) {
        ASSERT_TRUE(may_wait(from, now)) << "at " << now;
        track.emplace_back(from, from);
      }
      ASSERT_TRUE(std::ranges::count(neighbours(from), to) != 0 && may_step(from, to, now))
          << "at " << now;
      track.resize(now += duration(to), {from, to});
      ASSERT_TRUE(route.times.empty() || route.times[i] == now);
    }
    ASSERT_EQ(route.cost, now);
    ASSERT_TRUE(may_stay(route.path.back(), now));
    track.resize(kLastMoment + 4, {route.path.back(), route.path.back()});
    tracks_.push_back(track);
  }

  Grid grid;
  Rules rules;

 private:
  /// For each moment: the cell that a walker is on, and the one that it is on its way to.
  using Track = std::vector<std::pair<Cell, Cell>>;

  [[nodiscard]] int duration(Cell to) const { return static_cast<int>(grid.cost(to)); }

  [[nodiscard]] std::vector<Cell> neighbours(Cell cell) const {
    const bool in_rows =
        rules.shape == CellShape::hex_odd_r || rules.shape == CellShape::hex_even_r;
    const int odd =
        rules.shape == CellShape::hex_odd_r || rules.shape == CellShape::hex_odd_q ? 1 : 0;
    const int lean = (in_rows ? cell.row : cell.col) % 2 == odd ? 1 : -1;
    std::vector<Cell> all;
    for (int i = 0; i < 9; ++i) {
      const Cell by{i / 3 - 1, i % 3 - 1};
      const bool has_slant = rules.shape == CellShape::square ? rules.diagonal != Diagonal::none
                                                              : (in_rows ? by.col : by.row) == lean;
      Cell next{cell.row + by.row, cell.col + by.col};
      if (rules.wrap == Wrap::both)
        next = {(next.row + grid.rows()) % grid.rows(), (next.col + grid.cols()) % grid.cols()};
      if (by != Cell{} && (by.row * by.col == 0 || has_slant) && grid.contains(next) &&
          grid.terrain(next) == Terrain::open)
        all.push_back(next);
    }
    return all;
  }

  /// Whether the cell is open from the first moment up to the last, both included.
  [[nodiscard]] bool is_open(Cell cell, int first, int last) const {
    for (const auto& [closed, closure] : closures_) {
      for (double shift = 0; closed == cell && closure.from + shift <= last;
           shift += rules.period.value_or(kInfinity)) {
        if (closure.until + shift > first) return false;
      }
    }
    return true;
  }

  [[nodiscard]] bool is_free(Cell cell, int now) const {
    return std::ranges::none_of(tracks_,
                                [&](const Track& track) { return track[now].first == cell; });
  }
  [[nodiscard]] bool may_wait(Cell cell, int now) const {
    return is_open(cell, now, now + 1) && is_free(cell, now + 1);
  }
  [[nodiscard]] bool may_stay(Cell cell, int now) const {
    while (now < kLastMoment && is_free(cell, now)) ++now;
    return now == kLastMoment;
  }

  [[nodiscard]] bool may_step(Cell from, Cell to, int now) const {
    const int arrival = now + duration(to);
    const std::set<Cell> other_diagonal{{from.row, to.col}, {to.row, from.col}};
    for (int moment = now; moment < arrival; ++moment) {
      for (const Track& track : tracks_) {
        const auto [on, towards] = track[moment];
        const bool crosses =
            rules.diagonal != Diagonal::none && std::set{on, towards} == other_diagonal;
        if (on == from || crosses || (on == to && track[moment + 1].first == from)) return false;
      }
    }
    return is_open(to, now, arrival) && is_free(to, arrival);
  }

  std::vector<std::pair<Cell, Closure>> closures_;
  std::vector<Track> tracks_;
};

Trip any_trip(Dice& dice, Grid& grid) { return {open_cell(dice, grid), {open_cell(dice, grid)}}; }

TEST(Moving, EachWalkerInTurnIsAsQuickAsCanBe) {
  int waiting = 0;
  for (int seed = 0; seed < scaled(600) && !HasFailure(); ++seed) {
    Dice dice(seed);
    World world(dice);
    std::vector<Trip> trips(5);
    for (Trip& trip : trips) trip = any_trip(dice, world.grid);
    Reservations reserved;
    for (Trip& trip : trips) {
      trip.reserved = reserved;
      SCOPED_TRACE(describe({world.grid, trip, world.rules}));
      const std::optional<Route> route = Solver().solve(world.grid, trip, world.rules);
      ASSERT_EQ(route ? route->cost : -1, world.soonest(trip.start, trip.goals[0]));
      if (!route) continue;
      // The checker finds as good a timing by itself.
      EXPECT_EQ(check_route(world.grid, trip, world.rules, route->path).cost, route->cost);
      world.follow(*route);
      reserved.reserve(world.grid, trip, world.rules, *route);
      waiting += std::ranges::any_of(route->moves(world.grid, trip, world.rules), &RouteMove::wait)
                     ? 1
                     : 0;
    }
  }
  EXPECT_GT(waiting, scaled(600) / 4);
}

TEST(Moving, NoPlanHasACollision) {
  int plans = 0;
  for (int seed = 0; seed < scaled(600) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    World world(dice);
    std::vector<Trip> trips(dice.between(1, 4));
    for (Trip& trip : trips) trip = any_trip(dice, world.grid);
    const Plan plan = Solver().together(world.grid, trips, world.rules);
    ASSERT_EQ(plan.routes.size(), plan.stuck ? 0 : trips.size());
    ASSERT_EQ(plan.reason.empty(), !plan.stuck);
    for (std::size_t i = 0; i < plan.routes.size(); ++i) {
      EXPECT_EQ(plan.routes[i].path.front(), trips[i].start);
      EXPECT_EQ(plan.routes[i].path.back(), trips[i].goals[0]);
      world.follow(plan.routes[i]);
    }
    plans += plan.stuck ? 0 : 1;
  }
  EXPECT_GT(plans, scaled(600) / 3);
}

TEST(Moving, WideWalkersNeverOverlap) {
  int plans = 0;
  for (int seed = 0; seed < scaled(150) && !HasFailure(); ++seed) {
    Dice dice(seed);
    const Grid grid(8, 9);
    const Rules rules{.turn_cost = dice.between(0, 1),
                      .walker_size = {dice.between(1, 2), dice.between(1, 3)}};
    const auto place = [&] { return Cell{dice.between(0, 6), dice.between(0, 6)}; };
    const std::vector<Trip> trips{{place(), {place()}}, {place(), {place()}}, {place(), {place()}}};
    const Plan plan = Solver().together(grid, trips, rules);
    plans += plan.stuck ? 0 : 1;
    for (int now = 0; now < kLastMoment; ++now) {
      std::set<Cell> covered;
      for (std::size_t i = 0; i < plan.routes.size(); ++i) {
        Cell at = trips[i].start;
        for (const RouteMove& move : plan.routes[i].moves(grid, trips[i], rules))
          at = move.cost <= now ? move.walker.cell : at;
        for (int cell = 0; cell < rules.walker_size.rows * rules.walker_size.cols; ++cell) {
          const auto cols = static_cast<int>(rules.walker_size.cols);
          ASSERT_TRUE(covered.insert({at.row + cell / cols, at.col + cell % cols}).second) << seed;
        }
      }
      if (now > 40) break;
    }
  }
  EXPECT_GT(plans, scaled(150) / 5);
}

TEST(Moving, AWalkerStepsAsideAndComesBack) {
  const Map map = parse_map("S....G\nXXX.XX");
  const Plan plan = Solver().together(map.grid, std::vector<Trip>{{{0, 5}, {{0, 0}}}, map.trip});
  ASSERT_EQ(plan.routes.size(), 2U);
  // Only the second order works.
  EXPECT_EQ(plan.routes[1].cost, 5);
  EXPECT_EQ(plan.routes[0].cost, 7);
  EXPECT_EQ(plan.routes[0].path[3], (Cell{1, 3}));
}

TEST(Moving, TheWorkDoesNotGrowWithAWait) {
  const auto work = [](double until, std::optional<double> period) {
    Grid grid(20, 20);
    for (int row = 0; row < 20; ++row) grid.add_closure({row, 10}, {3, until});
    Solver solver;
    EXPECT_EQ(solver.least_cost(grid, {.goals = {{0, 19}}}, {.period = period}), until + 10);
    return solver.stats().explored;
  };
  EXPECT_EQ(work(1e12, {}), work(1e3, {}));
  EXPECT_EQ(work(1e12, 1e12 + 50), work(1e3, 1e3 + 50));
}

TEST(Moving, AReleasedRouteIsNoLongerInTheWay) {
  const Grid grid(1, 4);
  Trip trip{.goals = {{0, 3}}};
  const Trip parked{{0, 2}, {{0, 2}}};
  const int number = trip.reserved.reserve(grid, parked, {}, {.path = {{0, 2}}});
  const Trip copy = trip;
  EXPECT_EQ(explain_no_route(grid, trip, {}),
            "the goal would be reachable without the reserved routes");
  EXPECT_EQ(message_of([&] {
              return trip.reserved.reserve(grid, trip, {},
                                           Solver().solve(grid, {.goals = {{0, 3}}}).value());
            }),
            "the route meets the reserved route 0 at the cell 0,2, at the time 2");
  EXPECT_EQ(message_of([&] { return Solver().solve(Grid(2, 4), trip); }),
            "the routes were reserved on a map of another size, 1 x 4");
  trip.reserved.release(number);
  EXPECT_EQ(Solver().least_cost(grid, trip), 3);
  EXPECT_EQ(Solver().least_cost(grid, copy), std::nullopt);
  EXPECT_THROW(trip.reserved.release(number), InputError);
}

TEST(Moving, AMalformedClosureIsRefused) {
  Grid grid(2, 2);
  const auto refusal = [&](Closure closure) {
    return message_of([&] { return grid.add_closure({1, 0}, closure), 0; });
  };
  EXPECT_EQ(refusal({5, 3}), "the cell 1,0 would open again at 3, before it closes at 5");
  EXPECT_EQ(refusal({-1, 3}), "the cell 1,0 must close at a time from 0 to 1e15");
  EXPECT_EQ(message_of([&] { return Solver().solve(grid, {.goals = {{}}}, {.period = 0}); }),
            "Rules::period must be above 0, and at most 1e15");
  EXPECT_TRUE(grid.closures({1, 0}).empty());
}

}  // namespace
}  // namespace gridroute::testing
