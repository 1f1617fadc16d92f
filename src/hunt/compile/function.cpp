#include "hunt/compile/function.hpp"

#include <fmt/format.h>

#include "embedded/callers.hpp"

#include <algorithm>
#include <regex>

namespace gridroute::hunt {
namespace {

/// One of a judge's own signature: a number, a character or a string, within so many lists.
struct Argument {
  enum class Element : std::uint8_t { number, character, string };
  Element element = Element::number;
  int depth = 0;
};

std::vector<Argument> arguments_of(const Problem& problem) {
  using enum Argument::Element;
  const language::Layout& layout = problem.layout;
  std::vector<Argument> arguments;
  const auto add = [&](const std::vector<language::Line>& lines) {
    for (const language::Line& line : lines) {
      const language::List* const list = line[0].list < 0 ? nullptr : &layout.lists[line[0].list];
      const int depth =
          ((list != nullptr ? list->pattern : line).size() > 1 ? 1 : 0) + (list != nullptr ? 1 : 0);
      arguments.push_back(list != nullptr && !list->letters.empty() ? Argument{string}
                                                                    : Argument{number, depth});
    }
  };
  add(layout.before);
  if (layout.style == problems::RowStyle::json_strings) arguments.push_back({string, 1});
  if (layout.style == problems::RowStyle::json_numbers)
    arguments.push_back({layout.has_quotes ? character : number, 2});
  add(layout.after);
  return arguments;
}

/// In a language that has these names for the elements, and this pattern for a list.
std::vector<std::string> types_of(const Problem& problem, std::array<const char*, 3> elements,
                                  fmt::format_string<std::string&> list) {
  std::vector<std::string> types;
  for (const auto [element, depth] : arguments_of(problem)) {
    std::string& type = types.emplace_back(elements.at(static_cast<std::size_t>(element)));
    for (int level = 0; level < depth; ++level) type = fmt::format(list, type);
  }
  return types;
}

std::string snake_case(std::string_view name) {
  std::string snake;
  for (const char letter : name) {
    if (letter >= 'A' && letter <= 'Z') snake += '_';
    snake += static_cast<char>(std::tolower(letter));
  }
  return snake;
}

/// So that the caller's main can take the place of one that tries the function out.
std::string without_main(std::string text, const std::string& keyword) {
  const std::size_t at = text.find(keyword + " main(");
  return at == std::string::npos ? text : text.insert(at + keyword.size() + 1, "unused_");
}

}  // namespace

std::string with_rust_caller(const Problem& problem, const SourceFile& source) {
  const bool is_method = source.has_word("impl Solution");
  return fmt::format(
      "{}\n{}\n{}\nfn main() {{ gridroute_call::report({}{}({})); }}\n",
      without_main(source.text, "fn"),
      is_method && !source.has_word("struct Solution") ? "struct Solution;" : "",
      caller_text("call.rs"), is_method ? "Solution::" : "", snake_case(problem.judge.function),
      fmt::join(
          std::vector<std::string>(arguments_of(problem).size(), "gridroute_call::argument()"),
          ", "));
}

CommandLine write_go_caller(const Problem& problem, const SourceFile& source,
                            TemporaryFolder& scratch) {
  std::string text = without_main(source.text, "func");
  if (const std::size_t at = ("\n" + text).find("\npackage "); at != std::string::npos)
    text.erase(at, text.find('\n', at) - at);
  // LeetCode imports what is used. Go refuses an import that is not.
  std::string head = "package main;";
  for (const std::string path :
       {"container/heap", "container/list", "math", "math/bits", "sort", "slices", "strings",
        "strconv", "bytes", "fmt", "unicode", "cmp", "maps"}) {
    const std::string name = path.substr(path.find('/') + 1);
    if (std::regex_search(text, std::regex("[^\\w.]" + name + "\\.[A-Z]")) &&
        text.find('"' + path + '"') == std::string::npos)
      head += fmt::format(" import {:?};", path);
  }
  return {scratch.write("main.go", fmt::format("{}{}\nfunc init() {{ gridrouteFunction = {} }}\n",
                                               head, text, problem.judge.function)),
          scratch.write("call.go", caller_text("call.go"))};
}

std::string_view caller_text(std::string_view name) {
  return std::ranges::find(kCallers, name, [](auto file) { return file.first; })->second;
}

bool is_function(const Problem& problem, const SourceFile& source) {
  const auto has_any = [&](std::initializer_list<std::string_view> words) {
    return std::any_of(words.begin(), words.end(),
                       [&](std::string_view word) { return source.has_word(word); });
  };
  const std::string& function = problem.judge.function;
  if (function.empty() || !has_any({function, snake_case(function), "class Solution"}))
    return false;
  switch (source.tongue) {
    case Tongue::cpp:
      // Many a class unties cin, only for luck.
      return !source.has_word("main") ||
             !has_any({"cin", "scanf", "getchar", "stdin", "getchar_unlocked", "read(0"});
    case Tongue::java:
      return !source.has_word("System.in");
    case Tongue::python:
      return !has_any({"input(", "stdin", "open(0", "fileinput"});
    case Tongue::rust:
      return !source.has_word("stdin") && !source.has_word("input!");
    case Tongue::go:
      return !has_any({"Stdin", "fmt.Scan", "fmt.Scanf", "fmt.Scanln"});
    case Tongue::javascript:
    case Tongue::typescript:
      return !has_any({"stdin", "readFileSync"});
    default:
      return false;
  }
}

CommandLine with_caller(CommandLine command, const Problem& problem, TemporaryFolder& scratch) {
  const std::string name =
      tongue_of_file(command.back()) == Tongue::python ? "call.py" : "call.cjs";
  // The source may have been converted into the same folder.
  command.insert(command.end() - 1, scratch.write("gridroute-" + name, caller_text(name)));
  command.push_back(problem.judge.function);
  return command;
}

std::string write_cpp_caller(const Problem& problem, const SourceFile& source,
                             TemporaryFolder& scratch) {
  // Only LeetCode has a class, and only it includes anything: new names can break other programs.
  const bool is_class = source.has_word("class Solution") || source.has_word("struct Solution");
  return scratch.write(
      "gridroute-call.cpp",
      fmt::format(
          "{}\n{}\nusing GridrouteCall = gridroute_call::Call<{}>;\n"
          "#define main gridroute_unused_main\n#line 1 {:?}\n{}\n#undef main\n"
          "decltype(0) main() {{\n"
          "  GridrouteCall().run([](auto&... given) {{ return {}{}(given...); }});\n}}\n",
          is_class ? "#include <bits/stdc++.h>\nusing namespace std;" : "", caller_text("call.hpp"),
          fmt::join(types_of(problem, {"int", "char", "std::string"}, "std::vector<{}>"), ", "),
          source.name, source.text, is_class ? "Solution()." : "", problem.judge.function));
}

}  // namespace gridroute::hunt
