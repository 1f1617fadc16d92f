// The page that plays the route and the search. Its script is in page/.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "render/scene.hpp"
#include "render/sheet.hpp"

namespace gridroute::render {

/// Past either of these the page plays the route alone.
inline constexpr std::size_t kMaxPageLayers = 64;
inline constexpr std::size_t kMaxPageLayerCells = 600'000;
/// Past either of these the page is a still picture. Straight steps that are alike make one piece.
inline constexpr std::size_t kMaxPlayedSteps = 1'000'000;
inline constexpr std::size_t kMaxPlayedPieces = 150'000;

/// `heading` gives the title and notes. Nothing if the route is too long to play.
[[nodiscard]] std::optional<std::string> player_page(const Scene& scene, Sheet heading);

}  // namespace gridroute::render
