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

/// Where blank lines stand among the floors.
enum class FloorGap : std::uint8_t { after, between, none };

/// A number of the input, or else a character that stands as it is. A list is a line of one piece.
struct Piece {
  int slot = kNoSlot;
  char literal = '\0';
  int list = -1;
};
using Line = std::vector<Piece>;

/// A number of the input that is no size and no coordinate.
struct Parameter {
  int slot = kNoSlot;
  Expression least{};
  Expression most{};

  [[nodiscard]] WideRange range(const Values& values) const {
    return {least(values), most(values)};
  }
};

/// Items of one pattern, as many as a number says.
struct List {
  /// A line for each; JSON; all on one line, with spaces; or a word.
  enum class Form : std::uint8_t { by_line, json, spaced, word };

  Form form = Form::by_line;
  Line pattern{};
  Parameter length{};
  /// If not, that number is a size of the map, or the length of an earlier list.
  bool sets_length = true;
  /// The slots of the cell that an item names, if it does.
  int row = kNoSlot;
  int col = kNoSlot;
  /// Its other numbers.
  std::vector<Parameter> values{};
  /// Those that a word may have.
  std::string letters{};
  /// The character that its cells become, if any. The map then stands for the list.
  char paints = '\0';

  [[nodiscard]] bool has_cells() const { return row != kNoSlot; }
  [[nodiscard]] WideRange lengths(const Values& numbers) const {
    return sets_length ? length.range(numbers)
                       : WideRange{numbers.at(length.slot), numbers.at(length.slot)};
  }
};

struct Item {
  Cell cell{};
  /// One for each of List::values.
  std::vector<std::int64_t> values{};

  friend bool operator==(const Item&, const Item&) = default;
};
/// The items of each list; none for one that paints.
using Lists = std::vector<std::vector<Item>>;

struct Layout {
  std::vector<Line> before{};
  std::vector<Line> after{};
  std::vector<List> lists{};
  RowStyle style = RowStyle::packed;
  /// In lists of rows, each cell stands in quotes.
  bool has_quotes = false;
  FloorGap floor_gap = FloorGap::after;
  Cases cases = Cases::one;
  /// The line that follows the last case.
  std::string closing{};
  /// The slots of the size. A square map has one for both sides.
  int rows = kNoSlot;
  int cols = kNoSlot;
  int floors = kNoSlot;
  /// The numbers of the lines.
  Slots written = 0;
  /// The sizes that are the same in every input, by slot.
  std::map<int, int> fixed{};

  [[nodiscard]] bool is_json() const {
    return style == RowStyle::json_numbers || style == RowStyle::json_strings;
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
  /// Its cells lie side by side, in one row or one column.
  bool is_straight = false;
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
  /// A `state` is the machine's `end`.
  enum class Place : std::uint8_t { corner, marked, given, border, farthest, formula, state };
  Place place = Place::marked;
  /// The slots of a given end's row and column.
  std::array<int, 2> slots{kNoSlot, kNoSlot};
  /// For a formula.
  Spots spots{};

  [[nodiscard]] bool is(Place other) const { return place == other; }
};

/// A field that is no mere formula.
struct FieldDefinition {
  /// How the routes from several sources make one number.
  enum class Take : std::uint8_t { least, sum, greatest, count };

  std::string name{};
  Slots reads = 0;
  /// For the numbers of a list: which list, and which of its values; -1 for an item's own number.
  int list = -1;
  int value = -1;
  /// For costs.
  Spots from{};
  std::optional<Spots> over{};
  std::shared_ptr<const StateMachine> machine{};
  Take take = Take::least;
};

/// The number that is to be the least, or the greatest, with which there is a route.
struct Sought {
  Parameter number{};
  bool is_least = true;
};

/// A condition that every cell of every input meets.
struct Assurance {
  std::string about{};
  Expression holds{};
  /// It reads what only a search can tell.
  bool is_late = false;
};

/// The built-in rules.
struct Settings {
  struct Amount {
    const core::Option* option;
    Expression value;
    /// The columns of a size.
    std::optional<Expression> width{};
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
    /// The hole is filled for each cell, in rows of this style.
    std::optional<RowStyle> rows{};
  };
  std::vector<Part> parts{};
  Slots reads = 0;
  bool has_moves = false;
  /// A hole may come to any number of words.
  bool is_ragged = false;

  /// `fraction` is what the cost has beyond its value, under rules that no judge has.
  /// Nothing if a number comes to `inf`; but a cell that does is printed as `for_endless`.
  [[nodiscard]] std::optional<std::string> operator()(const Values& values,
                                                      const World* world = nullptr,
                                                      std::string_view for_endless = {},
                                                      std::string_view moves = {},
                                                      double fraction = 0) const;
  /// With a 0 for every number.
  [[nodiscard]] std::string pattern(std::string_view moves) const;
};

struct Answer {
  Wording found{};
  Wording none{};
  /// A route that costs more counts as none.
  std::optional<Expression> at_most{};
  /// It is about the cells, and says nothing of a route.
  bool needs_no_goal = false;

  [[nodiscard]] bool reads(int slot) const { return (found.reads & bit(slot)) != 0; }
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
  /// Those that are single numbers of the input, with `cells` and the one that is sought.
  Slots numbers = 0;
  Vocabulary vocabulary{};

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

  /// Each has the plane after its position.
  std::vector<FieldDefinition> fields{};
  /// These cells are solid.
  std::optional<Spots> blocked{};
  std::optional<Sought> sought{};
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
  /// A wide walker covers only open cells at those ends; no list names a cell twice.
  bool room_at_ends = false;
  bool no_repeats = false;
  std::vector<Assurance> assurances{};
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
  /// Whether the answer is more than a function of the best route's cost, or of a count of cells.
  [[nodiscard]] bool has_derived_answer() const {
    return answer &&
           (sought || answer->reads(kDistance) || (answer->needs_no_goal && answer->reads(kWorld)));
  }
  [[nodiscard]] bool needs_world() const {
    const Slots printed = answer ? answer->found.reads | answer->none.reads |
                                       (answer->at_most ? answer->at_most->reads() : 0)
                                 : 0;
    return ((machine->reads | printed) & kOfTheMap) != 0 ||
           std::ranges::any_of(assurances, &Assurance::is_late);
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
