// The .map files of the Moving AI benchmarks.
#pragma once

#include <span>

#include "formats/lines.hpp"
#include "formats/maps/read_map.hpp"
#include "formats/maps/table.hpp"

namespace gridroute::formats {

[[nodiscard]] bool starts_moving_ai(const Lines& lines);

/// Takes the lines up to and including "map".
[[nodiscard]] SizeHeader read_moving_ai_header(Lines& lines);

/// The format's characters, but for those that `entries` name.
[[nodiscard]] Legend moving_ai_legend(std::span<const LegendEntry> entries);

}  // namespace gridroute::formats
