#include "command_line/help.hpp"

#include <array>
#include <sstream>

#include <fmt/format.h>

namespace gridroute::app {

std::string usage(const Command& command) {
  std::string text = fmt::format("gridroute {}", command.name);
  for (const Option& word : command.positionals)
    text += word.is_required ? fmt::format(" {}", word.name) : fmt::format(" [{}]", word.name);
  for (const Option& row : command.options) {
    if (row.is_required) text += fmt::format(" --{} {}", row.name, row.value);
  }
  if (!command.options.empty()) text += " [options]";
  if (!command.trailing.name.empty()) text += fmt::format(" [-- {}...]", command.trailing.name);
  return text;
}

std::vector<std::string> names_of(const Option& option) {
  if (option.name == "output") return {"-o", "--output"};
  return {fmt::format("--{}", option.name)};
}

std::string option_help(const Option& option) {
  return option.sentence() + (option.repeats ? " (repeatable)" : "");
}

std::string heading_of(const Option& option) {
  constexpr const char* kTrip = "Trip (each replaces the map's own marks of its kind)";
  constexpr std::array kHeadings{"Options", "Rules", kTrip, kTrip, "Reading the map", "Limits"};
  return kHeadings.at(static_cast<std::size_t>(option.group));
}

std::string hanging(std::string_view term, std::size_t column, std::string_view text) {
  std::string lines;
  std::string line(term);
  const auto end_line = [&] {
    lines += line + "\n";
    line.clear();
  };
  if (!term.empty() && term.size() + 2 > column) end_line();
  for (const std::string& word : split(text, ' ')) {
    if (line.size() > column && line.size() + 1 + word.size() > kHelpWidth) end_line();
    line.resize(line.size() > column ? line.size() + 1 : column, ' ');
    line += word;
  }
  end_line();
  return lines;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream{std::string(text)};
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

}  // namespace gridroute::app
