// A command as a table. Parsing, --help, the man page and shell completion all read it.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "request/options.hpp"

namespace gridroute::app {

using core::flag;
using core::from_source;
using core::Group;
using core::option;
using core::Option;
using core::Type;
/// A positional is known by its name in capitals, such as "MAP".
using Arguments = request::Options;

/// The program's exit status. A command returns one of the first two; main() turns InputError,
/// LimitError and Stopped into the others, and prints their message.
enum class Exit : std::uint8_t {
  ok = 0,
  negative = 1,  ///< No route; or a counterexample, illegal route or invalid input was found.
  bad_input = 2,
  past_limit = 3,
};

struct Example {
  /// Without the leading "gridroute ".
  std::string_view command{};
  std::string_view purpose{};
};

struct Command {
  std::string_view name{};
  /// One line, in lower case and without a full stop.
  std::string_view summary{};
  /// Whole sentences, which help wraps. A newline starts a paragraph.
  std::string_view description{};
  std::vector<Example> examples{};
  std::vector<Option> positionals{};
  /// If it has a name, the command takes `-- NAME...`, and those words as they are. They stand in
  /// place of the last positional.
  Option trailing{};
  std::vector<Option> options{};
  Exit (*run)(const Arguments&) = nullptr;
};

inline constexpr Option kMapFile =
    option("MAP", Type::file, "", "The map, or - for standard input").required();
inline constexpr Option kProblemId =
    option("ID", Type::problem, "",
           "A problem, as 'gridroute problems' lists it, or a problem file")
        .required();
inline constexpr Option kProblemFile =
    option("FILE", Type::file, "", "The input; by default, standard input");
inline constexpr Option kStats =
    flag("stats", "Print the kernel, its time and its work on standard error");

/// A row of the table of options, among a command's own.
[[nodiscard]] constexpr Option own(core::Named row) {
  return (*row).with(&Option::group, Group::own);
}

/// `options`, and then the program's rows of these groups of the table.
[[nodiscard]] std::vector<Option> with_groups(std::vector<Option> options,
                                              std::initializer_list<Group> groups);

[[nodiscard]] Command solve_command();
[[nodiscard]] Command field_command();
[[nodiscard]] Command answer_command();
[[nodiscard]] Command check_command();
[[nodiscard]] Command batch_command();
[[nodiscard]] Command hunt_command();
[[nodiscard]] Command gen_command();
[[nodiscard]] Command validate_command();
[[nodiscard]] Command problems_command();
[[nodiscard]] Command completion_command();
[[nodiscard]] Command manual_command();

}  // namespace gridroute::app
