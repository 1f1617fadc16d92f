// A judge problem is data: a layout, limits, rules and a way to print. It has no search of its own.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <gridroute/grid.hpp>
#include <gridroute/rules.hpp>
#include <gridroute/text_map.hpp>

namespace gridroute::problems {

inline constexpr int kAnyNumber = std::numeric_limits<int>::max();

/// The most cases in one input.
inline constexpr std::size_t kMaxCases = 100'000;

/// Both ends are included.
struct Range {
  int min = 0;
  int max = 0;

  [[nodiscard]] constexpr bool contains(std::int64_t value) const {
    return value >= min && value <= max;
  }
};

/// How the cells of a row are written.
enum class RowStyle : std::uint8_t { packed, spaced, json_numbers, json_strings };

/// Characters other than plain floor and wall, with the number of cells that may hold them.
struct Mark {
  std::string_view characters{};
  /// Two starts, as in boj-6087, are the two ends of the route.
  Kind kind = Kind::start;
  /// Counts the cells of all the characters together; `max` may be kAnyNumber.
  Range count{1, 1};
  /// With a count of n, the map holds each of the first n characters once.
  bool in_order = false;
  /// If not empty, the characters are also keys, and the map holds the door of each one once.
  std::string_view doors{};
};

/// A few marks, in a form that a constant table can hold.
class MarkList {
 public:
  constexpr MarkList(std::initializer_list<Mark> marks = {}) {
    for (const Mark& mark : marks) marks_.at(size_++) = mark;
  }
  [[nodiscard]] constexpr const Mark* begin() const { return marks_.data(); }
  [[nodiscard]] constexpr const Mark* end() const { return marks_.data() + size_; }
  [[nodiscard]] constexpr bool empty() const { return size_ == 0; }

 private:
  std::array<Mark, 4> marks_{};
  std::size_t size_ = 0;
};

/// The one number that some problems give besides the map.
struct Parameter {
  /// "K", "T" or "k"; empty if the problem has none.
  std::string_view name{};
  /// See also Problem::parameter_range.
  Range range{};
  bool at_most_cells = false;
  /// A route that costs more than the parameter counts as no route.
  bool caps_cost = false;
};

/// Where the route starts and ends.
enum class Ends : std::uint8_t {
  corners,  ///< Top left to bottom right. The judge keeps both open.
  marked,   ///< As the marks say.
  round,    ///< As the marks say, and back to the start.
  given,    ///< Instance::start and Instance::exit, which differ. Either may be a wall.
};

enum class Promise : std::uint8_t {
  none,
  customary,  ///< True of the judge's inputs, and relied on by right programs, but not stated.
  stated,
};

/// What a problem's rules may depend on.
struct Given {
  std::int64_t parameter = 0;
  std::int64_t cells = 0;
};

struct Problem {
  std::string_view id{};
  std::string_view title{};
  /// The input and the answer in words, a sentence or two each.
  std::string_view layout{};
  std::string_view task{};

  /// The numbers above the rows, spaced and broken into lines as the judge has them: H rows,
  /// W columns, P the parameter, r c the start, R C the exit. With JSON rows, P follows them.
  std::string_view header{};
  RowStyle style = RowStyle::packed;
  /// One input holds any number of cases, and ends with "0 0".
  bool many_cases = false;

  Range rows{};
  Range cols{};
  Parameter parameter{};

  /// The floor: one character, or digits that cost their value.
  std::string_view open = ".";
  /// '\0' if the problem has no walls.
  char wall = '#';
  Kind wall_kind = Kind::wall;
  MarkList marks{};
  Ends ends = Ends::marked;
  /// Every input has a route.
  Promise route = Promise::none;
  /// Walls line the edge of every input.
  Promise border = Promise::none;

  Rules (*rules)(Given) = [](Given) { return Rules{}; };
  /// The answer is the cost plus this: 1 where the judge counts cells.
  int added_to_cost = 0;
  std::string_view no_route = "-1";

  [[nodiscard]] bool has_parameter() const { return !parameter.name.empty(); }
  /// The judge's range for the parameter on a map of this size.
  [[nodiscard]] Range parameter_range(int map_rows, int map_cols) const;
  /// A dearer route counts as none. Most problems have no such cap: it is then infinite.
  [[nodiscard]] double cost_cap(std::int64_t value_of_parameter) const;
  [[nodiscard]] Legend legend() const;
};

[[nodiscard]] std::span<const Problem> all_problems();

/// Throws InputError, with the nearest id, if there is no such problem.
[[nodiscard]] const Problem& find_problem(std::string_view id);

/// One case of a problem, in a form that is easy to edit.
struct Instance {
  /// One of the problem's own characters for each cell, with no separators.
  std::vector<std::string> rows{};
  std::int64_t parameter = 0;
  /// For Ends::given only; counted from 0.
  Cell start{};
  Cell exit{};

  friend bool operator==(const Instance&, const Instance&) = default;
};

/// One case, ready for the solver.
struct Puzzle {
  Map map;
  Rules rules{};
  std::int64_t parameter = 0;
};

/// The judge's exact layout. Only a problem with `many_cases` takes more than one instance.
[[nodiscard]] std::string write_input(const Problem& problem, std::span<const Instance> instances);
[[nodiscard]] std::string write_input(const Problem& problem, const Instance& instance);

/// Whether the instance keeps the judge's limits and promises, customary ones included.
/// It does no search: where `problem.route` promises a route, the caller sees to that.
[[nodiscard]] bool is_valid(const Problem& problem, const Instance& instance);

/// Takes any size. Throws InputError if the rows are ragged or the marks make no sense.
[[nodiscard]] Puzzle make_puzzle(const Problem& problem, const Instance& instance);

struct Reading {
  std::vector<Puzzle> puzzles{};
  /// How the input was read, in one line.
  std::string description{};
  /// For standard error.
  std::vector<std::string> notes{};
};

/// Reads an input of any size, as tolerantly as formats::read_map. `marks` replace the input's own.
/// Throws InputError with the line and column, or LimitError.
[[nodiscard]] Reading read_puzzles(const Problem& problem, std::string_view bytes,
                                   const Marks& marks = {});

/// What the judge expects for a case whose least cost is `cost`, without a line end.
[[nodiscard]] std::string answer_text(const Problem& problem, std::int64_t parameter,
                                      std::optional<double> cost);

/// Holds `bytes` to the judge's exact layout, limits and stated promises, and returns its cases.
/// Throws InputError, with the line and column, at the first fault.
std::vector<Instance> validate(const Problem& problem, std::string_view bytes);

/// The judge's limits in one line, such as "1 to 1000 rows and columns; K 1 to 10".
[[nodiscard]] std::string describe_limits(const Problem& problem);

}  // namespace gridroute::problems
