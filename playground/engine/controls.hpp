// The table of options as the page has it: a control for each rule, and its names in messages.
#pragma once

#include "work.hpp"

namespace gridroute::playground {

/// browser/rules.js describes them.
[[nodiscard]] Json controls();

/// The rules that a file sets, by their flags, for the controls to show.
[[nodiscard]] Json own_rules(const Problem& file, const Puzzle& puzzle);

[[nodiscard]] Spelling spelling();

}  // namespace gridroute::playground
