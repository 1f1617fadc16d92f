// Maps built round a route. Between fixed corners, random walls hardly ever force a step, a break
// or a jump away from the goal.
#pragma once

#include <optional>

#include "hunt/random.hpp"
#include "hunt/test.hpp"

namespace gridroute::hunt {

/// A wandering trail through solid wall, with a few walls on it and just the budget that it needs.
/// Nothing if no trail was found, or the problem's route does not run from corner to corner.
[[nodiscard]] std::optional<Instance> planted_route(const Problem& problem, int rows, int cols,
                                                    Random& random);

}  // namespace gridroute::hunt
