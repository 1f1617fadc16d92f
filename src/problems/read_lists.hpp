// Reading the lists of an input as people have them.
#pragma once

#include <string>
#include <string_view>

#include "problems/lists.hpp"
#include "problems/numbers.hpp"

namespace gridroute::problems {

/// Takes the list's lines, and sets its length if that is not known yet.
void take_list(const Problem& problem, int index, formats::Lines& lines, Numbers& numbers,
               ReadLists& lists);

/// Takes lines until all the brackets that they open are closed, and returns them as one text.
std::string_view take_bracketed(formats::Lines& lines);

/// "n = 2, cells = [...]" as a line for each value.
[[nodiscard]] std::string without_argument_names(std::string_view text);

}  // namespace gridroute::problems
