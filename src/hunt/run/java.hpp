// Compiling a lone Java file, whatever it is called.
#pragma once

#include <string>
#include <string_view>

#include "hunt/run/process.hpp"

namespace gridroute::hunt {

/// Compiles `source` into `folder`, and returns the command that runs it.
[[nodiscard]] CommandLine build_java(Runner& runner, const std::string& source,
                                     const std::string& folder);

/// The name of the public top-level type, after which javac wants the file named; or empty.
[[nodiscard]] std::string public_java_type(std::string_view source);

}  // namespace gridroute::hunt
