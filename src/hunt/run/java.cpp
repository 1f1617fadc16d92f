#include "hunt/run/java.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <tuple>

#include <gridroute/error.hpp>

#include "hunt/run/tool.hpp"

namespace gridroute::hunt {
namespace {

namespace fs = std::filesystem;

std::string contents_of(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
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

}  // namespace gridroute::hunt
