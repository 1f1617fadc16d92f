// Rules of your own: new moves, and a little memory (a mode) that decides which steps are legal.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <gridroute/grid.hpp>

namespace gridroute {

/// What may stand in the way of a move to one of the eight neighbours.
enum class Obstacles : std::uint8_t {
  none,
  exits,              ///< Closed exits and walls between cells.
  exits_and_corners,  ///< Those, and `Rules::corners`: all that stops a built-in step.
};

/// Whether the same move, made once more, would lead on to an open cell. The move may be legal only
/// if it would, or only if it would not, as for the cells of a slide and its last one.
enum class Ahead : std::uint8_t { any, clear, blocked };

/// A move that a rule adds, as an offset from the walker's cell.
///
/// `{0, 0}` is a wait: it costs `step_cost`, enters no cell, and keeps the heading and the run.
/// Any other offset is a jump: it enters its cell as a step would, ignores what lies between,
/// ends the current run, and leaves the walker without a heading.
///
/// On hexagons in rows, a move across an odd number of rows ends half a cell short of `cols`, which
/// may then not be 0. So the neighbours are {0, ±1} and {±1, ±1} from every cell. In columns it is
/// the other way round.
struct Move {
  int rows = 0;
  int cols = 0;
  /// Only a move to a neighbour may set these two.
  Obstacles obstacles = Obstacles::none;
  Ahead ahead = Ahead::any;
};

/// A step that the built-in rules allow, offered to a custom rule.
struct Step {
  Cell from{};
  Cell to{};
  /// The step is one of this rule's own `moves()`.
  bool own_move = false;
  /// The step enters a wall, and so spends a break.
  bool breaks_wall = false;
  /// The heading before the step, as an offset. It is {0, 0} if there is none, and always for a
  /// rule whose `sees_heading()` is false.
  Cell heading{};
  /// The step is a jump by a portal or a link.
  bool by_portal = false;
  /// With `own_move`: its index in `moves()`, which tells apart moves by one offset. Else -1.
  int move = -1;
  /// Those of the two cells in the rule's `cell_classes()`, or 0 if it has none.
  int from_class = 0;
  int to_class = 0;
  /// As in a Move; {0, 0} for a jump by portal. On hexagons, and across an edge that wraps, it is
  /// not the difference of the two cells.
  Cell offset{};
};

/// What a legal step does to a rule.
struct Effect {
  /// The rule's mode after the step: 0 to `modes() - 1`.
  int mode = 0;
  /// Added to the step's cost; not negative.
  std::int64_t extra_cost = 0;
  /// Added to `Rules::step_cost` for this step, and so multiplies the cell's cost; not negative.
  std::int64_t extra_step_cost = 0;
  /// Added like `extra_cost`, by a rule that `has_real_costs()`; 0 to 2^52.
  double real_cost = 0;
};

inline constexpr int kMaxCellClasses = 64;

/// A map's cells, sorted into those that a rule treats alike.
struct CellClasses {
  /// For each cell, row by row, a number below `count`. It must last as long as the rule.
  std::span<const std::uint8_t> cells{};
  /// Up to kMaxCellClasses; 0 for a rule without classes.
  int count = 0;
  /// False if `apply` never reads `Step::from_class`, which makes the rule quicker to compile.
  bool matter_when_left = true;
};

namespace core {
class Declared;
class RowPricing;
}  // namespace core

/// A small state machine that sees every step. Its answers must depend on their arguments alone,
/// and it may be called from several threads at once.
class CustomRule {
 public:
  virtual ~CustomRule() = default;

  /// Names the rule in messages and pictures.
  [[nodiscard]] virtual std::string name() const = 0;
  /// How many modes the rule has.
  [[nodiscard]] virtual int modes() const { return 1; }
  /// The moves that the rule adds.
  [[nodiscard]] virtual std::vector<Move> moves() const { return {}; }
  /// The effect of `step` taken in `mode`, or nothing to forbid it.
  [[nodiscard]] virtual std::optional<Effect> apply(int mode, const Step& step) const = 0;

  /// Return true if the mode counts something used up: no step lowers it, and from a lower mode
  /// every step of a higher one is legal, no dearer, and ends in a mode that is no higher; and
  /// a route may end in it if it may in a higher one. The search can then drop later arrivals that
  /// have used more.
  [[nodiscard]] virtual bool lower_mode_is_better() const { return false; }
  /// A mode in a word or two, for pictures.
  [[nodiscard]] virtual std::string describe(int mode) const { return std::to_string(mode); }
  /// Return true if `apply` reads `from` and `to` only for the offset between them, and not
  /// even for that `by_portal`. The rule is then compiled into a table before the search, and runs
  /// as fast as a built-in one.
  [[nodiscard]] virtual bool is_the_same_everywhere() const { return false; }

  /// The mode in which every route starts.
  [[nodiscard]] virtual int first_mode() const { return 0; }
  /// Return false for a mode in which a route may not end, such as halfway through a slide.
  [[nodiscard]] virtual bool may_end_in([[maybe_unused]] int mode) const { return true; }
  /// Return true if `apply` reads `Step::heading`. The search must then keep headings apart.
  [[nodiscard]] virtual bool sees_heading() const { return false; }
  /// What the rule has to know about cells. If it reads nothing else of them, it is still the same
  /// everywhere.
  [[nodiscard]] virtual CellClasses cell_classes() const { return {}; }
  /// How many amounts the thing that is used up can have: a divisor n of `modes()`, such that
  /// `mode % n` is the amount used. Among modes that differ in nothing else, a lower one is then
  /// better, as above. Override this for an amount that is only a part of the mode, or that may
  /// come back, such as fuel; the search is then a scalar one.
  [[nodiscard]] virtual int levels() const { return lower_mode_is_better() ? modes() : 1; }
  /// What pictures write on an open cell, in a character or a few; nothing for a plain one.
  [[nodiscard]] virtual std::string describe_cell([[maybe_unused]] Cell cell) const { return {}; }
  /// Return true if `apply` gives an `Effect::real_cost`. Costs are then inexact, as with a cell
  /// whose cost is not whole.
  [[nodiscard]] virtual bool has_real_costs() const { return false; }

  /// These two are only for the rules that gridroute makes of problem files.
  [[nodiscard]] virtual const core::RowPricing* row_pricing() const { return nullptr; }
  [[nodiscard]] virtual const core::Declared* declared() const { return nullptr; }
};

}  // namespace gridroute
