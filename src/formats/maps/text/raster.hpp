// The text grids of a GIS: those of ESRI, GRASS and Surfer.
#pragma once

#include <optional>

#include "formats/maps/options.hpp"
#include "formats/maps/table.hpp"
#include "formats/readings.hpp"

namespace gridroute::formats {

/// Nothing unless the rest of the text is such a grid, under any title. The first row is the
/// northern one, and a cell without data is NaN unless `options` name its very number. Throws
/// InputError or LimitError.
[[nodiscard]] std::optional<Table> read_raster(const Lines& lines, const MapOptions& options,
                                               Notes& notes);

}  // namespace gridroute::formats
