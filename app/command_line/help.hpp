// The pieces of text that --help, the man page and the completion scripts share.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "command_line/command.hpp"

namespace gridroute::app {

inline constexpr std::size_t kHelpWidth = 80;

/// "gridroute solve MAP [options]".
[[nodiscard]] std::string usage(const Command& command);
/// With their dashes, the long one last.
[[nodiscard]] std::vector<std::string> names_of(const Option& option);
/// The option's sentence, and whether it may be repeated.
[[nodiscard]] std::string option_help(const Option& option);
/// The heading under which it is listed.
[[nodiscard]] std::string heading_of(const Option& option);

/// `term`, then `text` wrapped, with every line starting at `column`.
[[nodiscard]] std::string hanging(std::string_view term, std::size_t column, std::string_view text);
[[nodiscard]] std::vector<std::string> split(std::string_view text, char separator);

}  // namespace gridroute::app
