// A value for each tile, in few bytes. The class Plane of browser/plane.js reads it.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

namespace gridroute::pictures {

/// The JSON of each value that occurs, and for each tile the index of its own, in as few bits as
/// will do.
[[nodiscard]] std::string plane_json(std::span<const std::uint16_t> codes,
                                     const std::function<std::string(std::uint16_t)>& json_of);

/// kInfinity becomes null. If the numbers are too varied they are rounded, and `rough` says so.
[[nodiscard]] std::string number_plane_json(std::span<const double> numbers, bool& rough);

}  // namespace gridroute::pictures
