// Deciding what a run of a program amounts to.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "hunt/process/process.hpp"

namespace gridroute::hunt {

/// The kinds of failure. Shrinking keeps the kind.
enum class Fault : std::uint8_t {
  none,
  wrong_answer,
  extra_output,  ///< The right answer is there, among other output.
  flood,
  crash,
  too_slow,
  too_much_memory,
};

/// A right program may also run out of time or memory.
[[nodiscard]] constexpr bool is_exhaustion(Fault fault) {
  return fault == Fault::too_slow || fault == Fault::too_much_memory;
}

/// Output is compared word by word, so blanks and line ends never matter.
[[nodiscard]] Fault judge(const Execution& run, std::string_view expected);

[[nodiscard]] bool same_words(std::string_view output, std::string_view expected);

/// Where the answer stands in output that also has a trace.
enum class Trace : std::uint8_t { none, before, after, in_line };

/// The part of the output that is the answer, as many lines or words as `expected` has.
[[nodiscard]] std::string without_trace(std::string_view output, std::string_view expected,
                                        Trace trace);

/// How a crashed run ended: "exit status 1: IndexError: list index out of range".
[[nodiscard]] std::string describe_crash(const Execution& run);

/// Why the program never began, if so. That covers an interpreter or a wrapper that started but
/// could not load it.
[[nodiscard]] std::optional<std::string> failure_to_start(const Execution& run);

}  // namespace gridroute::hunt
