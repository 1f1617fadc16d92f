// One entry of the rule table.
#pragma once

#include <cstdint>

#include <gridroute/custom_rule.hpp>

#include "search/numbering.hpp"
#include "search/table/mode.hpp"

namespace gridroute::detail {

using ModeId = std::uint32_t;

/// What a move enters. A door whose key is held is open, and a wait counts as open too.
enum class Ground : std::uint8_t { open, wall };

/// Waits and jumps are the custom rules' moves. A `portal` move stands for any jump that the map
/// offers, and has no offset.
enum class MoveKind : std::uint8_t { step, wait, jump, portal };

inline constexpr std::uint32_t kMostTicks = 1U << 20;

/// The classes of cell that a move may leave and enter, as bits.
struct Gate {
  std::uint64_t from = UINT64_MAX;
  std::uint64_t to = UINT64_MAX;

  friend bool operator==(const Gate&, const Gate&) = default;
};

/// On hexagons: the rows or columns from which the walker makes a move by this offset.
enum class Lines : std::uint8_t { all, unshifted, shifted };

/// All that a query's pricing rule has to know of a move, but for its cells.
struct Asked {
  /// The rule's mode before it; -1 if there is no such rule.
  int mode = -1;
  /// Among the rule's own moves, or -1.
  int move = -1;
  Ground ground = Ground::open;
  bool by_portal = false;
  Cell way{};

  friend bool operator==(const Asked&, const Asked&) = default;
};

/// Where a move leads, before anything is picked up.
struct Landing {
  /// kAbsent if the move is forbidden.
  ModeId mode = kAbsent;
  std::uint32_t plane = 0;
  std::uint32_t level = 0;
  /// The steps, numbered as in ModeRow::steps, that are worth trying next.
  std::uint32_t onward = UINT32_MAX;
};

struct Transition : Landing {
  /// In the direction of the search.
  Cell offset;
  /// The custom rule whose move this is, or -1.
  std::int16_t rule;
  MoveKind kind;
  Ground ground;
  Obstacles obstacles;
  Ahead ahead;
  /// Among the moves of `rule`; for a step, its heading.
  std::uint16_t index;
  /// The move costs `fixed`, and `per_cell` times the cost of the cell entered or, with average
  /// costs, of both cells together.
  double fixed;
  double per_cell;
  /// The same times `RuleTable::scale()`, if that is whole; at most kMostTicks.
  std::uint32_t fixed_ticks = 0;
  std::uint32_t ticks_per_cell = 0;
  /// Null if the entry holds for all classes.
  const Gate* gate = nullptr;
  Asked asked{};
  Lines lines = Lines::all;

  [[nodiscard]] bool sets_out_from(bool shifted) const {
    return lines != (shifted ? Lines::unshifted : Lines::shifted);
  }
  [[nodiscard]] bool passes_corner() const {
    return kind == MoveKind::step && offset.row != 0 && offset.col != 0;
  }
};

}  // namespace gridroute::detail
