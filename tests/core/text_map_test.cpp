// The grid, the legend, and reading a map from text.
#include <gtest/gtest.h>

#include "core/errors.hpp"
#include "core/scan.hpp"
#include "core/scenario.hpp"

namespace gridroute::testing {
namespace {

std::string parse_error(std::string_view text, const Legend& legend = {}, const Marks& marks = {}) {
  return message_of([&] { return parse_map(text, legend, marks); });
}

TEST(Grid, ASetterReplacesWhateverTheCellWas) {
  Grid grid(9, 9);
  const Cell cell{8, 8};
  grid.set_open(cell, 7);
  EXPECT_EQ(grid.cost(cell), 7);
  grid.set_door(cell, 31);
  EXPECT_EQ(grid.terrain(cell), Terrain::door);
  EXPECT_EQ(grid.door(cell), 31);
  EXPECT_EQ(grid.cost(cell), 1);
  grid.set_key(cell, 0);
  EXPECT_EQ(grid.key(cell), 0);
  EXPECT_EQ(grid.door(cell), std::nullopt);
  grid.set_solid(cell);
  EXPECT_EQ(grid.terrain(cell), Terrain::solid);
  EXPECT_EQ(grid.key(cell), std::nullopt);
}

TEST(Grid, RefusesWhatItCannotHold) {
  EXPECT_THROW(Grid(0, 5), InputError);
  EXPECT_THROW(Grid(100000, 100000), LimitError);
  EXPECT_THROW(Grid(1, kMaxSide + 1), LimitError);
  Grid grid(2, 2);
  EXPECT_THROW(grid.set_wall({2, 0}), InputError);
  EXPECT_THROW(grid.set_open({0, 0}, -1), InputError);
  EXPECT_THROW(grid.set_key({0, 0}, kMaxKeys), InputError);
}

TEST(TextMap, EveryCellIsReadOnEveryInstructionSet) {
  const core::Isa usual = core::active_isa();
  Dice dice(21);
  for (int round = 0; round < 150; ++round) {
    const int rows = dice.among({1, 7, 8, 9, 17});
    const int cols = dice.among({1, 8, 15, 16, 17, 31, 32, 33, 63, 64, 65, 255, 256, 257});
    const int oddities = dice.among({0, 0, 2, 50});
    const std::string_view plain = dice.percent(50) && oddities == 0 ? "01" : ".#";
    std::string text;
    for (int i = 0; i < rows * cols; ++i) {
      text += i == 0                   ? plain[0]
              : dice.percent(oddities) ? "X5"[dice.between(0, 1)]
                                       : plain[dice.between(0, 1)];
      if (i % cols == cols - 1) text += '\n';
    }
    for (const core::Isa isa : supported_isas()) {
      core::set_active_isa(isa);
      const Grid grid = parse_map(text).grid;
      for (int i = 0; i < rows * cols; ++i) {
        const Cell cell{i / cols, i % cols};
        const char character = text[cell.row * (cols + 1) + cell.col];
        const Terrain terrain = character == plain[1] ? Terrain::wall
                                : character == 'X'    ? Terrain::solid
                                                      : Terrain::open;
        ASSERT_EQ(grid.terrain(cell), terrain) << name_of(isa) << "\n" << text;
        ASSERT_EQ(grid.cost(cell), character == '5' ? 5 : 1);
      }
    }
  }
  core::set_active_isa(usual);
}

TEST(TextMap, LineEndsAndBlankLinesAroundTheMapChangeNothing) {
  for (const char* text :
       {"S.\n#G", "S.\n#G\n", "S.\r\n#G\r\n", "\nS.\r\n#G\n\n", "\xEF\xBB\xBFs.\n#e"}) {
    const Map map = parse_map(text);
    EXPECT_EQ(map.grid.rows(), 2);
    EXPECT_EQ(least_cost(map), 2) << text;
  }
}

TEST(TextMap, FaultsAreNamedWithTheirPlace) {
  EXPECT_EQ(parse_error(""), "line 1, column 1: the map is empty");
  EXPECT_EQ(parse_error("S..\n.\n..G"),
            "line 2, column 2: this row has 1 cells and the first has 3");
  EXPECT_EQ(parse_error("S..\n.\n.\n..G"),
            "line 2, column 2: this row has 1 cells and the first has 3");
  EXPECT_EQ(parse_error("\nS.\n?G"),
            "line 3, column 1: unknown character '?'; Legend::add can give it a meaning");
  EXPECT_EQ(
      parse_error("S.\nSG"),
      "line 2, column 1: a second start, at 1,0; the first is the cell 0,0. For several, give each "
      "with Marks::from");
  EXPECT_EQ(parse_error("..G"),
            "line 1, column 1: the map has no start; mark one with S or give Marks::from");
  EXPECT_NE(parse_error("S..").find("no goal and no target"), std::string::npos);
  EXPECT_NE(parse_error("001\n020").find("line 2, column 2: the map has both '0' and '2'"),
            std::string::npos);
  EXPECT_NE(parse_error("001\n0?0").find("line 2, column 2: unknown character '?'"),
            std::string::npos);
}

TEST(TextMap, DigitsAreWallsOnlyAmongZerosAndOnes) {
  EXPECT_EQ(parse_map("01\n00").grid.terrain({0, 1}), Terrain::wall);
  EXPECT_EQ(parse_map("S1\n0G").grid.terrain({0, 1}), Terrain::wall);
  EXPECT_EQ(parse_map("S1G").grid.terrain({0, 1}), Terrain::open);
  EXPECT_EQ(parse_map("11\n12").grid.terrain({0, 1}), Terrain::open);
  EXPECT_EQ(least_cost(parse_map("01\n09", Legend().add(Kind::cost, "0-9"))), 9);
  EXPECT_EQ(least_cost(parse_map("10\n11", Legend().add(Kind::wall, "0"))), 2);
  EXPECT_NE(parse_error("10\n11", Legend().add(Kind::open, "1")).find("Kind::wall, \"0\""),
            std::string::npos);
}

TEST(TextMap, GivenMarksReplaceOnlyTheirOwnKind) {
  const Trip trip = parse_map("SCG.", {}, {.to = {{0, 3}}}).trip;
  EXPECT_TRUE((trip.goals == std::vector<Cell>{{0, 3}}));
  EXPECT_TRUE((trip.targets == std::vector<Cell>{{0, 1}}));
  EXPECT_TRUE(parse_map("SCG", {}, {.return_to_start = true}).trip.goals.empty());
  EXPECT_TRUE(parse_map("...", {}, {.visit = {{0, 1}}}).trip.goals.empty());
  EXPECT_EQ(least_cost(parse_map("...", {}, {.from = Cell{0, 1}})), 1);
  EXPECT_NE(parse_error("SC", {}, {.to = {{0, 1}}, .return_to_start = true}), "no error");
}

TEST(Legend, RangesKeysAndDoors) {
  const Legend legend =
      Legend().add(Kind::key, "a-c").add(Kind::door, "A-C").add(Kind::wall, "+-|");
  const Grid grid = parse_map("SbB+-|G", legend).grid;
  EXPECT_EQ(grid.key({0, 1}), 1);
  EXPECT_EQ(grid.door({0, 2}), 1);
  for (const int col : {3, 4, 5}) EXPECT_EQ(grid.terrain({0, col}), Terrain::wall);
  EXPECT_EQ(
      parse_map("Sa", Legend().add(Kind::key, "a").add(Kind::target, "a")).trip.targets.size(), 1U);
  EXPECT_THROW(Legend().add(Kind::wall, "o").add(Kind::open, "o"), InputError);
  EXPECT_THROW(Legend().add(Kind::cost, "z"), InputError);
  EXPECT_THROW(Legend().add(Kind::key, "f-a"), InputError);
  EXPECT_THROW(Legend().add(Kind::key, "a-zA-Z"), LimitError);
}

TEST(Legend, AMarkThatLosesItsMeaningIsNotedIfTheMapUsesIt) {
  const auto notes = [](std::string_view row) {
    const core::CharBlock block{row.data(), 1, static_cast<int>(row.size()), row.size()};
    return core::scan_map(block, Legend().add(Kind::door, "A-F"), {}).notes;
  };
  EXPECT_EQ(notes("SCG"), std::vector<std::string>{
                              "the legend names 'C', so it does not mark a target on this map"});
  EXPECT_TRUE(notes("SAG").empty());
}

}  // namespace
}  // namespace gridroute::testing
