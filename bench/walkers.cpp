// One walker among the reserved routes of many.

#include <filesystem>
#include <set>

#include "formats/maps/read_map.hpp"
#include "io/input.hpp"
#include "rivals.hpp"
#include "sections.hpp"

namespace gridroute::bench {
namespace {

constexpr int kReservedRoutes = 100;
constexpr int kQueriesAmongThem = 200;

/// Milliseconds a query: of the two rivals, of a Solver, and of a Planner that has learned the map.
std::vector<double> race_among_walkers(const Grid& grid, int seed) {
  yardstick::Random random(seed);
  std::set<Cell> taken;
  const auto free_cell = [&] {
    for (;;) {
      if (const Cell cell = random_open_cell(grid, random); taken.insert(cell).second) return cell;
    }
  };
  std::vector<Trip> trips(kReservedRoutes + kQueriesAmongThem);
  for (Trip& trip : trips) trip = {.start = free_cell(), .goals = {free_cell()}};
  const Plan plan = Solver().together(grid, std::span(trips).first(kReservedRoutes));
  Reservations reserved;
  for (int i = 0; i < kReservedRoutes; ++i) reserved.reserve(grid, trips[i], {}, plan.routes.at(i));

  const auto all_with = [&](const Pathfinder& find) -> Runner {
    return [&, find] {
      double sum = 0;
      for (const Trip& trip : std::span(trips).last(kQueriesAmongThem))
        sum += find(trip.start, trip.goals[0]);
      return sum;
    };
  };
  const auto trip_of = [&](Cell start, Cell goal) {
    return Trip{.start = start, .goals = {goal}, .reserved = reserved};
  };
  Solver solver;
  Planner planner(grid);
  planner.prepare();
  std::vector<double> times = race(
      "among reserved routes",
      {all_with(safe_interval_astar(grid, plan.routes, false)),
       all_with(safe_interval_astar(grid, plan.routes, true)), all_with([&](Cell start, Cell goal) {
         return solver.solve(grid, trip_of(start, goal)).value_or(Route{kNoRoute}).cost;
       }),
       all_with([&](Cell start, Cell goal) {
         return planner.solve(trip_of(start, goal)).value_or(Route{kNoRoute}).cost;
       })},
      1500);
  for (double& time : times) time /= kQueriesAmongThem;
  return times;
}

}  // namespace

void walkers(Session& session) {
  const std::string path = session.shared + "maps/movingai/den520d.map";
  if (!std::filesystem::exists(path))
    return print_note("Skipped: walkers, as den520d is missing (SHARED).");
  const Grid grid =
      formats::read_map(io::Input(path).bytes(), {.marks = formats::any_ends()}).map.grid;
  const auto times = over_seeds(3, [&](int seed) { return race_among_walkers(grid, seed); });
  print_heading("A query among 100 reserved routes on den520d",
                {"gridroute", "ms", "Manhattan A* ms", "true-distance A* ms", "speed-up"});
  const double rival = std::min(times[0], times[1]);
  print_row(
      {"Solver", figure(times[2]), figure(times[0]), figure(times[1]), figure(rival / times[2])});
  print_row({"Planner, prepared", figure(times[3]), figure(times[0]), figure(times[1]),
             figure(rival / times[3])});
  session.summary.push_back({"Among 100 reserved routes", "safe-interval A* by hand"});
  session.summary.back().add("den520d", rival / times[2]);
}

}  // namespace gridroute::bench
