// One turn of a game: where the hero can move, how the monsters close in, and a click on a wall.
#include <gridroute/gridroute.hpp>
#include <iostream>

int main() {
  using gridroute::Cell;
  gridroute::Map level = gridroute::parse_map(
      "S..#....\n"
      ".3.#.##.\n"
      ".3......\n"
      "...#...G\n");
  const Cell hero = level.trip.start;
  std::vector<Cell> monsters{{2, 3}, {0, 7}, {3, 6}};

  // One planner serves the whole level, however its grid changes.
  gridroute::Planner planner(level.grid);
  planner.prepare();

  // The hero has four points of movement, and the search goes no further than they do.
  const gridroute::Field range =
      planner.field({.start = hero, .blocked = monsters}, {.max_cost = 4});
  std::cout << "the hero can reach " << range.cells().size() << " cells\n";

  // One search backwards from the hero serves every monster. The hero's allies are in their way.
  gridroute::Field chase =
      planner.field({.goals = {hero}, .blocked = {{1, 2}, {2, 1}}}, {.backward = true});
  for (Cell& monster : monsters) {
    monster = chase.next(monster).value_or(monster);
    std::cout << "a monster steps to " << to_string(monster) << '\n';
  }

  // A wall falls. Only the cells whose costs change are worked out again.
  level.grid.set_terrain({0, 3}, gridroute::Terrain::open);
  planner.update(chase);
  std::cout << "the far corner is now " << chase.cost({0, 7}).value_or(-1) << " away\n";

  // A long search takes a millisecond of each frame, and goes on where it stopped.
  gridroute::Search search = planner.begin(level.trip);
  while (!search.advance({.timeout = 0.001})) std::cout << "thinking\n";
  if (const auto& route = search.route()) std::cout << "the exit is " << route->cost << " away\n";

  // The player clicks on a wall, and the hero walks as near to it as he can.
  if (const auto route = planner.nearest({.start = hero, .goals = {{1, 3}}, .blocked = monsters}))
    std::cout << "the hero walks to " << to_string(route->path.back()) << '\n';
}
