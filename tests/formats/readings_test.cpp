// Text that can be read in more than one way, and cells that are no ASCII characters.
#include <cmath>

#include <gtest/gtest.h>
#include <gridroute/solve.hpp>

#include "read_as.hpp"

namespace gridroute::testing {
namespace {

using formats::Format;

TEST(Readings, TheFirstLine) {
  expect_outcomes(
      read_as(),
      {{"2 3 1\n4 5 6\n7 8 9\n",
        "1:1 '2 3 1' could be a size header or a row of costs; give Format::sized or Format::rows"},
       {"Costs\n2 2\n4 5\n6 7\n",
        "2:1 '2 2' could be a size header or a row of costs; give Format::sized or "
        "MapOptions::skip_lines 1"},
       {"2 3\n4 5\n6 7\n8 9\n", "1:1 '2 3' could be a width and a height or a row of costs*"},
       {"3 3 1\n4 5 6\n7 8 9\n", "33./456/789"},
       {"10 2\n" + replaced("aaaaaaaaaa", 'a', "4 5\n"), "45/45/45/45/45/45/45/45/45/45"},
       {"10 2\n" + replaced("aaaaaaaaaa", 'a', "4 50\n"), "1:1 '10 2' could be a size header*"},
       {"2\n4\n5\n", "1:1 '2' could be the number of rows or a row of costs*"},
       {"2x3\n456\n789\n", "456/789 | skipped the title on line 1: '2x3'"},
       {"2x3\n4x6\n789\n", "1:1 '2x3' could be a caption or a row of costs*"},
       {"ex1\n456\n789\n", "456/789 | skipped the title*"},
       {"ex1\n4s6\n789\n", "1:1 'ex1' could be a caption*"},
       {"1 2 3\n4 8 2\n1 5 3\n", ".23/482/.53"},
       {"1 2 3\n7 5 6\n", ".23/756"},
       {"1 2 3 4\n5 6 7 8\n", ".234/5678"},
       {"1234\n9182\n", ".234/9.82"},
       {"1,2,3\n70,50,60\n", "1:1 '1,2,3' could be column numbers or a row of costs; give*"},
       {"1 2 3 4\n9 6 7 8\n", "1:1 '1 2 3 4' could be column numbers*"},
       {"1234\nS..#\n...G\n", "1:1 '1234' could be column numbers*"},
       {"0,1,2\n0,1,0\n0,0,0\n", "1:1 '0,1,2' could be column numbers*"},
       {"0,1,2,3\n1,2,3,4\n2,3,4,5\n", "1:1 '0,1,2,3' could be column numbers*"},
       {"0,1,2,3\n0,1,0,0\n0,0,0,1\n", ".#../...# | skipped the column labels on line 1"},
       {"0,1,2,3\n5,6,7,8\n", "5678 | skipped the column labels on line 1"},
       {"0123\nS..#\n...G\n", "...#/.... | skipped the column labels on line 1"},
       {"a b c\n0 1 0\n0 0 0\n", ".#./... | skipped the column labels on line 1"},
       {"2\n0 1\n0 0\n", ".#/.."},
       {"2\nS#\n.G\n", ".#/.."},
       {"2\n[[0,1],[0,0]]\n", ".#/.."},
       {"3\n0 1\n0 0\n", "1:1 the header says 3 rows, and the map has 2"},
       {"12 25\n40 17\n", "(12)(25)/(40)(17)"},
       {"inf inf inf\n1 2 3\n", "XXX/.23"},
       {"nan,nan,nan\n1,2,3\n", "XXX/.23"},
       {"floor = 1111\n1991\n", "1:1 'floor' is not a cell*"},
       {"floor=1111\n1991\n", "2:5 the row is too short*"},
       {"2 3 5\n010\n000\n", "1:5 the header's third number may be a rule*"}});
  for (const formats::MapOptions& told :
       {formats::MapOptions{.has_breaks = true}, {.format = Format::sized}}) {
    expect_outcomes(read_as(told), {{"2 3 5\n010\n000\n", ".#./..."},
                                    {"g = \"\"\"\n2 3 5\n010\n000\"\"\"", ".#./..."}});
  }
  expect_outcomes(read_as({.skip_lines = 1}), {{"0,1,2\n0,1,0\n0,0,0\n", ".#./..."}});
  expect_outcomes(read_as({.skip_lines = 0}), {{"1 2 3 4\n9 6 7 8\n", ".234/9678"}});
  expect_outcomes(read_as({.legend = {{Kind::wall, "C"}}}), {{"SCG\n", ".#. | the legend names*"}});
}

TEST(Readings, RowLabels) {
  for (const std::string text :
       {",0,1,2\n0,0,1,0\n1,0,0,0\n", "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,0\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 0 1 0\n\"2\" 0 0 0\n", "\t0\t1\t2\n0\t0\t1\t0\n1\t0\t0\t0\n",
        "   0  1  2\n0  0  1  0\n1  0  0  0\n", ";a;b;c\nnorth;0;1;0\nsouth;0;0;0\n",
        ",west,middle,east\n3,0,1,0\n7,0,0,0\n", ",z,x,y\n0,0,1,0\n1,0,0,0\n",
        "id,1,2,3\n1,0,1,0\n2,0,0,0\n", "  012\n0 .#.\n1 ...\n"}) {
    expect_outcomes(read_as(), {{text, ".#./... | skipped the*"}});
  }
  const std::string numbered = "number,west,east\n1,5,6\n2,7,8\n3,9,9\n";
  const std::string counted = "1 5 5\n2 7 7\n3 9 9\n4 2 2\n";
  expect_outcomes(read_as(), {{numbered,
                               "2:1 the first column could be row numbers or cells; give "
                               "MapOptions::skip_columns 1 or MapOptions::skip_columns 0"},
                              {counted, "1:1 the first column could be*"},
                              {"1 5 5\n2 7 7\n3 9 9\n", ".55/277/399"},
                              {"4 3\n" + counted, ".55/277/399/422"},
                              {"V1 V2 V3\n" + counted,
                               ".55/277/399/422 | skipped the column labels on line 1"}});
  expect_outcomes(read_as({.skip_lines = 1}),
                  {{"any\n" + counted, "2:1 the first column could be*"}});
  expect_outcomes(read_as({.skip_columns = 0}), {{counted, ".55/277/399/422"}});
  expect_outcomes(read_as({.skip_lines = 1, .skip_columns = 1}), {{numbered, "56/78/99"}});
}

TEST(Readings, ATitleThatMayBeARow) {
  expect_outcomes(read_as(),
                  {{"Hooob\n.....\n.###.\n",
                    "1:1 'Hooob' could be a title or a row; give MapOptions::skip_lines 1 or*"},
                   {"Hooob\n00000\n01110\n", "1:1 'Hooob' could be a title or a row*"},
                   {"Hoo ob\n#    #\n######\n", "1:1 'Hoo ob' could be a title or a row*"},
                   {"NULL,NULL,NULL\n4,5,6\n", "1:1 'NULL,NULL,NULL' could be a title or a row*"},
                   {"Hooob\n\n.....\n.###.\n", "...../.###. | skipped the title*"},
                   {"Level\n.....\n.###.\n", "...../.###. | skipped the title*"},
                   {"Harbour\n.....\n.###.\n", "...../.###. | skipped the title*"},
                   {"west,middle,east\n4,5,6\n", "456 | skipped the title*"}});
}

TEST(Readings, AnEmptyLineMayPartTwoMaps) {
  const std::string two = "..\n.#\n\n#.\n..\n";
  const std::string mazes = "####\n#  #\n####\n\n####\n# ##\n####\n";
  expect_outcomes(
      read_as(),
      {{two, "3:1 an empty line may part two maps; keep only one, or give Format::rows*"},
       {"..\n\n#.\n..\n", "2:1 an empty line*"},
       {"0,0\n0,1\n,\n1,0\n", "3:1 an empty line*"},
       {"```\n..\n.#\n```\n```\n#.\n..\n```\n", "4:1 an empty line*"},
       {mazes, "4:1 an empty line may part two maps; keep only one, or give Format::maze*"},
       {"4 2\n" + two, "../.#/#./.."},
       {"..\n\n.#\n\n#.\n", "../.#/#."}});
  expect_outcomes(read_as({.format = Format::rows}), {{two, "../.#/#./.."}});
  expect_outcomes(read_as({.format = Format::maze}),
                  {{mazes, "####/#..#/####/..../####/#.##/####"}});
}

TEST(Readings, BlankCellsNeverShiftARow) {
  expect_outcomes(read_as(), {{",S,#\n#,G,\n", "1:1 an empty cell*"},
                              {"S;#;\n;#;G\n", "2:1 an empty cell*"},
                              {"\tS\t#\n#\tG\t\n", "1:1 an empty cell*"},
                              {",,S,#\n,,.,G\n", ".#/.."}});
}

TEST(Readings, SpacesThatAreNoCells) {
  const std::string spaced = "# # # #\n# S   #\n# # G #\n# # # #\n";
  const std::string indented = "  ####\n  S  #\n  ## #\n  G  #\n  ####\n";
  expect_outcomes(read_as(),
                  {{spaced, "####/#..#/##.#/####"},
                   {"#  #  #  #\n#  S     #\n#  #  G  #\n#  #  #  #\n", "####/#..#/##.#/####"},
                   {R"(["# # #", "# S #", "# # #"])", "###/#.#/###"},
                   {"S # #\n    G\n",
                    "1:2 the columns of spaces could be gaps between the cells or open cells*"},
                   {"2 5\nS # #\n    G\n", "..#.#/....."},
                   {R"(["S # #", "    G"])", "..#.#/....."},
                   {"S    \n    G\n", "...../....."},
                   {indented, "XX####/XX...#/XX##.#/XX...#/XX####"},
                   {" S#\n #G\n", "1:1 the indentation could be mere paper or a way round*"},
                   {"S  \n###  \nG  \n", "1:2 the spaces that end some lines could be*"},
                   {"    \n S# \n #G \n", "..../..#./.#.."},
                   {R"([" S#", " #G"])", "..#/.#."}});
  expect_outcomes(read_as({.format = Format::maze}),
                  {{spaced, "#.#.#.#/#.....#/#.#...#/#.#.#.#"},
                   {indented, "..####/.....#/..##.#/.....#/..####"}});
  expect_outcomes(read_as({.format = Format::spaced}),
                  {{"S # #\n    G\n", ".##/..."}, {"S##\n  G\n", "1:1 the cells are not evenly*"}});
  expect_outcomes(read_as({.open_margin = false}), {{" S#\n #G\n", "X.#/X#."}});
}

/// A PBM image of `side` pixels each way.
template <typename IsDark>
std::string bitmap(int side, IsDark is_dark) {
  std::string text = "P1 " + std::to_string(side) + " " + std::to_string(side) + "\n";
  for (int at = 0; at < side * side; ++at)
    text += is_dark(at / side - side / 2, at % side - side / 2) ? "1 " : "0 ";
  return text;
}

TEST(Readings, TheMarginOfAPictureIsInDoubtIfItJoinsTwoGaps) {
  const auto square = [](int y, int x) { return std::max(std::abs(y), std::abs(x)) == 12; };
  const auto ring = [](int y, int x) { return y * y + x * x >= 144 && y * y + x * x <= 196; };
  expect_outcomes(
      read_as(),
      {{bitmap(33, [&](int y, int x) { return square(y, x) && x != 3; }),
        "0:0 the light margin could be*"},
       {bitmap(33, [&](int y, int x) { return ring(y, x) && std::abs(x) > 1; }),
        "0:0 the light margin could be*"},
       {bitmap(33, [&](int y, int x) { return square(y, x) && (x != 3 || y > 0); }), "....*"},
       {bitmap(33, [&](int y, int x) { return y * y + x * x <= 196; }), "....*"},
       {bitmap(33,
               [&](int y, int x) {
                 return std::max(std::abs(y), std::abs(x)) < 15 && (y + 16) % 8 < 4 &&
                        (x + 16) % 8 < 4;
               }),
        "....*"}});
}

TEST(Numbers, AMarkMayGroupThousands) {
  expect_outcomes(
      read_as(),
      {{"1\t1,250\n3\t4\n", "1:3 '1,250' may have a decimal mark or a mark between its thousands*"},
       {"100,\"1,500\"\n", "1:6 '1,500' may have*"},
       {"100;1.500\n", "1:5 '1.500' may have*"},
       {"2,5\t1.500\n", "1:5 '1.500' may have*"},
       {"2.5;1,500\n", "1:5 '1,500' may have*"},
       {R"([["100", "1,500"]])", "1:10 the comma may group thousands*"},
       {"100;1,500\n", "(100)(1.5)"},
       {"2.000;1.500\n", "2(1.5)"},
       {"100,1.500\n", "(100)(1.5)"},
       {"1,250\t2,5\n", "(1.25)(2.5) | the comma is a decimal mark, as '2,5' shows"}});
}

TEST(Numbers, AnOccupancyGridGetsItsOwnAdvice) {
  expect_outcomes(read_as(), {{"0 100 -1\n0 0 0\n",
                               "1:7 -1 cannot be a cost; for an occupancy grid give "
                               "MapOptions::values solid=-1 MapOptions::values wall=100"}});
  expect_outcomes(read_as({}, {"solid=-1"}),
                  {{"0 100 -1\n0 0 0\n",
                    "1:3 the map has both 0 and 100, which is ambiguous; give MapOptions::values "
                    "wall=100 for*"},
                   {"0 100 -1\n0 65 0\n",
                    "1:3 the map has both 0 and 100, which is ambiguous; give MapOptions::values "
                    "wall=1..100 MapOptions::values open=0 for*"}});
}

TEST(Numbers, AreRoundedToTheTypeOfTheirArray) {
  using formats::Precision;
  for (const double number : {0.1, -9999.9, -3.4028235e38, 1e-42, 16777217.0})
    EXPECT_EQ(rounded_to(Precision::float32, number), static_cast<float>(number));
  EXPECT_EQ(rounded_to(Precision::float16, 0.1), 0.0999755859375);
  EXPECT_EQ(rounded_to(Precision::float16, -9999), -10000);
  EXPECT_EQ(rounded_to(Precision::float16, 65500), 65504);
  EXPECT_EQ(rounded_to(Precision::float16, 1e9), 1e9);
}

TEST(Options, ThatCannotApplyAreErrors) {
  const std::string image = "P2 2 1 255 255 0";
  const std::string moving_ai = "type octile\nheight 1\nwidth 2\nmap\n.T\n";
  const std::string esri = "ncols 2\nnrows 1\ncellsize 1\n5 6\n";
  for (const std::string& text :
       {std::string(".#\n"), std::string("0,1\n"), std::string("[[0,1]]"), moving_ai, esri}) {
    expect_outcomes(read_as({.threshold = 9}),
                    {{text, "0:0 MapOptions::threshold does not apply*"}});
    expect_outcomes(read_as({.open_unknown = true}),
                    {{text, "0:0 MapOptions::unknown does not apply*"}});
    expect_outcomes(read_as({.open_margin = true}), {{text, "0:0 the map has no blank margin*"}});
  }
  for (const std::string& text : {std::string(".#\n"), moving_ai, esri})
    expect_outcomes(read_as({.layers = {"a"}}), {{text, "0:0 MapOptions::layer does not apply*"}});
  for (const std::string& text : {std::string("[[0,1]]"), image, moving_ai, esri})
    expect_outcomes(read_as({.skip_columns = 1}),
                    {{text, "0:0 MapOptions::skip_columns does not apply*"}});
  expect_outcomes(read_as({.skip_lines = 1}),
                  {{image, "0:0 MapOptions::skip_lines does not apply*"}});
  expect_outcomes(read_as({.open_margin = false}),
                  {{"S #\n## \n", "0:0 the map has no blank margin*"}});
  expect_outcomes(read_as({.legend = {{Kind::wall, "T"}}}),
                  {{image, "0:0 Legend::add does not apply*"}});
  expect_outcomes(read_as({.legend = {{Kind::wall, "T", true}}}), {{image, ".#"}});
  expect_outcomes(read_as({}, {"wall=5"}), {{moving_ai, "0:0 MapOptions::values does not apply*"}});
}

TEST(Options, ThatMatchNoCellAreErrorsUnlessHarmless) {
  expect_outcomes(
      read_as({.legend = {{Kind::wall, "*█"}, {Kind::open, "_"}}}),
      {{".#\n", "0:0 no cell is the wall that Legend::add names"}, {"__\n", ".."}, {".█\n", ".#"}});
  expect_outcomes(read_as({.legend = {{Kind::key, "a-b"}, {Kind::door, "A-B"}}}), {{".#\n", ".#"}});
  expect_outcomes(read_as({.legend = {{Kind::wall, "*"}, {Kind::goal, "$"}}}),
                  {{".*\n", "0:0 no cell is the goal that Legend::add names"}});
  const formats::MapOptions told{.legend = {{Kind::goal, "$"}}, .marks = {.to = {{0, 1}}}};
  EXPECT_EQ(sketch(formats::read_map("...\n", told).map), "... from 0,0 to 0,1");

  expect_outcomes(read_as({}, {"solid=999"}),
                  {{"5 9999 5\n", "0:0 no cell is the solid that MapOptions::values names"},
                   {".#\n", "0:0 no cell is the solid*"}});
  expect_outcomes(read_as({}, {"solid=-1", "wall=0", "cost=70", "open=nan"}),
                  {{"5 60 5\n", "5(60)5"}});
  expect_outcomes(read_as({}, {"wall=7", "portal=8"}),
                  {{"0 7 1\n", ".##"}, {"5 7 1\n", "0:0 no cell is the portal*"}});
  expect_outcomes(read_as({}, {"wall=#010203"}), {{"P2 2 1 255 255 0", "0:0 no cell is the wall*"},
                                                  {"5 6 7\n", "0:0 no cell is the wall*"}});
}

TEST(Numbers, AreCostsUnlessNamed) {
  expect_outcomes(
      read_as(),
      {{"1,250,3\n0.5,inf,NA\n", ".(250)3/(0.5)XX"},
       {"1,5;2,25\n3;1e3\n", "(1.5)(2.25)/3(1000)"},
       {"\"1,5\",\"2\"\n\"3\",\"40\"\n", "(1.5)2/3(40)"},
       {"08 02 22\n49 01 99\n", "82(22)/(49).(99)"},
       {"0 0 inf\n0 1 0\n", "..X/.#."},
       {"1 -1 1\n1 2 1\n", "1:3 -1 cannot be a cost; say what it is, as with MapOptions::values*"},
       {"0 0 0\n0 255 0\n",
        "2:3 the map has both 0 and 255, which is ambiguous; give MapOptions::values wall=255, or "
        "MapOptions::values wall=0 MapOptions::values open=255"},
       {"0 0.5 2\n", "1:3 the map has both 0 and 0.5*"}});
  const std::string bytes = "0 255 0\n0 0 0\n";
  expect_outcomes(read_as({}, {"wall=255"}), {{bytes, ".#./..."}});
  expect_outcomes(read_as({}, {"wall=255", "start=7"}), {{bytes, "0:0 no cell is the start*"}});
  expect_outcomes(read_as({}, {"wall=0", "open=255"}), {{bytes, "#.#/###"}});
  expect_outcomes(read_as({}, {"wall=255", "cost=0.."}), {{bytes, "0#0/000"}});
  expect_outcomes(read_as({}, {"open=0"}), {{"010\n000\n", ".#./..."}, {"0 1 50\n", "..(50)"}});
  expect_outcomes(read_as({}, {"wall=..0,100..", "solid=-9999", "open=nan"}),
                  {{"-1 0 7.5 100 -9999 nan inf\n", "##(7.5)#X.X"}});
  expect_outcomes(read_as({}, {"key=9..11", "door=19..21"}),
                  {{"1 11 21 9 19\n", ".cCaA"}, {"12.5 11 21 3\n", "(12.5)cC3"}});
  expect_outcomes(read_as({}, {"wall=12", "open=12"}),
                  {{"1\n", "0:0 MapOptions::values gives a*"}});
}

TEST(Numbers, AndGlyphsMayBeMarksAndPortals) {
  const auto cost = [](std::string_view text, const formats::MapOptions& options) {
    return least_cost(formats::read_map(text, options).map).value_or(-1);
  };
  const std::vector<formats::ValueEntry> values{{Kind::start, 100, 100},
                                                {Kind::goal, 200, 200},
                                                {Kind::portal, 50, 59},
                                                {Kind::wall, -1, -1}};
  EXPECT_EQ(cost("100 50 -1 51 200 2.5 50\n", {.values = values}), 5.5);
  EXPECT_EQ(cost("🐭🔵🧱🔴🧀⬜🔵\n", {.legend = {{Kind::start, "🐭"},
                                                              {Kind::goal, "🧀"},
                                                              {Kind::open, "⬜"},
                                                              {Kind::wall, "🧱"},
                                                              {Kind::portal, "🔵🔴"}}}),
            4);
}

TEST(Glyphs, AreCellsOnceNamed) {
  expect_outcomes(read_as({.legend = {{Kind::wall, "█⬛️벽"},
                                      {Kind::open, "⬜🧑🏽‍🚀"},
                                      {Kind::key, "a🔑"},
                                      {Kind::door, "A🚪"}}}),
                  {{"⬜⬛️⬜\n⬜️🧑🏽‍🚀⬜\n", ".#./..."},
                   {"⬜,벽,⬜\n🔑,🚪,a\n", ".#./bBa"},
                   {"[\"⬜█⬜\", \"⬜⬜⬜\"]", ".#./..."},
                   {"███\n█ █\n███\n", "###/#.#/###"},
                   {"⬛⬛⬛⬛\n⬛    ⬛\n⬛⬛⬛⬛\n", "####/#..#/####"},
                   {"⬜🌲⬜\n🌊🌲🔥\n", "1:2 unknown character '🌲', and later '🌊🔥'; Legend::add can*"}});
  expect_outcomes(read_as({.legend = {{Kind::wall, "█"}, {Kind::open, "#"}}}), {{"#█#\n", ".#."}});
  expect_outcomes(read_as({.legend = {{Kind::wall, "█"}, {Kind::solid, "█"}}}),
                  {{".\n", "0:0 '█' has two meanings*"}});
  expect_outcomes(read_as({.legend = {{Kind::wall, "\""}}}), {{R"(.,"""")"
                                                               "\n"
                                                               R"("""","""")",
                                                               ".#/##"},
                                                              {"\"\"\"\"\n.\"..\n", "####/.#.."}});
  expect_outcomes(read_as({.legend = {{Kind::wall, ","}}}),
                  {{"\".\",\",\"\n\".\",\".\"\n", ".#/.."}, {".,\",\"\n\",\",.\n", ".#/#."}});
}

TEST(Cells, KeepTheirOwnNumbersAndCodePoints) {
  const auto numbers = [](std::string_view text) {
    const formats::MapReading reading =
        formats::read_map(text, {.legend = {{Kind::wall, "█▒", true}},
                                 .keeps_cells = true,
                                 .values = {{Kind::wall, -1, -1, {}, true}}});
    std::string found = reading.cells;
    for (const double number : reading.numbers)
      found += " " + (std::isnan(number) ? "-" : text::decimal(number));
    return found;
  };
  expect_outcomes(numbers, {{"1 2 3\n", "123"},
                            {"7 2.5 -1 40\n", "7.#. - 2.5 -1 40"},
                            {".█#▒\n", ".### - 9608 - 9618"}});
}

TEST(Cells, OptionalMeaningsYieldToTheUsers) {
  const formats::MapOptions options{
      .legend = {{Kind::key, "a-c", true}, {Kind::door, "A-C", true}, {Kind::wall, "a"}},
      .values = {{Kind::wall, 5, 5, {}, true}, {Kind::open, 4, 6}}};
  expect_outcomes(read_as(options), {{".abBcC5\n", ".#bBcC.*"}});
}

TEST(LineMazes, EveryStyleGivesTheSameWalls) {
  const auto walls = [](std::string_view text) {
    const Map map = formats::read_map(text, {.format = Format::lines}).map;
    std::string found = sketch(map);
    for (Cell cell; cell.row < map.grid.rows(); ++cell.row) {
      for (cell.col = 0; cell.col < map.grid.cols(); ++cell.col) {
        if (!map.grid.has_exit(cell, Direction::right)) found += " " + to_string(cell) + "|";
        if (!map.grid.has_exit(cell, Direction::down)) found += " " + to_string(cell) + "_";
      }
    }
    return found;
  };
  constexpr std::string_view kWalls = ".../... from 0,0 to 0,2 0,0| 0,2_";
  expect_outcomes(
      walls,
      {{"+--+--+--+\n|S |    G|\n+  +  +--+\n|        |\n+--+--+--+\n", kWalls},
       {"  o---o---o---o\r\n  | S |     G |\r\n  o   o   o---o\r\n  |           |\r\n  "
        "o---o---o---o\r\n",
        kWalls},
       {"My maze\n+ +-+-+\n| |\n+ + +-+\n|     |\n+-+-+-+\n", kWalls},
       {"┌───┬───────┐\n│ S │     G │\n│   ╵   ╶───┤\n│           │\n└───────────┘\n", kWalls},
       {"╷ ┌───╴\n│ ╵ ╶─┐\n└─────┘\n", kWalls},
       {"+--+\n|SG|\n+--+\n", "2:3 a second character in one cell"},
       {"+-+-+\n|S  G\n+-+-+\n", "2:5 a character where a wall or a gap belongs*"},
       {"+--+--+\n|S | G|\n+- +--+\n", "3:1 a wall from here is only partly drawn"},
       {"+-+\n|S|\n+-+ exit\n", "3:5 a character outside the maze"},
       {"S.G\n", "1:1 expected a maze drawn with*"}});
}

}  // namespace
}  // namespace gridroute::testing
