// A grid's cells through the API.
#include <gtest/gtest.h>

#include <cmath>

#include "core/costs.hpp"
#include "core/errors.hpp"
#include "core/scenario.hpp"

namespace gridroute::testing {
namespace {

TEST(Grid, AFractionMeansItself) {
  Map map{Grid(1, 3), {{0, 0}, {{0, 2}}}};
  map.grid.set_open({0, 1}, 0.4);
  EXPECT_EQ(map.grid.cost({0, 1}), 0.4);
  EXPECT_EQ(least_cost(map), 1.4);
  EXPECT_FALSE(core::costs_are_exact(map.grid, {}));
  map.grid.set_open({0, 1}, 4e12 + 1);
  EXPECT_EQ(map.grid.cost({0, 1}), 4e12 + 1);
  EXPECT_EQ(least_cost(map), 4e12 + 2);
  EXPECT_TRUE(core::costs_are_exact(map.grid, {}));
  map.grid.set_open({0, 1}, 3e38);
  EXPECT_EQ(least_cost(map), 3e38);
}

TEST(Grid, ABlockedCellKeepsItsCost) {
  Map map{Grid(1, 3), {{0, 0}, {{0, 2}}}};
  map.grid.set_open({0, 1}, 2.5);
  map.grid.set_terrain({0, 1}, Terrain::solid);
  EXPECT_EQ(least_cost(map, {.breaks = 1}), std::nullopt);
  map.grid.set_terrain({0, 1}, Terrain::wall);
  EXPECT_EQ(least_cost(map, {.breaks = 1, .break_cost = 10}), 13.5);
  map.grid.set_terrain({0, 1}, Terrain::open);
  EXPECT_EQ(least_cost(map), 3.5);
}

TEST(Grid, RefusesSenselessNumbersAndStaysAsItWas) {
  Grid grid(2, 2);
  const auto refusal = [](auto change) { return message_of([&] { return change(), 0; }); };
  EXPECT_EQ(refusal([&] {
              grid.set_open({0, 1}, std::nan(""));
            }),
            "the cost of the cell 0,1 must be a finite number from 0 up, not NaN");
  EXPECT_EQ(refusal([&] {
              grid.set_wall({0, 1}, -0.0004);
            }),
            "the cost of the cell 0,1 must be a finite number from 0 up, not -0.0004");
  EXPECT_EQ(refusal([&] {
              grid.set_cost({0, 1}, kInfinity);
            }),
            "the cost of the cell 0,1 must be a finite number from 0 up, not inf");
  EXPECT_EQ(refusal([&] {
              grid.set_link({{0, 0}, {1, 1}, -1});
            }),
            "the cost of the link from 0,0 must be a number from 0 up, not -1");
  EXPECT_EQ(refusal([&] {
              grid.set_link({{1, 1}, {1, 1}});
            }),
            "the link from 1,1 leads to the same cell");
  EXPECT_EQ(refusal([&] {
              grid.set_wall_between({0, 0}, {1, 1});
            }),
            "no wall can stand between 0,0 and 1,1, which do not share a side");
  EXPECT_EQ(refusal([&] {
              grid.set_times({}, std::vector{0.0, 0.0, -2.0, 0.0});
            }),
            "the closing time of the cell 1,0 must be a number from 0 up, not -2");
  EXPECT_EQ(least_cost({grid, {{0, 0}, {{0, 1}}}}), 1);

  EXPECT_EQ(message_of([] {
              return Grid::from_costs(2, 2, std::vector{1, 2, 3});
            }),
            "a map of 2 x 2 needs 4 costs, not 3");
  EXPECT_EQ(message_of([] {
              return Grid::from_costs(2, 2, std::vector{1.0F, 2.0F, std::nanf(""), 4.0F});
            }),
            "the cost of the cell 1,0 must be a number from 0 up, not NaN");
  grid.set_open({1, 1}, 1e300);
  EXPECT_NE(message_of([&] {
              return solve({grid, {{0, 0}, {{0, 1}}}});
            }).find("too large to add up"),
            std::string::npos);
}

TEST(Grid, MadeInBulkIsAsIfMadeCellByCell) {
  Dice dice(41);
  for (int i = 0; i < scaled(120); ++i) {
    const int rows = dice.between(1, 100);
    const int cols = dice.between(1, 100);
    const int most = dice.among({1, 9, 255, 100000});
    // One odd cost, which may come late in the array.
    std::vector<double> costs(static_cast<std::size_t>(rows) * cols);
    for (double& cost : costs)
      cost = dice.percent(10) ? kInfinity : dice.between(std::min(most, 3), most);
    costs[dice.between(0, rows * cols - 1)] = dice.among({0, 1, 2, 2000}) / 4.0;
    costs[0] = -0.0;
    std::vector<std::uint8_t> walls;
    Grid by_cell(rows, cols);
    for (int at = 0; at < rows * cols; ++at) {
      const Cell cell{at / cols, at % cols};
      costs[at] == kInfinity ? by_cell.set_solid(cell) : by_cell.set_open(cell, costs[at]);
      walls.push_back(costs[at] == kInfinity ? static_cast<std::uint8_t>(most) : 0);
    }
    const Trip trip{{0, 0}, {dice.cell(by_cell)}};
    const Rules rules{.turn_cost = dice.between(0, 1)};
    const std::vector<double> expected = Solver().field(by_cell, trip, rules).costs();
    for (Grid grid :
         {Grid::from_costs(rows, cols, costs),
          Grid::from_costs(rows, cols, std::vector<float>(costs.begin(), costs.end()))}) {
      ASSERT_TRUE(Solver().field(grid, trip, rules).costs() == expected);
      ASSERT_EQ(core::costs_are_exact(grid, rules), core::costs_are_exact(by_cell, rules));
      // The estimate relies on counts that both ways must have got right.
      grid.set_open(trip.goals[0], 0);
      expect_kernels_agree_with_general({grid, trip, rules});
    }
    const Grid walled = Grid::from_walls(rows, cols, walls);
    const Grid bytes = Grid::from_costs(rows, cols, walls);
    for (int at = 0; at < rows * cols; ++at) {
      ASSERT_EQ(walled.terrain({at / cols, at % cols}),
                walls[at] == 0 ? Terrain::open : Terrain::wall);
      ASSERT_EQ(bytes.cost({at / cols, at % cols}), walls[at]);
    }
  }
}

TEST(Grid, MadeInBulkStillAimsPastAFewCheapCells) {
  std::vector<float> costs(std::size_t{600} * 600, 2.5F);
  costs[599] = 0;
  costs[1000] = std::numeric_limits<float>::infinity();
  Solver solver;
  EXPECT_EQ(solver.least_cost(Grid::from_costs(600, 600, costs), {{100, 100}, {{500, 500}}}), 2000);
  EXPECT_LT(solver.stats().explored, 20000U);
}

TEST(Grid, ForgetsWhatIsTakenAway) {
  Map map{Grid(1, 9), {{0, 0}, {{0, 8}}}};
  Grid& grid = map.grid;
  const Grid before = grid;
  grid.set_portal({0, 1}, 7);
  grid.set_portal({0, 7}, 7);
  grid.set_link({{0, 1}, {0, 8}, 0.5});
  EXPECT_EQ(least_cost(map), 1.5);
  grid.set_link({{0, 1}, {0, 8}, kInfinity});
  EXPECT_EQ(least_cost(map), 3);
  grid.set_portal({0, 7}, std::nullopt);
  grid.set_times({0, 4}, {.opens = 10.5});
  EXPECT_EQ(least_cost(map), 15.5);
  grid.set_times({0, 4}, {});
  grid.set_exit({0, 4}, Direction::right, false);
  EXPECT_EQ(least_cost(map), std::nullopt);
  EXPECT_TRUE(before.has_exit({0, 4}, Direction::right));
  grid.set_exit({0, 4}, Direction::right, true);
  EXPECT_EQ(least_cost(map), 8);
  EXPECT_TRUE(grid.links().empty() && core::costs_are_exact(grid, {}));
}

}  // namespace
}  // namespace gridroute::testing
