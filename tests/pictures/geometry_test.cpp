#include <gtest/gtest.h>

#include <random>

#include "pictures/drawing/font.hpp"
#include "pictures/drawing/lanes.hpp"
#include "pictures/drawing/route_line.hpp"
#include "pictures/page/replay.hpp"
#include "pictures/query.hpp"

namespace gridroute::pictures {
namespace {

std::vector<Cell> path_of(std::string_view moves) {
  std::vector<Cell> path{{20, 20}};
  for (const char move : moves) {
    const Cell last = path.back();
    path.push_back(
        {last.row + (move == 'D') - (move == 'U'), last.col + (move == 'R') - (move == 'L')});
  }
  return path;
}

// The corners of the drawn line, on cells of 100 pixels.
Polyline line_of(const std::vector<Cell>& path) {
  const Drawing drawing =
      route_line(path, lay_out_runs(path, 1000).value(), {{100, 100}}, Ink::route);
  return std::get<Stroke>(drawing.items.at(1).shape).lines.at(0);
}

// For upright and level segments: how far their bounds overlap along each axis, or -1 if apart.
double shared_length(Point a, Point b, Point c, Point d) {
  const auto overlap = [](double p, double q, double r, double s) {
    return std::min(std::max(p, q), std::max(r, s)) - std::max(std::min(p, q), std::min(r, s));
  };
  const double x = overlap(a.x, b.x, c.x, d.x);
  const double y = overlap(a.y, b.y, c.y, d.y);
  return x < -1e-6 || y < -1e-6 ? -1 : std::max(x, y);
}

// The most that two segments which are not neighbours have in common: 0 where they cross.
double most_shared(const Polyline& line) {
  double most = -1;
  for (std::size_t i = 1; i < line.size(); ++i) {
    for (std::size_t j = i + 2; j < line.size(); ++j) {
      most = std::max(most, shared_length(line[i - 1], line[i], line[j - 1], line[j]));
    }
  }
  return most;
}

TEST(Lanes, ARouteThatNeverReturnsRunsThroughTheCentres) {
  EXPECT_EQ(line_of(path_of("RRDL")),
            (Polyline{{2050, 2050}, {2250, 2050}, {2250, 2150}, {2150, 2150}}));
}

TEST(Lanes, ADeadEndIsWalkedWithoutCrossing) {
  for (const char* moves :
       {"RUDR", "RDUR", "LUDL", "LDUL", "RRUURRDULLDDRR", "DDRRUDLLDD", "RRDDUULL", "RUDRDUR"}) {
    EXPECT_EQ(most_shared(line_of(path_of(moves))), -1) << moves;
  }
}

TEST(Lanes, ALoopCrossesItselfAtAPoint) {
  for (const char* moves : {"LULURULDRURDRD", "RRULDD"}) {
    EXPECT_NEAR(most_shared(line_of(path_of(moves))), 0, 1e-6) << moves;
  }
}

TEST(Lanes, PassesOfRandomWalksNeverShareAStep) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string moves;
    while (moves.size() < 14) moves += "UDLR"[random() % 4];
    const std::vector<Cell> path = path_of(moves);
    // Two passes may meet inside a cell, but no two leave it by the same point of an edge.
    std::vector<Point> exits;
    const auto runs = lay_out_runs(path, 1000).value();
    for (const auto& run : runs) {
      const Point along{1.0 * run.step.col, 1.0 * run.step.row};
      const double lanes = dot(run.first_shift, right_of(along));
      ASSERT_NEAR(lanes, dot(run.last_shift, right_of(along)), 1e-9) << moves;
      ASSERT_LT(std::abs(lanes) * kLaneWidth, 0.4) << moves;
      for (std::size_t i = run.first; i < run.last; ++i) {
        const Point exit = Point{1.0 * path[i].col, 1.0 * path[i].row} + along * 0.5 +
                           right_of(along) * (lanes * kLaneWidth);
        for (const Point other : exits) ASSERT_GT(length(exit - other), 0.05) << moves;
        exits.push_back(exit);
      }
    }
  }
}

TEST(Lanes, GivesUpPastTheLimit) {
  EXPECT_TRUE(lay_out_runs(path_of("RRDDR"), 3));
  EXPECT_FALSE(lay_out_runs(path_of("RRDDR"), 2));
}

TEST(Replay, AddsUpToTheRoute) {
  std::mt19937 random(2);
  int found = 0;
  for (int round = 0; round < 200; ++round) {
    std::string text;
    for (int cell = 0; cell < 29; ++cell) text += cell % 6 == 5 ? '/' : "...#27"[random() % 6];
    text[0] = 'S';
    text[14] = 'C';
    text[28] = 'G';
    // The step to the right is offered twice, so the path alone does not say which was taken.
    Rules rules = with_move(round % 2 == 0 ? Move{0, 1} : Move{2, 1});
    rules.breaks = round % 3;
    rules.max_run = 1 + round % 4;
    rules.turn_cost = round % 5;
    rules.diagonal = static_cast<Diagonal>(random() % 3);
    const Solved solved(text, rules);
    if (!solved.route) continue;
    ++found;
    const Replay steps = replay(solved.scene(), 1000).value();
    double cost = 0;
    std::size_t count = 0;
    for (const Replay::Stretch& stretch : steps.stretches) {
      cost += stretch.cost * static_cast<double>(stretch.count);
      count += stretch.count;
    }
    EXPECT_NEAR(cost, solved.route->cost, 1e-9) << text;
    EXPECT_EQ(count + 1, solved.route->path.size());
    EXPECT_EQ(steps.modes[steps.stretches.back().mode].breaks, std::ssize(solved.route->breaks));
  }
  EXPECT_GT(found, 100);
}

TEST(Replay, RefusesARouteThatBreaksTheRules) {
  Solved solved("S#G", {.breaks = 1});
  solved.rules.breaks = 0;
  EXPECT_THROW(static_cast<void>(replay(solved.scene(), 1000)), InputError);
}

TEST(Font, EveryCharacterHasItsOwnShapeInsideItsWidth) {
  std::vector<std::vector<Polyline>> seen;
  for (char character = '!'; character <= '~'; ++character) {
    const Label label{{}, {character}, 20};
    const Stroke stroke = lettering(label);
    ASSERT_FALSE(stroke.lines.empty()) << character;
    for (const Polyline& line : stroke.lines) {
      for (const Point point : line) {
        EXPECT_TRUE(point.x > 0 && point.x < text_width(label.text, 20) && std::abs(point.y) < 11)
            << character;
      }
    }
    EXPECT_EQ(std::count(seen.begin(), seen.end(), stroke.lines), 0) << character;
    seen.push_back(stroke.lines);
  }
}

TEST(Font, WrapsAtSpacesAndElseAnywhere) {
  const double width = text_width("12345", 10, Face::mono) + 1;
  EXPECT_EQ(wrapped("ab cd efg hijklmn", width, 10, Face::mono),
            (std::vector<std::string>{"ab cd", "efg", "hijkl", "mn"}));
}

}  // namespace
}  // namespace gridroute::pictures
