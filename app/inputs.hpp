// The files that a command line names, read and ready for the solver.
#pragma once

#include <string>
#include <string_view>

#include "command_line/command.hpp"
#include "io/input.hpp"
#include "request/request.hpp"

namespace gridroute::app {

/// A built-in problem by its id, or else the file of that name. It lasts until the program ends.
/// Throws InputError, with the nearest id, if there is neither.
[[nodiscard]] const problems::Problem& problem_named(const std::string& name);

/// The same, for a command that needs the problem's own answers.
[[nodiscard]] const problems::Problem& answerable_problem(const std::string& name);

/// Says so first if it is going to wait for someone to type.
[[nodiscard]] io::Input open_input(const std::string& path);

/// Throws InputError if both MAP and the other argument are "-".
void require_one_stdin(const Arguments& arguments, std::string_view other, std::string_view shown);

/// With the files of --problem, --rules and --closed.
[[nodiscard]] request::Request request_of(const Arguments& arguments, const Limits& limits,
                                          request::OwnEnds own = request::OwnEnds::none);

/// Reads a map or a problem's input, prints the notes, and has cells named as the user names them.
[[nodiscard]] request::Input read_input(const request::Request& request, const std::string& path);

/// The file's name without its folder, for pictures.
[[nodiscard]] inline std::string title_of(const request::Input& input) {
  return input.name.substr(input.name.rfind('/') + 1);
}

/// Throws InputError, saying that `user` needs --case, unless there is exactly one.
[[nodiscard]] const problems::Puzzle& only_puzzle(const request::Input& input,
                                                  std::string_view user);

}  // namespace gridroute::app
