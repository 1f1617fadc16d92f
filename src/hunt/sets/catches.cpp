// Which test of a set catches which mistake, or which wrong program.
#include <algorithm>
#include <bitset>
#include <map>

#include <gridroute/error.hpp>

#include "hunt/judge/jury.hpp"
#include "hunt/model/mistakes.hpp"
#include "hunt/sets/test_set.hpp"
#include "text/json.hpp"

namespace gridroute::hunt {
namespace {

constexpr int kMostCellsSimulated = 120;
constexpr int kMostExhaustions = 10;

using FailingHabits = std::bitset<Habits::kSample>;

/// For each mistake, the habits under which it fails the test.
std::vector<FailingHabits> failures_on(const Problem& problem, const Test& test,
                                       const Mistakes& mistakes, Workshop& workshop) {
  std::vector<FailingHabits> failures(mistakes.size());
  for (const Instance& instance : test.cases) {
    if (cells_of(instance) > kMostCellsSimulated) continue;
    const std::unique_ptr<Model> model = Model::of(problem, instance, workshop);
    for (std::size_t index = 0; model && index < mistakes.size(); ++index) {
      const Mistake& mistake = *mistakes[index];
      for (int habit = 0; habit < mistake.habits(Habits::kSample); ++habit) {
        if (mistake.attempt(*model, habit).figure == model->figure()) continue;
        mistake.has_habits ? failures[index].set(habit) : failures[index].set();
      }
    }
  }
  return failures;
}

}  // namespace

std::vector<Catch> catches_of(const Problem& problem, const std::vector<NamedTest>& tests) {
  const Mistakes mistakes = mistakes_for(problem);
  Workshop workshop;
  std::vector<std::vector<FailingHabits>> failures;
  failures.reserve(tests.size());
  for (const NamedTest& named : tests)
    failures.push_back(failures_on(problem, named.test, mistakes, workshop));

  // Forms of one mistake share an id, and the set is as strong as it is against the most elusive.
  std::vector<Catch> catches;
  for (std::size_t index = 0; index < mistakes.size(); ++index) {
    if (catches.empty() || catches.back().mistake != mistakes[index]->id) {
      catches.push_back({mistakes[index]->id, static_cast<int>(tests.size())});
      for (std::size_t test = 0; test < tests.size(); ++test) catches.back().sure.push_back(test);
    }
    Catch& entry = catches.back();
    std::erase_if(entry.sure, [&](std::size_t test) { return !failures[test][index].all(); });
    for (int habit = 0; habit < Habits::kSample; ++habit) {
      const auto fails = [&](const std::vector<FailingHabits>& test) { return test[index][habit]; };
      entry.tests = std::min(
          entry.tests, static_cast<int>(std::count_if(failures.begin(), failures.end(), fails)));
    }
  }
  return catches;
}

Score score_program(const Problem& problem, const std::vector<NamedTest>& tests, Program& program,
                    Runner& runner, const Allowance& allowance) {
  Score score;
  for (int exhaustions = 0; score.tried < tests.size() && exhaustions < kMostExhaustions;
       ++score.tried) {
    const NamedTest& named = tests[score.tried];
    const Trial trial = hold_trial(problem, program, named.test, named.expected, runner, allowance);
    if (const std::optional<std::string> cause = failure_to_start(trial.run)) {
      throw InputError("cannot start " + program.name() + ": " + *cause);
    }
    if (trial.fault != Fault::none) score.failed.push_back(score.tried);
    exhaustions += is_exhaustion(trial.fault) ? 1 : 0;
  }
  return score;
}

std::string manifest_of(const Problem& problem, std::uint64_t seed,
                        const std::vector<NamedTest>& tests, const std::vector<Catch>& catches,
                        const std::vector<Score>& scores) {
  std::map<std::size_t, std::vector<std::string>> mistakes;
  std::map<std::size_t, std::vector<std::string>> programs;
  for (const Catch& entry : catches) {
    for (const std::size_t test : entry.sure) mistakes[test].push_back(entry.mistake);
  }
  for (const Score& score : scores) {
    for (const std::size_t test : score.failed) programs[test].push_back(score.command);
  }
  const auto describe = [&](const NamedTest& named) {
    const auto test = static_cast<std::size_t>(&named - tests.data());
    return '\n' + text::JsonObject()
                      .text("name", named.name)
                      .boolean("sample", named.is_sample)
                      .integer("cells", cells_of(named.test))
                      .raw("mistakes", text::json_array(mistakes[test], text::json_string))
                      .raw("programs", text::json_array(programs[test], text::json_string))
                      .close();
  };
  return text::JsonObject()
             .integer("format", 1)
             .text("problem", problem.id)
             .integer("seed", static_cast<std::int64_t>(seed))
             .raw("tests", text::json_array(tests, describe))
             .close() +
         '\n';
}

}  // namespace gridroute::hunt
