// A problem's inputs and answers: reading, writing, validating and solving them.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <gridroute/solve.hpp>

#include "language/declared_rule.hpp"
#include "language/problem.hpp"

namespace gridroute::problems {

using language::kAnyNumber;
using language::kMaxCases;
using language::Mark;
using language::Problem;
using language::Promise;
using language::Range;
using language::RowStyle;
using language::Values;
using language::WideRange;
using EndPlace = language::End::Place;

/// The built-in problems. Each file is read when it is first asked for.
[[nodiscard]] std::vector<std::string_view> problem_ids();
[[nodiscard]] std::vector<std::reference_wrapper<const Problem>> all_problems();
/// Throws InputError, with the nearest id, if there is no such problem.
[[nodiscard]] const Problem& find_problem(std::string_view id);

/// One case of a problem, in a form that is easy to edit.
struct Instance {
  /// One of the problem's own characters for each cell, with no separators; floor after floor.
  std::vector<std::string> rows{};
  /// One for each of Problem::parameters.
  std::vector<std::int64_t> numbers{};
  /// For given ends only; counted from 0.
  Cell start{};
  Cell exit{};
  int floors = 1;
  /// Every cell's number, if it was read from an input in which some have no character of their
  /// own.
  std::vector<std::int64_t> exact{};
  /// One for each of the layout's.
  language::Lists lists{};

  friend bool operator==(const Instance&, const Instance&) = default;
};

/// One case, ready for the solver.
struct Puzzle {
  Map map;
  Rules rules{};
  /// The file's own, which is also among the rules; null if it has none.
  std::shared_ptr<const language::DeclaredRule> rule{};
  /// The input's numbers.
  Values values{};
  /// What the file's expressions see of the map; null if they read none of it.
  std::shared_ptr<const language::World> world{};
  /// "the least K is 5", if the file seeks a number and has found it. The puzzle is the one for
  /// that.
  std::string sought{};
  std::int64_t sought_value = 0;
  /// That number, unless it is the strictest in its range, which even an empty map may allow.
  std::int64_t merit = 0;
  /// A dearer route counts as none.
  double cost_cap = kInfinity;
  /// What the file calls that cap, such as "T".
  std::string cap_name{};
  /// The goal is whichever cell costs most, so it depends on the start.
  bool ends_farthest = false;
  /// The answer is about the cells, and the trip has no end of its own.
  bool has_no_end = false;
  /// Why there can be no route, if the input itself shows it.
  std::string obstacle{};
};

/// The numbers of the instance's input, by slot.
[[nodiscard]] Values values_of(const Problem& problem, const Instance& instance);

/// The judge's exact layout. Only a problem with many cases takes more than one instance.
[[nodiscard]] std::string write_input(const Problem& problem, std::span<const Instance> instances);
[[nodiscard]] std::string write_input(const Problem& problem, const Instance& instance);

/// Whether the judge has maps of this size. `rows` are those of all the floors.
[[nodiscard]] bool allows_size(const Problem& problem, int rows, int cols, int floors);

/// Whether the instance keeps the judge's limits and promises, customary ones included.
/// It does no search: the caller sees to a promise of a route, and to `broken_promise`.
[[nodiscard]] bool is_valid(const Problem& problem, const Instance& instance);

/// What the user changes about a problem.
struct Changes {
  /// Replace the input's own.
  Marks marks{};
  core::RuleChanges rules{};
  /// For all that it takes to set a case up, such as spreading a hazard.
  Limits limits{};
  /// A reading also has each case in the form that is easy to edit.
  bool keeps_instances = false;
  std::optional<Direction> arrive{};
  /// The start among the marks only stands in for those of a batch or a backward field; and the
  /// same for the goal.
  bool starts_anywhere = false;
  bool ends_anywhere = false;
  std::vector<Cell> blocked{};
};

/// Takes any size. Throws InputError if the rows are ragged or the marks make no sense.
[[nodiscard]] Puzzle make_puzzle(const Problem& problem, const Instance& instance,
                                 const Changes& changes = {});

struct Reading {
  std::vector<Puzzle> puzzles{};
  /// How the input was read, in one line.
  std::string description{};
  /// For standard error.
  std::vector<std::string> notes{};
  std::vector<Instance> instances{};
};

/// Reads an input of any size, as tolerantly as formats::read_map.
/// Throws InputError with the line and column, or LimitError.
[[nodiscard]] Reading read_puzzles(const Problem& problem, std::string_view bytes,
                                   const Changes& changes = {});

/// Holds `bytes` to the judge's exact layout, limits and stated promises, and returns its cases.
/// Throws InputError, with the line and column, at the first fault.
std::vector<Instance> validate(const Problem& problem, std::string_view bytes);

/// The input in words.
[[nodiscard]] std::string describe_layout(const Problem& problem);
/// The judge's limits in one line, such as "1 to 1000 rows and columns; K 1 to 10".
[[nodiscard]] std::string describe_limits(const Problem& problem);

}  // namespace gridroute::problems
