// Jump point search reads the map in blocks of 64 x 64 cells; these cases crowd their edges.
#include <gtest/gtest.h>

#include <algorithm>
#include <utility>

#include "core/scenario.hpp"
#include "search/jump/length.hpp"

namespace gridroute::testing {
namespace {

constexpr int kBlockSide = 64;

Cell cell_near_an_edge(Dice& dice, const Grid& grid) {
  const auto place = [&](int side) {
    if (dice.percent(40)) return dice.between(0, side - 1);
    const int edge = kBlockSide * dice.between(0, side / kBlockSide);
    return std::clamp(edge + dice.between(-2, 1), 0, side - 1);
  };
  return {place(grid.rows()), place(grid.cols())};
}

void add_wall(Dice& dice, Grid& grid) {
  const Cell step{dice.between(-1, 1), dice.between(-1, 1)};
  Cell at = cell_near_an_edge(dice, grid);
  for (int left = dice.among({1, 1, 2, 20, 100}); left > 0 && grid.contains(at); --left) {
    grid.set_wall(at);
    at = {at.row + step.row, at.col + step.col};
  }
}

TEST(JumpPoints, WallsAndEndsAtTheEdgesOfBlocks) {
  Dice dice(1);
  // It must not remember another map, or this one before a change.
  Solver reused;
  for (int i = 0; i < scaled(60) && !HasFailure(); ++i) {
    const Rules rules{.diagonal = i % 3 == 0 ? Diagonal::none : Diagonal::octile};
    int rows = dice.among({63, 64, 65, 128, 129});
    int cols = dice.among({64, 65, 127, 130});
    // Longer than any one jump.
    if (i % 4 == 0) {
      rows = 20;
      cols = 900;
    }
    if (dice.percent(50)) std::swap(rows, cols);
    Grid grid(rows, cols);
    for (int change = 0; change < 5; ++change) {
      for (int walls = 0; walls < 6; ++walls) add_wall(dice, grid);
      const Trip trip{cell_near_an_edge(dice, grid), {cell_near_an_edge(dice, grid)}};
      grid.set_open(trip.start);
      expect_kernels_agree_with_general({grid, trip, rules});
      const Route fresh = Solver().solve(grid, trip, rules).value_or(Route{});
      EXPECT_TRUE(reused.solve(grid, trip, rules).value_or(Route{}).path == fresh.path);
    }
  }
}

TEST(JumpPoints, LengthsAreExactOnTheLargestMaps) {
  using namespace detail::jump;
  // These numbers of straight and diagonal steps differ in length by less than 4e-9.
  EXPECT_LT(318'281'039 * kStraight, 225'058'681 * kDiagonal);
  EXPECT_GT(131'836'323 * kStraight, 93'222'358 * kDiagonal);
  const StepCounts steps =
      Metric(false).steps_in(kMaxCells * kStraight + (kMaxCells - 1) * kDiagonal);
  EXPECT_EQ(steps.straight, kMaxCells);
  EXPECT_EQ(steps.diagonal, kMaxCells - 1);
}

}  // namespace
}  // namespace gridroute::testing
