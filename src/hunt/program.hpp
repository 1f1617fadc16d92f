// The program under test: a command as given, or a lone source file made ready to run.
#pragma once

#include <string>
#include <string_view>

#include "hunt/process.hpp"

namespace gridroute::hunt {

inline constexpr double kMaxCompileSeconds = 120;

class Program {
 public:
  /// A lone C, C++, Java or Python file is compiled, if need be, into a temporary folder that
  /// lasts as long as this object. Throws InputError if it is missing or does not compile.
  Program(CommandLine words, Runner& runner);

  [[nodiscard]] const CommandLine& command() const { return command_; }

 private:
  class Scratch {
   public:
    Scratch() = default;
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    /// Makes the folder on first use.
    const std::string& path();

   private:
    std::string path_;
  };

  Scratch scratch_;
  CommandLine command_;
};

/// Throws InputError if `path` is a file that the command names.
void refuse_to_overwrite_program(const std::string& path, const CommandLine& command);

/// The name of the public top-level type, after which javac wants the file named; or empty.
[[nodiscard]] std::string public_java_type(std::string_view source);

}  // namespace gridroute::hunt
