// The text of --help, and the pieces that the man page shares with it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "command_line/command.hpp"

namespace gridroute::app {

[[nodiscard]] std::string program_help();
[[nodiscard]] std::string command_help(const Command& command);

/// "gridroute solve MAP [options]".
[[nodiscard]] std::string usage(const Command& command);

/// The option's help, and whether it may be repeated.
[[nodiscard]] std::string option_help(const Option& option);

/// The positionals, and then the words after `--` if the command takes them.
[[nodiscard]] std::vector<Positional> all_positionals(const Command& command);

struct OptionGroup {
  std::string_view heading{};
  std::vector<Option> options{};
};

/// The groups in the order of their first options.
[[nodiscard]] std::vector<OptionGroup> option_groups(const Command& command);

/// `term`, then `text` wrapped to 80 columns with every line starting at `column`.
[[nodiscard]] std::string hanging(std::string_view term, std::size_t column, std::string_view text);

}  // namespace gridroute::app
