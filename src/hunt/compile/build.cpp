#include "hunt/compile/build.hpp"

#include <fmt/format.h>

#include <filesystem>

#include <gridroute/error.hpp>

#include "hunt/compile/function.hpp"
#include "hunt/compile/java.hpp"
#include "hunt/compile/rust.hpp"
#include "hunt/compile/tool.hpp"

namespace gridroute::hunt {
namespace {

class Builder {
 public:
  Builder(const Problem& problem, const SourceFile& source, Runner& runner,
          TemporaryFolder& scratch)
      : problem_(problem),
        source_(source),
        runner_(runner),
        scratch_(scratch),
        is_function_(is_function(problem, source)),
        // A whole path is never taken for an option.
        file_(std::filesystem::absolute(source.name)),
        home_(file_.parent_path()) {
    if (source.is_converted) file_ = scratch.write(file_.filename(), source.text);
  }

  Build build() {
    switch (source_.tongue) {
      case Tongue::c:
        return native({"gcc", "clang", "cc"}, {"gnu11", "gnu2x", "gnu89"});
      case Tongue::cpp:
        if (is_function_) file_ = write_cpp_caller(problem_, source_, scratch_);
        // Each standard has names and features that break programs written for the others.
        return native({"g++", "clang++", "c++"}, {"gnu++17", "gnu++2b", "gnu++11"});
      case Tongue::rust:
        return rust();
      case Tongue::go:
        return go();
      case Tongue::typescript:
        file_ = transpiled();
        return javascript();
      case Tongue::kotlin:
        run({"kotlinc"}, {{scratch_.write("Main.kt", source_.text), "-nowarn", "-include-runtime",
                           "-d", binary() + ".jar"}});
        return {java_command({"-jar", binary() + ".jar"}), {kUnicodeLocale}};
      case Tongue::java:
        return {build_java(source_, is_function_ ? problem_.judge.function : "", runner_, scratch_),
                {kUnicodeLocale}};
      case Tongue::python:
        return python();
      default:
        return javascript();
    }
  }

 private:
  std::string run(const CommandLine& tools, const std::vector<CommandLine>& attempts) {
    return run_tool(runner_, source_.name, tools, attempts);
  }
  std::string binary() { return scratch_.path() + "/program"; }

  Build native(const CommandLine& compilers, const CommandLine& standards) {
    std::vector<CommandLine> attempts;
    for (const std::string& standard : standards) {
      attempts.push_back({"-std=" + standard, "-O2", "-w", "-DONLINE_JUDGE", "-DBOJ", "-pthread",
                          "-iquote", home_, file_, "-o", binary(), "-lm"});
    }
    run(compilers, attempts);
    return {{binary()}};
  }

  Build go() {
    // Go gives a meaning to some names of files.
    CommandLine words = is_function_ ? write_go_caller(problem_, source_, scratch_)
                                     : CommandLine{scratch_.write("main.go", source_.text)};
    words.insert(words.begin(), {"build", "-o", binary()});
    run({"go"}, {words});
    return {{binary()}};
  }

  Build javascript() {
    run({"node"}, {{"--check", file_}});
    // In KiB, and with room to spare below the real stack's end.
    return interpreted({"node", fmt::format("--stack-size={}", kStackBytes / 2048)});
  }

  /// Types are not checked, since the judge's own declarations are not at hand.
  std::string transpiled() {
    const std::string out = scratch_.path() + "/built";
    CommandLine words{scratch_.write("main.ts", source_.text),
                      "--noCheck",
                      "--target",
                      "es2022",
                      "--module",
                      "commonjs",
                      "--esModuleInterop",
                      "--outDir",
                      out};
    const bool has_tsc = runner_.run({"tsc", "--version"}, "", {kMaxCompileSeconds}).succeeded();
    if (!has_tsc) words.insert(words.begin(), {"--yes", "--package", "typescript@5", "tsc"});
    run({has_tsc ? "tsc" : "npx"}, {words});
    return out + "/main.js";
  }

  Build rust() {
    SourceFile whole = source_;
    if (is_function_) whole.text = with_rust_caller(problem_, source_);
    if (const auto manifest = write_cargo_project(whole, scratch_); !manifest.empty())
      return {{build_with_cargo(manifest, source_.name, runner_, scratch_)}};
    if (is_function_) file_ = scratch_.write("main.rs", whole.text);
    std::vector<CommandLine> attempts;
    for (const char* edition : {"2021", "2024", "2018"}) {
      attempts.push_back({"--edition", edition, "-O", "-Awarnings", "--crate-name", "program",
                          file_, "-o", binary()});
    }
    run({"rustc"}, attempts);
    return {{binary()}};
  }

  /// Checks the syntax and finds the interpreter itself: a version manager's wrapper can take
  /// longer than the run.
  Build python() {
    const std::string check =
        "import sys\n"
        "try: compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')\n"
        "except (SyntaxError, ValueError) as error: sys.exit(str(error))\n"
        "sys.stdout.write(sys.executable or 'python3')";
    // Python reads a comment that is not UTF-8 here, but refuses to run a file with one.
    if (!source_.is_utf8() && source_.text.substr(0, 200).find("coding") == std::string::npos) {
      throw InputError(source_.name + " does not compile");
    }
    return interpreted({run({"python3", "python"}, {{"-c", check, file_}}), "-B"});
  }

  Build interpreted(CommandLine command) {
    command.push_back(file_);
    if (is_function_) return {with_caller(std::move(command), problem_, scratch_)};
    const std::size_t script = command.size() - 1;
    return {std::move(command), {}, script};
  }

  const Problem& problem_;
  const SourceFile& source_;
  Runner& runner_;
  TemporaryFolder& scratch_;
  bool is_function_;
  std::filesystem::path file_;
  std::filesystem::path home_;
};

}  // namespace

Build build_program(const Problem& problem, const SourceFile& source, Runner& runner,
                    TemporaryFolder& scratch) {
  try {
    return Builder(problem, source, runner, scratch).build();
  } catch (const InputError& error) {
    if (source.is_utf8()) throw;
    throw InputError(error.full_message() +
                     "; the file is not UTF-8, so name its encoding, as in --encoding CP949");
  }
}

}  // namespace gridroute::hunt
