// Single values, queries and routes.
#include <cmath>
#include <numbers>

#include <gtest/gtest.h>
#include <gridroute/solve.hpp>

#include "formats/lines.hpp"
#include "formats/maps/read_map.hpp"
#include "formats/queries.hpp"
#include "formats/route_file.hpp"
#include "formats/values.hpp"
#include "io/input.hpp"
#include "support/expectations.hpp"
#include "support/public_files.hpp"

namespace gridroute::testing {
namespace {

std::vector<formats::Endpoints> queries_in(std::string_view bytes, const Grid& grid,
                                           const std::optional<formats::Frame>& frame = {}) {
  return formats::read_queries(bytes, grid, frame);
}

TEST(Values, Cells) {
  expect_outcomes([](std::string_view text) { return to_string(formats::parse_cell(text)); },
                  {{"3,7", "3,7"},
                   {"(3, 7)", "3,7"},
                   {"[0,0]", "0,0"},
                   {"3", "0:0 '3' is not a cell*"},
                   {"3,7,0", "0:0 '3,7,0' is not a cell*"},
                   {"-1,2", "0:0 '-1,2' is not a cell*"},
                   {"4294967296,0", "0:0 '4294967296,0' is off the map"}});
}

TEST(Values, LegendsAndFormats) {
  const auto legend = [](std::string_view text) {
    const formats::LegendEntry entry = formats::parse_legend(text);
    return std::string(formats::kind_names()[static_cast<std::size_t>(entry.kind)]) + " " +
           entry.characters;
  };
  expect_outcomes(legend, {{"key=a-f", "key a-f"},
                           {"right=>", "right >"},
                           {"portal=a-z", "portal a-z"},
                           {"wall==|", "wall =|"},
                           {"walls=x", "0:0 unknown kind 'walls'; did you mean wall?"},
                           {"lava=~", "0:0 unknown kind 'lava'; choose from open, cost*"},
                           {"key=f-a", "0:0 the legend's range f-a runs backwards"},
                           {"key=", "0:0 'key=' is not a legend*"}});
}

TEST(Values, ListsOfValues) {
  const auto read = [](std::string_view list) {
    std::string text;
    for (const formats::ValueEntry& entry : formats::parse_values(list)) {
      const auto bound = [](double value) {
        return std::abs(value) > 1e300 ? "" : text::decimal(value);
      };
      text += (entry.colour ? std::to_string(*entry.colour)
                            : bound(entry.low) + ":" + bound(entry.high)) +
              ";";
    }
    return text;
  };
  expect_outcomes(read, {{"wall=-1", "-1:-1;"},
                         {"wall=..-1, 0.5..2.5,100..,#0000FF", ":-1;0.5:2.5;100:;255;"},
                         {"cost=..9", "0:9;"},
                         {"cost=-1", "0:0 '-1' cannot be a cost"},
                         {"cost=#000000", "0:0 '#000000' is a colour, so has no cost"},
                         {"wall=#fff", "0:0 '#fff' is not a colour*"},
                         {"wall=9..1", "0:0 '9..1' runs backwards"},
                         {"wall=1-9", "0:0 '1-9' is not a number, a range*"},
                         {"key=10..", "0:0 '10..' is not a range of at most 32*"},
                         {"wall=", "0:0 'wall=' names no values*"}});
}

TEST(Frames, EveryCellIsFoundAtItsOwnPoint) {
  using formats::Coordinates;
  const formats::Frame level{Coordinates::map, {0.1, 0.1, -1.5, -2, 0, 7, 9}};
  const formats::Frame turned{Coordinates::map, {0.5, 0.5, 10, 20, std::numbers::pi / 2, 7, 9}};
  EXPECT_EQ(level.text_of({6, 0}), "-1.45,-1.95");
  EXPECT_EQ(turned.text_of({6, 2}), "9.75,21.25");
  EXPECT_EQ(formats::parse_cell("-1.2,-1.7", level), (Cell{3, 3}));
  EXPECT_EQ(outcome_of([&] { return to_string(formats::parse_cell("-1.51,-2", level)); }),
            "0:0 '-1.51,-2' is off the map, whose corners are '-1.5,-2' and '-0.6,-1.3'");
  for (const formats::Frame& frame : {level, turned, formats::Frame{Coordinates::xy}}) {
    for (int index = 0; index < 63; ++index) {
      const Cell cell{index / 9, index % 9};
      EXPECT_EQ(formats::parse_cell(frame.text_of(cell), frame), cell);
    }
  }
}

TEST(Values, Keys) {
  const formats::Symbols legend({.legend = {{Kind::key, "za-c🔑"}, {Kind::door, "ZA-C"}}});
  expect_outcomes(
      [&](std::string_view text) { return std::to_string(formats::parse_keys(text, legend)); },
      {{"", "0"},
       {"z", "1"},
       {"b-cb", "12"},
       {"a-e", "0:0 'd' is not a key; the keys are a b c z 🔑"},
       {"🔑a", "18"},
       {"A", "0:0 'A' is not a key*"}});
}

TEST(Numbers, AnySpellingOfAWholeNumber) {
  const auto number = [](std::string_view text) {
    const auto value = formats::whole_number(text);
    return value ? std::to_string(*value) : "none";
  };
  expect_outcomes(number, {{"12", "12"},
                           {"-3", "-3"},
                           {"1.20e+01", "12"},
                           {"1200E-2", "12"},
                           {"1e3", "1000"},
                           {"1,0", "1"},
                           {"1e999", "9223372036854775807"},
                           {"1.25e1", "none"},
                           {"1e", "none"},
                           {".0", "none"},
                           {"", "none"}});
}

TEST(Queries, PairsAndScenarios) {
  const auto read = [](std::string_view bytes) {
    std::string text;
    for (const formats::Endpoints& query : queries_in(bytes, Grid(4, 9))) {
      text += to_string(query.from) + ">" + to_string(query.to) + ";";
    }
    return text;
  };
  for (const std::string text :
       {"0,1 3,8\n2,2 0,0\n",
        "# pairs\n(0, 1) (3, 8)\n2 2 0 0\n",
        "r1,c1,r2,c2\n0,1,3,8\n2,2,0,0\n",
        "x1,y1,x2,y2\n1,0,8,3\n2,2,0,0\n",
        "# sx sy gx gy\n1 0 8 3\n2 2 0 0\n",
        "y,x,y,x\n0,1,3,8\n2,2,0,0\n",
        "y2,x1,x2,y1\n3,1,8,0\n0,2,0,2\n",
        "Start X;Start Y;Goal X;Goal Y\n1;0;8;3\n2;2;0;0\n",
        "goalRow,goalCol,startRow,startCol\n3,8,0,1\n0,0,2,2\n",
        ",from_col,from_row,to_col,to_row\n0,1,0,8,3\n1,2,2,0,0\n",
        "name,x0,x1,y0,y1\nfirst,1,8,0,3\nsecond,2,0,2,0\n",
        "x1,y1,x2,y2,rank,name\n1,0,8,3,1,North dock\n2,2,0,0,,\n",
        "name,x1,y1,x2,y2\n\"Dock 4, north\",1,0,8,3\n,2,2,0,0\n",
        "pickup_x,pickup_y,drop_x,drop_y\n1,0,8,3\n2,2,0,0\n",
        "\"x1\" \"y1\" \"x2\" \"y2\"\n\"1\" 1 0 8 3\n\"2\" 2 2 0 0\n",
        "   x1  y1  x2  y2\n0   1   0   8   3\n1   2   2   0   0\n",
        "# queries as x,y x,y\n1,0 8,3\n2,2 0,0\n",
        "\"0\",\"1\",\"3\",\"8\"\n\"2\",\"2\",\"0\",\"0\"\n",
        "from,to\n\"(0, 1)\",\"(3, 8)\"\n#0,0,1,1\n2,2 -> 0,0\n",
        "version 1\n0\tmy maps/a.map\t9\t4\t1\t0\t8\t3\t8.2\n0 a 9 4 2 2 0 0 2.83\n"}) {
    for (const std::string& saved : saved_in_other_ways(text)) {
      expect_outcomes(read, {{saved, "0,1>3,8;2,2>0,0;"}});
    }
  }
  expect_outcomes(read,
                  {{"", "1:1 expected queries*"},
                   {"# none\n", "1:1 expected queries*"},
                   {"x1 y1 x2 y2 rank name\n0 0 5 3 1 North dock\n", "2:9 expected four numbers*"},
                   {"id,x1,y1,x2,y2\n7,0,0,5,\n", "2:8 expected four numbers*"},
                   {"0,0 1,1\n0,0 4,1\n", "2:5 the cell 4,1 is off the map*"},
                   {"0,0 0,4294967296\n", "1:5 '0,4294967296' is off the map"},
                   {"o,0 1,1\n0,0 1,1\n", "1:1 expected a whole number, found 'o'"},
                   {"0,0 1\n", "1:6 expected four numbers*"},
                   {"0,0 1,1 2,2\n", "1:9 expected four numbers*"},
                   {"#REF!,0,1,1\n", "1:1 expected a whole number, found '#REF!'"},
                   {"0,0,1,1\n#N/A,#N/A,1,1\n", "2:1 expected a whole number, found '#N/A'"},
                   {"0;0;1;1\n#NV;0;1;1\n", "2:1 expected a whole number, found '#NV'"},
                   {",r1,c1,r2,c2\n0,1,1,2,2\n1,,1,2,2\n", "3:3 expected a whole number*"},
                   {"no queries here\n", "1:1 expected queries*"},
                   {"version 1\n0 a 4 9 0 0 1 1 2\n", "2:5 the scenario is for a map of 9 x 4*"},
                   {"version 1\n0 a 9 4 0 0 1 1 nan\n", "2:17 expected the route's length*"},
                   {"version 1\n0 a 9 4 0 0 1 1\n", "2:16 a scenario has nine fields*"}});
  EXPECT_EQ(queries_in("\n0,0 1,1\n\n0,0 1,1\n", Grid(2, 2)).at(1).line, 4);
}

TEST(Queries, PublicScenariosMatchTheirPublishedLengths) {
  if (shared_folder().empty()) GTEST_SKIP() << "GRIDROUTE_SHARED_DIR is not set";
  const std::vector<std::string> paths = files_matching(shared_folder() + "/maps/movingai/*.map");
  ASSERT_FALSE(paths.empty());
  Solver solver;
  for (const std::string& path : paths) {
    const Grid grid =
        formats::read_map(io::Input(path).bytes(), {.marks = formats::any_ends()}).map.grid;
    const std::vector<formats::Endpoints> queries =
        queries_in(io::Input(path + ".scen").bytes(), grid);
    ASSERT_FALSE(queries.empty());
    for (std::size_t index = 0; index < queries.size(); index += queries.size() / 12 + 1) {
      const formats::Endpoints& query = queries[index];
      const auto cost =
          solver.least_cost(grid, {query.from, {query.to}}, {.diagonal = Diagonal::octile});
      EXPECT_NEAR(cost.value_or(-1), query.published_length.value(), 0.006) << path << query.line;
    }
  }
}

TEST(Routes, JsonAndLetters) {
  const auto read = [](std::string_view bytes) {
    std::string text;
    for (const Cell cell : formats::read_route(bytes, {0, 1}).path) text += to_string(cell) + ";";
    return text;
  };
  constexpr std::string_view kRoute = "0,1;1,1;1,0;";
  expect_outcomes(
      read,
      {{"DL\n", kRoute},
       {"\xFF\xFE" + utf16("d, l\r\n"), kRoute},
       {"[[0,1],[1,1],[1,0]]", kRoute},
       {R"({"other": {"path": [[5,5]]}, "path": [[0,1],[1,1],[1,0]], "breaks": [[1,1]]})", kRoute},
       {"path = [(0, 1), (1, 1), (1, 0),]\n", kRoute},
       {"(0,1) -> (1,1) -> (1,0)", kRoute},
       {"0,1 1,1\n1,0\n", kRoute},
       {"[[0 1]\n [1 1]\n [1 0]]", kRoute},
       {"[(np.int64(0), np.int64(1)), (1, 1), (1, 0)]", kRoute},
       {"[(0, 1), (1), (1, 0), (1)]", "1:11 each cell of a path is a pair*"},
       {"[(0, 1, 1, 1)]", "1:9 each cell of a path is a pair*"},
       {"[[0,1],[1,1.5]]", "1:9 '1,1.5' is not a cell*"},
       {"", "0,1;"},
       {"UR", "0,1;-1,1;-1,2;"},
       {"DL\nRX", "2:2 'X' is not a step*"},
       {R"({"status": "no_route"})", "1:22 the file holds no route*"},
       {R"({"path": [[0,1],[1]]})", "1:19 each cell of a path is a pair*"},
       {R"({"path": [[0,1.5]]})", "1:17 each cell of a path is a pair*"},
       {R"({"path": [0,1]})", "1:12 each cell of a path is a pair*"},
       {R"({"path": [[0,1])", "1:15 the route is not valid JSON here"},
       {"{\"path\": [[0,1]]}\n{\"path\": [[0,1]]}\n", "2:1 the file holds more than one route"},
       {"{\"a\":" + std::string(100000, '['), "limit: the file nests deeper*"}});
}

}  // namespace
}  // namespace gridroute::testing
