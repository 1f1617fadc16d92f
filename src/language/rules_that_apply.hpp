// Which built-in rules can go with a file's moves.
#pragma once

#include "language/state_machine.hpp"

namespace gridroute::language {

/// Throws InputError, with the cause, for one that would be dropped in silence.
void require_rules_apply(const StateMachine& machine, const Rules& rules, const Grid& grid);

}  // namespace gridroute::language
