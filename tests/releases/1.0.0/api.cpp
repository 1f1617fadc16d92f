// A user's program for release 1.0.0, which uses the names that its docs show. Frozen: see
// ../README.md.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <gridroute/gridroute.hpp>

namespace {

namespace gr = gridroute;
using Cells = std::vector<gr::Cell>;

int failures = 0;

void expect(bool holds, int line) {
  if (holds) return;
  ++failures;
  std::cerr << "api.cpp:" << line << ": a promise of release 1.0.0 is broken\n";
}

#define EXPECT(...) expect(__VA_ARGS__, __LINE__)

template <class Error, class Call>
bool throws(Call call) {
  try {
    static_cast<void>(call());
  } catch (const Error&) {
    return true;
  }
  return false;
}

template <class T>
T present(std::optional<T> value) {
  if (!value) throw std::runtime_error("a route is missing");
  return *std::move(value);
}

static_assert(std::is_convertible_v<gr::Error*, std::runtime_error*>);
static_assert(std::is_convertible_v<gr::InputError*, gr::Error*>);
static_assert(std::is_convertible_v<gr::LimitError*, gr::Error*>);
static_assert(std::has_virtual_destructor_v<gr::CustomRule>);
static_assert(std::is_nothrow_move_constructible_v<gr::Solver>);
static_assert(std::is_nothrow_move_assignable_v<gr::Solver>);

/// Overrides only what it must: no step goes up.
class NeverUp : public gr::CustomRule {
 public:
  [[nodiscard]] std::string name() const override { return "never up"; }
  [[nodiscard]] std::optional<gr::Effect> apply(int mode, const gr::Step& step) const override {
    if (step.to.row < step.from.row) return std::nullopt;
    return gr::Effect{mode};
  }
};

/// Overrides everything: one jump of two columns, for 3 more, and a toll of 10 on each break.
class OneJump : public gr::CustomRule {
 public:
  [[nodiscard]] std::string name() const override { return "one jump"; }
  [[nodiscard]] int modes() const override { return 2; }
  [[nodiscard]] std::vector<gr::Move> moves() const override { return {{0, 2}}; }
  [[nodiscard]] std::optional<gr::Effect> apply(int mode, const gr::Step& step) const override {
    const std::int64_t toll = step.breaks_wall ? 10 : 0;
    if (!step.own_move) return gr::Effect{mode, toll};
    if (mode == 1) return std::nullopt;
    return gr::Effect{1, toll + 3};
  }
  [[nodiscard]] bool lower_mode_is_better() const override { return true; }
  [[nodiscard]] std::string describe(int mode) const override {
    return mode == 0 ? "fresh" : "spent";
  }
};

/// Walls break only on even steps, and the walker may wait.
class EvenBreaks : public gr::CustomRule {
 public:
  [[nodiscard]] std::string name() const override { return "even breaks"; }
  [[nodiscard]] int modes() const override { return 2; }
  [[nodiscard]] std::vector<gr::Move> moves() const override { return {gr::Move{}}; }
  [[nodiscard]] std::optional<gr::Effect> apply(int mode, const gr::Step& step) const override {
    if (step.breaks_wall && mode == 0) return std::nullopt;
    return gr::Effect{.mode = 1 - mode};
  }
};

/// Whether the search, the search for the cost alone and the checker all arrive at `cost`.
bool costs(double cost, const gr::Map& map, const gr::Rules& rules = {}) {
  const auto route = gr::solve(map, rules);
  if (!route) return false;
  const gr::Verdict verdict = gr::check_route(map.grid, map.trip, rules, route->path);
  const auto is_cost = [&](double found) { return std::abs(found - cost) <= 1e-8 * cost; };
  return is_cost(route->cost) && is_cost(gr::least_cost(map, rules).value_or(-1)) &&
         verdict.legal && is_cost(verdict.cost) && verdict.breaks == std::ssize(route->breaks);
}

bool costs(double cost, std::string_view text, const gr::Rules& rules = {}) {
  return costs(cost, gr::parse_map(text), rules);
}

void grids() {
  gr::Grid grid(2, 3);
  const gr::Grid& view = grid;
  const gr::Cell cell{1, 2};
  EXPECT(gr::to_string(cell) == "1,2" && to_string(cell) == "1,2");
  EXPECT(view.rows() == 2 && view.cols() == 3);
  EXPECT(view.contains(cell) && !view.contains({2, 1}) && !view.contains({0, -1}));
  EXPECT(view.terrain(cell) == gr::Terrain::open && view.cost(cell) == 1);
  EXPECT(!view.key(cell) && !view.door(cell));

  for (const int cost : {0, 7, 255}) {
    grid.set_open(cell, cost);
    EXPECT(view.terrain(cell) == gr::Terrain::open && view.cost(cell) == cost);
  }
  grid.set_wall(cell);
  EXPECT(view.terrain(cell) == gr::Terrain::wall && view.cost(cell) == 1);
  grid.set_solid(cell);
  EXPECT(view.terrain(cell) == gr::Terrain::solid);
  grid.set_key(cell, 31);
  EXPECT(view.terrain(cell) == gr::Terrain::open && view.key(cell) == 31 && !view.door(cell));
  grid.set_door(cell, 0);
  EXPECT(view.terrain(cell) == gr::Terrain::door && view.door(cell) == 0 && !view.key(cell));

  gr::Grid copy = grid;
  grid.set_open(cell);
  EXPECT(view.terrain(cell) == gr::Terrain::open && view.cost(cell) == 1 && !view.door(cell));
  EXPECT(copy.terrain(cell) == gr::Terrain::door);
  copy = grid;
  EXPECT(copy.terrain(cell) == gr::Terrain::open);

  EXPECT(throws<gr::InputError>([] { return gr::Grid(0, 1); }));
  EXPECT(throws<gr::InputError>([&] { return view.terrain({2, 0}); }));
  EXPECT(throws<gr::InputError>([&] { grid.set_open(cell, -1); }));
}

void text_maps() {
  const gr::Map map = gr::parse_map("S.7#\r\nXCGE\r\n");
  EXPECT(map.grid.rows() == 2 && map.grid.cols() == 4 && map.grid.cost({0, 2}) == 7);
  EXPECT(map.grid.terrain({0, 3}) == gr::Terrain::wall);
  EXPECT(map.grid.terrain({1, 0}) == gr::Terrain::solid);
  EXPECT(map.trip.start == gr::Cell{0, 0} && map.trip.targets == Cells{{1, 1}});
  EXPECT(std::ranges::is_permutation(map.trip.goals, Cells{{1, 2}, {1, 3}}));

  const gr::Map bits = gr::parse_map("010\n000");
  EXPECT(bits.grid.terrain({0, 1}) == gr::Terrain::wall && bits.trip.goals == Cells{{1, 2}});

  gr::Legend legend = gr::Legend::blank();
  legend.add(gr::Kind::open, "_").add(gr::Kind::cost, "0-9").add(gr::Kind::wall, "S");
  legend.add(gr::Kind::solid, "~").add(gr::Kind::start, "@").add(gr::Kind::goal, "$");
  legend.add(gr::Kind::key, "a-b").add(gr::Kind::door, "AB").add(gr::Kind::target, "b");
  const gr::Map own = gr::parse_map("b_@B05$\nS~aA~~~", legend);
  EXPECT(own.grid.terrain({1, 0}) == gr::Terrain::wall);
  EXPECT(own.grid.terrain({1, 1}) == gr::Terrain::solid);
  EXPECT(own.grid.key({1, 2}) == 0 && own.grid.door({1, 3}) == 0);
  EXPECT(own.grid.key({0, 0}) == 1 && own.grid.door({0, 3}) == 1);
  EXPECT(own.trip.targets == Cells{{0, 0}} && costs(11, own));
  EXPECT(throws<gr::InputError>([&] { return gr::parse_map("@.$", legend); }));
  EXPECT(costs(2, gr::parse_map("S_G", gr::Legend().add(gr::Kind::open, "_"))));

  const gr::Marks marks{.from = gr::Cell{0, 1}, .to = {{0, 0}}, .visit = {{0, 3}}};
  EXPECT(costs(5, gr::parse_map("S.C.G", {}, marks)));
  EXPECT(costs(4, gr::parse_map("S.C.G", {}, {.return_to_start = true})));
}

void built_in_rules() {
  constexpr std::string_view kPlateau = "S##G\n.##.\n....";
  constexpr std::string_view kField = "S...\n...G";
  EXPECT(costs(7, kPlateau));
  EXPECT(costs(3, kPlateau, {.breaks = 2}));
  EXPECT(costs(5, kPlateau, {.breaks = gr::kUnlimited, .break_cost = 1}));
  EXPECT(costs(21, kPlateau, {.step_cost = 3}));
  EXPECT(costs(27, kPlateau, {.turn_cost = 10}));
  EXPECT(costs(37, kPlateau, {.facing = gr::Direction::right, .turn_cost = 10}));
  EXPECT(costs(6, kField, {.max_run = 1}));
  EXPECT(costs(5, "SG..", {.min_run = 2}));
  EXPECT(costs(3, "SG\n..", {.no_reverse = true, .facing = gr::Direction::left}));
  EXPECT(costs(3, kField, {.diagonal = gr::Diagonal::uniform}));
  EXPECT(costs(2 + std::sqrt(2.0), kField, {.diagonal = gr::Diagonal::octile}));
  EXPECT(throws<gr::InputError>([&] { return gr::solve(gr::parse_map(kField), {.breaks = -1}); }));
}

void custom_rules() {
  const auto never_up = std::make_shared<const NeverUp>();
  const gr::CustomRule& plain = *never_up;
  EXPECT(plain.name() == "never up" && plain.modes() == 1 && plain.moves().empty());
  EXPECT(!plain.lower_mode_is_better() && plain.describe(3) == "3");
  EXPECT(!plain.apply(0, {.from = {1, 0}, .to = {0, 0}}));
  EXPECT(costs(10, "S9G\n...", {.custom = {never_up}}));

  const auto jump = std::make_shared<OneJump>();
  EXPECT(costs(4, "SXG", {.custom = {jump}}));
  EXPECT(costs(16, "SX.#G", {.breaks = 1, .custom = {never_up, jump}}));
  EXPECT(!gr::solve(gr::parse_map("SX.XG"), {.custom = {jump}}));
  EXPECT(costs(3, "S#G", {.breaks = 1, .custom = {std::make_shared<EvenBreaks>()}}));
}

void solving() {
  const gr::Map map = gr::parse_map("SC#CG");
  const gr::Route route = present(gr::solve(map, {.breaks = 1}));
  EXPECT(route.cost == 4 && route.path == Cells{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}});
  EXPECT(route.breaks == Cells{{0, 2}} && route.visits == Cells{{0, 1}, {0, 3}});
  EXPECT(!gr::solve(map) && !gr::least_cost(map));
  EXPECT(present(gr::solve(gr::parse_map("S#\n.G"), {.breaks = 1})).breaks.empty());

  gr::Solver solver;
  EXPECT(!solver.solve(map.grid, map.trip) && !solver.least_cost(map.grid, map.trip));
  EXPECT(throws<gr::InputError>([&] { return solver.solve(map.grid, {.goals = {{9, 9}}}); }));
  gr::Solver moved(std::move(solver));
  EXPECT(present(moved.solve(map.grid, map.trip, {.breaks = 1})).path == route.path);
  solver = std::move(moved);
  EXPECT(solver.least_cost(map.grid, map.trip, {.breaks = 1}) == 4.0);
  const gr::Stats& stats = std::as_const(solver).stats();
  EXPECT(!stats.kernel.empty() && !stats.instruction_set.empty() && stats.seconds >= 0);

  const std::string_view release = gr::version();
  EXPECT(std::ranges::count(release, '.') == 2);
}

void memory_limits() {
  // Large enough that no search can do without memory.
  gr::Map map{gr::Grid(100, 100), {.goals = {{99, 99}}}};
  for (int row = 0; row < 100; ++row) map.grid.set_wall({row, 50});
  const gr::Rules rules{.breaks = 1, .turn_cost = 1};
  const gr::Limits none{.max_memory = 1};
  EXPECT(throws<gr::LimitError>([&] { return gr::Solver(none).solve(map.grid, map.trip, rules); }));
  EXPECT(throws<gr::LimitError>([&] { return gr::tradeoff(map.grid, map.trip, rules, none); }));
  gr::Solver roomy({.max_memory = 1 << 30});
  EXPECT(roomy.least_cost(map.grid, map.trip, rules) == 199.0);
}

void checking() {
  const gr::Map map = gr::parse_map("S#3G");
  const std::array<gr::Cell, 4> cells{{{0, 0}, {0, 1}, {0, 2}, {0, 3}}};
  const std::span<const gr::Cell> path = cells;
  const gr::Rules rules{.breaks = 1};

  const gr::Verdict legal = gr::check_route(map.grid, map.trip, rules, cells);
  EXPECT(legal.legal && legal.cost == 5 && legal.breaks == 1);
  const gr::Verdict blocked = gr::check_route(map.grid, map.trip, {}, path);
  EXPECT(!blocked.legal && blocked.step == 1 && !blocked.reason.empty());
  const gr::Verdict astray = gr::check_route(map.grid, map.trip, rules, path.last(2));
  EXPECT(!astray.legal && astray.step == 0);
  const gr::Verdict cut = gr::check_route(map.grid, map.trip, rules, path.first(3));
  EXPECT(!cut.legal && cut.step == 3 && cut.cost == 4 && cut.breaks == 1);
}

void explaining() {
  const gr::Map map = gr::parse_map("S#.#G\n.#...");
  const gr::Limits limits{.max_memory = 1 << 30};
  const std::string hint = gr::explain_no_route(map.grid, map.trip, {});
  EXPECT(!hint.empty() && !gr::explain_no_route(map.grid, map.trip, {}, limits).empty());

  const std::vector<gr::Budget> budgets = gr::tradeoff(map.grid, map.trip, {.breaks = 9});
  EXPECT(budgets.size() == 3 && budgets.at(0).breaks == 0 && !budgets.at(0).route);
  EXPECT(budgets.at(1).breaks == 1 && present(budgets.at(1).route).cost == 6);
  EXPECT(budgets.at(2).breaks == 2 && present(budgets.at(2).route).cost == 4);
  EXPECT(gr::tradeoff(map.grid, map.trip, {.breaks = 1}, limits).size() == 2);
}

void errors() {
  gr::Place fault;
  try {
    static_cast<void>(gr::parse_map("...\n..?\n...", gr::Legend::blank().add(gr::Kind::open, ".")));
  } catch (const gr::InputError& error) {
    fault = error.place();
  }
  EXPECT(fault.line == 2 && fault.column == 3);
}

}  // namespace

int main() {
  try {
    for (const auto part : {grids, text_maps, built_in_rules, custom_rules, solving, memory_limits,
                            checking, explaining, errors}) {
      part();
    }
  } catch (const std::exception& error) {
    std::cerr << "api.cpp: unexpected error: " << error.what() << '\n';
    return 1;
  }
  return failures == 0 ? 0 : 1;
}
