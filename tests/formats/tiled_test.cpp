#include <map>
#include <string>

#include <gtest/gtest.h>

#include "read_as.hpp"
#include "support/expectations.hpp"

namespace gridroute::testing {
namespace {

/// One row of four tiles.
std::string tmx_layer(const std::string& name, const std::string& tiles,
                      const std::string& more = "") {
  return "<layer name='" + name + "' width='4' height='1'>" + more + "<data encoding='csv'>" +
         tiles + "</data></layer>";
}

std::string tmx_property(const std::string& name, const std::string& value) {
  return "<properties><property name='" + name + "' value='" + value + "'/></properties>";
}

/// `two` and `three` stand inside the tiles with those global IDs.
std::string tmx_tileset(const std::string& two, const std::string& three = "") {
  return "<tileset firstgid='1' tilewidth='10' tileheight='10'><tile id='1'>" + two +
         "</tile><tile id='2'>" + three + "</tile></tileset>";
}

std::string tmx(const std::string& content, const std::string& head = "width='4' height='1'") {
  return "<map tilewidth='10' tileheight='10' " + head + ">" + content + "</map>";
}

/// Of 3 x 4 cells.
std::string tmx_objects(const std::string& objects, const std::string& head = "name='Collisions'",
                        const std::string& tileset = "") {
  return tmx(tileset + "<objectgroup " + head + ">" + objects + "</objectgroup>",
             "width='4' height='3'");
}

constexpr std::string_view kSilentTile = "0:0 nothing says whether tile*";

TEST(Tiled, ThePropertiesOfTilesDecide) {
  const auto with = [](const std::string& two, const std::string& three = "") {
    return tmx(tmx_tileset(two, three) + tmx_layer("a", "1,2,3,2147483650") +
               tmx_layer("b", "0,4,4,0"));
  };
  const std::string shape = "<objectgroup><object width='9' height='9'/></objectgroup>";
  for (const char* const name : {"collides", "ge_collide", "Solid", "collision", "is_wall"}) {
    expect_outcomes(read_as(),
                    {{with(tmx_property(name, "true"), tmx_property(name, "false")), ".#.#"}});
  }
  expect_outcomes(
      read_as(),
      {{with(tmx_property("walkable", "false")), ".#.#"},
       {with(tmx_property("blocked", "")), ".#.#"},
       {with(shape, shape + tmx_property("collides", "false")), ".#.#"},
       {with(shape + tmx_property("collision", "false")), ".#.#"},
       {with(tmx_property("ge_cost", "2.5"), tmx_property("ge_cost", "4")), ".(2.5)4(2.5)"},
       {with(tmx_property("walkable", "false"), tmx_property("walkable", "true")), kSilentTile},
       {with(tmx_property("collision", "top")), "0:0 the property 'collision' of tile 2 cannot*"},
       {with(tmx_property("ge_cost_up", "3")), "0:0 the property 'ge_cost_up' of tile 2 cannot*"},
       {tmx(tmx_tileset(tmx_property("ge_collide", "true")) + tmx_layer("a", "1,2,0,1")), ".#X."},
       {tmx(tmx_tileset(tmx_property("collides", "true")) + tmx_layer("a", "1,2,0,1")), ".#.."},
       {R"({"layers": [{"type": "tilelayer", "width": 3, "height": 1, "data": [5, 6, 2]}],
            "tilesets": [{"firstgid": 1, "tiles": [{"id": 1, "type": "wall"}]},
                         {"firstgid": 5, "tileproperties": {"1": {"collides": true}}}]})",
        ".##"}});
  // The user has the last word, and names tiles, not costs.
  expect_outcomes(read_as({}, {"open=2", "solid=1"}), {{with(tmx_property("solid", "1")), "X..."}});
  expect_outcomes(read_as({}, {"wall=3"}), {{with(tmx_property("ge_cost", "3")), ".3#3"}});
}

TEST(Tiled, AWallInAnyLayerIsAWall) {
  const std::string ground = tmx_layer("Ground", "1,1,1,1");
  const std::string walls = tmx_layer("Walls", "0,2,0,0");
  const std::string trees = tmx_layer("Trees", "0,5,5,0");
  const std::string collides = tmx_property("collides", "true");
  expect_outcomes(
      read_as(),
      {{tmx(trees), ".##."},
       {tmx(ground), kSilentTile},
       {tmx(ground + trees), kSilentTile},
       {tmx(ground + walls), ".#.."},
       {tmx(walls + tmx_layer("Ivy", "0,5,0,0")), ".#.."},
       {tmx(ground + walls + trees), kSilentTile},
       {tmx(ground + trees + tmx_layer("Collision 2", "0,0,0,9")), "...#"},
       {tmx(ground + tmx_layer("No collision", "0,0,0,9")), kSilentTile},
       {tmx(ground + trees + tmx_layer("c", "0,0,0,9", collides)), "...#"},
       {tmx(ground + "<group name='Obstacles' offsetx='10'>" + trees + "</group>"), "..##"},
       {tmx(walls + tmx_layer("Roof", "7,7,0,0", tmx_property("collides", "false"))), ".#.."},
       {tmx(tmx_tileset(collides) + tmx_layer("Walls", "0,2,4,0")), ".#.."},
       {tmx(tmx_layer("a", "1,1,1,1", tmx_property("ge_charLayer", "low")) +
            tmx_layer("b", "0,1,1,0", tmx_property("ge_charLayer", "high"))),
        "0:0 the map has several storeys*"}});
  const std::string all = tmx(ground + walls + trees);
  expect_outcomes(read_as({.layers = {"Trees"}}), {{all, ".##."}});
  expect_outcomes(read_as({.layers = {"Walls", "Trees"}}, {"open=5"}), {{all, ".#.."}});
  expect_outcomes(read_as({}, {"cost=5"}), {{all, ".#5."}});
  expect_outcomes(read_as({}, {"wall=5"}), {{tmx(ground + trees), ".##."}});
}

TEST(Tiled, ObjectsCoverTheCentresOfCells) {
  const std::string box = "x='10' y='10' width='20' height='10'";
  const std::string object = "<object " + box + "/>";
  const std::string trunk =
      tmx_tileset("<objectgroup><object y='5' width='5' height='5'/></objectgroup>");
  constexpr std::string_view kMiddle = "..../.##./....";
  expect_outcomes(
      read_as(),
      {{tmx_objects(object), kMiddle},
       {tmx_objects("<object x='8' y='11' width='24.5' height='10'/><object x='5' y='5'/>"),
        kMiddle},
       {tmx_objects(object, "name='walls' offsetx='10' offsety='-10'"), "..##/..../...."},
       {tmx_objects("<object rotation='90' " + box + "/>"), "..../#.../#..."},
       {tmx_objects("<object width='40' height='30'><ellipse/></object>"), ".##./####/.##."},
       {tmx_objects("<object x='10'><polygon points='0,0 28,0 0,28'/></object>"), ".##./.#../...."},
       {tmx_objects("<object x='-1e9' y='20' width='2e9' height='1e9'/>"), "..../..../####"},
       {tmx_objects("<object gid='1' " + box + "/>"), ".##./..../...."},
       {tmx_objects("<object gid='2' y='20' width='20' height='20'/>", "", trunk),
        "..../#.../...."},
       {tmx_objects("<object gid='2147483650' y='20' width='20' height='20'/>", "", trunk),
        "..../.#../...."},
       {tmx_objects("<object class='Obstacle' " + box + "/>", ""), kMiddle},
       {tmx_objects("<object " + box + ">" + tmx_property("collides", "true") + "</object>", ""),
        kMiddle},
       {tmx_objects("<object width='9' height='9'>" + tmx_property("collides", "false") +
                        "</object>" + object,
                    "name='walls' offsety='10'"),
        "..../..../.##."},
       {tmx_objects("<object name='spawn' " + box + "/>", ""),
        "0:0 the map has no layer of tiles*"},
       {tmx(tmx_layer("a", "0,0,0,1") +
            "<objectgroup><object name='spawn' width='9' height='9'/></objectgroup>"),
        "...#"},
       {tmx_objects(object, "name='Things'"),
        "0:0 the shapes of the layer 'Things' may or may not*"},
       {tmx_objects("<object x='nan' width='1'/>"),
        "0:0 the layer 'Collisions': the Tiled map has 'nan'*"},
       {R"({"orientation": "isometric", "width": 4, "height": 3, "tilewidth": 20, "tileheight": 10,
            "layers": [{"type": "objectgroup", "name": "collision", "offsety": 10,
                        "objects": [{"x": 0, "y": 0, "width": 20, "height": 10}]}]})",
        kMiddle}});
  expect_outcomes(read_as({.layers = {"Things"}}),
                  {{tmx_objects(object, "name='Things'"), kMiddle}});
}

TEST(Tiled, ThinShapesAndOneWayTilesCloseSteps) {
  const auto closed = [](std::string_view bytes) {
    const Grid grid = formats::read_map(bytes, {.marks = formats::any_ends()}).map.grid;
    std::string steps;
    for (int col = 0; col < 3; ++col) {
      if (!grid.has_exit({0, col}, Direction::right)) steps += std::to_string(col) + ">";
      if (!grid.has_exit({0, col + 1}, Direction::left)) steps += "<" + std::to_string(col + 1);
    }
    return steps;
  };
  expect_outcomes(
      closed,
      {{tmx_objects("<object x='20'><polyline points='0,0 0,10'/></object>"), "1><2"},
       {tmx_objects("<object x='9' width='2' height='30'/>"), "0><1"},
       {tmx_objects("<object x='10' width='10' height='30'/>"), ""},
       {tmx(tmx_tileset(tmx_property("ge_collide_left", "true")) + tmx_layer("a", "1,1,2,1")),
        "1>"}});
}

TEST(Tiled, TilesetsAndTemplatesInOtherFiles) {
  const std::map<std::string, std::string> files{
      {"a.tsx", tmx_tileset(tmx_property("collides", "true"))},
      {"t/a.tsj", R"({"tiles": [{"id": 1, "properties": [{"name": "solid", "value": true}]}]})"},
      {"t/rock.tx",
       "<template><tileset firstgid='1' source='a.tsj'/><object gid='2' width='10' height='10'/>"
       "</template>"},
      {"bad.tsx", "<map/>"}};
  const auto read_file = [&](const std::string& name) { return files.at(name); };
  const auto with = [](const std::string& source, const std::string& tiles = "1,2,0,1") {
    return tmx("<tileset firstgid='1' source='" + source + "'/>" + tmx_layer("a", tiles));
  };
  expect_outcomes(
      read_as({.read_file = read_file}),
      {{with("a.tsx"), ".#.."},
       {with("t/a.tsj"), ".#.."},
       {with("gone.tsx"), "0:0 the tileset 'gone.tsx' cannot be read*"},
       {with("gone.tsx", "0,0,0,0"), "...."},
       {with("bad.tsx"), "0:0 the layer 'a': the tileset 'bad.tsx': *"},
       {tmx_objects("<object template='t/rock.tx' x='10' y='20'/>", ""), "..../.#../...."},
       {tmx_objects("<object template='gone.tx'/>", ""),
        "0:0 the layer '': the template 'gone.tx'*"}});
  expect_outcomes(read_as(), {{with("a.tsx"), "0:0 the tileset 'a.tsx' cannot be read*"}});
  expect_outcomes(read_as({}, {"open=1", "wall=2"}), {{with("a.tsx"), ".#.."}});
  expect_outcomes(read_as({.layers = {"a"}}), {{with("a.tsx"), "##.#"}});
}

}  // namespace
}  // namespace gridroute::testing
