#include "query.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include "formats/values.hpp"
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
           static_cast<Diagonal>(1 + choice_of(name, value, {"octile", "uniform"}));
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

Draft draft_of(const nb::dict& options, std::span<const Keyword> keywords) {
  Draft draft;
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
    return formats::parse_keys(nb::cast<Name>(holding), formats::Symbols({.legend = board.legend}));
  }
  if (!nb::isinstance<nb::iterable>(holding))
    reject("holding", "the characters of keys, or a list of their numbers", holding);
  std::uint32_t keys = 0;
  for (const nb::handle key : holding) keys |= 1U << whole_of("holding", key, 0, kMaxKeys - 1);
  return keys;
}

Rules with_file(const Draft& draft, const Board& board) {
  std::map<std::string, std::int64_t> numbers;
  if (!draft.numbers.is_none()) {
    if (!nb::isinstance<nb::dict>(draft.numbers))
      reject("set", "a dict such as {\"K\": 3}", draft.numbers);
    for (const auto& [name, value] : nb::borrow<nb::dict>(draft.numbers)) {
      numbers[nb::str(name).c_str()] =
          whole_of("set", value, -language::kAnyNumber, language::kAnyNumber);
    }
  }
  const nb::object file =
      nb::module_::import_("gridroute._rule_file").attr("declaration_of")(draft.file);
  return nb::cast<const Declaration&>(file).rules.add_to(draft.rules, board.map.grid, *board.cells,
                                                         numbers);
}

Trip trip_of(const Board& board, nb::handle start, nb::handle goal, const Draft& draft,
             const formats::Frame& frame, OwnEnds own) {
  const auto ends = [&](Name name, nb::handle given) {
    std::vector<Cell> cells = cells_of(name, given, frame);
    if (cells.empty() && !given.is_none()) reject(name, "at least one cell", given);
    return cells;
  };
  std::vector<Cell> starts = start.is_none() ? board.map.starts : ends("start", start);
  Marks marks{.to = ends("goal", goal),
              .visit = cells_of("visit", draft.visit, frame),
              .return_to_start = draft.return_to_start,
              .via = cells_of("via", draft.via, frame)};
  if (own == OwnEnds::start || own == OwnEnds::both) starts = {Cell{}};
  if (own == OwnEnds::goal || own == OwnEnds::both) {
    if (marks.return_to_start)
      throw InputError("return_to_start does not fit a question that has its own goals");
    marks.to = {Cell{}};
  }
  if (!starts.empty()) {
    marks.from = starts[0];
    marks.other_starts.assign(starts.begin() + 1, starts.end());
  }
  Trip trip = core::resolve_trip(board.map, marks, [](Cell) { return Place{}; });
  trip.arrive = draft.arrive;
  trip.blocked = cells_of("blocked", draft.blocked, frame);
  return trip;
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
  Trip trip = trip_of(board, start, goal, draft, frame, own);
  Rules rules = draft.file.is_none() ? std::move(draft.rules) : with_file(draft, board);
  return {{board.map.grid, std::move(trip)}, std::move(rules), draft.limits, frame, board.title};
}

Limits limits_of(const nb::dict& options) {
  return draft_of(options, std::span(kKeywords).first(kLimitKeywords)).limits;
}

}  // namespace gridroute::python
