// The least or the greatest value of a number with which there is a route.
#pragma once

#include <functional>

#include "problems/problem.hpp"

namespace gridroute::problems {

using MakePuzzle = std::function<Puzzle(const Values&, const Changes&)>;

/// The puzzle for that value or, if none has a route, for the most lenient. It is found by halving
/// the range. Of a file that seeks no number, it is the one puzzle.
[[nodiscard]] Puzzle sought_puzzle(const Problem& problem, Values values, const Changes& changes,
                                   const MakePuzzle& make);

}  // namespace gridroute::problems
