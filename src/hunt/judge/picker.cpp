#include "hunt/judge/picker.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <regex>
#include <vector>

#include <gridroute/error.hpp>

#include "hunt/compile/function.hpp"
#include "hunt/excerpt.hpp"
#include "hunt/judge/judge.hpp"

namespace gridroute::hunt {
namespace {

/// A regular expression needs stack for every character, and no answer is on a longer line.
constexpr std::size_t kLongestLine = 500;

using Numbers = std::vector<std::string>;

std::vector<std::string> short_lines(std::string_view output) {
  std::vector<std::string> lines;
  for (const std::string_view line : lines_of(output))
    lines.emplace_back(line.substr(0, kLongestLine));
  return lines;
}

std::vector<std::smatch> matches_in(const std::string& line, const std::regex& pattern) {
  return {std::sregex_iterator(line.begin(), line.end(), pattern), {}};
}

[[noreturn]] void refuse_to_guess(const std::string& cause, std::string_view output) {
  throw InputError(cause + " in this output:\n" + abridged(output, 12, 100));
}

}  // namespace

struct Picker::Patterns {
  std::optional<std::regex> own{};
  /// Colours, timings and dates.
  std::regex noise{R"(\x1B\[[\d;]*m|(?:day|aoc|advent of code)[ _#:]*\d+|[\d:]*\d\.\d+(?:e-?\d+)?|)"
                   R"(\d+ ?(?:(?:nano|micro|milli)?sec(?:ond)?s?|[num]?s|µs|μs)\b)",
                   std::regex::icase};
  /// The first group is for part 1.
  std::regex label{
      R"((?:^|[^a-z])(?:((?:part|pt|p|star|task|puzzle|problem)[ _#.-]*(?:0?1|one|a|i)|)"
      R"((?:answer|ans|solution|result)[ _#]*1(?= *[:=])|first|1st|silver|^[1a](?=[:)] ))|)"
      R"((?:part|pt|p|star|task|puzzle|problem)[ _#.-]*(?:0?2|two|b|ii)|)"
      R"((?:answer|ans|solution|result)[ _#]*2(?= *[:=])|second|2nd|gold|^[2b](?=[:)] ))(?![a-z\d]))",
      std::regex::icase};
  std::regex number{R"((?:^|[^\w-])(-?\d+)\b)"};

  /// The numbers without a label, and those of each part. A part that is named has at least a
  /// blank.
  [[nodiscard]] std::array<Numbers, 3> sort_numbers(std::string_view output) const {
    std::array<Numbers, 3> parts;
    std::size_t waiting = 0;
    const auto add = [&](std::size_t part, const std::string& text) {
      Numbers& numbers = parts.at(part);
      if (part != 0 && numbers.empty()) numbers.emplace_back();
      waiting = part;
      for (const std::smatch& match : matches_in(text, number)) {
        std::erase(numbers, "");
        if (part == 0 || numbers.empty() || numbers.back() != match[1]) numbers.push_back(match[1]);
        waiting = 0;
      }
    };
    for (const std::string& raw : short_lines(output)) {
      const std::string line = std::regex_replace(raw, noise, " ");
      const std::vector<std::smatch> labels = matches_in(line, label);
      if (labels.empty()) add(waiting, line);
      for (std::size_t index = 0; index < labels.size(); ++index) {
        const std::smatch& match = labels[index];
        const bool was_answered = !parts.at(match[1].matched ? 1 : 2).empty();
        add(match[1].matched ? 1 : 2,
            (labels.size() == 1 ? match.prefix().str() + ' ' : "") +
                (index + 1 < labels.size() ? labels[index + 1].prefix() : match.suffix()).str());
        // "Part 1 took 3 ms" is no heading.
        if (was_answered) waiting = 0;
      }
    }
    return parts;
  }
};

Picker::Picker(const Problem& problem, const std::string& pattern) : problem_(problem) {
  if (pattern.empty() && problem.judge.part == 0) return;
  try {
    patterns_ = std::make_unique<Patterns>(
        Patterns{pattern.empty() ? std::nullopt : std::optional(std::regex(pattern))});
  } catch (const std::regex_error& error) {
    throw InputError(std::string("--answer-pattern is no regular expression: ") + error.what());
  }
}

Picker::~Picker() = default;

void Picker::pick(Execution& run, std::string_view expected) {
  if (const std::size_t mark = run.out.rfind(kResultMark); mark != std::string::npos) {
    run.out.erase(0, mark + kResultMark.size());
    run.out.resize(std::min(run.out.size(), run.out.find('\n')));
    return;
  }
  if (!patterns_ || run.ending == Ending::cancelled || words_of(run.out).empty()) return;
  const auto settle = [&](const std::string& answer) {
    run.out = answer;
    // What goes wrong after this part's answer is the other part's fault.
    if (problem_.judge.part == 0) return;
    run.ending = Ending::exited;
    run.code = 0;
  };

  if (patterns_->own) {
    std::string answers;
    for (const std::string& line : short_lines(run.out)) {
      for (const std::smatch& match : matches_in(line, *patterns_->own)) {
        if (!problem_.has_many_cases()) answers.clear();
        answers += match.str(match.size() > 1 ? 1 : 0) + '\n';
      }
    }
    if (!answers.empty()) {
      has_matched_ = true;
      return settle(answers);
    }
    if (!expected.empty()) {
      if (has_matched_ || !run.succeeded()) return;
      refuse_to_guess("--answer-pattern matches nothing", run.out);
    }
  }

  const auto part = static_cast<std::size_t>(problem_.judge.part);
  if (part == 0) return;
  const std::array<Numbers, 3> parts = patterns_->sort_numbers(run.out);
  const Numbers& labelled = parts.at(part);
  if (labelled.size() == 1 && !labelled[0].empty()) return settle(labelled[0]);
  // A label with no number, as in "Part 1: None", is a wrong answer as it stands.
  const std::string_view right = without_trailing_blanks(expected);
  if (labelled.size() == 1 && run.out.find(right) == std::string::npos) return;
  const Numbers& bare = parts[0];
  if (labelled.empty() && !bare.empty() && bare.size() <= 2) {
    // Nothing says which of two is which, so the program has the benefit of the doubt.
    for (const std::string& number : bare) {
      if (same_words(number, expected)) return settle(number);
    }
    if (run.succeeded()) settle(bare[std::min(part, bare.size()) - 1]);
  } else if (run.succeeded() && !(labelled.empty() && bare.empty() && parts.at(3 - part).empty())) {
    refuse_to_guess("give --answer-pattern, such as 'loss: (\\d+)', to tell part " +
                        std::to_string(part) + "'s answer",
                    run.out);
  }
}

}  // namespace gridroute::hunt
