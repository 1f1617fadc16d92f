// Many queries on a map that is loaded once, with one solver.
#include <algorithm>
#include <array>
#include <filesystem>
#include <random>

#include "formats/maps/read_map.hpp"
#include "formats/queries.hpp"
#include "io/input.hpp"
#include "rivals.hpp"
#include "search/kernels.hpp"
#include "sections.hpp"
#include "yardstick/families.hpp"

namespace gridroute::bench {
namespace {

constexpr std::size_t kScenariosPerMap = 40;
constexpr int kRandomPairs = 60;
constexpr double kLoadedBudgetMs = 300;

using Trips = std::vector<Trip>;

std::vector<std::filesystem::path> moving_ai_maps(const Session& session, const char* section) {
  std::vector<std::filesystem::path> maps;
  const auto folder = std::filesystem::path(session.shared) / "maps" / "movingai";
  if (session.shared.empty() || !std::filesystem::is_directory(folder)) {
    print_note(std::string("Skipped: ") + section +
               ", as the Moving AI maps are missing (SHARED).");
    return maps;
  }
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".map") maps.push_back(entry.path());
  }
  std::sort(maps.begin(), maps.end());
  return maps;
}

Grid load_grid(const std::filesystem::path& path) {
  return formats::read_map(io::Input(path).bytes(), {.marks = formats::any_ends()}).map.grid;
}

/// The total cost, weighted by position so that two errors cannot cancel out.
template <class Solve>
Runner over_trips(const Trips& trips, Solve solve) {
  return [&trips, solve]() mutable {
    double sum = 0;
    for (std::size_t i = 0; i < trips.size(); ++i) sum += solve(trips[i]) * (1 + 0.01 * i);
    return sum;
  };
}

void add_own_runners(std::vector<Runner>& runners, Solver& solver, const Grid& grid,
                     const Trips& trips, const Rules& rules) {
  const Runner cost = over_trips(trips, [&](const Trip& trip) {
    return solver.least_cost(grid, trip, rules).value_or(kNoRoute);
  });
  const Runner route = over_trips(trips, [&](const Trip& trip) {
    const std::optional<Route> found = solver.solve(grid, trip, rules);
    return found ? found->cost : kNoRoute;
  });
  runners.insert(runners.end(), {cost, route, on_portable_kernels(cost)});
}

std::vector<double> per_trip(std::vector<double> times, const Trips& trips) {
  for (double& time : times) time /= static_cast<double>(trips.size());
  return times;
}

}  // namespace

void octile_scenarios(Session& session) {
  std::vector<std::pair<std::string, Pathfinder (*)(const Grid&)>> peers;
#ifdef GRIDROUTE_BENCH_BOOST
  peers.emplace_back("Boost.Graph", boost_astar);
#else
  print_note("Missing from the octile scenarios: Boost.Graph (libboost-graph-dev).");
#endif
#ifdef GRIDROUTE_BENCH_TCOD
  peers.emplace_back("libtcod", tcod_astar);
#else
  print_note("Missing from the octile scenarios: libtcod (libtcod-dev).");
#endif
  const auto maps = moving_ai_maps(session, "the octile scenarios");
  if (maps.empty() || peers.empty()) return;

  Ratios ratios{"Octile scenarios, Moving AI maps", peers[0].first + " A*"};
  if (peers.size() > 1) ratios.rival = "the faster of Boost.Graph and libtcod A*";
  std::vector<std::string> columns{"map, per query"};
  for (const auto& peer : peers) columns.push_back(peer.first + " ms");
  print_heading(ratios.work, with_own_columns(columns));
  for (const auto& path : maps) {
    const Grid grid = load_grid(path);
    const auto queries =
        formats::read_queries(io::Input(path.string() + ".scen").bytes(), grid, {});
    // Scenarios are sorted by length, so an even sample has the same mix.
    Trips trips;
    for (std::size_t i = 0; i < kScenariosPerMap && !queries.empty(); ++i) {
      const formats::Endpoints& query =
          queries[(2 * i + 1) * queries.size() / (2 * kScenariosPerMap)];
      trips.push_back({query.from, {query.to}});
    }
    std::vector<Runner> runners;
    runners.reserve(peers.size());
    for (const auto& peer : peers) {
      runners.push_back(over_trips(trips, [search = peer.second(grid)](const Trip& trip) {
        return search(trip.start, trip.goals[0]);
      }));
    }
    Solver solver;
    const Rules rules{.diagonal = Diagonal::octile};
    add_own_runners(runners, solver, grid, trips, rules);
    // The square roots are summed in different orders.
    const double tolerance = 1e-6;
    report_row(ratios, path.stem(),
               per_trip(race(path.stem(), runners, kLoadedBudgetMs, tolerance), trips));
  }
  session.summary.push_back(ratios);
}

void random_ends(Session& session) {
  const auto maps = moving_ai_maps(session, "random ends");
  if (maps.empty()) return;
  Ratios ratios{"Random ends, Moving AI maps", "gridroute's scalar kernel"};
  print_heading(ratios.work, with_own_columns({"map, breaks, per query", "scalar ms"}));
  for (const auto& path : maps) {
    const Grid grid = load_grid(path);
    yardstick::Random random(1);
    Trips trips;
    for (int i = 0; i < kRandomPairs; ++i) {
      trips.push_back({random_open_cell(grid, random), {random_open_cell(grid, random)}});
    }
    for (const int breaks : {0, 1, 3}) {
      const Rules rules{.breaks = breaks};
      detail::Workspace workspace({});
      std::vector<Runner> runners{over_trips(trips, [&](const Trip& trip) {
        const detail::Answer answer = detail::run_query(
            detail::make_query(grid, trip, rules, false), workspace, &kernel_named("corridors"));
        return answer ? answer->cost : kNoRoute;
      })};
      Solver solver;
      add_own_runners(runners, solver, grid, trips, rules);
      const std::string row = path.stem().string() + ", " + std::to_string(breaks);
      report_row(ratios, row, per_trip(race(row, runners, kLoadedBudgetMs), trips));
    }
  }
  session.summary.push_back(ratios);
}

void short_queries(Session&) {
  constexpr int kSmallSide = 200;
  constexpr int kHugeSide = 10000;
  constexpr int kReach = 20;
  // The same patch of noise, alone and in the corner of a huge map.
  const Grid small = parse_map(yardstick::break_map("noise10", kSmallSide, 1)).grid;
  Grid huge(kHugeSide, kHugeSide);
  for (int i = 0; i < kSmallSide * kSmallSide; ++i) {
    const Cell cell{i / kSmallSide, i % kSmallSide};
    if (small.terrain(cell) == Terrain::wall) huge.set_wall(cell);
  }
  yardstick::Random random(1);
  const auto near_centre = [&] {
    for (;;) {
      const Cell cell = random_open_cell(small, random);
      if (std::max(std::abs(cell.row - kSmallSide / 2), std::abs(cell.col - kSmallSide / 2)) <
          kReach) {
        return cell;
      }
    }
  };
  Trips trips;
  for (int i = 0; i < 200; ++i) trips.push_back({near_centre(), {near_centre()}});

  print_heading("Short queries on a loaded map",
                {"rules, per query", "200 x 200 ms", "10,000 x 10,000 ms", "factor"});
  const std::array<std::pair<const char*, Rules>, 5> cases = {{
      {"--breaks 1", {.breaks = 1}},
      {"--max-run 1", {.max_run = 1}},
      {"--diagonal octile", {.diagonal = Diagonal::octile}},
      {"--turn-cost 2", {.turn_cost = 2}},
      {"--breaks 1 --max-run 2", {.breaks = 1, .max_run = 2}},
  }};
  for (const auto& each : cases) {
    // A trip without a route would rightly explore the whole map.
    Trips routed = trips;
    std::erase_if(routed,
                  [&](const Trip& trip) { return !Solver().least_cost(small, trip, each.second); });
    std::array<Solver, 2> solvers{Solver(), Solver()};
    const auto on = [&](Solver& solver, const Grid& grid) {
      return over_trips(routed, [&](const Trip& trip) {
        return solver.solve(grid, trip, each.second).value().cost;
      });
    };
    const auto times =
        per_trip(race(each.first, {on(solvers[0], small), on(solvers[1], huge)}, 100), routed);
    print_row({each.first, figure(times[0]), figure(times[1]), figure(times[1] / times[0])});
  }
}

}  // namespace gridroute::bench
