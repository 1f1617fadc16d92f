// A start or a goal that is written beside the map, as in "start = (0, 2)". Whether the row comes
// first is not written, so it is never taken; but neither is a corner taken in its place.
#pragma once

#include <string_view>

#include "formats/maps/table.hpp"

namespace gridroute::formats {

/// Whether `name` is one such as "start", "goalX" or "src_row".
[[nodiscard]] bool names_end(std::string_view name);

/// Sets Table::written_start or written_goal if `name`, which lies in the text of `lines`, is given
/// a place other than its corner.
void record_named_end(const Lines& lines, std::string_view name, Table& table);

/// The same for each name in a line of prose that a pair of numbers follows.
void record_ends_in_title(const Lines& lines, std::string_view title, Table& table);

/// Sets both if `pair`, which no name explains, may be a place on the map other than a corner.
/// A pair of 0 and 1 is none if it `may_be_step`, as in "DOWN = (1, 0)".
void record_unnamed_end(const Lines& lines, std::string_view pair, bool may_be_step, Table& table);

}  // namespace gridroute::formats
