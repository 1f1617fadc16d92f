// Known answers, refusals, explanations and the route checker.
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "core/errors.hpp"
#include "core/reference.hpp"
#include "core/scenario.hpp"
#include "core/survey.hpp"
#include "search/kernels.hpp"

namespace gridroute::testing {
namespace {

Map map_of(std::string rows, const Legend& legend = {}, const Marks& marks = {}) {
  std::replace(rows.begin(), rows.end(), '/', '\n');
  return parse_map(rows, legend, marks);
}

/// The solver's cost, which the reference solver must share; -1 for no route.
double known_cost(const Map& map, const Rules& rules = {}) {
  const double cost = least_cost(map, rules).value_or(-1);
  const auto reference = reference_optimum(map.grid, map.trip, rules);
  EXPECT_DOUBLE_EQ(reference ? reference->cost : -1, cost);
  return cost;
}

std::string kernel_for(const Map& map, const Rules& rules) {
  Solver solver;
  static_cast<void>(solver.least_cost(map.grid, map.trip, rules));
  return std::string(solver.stats().kernel);
}

std::string hint_for(const std::string& rows, const Rules& rules = {}, const Legend& legend = {}) {
  const Map map = map_of(rows, legend);
  EXPECT_EQ(least_cost(map, rules), std::nullopt);
  return explain_no_route(map.grid, map.trip, rules);
}

Map serpentine(int side) {
  Map map{Grid(side, side), {{0, 0}, {{side - 1, side - 1}}}};
  for (int row = 1; row < side - 1; row += 2) {
    for (int col = 0; col < side - 1; ++col) map.grid.set_wall({row, row % 4 == 1 ? col : col + 1});
  }
  return map;
}

TEST(Rules, Delivery) {
  const Rules rules{.max_run = 1};
  EXPECT_EQ(known_cost(map_of("#.#/CSC/#.#"), rules), 5);
  EXPECT_EQ(known_cost(map_of(".C./.C./S.."), rules), 3);
  EXPECT_EQ(known_cost(map_of("SCC/..#"), rules), 4);
  EXPECT_EQ(known_cost(map_of("..../...C/..#C/..../...S"), rules), 12);
  EXPECT_EQ(known_cost(map_of("SC#C"), rules), -1);
}

TEST(Rules, Breaks) {
  EXPECT_EQ(known_cost(map_of("0"), {.breaks = 1}), 0);
  EXPECT_EQ(known_cost(map_of("0011/1010"), {.breaks = 1}), 4);
  EXPECT_EQ(known_cost(map_of("0110"), {.breaks = 1}), -1);
  EXPECT_EQ(known_cost(map_of("SXG"), {.breaks = kUnlimited}), -1);
  // The same wall is paid for again on the way back.
  const Map errand = map_of("S#C", {}, {.return_to_start = true});
  EXPECT_EQ(known_cost(errand, {.breaks = 1}), -1);
  EXPECT_EQ(known_cost(errand, {.breaks = 2, .break_cost = 10}), 24);
}

TEST(Rules, RunsTurnsAndDiagonals) {
  EXPECT_EQ(known_cost(map_of("SC.."), {.min_run = 3}), 3);
  EXPECT_EQ(known_cost(map_of("SG"), {.min_run = 2}), -1);
  EXPECT_EQ(known_cost(map_of("GS"), {.facing = Direction::right, .turn_cost = 5}), 11);
  EXPECT_EQ(known_cost(map_of("GS"), {.no_reverse = true, .facing = Direction::right}), -1);
  EXPECT_EQ(
      known_cost(map_of("SG"), {.max_run = 1, .no_reverse = true, .facing = Direction::right}), 1);
  EXPECT_EQ(known_cost(map_of("S../..G"), {.turn_cost = 1, .diagonal = Diagonal::uniform}), 2.5);
  EXPECT_EQ(known_cost(map_of("S./.G"), {.diagonal = Diagonal::octile}), std::numbers::sqrt2);
  EXPECT_EQ(known_cost(map_of("S#/.G"), {.breaks = 1, .diagonal = Diagonal::octile}), 2);
}

TEST(Rules, KeysAndCosts) {
  const Legend locks = Legend().add(Kind::key, "a").add(Kind::door, "A");
  EXPECT_EQ(known_cost(map_of("a.SAG", locks)), 6);
  EXPECT_EQ(known_cost(map_of("SAG", locks), {.breaks = 5}), -1);
  EXPECT_EQ(known_cost(map_of("S9G/111"), {.step_cost = 2}), 8);
}

TEST(Solver, PicksAKernelThatSuitsTheRules) {
  const Map open = map_of("S.../..../...G");
  EXPECT_EQ(kernel_for(open, {.breaks = 1}), "detour levels");
  EXPECT_EQ(kernel_for(map_of("S.C/..C"), {.max_run = 1}), "wavefront");
  EXPECT_EQ(kernel_for(map_of("SCCC/.CCC"), {.max_run = 1}), "wavefront legs");
  EXPECT_EQ(kernel_for(map_of("SCCC/.CCC"), {}), "pair legs");
  EXPECT_EQ(kernel_for(open, {.diagonal = Diagonal::octile}), "jump points");
  EXPECT_EQ(kernel_for(open, {.turn_cost = 3}), "Dijkstra");
  const Map field{Grid(99, 99), {{0, 0}, {{98, 98}}}};
  EXPECT_EQ(kernel_for(field, {.breaks = 1, .turn_cost = 3}), "tiles");
  EXPECT_EQ(kernel_for(serpentine(199), {.turn_cost = 3}), "Dijkstra");
  EXPECT_EQ(kernel_for(map_of("SCCC/2CCC"), {}), "general legs");
}

TEST(Solver, AFeatureThatAKernelDoesNotNameRulesItOut) {
  const Map map = map_of("S..C/...G");
  for (const detail::Kernel& kernel : detail::all_kernels()) {
    detail::Query query = detail::make_query(map.grid, map.trip, {}, false);
    query.features = kernel.needs | kernel.supports;
    EXPECT_TRUE(kernel.accepts(query)) << kernel.name;
    query.features.add(static_cast<detail::Feature>(63));
    EXPECT_FALSE(kernel.accepts(query)) << kernel.name;
  }
}

TEST(Solver, AimsWhateverFewCellsAreCheap) {
  Grid grid(600, 600);
  for (int i = 0; i < 600 * 600; ++i) grid.set_open({i / 600, i % 600}, 10);
  const Trip trip{{100, 100}, {{500, 500}}};
  Solver solver;
  for (const int far_cell : {10, 1, 0, 99}) {
    grid.set_open({0, 599}, far_cell);
    EXPECT_EQ(solver.least_cost(grid, trip), 8000);
    EXPECT_LT(solver.stats().explored, 20000U) << far_cell;
  }
}

TEST(Solver, JumpsKeepTheWholeDiscountOfCheapCells) {
  struct Hops final : CustomRule {
    std::string name() const override { return "hops"; }
    bool is_the_same_everywhere() const override { return true; }
    std::vector<Move> moves() const override { return {{0, 2}}; }
    std::optional<Effect> apply(int, const Step&) const override { return Effect{}; }
  };
  // Free cells late on the way, twenty rows down, pay for a detour to them.
  Grid grid(40, 301);
  for (int i = 0; i < 40 * 301; ++i) grid.set_open({i / 301, i % 301}, 10);
  for (int col = 200; col < 290; col += 2) grid.set_open({20, col}, 0);
  const Trip trip{{0, 0}, {{0, 300}}};
  expect_every_kernel({grid, trip, {.custom = {std::make_shared<Hops>()}}}, Optimum{1450, 0});
}

TEST(Solver, SettlesALockedOrSolidGoalWithoutTryingEachSetOfKeys) {
  Map map{Grid(200, 200), {{0, 0}, {{199, 199}}}};
  for (int key = 0; key < 12; ++key) {
    map.grid.set_key({2, 2 + 2 * key}, key);
    map.grid.set_door({50, key}, key);
  }
  for (int col = 0; col < 200; ++col) map.grid.set_door({100, col}, 12);
  map.grid.set_key({150, 0}, 12);
  for (const char* hint : {"the goal at 199,199 is behind a door whose key cannot be reached",
                           "the goal at 199,199 is a solid cell"}) {
    Solver solver;
    EXPECT_FALSE(solver.solve(map.grid, map.trip, {.turn_cost = 1}));
    EXPECT_LT(solver.stats().explored, 2000U);
    EXPECT_EQ(explain_no_route(map.grid, map.trip, {.turn_cost = 1}), hint);
    map.grid.set_solid({199, 199});
  }
}

TEST(Solver, HandsCorridorsOverWithTheSameAnswer) {
  const Map map = serpentine(129);
  for (const int breaks : {0, 1, 20}) {
    EXPECT_EQ(kernel_for(map, {.breaks = breaks}), "detour levels, then corridors");
    EXPECT_TRUE(expect_kernels_agree_with_general({map.grid, map.trip, {.breaks = breaks}}));
  }
}

TEST(Solver, BudgetsBeyondAByteStillBind) {
  Grid narrow(1201, 9);
  for (int row = 1; row < 1200; row += 2) {
    for (int col = 0; col < 8; ++col) narrow.set_wall({row, row % 4 == 1 ? col : col + 1});
  }
  for (const int breaks : {126, 127, 254, 255}) {
    EXPECT_TRUE(
        expect_kernels_agree_with_general({narrow, {{0, 0}, {{1200, 8}}}, {.breaks = breaks}}));
  }
}

TEST(Solver, ALargeMapCutInTwoHasNoRoute) {
  Dice dice(31);
  Grid grid(200, 200);
  for (int i = 0; i < 200 * 200; ++i) {
    if (dice.percent(15) || (i / 200 >= 150 && i / 200 < 154)) grid.set_wall({i / 200, i % 200});
  }
  for (const Cell end : {Cell{0, 0}, Cell{199, 199}}) grid.set_open(end);
  const Trip trip{{0, 0}, {{199, 199}}};
  EXPECT_FALSE(expect_kernels_agree_with_general({grid, trip, {.breaks = 3}}));
  EXPECT_TRUE(expect_kernels_agree_with_general({grid, trip, {.breaks = 4}}));
  EXPECT_FALSE(expect_kernels_agree_with_general({grid, trip, {.max_run = 1}}));
  Solver solver;
  EXPECT_FALSE(solver.least_cost(grid, trip, {.diagonal = Diagonal::octile}));
  EXPECT_LT(solver.stats().explored, 8000U);
  // The upper part alone has 25,000 open cells in each of 12 poses.
  EXPECT_FALSE(solver.least_cost(grid, trip, {.max_run = 3}));
  EXPECT_LT(solver.stats().explored, 100000U);
}

TEST(Solver, RefusesSenselessRequests) {
  const Map map = map_of("S#/.G");
  const auto refusal = [&](const Rules& rules) {
    return message_of([&] { return solve(map, rules); });
  };
  EXPECT_EQ(refusal({.max_run = 2, .min_run = 4}),
            "Rules::min_run 4 is more than Rules::max_run 2");
  EXPECT_EQ(refusal({.breaks = -1}), "Rules::breaks must be 0 or more, not -1");
  EXPECT_EQ(refusal({.max_run = 0}), "Rules::max_run must be 1 or more, not 0");
  EXPECT_NE(refusal({.turn_cost = INT64_MAX}).find("could overflow"), std::string::npos);
  EXPECT_EQ(refusal({.custom = {nullptr}}), "a custom rule is a null pointer");
  const auto trip_refusal = [&](const Trip& trip) {
    return message_of([&] { return Solver().solve(map.grid, trip); });
  };
  EXPECT_EQ(trip_refusal({{0, 1}, {{1, 1}}}), "the start 0,1 is in a wall");
  EXPECT_EQ(trip_refusal({{0, 0}, {{2, 1}}}),
            "the goal 2,1 is off the map, whose cells are 0,0 to 1,1");
  EXPECT_EQ(trip_refusal({}), "the trip has no goal and no target");
  EXPECT_THROW(static_cast<void>(solve(map_of("S" + std::string(kMaxTargets + 1, 'C')))),
               LimitError);
}

TEST(Solver, RefusesACustomRuleThatLeavesItsModes) {
  struct Runaway final : CustomRule {
    std::string name() const override { return "runaway"; }
    std::optional<Effect> apply(int mode, const Step&) const override { return Effect{mode + 1}; }
  };
  EXPECT_EQ(
      message_of([] { return solve(map_of("S.G"), {.custom = {std::make_shared<Runaway>()}}); }),
      "the rule 'runaway' gave mode 1, but has only 1");
}

TEST(Solver, RefusesPastItsMemoryLimitAndStaysUsable) {
  const Map map = serpentine(201);
  Solver solver({.max_memory = 1 << 20});
  EXPECT_EQ(message_of<LimitError>(
                [&] { return solver.solve(map.grid, map.trip, {.breaks = 30, .max_run = 150}); }),
            "the search needs more memory than the limit of 1 MiB; reduce Rules::breaks, "
            "Rules::max_run or the "
            "size of the map, or raise Limits::max_memory");
  EXPECT_EQ(solver.least_cost(map.grid, map.trip), least_cost(map));
}

TEST(Solver, AShortQueryExploresLittleOfAHugeMap) {
  const Grid grid(3000, 3000);
  Trip tour{{1500, 1500}};
  for (int i = 1; i <= 7; ++i) tour.targets.push_back({1500 + i % 3, 1500 + i});
  Solver solver;
  for (const Rules& rules : {Rules{.breaks = 3}, Rules{.max_run = 1}, Rules{.turn_cost = 2},
                             Rules{.diagonal = Diagonal::octile}}) {
    ASSERT_TRUE(solver.solve(grid, {{1500, 1500}, {{1510, 1520}}}, rules));
    EXPECT_LT(solver.stats().explored, 20000U);
  }
  for (const Rules& rules : {Rules{.turn_cost = 2}, Rules{.diagonal = Diagonal::octile}}) {
    Solver frugal({.max_memory = 1 << 21});
    EXPECT_TRUE(frugal.solve(grid, {{1500, 1500}, {{1510, 1520}}}, rules));
  }
  for (const Rules& rules : {Rules{}, Rules{.breaks = 1}}) {
    ASSERT_TRUE(solver.solve(grid, tour, rules));
    EXPECT_LT(solver.stats().explored, 500000U);
  }
}

TEST(InstructionSet, ARequestIsHonouredOrRefused) {
  EXPECT_EQ(core::choose_isa("portable"), core::Isa::portable);
  EXPECT_EQ(core::choose_isa(""), supported_isas().back());
  EXPECT_THROW(static_cast<void>(core::choose_isa("mmx")), InputError);
}

TEST(Explain, SaysWhyThereIsNoRoute) {
  EXPECT_EQ(hint_for("S.##.G", {.breaks = 1}),
            "the goal at 0,5 is walled in; with 2 breaks there is a route of cost 5");
  EXPECT_EQ(hint_for("S..X/..XC"), "the target at 1,3 is walled in");
  EXPECT_EQ(hint_for("SX..G"), "the start at 0,0 is walled in");
  EXPECT_EQ(hint_for("S..G", {.max_run = 1}), "the goal would be reachable without Rules::max_run");
  EXPECT_EQ(hint_for("C.S.C", {.max_run = 1, .no_reverse = true}),
            "the end of the trip would be reachable without Rules::max_run and Rules::no_reverse");
  EXPECT_EQ(hint_for("S..AG", {}, Legend().add(Kind::door, "A")),
            "the goal at 0,4 is shut in by a door that stays locked");
}

TEST(Explain, LeavesOutAReasonThatWouldTakeManySearches) {
  Map map = serpentine(401);
  for (int i = 1; i <= 8; ++i) map.trip.targets.push_back({40 * i, 200});
  ASSERT_EQ(least_cost(map, {.max_run = 1}), std::nullopt);
  EXPECT_EQ(explain_no_route(map.grid, map.trip, {.max_run = 1}),
            "the goal would be reachable without Rules::max_run");
}

TEST(Explain, APlateauDoesNotEndTheTradeoff) {
  const Map map = map_of("S##G/.##./....");
  std::vector<double> costs;
  for (const Budget& budget : tradeoff(map.grid, map.trip, {.breaks = 9})) {
    costs.push_back(budget.route.value_or(Route{-1}).cost);
  }
  EXPECT_EQ(costs, (std::vector<double>{7, 7, 3}));
  EXPECT_EQ(tradeoff(map.grid, map.trip, {.breaks = 1}).size(), 2U);
}

TEST(Explain, OneSearchServesManyBudgets) {
  struct Toll final : CustomRule {
    std::string name() const override { return "toll"; }
    std::optional<Effect> apply(int, const Step& step) const override {
      return Effect{0, step.to.col % 2};
    }
  };
  Dice dice(32);
  for (const Rules& rules :
       {Rules{}, Rules{.turn_cost = 2}, Rules{.step_cost = 3, .break_cost = 1},
        Rules{.diagonal = Diagonal::octile}, Rules{.step_cost = 0, .turn_cost = 1},
        Rules{.custom = {std::make_shared<Toll>()}}}) {
    Map map = serpentine(81);
    for (int i = 0; i < 100; ++i) map.grid.set_open(dice.cell(map.grid), i % 3 + 1);
    Rules trial = rules;
    trial.breaks = kUnlimited;
    const std::vector<Budget> budgets = tradeoff(map.grid, map.trip, trial);
    ASSERT_GT(budgets.size(), 16U);
    for (const Budget& budget : budgets) {
      trial.breaks = budget.breaks;
      const Route best = solve(map, trial).value();
      const Verdict verdict = check_route(map.grid, map.trip, trial, budget.route.value().path);
      EXPECT_TRUE(verdict.legal) << verdict.reason;
      EXPECT_NEAR(verdict.cost, best.cost, 1e-9);
      EXPECT_NEAR(budget.route->cost, best.cost, 1e-9);
      EXPECT_TRUE(rules.diagonal == Diagonal::octile || verdict.breaks == std::ssize(best.breaks));
    }
  }
}

TEST(Route, GivesEachMoveWithItsCostAndState) {
  const Map map = map_of("Sa#/XXA/XXC", Legend().add(Kind::key, "a").add(Kind::door, "A"));
  const Rules rules{.breaks = 1, .break_cost = 10, .turn_cost = 100};
  Route route = solve(map, rules).value();
  std::vector<std::pair<double, Walker>> moves;
  for (const RouteMove& move : route.moves(map.grid, map.trip, rules))
    moves.emplace_back(move.cost, move.walker);
  const decltype(moves) expected = {{1, {{0, 1}, {0, 1}, 1, 0, 0, 1}},
                                    {12, {{0, 2}, {0, 1}, 2, 1, 0, 1}},
                                    {113, {{1, 2}, {1, 0}, 1, 1, 0, 1}},
                                    {114, {{2, 2}, {1, 0}, 2, 1, 1, 1}}};
  EXPECT_TRUE(moves == expected);
  route.path.pop_back();
  EXPECT_THROW(static_cast<void>(route.moves(map.grid, map.trip, rules)), InputError);
}

TEST(Check, NamesTheFirstIllegalStep) {
  const Map map = map_of("S..C/.#.G");
  const auto fault = [&](const Rules& rules, const std::vector<Cell>& path) {
    const Verdict verdict = check_route(map.grid, map.trip, rules, path);
    return verdict.legal ? "legal" : std::to_string(verdict.step) + ": " + verdict.reason;
  };
  const std::vector<Cell> best = {{0, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 3}};
  EXPECT_EQ(fault({}, best), "legal");
  EXPECT_EQ(
      fault({.max_run = 2}, best),
      "3: the step from 0,2 to 0,3 goes the same way too many times in a row (Rules::max_run)");
  EXPECT_EQ(fault({.min_run = 2}, best),
            "5: the route ends its last run too soon (Rules::min_run)");
  EXPECT_EQ(fault({}, {}), "0: the route does not begin on the start, 0,0");
  EXPECT_EQ(fault({}, {{0, 0}, {-1, 0}}), "1: the step from 0,0 to -1,0 leaves the map");
  EXPECT_EQ(fault({}, {{0, 0}, {INT32_MIN, 0}}).substr(0, 2), "1:");
  EXPECT_EQ(fault({}, {{0, 0}, {0, 1}, {1, 1}}),
            "2: the step from 0,1 to 1,1 enters a wall with no break left (Rules::breaks)");
  EXPECT_EQ(fault({.no_reverse = true}, {{0, 0}, {0, 1}, {0, 0}}),
            "2: the step from 0,1 to 0,0 reverses (Rules::no_reverse)");
  EXPECT_EQ(fault({}, {{0, 0}, {0, 1}}), "2: the route never visits the target at 0,3");
  EXPECT_EQ(fault({}, {best.begin(), best.end() - 1}), "4: the route does not end on a goal");
}

TEST(Survey, KeepsALayerForEachNumberOfBreaks) {
  const Map map = map_of("S#G");
  const auto layers = core::survey(map.grid, map.trip, {.breaks = 1}, 2, 100).value();
  ASSERT_EQ(layers.size(), 2U);
  EXPECT_EQ(layers[0].cost, (std::vector<double>{0, core::kUnreached, core::kUnreached}));
  EXPECT_EQ(layers[1].cost, (std::vector<double>{2, 1, 2}));
  EXPECT_FALSE(core::survey(map.grid, map.trip, {.breaks = 1}, 2, 5));
  EXPECT_EQ(core::reachable_cells(map.grid, map.trip, {}), (std::vector<bool>{true, false, false}));
}

}  // namespace
}  // namespace gridroute::testing
