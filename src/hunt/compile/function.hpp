// Programs that are only a function, as on LeetCode, and the code that calls them.
#pragma once

#include <string>
#include <string_view>

#include "hunt/compile/source.hpp"
#include "hunt/process/temporary_folder.hpp"
#include "hunt/test.hpp"

namespace gridroute::hunt {

/// Each caller begins the line of the function's result with this. All else is the function's own
/// output, which the judges ignore.
inline constexpr std::string_view kResultMark = "gridroute-result: ";

/// A file of callers/, which are embedded in the program.
[[nodiscard]] std::string_view caller_text(std::string_view name);

/// Whether the source is meant to be called, and does not read the input itself.
[[nodiscard]] bool is_function(const Problem& problem, const SourceFile& source);

/// `command` ends with a Python or JavaScript file. Returns the command that calls its function.
[[nodiscard]] CommandLine with_caller(CommandLine command, const Problem& problem,
                                      TemporaryFolder& scratch);

/// The text of a whole program.
[[nodiscard]] std::string with_rust_caller(const Problem& problem, const SourceFile& source);

/// Returns the paths of a whole program's files.
[[nodiscard]] CommandLine write_go_caller(const Problem& problem, const SourceFile& source,
                                          TemporaryFolder& scratch);

/// Returns the path of a whole program that holds `source`.
[[nodiscard]] std::string write_cpp_caller(const Problem& problem, const SourceFile& source,
                                           TemporaryFolder& scratch);

}  // namespace gridroute::hunt
