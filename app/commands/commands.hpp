// The program's commands, and what is said of the program as a whole.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "command_line/command.hpp"

namespace gridroute::app {

inline constexpr std::string_view kProgramSummary = "exact shortest routes on a grid, with rules";

inline constexpr std::array kProgramExamples = {
    Example{"solve map.txt --breaks 1 --draw", "Draw the best route through at most one wall"},
    Example{"answer boj-2206 input.txt", "Print what the judge expects"},
    Example{"hunt boj-1175 -- python3 mine.py", "Find the smallest input that breaks a program"},
};

/// A term and what it means.
struct Definition {
  std::string_view term{};
  std::string_view meaning{};
};

inline constexpr std::array kExitStatuses = {
    Definition{"0", "A route was found, or all is well"},
    Definition{"1", "No route; or a counterexample, a faulty route or an invalid input"},
    Definition{"2", "Bad input or usage, or output that cannot be written"},
    Definition{"3", "A limit was passed, memory ran out, or --timeout stopped a search"},
};

inline constexpr std::array kEnvironment = {
    Definition{"GRIDROUTE_ISA", "Forces an instruction set: portable or avx2"},
    Definition{"NO_COLOR", "Turns off colour in drawings"},
    Definition{"COLUMNS", "The width of drawings that do not go to a terminal"},
};

/// In the order in which help lists them.
[[nodiscard]] std::vector<Command> all_commands();

/// What a shell may offer for the last of these words.
[[nodiscard]] std::string completions(std::vector<std::string> words);

}  // namespace gridroute::app
