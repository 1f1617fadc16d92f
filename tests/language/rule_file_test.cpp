// A file's state and moves on a map: what they mean, and every kernel against the reference solver.
#include <gridroute/rule_file.hpp>

#include "core/scenario.hpp"
#include "support/expectations.hpp"

namespace gridroute::testing {
namespace {

/// The least cost on a map with / between its rows, where every letter but S and G is floor.
std::string cost(const std::string& declared, const std::string& rows, const Rules& rules = {},
                 const std::map<std::string, std::int64_t>& numbers = {}) {
  return outcome_of([&] {
    const std::string cells = replaced(rows, '/', "\n");
    std::string plain = cells;
    std::replace_if(
        plain.begin(), plain.end(), [](char cell) { return cell >= 'a'; }, '.');
    const Map map = parse_map(plain);
    const RuleFile file("format = 1\n" + declared);
    const auto route = solve(map, file.add_to(rules, map.grid, cells, numbers));
    return route ? std::to_string(std::lround(route->cost)) : "none";
  });
}

std::string moves(const std::string& tables) { return "move = [" + tables + "]\n"; }

TEST(RuleFiles, OfferTheirMovesAndNoOthers) {
  EXPECT_EQ(cost(moves("{by = 'step'}"), "S../..G"), "3");
  EXPECT_EQ(cost(moves("{by = 'king'}"), "S#./#.G"), "2");
  EXPECT_EQ(cost(moves("{by = 'knight'}"), "S##/##G"), "1");
  EXPECT_EQ(cost(moves("{by = 'knight'}"), "SG"), "none");
  EXPECT_EQ(cost(moves("{by = [[0, 3], [0, -1]]}"), "S#G."), "2");
  EXPECT_EQ(cost(moves("{by = 'jump', length = 2}"), "S#.#/####/###G"), "2");
}

TEST(RuleFiles, DashAnyLengthUpToTheirsAndSlideToTheEnd) {
  EXPECT_EQ(cost(moves("{by = 'dash', length = 3}"), "S......G."), "3");
  EXPECT_EQ(cost(moves("{by = 'dash'}"), "S......G."), "1");
  EXPECT_EQ(cost(moves("{by = 'dash'}"), "S.#G"), "none");
  EXPECT_EQ(cost(moves("{by = 'dash', length = 3, cost = 10, cost-per-cell = 1}"), "S...G"), "24");
  EXPECT_EQ(cost(moves("{by = 'dash', while = \"to != 'x'\"}"), "S.x.G"), "none");
  EXPECT_EQ(cost(moves("{by = 'slide'}"), "S.G."), "none");
  EXPECT_EQ(cost(moves("{by = 'slide'}"), "S.G#"), "1");
  EXPECT_EQ(cost(moves("{by = 'slide', while = \"from == 'i'\"}"), "Sii.iG."), "2");
}

TEST(RuleFiles, SetAllVariablesAtOnceAndKeepThemInRange) {
  EXPECT_EQ(cost("state = {a = {values = 2, start = 1, end = 0}, b = {values = 2, end = 1}}\n" +
                     moves("{by = 'step', set = {a = 'b', b = 'a'}}"),
                 "SG"),
            "1");
  const std::string fuel = "limits.F = [1, 9]\nstate.left = {values = [0, 'F'], start = 'F'}\n" +
                           moves("{by = 'step', set.left = \"to == 'p' ? F : left - 1\"}");
  EXPECT_EQ(cost(fuel, "S...G/##p##", {}, {{"F", 4}}), "4");
  EXPECT_EQ(cost(fuel, "S...G/##p##", {}, {{"F", 3}}), "6");
  EXPECT_EQ(cost(fuel, "S...G/##p##", {}, {{"F", 2}}), "none");
  EXPECT_EQ(cost(fuel, "SG"),
            "0:0 the file reads F; give it a value with the numbers of RuleFile::add_to");
  EXPECT_EQ(cost(fuel, "SG", {}, {{"f", 1}}), "0:0 the file reads no number 'f'; did you mean F?");
}

TEST(RuleFiles, CombineWithTheBuiltInRules) {
  const std::string dear_jumps = moves("{by = 'step'}, {by = [[0, 2]], cost = 7}");
  EXPECT_EQ(cost(dear_jumps, "S#.9G"), "14");
  EXPECT_EQ(cost(dear_jumps, "S#.2G", {.step_cost = 2}), "13");
  EXPECT_EQ(cost(dear_jumps, "S#.2G", {.breaks = 1}), "5");
  EXPECT_EQ(cost(moves("{by = 'step', when = '!wall || dr == 0'}"), "S./#./G.", {.breaks = 1}),
            "4");
  EXPECT_EQ(cost(moves("{by = 'step', cost = 'dr ? 2 : 3'}"), "S./.G", {.turn_cost = 100}), "105");
}

TEST(RuleFiles, BringTheirOwnRulesUnlessTheCallerSetsThem) {
  EXPECT_EQ(cost("rules = {breaks = 1, step-cost = 3}", "S#G"), "6");
  EXPECT_EQ(cost("rules = {breaks = 1, step-cost = 3}", "S#G", {.step_cost = 2}), "4");
  EXPECT_TRUE(cost("cells.opens = '0-9'", "1234").ends_with("Grid::set_times"));
}

TEST(RuleFiles, SeeCostsWhereThereAreNoCharacters) {
  const Grid grid = Grid::from_costs(1, 3, std::array{1.0, 12.5, 300.0});
  const RuleFile file("format = 1\n" + moves("{by = 'step', cost = 'abs(to - from)'}"));
  EXPECT_EQ(Solver().least_cost(grid, {.goals = {{0, 2}}}, file.add_to({}, grid)), 299);
}

TEST(RuleFiles, SlideUpToABlockedCell) {
  const Grid grid(1, 5);
  const Rules rules = RuleFile("format = 1\n" + moves("{by = 'slide'}")).add_to({}, grid);
  EXPECT_EQ(Solver().least_cost(grid, {.goals = {{0, 2}}, .blocked = {{0, 3}}}, rules), 1);
}

TEST(RuleFiles, CanBeCancelledWhileTheyAreCompiled) {
  const RuleFile file("format = 1\nstate.a.values = 100000\n" +
                      moves("{by = 'step', set.a = 'a + 1'}"));
  const Grid grid(3, 3);
  int looks = 0;
  const std::function<bool()> soon = [&] { return ++looks > 2; };
  EXPECT_THROW(static_cast<void>(file.add_to({}, grid, {}, {}, {.should_stop = &soon})), Stopped);
  looks = 0;
  Solver solver({.max_memory = 8 << 20, .should_stop = &soon});
  EXPECT_THROW(static_cast<void>(
                   solver.field(grid, {.goals = {{}}}, file.add_to({}, grid), {.backward = true})),
               Stopped);
}

TEST(RuleFiles, RefuseWhatMakesNoSenseOnThisMap) {
  const std::string step = moves("{by = 'step'}");
  expect_outcomes(
      [](const std::string& declared) { return cost(declared, "S.G"); },
      {{"", "1:1 the file declares nothing; add a move under [[move]]"},
       {moves("{by = 'step', cost = 'dc'}"),
        "0:0 'dc', at line 2, column 31 of the problem file, comes to -1, and a cost is 0 to*"},
       {"state.a = {values = 2, start = 'W'}\n" + step,
        "0:0 'W', at line 2, column 33 of the problem file, comes to 3, and a is 0 to 1"},
       {"state.a.values = 0\n" + step,
        "0:0 '0', at line 2, column 18 of the problem file, leaves*"},
       {"state = {a.values = 5000, b.values = 5000}\n" + step,
        "limit: the state has more than 16777216 values; use fewer variables, or smaller ones"},
       {"state.a.values = [-9223372036854775807, 9223372036854775807]\n" + step, "limit: the*"}});
  const RuleFile file("format = 1\n" + moves("{by = 'step', when = 'to'}"));
  EXPECT_THROW(static_cast<void>(file.add_to({}, Grid(2, 2), "...")), InputError);
}

const char* one_of(Dice& dice, std::initializer_list<const char*> choices) {
  return choices.begin()[dice.between(0, static_cast<int>(choices.size()) - 1)];
}

/// Its variable is by turns a budget, a fuel, a clock, and something that only resembles those, so
/// that dominance is both found and rightly refused.
std::string random_file(Dice& dice) {
  std::string text = "format = 1\nstate.a = {values = " + std::to_string(dice.among({1, 2, 3, 9})) +
                     one_of(dice, {"", "", "", ", end = 0"}) + "}\n";
  const bool has_two = dice.percent(25);
  if (has_two) text += "state.b = {values = [1, 2], start = 2}\n";
  const std::string change =
      one_of(dice, {"a + 1", "a + (to == 1)", "to == 2 ? 0 : a + 1", "max(a + to % 3 - 1, 0)",
                    "(a + 1) % 2", "to == 2 ? 8 : max(a - 1, 0)", "a + wall", "a == 1 ? a : a + 1",
                    "way % 2"});
  for (int count = dice.between(1, 2), index = 0; index < count; ++index) {
    const std::string by =
        index == 0 && dice.percent(50)
            ? "'step'"
            : one_of(dice,
                     {"'king'", "'knight'", "'wait'", "'turn'", "'dash'", "'dash'\nlength = 2",
                      "'dash'\nlength = 10", "'slide'", "'slide'\nwhile = 'from != 1'",
                      "'slide'\nwhile = 'to >= from'", "'jump'\nlength = 2", "[[0, 3], [1, -1]]"});
    text += "[[move]]\nby = " + by + "\n";
    if (dice.percent(70)) text += "set.a = '" + change + "'\n";
    if (has_two && dice.percent(70)) text += "set.b = 'to == 0 ? 3 - b : b'\n";
    text += one_of(dice, {"", "", "", "when = 'to <= from + 1'\n", "when = 'a != 1 || dr == 0'\n",
                          "when = 'a > 0 || to != 1'\n", "when = '!wall'\n"});
    text += one_of(dice, {"", "", "", "cost = 0\n", "cost = 3\n", "cost = 'a + 1'\n",
                          "cost = '9 - a'\n", "cost = 'a + 0.25'\n", "cost = 'abs(to - from)'\n"});
    if ((by.starts_with("'dash") || by.starts_with("'slide")) && dice.percent(30)) {
      text += "cost-per-cell = 1\n";
    }
  }
  return text + one_of(dice, {"", "", "[[move]]\nby = 'portal'\ncost = 'a'\nset.a = 0\n"});
}

TEST(RuleFiles, RunOnEveryKernelAsOnTheReferenceSolver) {
  Dice dice(1);
  int found = 0;
  int with_levels = 0;
  int with_budgets = 0;
  int consulted = 0;
  int priced_by_rows = 0;
  const int total = scaled(250);
  for (int index = 0; index < total && !HasFailure(); ++index) {
    const bool is_long = dice.percent(25);
    Scenario scenario = random_mix(dice, false, is_long ? 4 : 6, is_long ? 36 : 7);
    auto& [grid, trip, rules] = scenario;
    if (trip.targets.size() > 2) trip.targets.resize(2);
    if (dice.percent(60)) rules = {};
    if (dice.percent(50)) scenario = with_extras(dice, std::move(scenario));
    const bool has_many_sorts = is_long && grid.rows() * grid.cols() > 66;
    std::string text = random_file(dice);
    if (has_many_sorts) {
      text += "[[move]]\nby = 'king'\n";
      text += one_of(dice, {"cost = 'abs(to - from) + a'\n", "when = 'to <= from + 20'\n",
                            "set.a = 'to > from ? 0 : a'\n"});
    }
    if (text.find("'step'") == std::string::npos) {
      rules.turn_cost = 0;
      rules.no_reverse = false;
      rules.min_run = 1;
      rules.max_run = kUnlimited;
    }
    if (rules.diagonal != Diagonal::none) rules.diagonal = Diagonal::uniform;
    rules.step_cost = std::round(rules.step_cost);
    if (rules.breaks != kUnlimited) rules.breaks = std::min<std::int64_t>(rules.breaks, 2);
    rules.average_costs = false;
    rules.custom.clear();
    const auto has = [&](const char* word) { return text.find(word) != std::string::npos; };
    if (rules.shape != CellShape::square &&
        (has("king") || has("knight") || has("jump") || has("by = [[")))
      continue;
    std::string cells;
    for (int cell = 0; cell < grid.rows() * grid.cols(); ++cell) {
      cells += static_cast<char>(has_many_sorts ? '0' + cell * 31 % 75 : dice.between('0', '2'));
    }
    SCOPED_TRACE(text + cells);
    const std::string refusal = outcome_of([&] {
      scenario.rules = RuleFile(text).add_to(scenario.rules, scenario.grid, cells);
      return "";
    });
    ASSERT_EQ(refusal, "");
    found += expect_kernels_agree(scenario);
    with_levels += rules.custom[0]->levels() > 1 && !rules.custom[0]->lower_mode_is_better();
    with_budgets += rules.custom[0]->lower_mode_is_better();
    priced_by_rows += rules.custom[0]->row_pricing() != nullptr;
    consulted += !rules.custom[0]->is_the_same_everywhere();
  }
  if (total < 150 || HasFailure()) return;
  EXPECT_GT(found, total / 5);
  EXPECT_GT(std::min({with_levels, with_budgets, consulted, priced_by_rows}), 0);
}

}  // namespace
}  // namespace gridroute::testing
