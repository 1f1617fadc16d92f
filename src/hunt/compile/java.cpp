#include "hunt/compile/java.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <tuple>

#include <gridroute/error.hpp>

#include "hunt/compile/function.hpp"
#include "hunt/compile/tool.hpp"
#include "io/input.hpp"

namespace gridroute::hunt {
namespace {

namespace fs = std::filesystem;

std::string class_name(const fs::path& file, const fs::path& classes) {
  std::string name = file.lexically_relative(classes).replace_extension().string();
  std::replace(name.begin(), name.end(), '/', '.');
  return name;
}

/// Of the compiled classes that mention `main(String[])`, the likeliest to declare it.
std::string java_main_class(const fs::path& classes, const std::string& file_type) {
  using namespace std::string_view_literals;
  std::vector<std::tuple<bool, bool, bool, std::string>> ranked;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(classes)) {
    if (entry.path().extension() != ".class") continue;
    const io::Input file(entry.path());
    const std::string_view bytes = file.bytes();
    if (bytes.find("\x01\x00\x04main"sv) == std::string::npos) continue;
    const bool takes_words = bytes.find("([Ljava/lang/String;)V") != std::string::npos;
    const std::string stem = entry.path().stem().string();
    ranked.emplace_back(!takes_words, stem != file_type, stem != "Main",
                        class_name(entry.path(), classes));
  }
  return ranked.empty() ? "" : std::get<3>(*std::min_element(ranked.begin(), ranked.end()));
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

/// LeetCode's imports go after any package, and on its line, so that errors keep their numbers.
std::string with_imports(std::string text) {
  std::size_t at = 0;
  while (at < text.size() && !is_in_identifier(text[at]))
    at = std::max(skip_java_prose(text, at), at + 1);
  at = text.compare(at, 7, "package") == 0 ? text.find(';', at) + 1 : 0;
  return text.insert(at,
                     "import java.util.*; import java.util.function.*; import java.util.stream.*; "
                     "import java.math.*; import java.io.*; import javafx.util.*; ");
}

}  // namespace

CommandLine java_command(const CommandLine& words) {
  CommandLine command{"java",
                      "-XX:+UseSerialGC",
                      "-XX:-UsePerfData",
                      fmt::format("-Xss{}", kStackBytes),
                      "-DONLINE_JUDGE=1",
                      "-DBOJ=1"};
  command.insert(command.end(), words.begin(), words.end());
  return command;
}

CommandLine build_java(const SourceFile& source, const std::string& function, Runner& runner,
                       TemporaryFolder& scratch) {
  std::string type = public_java_type(source.text);
  if (type.empty()) type = "Main";
  const std::string classes = scratch.path() + "/classes";
  // Latin-1 accepts any bytes, so comments in a legacy encoding do no harm.
  CommandLine options{
      "-J-XX:TieredStopAtLevel=1",
      "-J-XX:+UseSerialGC",
      "-nowarn",
      "-proc:none",
      "-encoding",
      source.is_utf8() ? "UTF-8" : "ISO-8859-1",
      "-d",
      classes,
      scratch.write(type + ".java", function.empty() ? source.text : with_imports(source.text))};
  for (const char* name : {"GridrouteCall.java", "Pair.java"}) {
    if (!function.empty()) options.push_back(scratch.write(name, caller_text(name)));
  }
  fs::create_directory(classes);
  run_tool(runner, source.name, {"javac"}, {options});
  if (function.empty()) {
    const std::string main_class = java_main_class(classes, type);
    if (main_class.empty()) throw InputError(source.name + " has no main method");
    return java_command({"-cp", classes, main_class});
  }
  std::string owner = type;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(classes)) {
    if (entry.path().stem() == "Solution" ||
        (entry.path().stem() == type && !owner.ends_with("Solution"))) {
      owner = class_name(entry.path(), classes);
    }
  }
  return java_command({"-cp", classes, "GridrouteCall", owner, function});
}

std::string public_java_type(std::string_view source) {
  int depth = 0;
  bool is_public = false;
  bool name_is_next = false;
  for (std::size_t at = 0; at < source.size();) {
    if (const std::size_t after = skip_java_prose(source, at); after != at) {
      at = after;
    } else if (is_in_identifier(source[at])) {
      const std::size_t first = at;
      while (at < source.size() && is_in_identifier(source[at])) ++at;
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

}  // namespace gridroute::hunt
