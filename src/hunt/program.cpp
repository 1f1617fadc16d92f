#include "hunt/program.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <tuple>

#include <gridroute/error.hpp>

#include "hunt/excerpt.hpp"

namespace gridroute::hunt {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kCompilerMemory = std::uint64_t{4} << 30;

std::string contents_of(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

/// Runs the first of `tools` that is installed with each list of arguments, until one succeeds.
/// Returns its output. A failure is reported with the first attempt's message.
std::string run_tool(Runner& runner, const std::string& source, const CommandLine& tools,
                     const std::vector<CommandLine>& attempts) {
  for (const std::string& tool : tools) {
    std::string complaint;
    for (CommandLine command : attempts) {
      command.insert(command.begin(), tool);
      const Execution run = runner.run(command, "", {kMaxCompileSeconds, kCompilerMemory});
      if (run.succeeded()) return run.out;
      if (run.ending == Ending::not_started) break;
      if (run.ending != Ending::exited) {
        throw InputError(fmt::format("{} did not finish compiling {}", tool, source));
      }
      if (complaint.empty()) complaint = fmt::format("{}: {}", tool, error_line(run.err + run.out));
    }
    if (!complaint.empty()) {
      throw InputError(fmt::format("{} does not compile; {}", source, complaint));
    }
  }
  throw InputError(fmt::format("cannot run {}: {} is not installed", source, tools.front()));
}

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

/// Of the compiled classes that mention `main(String[])`, the likeliest to declare it.
std::string java_main_class(const fs::path& classes, const std::string& file_type) {
  using namespace std::string_view_literals;
  std::vector<std::tuple<bool, bool, bool, std::string>> ranked;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(classes)) {
    if (entry.path().extension() != ".class") continue;
    const std::string bytes = contents_of(entry.path());
    if (bytes.find("\x01\x00\x04main"sv) == std::string::npos) continue;
    const bool takes_words = bytes.find("([Ljava/lang/String;)V") != std::string::npos;
    const std::string stem = entry.path().stem().string();
    std::string name = entry.path().lexically_relative(classes).replace_extension().string();
    std::replace(name.begin(), name.end(), '/', '.');
    ranked.emplace_back(!takes_words, stem != file_type, stem != "Main", name);
  }
  return ranked.empty() ? "" : std::get<3>(*std::min_element(ranked.begin(), ranked.end()));
}

CommandLine build_java(Runner& runner, const std::string& source, const std::string& folder) {
  std::string text = contents_of(source);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  std::string type = public_java_type(text);
  if (type.empty()) type = "Main";
  const std::string copy = fmt::format("{}/{}.java", folder, type);
  const std::string classes = folder + "/classes";
  std::error_code error;
  fs::create_directory(classes, error);
  if (!(std::ofstream(copy, std::ios::binary) << text << std::flush) || error) {
    throw InputError("cannot write to " + folder);
  }

  // Latin-1 accepts any bytes, so comments in a legacy encoding do no harm.
  std::vector<CommandLine> attempts;
  for (const char* encoding : {"UTF-8", "ISO-8859-1"}) {
    attempts.push_back({"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-nowarn", "-proc:none",
                        "-encoding", encoding, "-d", classes, copy});
  }
  run_tool(runner, source, {"javac"}, attempts);
  const std::string main_class = java_main_class(classes, type);
  if (main_class.empty()) throw InputError(source + " has no main method");
  return {"java",
          "-XX:+UseSerialGC",
          "-XX:-UsePerfData",
          fmt::format("-Xss{}", kStackBytes),
          "-DONLINE_JUDGE=1",
          "-cp",
          classes,
          main_class};
}

/// The position after the comment or literal at `at`, or `at` if none starts there.
std::size_t skip_java_prose(std::string_view source, std::size_t at) {
  using Pair = std::pair<std::string_view, std::string_view>;
  for (const auto& [opening, closing] :
       {Pair{"//", "\n"}, Pair{"/*", "*/"}, Pair{R"(""")", R"(""")"}, Pair{"\"", "\""},
        Pair{"'", "'"}}) {
    if (!source.substr(at).starts_with(opening)) continue;
    at += opening.size();
    while (at < source.size() && !source.substr(at).starts_with(closing)) {
      at += source[at] == '\\' && opening[0] != '/' ? 2 : 1;
    }
    return std::min(source.size(), at + closing.size());
  }
  return at;
}

bool in_java_name(char character) {
  const auto byte = static_cast<unsigned char>(character);
  return std::isalnum(byte) != 0 || byte == '_' || byte == '$' || byte >= 0x80;
}

}  // namespace

void refuse_to_overwrite_program(const std::string& path, const CommandLine& command) {
  for (const std::string& word : command) {
    if (std::error_code missing; fs::equivalent(path, word, missing)) {
      throw InputError(path + " is part of the command; give the output another name");
    }
  }
}

std::string public_java_type(std::string_view source) {
  int depth = 0;
  bool is_public = false;
  bool name_is_next = false;
  for (std::size_t at = 0; at < source.size();) {
    if (const std::size_t after = skip_java_prose(source, at); after != at) {
      at = after;
    } else if (in_java_name(source[at])) {
      const std::size_t first = at;
      while (at < source.size() && in_java_name(source[at])) ++at;
      const std::string_view word = source.substr(first, at - first);
      if (name_is_next) return std::string(word);
      is_public = is_public || (depth == 0 && word == "public");
      name_is_next = is_public &&
                     (word == "class" || word == "enum" || word == "record" || word == "interface");
    } else {
      if (source[at] == '{') ++depth;
      if (source[at] == '}') --depth;
      ++at;
    }
  }
  return {};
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

Program::Scratch::~Scratch() {
  std::error_code ignored;
  if (!path_.empty()) fs::remove_all(path_, ignored);
}

const std::string& Program::Scratch::path() {
  if (path_.empty()) {
    const char* given = std::getenv("TMPDIR");
    const std::string parent = given != nullptr && *given != '\0' ? given : "/tmp";
    std::string name = parent + "/gridroute-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
      throw InputError(fmt::format("cannot make a folder in {}: {}", parent, std::strerror(errno)));
    }
    path_ = name;
  }
  return path_;
}

}  // namespace gridroute::hunt
