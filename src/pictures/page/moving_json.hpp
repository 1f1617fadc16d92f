// What moves while the page plays a route: other walkers, and cells that close.
#pragma once

#include <optional>
#include <string>

#include "pictures/scene/marks.hpp"

namespace gridroute::pictures {

/// The type MovingData of browser/clock.js, or "null" if nothing moves. Nothing if there is too
/// much to play.
[[nodiscard]] std::optional<std::string> moving_json(const Scene& scene, const Overlay& overlay);

}  // namespace gridroute::pictures
