// The shapes of the marks, on the map and in its key.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "pictures/drawing/drawing.hpp"
#include "pictures/scene/marks.hpp"

namespace gridroute::pictures {

/// A disc for the start, a diamond for a target, a square for a goal, a burst for a broken wall.
[[nodiscard]] Drawing badge(MarkKind kind, const std::string& label, double radius);

/// A triangle around `centre` that points along the unit vector `direction`.
[[nodiscard]] Polyline arrowhead(Point centre, Point direction, double size);

/// One item of a picture's key.
struct KeyEntry {
  Drawing icon{};
  std::string meaning{};
};

/// An entry for each kind of tile and mark that needs one.
[[nodiscard]] std::vector<KeyEntry> key_entries(const Mosaic& mosaic, std::span<const Mark> marks);

[[nodiscard]] KeyEntry line_entry(Ink ink, std::string meaning);
[[nodiscard]] KeyEntry jump_entry(Ink ink);
[[nodiscard]] KeyEntry step_number_entry();

}  // namespace gridroute::pictures
