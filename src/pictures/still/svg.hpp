#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "pictures/drawing/drawing.hpp"

namespace gridroute::pictures {

/// A whole file, in the light colours. `title` is for screen readers, and may hold any bytes.
[[nodiscard]] std::string svg_file(const Drawing& drawing, std::string_view title);

/// An element for a page, which takes its colours from the page's variables. Without a title it
/// is hidden from screen readers.
[[nodiscard]] std::string svg_element(const Drawing& drawing, std::string_view title = {});

/// "#rrggbb".
[[nodiscard]] std::string hex_colour(std::uint32_t rgb);

}  // namespace gridroute::pictures
