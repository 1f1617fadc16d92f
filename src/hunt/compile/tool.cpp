#include "hunt/compile/tool.hpp"

#include <fmt/format.h>

#include <gridroute/error.hpp>

#include "hunt/excerpt.hpp"

namespace gridroute::hunt {

std::string run_tool(Runner& runner, const std::string& source, const CommandLine& tools,
                     const std::vector<CommandLine>& attempts) {
  constexpr std::uint64_t kCompilerMemory = std::uint64_t{4} << 30;
  for (const std::string& tool : tools) {
    std::string complaint;
    for (CommandLine command : attempts) {
      command.insert(command.begin(), tool);
      const Execution run =
          runner.run(command, "", {kMaxCompileSeconds, kCompilerMemory, kMaxOutputBytes}, {},
                     {.variables = {kUnicodeLocale}});
      if (run.succeeded()) return run.out;
      if (run.ending == Ending::not_started) break;
      if (run.ending != Ending::exited) {
        throw InputError(fmt::format("{} did not finish compiling {}", tool, source));
      }
      if (complaint.empty()) complaint = fmt::format("{}: {}", tool, error_line(run.err + run.out));
    }
    if (!complaint.empty()) {
      throw InputError(fmt::format("{} does not compile; {}", source, complaint));
    }
  }
  throw InputError(fmt::format("cannot run {}: {} is not installed", source, tools.front()));
}

}  // namespace gridroute::hunt
