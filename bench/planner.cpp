// A Planner beside a Solver that is kept but learns nothing, between random open cells and with
// routes.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <stdexcept>

#include "core/footing.hpp"
#include "sections.hpp"
#include "yardstick/mix_maps.hpp"

namespace gridroute::bench {
namespace {

constexpr int kPlannerSide = 1000;

double milliseconds_of(const std::function<void()>& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began)
      .count();
}

Cell moved_within(const Grid& grid, Cell cell, Cell by) {
  return {std::clamp(cell.row + by.row, 0, grid.rows() - 1),
          std::clamp(cell.col + by.col, 0, grid.cols() - 1)};
}

Grid grid_of(const std::string& family, int seed) {
  if (family == "digits" || family == "hills")
    return parse_map(yardstick::cost_map(family, kPlannerSide, seed)).grid;
  if (family.starts_with("keys in ")) {
    return parse_map(yardstick::marked_map<true>(family.substr(8), kPlannerSide, seed),
                     Legend().add(Kind::key, "a-d").add(Kind::door, "A-D"))
        .grid;
  }
  if (family != "maze with loops")
    return parse_map(yardstick::break_map(family, kPlannerSide, seed)).grid;
  Grid grid = grid_of("maze", seed);
  yardstick::Random random(seed);
  for (int i = 0; i < 10000; ++i)
    grid.set_open(moved_within(grid, random_open_cell(grid, random), {0, 1}));
  return grid;
}

Cell random_place(const Grid& grid, const Rules& rules, yardstick::Random& random) {
  for (;;) {
    const Cell cell = random_open_cell(grid, random);
    if (core::footing_at(grid, cell, rules).suits_start(0)) return cell;
  }
}

/// With `reach`, the goal is at most so many rows and columns from the start.
std::vector<Trip> random_trips(const Grid& grid, const Rules& rules, std::size_t count,
                               int reach = 0) {
  yardstick::Random random(7);
  std::vector<Trip> trips;
  while (trips.size() < count) {
    const Cell start = random_place(grid, rules, random);
    const auto offset = [&] { return static_cast<int>(random() % (2 * reach + 1)) - reach; };
    const Cell goal = reach == 0 ? random_place(grid, rules, random)
                                 : moved_within(grid, start, {offset(), offset()});
    if (core::footing_at(grid, goal, rules).suits_start(0)) trips.push_back({start, {goal}});
  }
  return trips;
}

/// Answers each trip, and sums the costs.
template <class Solve>
Runner each_of(const std::vector<Trip>& trips, Solve solve) {
  return [&trips, solve] {
    double sum = 0;
    for (const Trip& trip : trips) {
      const std::optional<Route> route = solve(trip);
      sum += route ? route->cost : kNoRoute;
    }
    return sum;
  };
}

struct Row {
  std::string name;
  std::string family;
  Rules rules{};
};

std::string row_name(const std::string& name, const std::string& family) {
  return name + ", " + family;
}

void prepared(Session& session, const std::string& work, const std::vector<Row>& rows) {
  Ratios ratios{work + ", prepared, " + square(kPlannerSide), "a Solver"};
  print_heading(ratios.work, {"rules, map", "Solver ms", "Planner ms", "speed-up",
                              "preparing, in fields", "bytes a cell"});
  for (const auto& [name, family, rules] : rows) {
    const std::string row = row_name(name, family);
    if (!session.wants(row)) continue;
    const auto figures = over_seeds(2, [&, &rules = rules, &family = family](int seed) {
      const Grid grid = grid_of(family, seed);
      const std::vector<Trip> trips = random_trips(grid, rules, 100);
      Solver solver;
      Planner planner(grid, rules);
      const double preparing = milliseconds_of([&] { planner.prepare(); });
      // The dearest of a few, since a start may be walled in.
      double field = 0;
      for (std::size_t i = 0; i < 3; ++i)
        field = std::max(
            field, race(row, {[&] { return solver.field(grid, trips[i], rules).rows(); }}, 0)[0]);
      const auto times =
          race(row,
               {each_of(trips, [&](const Trip& trip) { return solver.solve(grid, trip, rules); }),
                each_of(trips, [&](const Trip& trip) { return planner.solve(trip); })},
               0, 1e-6);
      return std::vector{times[0] / 100, times[1] / 100, preparing / field,
                         static_cast<double>(planner.memory()) / kPlannerSide / kPlannerSide};
    });
    ratios.add(row, figures[0] / figures[1]);
    print_row({row, figure(figures[0]), figure(figures[1]), figure(ratios.values.back()),
               figure(figures[2]), figure(figures[3])});
  }
  if (!ratios.rows.empty()) session.summary.push_back(ratios);
}

/// One step of a run: it may edit the grid, and gives a trip.
using Script = std::function<Trip(Grid&, std::size_t step)>;

/// From a new solver and a new planner, so that all learning counts.
void run_row(const Session& session, const std::string& row, const Grid& first, const Rules& rules,
             std::size_t steps, const Script& script, bool prepares = false) {
  if (!session.wants(row)) return;
  const auto run = [&](bool plans) {
    Grid grid = first;
    Solver solver;
    Planner planner(grid, rules);
    if (plans && prepares) planner.prepare();
    double sum = 0;
    for (std::size_t step = 0; step < steps; ++step) {
      const Trip trip = script(grid, step);
      const std::optional<Route> route =
          plans ? planner.solve(trip) : solver.solve(grid, trip, rules);
      sum += route ? route->cost : kNoRoute;
    }
    return sum;
  };
  const auto times = race(row, {[&] { return run(false); }, [&] { return run(true); }}, 300, 1e-4);
  print_row({row, std::to_string(steps), figure(times[0]), figure(times[1]),
             figure(times[0] / times[1])});
}

/// The scenario of a competition: an open map on which patches are pasted between queries.
void changing_map(const Session& session) {
  std::ifstream scenario(session.shared + "maps/changing/dao_arena2.scen");
  std::ifstream patch_file(session.shared + "maps/changing/dao_arena2.patch");
  if (!scenario || !patch_file)
    return print_note("There is no maps/changing, so its row is skipped.");
  std::vector<std::vector<std::string>> patches;
  for (std::string word; patch_file >> word;) {
    if (word == "map") patches.emplace_back();
    if (word.find_first_not_of(".@") == std::string::npos) patches.back().push_back(word);
  }
  struct Step {
    std::vector<std::pair<std::size_t, Cell>> pastes;
    Trip trip;
    double cost;
  };
  std::vector<Step> steps(1);
  Cell size;
  for (std::string word; scenario >> word;) {
    Step& step = steps.back();
    if (word == "height") scenario >> size.row;
    if (word == "width") scenario >> size.col;
    if (word == "P") {
      auto& [patch, corner] = step.pastes.emplace_back();
      scenario >> word >> patch >> corner.col >> corner.row;
    } else if (word == "Q") {
      Cell& goal = step.trip.goals.emplace_back();
      scenario >> word >> step.trip.start.col >> step.trip.start.row >> goal.col >> goal.row >>
          step.cost;
      steps.emplace_back();
    }
  }
  steps.pop_back();
  const Script script = [&](Grid& grid, std::size_t number) {
    for (const auto& [patch, corner] : steps[number].pastes) {
      for (int row = 0; row < std::ssize(patches[patch]); ++row) {
        for (int col = 0; col < std::ssize(patches[patch][row]); ++col) {
          grid.set_terrain({corner.row + row, corner.col + col},
                           patches[patch][row][col] == '.' ? Terrain::open : Terrain::solid);
        }
      }
    }
    return steps[number].trip;
  };
  const Rules octile{.diagonal = Diagonal::octile};
  Grid grid(size.row, size.col);
  Planner planner(grid, octile);
  for (std::size_t number = 0; number < steps.size(); ++number) {
    if (std::abs(planner.least_cost(script(grid, number)).value_or(-1) - steps[number].cost) > 1e-6)
      throw std::runtime_error("dao_arena2: query " + std::to_string(number) +
                               " differs from its published cost");
  }
  run_row(session, "dao_arena2, published costs", Grid(size.row, size.col), octile, steps.size(),
          script);
}

void runs_with_edits(const Session& session) {
  print_heading("Runs of queries and edits, learning included",
                {"run", "queries", "Solver ms", "Planner ms", "speed-up"});
  changing_map(session);
  const Rules octile{.diagonal = Diagonal::octile};
  for (const auto& [name, family, rules] : {Row{"costs", "hills"},
                                            {"octile", "halls", octile},
                                            {"turns", "halls", {.turn_cost = 2}},
                                            {"plain", "maze"}}) {
    const Grid first = grid_of(family, 1);
    const std::string row = row_name(name, family);
    const std::size_t count = family == "halls" && name == "octile" ? 4000 : 400;
    const std::vector<Trip> far = random_trips(first, rules, count);
    const std::vector<Trip> near = random_trips(first, rules, family == "maze" ? 400 : 20000, 10);
    // Each edit blocks or frees a cell, or changes its cost.
    const auto editing = [&, has_costs = name == "costs"](const std::vector<Trip>& trips) {
      return [&, has_costs](Grid& grid, std::size_t step) {
        yardstick::Random::result_type random = step * 0x9E3779B97F4A7C15 >> 20;
        const Cell cell{static_cast<int>(random % kPlannerSide),
                        static_cast<int>(random / kPlannerSide % kPlannerSide)};
        if (has_costs) grid.set_cost(cell, static_cast<double>(1 + step % 9));
        if (!has_costs)
          grid.set_terrain(cell,
                           grid.terrain(cell) == Terrain::open ? Terrain::wall : Terrain::open);
        grid.set_terrain(trips[step].start, Terrain::open);
        return trips[step];
      };
    };
    run_row(session, row + ", 30 queries", first, rules, 30,
            [&](Grid&, std::size_t step) { return far[step]; });
    run_row(session, row + ", no edits", first, rules, count,
            [&](Grid&, std::size_t step) { return far[step]; });
    run_row(session, row + ", an edit before each", first, rules, count, editing(far));
    run_row(session, row + ", the same, short", first, rules, near.size(), editing(near));
  }
}

void pair_row(const Session& session, const std::string& row, std::size_t count,
              const Runner& usual, const Runner& other) {
  if (!session.wants(row)) return;
  const auto times = race(row, {usual, other}, 200, kInfinity);
  const double each = 1000.0 / static_cast<double>(count);
  print_row({row, figure(times[0] * each), figure(times[1] * each), figure(times[1] / times[0])});
}

void small_things(const Session& session) {
  print_heading("Small things", {"work", "without, µs", "with, µs", "factor"});
  const Rules octile{.diagonal = Diagonal::octile};
  const Rules wide{.walker_size = 2};
  for (const std::string family : {"hills", "noise10"}) {
    Grid grid = grid_of(family, 1);
    const std::vector<Trip> trips = random_trips(grid, wide, 500, 20);
    Planner planner(grid);
    const auto solve = [&](const Trip& trip) { return planner.solve(trip); };
    const Runner plain = each_of(trips, solve);

    const Cell sealed{500, 500};
    for (int i = 0; i < 25; ++i)
      grid.set_terrain({498 + i / 5, 498 + i % 5},
                       i % 5 % 4 == 0 || i / 5 % 4 == 0 ? Terrain::solid : Terrain::open);
    std::vector<Trip> hopeless = trips;
    for (Trip& trip : hopeless) trip.goals = {sealed};
    pair_row(session, "a goal that an edit sealed off, " + family, trips.size(), plain,
             each_of(hopeless, solve));

    Trip crowded;
    for (const Trip& trip : random_trips(grid, {}, 2000)) crowded.blocked.push_back(trip.goals[0]);
    pair_row(session, "2,000 blocked cells, " + family, trips.size(), plain,
             each_of(trips, [&](const Trip& trip) {
               crowded.start = trip.start;
               crowded.goals = trip.goals;
               return planner.solve(crowded);
             }));

    Planner wide_planner(grid, wide);
    pair_row(session, "a wide walker after an edit, " + family, trips.size(),
             each_of(trips, [&](const Trip& trip) { return wide_planner.solve(trip); }),
             each_of(trips, [&](const Trip& trip) {
               grid.set_terrain(
                   sealed, grid.terrain(sealed) == Terrain::open ? Terrain::wall : Terrain::open);
               return wide_planner.solve(trip);
             }));
  }
  const Grid even = grid_of("halls", 1);
  Grid muddy = even;
  muddy.set_cost({500, 500}, 3);
  Planner on_even(even, octile);
  Planner on_muddy(muddy, octile);
  for (const int reach : {20, 0}) {
    const std::vector<Trip> trips = random_trips(even, octile, 500, reach);
    pair_row(session, std::string("one muddy cell, octile, ") + (reach == 0 ? "far" : "short"),
             trips.size(), each_of(trips, [&](const Trip& trip) { return on_even.solve(trip); }),
             each_of(trips, [&](const Trip& trip) { return on_muddy.solve(trip); }));
  }

  Grid grid = grid_of("hills", 1);
  Planner planner(grid);
  const Trip from{{0, 0}};
  const auto edit = [&] {
    for (int i = 0; i < 100; ++i) grid.set_cost({i, i}, 1 + i % 9);
    return 0.0;
  };
  std::optional<Field> kept;
  pair_row(
      session, "100 edits and a small field, which is kept", 1,
      [&] { return (kept = planner.field(from, {.max_cost = 9}), kept.reset(), edit()); },
      [&] { return (kept = planner.field(from, {.max_cost = 9}), edit()); });
}

void mending(const Session& session) {
  print_heading("Mending a field after one edit",
                {"rules, map", "a new field, ms", "mean mending, ms", "median, ms", "speed-up"});
  for (const auto& [name, family, rules] :
       {Row{"mend costs", "digits"},
        {"mend costs", "hills"},
        {"mend octile", "hills", {.diagonal = Diagonal::octile}},
        {"mend plain", "noise25"},
        {"mend turns", "noise25", {.turn_cost = 2}}}) {
    const std::string row = row_name(name, family);
    if (!session.wants(row)) continue;
    Grid grid = grid_of(family, 1);
    grid.set_terrain({500, 500}, Terrain::open);
    const Trip trip{.goals = {{500, 500}}};
    Planner planner(grid, rules);
    const double anew =
        race(row, {[&] { return planner.field(trip, {.backward = true}).rows(); }}, 50)[0];
    Field field = planner.field(trip, {.backward = true});
    yardstick::Random random(1);
    std::vector<double> times(400);
    Cell cell;
    for (std::size_t i = 0; i < times.size(); ++i) {
      if (i % 2 == 0) cell = random_open_cell(grid, random);
      grid.set_terrain(cell, i % 2 == 0 ? Terrain::wall : Terrain::open);
      times[i] = milliseconds_of([&] { planner.update(field); });
    }
    const std::vector<double> mended = field.costs();
    const std::vector<double> fresh = planner.field(trip, {.backward = true}).costs();
    if (!std::ranges::equal(mended, fresh,
                            [](double a, double b) { return a == b || std::abs(a - b) < 1e-6; }))
      throw std::runtime_error(row + ": the mended field differs");
    double mean = 0;
    for (const double time : times) mean += time / static_cast<double>(times.size());
    std::ranges::sort(times);
    print_row({row.substr(5), figure(anew), figure(mean), figure(times[times.size() / 2]),
               figure(anew / mean)});
  }
}

}  // namespace

void planners(Session& session) {
  const Rules octile{.diagonal = Diagonal::octile};
  prepared(session, "Costs",
           {{"four ways", "digits"},
            {"four ways", "hills"},
            {"octile", "digits", octile},
            {"octile", "hills", octile}});
  const Rules turns{.turn_cost = 2};
  const Rules runs{.max_run = 3, .no_reverse = true};
  const Rules wide{.walker_size = 2};
  prepared(session, "Other rules",
           {{"turn cost", "hills", turns},
            {"turn cost", "noise25", turns},
            {"turn cost", "rooms", turns},
            {"runs of 3", "digits", runs},
            {"runs of 3", "hills", runs},
            {"plain", "keys in noise25"},
            {"plain", "keys in rooms"},
            {"wide", "hills", wide},
            {"wide", "halls", wide},
            {"wide", "noise10", wide},
            {"plain", "maze"},
            {"turn cost", "maze", turns},
            {"plain", "maze with loops"}});
  runs_with_edits(session);
  small_things(session);
  mending(session);
}

}  // namespace gridroute::bench
