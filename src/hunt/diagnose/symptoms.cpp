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

std::optional<std::int64_t> whole_number(std::string_view word) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc{} || end != word.data() + word.size() || number > INT64_MAX / 2 ||
      number < INT64_MIN / 2)
    return std::nullopt;
  return number;
}

std::string compare_answers(const Problem& problem, const Trial& failure) {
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
  const std::optional<double> excess = excess_of(problem, failure);
  if (!excess || excess == 0) {
    return !problem.answer          ? ""
           : whole_number(expected) ? "The output is not a number as the judge writes it."
                                    : "The output is not worded as the judge's is.";
  }

  const bool is_cost = answer_reads(problem, language::kCost);
  const char* const way = excess > 0 ? (is_cost ? "long" : "large") : is_cost ? "short" : "small";
  return std::abs(*excess) == 1
             ? fmt::format("The answer is off by one: too {}.", way)
             : fmt::format("The answer is too {} by {:.0f}.", way, std::abs(*excess));
}

}  // namespace

std::optional<double> excess_of(const Problem& problem, const Trial& failure) {
  const std::vector<std::string> got = answers_in(problem, failure.run.out);
  const std::vector<std::string> expected = answers_in(problem, failure.expected);
  if (failure.fault != Fault::wrong_answer || got.size() != expected.size() || got == expected)
    return std::nullopt;
  const std::size_t index = failing_case(problem, failure);
  if (got[index] == no_route_answer(problem, index)) return kInfinity;
  if (expected[index] == no_route_answer(problem, index)) return -kInfinity;
  const std::vector<std::string_view> given = words_of(got[index]);
  const std::vector<std::string_view> right = words_of(expected[index]);
  const auto [one, other] = std::ranges::mismatch(given, right);
  if (given == right || given.size() != right.size() ||
      !std::equal(one + 1, given.end(), other + 1))
    return std::nullopt;
  const std::optional<std::int64_t> number = whole_number(*one);
  const std::optional<std::int64_t> right_number = whole_number(*other);
  return number && right_number ? std::optional<double>(*number - *right_number) : std::nullopt;
}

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
  jury.hold(plain_maps(maker, 12, 3, 15), {.hear = hear});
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

std::string symptoms(const Problem& problem, const Trial& failure) {
  switch (failure.fault) {
    case Fault::extra_output:
      return "The right answer is there, but so is other output. Remove the debug output, or send "
             "it to standard error.";
    case Fault::flood:
      return fmt::format("The program was stopped after {} MiB of output.", kMaxOutputBytes >> 20);
    case Fault::too_slow:
    case Fault::too_much_memory:
      return "The program's answers were right wherever it finished.";
    case Fault::wrong_answer:
      return compare_answers(problem, failure);
    default:
      return "";
  }
}

}  // namespace gridroute::hunt
