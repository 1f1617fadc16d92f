// A query's rules, compiled: (mode, move, ground entered) -> (mode, cost).
//
// The general kernels know no rule but through this table. Rows are made when first needed.
//
// One part of a mode may be a counter, of which less is never worse: the breaks, or else a custom
// rule's mode. Its value is the mode's *level*, and the rest is the mode's *plane*. An arrival is
// needless if its plane has reached the cell as cheaply at a level that is no higher.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <gridroute/custom_rule.hpp>

#include "search/numbering.hpp"
#include "search/query.hpp"
#include "search/table/mode.hpp"

namespace gridroute::detail {

using ModeId = std::uint32_t;

/// What a move enters. A door whose key is held is open, and a wait counts as open too.
enum class Ground : std::uint8_t { open, wall };

inline constexpr std::uint32_t kMostTicks = 1U << 20;

/// Where a move leads, before anything is picked up.
struct Landing {
  /// kAbsent if the move is forbidden.
  ModeId mode = kAbsent;
  std::uint32_t plane = 0;
  std::uint32_t level = 0;
  /// The steps, numbered as in ModeRow::steps, that are worth trying next.
  std::uint32_t onward = UINT32_MAX;
};

/// One entry of the table.
struct Transition : Landing {
  Cell offset;
  /// The custom rule whose move this is, or -1 for a step.
  int rule;
  Ground ground;
  /// The move costs `fixed`, and `per_cell` times the cost of the cell.
  double fixed;
  double per_cell;
  /// The same times `RuleTable::scale()`, if that is whole; at most kMostTicks.
  std::uint32_t fixed_ticks = 0;
  std::uint32_t ticks_per_cell = 0;

  [[nodiscard]] bool is_wait() const { return offset == Cell{}; }
  [[nodiscard]] bool passes_corner() const {
    return rule < 0 && offset.row != 0 && offset.col != 0;
  }
};

struct ModeRow {
  /// The steps by heading onto open ground, the same into walls, then the custom rules' moves.
  const Transition* transitions;
  /// Bit i: `transitions[i]` is not forbidden, and is one for which `is_in_steps(i)`.
  std::uint32_t steps;
  std::uint32_t plane;
  std::uint32_t level;
  /// The plane with the shortest run that may turn, which can do all that this one can; or kAbsent.
  std::uint32_t better_plane;
};

/// Which counters may make an arrival needless.
enum class Dominance : std::uint8_t { none, breaks, any };

class RuleTable {
 public:
  RuleTable(const Query& query, MemoryBudget& budget, Dominance dominance);

  [[nodiscard]] Mode first_mode() const;
  ModeId number(const Mode& mode);
  [[nodiscard]] Mode mode(ModeId id) const { return modes_[id]; }
  /// The reference lasts until the next call that may number a mode.
  const ModeRow& row(ModeId id) {
    if (rows_[id].transitions == nullptr) make_row(id);
    return rows_[id];
  }
  std::span<const Transition> transitions(ModeId id) {
    return {row(id).transitions, moves_.size()};
  }
  /// A row whose transitions may not be made yet.
  [[nodiscard]] const ModeRow& place(ModeId id) const { return rows_[id]; }

  /// Whether a move is a step, or a wait that has a bit beside them. Neither can leave the map
  /// unseen.
  [[nodiscard]] bool is_in_steps(std::size_t move) const {
    return moves_[move].rule < 0 || (moves_[move].is_wait() && move < 32);
  }
  [[nodiscard]] std::size_t moves() const { return moves_.size(); }
  /// 4 or 8.
  [[nodiscard]] std::uint32_t headings() const { return headings_; }
  [[nodiscard]] std::uint32_t top_level() const { return top_level_; }
  [[nodiscard]] Mode plane_mode(std::uint32_t plane) const { return planes_[plane]; }
  [[nodiscard]] Mode at_level(Mode mode, std::uint32_t level) const;
  /// Whether each jump raises the level, so that the levels left bound the jumps left.
  [[nodiscard]] bool jumps_raise_level() const;
  /// Exact costs are whole once multiplied by this.
  [[nodiscard]] double scale() const;

  /// What a move from `from` costs, if the map lets a walker with these keys make it.
  [[nodiscard]] std::optional<double> cost_on_map(const Transition& move, Cell from,
                                                  std::uint32_t keys) const;
  /// Asks the rules that are not in the table about a move that the others allow, and updates its
  /// mode and cost. Returns false if one forbids it.
  bool consult(const Transition& move, Cell from, ModeId& mode, double& cost);
  /// The mode after picking up what lies on the cell.
  [[nodiscard]] Mode collect(Mode mode, Cell cell, bool with_targets) const;
  [[nodiscard]] bool may_end_run(const Mode& mode) const {
    return mode.run == 0 || mode.run >= query_.rules.min_run;
  }
  /// Whether the trip may end here, once its targets are visited.
  [[nodiscard]] bool may_end(const Mode& mode, Cell cell) const;

 private:
  /// A custom rule's place in `Mode::custom`.
  struct Digit {
    const CustomRule* rule;
    int modes;
    std::uint64_t weight;
    bool is_tabled;

    [[nodiscard]] int of(const Mode& mode) const {
      return modes == 1 ? 0 : static_cast<int>(mode.custom / weight % static_cast<unsigned>(modes));
    }
  };

  struct Outcome {
    Mode mode;
    double cost;
  };

  void make_row(ModeId id);
  /// After one more move, by its index; nothing if it is forbidden. The cell's cost is left out.
  [[nodiscard]] std::optional<Outcome> outcome(Outcome before, std::uint32_t index) const;
  [[nodiscard]] bool can_put_off(const Mode& mode, std::uint32_t wait, const Outcome& waited) const;
  bool steer(const Transition& move, Heading heading, Mode& mode, double& cost) const;
  bool apply_custom(const Transition& move, Cell from, bool tabled, Mode& mode, double& cost) const;
  [[nodiscard]] std::uint32_t level_of(const Mode& mode) const;

  const Query& query_;
  std::uint32_t headings_;
  std::uint32_t useful_keys_;
  /// Opposite headings are alike.
  bool folds_axes_;
  bool never_turns_back_;
  bool puts_off_waits_;
  bool counts_breaks_;
  std::optional<Digit> counter_;
  std::uint32_t top_level_ = 0;
  std::vector<Digit> digits_;
  /// What every row starts as.
  std::vector<Transition> moves_;
  Numbering<Mode> modes_;
  Numbering<Mode> planes_;
  Vector<ModeRow> rows_;
  Arena transitions_;
};

}  // namespace gridroute::detail
