// Keeping the passes of a route apart. Straight runs that share a step get lanes side by side.
// Where the route doubles back it keeps to one side, chosen so that it does not cross itself.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "pictures/drawing/cell_scale.hpp"

namespace gridroute::pictures {

/// The distance between lanes, in cells, where cells are large enough.
inline constexpr double kLaneWidth = 0.3;

/// A straight piece of the route, one jump, or one step across an edge that wraps.
struct Run {
  /// The indices in the path of its ends. It may hold waits.
  std::size_t first = 0;
  std::size_t last = 0;
  /// The way of each of its steps, as in a Move.
  Cell step{};
  bool is_jump = false;
  bool wraps = false;
  /// How far its ends lie from the centres of their cells, in lanes. A run starts where the one
  /// before it ends, unless it turns back or changes lane; the line then joins the two.
  Point first_shift{};
  Point last_shift{};
};

/// For a run that wraps: from the centre of its first cell to the edge.
[[nodiscard]] Point stub_of(const Run& run, const CellScale& scale);

[[nodiscard]] bool has_jump(std::span<const Run> runs);

/// Nothing if the path has more than `max_runs`. `jumps` lists in order the indices of cells that
/// a jump leads to; it is needed only for jumps that are as short as a step.
[[nodiscard]] std::optional<std::vector<Run>> lay_out_runs(std::span<const Cell> path,
                                                           std::size_t max_runs,
                                                           std::span<const std::size_t> jumps = {},
                                                           Diagonal diagonal = Diagonal::none,
                                                           const core::Lattice& lattice = {});

}  // namespace gridroute::pictures
