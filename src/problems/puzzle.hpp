// From a problem's characters to what the solver takes.
#pragma once

#include "core/scan.hpp"
#include "problems/problem.hpp"

namespace gridroute::problems {

/// Holds the marks to what the problem means, but not to the judge's limits. The text has floor
/// after floor, and its numbers if the problem has numerals. Throws InputError.
[[nodiscard]] Puzzle scan_puzzle(const Problem& problem, const language::WrittenCells& written,
                                 const language::Lists& lists, const Values& values,
                                 const Changes& changes, const core::Locator& locate);

}  // namespace gridroute::problems
