#include "language/rules_that_apply.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/cells.hpp"
#include "core/costs.hpp"
#include "core/options.hpp"
#include "core/walk.hpp"

namespace gridroute::language {
namespace {

void require_default(const Rules& rules, const char* what,
                     std::initializer_list<core::Named> options) {
  for (const core::Named option : options) {
    if ((*option).get(rules) != (*option).get({}))
      throw InputError(what + (" cannot go with " + core::mention(option)));
  }
}

void require_fit_for_pieces(const StateMachine& machine, const Rules& rules, const Grid& grid) {
  if (machine.pieces.empty()) return;
  require_default(rules, "a piece", {"breaks", "diagonal", "shape", "wrap", "walker-size"});
  if (core::has_doors(grid) || core::has_portals(grid) || core::has_closed_exits(grid))
    throw InputError("a piece cannot go with doors, portals, one-way cells or walls between cells");
}

/// The rule adds the costs up by itself.
void require_fit_for_time(const StateMachine& machine, const Rules& rules, const Grid& grid) {
  if ((machine.reads & bit(kTime)) == 0) return;
  require_default(rules, "'time'", {"turn-cost", "average-costs", "walker-size"});
  if (!core::costs_are_exact(grid, rules) || core::prices_steps(grid, rules))
    throw InputError("'time' needs whole costs, and ground that does not slope");
  if (!rules.custom.empty() || !grid.links().empty())
    throw InputError("'time' cannot go with links or another custom rule");
}

}  // namespace

void require_rules_apply(const StateMachine& machine, const Rules& rules, const Grid& grid) {
  require_fit_for_pieces(machine, rules, grid);
  require_fit_for_time(machine, rules, grid);
  const auto has = [&](auto is_such) { return std::ranges::any_of(machine.moves, is_such); };
  const auto steps = std::ranges::count(machine.moves, By::step, &DeclaredMove::by);
  if (steps > 1 && (core::heading_matters(rules) || rules.diagonal != Diagonal::none))
    throw InputError("with diagonals or rules about headings, only one move may be by 'step'");
  if (rules.shape != CellShape::square && has([](const DeclaredMove& move) {
        return move.by == By::king || move.by == By::knight || move.by == By::jump;
      }))
    throw InputError("a move by 'king', 'knight' or 'jump' is for squares; with " +
                     core::mention("shape") + ", give its offsets");
  const Message steering = rules.turn_cost > 0           ? core::mention("turn-cost")
                           : rules.no_reverse            ? core::mention("no-reverse")
                           : rules.max_run != kUnlimited ? core::mention("max-run")
                           : rules.min_run > 1           ? core::mention("min-run")
                                                         : Message();
  if (steps == 0 && !steering.empty()) {
    throw InputError(
        std::string("only a move by 'step' has a heading and a run, and the file has none, so ") +
        steering + " cannot apply");
  }
  if (rules.step_cost != std::floor(rules.step_cost) &&
      has(std::mem_fn(&DeclaredMove::has_own_cost))) {
    throw InputError("a move of the file has a cost of its own, so " + core::mention("step-cost") +
                     " must be a whole number");
  }
  if ((rules.diagonal == Diagonal::octile || rules.diagonal == Diagonal::sixteen) &&
      has([](const DeclaredMove& move) {
        return move.is_run() || (move.by == By::step && move.cost);
      })) {
    throw InputError("a dash, a slide or a step with a cost of its own cannot go with an octile " +
                     core::mention("diagonal"));
  }
  if (rules.average_costs && !has([](const DeclaredMove& move) {
        return !move.has_own_cost() && !move.stays() && move.by != By::portal;
      })) {
    throw InputError("no move of the file pays the cost of a cell, so " +
                     core::mention("average-costs") + " cannot apply");
  }
}

}  // namespace gridroute::language
