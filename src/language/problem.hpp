// What a problem file declares. It is data, and has no search of its own.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <gridroute/rules.hpp>
#include <gridroute/text_map.hpp>

#include "core/option.hpp"
#include "language/state_machine.hpp"

namespace gridroute::language {

inline constexpr int kAnyNumber = std::numeric_limits<int>::max();
inline constexpr int kNoSlot = -1;
/// The most cases in one input.
inline constexpr int kMaxCases = 100'000;

/// Both ends are included.
template <typename Number>
struct Bounds {
  Number min = 0;
  Number max = 0;

  [[nodiscard]] constexpr bool contains(std::int64_t value) const {
    return value >= min && value <= max;
  }
};
using Range = Bounds<int>;
using WideRange = Bounds<std::int64_t>;

enum class Promise : std::uint8_t {
  none,
  customary,  ///< True of the judge's inputs, and relied on by right programs, but not stated.
  stated,
};

/// Some of Problem::habits, a bit for each.
using HabitSet = std::uint32_t;

/// How the cells of a row are written. A blank map is all floor, and is not written at all.
enum class RowStyle : std::uint8_t { packed, spaced, json_numbers, json_strings, blank };

enum class Cases : std::uint8_t { one, counted, until_closing, until_end };

/// A number of the input, or else a character that stands as it is.
struct Piece {
  int slot = kNoSlot;
  char literal = '\0';
};
using Line = std::vector<Piece>;

struct Layout {
  std::vector<Line> before{};
  std::vector<Line> after{};
  RowStyle style = RowStyle::packed;
  Cases cases = Cases::one;
  /// The line that follows the last case.
  std::string closing{};
  /// The slots of the size. A square map has one for both sides.
  int rows = kNoSlot;
  int cols = kNoSlot;
  int floors = kNoSlot;
  /// The numbers of the lines.
  Slots written = 0;

  [[nodiscard]] bool is_json() const {
    return style == RowStyle::json_numbers || style == RowStyle::json_strings;
  }
};

/// A number of the input that is no size and no coordinate.
struct Parameter {
  int slot = kNoSlot;
  Expression least{};
  Expression most{};

  [[nodiscard]] WideRange range(const Values& values) const {
    return {least(values), most(values)};
  }
};

/// Characters that are counted, with the number of cells that may hold them.
struct Mark {
  std::string characters{};
  /// Kind::open for a hazard, and for other ground that has a count.
  Kind kind = Kind::start;
  /// Counts the cells of all the characters together; `max` may be kAnyNumber.
  Range count{1, 1};
  /// With a count of n, the map holds each of the first n characters once.
  bool in_order = false;
  /// If not empty, the characters are also keys, and the map holds the door of each one once.
  std::string doors{};
  /// The corner in which it stands, within any border: 1 for the last row or column, 0 for the
  /// first.
  std::optional<Cell> corner{};
};

/// What the number in a cell means, besides what moves make of it.
enum class Measure : std::uint8_t { none, cost, opens, closes };

struct Cells {
  Legend legend = Legend::blank();
  /// The same, entry by entry.
  std::vector<std::pair<Kind, std::string>> kinds{};
  /// Every character; the floor is first.
  std::string all{};
  /// Those that are no mark.
  std::string ground{};
  /// The ground that can be walked on.
  std::string open{};
  /// What usually blocks the way; '\0' if nothing does.
  char wall = '\0';
  std::vector<Mark> marks{};
  /// The two start marks are the two ends of the route.
  bool marks_both_ends = false;
  std::string hazards{};
  std::string shelters{};

  /// A number other than 0 to 9 has a letter to stand for it.
  std::vector<std::pair<char, std::int64_t>> numerals{};
  /// A range of numbers, of which only some have a numeral.
  std::optional<WideRange> wide{};
  Measure measure = Measure::none;
  /// The characters that the measure is taken of.
  std::string measured{};

  [[nodiscard]] std::int64_t number_of(char cell) const;
  /// The cell's character, which within `wide` is that of a number near it; '\0' if it has none.
  [[nodiscard]] char character_of(std::int64_t number) const;
  /// Whether they open or close with time.
  [[nodiscard]] bool have_times() const {
    return !hazards.empty() || measure == Measure::opens || measure == Measure::closes;
  }
};

/// Where a route starts or ends.
struct End {
  enum class Place : std::uint8_t { corner, marked, given, border, farthest };
  Place place = Place::marked;
  /// The slots of a given end's row and column.
  std::array<int, 2> slots{kNoSlot, kNoSlot};

  [[nodiscard]] bool is(Place other) const { return place == other; }
};

/// The built-in rules.
struct Settings {
  struct Amount {
    const core::Option* option;
    Expression value;
  };
  Rules fixed{};
  std::vector<Amount> amounts{};
  std::optional<Direction> arrive{};

  [[nodiscard]] Rules operator()(const Values& values) const;
  /// Without the amounts that the user replaces.
  [[nodiscard]] Settings left_by(const core::RuleChanges& changes) const;
  [[nodiscard]] Slots reads() const;
};

/// Text with holes in it.
struct Wording {
  struct Part {
    std::string text{};
    std::optional<Expression> hole{};
    /// The route, in letters.
    bool is_moves = false;
  };
  std::vector<Part> parts{};
  Slots reads = 0;
  bool has_moves = false;

  /// `fraction` is what the cost has beyond its value, under rules that no judge has.
  [[nodiscard]] std::string operator()(const Values& values, std::string_view moves = {},
                                       double fraction = 0) const;
  /// With a 0 for every number.
  [[nodiscard]] std::string pattern(std::string_view moves) const;
};

struct Answer {
  Wording found{};
  Wording none{};
  /// A route that costs more counts as none.
  std::optional<Expression> at_most{};

  [[nodiscard]] bool reads(int slot) const { return (found.reads & bit(slot)) != 0; }
  /// It counts the cells in reach, and says nothing of a route.
  [[nodiscard]] bool needs_no_goal() const {
    return reads(kReached) && !reads(kCost) && !reads(kBestCells) && !found.has_moves;
  }
};

/// How the judge runs a program.
struct Judge {
  int seconds = 2;
  /// Slower languages get more, as on Baekjoon.
  bool extra_time = false;
  /// If not empty, a program may be a function of this name, with an argument for each line.
  std::string function{};
  /// If not 0, programs read `input.txt` and print several parts' answers, as for Advent of Code.
  int part = 0;
};

struct Problem {
  /// A built-in problem's id, or the file's name.
  std::string id{};
  std::string title{};
  std::string task{};
  std::string source{};
  /// By slot.
  std::vector<std::string> names{};

  /// A file without `input` is only good for ordinary maps.
  bool has_input = false;
  /// It has no cells, trip, rules or moves either.
  bool is_blank = false;
  Layout layout{};
  /// The judge's limits. `rows` are those of one floor.
  Range rows{};
  Range cols{};
  Range floors{1, 1};
  WideRange area{1, kMaxCells};
  Range case_count{0, kMaxCases};
  std::vector<Parameter> parameters{};
  Cells cells{};

  End from{};
  End to{};
  bool returns = false;
  /// The number of the first row and column, in given ends.
  int counted_from = 1;

  Promise route = Promise::none;
  /// Every input's ends are open cells; they differ; walls line its edge; it has as many rows as
  /// columns; there is at most one way between two cells.
  bool open_ends = false;
  bool different_ends = false;
  bool border = false;
  bool square = false;
  bool no_loops = false;
  /// What else is true of the judge's inputs, in words. It binds only where read_problem is asked
  /// to.
  std::vector<std::string> habits{};
  Judge judge{};

  Settings rules{};
  std::shared_ptr<const StateMachine> machine{};
  /// A file without one only lays out the input.
  std::optional<Answer> answer{};

  [[nodiscard]] bool has_mark(Kind kind) const {
    return std::any_of(cells.marks.begin(), cells.marks.end(),
                       [&](const Mark& mark) { return mark.kind == kind; });
  }
  [[nodiscard]] bool has_many_cases() const { return layout.cases != Cases::one; }
  [[nodiscard]] bool is_square() const { return square || layout.rows == layout.cols; }
  [[nodiscard]] bool has_floors() const { return layout.floors != kNoSlot; }
  [[nodiscard]] bool runs_between_corners() const {
    return from.is(End::Place::corner) && to.is(End::Place::corner);
  }
  [[nodiscard]] bool has_end() const {
    return !to.is(End::Place::marked) || has_mark(Kind::goal) || cells.marks_both_ends ||
           has_mark(Kind::target) || returns;
  }
  [[nodiscard]] bool gives_ends() const {
    return from.is(End::Place::given) || to.is(End::Place::given);
  }
};

/// What a user gives for the numbers that a problem's input would have.
using GivenNumbers = std::map<std::string, std::int64_t>;

/// Those, by slot. Throws InputError if the file has no such number, or one that is `needed` is
/// not given. The map gives the sizes.
[[nodiscard]] Values values_given(const Problem& problem, const GivenNumbers& numbers,
                                  Slots needed);
void set_sizes(const Problem& problem, const Grid& grid, Values& values);

/// Throws InputError if the file says nothing, or something that no ordinary map can take.
void require_fit_for_any_map(const Problem& problem);

/// The habits in `kept` count as promises. Throws InputError, with the line and column, or
/// LimitError.
[[nodiscard]] Problem read_problem(std::string_view utf8, std::string id, HabitSet kept = 0);

}  // namespace gridroute::language
