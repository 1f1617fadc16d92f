// Running a compiler or an interpreter on the user's source file.
#pragma once

#include <string>
#include <vector>

#include "hunt/process/process.hpp"

namespace gridroute::hunt {

inline constexpr double kMaxCompileSeconds = 120;

/// In any other locale, Java cannot name the file of a class that is not named in ASCII.
inline constexpr const char* kUnicodeLocale = "LC_ALL=C.UTF-8";

/// Runs the first of `tools` that is installed with each list of arguments, until one succeeds.
/// Returns its output. A failure is reported with the first attempt's message.
std::string run_tool(Runner& runner, const std::string& source, const CommandLine& tools,
                     const std::vector<CommandLine>& attempts);

}  // namespace gridroute::hunt
