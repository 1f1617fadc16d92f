// The only file that includes CLI11, which is slow to compile.
#include "command_line/parse.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <gridroute/error.hpp>

#include "command_line/help.hpp"
#include "text/wording.hpp"

namespace gridroute::app {
namespace {

[[noreturn]] void bad_usage(const Command& command, const std::string& cause) {
  throw InputError(cause + " (see 'gridroute " + std::string(command.name) + " --help')");
}

const CLI::Option* declare(CLI::App& parser, const Option& option) {
  std::string names(option.name);
  if (!option.short_name.empty()) names += "," + std::string(option.short_name);
  if (option.value.empty()) return parser.add_flag(names)->disable_flag_override();
  return parser.add_option(names)->take_all();
}

// Says in plain words why CLI11 found too many values or too few.
[[noreturn]] void reject_values(const Command& command, std::span<const std::string_view> words) {
  for (const Option& option : command.options) {
    const std::string name(option.name);
    const auto gives_value = [&](std::string_view word) { return word.starts_with(name + "="); };
    if (option.value.empty() && std::any_of(words.begin(), words.end(), gives_value)) {
      bad_usage(command, name + " takes no value");
    }
  }
  bad_usage(command, text::printable(words.back()) + " needs a value");
}

[[noreturn]] void reject_option(const Command& command, const std::string& word) {
  const std::string name = word.substr(0, word.find('='));
  std::vector<std::string_view> known;
  known.reserve(command.options.size());
  for (const Option& option : command.options) known.push_back(option.name);
  bad_usage(command, "unknown option " + text::excerpt(name) + text::did_you_mean(name, known));
}

// Fills in the options, and returns the words that are left. Returns nothing if help is asked for.
std::optional<std::vector<std::string>> parse_options(const Command& command,
                                                      std::span<const std::string_view> words,
                                                      Arguments& arguments) {
  const auto is_option = [](std::string_view word) { return word.size() > 1 && word[0] == '-'; };
  // Judges time whole runs of `answer ID FILE`, which then need no parser at all.
  if (std::none_of(words.begin(), words.end(), is_option)) {
    return std::vector<std::string>(words.begin(), words.end());
  }

  CLI::App parser;
  parser.allow_extras();
  std::vector<const CLI::Option*> declared;
  declared.reserve(command.options.size());
  for (const Option& option : command.options) declared.push_back(declare(parser, option));
  try {
    parser.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    return std::nullopt;
  } catch (const CLI::ArgumentMismatch&) {
    reject_values(command, words);
  } catch (const CLI::ParseError& error) {
    bad_usage(command, error.what());
  }

  std::vector<std::string> rest = parser.remaining();
  for (const std::string& word : rest) {
    if (is_option(word)) reject_option(command, word);
  }
  for (std::size_t i = 0; i < declared.size(); ++i) {
    const Option& option = command.options[i];
    if (declared[i]->count() > 1 && !option.repeatable && !option.value.empty()) {
      bad_usage(command, std::string(option.name) + " is given more than once");
    }
    for (const std::string& value : declared[i]->results()) arguments.add(option.name, value);
  }
  return rest;
}

}  // namespace

std::optional<Arguments> parse(const Command& command, std::span<const std::string_view> words) {
  const auto dashes = std::find(words.begin(), words.end(), "--");
  Arguments arguments;
  auto given = parse_options(command, {words.begin(), dashes}, arguments);
  if (!given) return std::nullopt;

  std::vector<std::string> verbatim(dashes == words.end() ? dashes : dashes + 1, words.end());
  if (command.trailing.name.empty()) {
    given->insert(given->end(), verbatim.begin(), verbatim.end());
  } else if (verbatim.empty()) {
    bad_usage(command, "-- " + std::string(command.trailing.name) + " is missing; the form is " +
                           usage(command));
  } else {
    arguments.set_trailing(std::move(verbatim));
  }

  if (given->size() > command.positionals.size()) {
    bad_usage(command,
              "unexpected argument " + text::excerpt((*given)[command.positionals.size()]));
  }
  for (std::size_t i = 0; i < command.positionals.size(); ++i) {
    const Positional& positional = command.positionals[i];
    if (i < given->size()) {
      arguments.add(positional.name, (*given)[i]);
    } else if (!positional.optional) {
      bad_usage(command, std::string(positional.name) + " is missing");
    }
  }
  for (const Option& option : command.options) {
    if (option.required && !arguments.has(option.name)) {
      bad_usage(command, std::string(option.name) + " is missing");
    }
  }
  return arguments;
}

}  // namespace gridroute::app
