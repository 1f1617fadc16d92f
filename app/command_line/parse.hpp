// From the words of a command line to a command and its arguments.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "command_line/command.hpp"

namespace gridroute::app {

struct Invocation {
  /// Null if the words only ask for `reply`, such as the help.
  const Command* command = nullptr;
  Arguments arguments{};
  std::string reply{};
};

/// `words` are those after the program's name. Throws InputError for bad usage.
[[nodiscard]] Invocation parse(std::span<const Command> commands, std::vector<std::string> words);

}  // namespace gridroute::app
