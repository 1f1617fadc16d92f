// A small font of pen strokes, so that a PNG has its text without any font being installed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pictures/drawing/drawing.hpp"

namespace gridroute::pictures {

/// The label as strokes. A character outside ASCII, but for × and ·, is drawn as an empty box.
[[nodiscard]] Stroke lettering(const Label& label);

/// The width of lettering(). It is also close to that of the fonts that an SVG asks for.
[[nodiscard]] double text_width(std::string_view text, double size, Face face = Face::plain);

/// The text in lines of at most `width`, broken at spaces where it has them.
[[nodiscard]] std::vector<std::string> wrapped(std::string_view text, double width, double size,
                                               Face face = Face::plain);

}  // namespace gridroute::pictures
