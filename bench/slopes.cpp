// Ground that slopes.
#include "yardstick/slopes.hpp"

#include <numeric>

#include "sections.hpp"

namespace gridroute::bench {
namespace {

constexpr double kCellMetres = 30;

/// Ridges of five sizes, whose slopes reach about 1 in 2, and a metre of noise.
std::vector<float> mountains(int side, int seed) {
  yardstick::Random random(seed);
  std::vector<float> heights(static_cast<std::size_t>(side) * side);
  for (float& height : heights) height = static_cast<float>(random() % 100) / 100;
  std::vector<float> across(side);
  for (const double cells : {11, 23, 47, 97, 199}) {
    const auto phase = static_cast<double>(random() % 1000);
    for (int col = 0; col < side; ++col)
      across[col] = static_cast<float>(std::sin(phase + col / cells));
    for (int row = 0; row < side; ++row) {
      const auto down = static_cast<float>(4 * cells * std::sin(2 * phase + row / cells));
      for (int col = 0; col < side; ++col)
        heights[static_cast<std::size_t>(row) * side + col] += down * across[col];
    }
  }
  return heights;
}

Grid grid_of(const std::vector<float>& heights, int side) {
  Grid grid(side, side);
  grid.set_heights(heights);
  return grid;
}

double sum_of(const std::vector<double>& costs) { return std::reduce(costs.begin(), costs.end()); }

}  // namespace

void slopes(Session& session) {
  const Rules hiking{.diagonal = Diagonal::octile, .cell_size = kCellMetres, .pace = Pace::tobler};
  constexpr int kSide = 2000;
  print_heading("Ground that slopes", {"work", "gridroute ms", "against", "its ms", "speed-up"});
  const auto field = over_seeds(3, [&](int seed) {
    const std::vector<float> heights = mountains(kSide, seed);
    return race(
        "a Tobler field",
        {[&] { return sum_of(Solver().field(grid_of(heights, kSide), {}, hiking).costs()) / 1e9; },
         [&] { return sum_of(yardstick::tobler_field(heights, kSide, kCellMetres)) / 1e9; }},
        1000, 1e-6);
  });
  print_row({"Tobler field from the heights, " + square(kSide), figure(field[0]),
             "Dijkstra by hand", figure(field[1]), figure(field[1] / field[0])});
  session.summary.push_back({"A field of hiking times", "Dijkstra by hand"});
  session.summary.back().add("mountains", field[1] / field[0]);

  // The small map is the middle of the large one, so that the queries are the same.
  constexpr int kLarge = 10'000;
  constexpr int kSmall = 256;
  constexpr int kCorner = 4096;
  const Grid large = grid_of(mountains(kLarge, 1), kLarge);
  Grid small(kSmall, kSmall);
  for (int row = 0; row < kSmall; ++row) {
    for (int col = 0; col < kSmall; ++col)
      small.set_height({row, col}, large.height({kCorner + row, kCorner + col}));
  }
  const auto on = [&](const Grid& grid, int corner) -> Runner {
    return [&, corner, solver = std::make_shared<Solver>()] {
      double sum = 0;
      for (int at = corner + 78; at < corner + 178; ++at)
        sum += solver->solve(grid, {.start = {at, at}, .goals = {{at + 7, at - 12}}}, hiking)
                   .value()
                   .cost;
      return sum;
    };
  };
  const auto brief = race("short queries", {on(large, kCorner), on(small, 0)}, 500, 1e-6);
  print_row({"100 short queries, " + square(kLarge), figure(brief[0]), square(kSmall),
             figure(brief[1]), figure(brief[1] / brief[0])});
}

}  // namespace gridroute::bench
