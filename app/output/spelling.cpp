#include "output/spelling.hpp"

#include "request/options.hpp"

namespace gridroute::app {
namespace {

formats::Frame current_frame;

std::string flag_of(const Mention& mention) {
  return mention.option == "problems" ? "'gridroute problems'" : request::as_flags(mention);
}

}  // namespace

void name_cells_in(const formats::Frame& frame) { current_frame = frame; }

const formats::Frame& cell_frame() { return current_frame; }

Spelling spelling() { return request::spelling_in(current_frame, flag_of); }

void add_points(text::JsonObject& object, std::span<const Cell> path) {
  if (current_frame.coordinates == formats::Coordinates::rows) return;
  object.raw("points",
             text::json_array(path, [](Cell cell) { return "[" + cell_name(cell) + "]"; }));
}

}  // namespace gridroute::app
