// One map with one route on it.
#pragma once

#include <optional>
#include <vector>

#include "render/drawing.hpp"
#include "render/scene.hpp"
#include "render/symbols.hpp"

namespace gridroute::render {

struct BoardOptions {
  /// About how many pixels the longer side may take.
  double room = 900;
  /// Ink::wrong for a wrong strategy's walk, which need not be legal.
  Ink line = Ink::route;
  std::optional<Cell> stuck{};
};

struct Board {
  Drawing drawing{};
  std::vector<KeyEntry> key{};
};

[[nodiscard]] Board draw_board(const Scene& scene, const BoardOptions& options);

}  // namespace gridroute::render
