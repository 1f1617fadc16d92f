// A query's rules, compiled: (mode, move, ground entered) -> (mode, cost). Where a custom rule
// sorts cells into classes, a move may have several entries, each for some of the classes that it
// joins.
//
// The general kernels know no rule but through this table and its CellRules. Rows are made when
// first needed. For a backward search each row lists the moves that lead *to* its mode, turned
// round.
//
// One part of a mode may be a counter, of which less is never worse: the breaks, or else a custom
// rule's mode or part of it. Its value is the mode's *level*, and the rest is the mode's *plane*.
// An arrival is needless if its plane has reached the cell as cheaply at a level that is no higher.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <gridroute/custom_rule.hpp>

#include "search/table/cell_rules.hpp"
#include "search/workspace.hpp"

namespace gridroute::detail {

struct ModeRow {
  /// The steps by heading onto open ground, the same into walls, then the other moves; and last the
  /// entries that have a gate. If `steps` is 0, as it is backwards, only the legal moves.
  const Transition* transitions;
  std::uint32_t count;
  /// Bit i: `transitions[i]` is not forbidden, and is one for which `is_in_steps(i)`.
  std::uint32_t steps;
  std::uint32_t plane;
  std::uint32_t level;
  /// The plane with the shortest run that may turn, which can do all that this one can; or kAbsent.
  std::uint32_t better_plane;
  /// Known once the transitions are.
  bool may_end = false;
};

/// Which counters may make an arrival needless. A backward search takes `breaks`.
enum class Dominance : std::uint8_t { none, breaks, any };

class RuleTable {
 public:
  RuleTable(const Query& query, Workspace& workspace, Dominance dominance,
            BagContents contents = BagContents::all);

  [[nodiscard]] const CellRules& cell_rules() const { return cell_rules_; }
  /// The walker's, before it picks anything up.
  [[nodiscard]] Mode first_mode() const;
  /// Those in which the search begins: that one or, backwards, each in which a route may end.
  [[nodiscard]] std::vector<Mode> seeds() const;
  /// Whether the search may end in this mode, on the right cell.
  [[nodiscard]] bool may_end(const Mode& mode) const;

  ModeId number(const Mode& mode);
  [[nodiscard]] Mode mode(ModeId id) const { return modes_[id]; }
  /// The reference lasts until the next call that may number a mode.
  const ModeRow& row(ModeId id) {
    if (rows_[id].transitions == nullptr) {
      query_.backward ? make_row_back(id) : make_row(id);
      rows_[id].may_end = may_end(modes_[id]);
    }
    return rows_[id];
  }
  std::span<const Transition> transitions(ModeId id) {
    const ModeRow& made = row(id);
    return {made.transitions, made.count};
  }
  /// A row whose transitions may not be made yet.
  [[nodiscard]] const ModeRow& place(ModeId id) const { return rows_[id]; }

  /// Whether a move is a step, or a wait that has a bit beside them. Neither can leave the map
  /// unseen.
  [[nodiscard]] bool is_in_steps(std::size_t move) const {
    return !query_.backward && move < moves_.size() &&
           (move < std::size_t{2} * headings_ ||
            (moves_[move].kind == MoveKind::wait && move < 32));
  }
  [[nodiscard]] bool has_only_steps() const;
  /// On hexagons: the bits of `ModeRow::steps` that suit a cell.
  [[nodiscard]] std::uint32_t steps_from(bool shifted) const;
  /// 4 or 8, one for each offset. Long steps are among the other moves, and so on hexagons are the
  /// steps from shifted lines that share an offset with another heading.
  [[nodiscard]] std::uint32_t headings() const { return headings_; }
  [[nodiscard]] std::uint32_t top_level() const { return top_level_; }
  [[nodiscard]] Mode plane_mode(std::uint32_t plane) const { return planes_[plane]; }
  [[nodiscard]] Mode at_level(Mode mode, std::uint32_t level) const;
  /// Whether each jump raises the level, so that the levels left bound the jumps left.
  [[nodiscard]] bool jumps_raise_level() const;
  /// Exact costs are whole once multiplied by this.
  [[nodiscard]] double scale() const;

  /// Asks the rules that are not in the table about a move from the mode `before` that all others
  /// allow, and calls `visit(mode, extra cost)` for each result. Backwards there may be several.
  template <class Visit>
  void consult(ModeId before, const Transition& move, Cell from, Cell to, Visit visit) {
    if (!query_.has(Feature::consulted_rule)) return visit(move.mode, 0.0);
    if (query_.backward) {
      const Mode landing = modes_[move.mode];
      for (const Answered& way : answers_for(move, to, from, landing))
        visit(number(guessed(landing, way.before)), way.cost);
    } else if (const auto after = ask(modes_[move.mode], modes_[before].heading, move, from, to)) {
      visit(after->mode == modes_[move.mode] ? move.mode : number(after->mode), after->cost);
    }
  }

 private:
  /// A custom rule's place in `Mode::custom`.
  struct Digit {
    const CustomRule* rule;
    int modes;
    std::uint64_t weight;
    bool is_tabled;
    bool sees_heading;
    CellClasses classes;

    [[nodiscard]] int of(const Mode& mode) const {
      return modes == 1 ? 0 : static_cast<int>(mode.custom / weight % static_cast<unsigned>(modes));
    }
    void set(Mode& mode, std::int64_t value) const {
      mode.custom += weight * static_cast<std::uint64_t>(value - of(mode));
    }
  };

  struct StepResult {
    Mode mode;
    double cost = 0;
    /// Added to `Rules::step_cost`.
    double step_cost = 0;
    const Gate* gate = nullptr;
    Asked asked{};
  };
  /// A move that leads to a pose, with the pose that it leaves.
  struct WayIn {
    std::uint32_t pose;
    std::uint32_t move;
    double cost;
    double step_cost;
    const Gate* gate;
    Asked asked;
  };
  /// A move from one cell, as the rules that are not in the table see it.
  struct Question {
    Cell from;
    Cell to;
    std::uint64_t move_and_heading;

    friend bool operator==(const Question&, const Question&) = default;
  };
  /// Their modes before and after it, as guesses, and what they charge.
  struct Answered {
    std::uint32_t before;
    std::uint32_t after;
    double cost;
  };

  void list_steps();
  void add_move(MoveKind kind, Move own, int rule, Ground ground, std::uint32_t index, Lines lines);
  /// On both grounds, and from all lines.
  void add_other_move(MoveKind kind, Move own, int rule, std::uint32_t index);
  void make_row(ModeId id);
  /// Returns its `steps`.
  std::uint32_t copy_bagless_row(Mode mode, std::vector<Transition>& copy);
  void land(Transition& move, const StepResult& outcome);
  /// After one more move, by its index; nothing if it is forbidden. The cell's cost is left out.
  [[nodiscard]] std::optional<StepResult> outcome(StepResult before, std::uint32_t index,
                                                  int from_class = 0, int to_class = 0) const;
  /// All that a move may come to, each with the classes for which it does.
  [[nodiscard]] std::vector<StepResult> outcomes(const Mode& before, std::uint32_t index);
  [[nodiscard]] bool spend_break(const Transition& move, Mode& mode) const;
  [[nodiscard]] bool can_put_off(const Mode& mode, std::uint32_t wait,
                                 const StepResult& waited) const;
  bool steer(const Transition& move, Heading heading, Mode& mode, double& cost) const;
  bool apply_custom(const Transition& move, Step step, Heading heading, bool tabled,
                    StepResult& outcome) const;
  /// What the rules that are not in the table make of the walker's move, with all that they charge.
  [[nodiscard]] std::optional<StepResult> ask(const Mode& mode, Heading heading,
                                              const Transition& move, Cell from, Cell to) const;
  /// What each unit of `Rules::step_cost` adds to the move's `per_cell`.
  [[nodiscard]] double length_of(const Transition& move) const;
  [[nodiscard]] bool may_end_run(const Mode& mode) const {
    return mode.run == 0 || mode.run >= query_.rules.min_run;
  }
  [[nodiscard]] bool may_end_route(const Mode& mode) const;
  [[nodiscard]] std::uint32_t level_of(const Mode& mode) const;

  void list_ways_in();
  void make_row_back(ModeId id);
  /// The mode with those of the consulted rules replaced by one of their `guesses_` combinations.
  [[nodiscard]] Mode guessed(Mode mode, std::uint64_t guess) const;
  /// The combination that the mode has.
  [[nodiscard]] std::uint32_t guess_in(const Mode& mode) const;
  /// Each way in which the walker's move may leave the consulted rules as they are in `landing`.
  std::span<const Answered> answers_for(const Transition& move, Cell from, Cell to,
                                        const Mode& landing);
  /// A mode without breaks, bag and consulted rules.
  [[nodiscard]] Mode pose_of(const Mode& mode) const {
    return guessed({.heading = mode.heading, .run = mode.run, .custom = mode.custom}, 0);
  }

  const Query& query_;
  Workspace& workspace_;
  CellRules cell_rules_;
  std::uint32_t headings_;
  bool keeps_heading_;
  /// Opposite headings are alike.
  bool folds_axes_;
  bool never_turns_back_;
  bool puts_off_waits_;
  bool counts_breaks_;
  std::optional<Digit> counter_;
  std::uint32_t top_level_ = 0;
  std::vector<Digit> digits_;
  /// What every forward row starts as.
  std::vector<Transition> moves_;
  Numbering<Mode> modes_;
  Numbering<Mode> planes_;
  Vector<ModeRow> rows_;
  Arena transitions_;

  /// For a backward search.
  std::uint64_t guesses_ = 1;
  std::optional<Numbering<Mode>> poses_;
  Vector<Vector<WayIn>> ways_in_;
  /// The latest questions. The answers to the n-th begin at `first_answers_[n]`, by their `after`.
  std::optional<Numbering<Question>> questions_;
  Vector<std::size_t> first_answers_;
  Vector<Answered> answers_;
};

}  // namespace gridroute::detail
