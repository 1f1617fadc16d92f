// One map with one route on it.
#pragma once

#include <optional>
#include <vector>

#include "pictures/drawing/drawing.hpp"
#include "pictures/drawing/key.hpp"
#include "pictures/scene/scene.hpp"

namespace gridroute::pictures {

struct MapStyle {
  /// About how many pixels the longer side may take.
  double room = 900;
  /// Ink::wrong for a wrong strategy's walk, which need not be legal.
  Ink line = Ink::route;
  std::optional<Cell> stuck{};
};

struct MapDrawing {
  Drawing drawing{};
  std::vector<KeyEntry> key{};
};

[[nodiscard]] MapDrawing draw_map(const Scene& scene, const MapStyle& options);

}  // namespace gridroute::pictures
