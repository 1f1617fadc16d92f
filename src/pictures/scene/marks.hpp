// The cells that a picture points out.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "pictures/scene/mosaic.hpp"
#include "pictures/scene/scene.hpp"

namespace gridroute::pictures {

/// In the order of their claim to a spot that several share.
enum class MarkKind : std::uint8_t { start, target, goal, stuck, key, door, broken, wait };

struct Mark {
  Cell cell{};
  MarkKind kind = MarkKind::start;
  /// "S", "G", a target's place in the order of visits ("C" if it has none), or a key's name.
  std::string label{};
};

/// For a picture's key.
[[nodiscard]] std::string_view meaning_of(MarkKind kind);

/// Keys are a, b, c and so on in the legend's order, and their doors A, B, C.
[[nodiscard]] std::string key_name(int key);

/// Sorted by kind. Where one kind has thousands of marks, only one of each neighbourhood is kept.
[[nodiscard]] std::vector<Mark> collect_marks(const Scene& scene, const Mosaic& mosaic);

}  // namespace gridroute::pictures
