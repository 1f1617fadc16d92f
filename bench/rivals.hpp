// The programs to beat. They are compiled apart, for the very processor that runs them.
#pragma once

#include <functional>
#include <string>

#include <gridroute/gridroute.hpp>

#include "race.hpp"

namespace gridroute::bench {

/// `text` is a square map of `side` rows. Each returns the least cost, or -1.
double yardstick_bfs(const std::string& text, int side, int breaks);
double yardstick_astar(const std::string& text, int side, int breaks);
double yardstick_delivery(const std::string& text, int side);

/// The searches written for this mix of rules alone. They refer to `text`.
std::vector<Runner> by_hand(std::string_view mix, const std::string& text, int side);

/// A binary-heap Dijkstra over a dense array of (cell, heading, run): digits, corner to corner.
double dijkstra_runs(const std::string& text, int side, int min_run, int max_run);
/// The same over (cell, heading): from S, facing right, to E, at 1000 a quarter turn.
double dijkstra_turns(const std::string& text, int side);

/// Answers queries on a map that it has loaded.
using Pathfinder = std::function<double(Cell, Cell)>;

/// For steps of cost 1 in four ways, clear of routes that have their times. Its estimate is the
/// Manhattan distance, or the true one without the other walkers.
Pathfinder safe_interval_astar(const Grid& grid, std::span<const Route> reserved,
                               bool knows_distances);

#ifdef GRIDROUTE_BENCH_BOOST
/// Builds the graph of (cell, breaks) for one break, and searches it.
double boost_bfs(const std::string& text, int side);
/// This and the next take octile steps.
Pathfinder boost_astar(const Grid& grid);
#endif
#ifdef GRIDROUTE_BENCH_TCOD
Pathfinder tcod_astar(const Grid& grid);
#endif

}  // namespace gridroute::bench
