#include "hunt/judge/judge.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <span>
#include <vector>

#include "hunt/excerpt.hpp"

namespace gridroute::hunt {
namespace {

/// Whether the output ends with the answer, perhaps with other output between its lines, or
/// begins with it and goes on with more than a second answer.
bool holds_answer(std::string_view output, std::string_view expected) {
  const std::vector<std::string_view> got = words_of(output);
  const std::vector<std::string_view> wanted = words_of(expected);
  if (wanted.empty() || got.size() <= wanted.size()) return false;
  if (got.back() != wanted.back()) {
    return got.size() > 2 * wanted.size() && std::equal(wanted.begin(), wanted.end(), got.begin());
  }
  std::size_t matched = 0;
  for (const std::string_view word : got) {
    if (matched < wanted.size() && word == wanted[matched]) ++matched;
  }
  return matched == wanted.size();
}

}  // namespace

bool same_words(std::string_view output, std::string_view expected) {
  if (output.starts_with("\xEF\xBB\xBF")) output.remove_prefix(3);
  return words_of(output) == words_of(expected);
}

Fault judge(const Execution& run, std::string_view expected) {
  if (run.ending == Ending::out_of_time) return Fault::too_slow;
  if (run.ending == Ending::out_of_memory) return Fault::too_much_memory;
  if (run.ending == Ending::flooded) return Fault::flood;
  if (!run.succeeded()) {
    const bool own_heap_is_full =
        mentions(run.err, {"OutOfMemoryError", "MemoryError", "bad_alloc", "out of memory"});
    return own_heap_is_full ? Fault::too_much_memory : Fault::crash;
  }
  if (same_words(run.out, expected)) return Fault::none;
  return holds_answer(run.out, expected) ? Fault::extra_output : Fault::wrong_answer;
}

std::string without_trace(std::string_view output, std::string_view expected, Trace trace) {
  const auto split = trace == Trace::in_line ? words_of : lines_of;
  const std::vector<std::string_view> wanted = split(expected);
  std::vector<std::string_view> parts = split(output);
  if (trace == Trace::none || parts.size() <= wanted.size()) return std::string(output);
  // Between the answers to several cases, a line of the trace is told by its shape.
  const auto is_alike = [&](std::string_view line) {
    return std::ranges::any_of(wanted, [&](std::string_view answer) {
      return words_of(line).size() == words_of(answer).size() &&
             (line[0] > '9') == (answer[0] > '9');
    });
  };
  if (wanted.size() > 1 && trace != Trace::in_line) std::erase_if(parts, std::not_fn(is_alike));
  const std::size_t count = std::min(parts.size(), wanted.size());
  std::string answer;
  for (const std::string_view part :
       std::span(parts).subspan(trace == Trace::after ? 0 : parts.size() - count, count))
    answer.append(part) += trace == Trace::in_line ? ' ' : '\n';
  return answer;
}

std::string describe_crash(const Execution& run) {
  std::string text = run.ending == Ending::signalled
                         ? "signal " + std::to_string(run.code) + " (" + strsignal(run.code) + ")"
                         : "exit status " + std::to_string(run.code);
  if (const std::string cause = error_line(run.err); !cause.empty()) text += ": " + cause;
  return text;
}

std::optional<std::string> failure_to_start(const Execution& run) {
  if (run.ending == Ending::not_started) return std::strerror(run.code);
  if (run.ending != Ending::exited || run.code == 0 || run.read_input) return std::nullopt;
  // By convention 126 and 127 mean that a wrapper or the loader could not run the command.
  const bool never_began =
      run.code == 126 || run.code == 127 ||
      mentions(
          run.err + run.out,
          {"No such file", "can't open file", "cannot open", "Could not find or load main",
           "Unable to access jarfile", "Main method not found", "Could not create the Java",
           "initialization of VM", "UnsupportedClassVersionError", "compilation failed",
           "Cannot find module", "No module named", "SyntaxError", "IndentationError", "TabError"});
  return never_began ? std::optional(describe_crash(run)) : std::nullopt;
}

}  // namespace gridroute::hunt
