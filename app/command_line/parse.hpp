// From the words of a command line to Arguments.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "command_line/command.hpp"

namespace gridroute::app {

/// `words` are those after the command's name. Returns nothing if they ask for help.
/// Throws InputError for bad usage.
[[nodiscard]] std::optional<Arguments> parse(const Command& command,
                                             std::span<const std::string_view> words);

}  // namespace gridroute::app
