// The options about other programs, which hunt and gen share.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <string>

#include "command_line/command.hpp"
#include "hunt/judge/reference.hpp"
#include "output/output.hpp"

namespace gridroute::app {

inline constexpr Option kReferenceOption = option(
    "reference", Type::file, "COMMAND",
    "Take the right answers from this program or source file; the problem needs only a layout");

inline constexpr Option kEncodingOption =
    option("encoding", Type::text, "NAME",
           "The encoding of a source file that is not UTF-8, such as CP949");
inline constexpr Option kPatternOption =
    option("answer-pattern", Type::text, "REGEX",
           "A program's answer is the last match of this, or its first group");

inline constexpr Option kInputFileOption =
    option("input-file", Type::text, "PATH", "A program reads its input from this path").repeated();

inline hunt::Handling handling_from(const Arguments& arguments) {
  return {arguments.text("encoding").value_or(""), arguments.text("answer-pattern").value_or(""),
          arguments.texts("input-file")};
}

/// The words of a command that is the value of an option. They may be in double quotes.
inline hunt::CommandLine words_of_command(const std::string& option, const std::string& command) {
  if (access(command.c_str(), F_OK) == 0) return {command};
  hunt::CommandLine words;
  std::istringstream stream(command);
  for (std::string word; stream >> std::quoted(word);) words.push_back(word);
  if (words.empty() || std::count(command.begin(), command.end(), '"') % 2 != 0) {
    throw InputError(option + " needs a command, with its quotes in pairs");
  }
  return words;
}

/// No words, if the problem has answers of its own and the option is not given.
inline hunt::CommandLine reference_from(const Arguments& arguments,
                                        const problems::Problem& problem) {
  const std::optional<std::string> command = arguments.text("reference");
  if (!command && !problem.answer) {
    throw InputError(problem.id + " has no 'answer'; add one, or give --reference COMMAND");
  }
  return command ? words_of_command("--reference", *command) : hunt::CommandLine{};
}

inline void note_skipped_inputs(const std::optional<hunt::Reference>& reference) {
  if (const std::optional<int> cells = reference ? reference->too_large() : std::nullopt) {
    note("the reference did not manage an input of " + std::to_string(*cells) +
         " cells, so those as large were skipped");
  }
}

}  // namespace gridroute::app
