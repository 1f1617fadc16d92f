#include "query.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <span>

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include "formats/values.hpp"
#include "problems/any_map.hpp"
#include "problems/assessment.hpp"
#include "search.hpp"
#include "text/wording.hpp"

namespace gridroute::python {
namespace {

struct Draft {
  Rules rules{};
  Limits limits{};
  formats::Coordinates coordinates = formats::Coordinates::rows;
  bool return_to_start = false;
  std::optional<Direction> arrive{};
  // These need the board, or other keywords.
  nb::handle visit = Py_None;
  nb::handle via = Py_None;
  nb::handle blocked = Py_None;
  nb::handle holding = Py_None;
  nb::handle file = Py_None;
  nb::handle numbers = Py_None;
};

using Name = std::string_view;

struct Keyword {
  Name name;
  void (*take)(Draft&, Name, nb::handle);
};

template <std::int64_t Rules::*field, std::int64_t least = 0>
void take_whole(Draft& draft, Name name, nb::handle value) {
  draft.rules.*field = whole_of(name, value, least);
}

template <std::int64_t Rules::*field, std::int64_t least = 0>
void take_budget(Draft& draft, Name name, nb::handle value) {
  draft.rules.*field = budget_of(name, value, least);
}

template <bool Rules::*field>
void take_flag(Draft& draft, Name name, nb::handle value) {
  draft.rules.*field = flag_of(name, value);
}

template <std::uint64_t Limits::*field>
void take_limit(Draft& draft, Name name, nb::handle value) {
  draft.limits.*field = static_cast<std::uint64_t>(std::min(amount_of(name, value), 0x1p62));
}

template <nb::handle Draft::*field>
void keep(Draft& draft, Name /*name*/, nb::handle value) {
  draft.*field = value;
}

constexpr std::size_t kLimitKeywords = 3;
constexpr Keyword kKeywords[] = {
    {"max_memory", take_limit<&Limits::max_memory>},
    {"max_explored", take_limit<&Limits::max_explored>},
    {"timeout", [](Draft& draft, Name name,
                   nb::handle value) { draft.limits.timeout = amount_of(name, value); }},
    {"breaks", take_budget<&Rules::breaks>},
    {"max_run", take_budget<&Rules::max_run, 1>},
    {"min_run", take_whole<&Rules::min_run, 1>},
    {"no_reverse", take_flag<&Rules::no_reverse>},
    {"facing", [](Draft& draft, Name name,
                  nb::handle value) { draft.rules.facing = direction_of(name, value); }},
    {"step_cost", take_whole<&Rules::step_cost>},
    {"break_cost", take_whole<&Rules::break_cost>},
    {"turn_cost", take_whole<&Rules::turn_cost>},
    {"diagonal",
     [](Draft& draft, Name name, nb::handle value) {
       draft.rules.diagonal =
           static_cast<Diagonal>(choice_of(name, value, {"none", "octile", "uniform"}));
     }},
    {"corners",
     [](Draft& draft, Name name, nb::handle value) {
       draft.rules.corners =
           static_cast<Corners>(choice_of(name, value, {"never", "one", "always"}));
     }},
    {"average_costs", take_flag<&Rules::average_costs>},
    {"portal_cost", take_whole<&Rules::portal_cost>},
    {"walker_size", take_whole<&Rules::walker_size, 1>},
    {"holding", keep<&Draft::holding>},
    {"rules", keep<&Draft::file>},
    {"set", keep<&Draft::numbers>},
    {"visit", keep<&Draft::visit>},
    {"via", keep<&Draft::via>},
    {"blocked", keep<&Draft::blocked>},
    {"arrive",
     [](Draft& draft, Name name, nb::handle value) { draft.arrive = direction_of(name, value); }},
    {"return_to_start", [](Draft& draft, Name name,
                           nb::handle value) { draft.return_to_start = flag_of(name, value); }},
    {"coordinates",
     [](Draft& draft, Name name, nb::handle value) {
       draft.coordinates =
           static_cast<formats::Coordinates>(choice_of(name, value, {"rows", "xy", "metres"}));
     }},
};

Draft draft_of(const nb::dict& options, std::span<const Keyword> keywords, Rules rules = {}) {
  Draft draft{std::move(rules)};
  for (const auto& [key, value] : options) {
    const auto name = nb::cast<Name>(key);
    const auto found = std::ranges::find(keywords, name, &Keyword::name);
    if (found == keywords.end()) {
      std::vector<Name> names;
      for (const Keyword& keyword : keywords) names.push_back(keyword.name);
      throw nb::type_error(
          ("unexpected keyword " + text::excerpt(name) + text::did_you_mean(name, names)).c_str());
    }
    if (!value.is_none()) found->take(draft, name, value);
  }
  return draft;
}

std::uint32_t keys_of(nb::handle holding, const Board& board) {
  if (nb::isinstance<nb::str>(holding)) {
    return formats::parse_keys(nb::cast<Name>(holding), formats::Symbols(board.writing->options));
  }
  if (!nb::isinstance<nb::iterable>(holding))
    reject("holding", "the characters of keys, or a list of their numbers", holding);
  std::uint32_t keys = 0;
  for (const nb::handle key : holding) keys |= 1U << whole_of("holding", key, 0, kMaxKeys - 1);
  return keys;
}

language::GivenNumbers numbers_of(nb::handle given) {
  language::GivenNumbers numbers;
  if (given.is_none()) return numbers;
  if (!nb::isinstance<nb::dict>(given)) reject("set", "a dict such as {\"K\": 3}", given);
  for (const auto& [name, value] : nb::borrow<nb::dict>(given))
    numbers[nb::str(name).c_str()] =
        whole_of("set", value, -language::kAnyNumber, language::kAnyNumber);
  return numbers;
}

void start_on(const std::vector<Cell>& starts, Marks& marks) {
  if (starts.empty()) return;
  marks.from = starts[0];
  marks.other_starts.assign(starts.begin() + 1, starts.end());
}

Marks marks_of(nb::handle start, nb::handle goal, const Draft& draft, const formats::Frame& frame,
               OwnEnds own) {
  const auto ends = [&](Name name, nb::handle given) {
    std::vector<Cell> cells = cells_of(name, given, frame);
    if (cells.empty() && !given.is_none()) reject(name, "at least one cell", given);
    return cells;
  };
  std::vector<Cell> starts = ends("start", start);
  Marks marks{.to = ends("goal", goal),
              .visit = cells_of("visit", draft.visit, frame),
              .return_to_start = draft.return_to_start,
              .via = cells_of("via", draft.via, frame),
              .walker_size = draft.rules.walker_size};
  if (own == OwnEnds::start || own == OwnEnds::both) starts = {Cell{}};
  if (own == OwnEnds::goal || own == OwnEnds::both) {
    if (marks.return_to_start)
      throw InputError("return_to_start does not fit a question that has its own goals");
    marks.to = {Cell{}};
  }
  start_on(starts, marks);
  return marks;
}

/// Takes the time that this needs from the query's own.
problems::Puzzle with_file(const Board& board, const nb::dict& options, Draft& draft, Marks marks,
                           const std::vector<Cell>& blocked, OwnEnds own) {
  const language::GivenNumbers numbers = numbers_of(draft.numbers);
  const nb::object file =
      nb::module_::import_("gridroute._rule_file").attr("declaration_of")(draft.file);
  const language::Problem& problem = nb::cast<const Declaration&>(file).problem;
  const auto adjust = [&](Rules rules) {
    const nb::gil_scoped_acquire held;
    if (!draft.holding.is_none()) rules.holding = draft.rules.holding;
    return draft_of(options, kKeywords, std::move(rules)).rules;
  };
  // Other threads may change the board meanwhile.
  const Board now = board;
  const Grid& grid = now.map.grid;
  const std::string& cells = now.writing->cells;
  const language::WrittenCells written{{cells.empty() ? nullptr : cells.data(), grid.rows(),
                                        grid.cols(), static_cast<std::size_t>(grid.cols())},
                                       now.writing->numbers};
  const auto began = std::chrono::steady_clock::now();
  problems::Puzzle puzzle = Searcher::run(draft.limits, [&](Searcher& searcher) {
    problems::Puzzle made =
        problems::puzzle_on(problem, numbers, {now.map, written, now.writing->options},
                            {.marks = std::move(marks),
                             .adjust = adjust,
                             .limits = searcher.limits(),
                             .arrive = draft.arrive,
                             .starts_anywhere = own == OwnEnds::start,
                             .blocked = blocked});
    made.map.grid = problems::grid_within_cap(made);
    return made;
  });
  if (puzzle.ends_farthest && own == OwnEnds::start)
    throw InputError("the file's goal is the farthest cell, so a backward field needs a source");
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
  draft.limits.timeout = std::max(draft.limits.timeout - taken.count(), 0.0);
  return puzzle;
}

}  // namespace

Query query_of(const Board& board, nb::handle start, nb::handle goal, const nb::dict& options,
               OwnEnds own) {
  Draft draft = draft_of(options, kKeywords);
  const formats::Frame frame{draft.coordinates, board.pose};
  if (frame.coordinates == formats::Coordinates::metres && board.pose.rows == 0) {
    throw InputError("Coordinates::metres needs a ROS map, read from its YAML file");
  }
  if (!draft.holding.is_none()) draft.rules.holding = keys_of(draft.holding, board);
  if (draft.file.is_none() && !draft.numbers.is_none())
    throw InputError("set gives numbers to a file, and there are no rules");
  Marks marks = marks_of(start, goal, draft, frame, own);
  formats::require_no_written_ends(board.written_ends, marks);
  std::vector<Cell> blocked = cells_of("blocked", draft.blocked, frame);
  if (!draft.file.is_none()) {
    problems::Puzzle puzzle = with_file(board, options, draft, std::move(marks), blocked, own);
    return {std::move(puzzle.map), std::move(puzzle.rules), draft.limits, frame, board.title};
  }
  if (!marks.from) start_on(board.map.starts, marks);
  Trip trip = core::resolve_trip(board.map, marks, [](Cell) { return Place{}; });
  trip.arrive = draft.arrive;
  trip.blocked = std::move(blocked);
  return {
      {board.map.grid, std::move(trip)}, std::move(draft.rules), draft.limits, frame, board.title};
}

Limits limits_of(const nb::dict& options) {
  return draft_of(options, std::span(kKeywords).first(kLimitKeywords)).limits;
}

}  // namespace gridroute::python
