#include <algorithm>
#include <set>

#include <gtest/gtest.h>

#include <gridroute/gridroute.hpp>

#include "core/options.hpp"

namespace gridroute::testing {
namespace {

Spelling shouting() {
  return {[](const Mention& mention) {
            return mention.lead.empty() ? "<" + std::string(mention.option) + ">" : "";
          },
          [](Cell cell) { return std::to_string(cell.col) + "/" + std::to_string(cell.row); }, "x"};
}

template <typename Call>
Error error_of(const Call& call) {
  try {
    call();
  } catch (const Error& error) {
    return error;
  }
  return Error("nothing was thrown");
}

TEST(Messages, AnErrorKeepsItsOptionsAndCellsApart) {
  const Map map{Grid(2, 5), {.goals = {{3, 1}}}};
  const Error off_map = error_of([&] { return solve(map); });
  EXPECT_STREQ(off_map.what(),
               "the goal 3,1 is off the map, whose cells are 0,0 to 1,4; the row comes first, and "
               "with the two swapped, 1,3 is on it");
  EXPECT_EQ(off_map.message().text(shouting()),
            "the goal 1/3 is off the map, whose cells are 0/0 to 4/1; x comes first, and with the "
            "two swapped, 3/1 is on it");

  const Error runs = error_of([&] { return solve(map, {.max_run = 2, .min_run = 3}); });
  EXPECT_STREQ(runs.what(), "Rules::min_run 3 is more than Rules::max_run 2");
  const auto& first = std::get<Mention>(runs.message().parts()[0]);
  EXPECT_EQ(first.option, "min-run");
  EXPECT_EQ(first.values, std::vector<std::string>{"3"});
}

TEST(Messages, AdviceGoesWithItsOption) {
  Error error = error_of([] { return parse_map("..\n.G"); });
  EXPECT_STREQ(error.cause(), "the map has no start; mark one with S or give Marks::from");
  error.add_source("a 1,2.txt");
  EXPECT_EQ(error.full_message().text(shouting()),
            "a 1,2.txt: line 1, column 1: the map has no start; mark one with S");
  EXPECT_EQ(error.what(), error.full_message().text());
}

TEST(Messages, AVerdictHasItsReasonAsData) {
  const Map map = parse_map("S#G");
  const Verdict verdict = check_route(map.grid, map.trip, {}, std::vector<Cell>{{0, 0}, {0, 1}});
  EXPECT_EQ(verdict.reason, verdict.message.text());
  EXPECT_EQ(verdict.message.text(shouting()),
            "the step from 0/0 to 1/0 enters a wall with no break left (<breaks>)");
}

TEST(Options, EachFieldOfTheRulesHasOneRow) {
  // A new field does not compile here until it is counted.
  [[maybe_unused]] const auto [a, b, c, d, e, f, g, h, i, custom, j, k, l, m, n, o, p, q, r, s, t,
                               u] = Rules{};
  EXPECT_EQ(std::ranges::count_if(core::kOptions, &core::Option::is_rule), 21);
  std::set<std::string_view> names;
  for (const core::Option& option : core::kOptions) {
    EXPECT_TRUE(names.insert(option.name).second) << option.name;
    if (!option.is_rule()) continue;
    Rules rules;
    option.set(rules, option.get({}) == 1 ? 2 : 1);
    for (const core::Option& other : core::kOptions) {
      if (!other.is_rule()) continue;
      EXPECT_EQ(core::RuleChanges(rules).has(other), &other == &option) << other.name;
    }
  }
}

TEST(Options, TheLibraryHoldsEachNumberToItsRange) {
  for (const core::Option& option : core::kOptions) {
    if (!option.is_rule() || !option.is_number()) continue;
    Rules rules;
    option.set(rules, option.least - 2);
    EXPECT_TRUE(std::string_view(error_of([&] { return solve(parse_map("SG"), rules); }).what())
                    .starts_with("Rules::" + option.keyword() + " must be"))
        << option.name;
  }
}

}  // namespace
}  // namespace gridroute::testing
