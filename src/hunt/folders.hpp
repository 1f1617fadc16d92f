// What a teacher keeps in folders: a class's programs, and inputs that are known to be hard.
#pragma once

#include "hunt/test.hpp"

namespace gridroute::hunt {

/// In order: each source file and Cargo project in the folder or below it. Of the sources beside a
/// main.* only that counts. Throws InputError if there is none.
[[nodiscard]] std::vector<std::string> programs_in(const std::string& folder);

/// Each input in the folder or below it, in order. Throws InputError if there is none, if one is
/// past the judge's limits, or if the answer beside one is not the problem's.
[[nodiscard]] std::vector<Test> cases_in(const Problem& problem, const std::string& folder);

}  // namespace gridroute::hunt
