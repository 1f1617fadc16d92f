// The program under test: a command as given, or a lone source file made ready to run.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "hunt/compile/build.hpp"
#include "hunt/judge/picker.hpp"
#include "hunt/judge/room.hpp"

namespace gridroute::hunt {

/// What the user says about programs. Each may be empty.
struct Handling {
  /// Of sources that are not UTF-8.
  std::string encoding{};
  std::string answer_pattern{};
  /// Paths at which the program looks for its input.
  std::vector<std::string> input_files{};
};

class Program {
 public:
  /// A lone source file is compiled, if need be, into a temporary folder that lasts as long as
  /// this object. Throws InputError if it is missing or does not compile.
  Program(const Problem& problem, CommandLine words, Runner& runner, const Handling& handling = {});

  /// The first word, as the user gave it.
  [[nodiscard]] const std::string& name() const { return name_; }

  [[nodiscard]] bool may_open_files() const { return may_open_files_; }

  /// Runs it as its judge would, and cuts its output down to the answer: see Picker. Any thread
  /// may call it.
  [[nodiscard]] Execution run(const std::string& input, std::string_view expected, Runner& runner,
                              const Allowance& allowance,
                              const std::function<bool()>& cancelled = {});

 private:
  void build_source(const Problem& problem, Runner& runner, const Handling& handling);
  /// Adds the input file that the run has missed, if its error names a new one.
  bool learn_from(const Execution& run, Room& room);

  std::string name_;
  bool may_open_files_ = false;
  Picker picker_;
  TemporaryFolder scratch_;
  Build build_;
  /// For the two below.
  std::mutex mutex_;
  Furniture furniture_;
  /// One for each runner, since making one takes longer than many runs.
  std::map<const Runner*, Room> rooms_;
};

/// The judge's time limit for a program in the command's language.
[[nodiscard]] double judge_seconds(const Problem& problem, const CommandLine& words);

/// Keeps every output off the files that the command names. A Program does this for its own.
void protect_files_of(const CommandLine& command);

}  // namespace gridroute::hunt
