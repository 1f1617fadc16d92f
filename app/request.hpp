// The files that a command line names, read and ready for the solver.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <gridroute/solve.hpp>

#include "command_line/arguments.hpp"
#include "io/input.hpp"
#include "problems/problem.hpp"

namespace gridroute::app {

/// A built-in problem by its id, or else the file of that name. It lasts until the program ends.
/// Throws InputError, with the nearest id, if there is neither.
[[nodiscard]] const problems::Problem& problem_named(const std::string& name);

/// The same, for a command that needs the problem's own answers.
[[nodiscard]] const problems::Problem& answerable_problem(const std::string& name);

/// Says so first if it is going to wait for someone to type.
[[nodiscard]] io::Input open_input(const std::string& path);

/// Throws InputError if both arguments are "-".
void require_one_stdin(const Arguments& arguments, std::string_view first, std::string_view second);

struct Request {
  /// The file, made printable.
  std::string name{};
  /// Null without --problem.
  const problems::Problem* problem = nullptr;
  /// Exactly one, unless the problem has many cases to an input.
  std::vector<problems::Puzzle> puzzles{};
  /// How the map was read.
  std::string description{};
  /// It was read as 0 open and 1 a wall, for want of a legend.
  bool assumes_zero_one = false;

  /// Says so if `start` may be a wall only because of that.
  void note_if_one_may_be_open(Cell start) const;

  /// The file's name without its folder, for pictures.
  [[nodiscard]] std::string title() const { return name.substr(name.rfind('/') + 1); }
  /// The one puzzle. Throws InputError, saying that `user` needs --case, if there are more.
  [[nodiscard]] const problems::Puzzle& only_puzzle(std::string_view user) const;
};

/// Reads a problem's input, and prints the reader's notes.
[[nodiscard]] Request read_problem(const problems::Problem& problem, const std::string& path,
                                   const problems::Changes& changes);

/// Reads MAP as the options of options.hpp say, and prints the reader's notes. Bad flags are
/// reported before the file is read, but for points in metres. `marks_in` is called once, and its
/// marks replace the map's own. The limits are for setting the puzzles up.
[[nodiscard]] Request read_request(const Arguments& arguments, const Limits& limits,
                                   const std::function<Marks(const formats::Frame&)>& marks_in);
/// The same, with the marks that the flags give.
[[nodiscard]] Request read_request(const Arguments& arguments, const Limits& limits);

/// Prints a reader's notes on `input`.
void print_notes(const io::Input& input, const std::vector<std::string>& notes);

}  // namespace gridroute::app
