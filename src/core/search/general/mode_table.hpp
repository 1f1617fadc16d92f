// Numbers the modes that a search meets, and remembers how each move changes them.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "search/general/mode.hpp"
#include "search/memory.hpp"
#include "search/query.hpp"

namespace gridroute::detail {

/// A step, or a custom rule's wait or jump.
struct MoveKind {
  Cell offset{};
  Heading heading = kNoHeading;
  /// The custom rule that adds it, or -1.
  int rule = -1;

  [[nodiscard]] bool is_wait() const { return offset == Cell{}; }
};

/// A mode's number, which is also its plane in the table of states.
using Plane = std::uint32_t;
inline constexpr Plane kNoPlane = UINT32_MAX;

/// What a move does to the heading and the run, whatever the cell.
struct Steering {
  bool allowed = true;
  Heading heading = kNoHeading;
  std::uint32_t run = 0;
  /// Where the move led last time. That is nearly always where it leads next time.
  Plane last_plane = kNoPlane;
  double turn_cost = 0;
};

class ModeTable {
 public:
  ModeTable(const Query& query, MemoryBudget& budget);

  [[nodiscard]] const std::vector<MoveKind>& moves() const { return moves_; }
  [[nodiscard]] const Mode& mode(Plane plane) const { return entries_[plane].mode; }
  Steering& steering(Plane plane, std::size_t move) {
    return steerings_[plane * moves_.size() + move];
  }

  /// The same mode with the shortest run that may turn, which can do all that this one can;
  /// kNoPlane if there is none shorter.
  [[nodiscard]] Plane shorter_run(Plane plane) const { return entries_[plane].shorter_run; }
  [[nodiscard]] bool may_end_run(const Mode& mode) const {
    return mode.run == 0 || mode.run >= query_.rules.min_run;
  }

  /// Adds the mode if it is new, which invalidates references into the table.
  Plane plane_of(const Mode& mode);

 private:
  struct Entry {
    Mode mode;
    Plane shorter_run;
  };

  [[nodiscard]] Steering steer(const Mode& mode, const MoveKind& move) const;

  const Query& query_;
  std::vector<MoveKind> moves_;
  Vector<Entry> entries_;
  Vector<Steering> steerings_;
  std::map<Mode, Plane, std::less<>, BudgetAllocator<std::pair<const Mode, Plane>>> planes_;
};

}  // namespace gridroute::detail
