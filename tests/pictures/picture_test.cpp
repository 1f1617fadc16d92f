#include "pictures/picture.hpp"

#include <gtest/gtest.h>

#include "pictures/drawing/map_drawing.hpp"
#include "pictures/page/player.hpp"
#include "pictures/probe.hpp"
#include "pictures/query.hpp"

namespace gridroute::pictures {
namespace {

TEST(Format, FollowsTheExtension) {
  EXPECT_EQ(format_of("a.b/route.svg"), Format::svg);
  EXPECT_EQ(format_of("ROUTE.PNG"), Format::png);
  EXPECT_EQ(format_of("route.svg.html"), Format::html);
  for (const char* path : {"", "svg", "route.jpg", "a.svg/route", "route.svg "}) {
    EXPECT_THROW(static_cast<void>(format_of(path)), InputError) << path;
  }
}

TEST(MapDrawing, PutsEachThingInItsCell) {
  const Solved solved("S.#.G/#X#..", {.breaks = 1});
  const Probe probe(solved.scene());
  EXPECT_EQ(probe.at(0, -0.2), rgb_of(Ink::start));
  EXPECT_EQ(probe.at(0, 1), rgb_of(Ink::route));
  EXPECT_EQ(probe.at(0, 2), rgb_of(Ink::route));
  EXPECT_EQ(probe.at(0.2, 2), rgb_of(Ink::broken));
  EXPECT_EQ(probe.at(0, 4.2), rgb_of(Ink::goal));
  EXPECT_EQ(probe.at(1, 0), rgb_of(Ink::wall));
  EXPECT_EQ(probe.at(1, 1), rgb_of(Ink::solid));
  EXPECT_EQ(probe.at(1, 3), rgb_of(Ink::floor));
}

TEST(MapDrawing, ShowsTwoPassesSideBySide) {
  const Solved solved("C..S....C");
  const Probe probe(solved.scene());
  EXPECT_EQ(probe.at(-0.15, 1), rgb_of(Ink::route));
  EXPECT_EQ(probe.at(0, 1), rgb_of(Ink::floor));
  EXPECT_EQ(probe.at(0.15, 1), rgb_of(Ink::route));
}

TEST(MapDrawing, TintsWhatIsWithinReach) {
  const Solved solved("S.#.#.G", {.breaks = 1});
  const Probe probe(solved.scene());
  EXPECT_EQ(probe.at(0, 1), rgb_of(Ink::reached));
  EXPECT_EQ(probe.at(0, 2), rgb_of(Ink::wall));
  EXPECT_EQ(probe.at(0, 3), rgb_of(Ink::reached));
  EXPECT_EQ(probe.at(0, 5), rgb_of(Ink::floor));
}

TEST(MapDrawing, IsStillDrawnWhenReachPassesTheMemoryLimit) {
  const Solved solved("S.#.G");
  Scene scene = solved.scene();
  scene.limits.max_memory = 1;
  EXPECT_EQ(Probe(scene).at(0, 1), rgb_of(Ink::floor));
}

TEST(MapDrawing, IsStillDrawnWhenReachIsStopped) {
  const Solved solved("S.#.G");
  const std::function<bool()> always = [] { return true; };
  Scene scene = solved.scene();
  scene.limits.should_stop = &always;
  EXPECT_EQ(Probe(scene).at(0, 1), rgb_of(Ink::floor));
  for (const Format format : kFormats)
    EXPECT_NO_THROW(static_cast<void>(route_picture(scene, format)));
}

TEST(MapDrawing, PaintsARouteThatIsTooIntricateForALine) {
  const Solved solved(open_map(2, 1500), {.max_run = 1});
  const Drawing drawing = draw_map(solved.scene(), {.room = 100}).drawing;
  EXPECT_GT(pixels_of(rasterise(drawing), Ink::route), 0);
  for (const Drawing::Item& item : drawing.items)
    EXPECT_FALSE(std::holds_alternative<Stroke>(item.shape));
}

TEST(RoutePicture, NamesTheRulesAndTheCost) {
  const Solved solved("S#.C", {.breaks = 2,
                               .max_run = 3,
                               .min_run = 2,
                               .no_reverse = true,
                               .facing = Direction::right,
                               .break_cost = 5});
  for (const Format format : {Format::svg, Format::html}) {
    const std::string picture = route_picture(solved.scene("My map"), format);
    for (const char* part :
         {"My map", "Cost 8 · 3 steps · 1 wall broken", "1 × 4 cells", "at most 2 breaks",
          "2 to 3 steps", "facing right", "break cost 5", "broken wall"}) {
      EXPECT_GT(occurrences(picture, part), 0) << part;
    }
  }
}

TEST(RoutePicture, GivesTheHintWhereThereIsNoRoute) {
  const Solved solved("S.#G");
  Scene scene = solved.scene();
  scene.hint = "try a break";
  EXPECT_GT(occurrences(route_picture(scene, Format::svg), ">No route: try a break<"), 0);
  EXPECT_GT(pixels_of(decoded(route_picture(scene, Format::png)), Ink::reached), 10'000);
}

TEST(RoutePicture, StaysSmallOnAnyShapeOfMap) {
  for (const Cell size :
       {Cell{1, 1}, Cell{1, 200'000}, Cell{200'000, 1}, Cell{3, 5000}, Cell{2300, 700}}) {
    const Solved solved(open_map(size.row, size.col), {});
    for (const Format format : kFormats) {
      const std::string picture = route_picture(solved.scene(), format);
      EXPECT_LT(picture.size(), 3'000'000U) << to_string(size);
      if (format == Format::svg) {
        EXPECT_EQ(occurrences(picture, "nan ") + occurrences(picture, "inf "), 0);
      } else if (format == Format::png) {
        const Raster raster = decoded(picture);
        EXPECT_LT(std::max(raster.width, raster.height), 3200) << to_string(size);
        EXPECT_GT(pixels_of(raster, Ink::start), 300) << to_string(size);
      }
    }
  }
}

TEST(RoutePicture, ThinsCrowdsOfMarks) {
  Map map = open_map(300, 300);
  for (int row = 100; row < 300; ++row) {
    for (int col = 100; col < 300; ++col) map.trip.goals.push_back({row, col});
  }
  const Solved solved(std::move(map), {});
  EXPECT_LT(route_picture(solved.scene(), Format::svg).size(), 500'000U);
}

TEST(Page, SaysWhatItLeavesOut) {
  const auto page = [](int rows, int cols, const Rules& rules = {}) {
    return route_picture(Solved(open_map(rows, cols), rules).scene(), Format::html);
  };
  EXPECT_EQ(occurrences(page(5, 5), "alone"), 0);
  EXPECT_EQ(occurrences(page(1, kMaxPageLayerCells + 1), "shows the route alone"), 1);

  Map zigzag = open_map(2, kMaxPlayedPieces);
  const std::string still =
      route_picture(Solved(std::move(zigzag), {.max_run = 1}).scene(), Format::html);
  EXPECT_EQ(occurrences(still, "too long to play"), 1);
  EXPECT_EQ(occurrences(still, "<script"), 0);
}

TEST(Tradeoff, HasAPanelForEachBudget) {
  const Solved solved("S#.#G/.#.#./.#...", {.breaks = 5});
  const auto budgets = tradeoff(solved.map.grid, solved.map.trip, solved.rules);
  for (const Format format : {Format::svg, Format::html}) {
    const std::string picture = tradeoff_picture(solved.scene(), budgets, format);
    for (const char* part :
         {">0 breaks<", ">No route<", ">1 break<", ">Cost 8 ", ">2 breaks<", ">Cost 4 "}) {
      EXPECT_GT(occurrences(picture, part), 0) << part;
    }
  }
  const Raster raster = decoded(tradeoff_picture(solved.scene(), budgets, Format::png));
  EXPECT_GT(raster.width, 2 * raster.height);
}

TEST(Tradeoff, KeepsTheFirstAndLastOfManyBudgets) {
  const Solved solved('S' + std::string(30, '#') + 'G', {.breaks = 40});
  const auto budgets = tradeoff(solved.map.grid, solved.map.trip, solved.rules);
  const std::string picture = tradeoff_picture(solved.scene(), budgets, Format::svg);
  for (const char* part : {"Showing 2 of 31 budgets", ">0 breaks<", ">30 breaks<"}) {
    EXPECT_EQ(occurrences(picture, part), 1) << part;
  }
}

TEST(HuntPicture, ShowsTheWrongStrategyOnlyIfItIsKnown) {
  const Solved solved("0011/1010", {.breaks = 1});
  Counterexample failure{"2 4\n0011\n1010\n", "5", "-1", "wrong answer", "one flag a cell"};
  for (const Format format : {Format::svg, Format::html}) {
    const std::string picture = hunt_picture(solved.scene(), failure, format);
    for (const char* part : {"Wrong answer. One flag a cell", "0011", "-1<", "The right route"}) {
      EXPECT_GT(occurrences(picture, part), 0) << part;
    }
    EXPECT_EQ(occurrences(picture, "The wrong strategy"), 0);
  }
  EXPECT_EQ(pixels_of(decoded(hunt_picture(solved.scene(), failure, Format::png)), Ink::wrong), 0);

  failure.wrong_path = {{0, 0}, {1, 0}, {1, 1}, {9, 9}};
  failure.stuck = {1, 1};
  EXPECT_EQ(occurrences(hunt_picture(solved.scene(), failure, Format::svg), "Stuck at 1,1"), 1);
  EXPECT_GT(pixels_of(decoded(hunt_picture(solved.scene(), failure, Format::png)), Ink::wrong),
            3000);
}

TEST(Pictures, KeepUsersTextAsText) {
  const std::string text = "</script></pre></text><b a=\"1\">&\x1b\xff";
  const Solved solved("S.G", with_move({0, 2}));
  const Scene scene = solved.scene(text);
  const Counterexample failure{text, text, text + std::string(100'000, 'x'), text, text};
  for (const Format format : {Format::svg, Format::html}) {
    for (const std::string& picture :
         {route_picture(scene, format), hunt_picture(scene, failure, format),
          tradeoff_picture(scene, std::vector<Budget>{{0, solved.route}}, format)}) {
      for (const char* raw : {"<b ", "<move>", "\x1b", "\xff"})
        EXPECT_EQ(occurrences(picture, raw), 0) << raw;
      EXPECT_GT(occurrences(picture, "&lt;b a=&quot;1&quot;&gt;&amp;\\x1b\\xff"), 0);
    }
  }
  EXPECT_LT(decoded(hunt_picture(scene, failure, Format::png)).width, 1500);
}

}  // namespace
}  // namespace gridroute::pictures
