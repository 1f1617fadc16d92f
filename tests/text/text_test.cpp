#include <array>
#include <limits>

#include <gtest/gtest.h>

#include "support/expectations.hpp"
#include "text/json.hpp"
#include "text/unicode.hpp"
#include "text/wording.hpp"

namespace gridroute::testing {
namespace {

using namespace std::string_literals;

TEST(Wording, PrintableTextCannotSteerATerminal) {
  expect_outcomes(text::printable, {{"\uBBF8\uB85C \\ caf\u00E9", "\uBBF8\uB85C \\ caf\u00E9"},
                                    {"\x1b[2J\x7f\n\t", R"(\x1b[2J\x7f\n\t)"},
                                    {"\xC2\x9B", R"(\u009b)"},
                                    {std::string{'\xE2', '\x80', '\xAE'}, R"(\u202e)"},
                                    {"\xC0\xAF\xED\xA0\x80\xE2", R"(\xc0\xaf\xed\xa0\x80\xe2)"}});
  EXPECT_EQ(text::excerpt("abc\u00E9f", 4), "'abc\u00E9...'");
}

TEST(Wording, SuggestsOnlyWhatIsNear) {
  static constexpr std::array<std::string_view, 3> kChoices = {"solve", "check", "boj-2206"};
  expect_outcomes(
      [](std::string_view word) {
        return std::string(text::nearest(word, kChoices).value_or("-"));
      },
      {{"sovle", "solve"},
       {"BOJ2206", "boj-2206"},
       {"2206", "boj-2206"},
       {"draw", "-"},
       {"", "-"}});
}

TEST(Wording, DecimalsHaveNoExponent) {
  EXPECT_EQ(text::decimal(-0.0), "0");
  EXPECT_EQ(text::decimal(1e15), "1000000000000000");
  EXPECT_EQ(text::decimal(0.25), "0.25");
  EXPECT_EQ(text::decimal(-3), "-3");
  EXPECT_EQ(text::decimal(0x1p70), "1180591620717411303424");
}

TEST(Unicode, OnlyAByteOrderMarkMakesTextWide) {
  expect_outcomes(
      [](std::string_view bytes) { return text::from_wide_encoding(bytes).value_or("narrow"); },
      {{"\xFF\xFE\x3D\xD8\x00\xDES\0"s, "\uFEFF\U0001F600S"},
       {"\xFE\xFF\xD8\x3D\xDE\x00\0S"s, "\uFEFF\U0001F600S"},
       {"\0\0\xFE\xFF\0\x01\xF6\0"s, "\uFEFF\U0001F600"},
       {"S\0.\0G\0"s, "narrow"},
       {"S.\xE9G", "narrow"}});
  for (const std::string& broken :
       {"\xFF\xFES\0\x3D\xD8G\0"s, "\xFF\xFES\0\x3D\xD8"s, "\xFF\xFES"s, "\xFF\xFE\0\0\0\0\x11\0"s})
    EXPECT_THROW(static_cast<void>(text::from_wide_encoding(broken)), InputError);
}

TEST(Json, WritesEachKindOfValue) {
  constexpr int kLeast = std::numeric_limits<int>::min();
  EXPECT_EQ(text::JsonObject()
                .text("a", "\"\n\xFF")
                .boolean("b", true)
                .number("c", std::nullopt)
                .cell("d", {kLeast, kLeast})
                .raw("e", text::json_array(std::array{1.5, 2.0}, text::decimal))
                .close(),
            "{\"a\": \"\\\"\\n\uFFFD\", "
            R"("b": true, "c": null, "d": [-2147483648,-2147483648], "e": [1.5,2]})");
}

TEST(Json, ARouteShowsItsWaypointsJumpsAndWaits) {
  Grid grid(1, 5);
  grid.set_link({{0, 1}, {0, 3}, 0.5});
  grid.set_times({0, 4}, {.opens = 4});
  const Trip trip{.goals = {{0, 4}}, .waypoints = {{0, 3}}};
  const Route route = solve({grid, trip}, {.max_run = 1}).value_or(Route{});
  EXPECT_EQ(text::JsonObject().route(route, text::events_of(route, grid, trip, {})).close(),
            R"({"cost": 5, "steps": 3, "path": [[0,0],[0,1],[0,3],[0,4]], )"
            R"("times": [0,1,1.5,5], "breaks": [], )"
            R"("visits": [], "waypoints": [{"step": 2, "cell": [0,3]}], )"
            R"("portal_jumps": [{"step": 2, "from": [0,1], "to": [0,3]}], )"
            R"("waits": [{"step": 3, "cell": [0,3], "time": 2.5}]})");
}

TEST(Json, SpillsALongTableInPieces) {
  constexpr std::size_t kRows = 100'000;
  std::vector<double> values;
  std::string expected;
  for (std::size_t row = 0; row < kRows; ++row) {
    values.insert(values.end(), {0.5, kInfinity});
    expected += row == 0 ? R"({"a": [[0.5,null])" : ",[0.5,null]";
  }
  std::string spilt;
  const std::string rest = text::JsonObject([&](std::string_view piece) { spilt += piece; })
                               .rows("a", values, 2)
                               .close();
  EXPECT_LT(rest.size(), spilt.size() / 10);
  EXPECT_TRUE(spilt + rest == expected + "]}");
}

TEST(Json, SpillsALongPathInPieces) {
  const std::vector<Cell> path(100'000, {12, 345});
  std::string spilt;
  const std::string rest =
      text::JsonObject([&](std::string_view piece) { spilt += piece; }).cells("path", path).close();
  EXPECT_LT(rest.size(), spilt.size() / 10);
  EXPECT_EQ(spilt + rest, text::JsonObject().cells("path", path).close());
}

}  // namespace
}  // namespace gridroute::testing
