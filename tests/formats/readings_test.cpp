// Text that can be read in more than one way, and cells that are no ASCII characters.
#include <cmath>

#include <gtest/gtest.h>
#include <gridroute/solve.hpp>

#include "read_as.hpp"

namespace gridroute::testing {
namespace {

using formats::Format;

TEST(Readings, OneIsTakenWithANoteOrElseItIsAnError) {
  const auto outcome = [](std::initializer_list<formats::Reading> readings) {
    return outcome_of([&] {
      formats::Notes notes;
      const auto index = formats::choose("it", readings, notes);
      return (index ? std::to_string(*index) : "none") + (notes.empty() ? "" : " " + notes[0]);
    });
  };
  EXPECT_EQ(outcome({{"a", "A", false}, {"b", "B", false}}), "none");
  EXPECT_EQ(outcome({{"a", "A", false}, {"b", "B", true, false}}), "1");
  EXPECT_EQ(outcome({{"a", "A"}, {"b", "B"}}), "0 took it as a; for b, give B");
  EXPECT_EQ(outcome({{"a", "A", true, false}, {"b", "B"}}), "0:0 it could be a or b; give A or B");
}

TEST(Readings, TheFirstLine) {
  expect_outcomes(
      read_as(),
      {{"2 3 1\n4 5 6\n7 8 9\n",
        "23./456/789 | took '2 3 1' as a row of costs; for a size header, give Format::sized"},
       {"2 3\n4 5\n6 7\n8 9\n", "23/45/67/89 | took '2 3' as a row of costs; for a width and a*"},
       {"2x3\n456\n789\n",
        "2X3/456/789 | took '2x3' as a row of costs; for a caption, give MapOptions::skip_lines 1"},
       {"ex1\n456\n789\n", ".X./456/789 | took 'ex1' as a row of costs; for a caption*"},
       {"1 2 3\n7 5 6\n", ".23/756 | took '1 2 3' as a row of costs; for column numbers, give*"},
       {"1234\nS..#\n...G\n", ".234/...#/.... | took '1234' as a row of costs; for column*"},
       {"0,1,2\n0,1,0\n0,0,0\n", "1:1 '0,1,2' could be a row of costs or column numbers; give*"},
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
       {"2 3 5\n010\n000\n", ".#./... | ignored the header's third number, 5*"}});
  expect_outcomes(read_as({.skip_lines = 1}), {{"0,1,2\n0,1,0\n0,0,0\n", ".#./..."}});
  expect_outcomes(read_as({.skip_lines = 0}), {{"1 2 3\n7 5 6\n", ".23/756"}});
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
  expect_outcomes(read_as(),
                  {{numbered,
                    ".56/278/399 | skipped the title on line 1: 'number,west,east' | took "
                    "the first column as cells; for row numbers, give "
                    "MapOptions::skip_columns 1"}});
  expect_outcomes(read_as(),
                  {{"1 5 5\n2 7 7\n3 9 9\n4 2 2\n", ".55/277/399/422 | took the first column*"}});
  expect_outcomes(read_as({.skip_lines = 1, .skip_columns = 1}), {{numbered, "56/78/99"}});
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
  expect_outcomes(
      read_as(),
      {{spaced, "####/#..#/##.#/#### | took the columns of spaces as gaps between*"},
       {"#  #  #  #\n#  S     #\n#  #  G  #\n#  #  #  #\n",
        "####/#..#/##.#/#### | took the columns*"},
       {R"(["# # #", "# S #", "# # #"])", "###/#.#/### | took the columns*"},
       {"S # #\n    G\n", "..#.#/..... | took the columns of spaces as open cells;*"},
       {indented, "XX####/XX...#/XX##.#/XX...#/XX#### | took the indentation as solid*"},
       {" S#\n #G\n", "..#/.#. | took the indentation as open cells; for solid cells*"}});
  expect_outcomes(read_as({.format = Format::maze}),
                  {{spaced, "#.#.#.#/#.....#/#.#...#/#.#.#.#"},
                   {indented, "..####/.....#/..##.#/.....#/..####"}});
  expect_outcomes(read_as({.format = Format::spaced}),
                  {{"S # #\n    G\n", ".##/..."}, {"S##\n  G\n", "1:1 the cells are not evenly*"}});
  expect_outcomes(read_as({.open_margin = false}), {{" S#\n #G\n", "X.#/X#."}});
}

TEST(Numbers, AreCostsUnlessNamed) {
  expect_outcomes(
      read_as(),
      {{"1,250,3\n0.5,inf,NA\n", ".(250)3/(0.5)XX"},
       {"1,5;2,25\n3;1e3\n", "(1.5)(2.25)/3(1000)"},
       {"\"1,5\",\"2\"\n\"3\",\"40\"\n", "(1.5)2/3(40)"},
       {"1\t1,250\n3\t4\n", ".(1.25)/34 | took the comma of '1,250' as a decimal point*"},
       {"08 02 22\n49 01 99\n", "82(22)/(49).(99)"},
       {"0 0 inf\n0 1 0\n", "..X/.#."},
       {"1 -1 1\n1 2 1\n", "1:3 -1 cannot be a cost; say what it is, as with MapOptions::values*"},
       {"0 0 0\n0 255 0\n",
        "2:3 the map has both 0 and 255, which is ambiguous; give MapOptions::values wall=255, or "
        "MapOptions::values wall=0 MapOptions::values open=255"},
       {"0 0.5 2\n", "1:3 the map has both 0 and 0.5*"}});
  const std::string bytes = "0 255 0\n0 0 0\n";
  expect_outcomes(read_as({}, {"wall=255"}), {{bytes, ".#./..."}});
  expect_outcomes(read_as({}, {"wall=255", "start=7"}),
                  {{bytes, ".#./... | no cell is the start*"}});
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
