// A picture's key.
#pragma once

#include <string>
#include <vector>

#include "pictures/drawing/drawing.hpp"
#include "pictures/scene/marks.hpp"

namespace gridroute::pictures {

inline constexpr double kIconSide = 22;

struct KeyEntry {
  Drawing icon{};
  std::string meaning{};
};

/// An entry for each kind of tile and mark that needs one. `numbered`: the cells show their
/// numbers.
[[nodiscard]] std::vector<KeyEntry> map_entries(const Mosaic& mosaic, const Overlay& overlay,
                                                bool numbered);

[[nodiscard]] std::vector<KeyEntry> route_entries(Ink ink, bool has_jump);
/// For a wrong search beside the right one, as the player draws it.
[[nodiscard]] std::vector<KeyEntry> lesson_entries(bool is_stuck, bool has_rival);

[[nodiscard]] KeyEntry step_number_entry();

}  // namespace gridroute::pictures
