#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <set>

#include <gridroute/error.hpp>
#include "hunt/answers.hpp"
#include "hunt/diagnose/diagnose.hpp"
#include "hunt/excerpt.hpp"

namespace gridroute::hunt {
namespace {

constexpr int kTrialsForPattern = 5;

std::optional<std::int64_t> whole_number(std::string_view word) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc{} || end != word.data() + word.size() || number > INT64_MAX / 2 ||
      number < INT64_MIN / 2)
    return std::nullopt;
  return number;
}

/// The program's answer less the right one, where both have a route and differ in one number.
std::optional<std::int64_t> excess_of(const Problem& problem, std::size_t index,
                                      std::string_view got, std::string_view expected) {
  const std::string none = no_route_answer(problem, index);
  if (got == none || expected == none) return std::nullopt;
  const std::vector<std::string_view> given = words_of(got);
  const std::vector<std::string_view> right = words_of(expected);
  const auto [one, other] = std::mismatch(given.begin(), given.end(), right.begin(), right.end());
  if (given == right) return 0;
  if (given.size() != right.size() || !std::equal(one + 1, given.end(), other + 1))
    return std::nullopt;
  const std::optional<std::int64_t> number = whole_number(*one);
  const std::optional<std::int64_t> right_number = whole_number(*other);
  return number && right_number ? std::optional(*number - *right_number) : std::nullopt;
}

/// The number of answers in the record, if every one is off by `excess`; otherwise 0.
int answers_all_off_by(const Problem& problem, const std::vector<Trial>& record,
                       std::int64_t excess) {
  int count = 0;
  for (const Trial& trial : record) {
    const std::vector<std::string> got = answers_in(problem, trial.run.out);
    const std::vector<std::string> expected = answers_in(problem, trial.expected);
    for (std::size_t index = 0; index < std::min(got.size(), expected.size()); ++index) {
      const std::optional<std::int64_t> other =
          excess_of(problem, index, got[index], expected[index]);
      if (other && other != excess) return 0;
      count += other ? 1 : 0;
    }
  }
  return count;
}

std::string compare_answers(const Problem& problem, const Trial& failure,
                            const std::vector<Trial>& record) {
  const std::vector<std::string> all_got = answers_in(problem, failure.run.out);
  const std::vector<std::string> all_expected = answers_in(problem, failure.expected);
  if (all_got.empty()) return "The program printed nothing.";
  if (all_got.size() != all_expected.size()) {
    return fmt::format("The output has {} words or numbers, where the judge expects {}.",
                       words_of(failure.run.out).size(), words_of(failure.expected).size());
  }
  if (all_got == all_expected)
    return "The route that it prints is not legal, or not one of the best.";
  const std::size_t index = failing_case(problem, failure);
  const std::string& got = all_got[index];
  const std::string& expected = all_expected[index];
  const std::string none = no_route_answer(problem, index);
  if (got == none) return "The program missed a route: it says that there is none.";
  if (expected == none) return fmt::format("There is no route, so the judge expects {}.", expected);
  const std::optional<std::int64_t> excess = excess_of(problem, index, got, expected);
  if (!excess || excess == 0) {
    return !problem.answer          ? ""
           : whole_number(expected) ? "The output is not a number as the judge writes it."
                                    : "The output is not worded as the judge's is.";
  }

  const bool is_cost = answer_reads(problem, language::kCost);
  const char* const way = excess > 0 ? (is_cost ? "long" : "large") : is_cost ? "short" : "small";
  std::string text = std::abs(*excess) == 1
                         ? fmt::format("The answer is off by one: too {}.", way)
                         : fmt::format("The answer is too {} by {}.", way, std::abs(*excess));
  if (const int count = answers_all_off_by(problem, record, *excess); count >= kTrialsForPattern) {
    text += fmt::format(" So are all {} answers seen on small maps{}.", count,
                        problem.answer ? " with a route" : "");
  }
  return text;
}

}  // namespace

/// A right program may need much memory on a large map, as it may need much time.
std::string_view verdict_name(const Trial& failure) {
  const bool large = cells_of(failure.test) > kSmallCells;
  if (failure.fault == Fault::too_much_memory) return large ? "time_limit" : "crash";
  if (failure.fault == Fault::too_slow) return "time_limit";
  return failure.fault == Fault::crash ? "crash" : "wrong_answer";
}

std::string verdict_words(const Trial& failure, const Allowance& allowance) {
  switch (failure.fault) {
    case Fault::crash:
      return "crash, " + describe_crash(failure.run);
    case Fault::too_slow:
      return fmt::format("too slow: alone it {} {:.2f} s, and the limit is {:g} s",
                         failure.run.ending == Ending::out_of_time ? "was stopped after" : "took",
                         failure.run.seconds, allowance.seconds);
    case Fault::too_much_memory:
      return failure.run.ending == Ending::out_of_memory
                 ? fmt::format("too much memory, stopped past {} MiB", allowance.memory >> 20)
                 : "too much memory, " + describe_crash(failure.run);
    case Fault::extra_output:
      return "debug output beside the right answer";
    case Fault::flood:
      return "too much output";
    default:
      return "wrong answer";
  }
}

std::size_t failing_case(const Problem& problem, const Trial& failure) {
  const std::vector<std::string> got = answers_in(problem, failure.run.out);
  const std::vector<std::string> expected = answers_in(problem, failure.expected);
  const auto differs =
      std::mismatch(expected.begin(), expected.end(), got.begin(), got.end()).first;
  return std::min<std::size_t>(differs - expected.begin(),
                               std::min(expected.size(), failure.test.cases.size()) - 1);
}

std::string deafness(const Trial& failure, Jury& jury, Maker& maker) {
  constexpr int kProbes = 12;
  constexpr std::size_t kAnswersNeeded = 4;
  if (failure.fault != Fault::wrong_answer &&
      (failure.fault != Fault::crash || failure.run.read_input)) {
    return "";
  }
  std::set<std::string> answers{failure.expected};
  bool differs = false;
  const auto hear = [&](const Trial& trial) {
    answers.insert(trial.expected);
    differs |= trial.run.code != failure.run.code || !same_words(trial.run.out, failure.run.out);
    return !differs;
  };
  if (!std::all_of(jury.record().begin(), jury.record().end(), hear)) return "";
  std::vector<Test> probes;
  for (int side = 3; side < 3 + kProbes; ++side) {
    if (auto instance = maker.make(maker.random_recipe(side, side)))
      probes.push_back({{*instance}});
  }
  jury.hold(std::move(probes), {.hear = hear});
  if (differs || answers.size() < kAnswersNeeded) return "";
  if (!failure.run.read_input && jury.program().may_open_files()) {
    throw InputError(jury.program().name() +
                     " reads neither standard input nor any file that it "
                     "was given; name the file that it reads with --input-file PATH");
  }
  const char* const cause = failure.run.read_input ? ""
                            : jury.problem().judge.part != 0
                                ? " Have it read input.txt, its first argument or standard input."
                                : " It never reads standard input: look for a leftover freopen, "
                                  "or another file that it opens.";
  return fmt::format(
      "The program's output never depends on its input: it is the same on inputs with {} "
      "different right answers.{}",
      answers.size(), cause);
}

std::string symptoms(const Problem& problem, const Trial& failure,
                     const std::vector<Trial>& record) {
  std::string text;
  switch (failure.fault) {
    case Fault::extra_output:
      return "The right answer is there, but so is other output. Remove the debug output, or send "
             "it to standard error.";
    case Fault::flood:
      return fmt::format("The program was stopped after {} MiB of output.", kMaxOutputBytes >> 20);
    case Fault::too_slow:
    case Fault::too_much_memory:
      text = failure.fault == Fault::too_slow ? "The program is too slow on this input"
                                              : "The program takes too much memory on this input";
      return text + (cells_of(failure.test) > kSmallCells
                         ? "; its answers were right wherever it finished."
                         : ", which is small: a search that marks each state as it is queued "
                           "ends here at once.");
    case Fault::wrong_answer:
      text = compare_answers(problem, failure, record);
      break;
    default:
      break;
  }
  return text;
}

}  // namespace gridroute::hunt
