// Whether cells are joined at all. That takes one quick flood, where a search for the shortest
// route would have to exhaust every detour and every set of keys before it could say "no route".
#pragma once

#include <cstdint>
#include <optional>

#include "search/query.hpp"
#include "search/workspace.hpp"

namespace gridroute::detail {

/// Under these, what a flood cannot reach is beyond every route. A diagonal step that needs an
/// open corner can be taken as two straight ones, and a custom rule without jumps can only forbid.
/// Hexagons always go with `any_corners`.
inline constexpr Features kFloodBounds =
    kBuiltInRules | kMovePrices | kItinerary | kCustomExtras |
    Features{Feature::tabled_rule, Feature::consulted_rule, Feature::wide_costs,
             Feature::fractions,   Feature::exits,          Feature::times,
             Feature::one_corner,  Feature::any_corners,    Feature::average_costs,
             Feature::spans,       Feature::hexagons};

/// Under these, `breaks_to_reach` is exact: a route to one goal goes wherever that flood does.
inline constexpr Features kFloodDecides =
    kBreakRules | kStepRules |
    Features{Feature::turn_cost, Feature::wide_costs, Feature::fractions, Feature::average_costs};

/// The fewest breaks with which straight steps lead from the open cell `from` to `to`, past no
/// door; nothing if that is over `budget`. It floods from `to`, so it is quickest when that is
/// walled in.
[[nodiscard]] std::optional<std::int64_t> breaks_to_reach(const GridPlanes& planes,
                                                          Workspace& workspace, Cell from, Cell to,
                                                          std::int64_t budget);

/// Whether a flood from the starts, which opens each door once it has met its key, misses a target,
/// a waypoint or all the goals. False if the query is not within kFloodBounds.
[[nodiscard]] bool is_cut_off(const Query& query, Workspace& workspace, std::uint32_t keys_held = 0,
                              std::uint32_t keys_left_lying = 0);

/// What a flood has found of one bitboard: with no breaks, and with all that the rules allow.
struct FloodedCells {
  BitboardIndex bitboard;
  Bitboard joined;
  Bitboard reached;
};

/// The whole of a flood from an open cell, with every key of the map and no regard to exits. It is
/// empty if the flood meets a portal, or takes more than `most_visits` to bitboards.
[[nodiscard]] Vector<FloodedCells> flood_from(Cell cell, const Query& query, Workspace& workspace,
                                              std::uint64_t most_visits);

/// Whether a target, a waypoint or every goal, is a cell that no move can enter.
[[nodiscard]] bool has_blocked_mark(const Query& query);

/// Lets a search give up on a trip that is cut off. It floods once, and only after the search has
/// taken about as long as the flood will.
class CutOffCheck {
 public:
  /// The search settles `pace` states in the time in which a scalar one settles one.
  CutOffCheck(const Query& query, Workspace& workspace, std::uint64_t pace = 1)
      : query_(query), workspace_(workspace), due_(pace * (query.planes.layout().size() / 2 + 8)) {}

  /// Call it as states are settled.
  [[nodiscard]] bool finds_no_route(std::uint64_t states = 1) {
    settled_ += states;
    if (settled_ < due_) return false;
    due_ = kDone;
    return is_cut_off(query_, workspace_);
  }
  /// Call it when a key is picked up, from when the search may take far longer than the flood.
  void hasten() { due_ = due_ == kDone ? kDone : 0; }

 private:
  static constexpr std::uint64_t kDone = UINT64_MAX;

  const Query& query_;
  Workspace& workspace_;
  std::uint64_t due_;
  std::uint64_t settled_ = 0;
};

}  // namespace gridroute::detail
