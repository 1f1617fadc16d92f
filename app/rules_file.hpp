// Problem files on disk, and the one that --rules names.
#pragma once

#include <optional>
#include <string>

#include "command_line/arguments.hpp"
#include "io/input.hpp"
#include "problems/problem.hpp"

namespace gridroute::app {

/// Its errors name the file.
[[nodiscard]] problems::Problem read_problem_file(const io::Input& input);

struct RulesFile {
  /// Made printable.
  std::string name{};
  problems::Problem problem{};
  /// Those of --set.
  language::GivenNumbers numbers{};
};

/// Nothing without --rules.
[[nodiscard]] std::optional<RulesFile> rules_file_from(const Arguments& arguments);

}  // namespace gridroute::app
