// From a problem's characters to what the solver takes.
#pragma once

#include <cstdint>

#include "core/scan.hpp"
#include "problems/problem.hpp"

namespace gridroute::problems {

/// What an input gives besides its cells.
struct Setting {
  std::int64_t parameter = 0;
  Cell start{};
  Cell exit{};
};

/// Holds the marks to what the problem means, but not to the judge's limits.
/// `legend` is the problem's. Throws InputError.
[[nodiscard]] Puzzle scan_puzzle(const Problem& problem, const Legend& legend,
                                 const core::CharBlock& block, const Setting& setting, Marks marks,
                                 const core::Locator& locate);

}  // namespace gridroute::problems
