// Hexagons, edges that wrap and oblong walkers, against what geometry says of them.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <gridroute/gridroute.hpp>
#include <numbers>

#include "core/errors.hpp"
#include "core/scenario.hpp"
#include "search/heading.hpp"

namespace gridroute::testing {
namespace {

/// As x and y, with neighbours 1 apart.
std::pair<double, double> centre_of(Cell cell, CellShape shape) {
  const int odd = shape == CellShape::hex_odd_r || shape == CellShape::hex_odd_q ? 1 : 0;
  const double pitch = std::numbers::sqrt3 / 2;
  if (shape <= CellShape::hex_even_r)
    return {cell.col + (cell.row % 2 == odd ? 0.5 : 0), cell.row * pitch};
  return {cell.col * pitch, cell.row + (cell.col % 2 == odd ? 0.5 : 0)};
}

TEST(Hexagons, StepsJoinCentresThatTouchAndTurnsCountSixtyDegrees) {
  Dice dice(41);
  for (int i = 0; i < scaled(200); ++i) {
    Grid grid = random_terrain(dice, 9, 9);
    const Trip trip{open_cell(dice, grid), {open_cell(dice, grid)}};
    const Rules rules{.breaks = kUnlimited,
                      .max_run = dice.between(1, 4),
                      .turn_cost = 100,
                      .shape = static_cast<CellShape>(1 + i % 4)};
    const std::optional<Route> route = Solver().solve(grid, trip, rules);
    if (!route) continue;
    double cost = 0;
    double last = 0;
    for (std::size_t step = 1; step < route->path.size(); ++step) {
      const auto [x0, y0] = centre_of(route->path[step - 1], rules.shape);
      const auto [x1, y1] = centre_of(route->path[step], rules.shape);
      ASSERT_NEAR(std::hypot(x1 - x0, y1 - y0), 1, 1e-9);
      const double sixths = std::atan2(y1 - y0, x1 - x0) / (std::numbers::pi / 3);
      cost += 1 + (step == 1 ? 0 : 100 * std::abs(std::remainder(sixths - last, 6)));
      last = sixths;
    }
    ASSERT_NEAR(route->cost, cost, 1e-6);
  }
}

TEST(Hexagons, AStraightLineIsOneRun) {
  const Grid grid(9, 9);
  const Trip trip{.start = {8, 0}, .goals = {{0, 4}}, .arrive = Direction::up_right};
  EXPECT_EQ(Solver().least_cost(grid, trip,
                                {.min_run = 8,
                                 .facing = Direction::up_right,
                                 .turn_cost = 9,
                                 .shape = CellShape::hex_odd_r}),
            8);
}

// A map that wraps is the middle of one that is laid out five times each way.
TEST(Wrapping, IsTheSameAsCopiesSideBySide) {
  Dice dice(42);
  for (int i = 0; i < scaled(150); ++i) {
    const Cell size{2 * dice.between(2, 12), 2 * dice.between(2, 12)};
    Scenario round{
        Grid(size.row, size.col), {}, {.turn_cost = dice.among({0, 2}), .wrap = Wrap::both}};
    if (i % 3 == 0) round.rules.shape = static_cast<CellShape>(dice.between(1, 4));
    if (i % 3 == 1) round.rules.diagonal = static_cast<Diagonal>(dice.between(0, 2));
    if (i % 3 == 2) round.rules.walker_size = {dice.between(1, 3), dice.between(1, 3)};
    round.trip = {dice.cell(round.grid), {dice.cell(round.grid)}};
    Scenario flat{Grid(5 * size.row, 5 * size.col),
                  {detail::moved(round.trip.start, {2 * size.row, 2 * size.col})},
                  round.rules};
    flat.rules.wrap = Wrap::none;
    detail::Box{{}, {size.row - 1, size.col - 1}}.for_each_cell(
        [&](Cell cell) { round.grid.set_cost(cell, dice.between(2, 4)); });
    detail::Box{{}, {5 * size.row - 1, 5 * size.col - 1}}.for_each_cell([&](Cell cell) {
      const Cell own{cell.row % size.row, cell.col % size.col};
      flat.grid.set_cost(cell, round.grid.cost(own));
      if (own == round.trip.goals[0]) flat.trip.goals.push_back(cell);
    });
    ASSERT_NEAR(Solver().least_cost(round.grid, round.trip, round.rules).value(),
                Solver().least_cost(flat.grid, flat.trip, flat.rules).value(), 1e-6)
        << describe(round);
  }
}

TEST(Wrapping, ARunGoesOnAcrossTheEdge) {
  const Map map = parse_map(".G.XS.");
  EXPECT_EQ(least_cost(map, {.min_run = 3, .wrap = Wrap::x}), 3);
  EXPECT_EQ(least_cost(map, {.max_run = 2, .no_reverse = true, .wrap = Wrap::x}), std::nullopt);
  EXPECT_EQ(least_cost(parse_map("SG."), {.min_run = 7, .wrap = Wrap::x}), 7);
}

TEST(Wrapping, TheEstimateKnowsOfIt) {
  Solver solver;
  EXPECT_EQ(solver.least_cost(Grid(2000, 2000), {{5, 5}, {{1990, 1995}}}, {.wrap = Wrap::both}),
            25);
  EXPECT_LT(solver.stats().explored, 5000U);
}

TEST(Shapes, WhatCannotGoTogetherIsRefused) {
  const auto refusal = [](const Rules& rules) {
    return message_of([&] { return Solver().solve(Grid(3, 4), {.goals = {{}}}, rules); });
  };
  EXPECT_EQ(refusal({.diagonal = Diagonal::octile, .shape = CellShape::hex_odd_q}),
            "Diagonal::octile cannot go with CellShape::hex_odd_q: a hexagon has six neighbours, "
            "and no diagonals");
  EXPECT_EQ(
      refusal({.walker_size = {1, 2}, .shape = CellShape::hex_odd_r}),
      "Rules::walker_size 1x2 cannot go with CellShape::hex_odd_r: a walker covers one hexagon");
  EXPECT_NE(refusal({.shape = CellShape::hex_even_r, .wrap = Wrap::y}).find("on a map of 3 rows"),
            std::string::npos);
  EXPECT_EQ(refusal({.shape = CellShape::hex_even_q, .wrap = Wrap::both}), "no error");
  EXPECT_NE(refusal({.facing = Direction::up, .shape = CellShape::hex_odd_r}).find("is no heading"),
            std::string::npos);
  EXPECT_EQ(refusal({.facing = Direction::up_left}),
            "Direction::up_left needs Rules::diagonal, or hexagons");
}

}  // namespace
}  // namespace gridroute::testing
