// Known answers for portals, exits, times, walkers and trips; their hints; and stopping a search.
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "core/errors.hpp"
#include "core/scenario.hpp"

namespace gridroute::testing {
namespace {

Map drawn(std::string rows) {
  std::replace(rows.begin(), rows.end(), '/', '\n');
  return parse_map(rows, Legend()
                             .add(Kind::portal, "pq")
                             .add(Kind::right, ">")
                             .add(Kind::up, "^")
                             .add(Kind::key, "ab")
                             .add(Kind::door, "AB"));
}

/// The cost, on which every kernel and the reference solver must agree; -1 for no route.
double agreed_cost(const Map& map, const Rules& rules = {}) {
  expect_kernels_agree({map.grid, map.trip, rules});
  return least_cost(map, rules).value_or(-1);
}

std::string why_not(const Map& map, const Rules& rules = {}) {
  EXPECT_EQ(agreed_cost(map, rules), -1);
  return explain_no_route(map.grid, map.trip, rules);
}

TEST(Cells, OneWayCellsAndPortals) {
  EXPECT_EQ(agreed_cost(drawn("S>G")), 2);
  EXPECT_EQ(why_not(drawn("G>S")),
            "the goal at 0,0 is cut off from the start; reachable only against a one-way cell, or "
            "through a wall between cells");
  EXPECT_EQ(agreed_cost(drawn("S^/.G"), {.diagonal = Diagonal::uniform}), 2);
  EXPECT_EQ(agreed_cost(drawn("SpXqXpG"), {.step_cost = 10, .portal_cost = 3}), 23);
  // A jump ends the run, but a portal does not lead to itself.
  EXPECT_EQ(agreed_cost(drawn("SppG"), {.max_run = 1}), 3);
  EXPECT_EQ(agreed_cost(drawn("SpG"), {.max_run = 1}), -1);
  EXPECT_EQ(agreed_cost(drawn("SpGXp"), {.max_run = 1}), 4);
}

TEST(Cells, AverageCostsAndCorners) {
  EXPECT_EQ(agreed_cost(drawn("S94G"), {.average_costs = true}), 14);
  Map slope = drawn("S94G");
  slope.trip.goals = {{0, 2}};
  EXPECT_EQ(agreed_cost(slope, {.average_costs = true}), 11.5);
  EXPECT_EQ(agreed_cost(drawn("S#/.G"), {.diagonal = Diagonal::octile, .corners = Corners::one}),
            std::numbers::sqrt2);
  EXPECT_EQ(why_not(drawn("SX/XG"), {.diagonal = Diagonal::uniform}),
            "the goal at 1,1 is walled in; reachable with Corners::always");
}

TEST(Cells, AWalkerWaitsOnlyWhereItMayStay) {
  Map map = drawn("S..G");
  map.grid.set_times({0, 2}, {.opens = 5});
  const Route route = solve(map).value_or(Route{});
  EXPECT_EQ(route.cost, 7);
  EXPECT_EQ(route.moves(map.grid, map.trip).at(1).wait, 4);
  map.grid.set_times({0, 1}, {.closes = 6});
  EXPECT_EQ(agreed_cost(map), 7);
  map.grid.set_times({0, 1}, {.closes = 5});
  EXPECT_EQ(agreed_cost(map), -1);
  EXPECT_EQ(check_route(map.grid, map.trip, {}, route.path).reason,
            "the step from 0,1 to 0,2 would have to wait in a cell that closes first");
}

TEST(Cells, AWaitLetsARouteWithFewerBreaksCatchUp) {
  Map map = drawn("S#.G/...X");
  map.grid.set_times({0, 3}, {.opens = 9});
  EXPECT_EQ(agreed_cost(map, {.breaks = kUnlimited}), 10);
  EXPECT_TRUE(solve(map, {.breaks = kUnlimited}).value_or(Route{}).breaks.empty());
  EXPECT_EQ(Solver().best_cells(map.grid, map.trip, {.breaks = kUnlimited}).size(), 7U);
}

TEST(Walker, AWideOneMeetsAllThatItCovers) {
  const Rules wide{.walker_size = 2};
  EXPECT_EQ(agreed_cost(drawn("S..G./..7.."), wide), 15);
  EXPECT_EQ(agreed_cost(drawn("S..G./..#.."), {.breaks = 2, .walker_size = 2}), 3);
  EXPECT_EQ(why_not(drawn("S..G./..X.."), wide),
            "the goal at 0,3 is cut off from the start; reachable with Rules::walker_size 1");
  EXPECT_EQ(why_not(drawn("S..G/...."), wide),
            "the goal at 0,3 has no room for the walker; reachable with Rules::walker_size 1");
  // It passes over the second key without picking it up.
  EXPECT_EQ(agreed_cost(drawn("Sa.AG./.b.B.."), wide), -1);
  EXPECT_EQ(agreed_cost(drawn("Sa.AG./.b.B.."), {.walker_size = 2, .holding = 2}), 4);
  Map divided = drawn("S..G./.....");
  divided.grid.set_wall_between({0, 2}, {1, 2});
  EXPECT_EQ(agreed_cost(divided, wide), -1);
  EXPECT_EQ(message_of([&] { return solve(drawn("S.G"), wide); }),
            "Rules::walker_size 2 is too large for a map of 1 x 3");
  EXPECT_EQ(message_of([&] { return solve(drawn("S.G/.#."), wide); }),
            "the start 0,0 has no room for a walker of 2 x 2 (Rules::walker_size), which covers a "
            "wall there");
}

TEST(Walker, HeldKeysAreNotFetchedAgain) {
  Map map = drawn("a.SAG");
  EXPECT_EQ(agreed_cost(map), 6);
  EXPECT_EQ(agreed_cost(map, {.holding = 1}), 2);
  map.trip.start = {0, 3};
  EXPECT_EQ(agreed_cost(map, {.holding = 1}), 1);
}

TEST(Walker, ASolverFollowsChangesToTheGridAndTheBlockedCells) {
  Map map = drawn("S...G./....../....../......");
  Solver solver;
  const auto cost_with = [&](std::vector<Cell> blocked) {
    map.trip.blocked = std::move(blocked);
    return solver.least_cost(map.grid, map.trip, {.walker_size = 2}).value_or(-1);
  };
  EXPECT_EQ(cost_with({{1, 2}}), 8);
  EXPECT_EQ(cost_with({{1, 1}}), 4);
  map.grid.set_solid({0, 2});
  EXPECT_EQ(cost_with({}), 6);
  EXPECT_EQ(cost_with({{2, 2}}), -1);
}

TEST(Trip, WaypointsStartsAndTheLastHeading) {
  Map map = drawn("S...G");
  map.trip.waypoints = {{0, 0}, {0, 3}, {0, 1}};
  EXPECT_EQ(agreed_cost(map), 8);
  map.trip.goals.clear();
  EXPECT_EQ(agreed_cost(map), 5);
  map.trip.arrive = Direction::right;
  EXPECT_EQ(agreed_cost(map), 6);
  map.trip = {.goals = {{0, 4}}, .other_starts = {{0, 4}}, .arrive = Direction::right};
  EXPECT_EQ(agreed_cost(map), 2);
  EXPECT_EQ(agreed_cost(map, {.facing = Direction::right}), 0);
  map.trip.arrive = Direction::left;
  EXPECT_EQ(why_not(map), "the goal would be reachable without Trip::arrive");
  map.trip = {.goals = {{0, 4}}, .blocked = {{0, 0}, {0, 4}}};
  EXPECT_EQ(why_not(map), "the goal at 0,4 is blocked; reachable without Trip::blocked");
  map.trip = {.return_to_start = true, .other_starts = {{0, 1}}};
  EXPECT_EQ(message_of([&] { return solve(map); }),
            "Trip::return_to_start ends the route on the start, so there can be only one start");
}

/// The walker slides on until the cell ahead is not open.
class Ice final : public CustomRule {
 public:
  explicit Ice(const Grid& grid) : grid_(grid) {}
  std::string name() const override { return "ice"; }
  int modes() const override { return 2; }
  int first_mode() const override { return kAtRest; }
  bool may_end_in(int mode) const override { return mode == kAtRest; }
  bool sees_heading() const override { return true; }
  std::optional<Effect> apply(int mode, const Step& step) const override {
    const Cell way{step.to.row - step.from.row, step.to.col - step.from.col};
    if (mode != kAtRest && way != step.heading) return std::nullopt;
    const Cell next{step.to.row + way.row, step.to.col + way.col};
    return Effect{grid_.contains(next) && grid_.terrain(next) == Terrain::open ? 0 : kAtRest};
  }

 private:
  static constexpr int kAtRest = 1;
  const Grid& grid_;
};

TEST(CustomRule, ASlideDoesNotEndHalfway) {
  const Map past = drawn("S.G.");
  const Rules rules{.custom = {std::make_shared<Ice>(past.grid)}};
  EXPECT_EQ(agreed_cost(past, rules), -1);
  EXPECT_EQ(
      check_route(past.grid, past.trip, rules, std::vector<Cell>{{0, 0}, {0, 1}, {0, 2}}).reason,
      "the route may not end as it does, by the rule 'ice'");
  const Map round = drawn("S.G./...X");
  EXPECT_EQ(agreed_cost(round, {.custom = {std::make_shared<Ice>(round.grid)}}), 4);
}

/// Its classes are heights, of which a step may climb one.
class Climb final : public CustomRule {
 public:
  Climb(std::vector<std::uint8_t> heights, int count)
      : heights_(std::move(heights)), count_(count) {}
  std::string name() const override { return "climb"; }
  bool is_the_same_everywhere() const override { return true; }
  CellClasses cell_classes() const override { return {heights_, count_}; }
  std::optional<Effect> apply(int, const Step& step) const override {
    return step.to_class <= step.from_class + 1 ? std::optional(Effect{}) : std::nullopt;
  }

 private:
  std::vector<std::uint8_t> heights_;
  int count_;
};

TEST(CustomRule, ClassesOfCellsAreCheckedAndRunOnTiles) {
  const auto climbing = [](std::vector<std::uint8_t> heights, int count) {
    return Rules{.custom = {std::make_shared<Climb>(std::move(heights), count)}};
  };
  const Map map = drawn("SG/..");
  EXPECT_EQ(agreed_cost(map, climbing({61, 63, 62, 62}, 64)), 3);
  EXPECT_EQ(message_of([&] {
              return solve(map, climbing({0, 1, 0}, 2));
            }),
            "the rule 'climb' must give each cell of the map one of 1 to 64 classes, or give none");
  EXPECT_EQ(message_of([&] {
              return solve(map, climbing({0, 3, 0, 0}, 3));
            }),
            "the rule 'climb' has only 3 classes, and gives the cell 0,1 another");

  std::vector<std::uint8_t> cliff(2500);
  for (int i = 0; i < 2500; ++i) cliff[i] = i % 50 >= 25 ? 2 : i == 2474 ? 1 : 0;
  Solver solver;
  EXPECT_EQ(solver.least_cost(Grid(50, 50), {{0, 0}, {{0, 49}}}, climbing(cliff, 3)), 3 * 49);
  EXPECT_EQ(solver.stats().kernel, "tiles");
}

TEST(Route, IsStraightWhereThatCostsNoMore) {
  for (const int side : {9, 40}) {
    Grid grid(side, side);
    Grid far_cost = grid;
    far_cost.set_open({0, side - 1}, 1.5);
    Dice dice(side);
    for (int i = 0; i < 200; ++i) {
      const Cell from =
          i == 0 ? Cell{4, 0} : Cell{dice.between(1, side - 1), dice.between(0, side - 2)};
      const Cell to =
          i == 0 ? Cell{4, 8} : Cell{dice.between(1, side - 1), dice.between(0, side - 2)};
      const Rules rules{.breaks = i % 3 == 2 ? kUnlimited : i % 3, .diagonal = Diagonal::uniform};
      const Trip trip{from, {to}};
      const Grid& map = i % 4 == 3 ? far_cost : grid;
      const bool by_field = i % 7 == 6;
      const std::vector<Cell> path =
          (by_field ? Solver().field(map, trip, rules, {.backward = true}).route(from)
                    : Solver().solve(map, trip, rules))
              .value_or(Route{})
              .path;
      int diagonals = 0;
      for (std::size_t at = 1; at < path.size(); ++at) {
        diagonals += path[at].row != path[at - 1].row && path[at].col != path[at - 1].col ? 1 : 0;
      }
      ASSERT_EQ(diagonals, std::min(std::abs(to.row - from.row), std::abs(to.col - from.col)))
          << side << " #" << i << ": " << to_string(from) << " to " << to_string(to);
    }
  }
}

TEST(Targets, ThirtyTwoKeepOnlyTheSetsThatAreMet) {
  Map map{Grid(60, 60), {{30, 30}}};
  // On the edge of a square, so the best tour goes out to it and round.
  for (int i = 0; i < 8; ++i) {
    map.trip.targets.insert(
        map.trip.targets.end(),
        {{10, 10 + 5 * i}, {10 + 5 * i, 50}, {50, 50 - 5 * i}, {50 - 5 * i, 10}});
  }
  Solver solver({.max_memory = 16 << 20});
  const Route route = solver.solve(map.grid, map.trip).value_or(Route{});
  EXPECT_EQ(route.cost, 20 + 31 * 5);
  EXPECT_EQ(route.visits.size(), 32U);
  for (const Cell target : map.trip.targets) map.grid.set_times(target, {.opens = 30});
  EXPECT_NE(message_of<LimitError>([&] {
              return solver.solve(map.grid, map.trip);
            }).find("reduce the number of targets"),
            std::string::npos);
}

TEST(Stopping, IsReportedAsSuchByEveryKernelAndLeavesTheSolverUsable) {
  Dice dice(51);
  Grid grid(300, 300);
  for (int i = 0; i < 18000; ++i) grid.set_wall({dice.between(3, 296), dice.between(3, 296)});
  for (int col = 0; col < 299; ++col) grid.set_solid({150, col});
  const Trip trip{{0, 0}, {{299, 0}}};
  Trip tour = trip;
  tour.targets = {{1, 100}, {1, 200}, {1, 290}, {298, 100}, {298, 200}};
  int calls_left = 0;
  const std::function<bool()> should_stop = [&] { return calls_left-- == 0; };
  Solver stoppable({.should_stop = &should_stop});
  for (const Rules& rules : {Rules{},
                             {.breaks = 3},
                             {.max_run = 1},
                             {.max_run = 3, .no_reverse = true},
                             {.turn_cost = 2},
                             {.diagonal = Diagonal::octile},
                             {.custom = {std::make_shared<Ice>(grid)}}}) {
    for (const Trip& each : {trip, tour}) {
      Solver unbound;
      const std::optional<double> cost = unbound.least_cost(grid, each, rules);
      const std::uint64_t half = unbound.stats().explored / 2;
      SCOPED_TRACE(unbound.stats().kernel);
      EXPECT_EQ(message_of<Stopped>(
                    [&] { return Solver({.max_explored = half}).solve(grid, each, rules); }),
                "the search was stopped after " + std::to_string(half) +
                    " states (Limits::max_explored)");
      calls_left = half > 4096 ? 1 : 0;
      EXPECT_EQ(message_of<Stopped>([&] { return stoppable.solve(grid, each, rules); }),
                "the search was stopped on request");
      EXPECT_EQ(stoppable.least_cost(grid, each, rules), cost);
    }
  }
  Solver timed({.timeout = 0});
  const std::string late = "the search was stopped after 0 s (Limits::timeout)";
  EXPECT_EQ(message_of<Stopped>([&] { return timed.field(grid, trip); }), late);
  EXPECT_EQ(message_of<Stopped>([&] { return timed.nearest(grid, trip); }), late);
  EXPECT_EQ(message_of<Stopped>([&] { return timed.best_cells(grid, trip); }), late);
  EXPECT_EQ(message_of<Stopped>([&] { return tradeoff(grid, trip, {}, {.timeout = 0}); }), late);
}

}  // namespace
}  // namespace gridroute::testing
