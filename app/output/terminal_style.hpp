#pragma once

#include "pictures/terminal/terminal.hpp"

namespace gridroute::app {

/// The style for standard output: colour only on a terminal and without NO_COLOR, UTF-8 if the
/// locale says so, and the width of the terminal or else COLUMNS.
[[nodiscard]] pictures::TerminalStyle detect_terminal_style();

}  // namespace gridroute::app
