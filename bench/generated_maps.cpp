// From a generated map's text in memory to its answer, beside the scalar rivals.
#include <algorithm>

#include "rivals.hpp"
#include "sections.hpp"
#include "yardstick/families.hpp"

namespace gridroute::bench {
namespace {

constexpr double kBudgetMs = 350;
constexpr int kPuzzleSide = 141;

/// gridroute starts from the text with a new solver each time, as the rivals do.
std::vector<double> race_gridroute(const std::string& task, std::vector<Runner> rivals,
                                   const std::string& text, const Rules& rules) {
  const Runner cost = [&] { return least_cost(parse_map(text), rules).value_or(kNoRoute); };
  const Runner route = [&] {
    const std::optional<Route> found = solve(parse_map(text), rules);
    return found ? found->cost : kNoRoute;
  };
  rivals.insert(rivals.end(), {cost, route, on_portable_kernels(cost)});
  return race(task, rivals, kBudgetMs);
}

/// Digits that are dearer towards the middle, as in the puzzle's own inputs.
std::string heat_map(std::uint64_t seed) {
  yardstick::Random random(seed);
  std::string text;
  for (int row = 0; row < kPuzzleSide; ++row) {
    for (int col = 0; col < kPuzzleSide; ++col) {
      const int down = row - kPuzzleSide / 2;
      const int across = col - kPuzzleSide / 2;
      const int heat =
          7 - (down * down + across * across) / 1500 + static_cast<int>(random() % 5) - 2;
      text += static_cast<char>('0' + std::clamp(heat, 1, 9));
    }
    text += '\n';
  }
  return text;
}

/// A walled maze with one wall in ten removed, from the bottom left to the top right.
std::string looped_maze(std::uint64_t seed) {
  yardstick::Random random(seed);
  const yardstick::Rows maze = yardstick::detail::maze(kPuzzleSide - 2, random);
  yardstick::Rows rows(kPuzzleSide, std::string(kPuzzleSide, '#'));
  for (int row = 1; row < kPuzzleSide - 1; ++row) {
    for (int col = 1; col < kPuzzleSide - 1; ++col) {
      const bool removed = (row + col) % 2 == 1 && random() % 10 == 0;
      if (removed || maze[row - 1][col - 1] == '0') rows[row][col] = '.';
    }
  }
  rows[kPuzzleSide - 2][1] = 'S';
  rows[1][kPuzzleSide - 2] = 'E';
  return yardstick::detail::join(rows);
}

}  // namespace

void wall_breaking(Session& session, int side) {
  Ratios ratios{"Wall breaking, " + square(side), "the faster of BFS and A*"};
  Ratios over_bfs{ratios.work, "BFS alone"};
  print_heading(ratios.work, with_own_columns({"map, breaks", "BFS ms", "A* ms"}));
  for (const int breaks : {1, 10}) {
    for (const auto family : yardstick::kBreakFamilies) {
      const std::string row = std::string(family) + ", " + std::to_string(breaks);
      const auto times = over_seeds(Session::seeds_for(side), [&](int seed) {
        const std::string text = yardstick::break_map(family, side, seed);
        const auto bfs = [&] { return yardstick_bfs(text, side, breaks); };
        const auto astar = [&] { return yardstick_astar(text, side, breaks); };
        return race_gridroute(row, {bfs, astar}, text, {.breaks = breaks});
      });
      report_row(ratios, row, times);
      over_bfs.add(row, times[0] / times[3]);
    }
  }
  session.summary.push_back(ratios);
  if (side <= 1000) session.summary.push_back(over_bfs);
}

void delivery(Session& session, int side) {
  Ratios ratios{"Delivery, " + square(side), "BFS"};
  print_heading(ratios.work, with_own_columns({"map", "BFS ms"}));
  for (const auto family : yardstick::kDeliveryFamilies) {
    const std::string row(family);
    report_row(ratios, row, over_seeds(Session::seeds_for(side), [&](int seed) {
                 const std::string text = yardstick::delivery_map(family, side, seed);
                 const auto bfs = [&] { return yardstick_delivery(text, side); };
                 return race_gridroute(row, {bfs}, text, {.max_run = 1});
               }));
  }
  session.summary.push_back(ratios);
}

void against_boost_bfs([[maybe_unused]] Session& session) {
#ifdef GRIDROUTE_BENCH_BOOST
  constexpr int kSide = 1000;
  Ratios ratios{"One break, " + square(kSide), "Boost.Graph BFS"};
  print_heading(ratios.work + ", against Boost.Graph", with_own_columns({"map", "Boost ms"}));
  for (const auto family : yardstick::kBreakFamilies) {
    const std::string row(family);
    report_row(ratios, row, over_seeds(Session::seeds_for(kSide), [&](int seed) {
                 const std::string text = yardstick::break_map(family, kSide, seed);
                 const auto bfs = [&] { return boost_bfs(text, kSide); };
                 return race_gridroute(row, {bfs}, text, {.breaks = 1});
               }));
  }
  session.summary.push_back(ratios);
#else
  print_note("Skipped: one break against Boost.Graph, which is missing (libboost-graph-dev).");
#endif
}

void runs_and_turns(Session& session) {
  Ratios ratios{"Run limits and turn costs, " + square(kPuzzleSide), "binary-heap Dijkstra"};
  print_heading(ratios.work, with_own_columns({"problem", "Dijkstra ms"}));
  const auto crucible = [&](const std::string& row, int min_run, int max_run) {
    report_row(
        ratios, row, over_seeds(3, [&](int seed) {
          const std::string text = heat_map(seed);
          const auto rival = [&] { return dijkstra_runs(text, kPuzzleSide, min_run, max_run); };
          return race_gridroute(row, {rival}, text,
                                {.max_run = max_run, .min_run = min_run, .no_reverse = true});
        }));
  };
  crucible("aoc-2023-17a", 1, 3);
  crucible("aoc-2023-17b", 4, 10);
  report_row(ratios, "aoc-2024-16a", over_seeds(3, [&](int seed) {
               const std::string text = looped_maze(seed);
               const auto rival = [&] { return dijkstra_turns(text, kPuzzleSide); };
               return race_gridroute("aoc-2024-16a", {rival}, text,
                                     {.facing = Direction::right, .turn_cost = 1000});
             }));
  session.summary.push_back(ratios);
}

}  // namespace gridroute::bench
