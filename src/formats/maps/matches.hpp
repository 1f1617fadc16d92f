// Options that cannot apply to a map, or that match none of its cells.
#pragma once

#include <initializer_list>
#include <string_view>

#include "core/options.hpp"
#include "core/scan.hpp"
#include "formats/maps/symbols.hpp"

namespace gridroute::formats {

/// Throws InputError if the user gave one that is not `allowed` for `format`, such as "an image".
void require_only(const MapOptions& options, std::string_view format,
                  std::initializer_list<core::Named> allowed);

/// Whether `marks` say where the route ends, so that no corner is taken for it.
[[nodiscard]] bool has_last_stop(const Marks& marks);

/// Throws InputError if the user named cells that the map lacks, unless that cannot have changed
/// the answer. A map that `has_characters` is a table, whose unnamed numbers are costs.
void require_names_on_map(const MapOptions& options, const Matches& matches, bool has_characters,
                          const core::ScannedMap& map, const Marks& given);

}  // namespace gridroute::formats
