#include "keywords.hpp"

#include <algorithm>
#include <chrono>
#include <map>

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "search.hpp"
#include "text/wording.hpp"

namespace gridroute::python {
namespace {

using core::Group;
using core::Option;
using core::Type;

const std::map<std::string, const Option*, std::less<>>& all_keywords() {
  static const auto keywords = [] {
    std::map<std::string, const Option*, std::less<>> found;
    for (const Option& row : core::kOptions) {
      if ((row.fronts & core::kPackages) != 0) found[keyword_of(row.name)] = &row;
    }
    return found;
  }();
  return keywords;
}

std::int64_t keys_of(nb::handle holding) {
  if (!nb::isinstance<nb::iterable>(holding))
    reject("holding", "the characters of keys, or a list of their numbers", holding);
  std::int64_t keys = 0;
  for (const nb::handle key : holding)
    keys |= std::int64_t{1} << whole_of("holding", key, 0, kMaxKeys - 1);
  return keys;
}

void add_texts(request::Options& options, const Option& row, nb::handle value) {
  if (row.name == "holding") {
    nb::isinstance<nb::str>(value) ? options.add(row, nb::cast<std::string>(value))
                                   : options.add(row, keys_of(value));
  } else if (row.name == "set") {
    if (!nb::isinstance<nb::dict>(value)) reject("set", "a dict such as {\"K\": 3}", value);
    for (const auto& [name, given] : nb::borrow<nb::dict>(value)) {
      const std::int64_t number =
          whole_of("set", given, -language::kAnyNumber, language::kAnyNumber);
      options.add(row, std::string(nb::str(name).c_str()) + "=" + std::to_string(number));
    }
  } else if (row.name != "reserved") {
    for (std::string& item : nb::cast<std::vector<std::string>>(value))
      options.add(row, std::move(item));
  }
}

void add(request::Options& options, const Option& row, std::string_view name, nb::handle value,
         const formats::Frame& frame) {
  const auto least = static_cast<std::int64_t>(row.least);
  const std::int64_t most =
      row.most == Option{}.most ? kUnlimited : static_cast<std::int64_t>(row.most);
  switch (row.type) {
    case Type::flag:
      // False counts only for a rule, which a file may have set.
      if (const bool is_on = flag_of(name, value); is_on || row.is_rule())
        options.add(row, std::int64_t{is_on});
      return;
    case Type::whole:
      return options.add(row, whole_of(name, value, least, most));
    case Type::budget:
      return options.add(row, budget_of(name, value, least));
    case Type::choice:
      return options.add(row, static_cast<std::int64_t>(choice_of(name, value, row.choices())));
    case Type::amount:
    case Type::bytes:
      return options.add(row, amount_of(name, value));
    case Type::size:
      return options.add(row, core::size_number(size_of(name, value)));
    case Type::cell:
      return options.add(row, cells_of(name, value, frame));
    case Type::text:
      return add_texts(options, row, value);
    default:
      return;  // A file is for the caller to open.
  }
}

nb::object given(const nb::dict& keywords, const char* name) {
  return nb::len(keywords) != 0 && keywords.contains(name) ? nb::object(keywords[name])
                                                           : nb::none();
}

Reservations reserved_in(const nb::dict& keywords) {
  const nb::object value = given(keywords, "reserved");
  if (value.is_none()) return {};
  if (!nb::hasattr(value, "_reserved")) reject("reserved", "a Reservations", value);
  return nb::cast<Reservations>(value.attr("_reserved"));
}

formats::Frame frame_of(const Board& board, const nb::dict& keywords) {
  const nb::object word = given(keywords, "coordinates");
  if (word.is_none()) return {.pose = board.pose};
  const formats::Coordinates coordinates = formats::coordinates_named(
      choice_of("coordinates", word, (*core::Named("coordinates")).choices()));
  if (coordinates == formats::Coordinates::map)
    board.pose.require_known(core::mention("coordinates", "map"));
  return {coordinates, board.pose};
}

problems::Puzzle puzzle_on(const Board& board, const request::Request& request,
                           const formats::Frame& frame, const Reservations& reserved) {
  problems::Puzzle puzzle = request::puzzle_on(request, board, frame);
  puzzle.map.trip.reserved = reserved;
  return puzzle;
}

}  // namespace

request::Options options_of(const nb::dict& keywords, std::initializer_list<Group> groups,
                            const formats::Frame& frame) {
  const auto is_taken = [&](const Option* row) {
    return std::ranges::count(groups, row->group) > 0;
  };
  request::Options options;
  for (const auto& [key, value] : keywords) {
    const auto name = nb::cast<std::string_view>(key);
    const auto found = all_keywords().find(name);
    if (found == all_keywords().end() || !is_taken(found->second)) {
      std::vector<std::string_view> names;
      for (const auto& [keyword, row] : all_keywords()) {
        if (is_taken(row)) names.push_back(keyword);
      }
      throw nb::type_error(
          ("unexpected keyword " + text::excerpt(name) + text::did_you_mean(name, names)).c_str());
    }
    if (!value.is_none()) add(options, *found->second, name, value, frame);
  }
  return options;
}

Prepared prepare(const Board& board, nb::handle start, nb::handle goal, const nb::dict& keywords,
                 OwnEnds own) {
  const formats::Frame frame = frame_of(board, keywords);
  request::Options options =
      options_of(keywords, {Group::rules, Group::ends, Group::way, Group::limits}, frame);
  const auto add_end = [&](const Option& row, const char* name, nb::handle end) {
    if (end.is_none()) return;
    std::vector<Cell> cells = cells_of(name, end, frame);
    if (cells.empty()) reject(name, "at least one cell", end);
    options.add(row, std::move(cells));
  };
  add_end(*core::Named("from"), "start", start);
  add_end(*core::Named("to"), "goal", goal);
  Limits limits = options.limits();
  const Reservations reserved = reserved_in(keywords);
  const nb::object path = given(keywords, "rules");
  if (path.is_none()) {
    return {in_frame(frame,
                     [&] {
                       return puzzle_on(board, {options, limits, own}, frame, reserved);
                     }),
            limits, frame, board.title, board.knowledge};
  }

  const nb::object file = nb::module_::import_("gridroute._rule_file").attr("declaration_of")(path);
  const language::Problem* rules = &nb::cast<const Declaration&>(file).problem;
  const auto began = std::chrono::steady_clock::now();
  // Other threads may change the board meanwhile.
  problems::Puzzle puzzle =
      Searcher::run(limits, frame, [&, now = board.rewritten()](Searcher& searcher) {
        return puzzle_on(now, {options, searcher.limits(), own, nullptr, rules}, frame, reserved);
      });
  if (puzzle.ends_farthest && own == OwnEnds::start)
    throw InputError("the file's goal is the farthest cell, so a backward field needs a source");
  // The time that the file took is part of the query's.
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
  limits.timeout = std::max(limits.timeout - taken.count(), 0.0);
  return {std::move(puzzle), limits, frame, board.title, board.knowledge};
}

void bind_keywords(nb::module_& module) {
  module.def("keywords", [] {
    nb::list rows;
    for (const Option& row : core::kOptions) {
      if ((row.fronts & core::kPackages) == 0 || row.group == Group::question) continue;
      rows.append(nb::make_tuple(keyword_of(row.name), row.group == Group::reading, row.is_rule(),
                                 row.value, row.sentence()));
    }
    return rows;
  });
}

}  // namespace gridroute::python
