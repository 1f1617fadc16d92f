#include "commands/commands.hpp"

#include <algorithm>

namespace gridroute::app {

std::vector<Command> all_commands() {
  return {solve_command(),    field_command(),      answer_command(), check_command(),
          batch_command(),    hunt_command(),       gen_command(),    validate_command(),
          problems_command(), completion_command(), manual_command()};
}

std::vector<Option> with_groups(std::vector<Option> options, std::initializer_list<Group> groups) {
  for (const Option& row : core::kOptions) {
    if ((row.fronts & core::kProgram) != 0 && std::ranges::count(groups, row.group) > 0)
      options.push_back(row);
  }
  return options;
}

}  // namespace gridroute::app
