// What a game asks of a field, and mending one.
#include <gtest/gtest.h>

#include <thread>

#include "core/costs.hpp"
#include "core/edits.hpp"
#include "core/errors.hpp"
#include "core/knowledge.hpp"
#include "search/query.hpp"

namespace gridroute::testing {
namespace {

FieldOptions random_options(Dice& dice, Scenario& scenario) {
  auto& [grid, trip, rules] = scenario;
  const bool is_small = grid.rows() * grid.cols() <= 100;
  // With these a backward field takes a search for each cell.
  const bool may_turn = is_small || (!core::has_times(grid) && !trip.return_to_start &&
                                     trip.blocked.empty() && trip.reserved.empty());
  const FieldOptions options{may_turn && dice.percent(50),
                             dice.percent(25) ? dice.between(0, 40) : kInfinity};
  if (!options.backward) trip.return_to_start = false;
  for (int more = trip.return_to_start ? 0 : dice.among({0, 2, 5}); more > 0; --more)
    (options.backward ? trip.goals : trip.other_starts).push_back(dice.cell(grid));
  if (trip.goals.empty() && !trip.return_to_start && trip.targets.empty()) trip.goals = {{0, 0}};
  make_room_for_starts(scenario);
  return options;
}

void expect_same_costs(const std::vector<double>& got, const std::vector<double>& wanted) {
  for (std::size_t i = 0; i < wanted.size(); ++i)
    ASSERT_TRUE(got[i] == wanted[i] ||
                std::abs(got[i] - wanted[i]) <= std::min(got[i], wanted[i]) * 1e-9)
        << "cell " << i << ": " << got[i] << " for " << wanted[i];
}

/// The route of a random cell must be legal, and have that cell's cost, next cell and source.
void expect_sound_route(Dice& dice, const Field& field, const Scenario& scenario, bool backward) {
  auto [grid, trip, rules] = scenario;
  const Cell cell = dice.cell(grid);
  const std::optional<Route> route = field.route(cell);
  if (!route) {
    ASSERT_FALSE(field.next(cell) || field.source(cell) || field.cost(cell));
    return;
  }
  std::vector<Cell> path = route->path;
  std::vector<Cell> sources = backward ? trip.goals : trip.other_starts;
  if (!backward) {
    std::reverse(path.begin(), path.end());
    sources.insert(sources.begin(), trip.start);
  }
  // With unlimited breaks a route is searched afresh, for the fewest.
  if (rules.breaks != kUnlimited) {
    ASSERT_EQ(field.next(cell).has_value(), path.size() > 1);
    const auto source = std::find(sources.begin(), sources.end(), path.back()) - sources.begin();
    ASSERT_EQ(field.source(cell), sources.empty() ? std::nullopt : std::optional<int>(source));
  }
  if (backward) {
    trip.start = cell;
    trip.other_starts.clear();
  } else {
    trip.goals = {cell};
  }
  const Verdict verdict = check_route(grid, trip, rules, route->path, route->times);
  ASSERT_TRUE(verdict.legal) << verdict.reason;
  ASSERT_NEAR(verdict.cost, field.cost(cell).value(), verdict.cost * 1e-9);
}

TEST(Field, AnUpdateGivesANewFieldAndLeavesOldOnesAsTheyWere) {
  int mended = 0;
  for (int seed = 0; seed < scaled(300) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario = scenario_to_edit(dice);
    const FieldOptions options = random_options(dice, scenario);
    auto& [grid, trip, rules] = scenario;
    Solver solver;
    Field field = solver.field(grid, trip, rules, options);
    if (solver.stats().explored > kMostStatesToRepeat) continue;
    std::vector<double> costs = field.costs();
    const Field first = solver.field(grid, trip, rules, options);
    auto as_it_was = std::pair(scenario, costs);
    // With cells of its own, so that the edits below change those of `first` in place.
    detail::GridPlanes::edit(as_it_was.first.grid);
    const int kinds =
        dice.among({1, 2, 2, 3, 6, 6, options.backward && costs.size() > 100 ? 7 : kKindsOfEdit});
    for (int step = 0; step < 6 && !HasFailure(); ++step) {
      for (int edits = dice.among({1, 1, 3}); edits > 0; --edits) edit_at_random(dice, grid, kinds);
      make_room_for_starts(scenario);
      core::update(solver, field, grid, costs);
      mended += solver.stats().kernel == "tiles, mended" ? 1 : 0;
      SCOPED_TRACE(describe(scenario));
      const std::vector<double> fresh = Solver().field(grid, trip, rules, options).costs();
      expect_same_costs(field.costs(), fresh);
      expect_same_costs(costs, fresh);
      expect_sound_route(dice, field, scenario, options.backward);
    }
    expect_same_costs(first.costs(), as_it_was.second);
    expect_sound_route(dice, first, as_it_was.first, options.backward);
  }
  EXPECT_GT(mended, scaled(300));
}

TEST(Field, ItsCellsStepsAndSourcesAreThoseOfItsRoutes) {
  for (int seed = 0; seed < scaled(300) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario = scenario_to_edit(dice);
    const FieldOptions options = random_options(dice, scenario);
    const Grid& grid = scenario.grid;
    const Trip& trip = scenario.trip;
    const Rules& rules = scenario.rules;
    SCOPED_TRACE(describe(scenario));
    const Field field = Solver().field(grid, trip, rules, options);
    const std::vector<double> costs = field.costs();
    const std::vector<Cell> steps = field.next_cells();
    const std::vector<int> sources = field.sources();
    const auto at = [&](Cell cell) { return cell.row * grid.cols() + cell.col; };
    const bool is_forgetful =
        detail::make_field_query(grid, trip, rules, options)
            .features.are_within(
                detail::kForgetful | detail::kShapes |
                detail::Features{detail::Feature::several_goals, detail::Feature::backward});
    std::vector<Cell> cells;
    for (Cell cell{}; cell.row < grid.rows(); ++cell.row) {
      for (cell.col = 0; cell.col < grid.cols(); ++cell.col) {
        if (costs[at(cell)] != kInfinity) cells.push_back(cell);
        ASSERT_EQ(steps[at(cell)], field.next(cell).value_or(cell));
        ASSERT_EQ(sources[at(cell)], field.source(cell).value_or(-1));
      }
    }
    ASSERT_TRUE(field.cells() == cells);
    for (int i = 0; i < 4; ++i) expect_sound_route(dice, field, scenario, options.backward);
    if (!is_forgetful || cells.empty() || trip.return_to_start ||
        (options.backward && trip.goals.empty()))
      continue;

    // Here a walker may follow the steps alone, also over cells that cost nothing.
    std::vector<Cell> path{cells[dice.between(0, static_cast<int>(cells.size()) - 1)]};
    while (steps[at(path.back())] != path.back() && path.size() <= costs.size())
      path.push_back(steps[at(path.back())]);
    ASSERT_EQ(costs[at(path.back())], 0);
    ASSERT_EQ(sources[at(path.back())], sources[at(path.front())]);
    const double cost = costs[at(path.front())];
    if (!options.backward) std::reverse(path.begin(), path.end());
    const Verdict verdict = check_route(grid, {path.front(), {path.back()}}, rules, path);
    ASSERT_TRUE(verdict.legal) << verdict.reason;
    ASSERT_NEAR(verdict.cost, cost, cost * 1e-9);
  }
}

TEST(Field, MendingTakesWorkOnlyForWhatChanges) {
  Grid grid(600, 600);
  grid.set_cost({0, 1}, 2);
  Planner planner(grid);
  Field field = planner.field({.goals = {{300, 300}}}, {.backward = true});
  const Field copy = field;
  grid.set_wall({5, 300});
  planner.update(field);
  EXPECT_EQ(copy.cost({4, 300}), 296);
  EXPECT_EQ(field.cost({4, 300}), 298);
  grid.set_open({5, 300});
  grid.set_wall({300, 8});
  planner.update(field);
  EXPECT_LT(planner.stats().explored, 200);
  EXPECT_EQ(field.cost({4, 300}), 296);
  EXPECT_EQ(field.cost({300, 0}), 302);
}

TEST(Field, OneWhoseUpdateWasStoppedRefusesToBeRead) {
  Grid grid(100, 100);
  Field field = Solver().field(grid, {});
  grid.set_wall({0, 1});
  EXPECT_THROW(Solver({.max_explored = 20}).update(field, grid), Stopped);
  EXPECT_EQ(message_of([&] {
              return field.cost({0, 9});
            }),
            "the field's last update failed; update it again");
  Solver().update(field, grid);
  EXPECT_EQ(field.cost({0, 9}), 11);
}

TEST(Field, MayBeReadWhileAnotherThreadEditsItsGrid) {
  for (int round = 0; round < 30; ++round) {
    Grid grid(40, 40);
    const Field field = Solver().field(grid, {});
    const std::jthread reader([&] {
      for (int i = 0; i < 40; ++i) EXPECT_EQ(field.route({39, i}).value().path.size(), 40 + i);
    });
    for (int i = 0; i < 1600; ++i) grid.set_wall({i / 40, i % 40});
  }
}

}  // namespace
}  // namespace gridroute::testing
