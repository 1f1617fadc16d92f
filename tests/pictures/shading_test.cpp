// Scales, and the ground that they shade.
#include <random>
#include <set>

#include "pictures/probe.hpp"
#include "pictures/query.hpp"

namespace gridroute::pictures {
namespace {

using Labels = std::vector<std::string>;

TEST(Scale, GivesFewNumbersABandEach) {
  const Scale scale = make_scale({9, 1, 0.25, 1, 1e12}, 4);
  EXPECT_TRUE(scale.is_exact);
  EXPECT_EQ(scale.labels(), (Labels{"0.25", "1", "9", "1e12", "1e12"}));
  EXPECT_EQ(scale.band_of(9), 2U);
}

TEST(Scale, HasRoundEvenBandsForEvenNumbers) {
  std::vector<double> numbers;
  for (int number = 3; number < 88; ++number) numbers.push_back(number);
  const Scale scale = make_scale(numbers, 5);
  EXPECT_EQ(scale.labels(), (Labels{"3", "20", "40", "60", "80", "87"}));
  EXPECT_EQ(scale.band_of(39), 1U);
  EXPECT_EQ(scale.band_of(40), 2U);
}

TEST(Scale, StaysInformativeAtAnySizeAndWithOutliers) {
  std::mt19937 random(1);
  for (const auto& [base, spread] : {std::pair{0.0, 1e-300}, {0, 1}, {1000, 0.001}, {0, 1e300}}) {
    for (const double outlier : {base, 1.7e308}) {
      std::vector<double> numbers{outlier};
      while (numbers.size() < 1000) numbers.push_back(base + spread * (random() % 9999) / 9999);
      const Scale scale = make_scale(numbers, kShades);
      std::array<int, kShades> counts{};
      for (const double number : numbers) ++counts.at(scale.band_of(number));
      EXPECT_LT(std::ranges::max(counts), 200) << spread << ' ' << outlier;
      const Labels labels = scale.labels();
      EXPECT_EQ(std::set(labels.begin(), labels.end() - 1).size(), scale.floors.size());
    }
  }
}

TEST(Scale, WritesNumbersBriefly) {
  EXPECT_EQ(brief_text(0) + ' ' + brief_text(2.4142) + ' ' + brief_text(12345.6) + ' ' +
                brief_text(999.7) + ' ' + brief_text(1234567) + ' ' + brief_text(2e-7),
            "0 2.41 12346 999.7 1.23e6 2e-7");
}

TEST(Palette, RampsAreOrderedByLightnessAlone) {
  const auto lightness = [](std::uint32_t rgb) {
    return 0.299 * (rgb >> 16) + 0.587 * (rgb >> 8 & 255) + 0.114 * (rgb & 255);
  };
  for (const Ink ramp : {Ink::cost, Ink::closing, Ink::heat}) {
    for (const auto theme : {&Swatch::light, &Swatch::dark}) {
      const auto at = [&](int step) { return lightness(swatch(shade(ramp, step)).*theme); };
      const double sign = at(kShades - 1) > at(0) ? 1 : -1;
      for (int step = 1; step < kShades; ++step) EXPECT_GT((at(step) - at(step - 1)) * sign, 2);
    }
  }
  EXPECT_EQ(swatch(Ink::route).name + swatch(Ink::heat).name + swatch(Ink::muted).name,
            "routeheat0muted");
}

TEST(MapDrawing, WritesRealCostsAndThoseOfWalls) {
  Map map = map_of("S..G/....");
  map.grid.set_open({1, 0}, 0.4);
  map.grid.set_open({1, 1}, 3e9);
  map.grid.set_wall({1, 2}, 7.5);
  const Solved solved(std::move(map), {});
  const Probe probe(solved.scene());
  EXPECT_EQ(probe.words_in(1, 0) + ' ' + probe.words_in(1, 1) + ' ' + probe.words_in(1, 2),
            "0.4 3e9 7.5");
  EXPECT_EQ(probe.at(1.3, 1), rgb_of(shade(Ink::cost, kShades - 1)));
  EXPECT_EQ(probe.at(1.3, 2), rgb_of(Ink::wall));
  EXPECT_TRUE(probe.explains("cell cost") && probe.explains("wall, with its cost"));
}

TEST(MapDrawing, ShadesAHazardByItsClosingTimes) {
  Map map = open_map(6, 6);
  map.grid.set_times({}, Solver().field(map.grid, {.start = {5, 0}}, {.step_cost = 9}).costs());
  const Solved solved(std::move(map), {});
  const Probe probe(solved.scene());
  EXPECT_EQ(probe.at(5.3, 0), rgb_of(Ink::closing));
  EXPECT_EQ(probe.words_in(4, 0), "9");
  EXPECT_TRUE(probe.explains("closing time"));
  EXPECT_FALSE(probe.explains("open for a time"));
}

TEST(Field, IsAHeatMapWithAScale) {
  const Flooded flooded(map_of("S..#G"));
  const Probe probe(flooded.scene());
  EXPECT_EQ(probe.at(0.4, 0), rgb_of(Ink::heat));
  EXPECT_EQ(probe.at(0.4, 2), rgb_of(shade(Ink::heat, kShades - 1)));
  EXPECT_EQ(probe.words_in(0, 2), "2");
  EXPECT_EQ(probe.at(0, 4), rgb_of(Ink::floor));
  EXPECT_TRUE(probe.explains("cost from the start") && probe.explains("out of reach"));
  EXPECT_EQ(
      occurrences(route_picture(flooded.scene(), Format::html), "3 cells in reach · at most 2"), 1);
}

TEST(Field, IgnoresTheStartWhenBackward) {
  Map map = map_of("S..G");
  map.trip.start = {-7, 99};
  const Flooded flooded(std::move(map), {}, true);
  const Probe probe(flooded.scene());
  EXPECT_EQ(probe.words_in(0, 0), "3");
  EXPECT_TRUE(probe.explains("goal"));
  EXPECT_FALSE(probe.explains("start"));
  EXPECT_EQ(occurrences(route_picture(flooded.scene(), Format::html), "The cost from each cell"),
            1);
}

TEST(Field, IsDrawnWithNothingInReach) {
  const Solved solved("S.G");
  const std::vector<double> costs(3, kInfinity);
  const FieldView view{costs, true};
  const Scene scene{.map = solved.map, .rules = solved.rules, .field = &view};
  EXPECT_EQ(Probe(scene).at(0, 1), rgb_of(Ink::floor));
  EXPECT_EQ(occurrences(route_picture(scene, Format::html), "none is in reach"), 1);
}

TEST(Field, KeepsThePageSmallByRounding) {
  const Map map = open_map(500, 500);
  std::vector<double> costs(500 * 500);
  for (std::size_t i = 0; i < costs.size(); ++i) costs[i] = std::sqrt(i);
  const FieldView view{costs};
  const std::string page = route_picture({.map = map, .rules = {}, .field = &view}, Format::html);
  EXPECT_LT(page.size(), 1'500'000U);
  EXPECT_EQ(occurrences(page, R"("rough": true)"), 1);
  EXPECT_EQ(occurrences(page, ",499.99,"), 1);
}

}  // namespace
}  // namespace gridroute::pictures
