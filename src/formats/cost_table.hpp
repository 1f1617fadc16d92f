// A field's costs, written for other programs.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "formats/frame.hpp"

namespace gridroute::formats {

struct CostTable {
  /// Row by row, with kInfinity for out of reach.
  std::span<const double> costs;
  std::size_t cols = 1;
  Pose pose{};
};

/// Stands for out of reach in the files of a GIS.
inline constexpr double kNoData = -9999;

enum class TableFormat : std::uint8_t { csv, npy, asc, tif };

/// Nothing if the file's name asks for no table.
[[nodiscard]] std::optional<TableFormat> table_format_of(std::string_view name);

/// Throws InputError unless that format can keep the map's frame.
void require_fit_for(TableFormat format, const Pose& pose);

[[nodiscard]] std::string table_file(const CostTable& table, TableFormat format);

}  // namespace gridroute::formats
