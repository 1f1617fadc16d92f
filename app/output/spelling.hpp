// The program's own names: flags for options, and cells as --coordinates has them.
#pragma once

#include <span>
#include <string>

#include <gridroute/message.hpp>

#include "formats/frame.hpp"
#include "text/json.hpp"

namespace gridroute::app {

/// Holds for the rest of the run. It is set once the map is read, and before any thread starts.
void name_cells_in(const formats::Frame& frame);
[[nodiscard]] const formats::Frame& cell_frame();

[[nodiscard]] inline std::string cell_name(Cell cell) { return cell_frame().text_of(cell); }

[[nodiscard]] Spelling spelling();
[[nodiscard]] inline std::string spelt(const Message& message) { return message.text(spelling()); }

/// Adds "points", the path in those coordinates, unless they are rows and columns.
void add_points(text::JsonObject& object, std::span<const Cell> path);

}  // namespace gridroute::app
