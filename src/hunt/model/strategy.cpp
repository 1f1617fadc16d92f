#include "hunt/model/strategy.hpp"

#include <utility>

namespace gridroute::hunt {

void Strategy::misread_file(const Problem& problem) {
  if (of_file.empty()) return;
  auto misread = std::make_shared<Problem>(problem);
  auto machine = std::make_shared<language::StateMachine>(*problem.machine);
  for (const auto& change : of_file) change(*misread, *machine);
  misread->machine = std::move(machine);
  file = std::move(misread);
}

std::optional<Strategy> combined(Strategy one, const Strategy& other) {
  const auto ends_its_own_way = [](const Strategy& half) {
    return half.legs || (half.flaw && half.flaw->arrived);
  };
  if (ends_its_own_way(one) && ends_its_own_way(other)) return std::nullopt;
  const auto append = [](auto& to, const auto& more) {
    to.insert(to.end(), more.begin(), more.end());
  };
  append(one.of_file, other.of_file);
  append(one.of_input, other.of_input);
  append(one.of_puzzle, other.of_puzzle);
  if (other.legs) one.legs = other.legs;
  if (!one.flaw || !other.flaw) {
    if (other.flaw) one.flaw = other.flaw;
    return one;
  }

  Flaw& flaw = *one.flaw;
  const Flaw& more = *other.flaw;
  if (flaw.blur != nullptr && more.blur != nullptr) return std::nullopt;
  flaw.forgets |= more.forgets;
  flaw.forgets_variables |= more.forgets_variables;
  flaw.keeps_ties |= more.keeps_ties;
  flaw.ignores_costs |= more.ignores_costs;
  flaw.relaxes |= more.relaxes;
  flaw.tries_each_heading |= more.tries_each_heading;
  if (more.blur != nullptr) flaw.blur = more.blur;
  if (more.arrived) flaw.arrived = more.arrived;
  if (more.skips) {
    flaw.skips = [first = flaw.skips, second = more.skips](const StateGraph& graph, int move) {
      return (first && first(graph, move)) || second(graph, move);
    };
  }
  if (more.step) {
    flaw.step = [first = flaw.step, second = more.step](const StateGraph& graph, Visit from,
                                                        int to) {
      const std::optional<int> tally = first ? first(graph, from, to) : from.tally;
      from.tally = tally.value_or(0);
      return tally ? second(graph, from, to) : tally;
    };
  }
  return one;
}

}  // namespace gridroute::hunt
