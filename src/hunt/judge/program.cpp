#include "hunt/judge/program.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <gridroute/error.hpp>

#include "hunt/compile/function.hpp"
#include "hunt/excerpt.hpp"
#include "io/output_file.hpp"

namespace gridroute::hunt {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kInputWord = "{input}";
constexpr const char* kInputName = "input.txt";

}  // namespace

double judge_seconds(const Problem& problem, const CommandLine& words) {
  const double seconds = problem.judge.seconds;
  switch (problem.judge.extra_time ? tongue_of_command(words) : Tongue::unknown) {
    case Tongue::java:
    case Tongue::kotlin:
      return 2 * seconds + 1;
    case Tongue::python:
    case Tongue::javascript:
      return 3 * seconds + 2;
    case Tongue::go:
      return seconds + 2;
    default:
      return seconds;
  }
}

void protect_files_of(const CommandLine& command) {
  for (std::string word : command) {
    if (word != "-") io::protect(word);
    // As in --source=FILE, or in a line for a shell.
    std::replace_if(
        word.begin(), word.end(),
        [](char letter) { return std::string_view("=;&|<'\"").find(letter) != std::string::npos; },
        ' ');
    for (const std::string_view part : words_of(word)) {
      if (part != "-") io::protect(std::string(part));
    }
  }
}

Program::Program(const Problem& problem, CommandLine words, Runner& runner,
                 const Handling& handling)
    : name_(words.front()),
      reads_file_(problem.judge.part != 0),
      picker_(problem, handling.answer_pattern),
      build_{std::move(words)},
      home_(fs::current_path()) {
  CommandLine& command = build_.command;
  protect_files_of(command);
  const Tongue tongue = tongue_of_file(command.back());
  if (command.size() == 1 && tongue != Tongue::unknown) {
    build_ =
        build_program(problem, read_source(name_, handling.encoding, runner), runner, scratch_);
    home_ = fs::absolute(name_).parent_path();
    if (reads_file_) command.emplace_back(kInputWord);
  } else if ((tongue == Tongue::python || tongue == Tongue::javascript) &&
             !problem.judge.function.empty() && fs::is_regular_file(command.back()) &&
             tongue_of_command({name_}) == tongue && tongue_of_file(name_) == Tongue::unknown &&
             is_function(problem, read_source(command.back(), "", runner))) {
    command = with_caller(std::move(command), problem, scratch_);
  }
  if (!reads_file_) return;
  // The first part's answer must come out even if the second part never ends.
  build_.variables.emplace_back("PYTHONUNBUFFERED=1");
  for (std::string& word : command) {
    if (word.starts_with("../")) word = fs::absolute(word);
  }
}

/// Links the files of the program's own folder, so that relative paths still lead to them. A script
/// is copied, since many look for their input beside themselves.
void Program::furnish(TemporaryFolder& room, CommandLine& command) const {
  if (build_.script) {
    std::string& script = command[*build_.script];
    const fs::path copy = room.path() / fs::path(script).filename();
    fs::copy_file(script, copy);
    script = copy;
  }
  std::error_code is_there;
  for (const fs::directory_entry& entry : fs::directory_iterator(home_, is_there)) {
    fs::create_symlink(entry.path(), room.path() / entry.path().filename(), is_there);
  }
}

Execution Program::run(const std::string& input, std::string_view expected, Runner& runner,
                       const Allowance& allowance, const std::function<bool()>& cancelled) {
  CommandLine command = build_.command;
  TemporaryFolder room;
  std::string file = reads_file_ ? room.write(kInputName, input) : "";
  for (std::string& word : command) {
    const std::size_t at = word.find(kInputWord);
    if (at == std::string::npos) continue;
    if (file.empty()) file = room.write(kInputName, input);
    word.replace(at, kInputWord.size(), file);
  }
  if (reads_file_) furnish(room, command);
  Execution run = runner.run(command, input, allowance, cancelled,
                             {reads_file_ ? room.path() : "", build_.variables});
  picker_.pick(run, expected);
  return run;
}

}  // namespace gridroute::hunt
