#include "hunt/folders.hpp"

#include <algorithm>
#include <filesystem>

#include <gridroute/error.hpp>

#include "hunt/answers.hpp"
#include "hunt/compile/source.hpp"
#include "hunt/judge/judge.hpp"
#include "io/input.hpp"

namespace gridroute::hunt {
namespace {

namespace fs = std::filesystem;

/// In order, without those that are hidden.
std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> entries(fs::directory_iterator(folder, error), {});
  if (error) throw InputError("cannot read the folder " + folder.string() + ": " + error.message());
  std::erase_if(entries, [](const fs::path& entry) {
    const std::string name = entry.filename();
    return name[0] == '.' || name == "node_modules" || name == "__MACOSX" ||
           (fs::is_symlink(entry) && fs::is_directory(entry));
  });
  std::ranges::sort(entries);
  return entries;
}

void add_programs(const fs::path& folder, bool is_top, std::vector<std::string>& programs) {
  const std::vector<fs::path> entries = entries_of(folder);
  const auto is_source = [](const fs::path& file) {
    return tongue_of_file(file) != Tongue::unknown;
  };
  const auto main = std::ranges::find_if(entries, [&](const fs::path& file) {
    return file.filename() == "Cargo.toml" ||
           (!is_top && is_source(file) && (file.stem() == "main" || file.stem() == "Main"));
  });
  if (main != entries.end()) return programs.push_back(*main);
  for (const fs::path& entry : entries) {
    if (fs::is_directory(entry)) {
      add_programs(entry, false, programs);
    } else if (is_source(entry)) {
      programs.push_back(entry);
    }
  }
}

Test case_from(const Problem& problem, const fs::path& file) {
  Test test{
      problems::read_puzzles(problem, io::Input(file).bytes(), {.keeps_instances = true}).instances,
      Source::given};
  static_cast<void>(problems::validate(problem, problems::write_input(problem, test.cases)));
  for (const char* extension : {".out", ".ans"}) {
    const fs::path answer = fs::path(file).replace_extension(extension);
    if (!problem.answer || !fs::exists(answer)) continue;
    Solver solver;
    const io::Input theirs(answer);
    const std::string ours = expected_output(problem, test, solver).value_or("");
    if (!same_words(theirs.bytes(), with_routes_of(problem, test, ours, theirs.bytes())))
      throw InputError("the problem's answer is not that in " + answer.string());
  }
  return test;
}

void add_cases(const Problem& problem, const fs::path& folder, std::vector<Test>& tests) {
  for (const fs::path& entry : entries_of(folder)) {
    if (fs::is_directory(entry)) add_cases(problem, entry, tests);
    const bool is_input =
        entry.extension() == ".in" ||
        (entry.extension() == ".txt" && entry.stem().string().find("out") == std::string::npos);
    try {
      if (is_input && fs::is_regular_file(entry)) tests.push_back(case_from(problem, entry));
    } catch (const InputError& error) {
      throw InputError(entry.string() + ": " + error.full_message());
    }
  }
}

}  // namespace

std::vector<std::string> programs_in(const std::string& folder) {
  std::vector<std::string> programs;
  add_programs(folder, true, programs);
  if (programs.empty()) throw InputError("there is no source file in " + folder);
  return programs;
}

std::vector<Test> cases_in(const Problem& problem, const std::string& folder) {
  std::vector<Test> tests;
  add_cases(problem, folder, tests);
  if (tests.empty()) throw InputError("there is no .in or .txt file in " + folder);
  return tests;
}

}  // namespace gridroute::hunt
