// The program under test: a command as given, or a lone source file made ready to run.
#pragma once

#include <string>

#include "hunt/run/process.hpp"
#include "hunt/run/temporary_folder.hpp"

namespace gridroute::hunt {

class Program {
 public:
  /// A lone C, C++, Java or Python file is compiled, if need be, into a temporary folder that
  /// lasts as long as this object. Throws InputError if it is missing or does not compile.
  Program(CommandLine words, Runner& runner);

  [[nodiscard]] const CommandLine& command() const { return command_; }

 private:
  TemporaryFolder scratch_;
  CommandLine command_;
};

/// Throws InputError if `path` is a file that the command names.
void refuse_to_overwrite_program(const std::string& path, const CommandLine& command);

}  // namespace gridroute::hunt
