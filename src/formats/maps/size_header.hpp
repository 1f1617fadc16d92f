// Telling a size header from a row.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/maps/read_map.hpp"
#include "formats/maps/table.hpp"

namespace gridroute::formats {

/// Takes the next line if it is "rows columns". Throws InputError if the line could as well be a
/// row and `format` does not settle it.
[[nodiscard]] std::optional<SizeHeader> take_size_header(Lines& lines, Format format,
                                                         std::vector<std::string>& notes);

}  // namespace gridroute::formats
