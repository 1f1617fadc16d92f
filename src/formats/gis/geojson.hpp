// A route, written for a GIS.
#pragma once

#include <string>
#include <string_view>

#include <gridroute/solve.hpp>

#include "formats/frame.hpp"

namespace gridroute::formats {

[[nodiscard]] bool is_geojson_name(std::string_view name);

/// Throws InputError unless GeoJSON can say where a route on that map lies.
void require_fit_for_geojson(const Pose& pose);

/// A line through the centres of the route's cells. Without a route it has no feature.
[[nodiscard]] std::string geojson_file(const Route* route, const Pose& pose, bool is_nearest);

}  // namespace gridroute::formats
