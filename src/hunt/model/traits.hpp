// What an instance would put to the test, as a set of codes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "hunt/model/mistakes.hpp"

namespace gridroute::hunt {

/// A kind in the top byte, and that kind's particulars below it.
using Trait = std::uint32_t;

enum class TraitKind : std::uint8_t {
  /// A known mistake gets it wrong under every habit tried, or under at least one.
  defeats,
  may_defeat,
  /// The rest hold of every best route: it needs...
  later_arrival,  ///< to reach a cell at more than the least cost, for some part of the mode;
  step,           ///< a direction into a kind of cell;
  step_in_mode,   ///< a step between two kinds of cell, in a mode;
  step_on_edge,   ///< a step along or onto the map's edge;
  turn,           ///< a turn after a run of some length;
  letter,         ///< a certain key or door.
  /// These describe one best route, or the lack of any.
  outcome,
  spending,
  crossing,
};

[[nodiscard]] constexpr TraitKind kind_of(Trait trait) { return TraitKind(trait >> 24); }

/// `mistake` is a position in mistakes_for().
[[nodiscard]] constexpr Trait mistake_trait(TraitKind kind, std::size_t mistake) {
  return static_cast<Trait>(kind) << 24 | static_cast<Trait>(mistake);
}

struct BestStep {
  int from;
  Edge edge;
};

/// The steps that lie on some best route, the cheapest first.
[[nodiscard]] std::vector<BestStep> steps_of_best_routes(Model& model);

/// Sorted.
[[nodiscard]] std::vector<Trait> traits_of(Model& model, const Mistakes& mistakes);

}  // namespace gridroute::hunt
