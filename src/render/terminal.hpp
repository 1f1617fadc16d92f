// The map and its route, drawn in text.
#pragma once

#include <string>

#include "render/scene.hpp"
#include "render/text.hpp"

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

}  // namespace gridroute::render
