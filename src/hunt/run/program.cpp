#include "hunt/run/program.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include <gridroute/error.hpp>

#include "hunt/run/java.hpp"
#include "hunt/run/tool.hpp"

namespace gridroute::hunt {
namespace {

namespace fs = std::filesystem;

CommandLine build_native(Runner& runner, const std::string& source, const std::string& folder,
                         const CommandLine& compilers, const CommandLine& standards) {
  const std::string binary = folder + "/program";
  // A name that starts with a dash or an at sign must not be read as an option.
  const std::string file = source.find_first_of("-@") == 0 ? "./" + source : source;
  std::vector<CommandLine> attempts;
  for (const std::string& standard : standards) {
    attempts.push_back(
        {"-std=" + standard, "-O2", "-w", "-DONLINE_JUDGE", "-pthread", file, "-o", binary, "-lm"});
  }
  run_tool(runner, source, compilers, attempts);
  return {binary};
}

/// Checks the syntax and finds the interpreter itself: a version manager's wrapper can take longer
/// than the run.
CommandLine prepare_python(Runner& runner, const std::string& source) {
  const std::string file = source.starts_with('-') ? "./" + source : source;
  const std::string check =
      "import sys\n"
      "try: compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')\n"
      "except (SyntaxError, ValueError) as error: sys.exit(str(error))\n"
      "sys.stdout.write(sys.executable or 'python3')";
  return {run_tool(runner, source, {"python3", "python"}, {{"-c", check, file}}), "-B", file};
}

}  // namespace

void refuse_to_overwrite_program(const std::string& path, const CommandLine& command) {
  for (const std::string& word : command) {
    if (std::error_code missing; fs::equivalent(path, word, missing)) {
      throw InputError(path + " is part of the command; give the output another name");
    }
  }
}

Program::Program(CommandLine words, Runner& runner) : command_(std::move(words)) {
  if (command_.size() != 1) return;
  const std::string source = command_.front();
  const std::string extension = fs::path(source).extension().string();
  const bool is_cpp = extension == ".cpp" || extension == ".cc" || extension == ".cxx";
  if (!is_cpp && extension != ".c" && extension != ".py" && extension != ".java") return;

  if (access(source.c_str(), R_OK) != 0) {
    throw InputError(fmt::format("cannot read {}: {}", source, std::strerror(errno)));
  }
  if (!fs::is_regular_file(source)) throw InputError(source + " is not a file");
  if (is_cpp) {
    // Each standard has names and features that break programs written for the others.
    command_ = build_native(runner, source, scratch_.path(), {"g++", "clang++", "c++"},
                            {"gnu++17", "gnu++2b", "gnu++11"});
  } else if (extension == ".c") {
    command_ = build_native(runner, source, scratch_.path(), {"gcc", "clang", "cc"},
                            {"gnu11", "gnu2x", "gnu89"});
  } else if (extension == ".py") {
    command_ = prepare_python(runner, source);
  } else {
    command_ = build_java(runner, source, scratch_.path());
  }
}

}  // namespace gridroute::hunt
