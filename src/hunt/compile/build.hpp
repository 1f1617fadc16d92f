// Making a lone source file ready to run.
#pragma once

#include <string>

#include "hunt/compile/source.hpp"
#include "hunt/process/temporary_folder.hpp"
#include "hunt/test.hpp"

namespace gridroute::hunt {

struct Build {
  CommandLine command{};
  std::vector<std::string> variables{};
  /// The word of the command that is the path of the source, if an interpreter runs it.
  std::optional<std::size_t> script{};
};

/// What is made goes into `scratch`. Throws InputError if the source does not compile.
[[nodiscard]] Build build_program(const Problem& problem, const SourceFile& source, Runner& runner,
                                  TemporaryFolder& scratch);

}  // namespace gridroute::hunt
