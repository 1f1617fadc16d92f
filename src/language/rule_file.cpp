#include <gridroute/rule_file.hpp>

#include "core/cells.hpp"
#include "language/declared_rule.hpp"
#include "language/fields.hpp"

namespace gridroute {

RuleFile::RuleFile(std::string_view text)
    : problem_(std::make_shared<language::Problem>(language::read_problem(text, "rule file"))) {
  language::require_fit_for_any_map(*problem_);
}

Rules RuleFile::add_to(Rules rules, const Grid& grid, std::string_view cells,
                       const std::map<std::string, std::int64_t>& numbers, Limits limits) const {
  using namespace language;
  const Problem& problem = *problem_;
  const bool lacks_hazards = problem.cells.measure <= Measure::cost && !cells.empty() &&
                             cells.find_first_of(problem.cells.hazards) == std::string_view::npos;
  if (problem.cells.have_times() && !lacks_hazards && !core::has_times(grid)) {
    throw InputError(
        "the file's cells open or close with time, which rules alone cannot say; give the grid "
        "those times with Grid::set_times");
  }
  if (problem.blocked || problem.machine->end || !problem.machine->pieces.empty()) {
    throw InputError(
        "the file has pieces, blocks cells or ends on a state, which rules alone cannot say");
  }
  const core::RuleChanges changes(rules);
  const Settings settings = problem.rules.left_by(changes);
  Values values = values_given(problem, numbers, problem.machine->reads | settings.reads());
  set_sizes(problem, grid, values);

  std::string packed;
  WrittenCells written;
  if ((problem.machine->reads & kOfTheMap) != 0 && !cells.empty()) {
    packed = cells;
    std::erase_if(packed, [](char cell) { return cell == '\n' || cell == '\r'; });
    if (std::ssize(packed) != values[kCells]) {
      throw InputError("the file's moves read the cells: the grid has " +
                       std::to_string(values[kCells]) + ", and the text " +
                       std::to_string(packed.size()));
    }
    written.block = {packed.data(), grid.rows(), grid.cols(),
                     static_cast<std::size_t>(grid.cols())};
  }
  Rules all = changes.over(settings(values));
  all.custom = std::move(rules.custom);
  std::shared_ptr<World> world;
  if ((problem.machine->reads & kOfTheMap) != 0) {
    world = std::make_shared<World>(world_of(problem, grid, written, {}, limits));
    add_fields(problem, values, 0, all, limits, *world);
  }
  DeclaredRule::add_to(all, problem.machine, values, {grid, world, limits});
  return all;
}

}  // namespace gridroute
