// Compiling a lone Java file, whatever it is called.
#pragma once

#include <string>
#include <string_view>

#include "hunt/compile/source.hpp"
#include "hunt/process/temporary_folder.hpp"

namespace gridroute::hunt {

/// Compiles `source` into `scratch`, and returns the command that runs it or, if `function` is not
/// empty, that calls this method of its class Solution.
[[nodiscard]] CommandLine build_java(const SourceFile& source, const std::string& function,
                                     Runner& runner, TemporaryFolder& scratch);

/// The virtual machine with a judge's options, and then `words`.
[[nodiscard]] CommandLine java_command(const CommandLine& words);

/// The name of the public top-level type, after which javac wants the file named; or empty.
[[nodiscard]] std::string public_java_type(std::string_view source);

}  // namespace gridroute::hunt
