// The map and its route, drawn in text.
#pragma once

#include <string>
#include <string_view>

#include "render/scene.hpp"

namespace gridroute::render {

struct TerminalStyle {
  bool colour = false;
  bool utf8 = false;
  /// No line of a drawing is wider than this many columns.
  int width = 100;
};

/// The style for standard output: colour only on a terminal and without NO_COLOR, UTF-8 if the
/// locale says so, and the width of the terminal or else COLUMNS.
[[nodiscard]] TerminalStyle detect_terminal_style();

/// The map, the route (or how far one can get) and a key to the symbols, as whole lines.
/// A map that does not fit is scaled down.
[[nodiscard]] std::string draw_terminal(const Scene& scene, const TerminalStyle& style);

/// Any bytes as text that is safe to show: control characters, direction overrides and broken
/// UTF-8 become escapes such as \x1b. So do line feeds, unless `keep_lines` is set.
[[nodiscard]] std::string printable(std::string_view bytes, bool keep_lines = false);

}  // namespace gridroute::render
