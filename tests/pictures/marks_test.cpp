// What a picture points out: passages, stops, times and the walker.
#include "pictures/scene/marks.hpp"

#include "pictures/probe.hpp"
#include "pictures/query.hpp"

namespace gridroute::pictures {
namespace {

std::vector<Sides> sides_in(const Map& map) {
  return make_mosaic(Solved(map, {}).scene(), {}).sides;
}

TEST(Sides, TellOneWayCellsFromDeadEnds) {
  Map map = open_map(3, 3);
  for (const Cell other : {Cell{0, 1}, Cell{1, 0}, Cell{2, 1}})
    map.grid.set_wall_between({1, 1}, other);
  const std::vector<Sides> maze = sides_in(map);
  EXPECT_EQ(maze[4].only_exit(), std::nullopt);
  EXPECT_EQ(maze[4].walls, bit_of(Direction::down));
  EXPECT_EQ(maze[3].walls, bit_of(Direction::right));

  // Lanes side by side close their exits to each other, and yet have no wall between them.
  const std::vector<Sides> lanes = sides_in(map_of(">>>S/>>>./>>>G"));
  for (const int cell : {0, 1, 4, 5, 10}) {
    EXPECT_EQ(lanes[cell].only_exit(), Direction::right) << cell;
    EXPECT_EQ(lanes[cell].walls, 0) << cell;
  }
}

TEST(MapDrawing, DrawsEachKindOfClosedExit) {
  Map map = map_of("S...G/.<.../.....");
  map.grid.set_wall_between({2, 1}, {2, 2});
  map.grid.set_exit({2, 3}, Direction::right, false);
  const Solved solved(std::move(map), {});
  const Probe probe(solved.scene());
  EXPECT_NE(probe.at(1.28, 0.92), rgb_of(Ink::floor));
  EXPECT_EQ(probe.at(1.28, 1.08), rgb_of(Ink::floor));
  EXPECT_EQ(probe.at(2, 1.5), rgb_of(Ink::text));
  EXPECT_EQ(probe.at(2, 3.42), rgb_of(Ink::wrong));
  EXPECT_EQ(probe.at(2, 3.58), rgb_of(Ink::floor));
  for (const char* meaning : {"one way", "wall between cells", "no way out on this side"}) {
    EXPECT_TRUE(probe.explains(meaning)) << meaning;
    EXPECT_FALSE(Probe(Solved("S.G").scene()).explains(meaning)) << meaning;
  }
  EXPECT_TRUE(Probe(solved.scene(), {.room = 15}).explains("has closed exits"));
}

TEST(MapDrawing, NumbersGroupsOfPortalsAndDrawsLinks) {
  Map map = map_of("S.G../q.p../p.q../.....");
  map.grid.set_link({{3, 0}, {3, 4}, 2.5});
  const Solved solved(std::move(map), {});
  const Probe probe(solved.scene());
  EXPECT_EQ(probe.words_in(1, 0) + probe.words_in(2, 2), "11");
  EXPECT_EQ(probe.words_in(1, 2) + probe.words_in(2, 0), "22");
  EXPECT_EQ(probe.words_in(3, 0), "cost 2.5");
  EXPECT_EQ(probe.at(3.425, 2), rgb_of(Ink::portal));
  EXPECT_TRUE(probe.explains("link"));
  EXPECT_FALSE(probe.explains("jump"));
}

TEST(MapDrawing, ShowsAJumpThatIsAsShortAsAStep) {
  Map map = map_of("S..G");
  map.grid.set_link({{0, 1}, {0, 2}, 0});
  const Solved solved(std::move(map), {});
  EXPECT_TRUE(Probe(solved.scene()).explains("jump"));
  EXPECT_EQ(occurrences(route_picture(solved.scene(), Format::html), "</svg>\njump<"), 1);
}

TEST(MapDrawing, ShowsTheWholeTrip) {
  Map map = map_of("S...../....../.....G");
  map.trip.other_starts = {{2, 0}};
  map.trip.waypoints = {{2, 3}, {2, 1}};
  map.trip.blocked = {{0, 4}, {0, 0}};
  map.trip.arrive = Direction::down;
  const Solved solved(std::move(map), {.holding = 0b110});
  const Probe probe(solved.scene());
  EXPECT_EQ(probe.words_in(0, 0), "S");
  EXPECT_EQ(probe.at(0.4, 0), rgb_of(Ink::floor));
  EXPECT_EQ(probe.words_in(2, 0), "b+|S");
  EXPECT_TRUE(probe.words_in(2, 3).ends_with("|1"));
  EXPECT_TRUE(probe.words_in(2, 1).ends_with("|2"));
  EXPECT_EQ(probe.at(0.4, 4), rgb_of(Ink::blocked));
  EXPECT_EQ(probe.at(2.4, 5), rgb_of(Ink::goal));
  const std::string page = route_picture(solved.scene(), Format::html);
  for (const char* part :
       {"from any of 2 starts", "via 2 waypoints", "arrive heading down", "2 blocked cells",
        "holds keys b c", R"("start": [2,0])", "after waypoint 1"}) {
    EXPECT_GT(occurrences(page, part), 0) << part;
  }
}

TEST(MapDrawing, ShowsTimesAndWaits) {
  Map map = map_of("S...G");
  map.grid.set_times({0, 2}, {.opens = 5.5});
  map.grid.set_times({0, 3}, {.closes = 20});
  const Solved solved(std::move(map), {});
  const Probe probe(solved.scene());
  EXPECT_EQ(probe.words_in(0, 1), "1|wait 4.5");
  EXPECT_EQ(probe.words_in(0, 2), "2|from 5.5");
  EXPECT_EQ(probe.words_in(0, 3), "3|until 20");
  EXPECT_TRUE(probe.explains("wait"));
}

TEST(MapDrawing, ShowsWhatAWideWalkerSweeps) {
  const Solved solved("S...G./....../......", {.walker_size = 2});
  const Probe probe(solved.scene());
  for (const int col : {0, 2, 5}) EXPECT_EQ(probe.at(1, col), rgb_of(Ink::swept)) << col;
  EXPECT_EQ(probe.at(2, 2), rgb_of(Ink::floor));
  EXPECT_EQ(probe.at(1.4, 0.5), rgb_of(Ink::route));
  EXPECT_EQ(probe.at(1, 5.4), rgb_of(Ink::route));
  EXPECT_EQ(probe.at(1.4, 2.7), rgb_of(Ink::swept));
}

TEST(MapDrawing, ClipsAWideWalkerThatLeavesTheMap) {
  const Solved solved("S./.G");
  const Rules wide{.walker_size = 2};
  const Mosaic mosaic = make_mosaic({solved.map, wide, solved.scene().route}, {});
  EXPECT_EQ(mosaic.tiles, std::vector(4, Ink::swept));
}

TEST(MapDrawing, SaysThatANearestRouteStopsShort) {
  Solved solved("S.p#G/p..#.");
  solved.route = Solver().nearest(solved.map.grid, solved.map.trip);
  Scene scene = solved.scene();
  scene.is_nearest = true;
  const Probe probe(scene);
  EXPECT_TRUE(probe.words_in(0, 2).ends_with("N"));
  EXPECT_EQ(probe.at(1, 2), rgb_of(Ink::reached));
  EXPECT_EQ(
      occurrences(route_picture(scene, Format::html), "No route. Stops short at 0,2 · cost 2"), 1);
}

TEST(MapDrawing, ShadesTheBestCells) {
  const Solved solved("S../.G./...");
  const std::vector<Cell> best = Solver().best_cells(solved.map.grid, solved.map.trip);
  Scene scene = solved.scene();
  scene.best_cells = best;
  const Probe probe(scene);
  EXPECT_EQ(probe.at(0.3, 1.3), rgb_of(Ink::best));
  EXPECT_EQ(probe.at(1.3, 0.3), rgb_of(Ink::best));
  EXPECT_EQ(probe.at(2, 2), rgb_of(Ink::floor));
  EXPECT_TRUE(probe.explains("on a best route"));
}

TEST(RoutePicture, StaysSmallAmongCrowdsOfPassages) {
  Map map = open_map(400, 400);
  map.trip.goals = {{0, 9}};
  for (int row = 20; row < 400; ++row) {
    for (int col = 1; col < 400; ++col) {
      if (col % 3 == 0) map.grid.set_portal({row, col}, row);
      if (col % 3 == 1) map.grid.set_times({row, col}, {.opens = 1.0 * col});
      if (col % 3 == 2) map.grid.set_wall_between({row, col}, {row, col - 1});
    }
    map.grid.set_link({{row, 0}, {row - 1, 0}});
  }
  const Solved solved(std::move(map), {});
  for (const Format format : {Format::svg, Format::html}) {
    const std::string picture = route_picture(solved.scene(), format);
    EXPECT_LT(picture.size(), 3'000'000U);
    for (const char* part :
         {"by group (not all shown)", "(300 of 380 shown)", "has closed exits"}) {
      EXPECT_GT(occurrences(picture, part), 0) << part;
    }
  }
}

}  // namespace
}  // namespace gridroute::pictures
