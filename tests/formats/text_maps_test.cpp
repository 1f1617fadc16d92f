#include <array>
#include <random>

#include <gtest/gtest.h>

#include "formats/maps/read_map.hpp"
#include "support/expectations.hpp"

namespace gridroute::testing {
namespace {

using formats::Format;

auto map_reader(const formats::MapOptions& options = {}) {
  return
      [options](std::string_view bytes) { return sketch(formats::read_map(bytes, options).map); };
}

constexpr std::string_view kZeroOne = ".#./... from 0,0 to 1,2";
constexpr std::string_view kMarked = "..#/... from 0,0 to 1,2";

TEST(TextMaps, EveryLayoutSurvivesEveryWayOfSaving) {
  for (const std::string text :
       {"010\n000\n", "2 3\n010\n000\n", "0 1 0\n0 0 0\n", "2 3\n0 1 0\n0 0 0\n", "0,1,0\n0,0,0\n",
        "2,3,\n0,1,0\n0,0,0\n", "0; 1; 0\n0; 0; 0\n", "0\t1\t0\n0\t0\t0\n",
        "[[0, 1, 0],\n [0, 0, 0]]\n", "S#.\n..G\n", "s # .\n. . g\n",
        "type octile\nheight 2\nwidth 3\nmap\n.T.\nGS.\n"}) {
    expect_outcomes(map_reader(), {{text, kZeroOne}});
    for (const std::string& saved : saved_in_other_ways(text)) {
      expect_outcomes(map_reader(), {{saved, kZeroOne}});
    }
  }
}

TEST(TextMaps, SpreadsheetsAndNumPy) {
  expect_outcomes(map_reader(),
                  {{"0.000e+00 1.000e+00 0.000e+00\n0.000e+00 0.000e+00 0.000e+00\n", kZeroOne},
                   {"# my grid\n0.0,1.0,0.0\n0.0,0.0,-0.0\n", kZeroOne},
                   {"0,00;1,00;0,00\n0,00;0,00;0,00\n", kZeroOne},
                   {"0,0\t1,0\t0,0\n0,0\t0,0\t0,0\n", kZeroOne},
                   {"\"0\",\"1\",\"0\"\n\"0\",\"0\",\"0\"\n", kZeroOne},
                   {"\"010\"\n\"000\"\n", kZeroOne},
                   {"Floor plan,,,\n,,,\n0,1,0,\n0,0,0,\n,,,\n", kZeroOne},
                   {"sep=;\n0;1;0\n0;0;0\n", kZeroOne},
                   {"col1,col2,col3\n0,1,0\n0,0,0\n", kZeroOne},
                   {",0,1,0\n,0,0,0\n", kZeroOne},
                   {"\uFF10\uFF11\uFF10\n000\n", kZeroOne},
                   {"S.#\n\u2026\n.G.\n", "..#/.../... from 0,0 to 2,1"},
                   {"0.000e+00\n0.000e+00\n", "./. from 0,0 to 1,0"},
                   {"0,,0\n0,0,0\n", "1:3 an empty cell*"},
                   {"0\t\t0\n0\t\t0\n", "1:3 an empty cell*"},
                   {",0,1\n0,0,1\n0,0,0\n", "1:1 an empty cell*"},
                   {"about 0,0,1\n0,0,0\n", "1:1 'about' is not a cell*"},
                   {"about 001\n000\n", "1:1 'about' is not a cell*"},

                   {"0 0 0\n0 01 0\n", "2:3 '01' is not a cell*"},
                   {"1 2 3 4\n123\n", "2:4 the row is too short*"}});
}

TEST(TextMaps, Lists) {
  expect_outcomes(
      map_reader(),
      {{"[[0,1,0],[0,0,0]]", kZeroOne},
       {"[\n  [\n    0,\n    1,\n    0\n  ],\n  [0, 0.0, 0,],\n]\n", kZeroOne},
       {"[[0 1 0]\n [0 0 0]]", kZeroOne},
       {"[[0. 1. 0.]\n [0. 0. 0.]]", kZeroOne},
       {"array([[0, 1, 0],\n [0, 0, 0]], dtype=uint8)", kZeroOne},
       {"const grid = [[0,1,0],[0,0,0]];", kZeroOne},
       {"{\n  \"grid\": [[0,1,0],[0,0,0]]\n}", kZeroOne},
       {"((0, 1, 0), (0, 0, 0))", kZeroOne},
       {"[0, 1, 0]\n[0, 0, 0]\n", kZeroOne},
       {"[0][1][0]\n[0][0][0]\n", kZeroOne},
       {"[S] [.] [#]\n[.] [.] [G]\n", kMarked},
       {"[0][1][0]\n[0][0]\n", "2:6 the row is too short*"},
       {"[0][1]\n[0,0]\n", "2:1 expected one cell*"},
       {"[0,0]\n[0,1,0]\n[0,0,0]\n", "2:6 the row is too long*"},
       {"[Level one]\n010\n000\n", kZeroOne},
       {R"(["S.\u0023", "..G"])", kMarked},
       {R"(['S.#\n', '..G\n'])", kMarked},
       {"[\u201CS.#\u201D, \u201C..G\u201D]", kMarked},
       {R"([["S",".","#"],[".",".","G"]])", kMarked},
       {"['S', '.', '#']\n['.', '.', 'G']\n", kMarked},
       {R"(["S #", "  G"])", kMarked},
       {R"(["S", "G"])", "./. from 0,0 to 1,0"},
       {"[[0,1],\n [0]]", "2:4 the row is too short: it has 1 cell, and the first row has 2"},
       {"[[0,1],\n [0,?]]", "2:5 unknown character '?'*"},
       {"[[0,1],[0,0]", "1:1 this list is never closed"},

       {"[[0,,1]]", "1:5 an empty cell*"},
       {"[\"S.G]", "1:2 this string is never closed"},
       {"[[true]]", "1:3 'true' is not a cell*"},
       {"[[0,0]]\n3\n", "2:1 a number outside the map's list*"},

       {"[[[0]]]", "1:3 a list inside a row*"},
       {"[[]]", "1:2 the row is empty"},
       {std::string(100000, '['), "limit: the file nests deeper*"}});
}

TEST(TextMaps, SpacesAreCellsOnlyWithoutAnotherOpenCharacter) {
  expect_outcomes(map_reader(),
                  {{"S #\n #G\n", "..#/.#. from 0,0 to 1,2"},
                   {"S #\r\n\r\n #G\r\n", "..#/.#. from 0,0 to 1,2"},
                   {"2 3\nS #\n  G\n", kMarked},
                   {"S # G\n", "..#.. from 0,0 to 0,4"},
                   {"S . G\n", "... from 0,0 to 0,2"},
                   {"S, #, G\n", ".#. from 0,0 to 0,2"},
                   {"1 3\nS # G\n", ".#. from 0,0 to 0,2"},
                   {"S#G  \n###  \n", ".#./### from 0,0 to 0,2"},
                   {"S  \n## \nG  \n", ".../##./... from 0,0 to 2,0"},
                   {"S#G\n   \n", ".#./... from 0,0 to 0,2"},
                   {"S #\n\n## \n  G\n", "..#/.../##./... from 0,0 to 3,2"},
                   {"####\n#S\n# G#\n####\n", "####/#.../#..#/#### from 1,1 to 2,2"},
                   {"####  \n#S    \n# G#  \n####  \n", "####/#.../#..#/#### from 1,1 to 2,2"},
                   {"\t####\n\t#S G\n\t####\n", "####/#.../#### from 1,1 to 1,3"},
                   {"+-+\n|S G\n+-+\n", "1:1 unknown character '+'; for a maze like this give*"},
                   {"S..\n. G\n", "2:2 a space inside a row*"}});
  expect_outcomes(map_reader({.legend = {{Kind::wall, "+-|"}}}),
                  {{"+--+\n|S G\n+--+\n", "####/#.../#### from 1,1 to 1,3"}});
  expect_outcomes(map_reader({.legend = {{Kind::right, ">"}, {Kind::portal, "p"}}}),
                  {{"S > p\n### G\n", "...../###.. from 0,0 to 1,4"}});
  expect_outcomes(map_reader({.format = Format::rows}), {{"S # G\n", ".#. from 0,0 to 0,2"}});
  expect_outcomes(map_reader({.format = Format::maze}), {{"S.#\n  G\n", kMarked}});
}

TEST(TextMaps, SuggestsTheOpeningsOfADrawnMaze) {
  const std::string maze = "# ###\n#   #\n### #\n";
  expect_outcomes(
      map_reader(),
      {{maze,
        "1:1 the map marks no start and its top left cell is not open; to "
        "go between the two openings in its edge, give Marks::from 0,1 Marks::to 2,3"}});
  expect_outcomes(map_reader({.marks = {.from = Cell{0, 1}, .to = {{2, 3}}}}),
                  {{maze, "#.###/#...#/###.# from 0,1 to 2,3"}});
  expect_outcomes(map_reader({.marks = formats::any_ends()}),
                  {{maze, "#.###/#...#/###.# from 0,0 to 0,0"}});
}

TEST(TextMaps, AHeaderIsNeverConfusedWithARow) {
  expect_outcomes(
      map_reader(),
      {{"0 1\n0 0\n", ".#/.. from 0,0 to 1,1"},
       {"1 1\n0\n", ". from 0,0 to 0,0"},
       {"1 2\n0 0\n", ".. from 0,0 to 0,1"},
       {"2 2\n0 1\n0 0\n", ".#/.. from 0,0 to 1,1"},
       {"3 2\n4 5\n6 7\n", "32/45/67 from 0,0 to 2,1"},
       {"2 2\n4 5\n6 7\n",
        "1:1 '2 2' could be a size header or a row of costs; give Format::sized or Format::rows"},
       {"3 2\n010\n000\n",
        "1:1 the header says 3 x 2 and the rows are 2 x 3; the number of rows comes first"},
       {"3 3\n010\n000\n", "4:1 the header says 3 x 3 and the rows are 2 x 3; 1 row is missing"},
       {"1 3\n010\n000\n", "3:1 the header says 1 x 3 and the rows are 2 x 3; this row is one*"},
       {"3 2\nS .\n. G\n",
        "4:1 the header says 3 x 2 and the rows are 2 x 2; 1 row is missing; if*"},
       {"2 3\n01\n000\n", "2:3 the row is too short: it has 2 cells, and the header says 3"},
       {"1000000000 1000000000\n0\n", "1:1 the header says 1000000000 x 1000000000 and the rows*"},
       {"20 30\n", "2:1 the header says 20 x 30 and no rows follow; if*"}});
  expect_outcomes(
      map_reader({.format = Format::sized}),
      {{"2 2\n4 5\n6 7\n", "45/67 from 0,0 to 1,1"}, {"010\n", "1:1 expected the num*"}});
  expect_outcomes(map_reader({.format = Format::rows}),
                  {{"2 2\n4 5\n6 7\n", "22/45/67 from 0,0 to 2,1"}});
}

TEST(TextMaps, SaysHowItReadAndWhatItSkipped) {
  formats::Notes notes;
  const formats::MapReading reading =
      formats::read_map("\nMy \x1b[31mmaze\n2 3\n0,1,0\n0,0,0\n", {}, notes);
  EXPECT_EQ(reading.description,
            "2 x 3 cells, separated by commas, under a size header; 0 is open and 1 a wall");
  EXPECT_EQ(notes, std::vector<std::string>{"skipped the title on line 2: 'My \\x1b[31mmaze'"});
  expect_outcomes(map_reader(), {{"Map\n010\n000\n", kZeroOne},
                                 {"Case 1\n010\n000\n", kZeroOne},
                                 {"Level 1\n2 3\n010\n000\n", kZeroOne},
                                 {"Q1\n2 3\n010\n000\n", kZeroOne},
                                 {"2x3\n010\n000\n", kZeroOne},

                                 {"Test\nS...\n...G\n",
                                  "1:1 unknown character 'T'; delete the line if it is a title*"},
                                 {"maze.txt\n010\n000\n", kZeroOne},
                                 {"10x10 test grid\n010\n000\n", kZeroOne}});
}

TEST(TextMaps, AFirstRowWithSlipsIsNeverDropped) {
  std::mt19937 random(7);
  const auto pick = [&](std::string_view from) { return from[random() % from.size()]; };
  for (int round = 0; round < 4000; ++round) {
    const std::string_view cells = std::array{"01", "..#", "..#sgcx", "123456789"}[round % 4];
    const std::string separator = std::array{"", "", " ", ","}[round / 4 % 4];
    const std::size_t cols = 1 + random() % 7;
    std::string text;
    for (int row = 0; row < 3; ++row) {
      for (std::size_t col = 0; col < cols; ++col)
        (text += col > 0 ? separator : "") += pick(cells);
      text += '\n';
    }
    const std::size_t at = random() % text.find('\n');
    text.replace(at, random() % 2, 1, pick("oOlIiaZw?"));
    EXPECT_THROW(static_cast<void>(formats::read_map(text, {.marks = formats::any_ends()})),
                 InputError)
        << text;
  }
}

TEST(TextMaps, BadInputNamesThePlaceAndTheCause) {
  expect_outcomes(
      map_reader(),
      {{"", "1:1 the input is empty"},
       {" \n\n", "1:1 the input is empty"},
       {"S..\n..\n..G\n", "2:3 the row is too short: it has 2 cells, and the first row has 3"},
       {"S.\n...\n..G\n", "1:3 the row is too short: it has 2 cells, and the next has 3"},
       {"S..\n...\n.\n.\n..G\n", "3:2 the row is too short*"},
       {"S . .\n. . . G\n", "2:7 the row is too long*"},
       {"\n  S..\n\n  .?G\n", "4:4 unknown character '?'*"},
       {"S, ., .\n., ?, G\n", "2:4 unknown character '?'*"},
       {"S.\u2588\n..G\n", "1:3 unknown character '\u2588'*"},
       {"S.S\n..G\n", "1:3 a second start*"},
       {"002\n000\n", "1:3 the map has both '0' and '2'*"},
       {std::string("S.G\n..\0\n", 8), "2:3 a zero byte*"},
       {"%PDF-1.4", "1:1 the file is a PDF document*"},
       {"just some words\n", "1:1 unknown character 'j'*"},
       {std::string(kMaxSide + 1, '.'), "limit: the map passes the limit*"}});
}

TEST(TextMaps, InputsThatTheFuzzerFound) {
  expect_outcomes(map_reader({.format = Format::maze}),
                  {{"`\r\"\n\v ", "1:1 unknown character '`'*"}});
}

TEST(TextMaps, GridsOfAGis) {
  constexpr std::string_view kGrid = "2X3/456 from 0,0 to 1,2";
  const std::string esri = "ncols 3\nnrows 2\nxllcorner 5\nyllcorner -1.5\ncellsize 30\n";
  const std::string grass = "north: 45:30N\nsouth: 45N\neast: 7\nwest: 0\nrows: 2\ncols: 3\n";
  const std::string surfer = "DSAA\n3 2\n0 2\n0 1\n2 6\n";
  for (const std::string& text : std::vector<std::string>{
           esri + "NODATA_value 255\n2 255 3\n4 5 6\n", esri + "nodata_value 0\n2 0 3 4\n5 6\n",
           "ncols: 3\nnrows: 2\nNODATA_value: 7\n2 7 3\n4 5 6\n", esri + "2 -9999 3\n4 5 6\n",
           esri + "NODATA_value nan\n 2.0 nan 3.0\n 4.0 5.0 6.0\n",
           esri + "NODATA_value -3.4028234663852886e+38\n2 -3.40282e+38 3\n4 5 6\n",
           "NROWS 2\nNCOLS 3\nXLLCENTER 0\nYLLCENTER 0\nDX 1\nDY 2\nNODATA_VALUE 9\n2 9 3\n4 5 6\n",
           replaced(esri + "NODATA_value 9\n2 9 3\n4 5 6\n", ' ', ","), grass + "2 * 3\n4 5 6\n",
           grass + "null: 99\n2 99 3\n4 5 6\n", grass + "null:void\n2 void 3\n4 5 6\n",
           grass + "type: int\nmultiplier: 0.5\n5 * 6\n8 10 13\n",
           surfer + "4 5\n6\n\n2 1.70141e+38\n3\n"}) {
    expect_outcomes(map_reader(), {{text, kGrid}});
    for (const std::string& saved : saved_in_other_ways(text))
      expect_outcomes(map_reader(), {{saved, kGrid}});
  }
  expect_outcomes(
      map_reader(),
      {{esri + "1 1 1\n1 1 1\n", ".../... from 0,0 to 1,2"},
       {esri + "2 2 3\n4 5\n", "8:1 the header says 2 x 3, and the file ends after 5 cells"},
       {esri + "2 2 3\n4 5 6 7\n", "7:7 the header says 2 x 3, and more cells follow"},
       {esri + "2 2 3\n4 x 6\n", "7:3 'x' is not a number"},
       {esri + "2 2 3\n4 -5 6\n", "7:3 -5 cannot be a cost*"},
       {surfer + "2 2 3\n4 -5 6\n", "7:3 -5 cannot be a cost*"},
       {esri + "nrows 3\n", "6:7 the header gives this setting twice"},
       {"ncols 3\ncellsize 1\n1 2 3\n", "1:1 the header has no nrows"},
       {"ncols 3\nnrows 0\ncellsize 1\n", "2:7 expected a number of rows*"},
       {"ncols 999999\nnrows 999999\ncellsize 1\n", "limit: the map passes*"},
       {grass + "type: text\n", "7:7 type must be int, float or double"},
       {"DSRB\4", "1:1 the file is a binary Surfer grid*"},
       {R"({"identifier": "Level_0", "layerInstances": []})", "0:0 the file is an LDtk*"}});
  expect_outcomes(map_reader({.values = {{Kind::wall, 255, 255}}}),
                  {{esri + "NODATA_value 255\n2 255 3\n4 5 6\n", "2#3/456 from 0,0 to 1,2"}});
  expect_outcomes(map_reader({.values = {{Kind::cost, 0, 999}}}),
                  {{esri + "NODATA_value 255\n2 255 3\n4 5 6\n", kGrid}});
}

TEST(TextMaps, MovingAi) {
  const std::string header = "type octile\nheight 2\nwidth 4\nmap\n";
  expect_outcomes(map_reader(),
                  {{header + ".GST\n@OW.\n", "...#/XXX. from 0,0 to 1,3"},
                   {header + "EESS\n@@..\n", "..../XX.. from 0,0 to 1,3"},
                   {header + ".GST\n", "6:1 the header says 2 x 4 and the rows are 1 x 4*"},
                   {header + ".GST\n@O?.\n", "6:3 unknown character '?'*"},
                   {"type octile\nheight two\n", "2:8 the height must be 1 or more"},
                   {"type octile\nheight 1\nwidth 1\n.\n", "4:1 a Moving AI map starts with*"}});
  expect_outcomes(map_reader({.legend = {{Kind::open, "W"}}}),
                  {{header + ".GST\n@OW.\n", "...#/XX.. from 0,0 to 1,3"}});
}

}  // namespace
}  // namespace gridroute::testing
