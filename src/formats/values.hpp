// Single values as people type them. Each parser throws InputError, quoting the value.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <gridroute/grid.hpp>

#include "formats/maps/symbols.hpp"

namespace gridroute::formats {

/// "3,7".
[[nodiscard]] Cell parse_cell(std::string_view text, const Frame& frame = {});

/// "key=a-f".
[[nodiscard]] LegendEntry parse_legend(std::string_view text);

/// "wall=-1,100..", or "start=#00ff00".
[[nodiscard]] std::vector<ValueEntry> parse_values(std::string_view text);

/// "a-c": key characters of the legend, as the bits of Rules::holding.
[[nodiscard]] std::uint32_t parse_keys(std::string_view text, const Symbols& symbols);

/// In the order of the enumerators.
[[nodiscard]] std::span<const std::string_view> kind_names();

}  // namespace gridroute::formats
