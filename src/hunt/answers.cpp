#include "hunt/answers.hpp"

#include <algorithm>
#include <span>

#include "hunt/deadline.hpp"
#include "hunt/excerpt.hpp"

namespace gridroute::hunt {
namespace {

using Words = std::span<const std::string_view>;

/// Stands for a route where only the place of its word matters.
constexpr std::string_view kRouteWord = "\1";

std::string joined(Words words, std::string_view left_out = {}) {
  std::string text;
  for (const std::string_view word : words) {
    if (word.data() != left_out.data()) text.append(text.empty() ? "" : " ").append(word);
  }
  return text;
}

struct Said {
  Words words;
  std::string_view route{};
};

/// Whether no hole is ever more than a word, and the words for no route are known in advance.
bool has_fixed_wording(const language::Answer& answer) {
  return !answer.found.is_ragged && (answer.none.reads & ~language::bit(language::kCase)) == 0;
}

/// The wording tells where each case ends.
std::vector<Said> cut_into_cases(const Problem& problem, Words words) {
  const std::string found = problem.answer.value().found.pattern(kRouteWord);
  const std::vector<std::string_view> pattern = words_of(found);
  const auto route = static_cast<std::size_t>(
      std::find(pattern.begin(), pattern.end(), kRouteWord) - pattern.begin());
  std::vector<Said> cases;
  while (!words.empty()) {
    const std::string none = no_route_answer(problem, cases.size());
    Said said{words.first(std::min(words.size(), words_of(none).size()))};
    if (joined(said.words) != none) {
      // A route of no moves is no word.
      const bool has_route = route < std::min(words.size(), pattern.size()) &&
                             words[route].find_first_not_of("UDLR") == std::string_view::npos;
      const std::size_t count = pattern.size() - (route < pattern.size() && !has_route ? 1 : 0);
      said = {words.first(std::clamp<std::size_t>(count, 1, words.size())),
              has_route ? words[route] : std::string_view{}};
    }
    words = words.subspan(said.words.size());
    cases.push_back(said);
  }
  return cases;
}

}  // namespace

bool is_legal(const Problem& problem, const Test& test, Solver& solver) {
  if (test.source == Source::given) return true;
  return !test.cases.empty() && problem.case_count.contains(std::ssize(test.cases)) &&
         std::all_of(test.cases.begin(), test.cases.end(), [&](const Instance& instance) {
           return problems::is_valid(problem, instance) &&
                  keeps_promises(problem, instance, solver);
         });
}

std::optional<std::string> expected_output(const Problem& problem, const Test& test,
                                           Solver& solver) {
  if (!is_legal(problem, test, solver)) return std::nullopt;
  std::string output;
  for (std::int64_t number = 0; const Instance& instance : test.cases) {
    problems::Puzzle puzzle = timely_puzzle(problem, instance);
    puzzle.values[language::kCase] = ++number;
    output += problems::answer_text(problem, puzzle,
                                    problems::find_outcome(problem, puzzle, solver), solver) +
              '\n';
  }
  return output;
}

Cost figure_of(const Problem& problem, const std::optional<problems::Outcome>& outcome) {
  if (!outcome) return std::nullopt;
  return answer_reads(problem, language::kBestCells)                 ? outcome->best_cells
         : answer_reads(problem, language::kReached)                 ? outcome->reached
         : answer_reads(problem, language::kCost) || !problem.answer ? outcome->cost
                                                                     : 0;
}

std::vector<std::string> answers_in(const Problem& problem, std::string_view output) {
  if (output.starts_with("\xEF\xBB\xBF")) output.remove_prefix(3);
  const std::vector<std::string_view> words = words_of(output);
  std::vector<std::string> answers;
  if (problem.answer && (problem.answer->found.has_moves || has_fixed_wording(*problem.answer))) {
    for (const Said& said : cut_into_cases(problem, words))
      answers.push_back(joined(said.words, said.route));
  } else if (problem.has_many_cases()) {
    for (const std::string_view line : lines_of(output)) answers.push_back(joined(words_of(line)));
  } else if (!words.empty()) {
    answers.push_back(joined(words));
  }
  return answers;
}

std::string answer_with(const Problem& problem, problems::Puzzle puzzle, std::size_t index,
                        Cost figure) {
  puzzle.values[language::kCase] = static_cast<std::int64_t>(index) + 1;
  thread_local Solver solver;
  const auto outcome =
      figure ? std::optional(problems::Outcome{*figure, *figure, *figure}) : std::nullopt;
  return joined(words_of(problems::answer_text(problem, puzzle, outcome, solver)));
}

std::string no_route_answer(const Problem& problem, std::size_t index) {
  problems::Values values{};
  values[language::kCase] = static_cast<std::int64_t>(index) + 1;
  if (!problem.answer) return "";
  const language::Wording& none = problem.answer->none;
  return joined(words_of((none.reads & ~language::bit(language::kCase)) != 0
                             ? none.pattern("")
                             : none(values).value_or("")));
}

std::string with_routes_of(const Problem& problem, const Test& test, const std::string& expected,
                           std::string_view output) {
  if (!problem.answer || !problem.answer->found.has_moves) return expected;
  const std::vector<std::string_view> our_words = words_of(expected);
  const std::vector<std::string_view> their_words = words_of(output);
  const std::vector<Said> ours = cut_into_cases(problem, our_words);
  const std::vector<Said> theirs = cut_into_cases(problem, their_words);
  std::string accepted = expected;
  for (std::size_t left = std::min({ours.size(), theirs.size(), test.cases.size()}); left > 0;
       --left) {
    const std::string_view our = ours[left - 1].route;
    const std::string_view their = theirs[left - 1].route;
    if (our.empty() || our == their) continue;
    const problems::Puzzle puzzle = problems::make_puzzle(problem, test.cases[left - 1]);
    const std::optional<double> cost = problems::cost_of_moves(puzzle, their);
    if (cost && cost == problems::cost_of_moves(puzzle, our)) {
      accepted.replace(static_cast<std::size_t>(our.data() - expected.data()), our.size(), their);
    }
  }
  return accepted;
}

}  // namespace gridroute::hunt
