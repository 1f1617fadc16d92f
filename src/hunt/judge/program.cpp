#include "hunt/judge/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include <gridroute/error.hpp>

#include "hunt/compile/function.hpp"
#include "hunt/compile/rust.hpp"
#include "hunt/excerpt.hpp"
#include "io/input.hpp"
#include "io/output_file.hpp"

namespace gridroute::hunt {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kInputWord = "{input}";
constexpr const char* kInputName = "input.txt";
constexpr std::uintmax_t kMostBytesStudied = 16 << 20;
/// A run that stops for want of an input file is made again with that file, up to so many times.
constexpr int kMostMissingFiles = 2;

}  // namespace

double judge_seconds(const Problem& problem, const CommandLine& words) {
  const double seconds = problem.judge.seconds;
  switch (problem.judge.extra_time ? tongue_of_command(words) : Tongue::unknown) {
    case Tongue::java:
    case Tongue::kotlin:
      return 2 * seconds + 1;
    case Tongue::python:
    case Tongue::javascript:
    case Tongue::typescript:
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

void Program::build_source(const Problem& problem, Runner& runner, const Handling& handling) {
  SourceFile source = read_source(name_, handling.encoding, runner);
  const fs::path file = fs::canonical(name_);
  furniture_.home = file.parent_path();
  // No room holds a path from the root, so the program is given another.
  std::vector<std::string> paths = data_paths_in(source.text);
  paths.insert(paths.end(), handling.input_files.begin(), handling.input_files.end());
  for (const fs::path path : paths) {
    for (const char quote : {'"', '\''}) {
      const std::size_t at = source.text.find(fmt::format("{0}{1}{0}", quote, path.string()));
      if (at == std::string::npos || !path.is_absolute() || path.parent_path() == "/") continue;
      source.text.replace(at + 1, path.native().size(), path.filename());
      source.is_converted = true;
      furniture_.inputs.insert(furniture_.home / path.filename());
    }
  }
  if (source.has_word("include_str")) read_includes_late(source);
  build_ = build_program(problem, source, runner, scratch_);
  if (!is_function(problem, source)) may_open_files_ = furniture_.study(file, source.text);
  if (problem.judge.part != 0) build_.command.emplace_back(kInputWord);
  if (build_.script) build_.command[*build_.script] = fs::canonical(build_.command[*build_.script]);
}

Program::Program(const Problem& problem, CommandLine words, Runner& runner,
                 const Handling& handling)
    : name_(words.front()),
      picker_(problem, handling.answer_pattern),
      build_{std::move(words)},
      furniture_{fs::current_path()} {
  CommandLine& command = build_.command;
  protect_files_of(command);
  const Tongue tongue = tongue_of_file(command.back());
  if (const fs::path manifest = command.size() == 1 ? cargo_manifest_of(name_) : "";
      !manifest.empty()) {
    furniture_.home = manifest.parent_path();
    build_ = {{build_with_cargo(manifest, name_, runner, scratch_)}};
    for (const fs::path& file : fs::recursive_directory_iterator(furniture_.home / "src")) {
      if (file.extension() == ".rs")
        may_open_files_ |= furniture_.study(file, io::Input(file).bytes());
    }
    if (problem.judge.part != 0) command.emplace_back(kInputWord);
  } else if (command.size() == 1 && tongue != Tongue::unknown) {
    build_source(problem, runner, handling);
  } else if ((tongue == Tongue::python || tongue == Tongue::javascript) &&
             !problem.judge.function.empty() && fs::is_regular_file(command.back()) &&
             tongue_of_command({name_}) == tongue && tongue_of_file(name_) == Tongue::unknown &&
             is_function(problem, read_source(command.back(), "", runner))) {
    command = with_caller(std::move(command), problem, scratch_);
  } else {
    for (const std::string& word : command) {
      // An interpreter names many files that are none of the program's.
      const bool is_interpreter =
          tongue_of_file(word) == Tongue::unknown && tongue_of_command({word}) != Tongue::unknown;
      if (std::error_code error; !is_interpreter && fs::file_size(word, error) < kMostBytesStudied)
        may_open_files_ |= furniture_.study(fs::canonical(word), io::Input(word).bytes());
    }
  }
  for (const fs::path path : handling.input_files) {
    if (path.is_absolute() && !furniture_.inputs.contains(furniture_.home / path.filename())) {
      throw InputError(
          "--input-file takes a path from the root only if a lone source has it in "
          "quotes; have the program read a path from its own folder");
    }
    if (!path.is_absolute()) furniture_.inputs.insert((furniture_.home / path).lexically_normal());
  }
  if (problem.judge.part == 0) return;
  furniture_.inputs.insert(furniture_.home / kInputName);
  // The first part's answer must come out even if the second part never ends.
  build_.variables.emplace_back("PYTHONUNBUFFERED=1");
}

bool Program::learn_from(const Execution& run, Room& room) {
  if (run.succeeded()) return false;
  const std::lock_guard lock(mutex_);
  bool is_missing = false;
  for (const std::string_view line : lines_of(run.err)) {
    if (!mentions(line, {"uch file", "NoSuchFile"})) continue;
    for (const std::string& path : data_paths_in(line)) {
      const fs::path real = room.outside(room.inside(furniture_.home) / path);
      // Another runner may have learnt it meanwhile.
      if (!real.empty()) furniture_.inputs.insert(real);
      is_missing |= !real.empty() || fs::path(path).is_absolute();
    }
  }
  return is_missing;
}

Execution Program::run(const std::string& input, std::string_view expected, Runner& runner,
                       const Allowance& allowance, const std::function<bool()>& cancelled) {
  for (int attempt = 0;; ++attempt) {
    std::unique_lock lock(mutex_);
    Room& room = rooms_[&runner];
    const Furniture furniture = furniture_;
    lock.unlock();
    CommandLine command = build_.command;
    const auto names_input = [](const std::string& word) {
      return word.find(kInputWord) != std::string::npos;
    };
    const bool is_private = !furniture.inputs.empty() || !furniture.outputs.empty() || attempt > 0;
    if (is_private || std::ranges::any_of(command, names_input)) room.put(input);
    if (is_private) room.furnish(furniture);
    for (std::string& word : command) {
      if (names_input(word)) word.replace(word.find(kInputWord), kInputWord.size(), room.input());
      if (is_private && furniture.scripts.contains(word)) word = room.inside(word);
    }
    Execution run = runner.run(command, input, allowance, cancelled,
                               {is_private ? room.inside(furniture.home) : "", build_.variables});
    if (attempt < kMostMissingFiles && may_open_files_ && learn_from(run, room)) continue;
    room.collect(furniture, run);
    picker_.pick(run, expected);
    return run;
  }
}

}  // namespace gridroute::hunt
