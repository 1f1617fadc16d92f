#include "hunt/compile/source.hpp"

#include <array>
#include <cctype>
#include <filesystem>
#include <utility>

#include <gridroute/error.hpp>

#include "hunt/compile/tool.hpp"
#include "hunt/excerpt.hpp"
#include "io/input.hpp"
#include "text/unicode.hpp"

namespace gridroute::hunt {
namespace {

using TongueSign = std::pair<std::string_view, Tongue>;

constexpr auto kExtensions = std::to_array<TongueSign>({{".c", Tongue::c},
                                                        {".cpp", Tongue::cpp},
                                                        {".cc", Tongue::cpp},
                                                        {".cxx", Tongue::cpp},
                                                        {".rs", Tongue::rust},
                                                        {".go", Tongue::go},
                                                        {".java", Tongue::java},
                                                        {".kt", Tongue::kotlin},
                                                        {".py", Tongue::python},
                                                        {".js", Tongue::javascript},
                                                        {".cjs", Tongue::javascript},
                                                        {".mjs", Tongue::javascript},
                                                        {".ts", Tongue::typescript}});
constexpr auto kInterpreters = std::to_array<TongueSign>({{"python", Tongue::python},
                                                          {"pypy", Tongue::python},
                                                          {"node", Tongue::javascript},
                                                          {"java", Tongue::java},
                                                          {"kotlin", Tongue::kotlin}});
constexpr std::size_t kMostSourceBytes = std::size_t{16} << 20;

}  // namespace

Tongue tongue_of_file(const std::string& path) {
  for (const auto& [extension, tongue] : kExtensions) {
    if (path.ends_with(extension)) return tongue;
  }
  return Tongue::unknown;
}

Tongue tongue_of_command(const CommandLine& words) {
  for (const std::string& word : words) {
    if (tongue_of_file(word) != Tongue::unknown) return tongue_of_file(word);
    for (const auto& [name, tongue] : kInterpreters) {
      if (std::filesystem::path(word).filename().string().starts_with(name)) return tongue;
    }
  }
  return Tongue::unknown;
}

bool is_in_identifier(char character) {
  const auto byte = static_cast<unsigned char>(character);
  return std::isalnum(byte) != 0 || byte == '_' || byte == '$' || byte >= 0x80;
}

bool SourceFile::is_utf8() const {
  for (std::string_view rest = text; !rest.empty();) {
    const text::CodePoint point = text::first_code_point(rest);
    if (!point.valid || point.value == 0) return false;
    rest.remove_prefix(point.bytes);
  }
  return true;
}

bool SourceFile::has_word(std::string_view word) const {
  for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
    if ((at == 0 || !is_in_identifier(text[at - 1])) &&
        !(is_in_identifier(word.back()) && is_in_identifier(text[at + word.size()]))) {
      return true;
    }
  }
  return false;
}

SourceFile read_source(const std::string& name, const std::string& encoding, Runner& runner) {
  SourceFile source{name, tongue_of_file(name),
                    std::string(io::Input(name, kMostSourceBytes).bytes())};
  if (!encoding.empty() && !source.is_utf8()) {
    // The iconv function would need libraries that a static program cannot load.
    Execution run = runner.run({"iconv", "-f", encoding, "-t", "UTF-8"}, source.text,
                               {.seconds = kMaxCompileSeconds, .kept_output = kMaxOutputBytes});
    if (!run.succeeded()) {
      const std::vector<std::string_view> complaint = lines_of(run.err);
      throw InputError("cannot read " + name + " as " + encoding + ": " +
                       std::string(complaint.empty() ? "iconv is not installed" : complaint[0]));
    }
    source.text = std::move(run.out);
    source.is_converted = true;
  }
  if (source.text.starts_with("\xEF\xBB\xBF")) source.text.erase(0, 3);
  return source;
}

}  // namespace gridroute::hunt
