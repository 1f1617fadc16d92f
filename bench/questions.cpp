// What games, robots and rasters ask: each rule of cells, walkers and trips beside the same query
// without it, fields, grids made in bulk, and many keys.
#include <algorithm>

#include "comparison.hpp"
#include "sections.hpp"
#include "yardstick/mix_maps.hpp"

namespace gridroute::bench {
namespace {

constexpr int kQuestionSide = 1000;

Map cost_map_of(const char* family, int side = kQuestionSide) {
  return parse_map(yardstick::cost_map(family, side, 1));
}

/// Each change is small enough to leave a search of like size.
void each_rule(Session& session, const std::string& name, const Map& map) {
  yardstick::Random random(1);
  const auto changed = [&](int count, auto change) {
    Map copy = map;
    for (int i = 0; i < count; ++i) change(copy, random_open_cell(map.grid, random), i);
    return copy;
  };
  const auto on_diagonal = [&](int at) {
    while (!Solver().least_cost(map.grid, {map.trip.start, {{at, at}}})) ++at;
    return Cell{at, at};
  };
  const Map exits = changed(10'000, [](Map& copy, Cell cell, int i) {
    if (cell.col == 0) return;
    if (i % 2 == 0) return copy.grid.set_wall_between(cell, {cell.row, cell.col - 1});
    for (const Direction way : {Direction::up, Direction::down, Direction::left})
      copy.grid.set_exit(cell, way, false);
  });
  const Map portals = changed(8, [](Map& copy, Cell cell, int i) {
    const Cell twin{std::abs(cell.row - 20), std::abs(cell.col - 20)};
    for (const Cell end : {cell, twin}) {
      copy.grid.set_terrain(end, Terrain::open);
      copy.grid.set_portal(end, i);
    }
  });
  const Map opening = changed(10'000, [](Map& copy, Cell cell, int) {
    copy.grid.set_times(cell, {.opens = 2.0 * (cell.row + cell.col)});
  });
  // These lie in the far corners, and leave the route as it is.
  const Cell corner{0, kQuestionSide - 1};
  Map idle_times = map;
  idle_times.grid.set_times(corner, {.opens = 50, .closes = 100});
  Map idle_portals = map;
  for (const Cell end : {corner, {kQuestionSide - 1, 0}}) {
    idle_portals.grid.set_terrain(end, Terrain::open);
    idle_portals.grid.set_portal(end, 0);
  }
  Map hazard = map;
  hazard.grid.set_times(
      {}, Solver().field(map.grid, {on_diagonal(300)}, {.step_cost = 100'000}).costs());
  const Map blocked =
      changed(200, [](Map& copy, Cell cell, int) { copy.trip.blocked.push_back(cell); });
  const Map doors =
      changed(100, [](Map& copy, Cell cell, int i) { copy.grid.set_door(cell, i % 4); });
  const Map starts = changed(4, [](Map& copy, Cell cell, int) {
    const Cell start{cell.row % 40, cell.col % 40};
    copy.grid.set_terrain(start, Terrain::open);
    copy.trip.other_starts.push_back(start);
  });
  Map halfway = map;
  halfway.trip.goals = {on_diagonal(500)};
  Map two_goals = halfway;
  two_goals.trip.goals.push_back(map.trip.goals[0]);
  Map waypoints = map;
  waypoints.trip.waypoints = {on_diagonal(250), on_diagonal(500), on_diagonal(750)};
  Map heading = map;
  const std::vector<Cell> path = solve(map).value().path;
  heading.trip.arrive = path.back().row == path.end()[-2].row ? Direction::right : Direction::down;
  Map roomy = map;
  roomy.trip.goals = {{kQuestionSide - 2, kQuestionSide - 2}};

  Comparison comparison(session);
  comparison.add(name, map)
      .add(name + ", one-way cells and thin walls", exits)
      .add(name + ", portals", portals)
      .add(name + ", portals that do not help", idle_portals)
      .add(name + ", times out of the way", idle_times)
      .add(name + ", opening times", opening)
      .add(name + ", closing times", hazard)
      .add(name + ", held keys", doors, {.holding = 3})
      .add(name + ", 5 starts", starts)
      .add(name + ", 3 waypoints", waypoints)
      .add(name + ", a final heading", heading)
      .add(name + ", 200 blocked cells", blocked);
  if (name == "hills") comparison.add(name + ", average costs", map, {.average_costs = true});
  comparison.add(name + ", walker size 2", roomy, {.walker_size = 2});
  comparison.print();
  Comparison(session)
      .add(name + ", halfway", halfway)
      .add(name + ", and a second goal", two_goals)
      .print();
  Comparison(session)
      .add(name + ", octile", map, {.diagonal = Diagonal::octile})
      .add(name + ", octile, corners one", map,
           {.diagonal = Diagonal::octile, .corners = Corners::one})
      .add(name + ", octile, corners always", map,
           {.diagonal = Diagonal::octile, .corners = Corners::always})
      .print();
}

/// Prints each runner's time, and that as a factor of the first's.
void print_factors(const Session& session, const std::vector<std::string>& names,
                   const std::vector<Runner>& runners) {
  if (!session.wants(names[0])) return;
  const std::vector<double> times = race(names[0], runners, 300, kInfinity);
  for (std::size_t i = 0; i < names.size(); ++i)
    print_row({names[i], figure(times[i]), figure(times[i] / times[0])});
}

void fields(const Session& session, const std::string& name, const Map& map, const Rules& rules) {
  const auto field = [&](FieldOptions options) {
    return Solver().field(map.grid, map.trip, rules, options);
  };
  print_factors(
      session, {name + ", one route", "a field", "and its array", "backwards", "capped at 100"},
      {[&] { return solve(map, rules).value().cost; }, [&] { return field({}).rows(); },
       [&] { return field({}).costs()[0]; }, [&] { return field({.backward = true}).rows(); },
       [&] { return field({.max_cost = 100}).rows(); }});
}

void chasers(const Session& session) {
  const Map map = cost_map_of("hills", 256);
  yardstick::Random random(1);
  const Trip chase{.goals = {random_open_cell(map.grid, random)}};
  std::vector<Cell> monsters(200);
  for (Cell& monster : monsters) monster = random_open_cell(map.grid, random);
  const auto field = [&] { return Solver().field(map.grid, chase, {}, {.backward = true}); };
  const auto for_all = [&](auto cost_of) {
    double sum = 0;
    for (const Cell monster : monsters) sum += cost_of(monster);
    return sum;
  };
  print_factors(
      session,
      {"chase, one field of 256 x 256", "and 200 costs", "and 200 routes", "200 queries instead"},
      {[&] { return field().rows(); },
       [&] { return for_all([all = field()](Cell cell) { return all.cost(cell).value_or(0); }); },
       [&] {
         return for_all(
             [all = field()](Cell cell) { return all.route(cell).value_or(Route{}).cost; });
       },
       [&] {
         Solver solver;
         return for_all([&](Cell cell) {
           return solver.least_cost(map.grid, {cell, chase.goals}).value_or(0);
         });
       }});
}

template <class Number, class Make>
void in_bulk(const Session& session, const std::string& name, Number (*draw)(std::uint64_t),
             Make make) {
  constexpr int kSide = 2000;
  yardstick::Random random(1);
  std::vector<Number> cells(std::size_t{kSide} * kSide);
  for (Number& cell : cells) cell = draw(random());
  std::vector<Number> copy;
  print_factors(session, {"2000 x 2000 " + name + ", a copy", "a grid"},
                {[&] { return (copy = std::vector<Number>(cells)).size(); },
                 [&] { return make(kSide, kSide, cells).rows(); }});
}

/// A maze whose keys can be collected in their order: each lies in what the doors before it open.
Map vault(int seed) {
  constexpr int kKeys = 26;
  Map map = parse_map(yardstick::break_map("maze", 81, seed));
  yardstick::Random random(seed);
  map.trip = {{40, 40}};
  const auto in_reach = [&](std::uint32_t holding) {
    const Field field = Solver().field(map.grid, map.trip, {.holding = holding});
    for (;;) {
      const Cell cell = random_open_cell(map.grid, random);
      if (field.cost(cell) > 30 && !map.grid.key(cell)) return cell;
    }
  };
  // Doors go in from the last to the first, each where it shuts off no more than a part of the
  // maze.
  for (int key = kKeys - 1; key >= 0; --key) map.grid.set_door(in_reach(UINT32_MAX), key);
  std::vector<Cell> keys(kKeys);
  for (int key = 0; key < kKeys; ++key) {
    do {
      keys[key] = in_reach((1U << key) - 1);
    } while (std::count(keys.begin(), keys.end(), keys[key]) > 1);
  }
  for (int key = 0; key < kKeys; ++key) map.grid.set_key(keys[key], key);
  map.trip.targets = keys;
  return map;
}

void many_stops(Session& session) {
  const Map open = parse_map(yardstick::break_map("noise10", 200, 1));
  Comparison comparison(session);
  std::vector<Map> vaults;
  for (int seed = 1; seed <= 5 && session.wants("26 keys, seed "); ++seed)
    vaults.push_back(vault(seed));
  for (std::size_t i = 0; i < vaults.size(); ++i)
    comparison.add("26 keys, seed " + std::to_string(i + 1), vaults[i]);
  yardstick::Random random(1);
  Trip tour{open.trip.start};
  while (tour.targets.size() < kMaxTargets)
    tour.targets.push_back(random_open_cell(open.grid, random));
  comparison.add("32 targets, 200 x 200", open.grid, {tour}).print();
}

}  // namespace

void questions(Session& session) {
  print_heading("Cells, walkers and trips, " + square(kQuestionSide) + ", with the route",
                Comparison::columns());
  const Map hills = cost_map_of("hills");
  const Map noise = parse_map(yardstick::break_map("noise10", kQuestionSide, 1));
  each_rule(session, "hills", hills);
  each_rule(session, "noise10", noise);
  many_stops(session);

  print_heading("Fields and grids", {"task", "ms", "factor"});
  const Map digits = cost_map_of("digits");
  fields(session, "field: digits", digits, {});
  fields(session, "field: digits, octile", digits,
         {.diagonal = Diagonal::octile, .average_costs = true});
  fields(session, "field: hills, turn cost 2", hills, {.turn_cost = 2});
  // The way to the far corner of a maze may explore little of it.
  Map maze = parse_map(yardstick::break_map("maze", kQuestionSide, 1));
  std::vector<double> costs = Solver().field(maze.grid, maze.trip).costs();
  std::replace(costs.begin(), costs.end(), kInfinity, 0.0);
  const auto farthest =
      static_cast<int>(std::max_element(costs.begin(), costs.end()) - costs.begin());
  maze.trip.goals = {{farthest / kQuestionSide, farthest % kQuestionSide}};
  fields(session, "field: maze", maze, {});
  chasers(session);
  const auto from_costs = [](int rows, int cols, const auto& cells) {
    return Grid::from_costs(rows, cols, cells);
  };
  in_bulk<double>(
      session, "doubles", [](std::uint64_t bits) { return static_cast<double>(bits % 9999) / 7; },
      from_costs);
  in_bulk<float>(
      session, "floats", [](std::uint64_t bits) { return static_cast<float>(bits % 9999) / 7; },
      from_costs);
  in_bulk<std::uint8_t>(
      session, "bytes", [](std::uint64_t bits) { return static_cast<std::uint8_t>(bits); },
      from_costs);
  in_bulk<std::uint8_t>(
      session, "walls", [](std::uint64_t bits) { return static_cast<std::uint8_t>(bits % 2); },
      Grid::from_walls);
}

}  // namespace gridroute::bench
