// A problem file on a map that is not one of its inputs.
#include <vector>

#include "core/options.hpp"
#include "language/sections.hpp"
#include "text/wording.hpp"

namespace gridroute::language {

Values values_given(const Problem& problem, const GivenNumbers& numbers, Slots needed) {
  Slots used = needed | problem.machine->reads | problem.rules.reads();
  if (problem.sought) {
    const Parameter& number = problem.sought->number;
    if (!numbers.contains(problem.names[number.slot]))
      needed |= number.least.reads() | number.most.reads();
    used |= bit(number.slot) | number.least.reads() | number.most.reads();
  }
  for (const End& end : {problem.from, problem.to}) {
    if (end.is(End::Place::given)) used |= bit(end.slots[0]) | bit(end.slots[1]);
  }
  std::vector<std::string_view> names;
  for (int slot = kFirstName; slot < std::ssize(problem.names); ++slot) {
    if ((used & problem.numbers & bit(slot)) != 0 && slot != problem.layout.rows &&
        slot != problem.layout.cols)
      names.emplace_back(problem.names[slot]);
  }
  Values values{};
  for (const auto& [name, value] : numbers) {
    if (std::erase(names, name) == 0)
      throw InputError("the file reads no number " + text::excerpt(name) + advice_for(name, names));
    values[slot_of(problem, name)] = value;
  }
  for (const std::string_view name : names) {
    if ((needed & bit(slot_of(problem, name))) == 0) continue;
    throw InputError("the file reads " + std::string(name) +
                     core::advice("; give it a value with ", "set"));
  }
  return values;
}

void set_sizes(const Problem& problem, const Grid& grid, Values& values) {
  values[kCells] = std::int64_t{grid.rows()} * grid.cols();
  values[problem.layout.cols] = grid.cols();
  values[problem.layout.rows] = grid.rows();
}

void require_fit_for_any_map(const Problem& problem) {
  if (problem.has_floors()) {
    throw InputError("the file's maps have floors, which only its own inputs can give" +
                     core::advice("; use it with ", "problem"));
  }
  if (problem.vocabulary.listed != 0) {
    throw InputError("the file reads a list, which only its own inputs can give" +
                     core::advice("; use it with ", "problem"));
  }
  if (problem.is_blank)
    throw InputError("the file declares nothing; add a move under [[move]]", {1, 1});
}

}  // namespace gridroute::language
