// A file's state and moves on one map, as a rule that the core compiles into its table.
//
// A dash or a slide is taken a cell at a time, so the mode has two parts besides the variables:
// which one is under way, and how far a dash has gone. Pieces, the time, and whether the route may
// end are variables too, which the rule works out. No table can hold those, so such a rule has a
// search of its own for plain queries; see explorer.cpp.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <gridroute/custom_rule.hpp>

#include "core/declared.hpp"
#include "core/row_pricing.hpp"
#include "language/cell_sorts.hpp"
#include "language/course.hpp"
#include "language/pieces.hpp"
#include "language/state_machine.hpp"

namespace gridroute::language {

inline constexpr int kMaxStates = 1 << 24;
/// The same, with pieces or time.
inline constexpr int kMaxFreeStates = INT32_MAX;
inline constexpr std::size_t kMaxOffsets = 1024;

class DeclaredRule final : public CustomRule, core::RowPricing, core::Declared {
 public:
  /// The map that the rule is for.
  struct Setting {
    const Grid& grid;
    /// It may be null if the file reads nothing of the map.
    std::shared_ptr<const World> world;
    const Limits& limits;
    /// How far one floor lies from the next.
    int floor_rows = 0;
    /// Where each piece starts.
    std::span<const Cell> pieces{};
    /// The walker's starts, if the route is to end as the machine's `end` says.
    std::span<const Cell> starts{};
  };

  /// One part of the mode: the variables, in their order, and then the two others.
  struct Digit {
    std::int64_t least = 0;
    int size = 1;
    int weight = 1;
    /// The digit counts down from the greatest value.
    bool is_reversed = false;
    /// The values with which a route begins, and must end.
    std::int64_t start = 0;
    std::optional<std::int64_t> end{};

    [[nodiscard]] int of(int mode) const { return mode / weight % size; }
    [[nodiscard]] std::int64_t value(int mode) const {
      return least + (is_reversed ? size - 1 - of(mode) : of(mode));
    }
  };

  /// One of moves(). Those of one phase are listed together.
  struct OwnMove {
    /// Its position in the file.
    int move = 0;
    Cell offset{};
    /// For a cell of a dash or a slide: the phase that it begins, or belongs to.
    int phase = 0;
    /// The dash or the slide does not end on this cell.
    bool goes_on = false;
    Ahead ahead = Ahead::any;
    /// The walker is held up, and only pieces move.
    bool holds_still = false;
  };

  /// Adds the machine to `rules`, whose costs it may lower in order to add its own. Null if it has
  /// no moves. Throws InputError for a sum or a rule that makes no sense, LimitError past
  /// kMaxStates, and as the limits say.
  static std::shared_ptr<const DeclaredRule> add_to(Rules& rules,
                                                    std::shared_ptr<const StateMachine> machine,
                                                    const Values& values, const Setting& setting);
  DeclaredRule(Rules& rules, std::shared_ptr<const StateMachine> machine, const Values& values,
               const Setting& setting);

  /// The same rule, but that a route may end halfway through a slide.
  [[nodiscard]] std::shared_ptr<const DeclaredRule> ending_anywhere() const;

  [[nodiscard]] std::span<const Digit> variables() const {
    return {digits_.data(), digits_.size() - 2};
  }
  [[nodiscard]] const std::vector<OwnMove>& own_moves() const { return own_; }
  /// The position in the file of the move that the built-in steps are, or the portals; else -1.
  [[nodiscard]] int step_move() const { return step_move_; }
  [[nodiscard]] int portal_move() const { return portal_move_; }
  /// A start on which the route may end at once. No other start may then be used.
  [[nodiscard]] std::optional<Cell> finished_start() const { return finished_start_; }
  /// No dash or slide is under way.
  [[nodiscard]] bool is_at_rest(int mode) const { return phase_digit().of(mode) == 0; }

  [[nodiscard]] std::string name() const override { return machine_->name; }
  [[nodiscard]] int modes() const override { return modes_; }
  [[nodiscard]] std::vector<Move> moves() const override;
  [[nodiscard]] std::optional<Effect> apply(int mode, const Step& step) const override;
  [[nodiscard]] bool lower_mode_is_better() const override { return lower_is_better_; }
  [[nodiscard]] int levels() const override { return levels_; }
  [[nodiscard]] std::string describe(int mode) const override;
  [[nodiscard]] std::vector<Reading> readings(int mode) const override;
  [[nodiscard]] bool is_the_same_everywhere() const override { return sorts_.fit_table(); }
  [[nodiscard]] int first_mode() const override;
  [[nodiscard]] bool may_end_in(int mode) const override;
  [[nodiscard]] CellClasses cell_classes() const override {
    return sorts_.classes((reads_ & kCellLeft) != 0);
  }
  [[nodiscard]] std::string describe_cell(Cell cell) const override;
  [[nodiscard]] bool has_real_costs() const override { return has_real_costs_; }
  [[nodiscard]] const core::RowPricing* row_pricing() const override;
  [[nodiscard]] const core::Declared* declared() const override { return this; }

 private:
  class Explorer;

  /// A dash or a slide, going one way.
  struct Phase {
    int move = 0;
    Cell offset{};
    /// The most cells of a dash; 0 if the map is too small for that to matter.
    int length = 0;
    /// What its `while` asks of the first cell.
    std::optional<Expression> sets_out{};
    /// Its bit in CellSort::halts, if it is a slide that has a lookout.
    std::uint64_t halt = 0;
  };

  [[nodiscard]] std::optional<Effect> outline(int mode, const Step& step) const override;
  void surcharges(int mode, Step first, std::span<double> costs) const override;
  [[nodiscard]] bool ends_routes() const override { return ended_ >= 0; }
  [[nodiscard]] bool counts_time() const override { return time_ >= 0; }
  [[nodiscard]] std::vector<Piece> pieces(int mode) const override;
  [[nodiscard]] bool can_search() const override;
  [[nodiscard]] std::optional<Route> search(const core::PlainQuery& query) const override;

  [[nodiscard]] OwnMove own_move_of(const Step& step) const;
  /// With `is_outline`, without the parts that read the cells.
  [[nodiscard]] std::optional<Effect> effect_of(int mode, const Step& step, bool is_outline) const;
  /// Sets all that an expression may read of a move, but its cells.
  template <class Number>
  void set_state(ValuesOf<Number>& values, int mode, const Step& step) const;

  void list_moves(const Rules& rules, int floor_rows);
  void add_run(int move, const Rules& rules);
  void sort_cells(const Setting& setting);
  void make_digits(const Setting& setting);
  /// How the moves and the end change as the variable grows: their conditions, its own new values,
  /// and all else.
  struct Trends {
    Course conditions{};
    Course own{kInfinity, -kInfinity};
    Course others{};
  };
  [[nodiscard]] Trends trends_in(std::size_t variable) const;
  /// Sets `levels_` or `paces_`, for a rule that no table can hold.
  void find_trends();
  /// Makes that digit the lowest.
  void arrange(std::size_t lowest, bool is_reversed);
  void find_dominance(const Rules& rules, const Setting& setting);
  [[nodiscard]] const Digit& phase_digit() const { return digits_[digits_.size() - 2]; }
  /// `mode` with the digit set to `value`; -1 if that is out of range.
  [[nodiscard]] static int with(int mode, const Digit& digit, std::int64_t value);
  template <class Number>
  [[nodiscard]] std::optional<Effect> effect_of(int mode, const Step& step, const OwnMove& own,
                                                ValuesOf<Number> values, bool is_outline) const;
  template <class Number>
  [[nodiscard]] int after_sets(int mode, const DeclaredMove& move,
                               const ValuesOf<Number>& values) const;
  /// Whether a slide's `while` ends it on the cell that the step enters.
  template <class Number>
  [[nodiscard]] bool halts(const Step& step, const Phase& phase, ValuesOf<Number> values) const;
  [[nodiscard]] int after_cell(int mode, const OwnMove& own) const;

  /// The mode once the pieces have made the move too; -1 if they do not let the walker make it.
  template <class Number>
  [[nodiscard]] int after_pieces(int mode, const Step& step, const OwnMove& own,
                                 ValuesOf<Number>& values) const;
  /// The effect, with the time that the step takes and whether the route may then end.
  [[nodiscard]] Effect completed(Effect effect, int before, const Step& step) const;
  [[nodiscard]] bool meets_end(int mode, Cell cell) const;
  /// The first time at which all moves are as they are at this one.
  [[nodiscard]] std::int64_t like_time(std::int64_t time) const {
    const int times = digits_[time_].size;
    return time < times ? time : times - period_ + (time - times) % period_;
  }

  std::shared_ptr<const World> world_;
  /// With all that cannot change worked out.
  std::shared_ptr<const StateMachine> machine_;
  /// What the moves read.
  Slots reads_ = 0;
  Values values_;
  core::Lattice lattice_;
  /// The same, if the expressions meet fractions.
  std::optional<RealValues> real_values_;
  /// What a step into a cell of cost 1 costs, and the part of that which the core charges.
  std::int64_t step_cost_;
  std::int64_t charged_;
  /// What the core charges for a break and for a portal.
  std::int64_t break_cost_;
  std::int64_t portal_cost_ = 0;
  CellSorts sorts_;
  std::optional<Pieces> pieces_;
  /// The positions among the variables of the time, and of whether the route may end; or -1.
  int time_ = -1;
  int ended_ = -1;
  /// The last so many times come round again and again.
  std::int64_t period_ = 1;
  /// A move that is legal stays so, and does the same whenever it is made.
  bool paces_ = false;
  std::optional<Cell> finished_start_;
  std::vector<OwnMove> own_;
  /// The first stands for none.
  std::vector<Phase> phases_{{}};
  std::vector<Digit> digits_;
  int step_move_ = -1;
  int portal_move_ = -1;
  int modes_ = 1;
  int levels_ = 1;
  bool lower_is_better_ = false;
  bool may_break_;
  bool has_real_costs_ = false;
  bool ends_anywhere_ = false;
  /// Some move fails in some mode, so each step must be looked at by itself.
  std::shared_ptr<std::atomic<bool>> has_faulty_outline_ = std::make_shared<std::atomic<bool>>();
};

}  // namespace gridroute::language
