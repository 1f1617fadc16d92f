// Small changes to a query that a solver could easily make far too slow, or too large.
#include <algorithm>

#include "comparison.hpp"
#include "rivals.hpp"
#include "sections.hpp"
#include "yardstick/mix_maps.hpp"

namespace gridroute::bench {
namespace {

constexpr int kCliffSide = 1000;

class AllowsAll final : public CustomRule {
 public:
  [[nodiscard]] std::string name() const override { return "allows all"; }
  [[nodiscard]] std::optional<Effect> apply(int, const Step&) const override { return Effect{}; }
};

const Legend kLegend =
    Legend().add(Kind::cost, "0-9").add(Kind::key, "a-n").add(Kind::door, "A-BDFH-R");

/// Corner to corner through 20% walls, with one more character in the top right corner.
std::string with_oddity(std::string text, char oddity) {
  for (char& cell : text) cell = cell == '0' ? '.' : cell == '1' ? '#' : cell;
  text.front() = 'S';
  text[text.size() - 2] = 'G';
  text[kCliffSide - 1] = oddity;
  return text;
}

Map noisy_map(int side = kCliffSide) { return parse_map(yardstick::break_map("noise20", side, 1)); }

Trip tour_of(const Map& map, std::size_t targets) {
  yardstick::Random random(1);
  Trip tour{map.trip.start};
  while (tour.targets.size() < targets) {
    const Cell cell = random_open_cell(map.grid, random);
    if (Solver().least_cost(map.grid, {tour.start, {cell}})) tour.targets.push_back(cell);
  }
  return tour;
}

/// Keys along the first rows of a sealed room of 22 columns, and their doors before the goal.
Map sealed_room(int side) {
  constexpr int kRoom = 22;
  constexpr int kKeys = 14;
  Map map{Grid(side, side), {{0, 0}, {{6, kKeys}}}};
  for (int col = 0; col <= kRoom; ++col) {
    if (col > 0) map.grid.set_solid({5, col});
    map.grid.set_solid({7, col});
  }
  for (int row = 0; row < 7; ++row) map.grid.set_solid({row, kRoom});
  for (int key = 0; key < kKeys; ++key) {
    map.grid.set_key({1 + key % 2 * 2, 1 + key * 3 / 2}, key);
    map.grid.set_door({6, key}, key);
  }
  return map;
}

void small_changes(Session& session) {
  Ratios ratios{"One small change, " + square(kCliffSide), "A* without the change"};
  print_heading(ratios.work, with_own_columns({"change", "A* ms"}));
  const auto add = [&](const std::string& row, char oddity, const Rules& rules = {}) {
    if (!session.wants(row)) return;
    report_row(
        ratios, row, over_seeds(3, [&](int seed) {
          const std::string plain = yardstick::break_map("noise20", kCliffSide, seed);
          const std::string text = with_oddity(plain, oddity);
          const Runner cost = [&] { return least_cost(parse_map(text, kLegend), rules).value(); };
          const Runner route = [&] { return solve(parse_map(text, kLegend), rules).value().cost; };
          // The change may give another answer, which the scalar kernel must then confirm.
          const Map map = parse_map(text, kLegend);
          const double change =
              solve_with("A*", map, rules) - yardstick_astar(plain, kCliffSide, 0);
          const Runner astar = [&] { return yardstick_astar(plain, kCliffSide, 0) + change; };
          return race(row, {astar, cost, route, on_portable_kernels(cost)}, 100);
        }));
  };
  add("a costly cell", '9');
  add("a free cell", '0');
  add("a door", 'A');
  add("a second goal", 'G');
  add("--max-run 900", '.', {.max_run = 900});
  add("--no-reverse", '.', {.no_reverse = true});
  add("an idle custom rule", '.', {.custom = {std::make_shared<AllowsAll>()}});
  if (!ratios.rows.empty()) session.summary.push_back(ratios);
}

}  // namespace

void cliffs(Session& session) {
  small_changes(session);
  print_heading("Cliffs, " + square(kCliffSide) + " with 20% walls, with the route",
                Comparison::columns());
  const Map noisy = noisy_map();

  Grid dear(kCliffSide, kCliffSide);
  for (int i = 0; i < kCliffSide * kCliffSide; ++i)
    dear.set_open({i / kCliffSide, i % kCliffSide}, 10);
  const Grid open(kCliffSide, kCliffSide);
  const Trip across{{400, 400}, {{600, 600}}};
  Comparison(session)
      .add("open, 400 steps", open, {across})
      .add("the same at cost 10", dear, {across})
      .print();

  const Map large = noisy_map(3163);
  Comparison(session)
      .add("turn cost 5", noisy, {.turn_cost = 5})
      .add("and 100 breaks", noisy, {.breaks = 100, .turn_cost = 5})
      .add("unlimited, 3163 x 3163", large, {.breaks = kUnlimited, .turn_cost = 5})
      .print();

  Grid costly = noisy.grid;
  costly.set_open({0, kCliffSide - 1}, 9);
  const Trip twelve = tour_of(noisy, 12);
  Comparison(session)
      .add("12 targets", noisy.grid, {twelve})
      .add("and a costly cell", costly, {twelve})
      .add("8 targets, turn cost 5", noisy.grid, {tour_of(noisy, 8)}, {.turn_cost = 5})
      .print();

  const Map digits = parse_map(yardstick::cost_map("digits", kCliffSide, 1));
  Comparison(session)
      .add("costs, runs of 65", digits, {.max_run = 65, .no_reverse = true})
      .add("runs of 64", digits, {.max_run = 64, .no_reverse = true})
      .add("runs of 16", digits, {.max_run = 16, .no_reverse = true})
      .add("runs of 7", digits, {.max_run = 7, .no_reverse = true})
      .print();

  Map solid = noisy;
  for (int key = 0; key < 8; ++key) {
    solid.grid.set_key({key, 3}, key);
    solid.grid.set_door({kCliffSide / 2, key}, key);
  }
  Map locked = solid;
  solid.grid.set_solid(solid.trip.goals[0]);
  for (int col = 0; col < kCliffSide; ++col) locked.grid.set_door({kCliffSide - 100, col}, 8);
  locked.grid.set_key({kCliffSide - 2, kCliffSide - 2}, 8);
  Comparison(session)
      .add("no keys", noisy)
      .add("8 keys, a solid goal", solid)
      .add("8 keys, a locked goal", locked)
      .print();

  const Map small_room = sealed_room(60);
  const Map vast_room = sealed_room(6000);
  Comparison(session)
      .add("14 keys, 60 x 60", small_room)
      .add("the room on 6000 x 6000", vast_room)
      .print();

  if (!session.wants("tradeoff")) return;
  const Map maze = parse_map(yardstick::break_map("maze", kCliffSide, 1));
  std::size_t budgets = 0;
  const Runner all_budgets = [&] {
    return static_cast<double>(budgets =
                                   tradeoff(maze.grid, maze.trip, {.breaks = kUnlimited}).size());
  };
  const double time = race("tradeoff", {all_budgets}, 0, 0, 1)[0];
  print_row({"maze, all " + std::to_string(budgets) + " budgets", figure(time), "", "", ""});
}

}  // namespace gridroute::bench
