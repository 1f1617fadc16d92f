// What a picture points out on the map.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/reserved.hpp"
#include "pictures/scene/mosaic.hpp"
#include "pictures/scene/scene.hpp"

namespace gridroute::pictures {

/// In the order of their claim to a spot that several share.
enum class MarkKind : std::uint8_t {
  start,
  target,
  goal,
  waypoint,
  nearest,
  stuck,
  key,
  door,
  portal,
  blocked,
  other_start,
  other_end,
  timed,
  closing,
  described,
  held,
  heading,
  broken,
  wait,
  /// Either end of a step across an edge that wraps.
  crossing,
};
inline constexpr std::size_t kMarkKinds = static_cast<std::size_t>(MarkKind::crossing) + 1;

struct Mark {
  Cell cell{};
  MarkKind kind = MarkKind::start;
  /// "S", "G", a target's place in the order of visits ("C" if it has none), a waypoint's, the
  /// number of a portal's group, a key's name, or what a custom rule calls the cell.
  std::string label{};
  /// A few words to go beside it where there is room, such as "wait 4".
  std::string tag{};
  /// For MarkKind::heading.
  Direction way = Direction::up;
  /// 0 in the middle of the cell, or else which corner, counted from 1.
  int place = 0;
  /// In place of that of its kind.
  std::optional<Ink> ink{};
};

struct Overlay {
  /// Sorted by kind, and thinned as a Crowd is.
  std::vector<Mark> marks{};
  std::vector<MarkKind> thinned{};
  /// Spread evenly over all `link_count` of the map's.
  std::vector<Link> links{};
  std::size_t link_count = 0;
  /// Where a wide walker stands at the ends.
  std::vector<Cell> bodies{};
  /// The reserved routes. Their walkers are numbered from 2.
  std::vector<core::TimedRoute> others{};
  /// The names of a file's pieces, whose routes follow those.
  std::vector<std::string> pieces{};
  /// Nothing else moves, so the times of those routes count the walker's steps.
  bool is_timed_by_steps = false;
  /// The indices in the path of the cells that a portal or a link leads to, in order.
  std::vector<std::size_t> jumps{};

  [[nodiscard]] std::span<const Mark> marks_of(MarkKind kind) const;
  [[nodiscard]] std::string label_of_other(std::size_t index) const;
  /// For a picture's key.
  [[nodiscard]] std::string meaning_of(MarkKind kind) const;
  [[nodiscard]] std::string meaning_of_links() const;
};

[[nodiscard]] Ink ink_of_other(std::size_t index);

/// Keys are a, b, c and so on in the legend's order, and their doors A, B, C.
[[nodiscard]] std::string key_name(int key);
/// "a c", or "none".
[[nodiscard]] std::string key_names(std::uint32_t keys);

/// "cost 3".
[[nodiscard]] std::string link_tag(const Link& link);

/// `stuck` is where a wrong strategy ends.
[[nodiscard]] Overlay make_overlay(const Scene& scene, const Mosaic& mosaic,
                                   std::optional<Cell> stuck = {});

}  // namespace gridroute::pictures
