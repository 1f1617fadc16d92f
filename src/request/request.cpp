#include "request/request.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/cells.hpp"
#include "core/walk.hpp"
#include "formats/closures.hpp"
#include "formats/lines.hpp"
#include "formats/plain_text.hpp"
#include "formats/values.hpp"
#include "problems/setup.hpp"
#include "text/wording.hpp"

namespace gridroute::request {
namespace {

using core::from_source;
using core::mention;
using formats::Frame;

Message about(const Input& input, const Message& note) {
  return input.name.empty() ? note : input.name + ": " + note;
}

void start_on(const std::vector<Cell>& starts, Marks& marks) {
  if (starts.empty()) return;
  marks.from = starts[0];
  marks.other_starts.assign(starts.begin() + 1, starts.end());
}

Marks marks_of(const Request& request, const Frame& frame) {
  const Options& options = request.options;
  Marks marks{.to = options.cells("to", frame),
              .visit = options.cells("visit", frame),
              .return_to_start = options.has("return"),
              .via = options.cells("via", frame),
              .walker_size = core::size_of(options.amount("walker-size").value_or(1))};
  start_on(options.cells("from", frame), marks);
  const auto refuse_return = [&](bool is_wrong, const char* why, core::Named other) {
    if (is_wrong && marks.return_to_start)
      throw InputError(mention("return") + " ends the route on its start, so " + why +
                       mention(other));
  };
  refuse_return(!marks.other_starts.empty(), "it takes only one ", "from");
  refuse_return(!marks.to.empty(), "it cannot go with ", "to");
  refuse_return(request.own == OwnEnds::goal, "in a field it needs ", "backward");
  if (marks.return_to_start && request.own == OwnEnds::both)
    throw InputError(mention("return") + " does not fit a batch, which has its own goals");
  if (request.own == OwnEnds::start || request.own == OwnEnds::both) start_on({Cell{}}, marks);
  if (request.own == OwnEnds::goal || request.own == OwnEnds::both) marks.to = {Cell{}};
  return marks;
}

/// A map may bring its own shape.
void take_shape(const Frame& frame, problems::Changes& changes) {
  const core::Option& shape = *core::Named("shape");
  if (frame.pose.shape != CellShape::square && !changes.rules.has(shape))
    changes.rules.set(shape, static_cast<double>(frame.pose.shape));
}

/// All but the marks. `read_with` names the keys of an ordinary map.
problems::Changes changes_of(const Request& request, const formats::MapOptions& read_with) {
  const Options& options = request.options;
  problems::Changes changes{
      .rules = options.rules(),
      .limits = request.limits,
      .arrive = options.choice<Direction>("arrive"),
      .starts_anywhere = request.own == OwnEnds::start || request.own == OwnEnds::both,
      .ends_anywhere = request.own == OwnEnds::goal || request.own == OwnEnds::both,
      .blocked = options.cells("blocked", {})};
  if (options.has("holding") && !changes.rules.has(*core::Named("holding"))) {
    const formats::Symbols symbols(
        read_with, request.problem != nullptr ? request.problem->cells.legend : Legend());
    changes.rules.set(*core::Named("holding"), from_source(mention("holding"), [&] {
      return formats::parse_keys(options.required("holding"), symbols);
    }));
  }
  return changes;
}

language::GivenNumbers numbers_of(const Request& request) {
  language::GivenNumbers numbers;
  for (const std::string& setting : request.options.texts("set")) {
    if (request.rules == nullptr)
      throw InputError(mention("set") + " gives a number to the file of " + mention("rules"));
    const std::size_t equals = setting.find('=');
    const auto number = equals == std::string::npos
                            ? std::nullopt
                            : formats::whole_number(setting.substr(equals + 1));
    if (!number)
      throw InputError(mention("set") + " takes a name and a whole number, as in K=3, not " +
                       text::excerpt(setting));
    numbers[setting.substr(0, equals)] = *number;
  }
  return numbers;
}

void require_fit_for_problem(const Options& options) {
  const auto refuse_if = [](bool is_wrong, const Message& option, const char* why) {
    if (is_wrong) throw InputError(option + " cannot go with " + mention("problem") + why);
  };
  for (const core::Option& row : core::kOptions) {
    const bool is_layout = row.group == core::Group::reading && row.fronts == core::kEveryFront;
    refuse_if(is_layout && options.has(row.name), Mention{row.name}, ", which fixes the layout");
  }
  refuse_if(options.coordinates() == formats::Coordinates::map, mention("coordinates", "map"),
            ", whose inputs have no frame");
  refuse_if(options.has("heights"), mention("heights"), ", which fixes the layout");
  refuse_if(options.has("rules"), mention("rules"), ", which has rules of its own");
}

formats::Format format_of(const Options& options) {
  using formats::Format;
  // The words past the last enumerator are "csv", "png" and "pgm".
  const Format format = options.choice<Format>("format").value_or(Format::automatic);
  const int beyond = static_cast<int>(format) - static_cast<int>(Format::tiled);
  return beyond <= 0 ? format : beyond == 1 ? Format::text : Format::image;
}

Puzzle read_ordinary_map(const Request& request, formats::MapOptions options,
                         std::string_view bytes, Input& input) {
  problems::Changes changes = changes_of(request, options);
  const language::GivenNumbers numbers = numbers_of(request);
  // A point is a cell only once the map has said where it lies.
  const auto marks_in = [&](const Frame& frame) {
    changes.marks = marks_of(request, input.frame = frame);
    if (request.rules == nullptr) return changes.marks;
    return from_source(request.rules_name, [&] {
      return problems::marks_for_reader(*request.rules, numbers, changes.marks);
    });
  };
  if (options.coordinates == formats::Coordinates::map) {
    options.marks_in = marks_in;
  } else {
    options.marks = marks_in({options.coordinates});
  }
  formats::Notes notes;
  const auto pass_notes = [&] {
    for (const std::string& note : notes) input.notes.push_back(about(input, note));
  };
  formats::MapReading reading = [&] {
    try {
      return from_source(input.name, [&] { return formats::read_map(bytes, options, notes); });
    } catch (const InputError&) {
      pass_notes();
      throw;
    }
  }();
  pass_notes();
  take_shape(input.frame = reading.frame, changes);
  input.description = std::move(reading.description);
  input.assumes_zero_one = reading.assumes_zero_one;
  reading.map.trip.arrive = changes.arrive;
  if (request.rules == nullptr) return {std::move(reading.map), changes.rules.over({})};
  return from_source(request.rules_name, [&] {
    return problems::puzzle_on(*request.rules, numbers, std::move(reading), options, changes);
  });
}

void read_cases(const Request& request, std::string_view bytes, Input& input) {
  problems::Changes changes = changes_of(request, {});
  changes.marks = marks_of(request, input.frame = {request.options.coordinates()});
  problems::Reading reading = from_source(
      input.name, [&] { return problems::read_puzzles(*request.problem, bytes, changes); });
  for (const std::string& note : reading.notes) input.notes.push_back(about(input, note));
  input.puzzles = std::move(reading.puzzles);
  input.description = std::move(reading.description);
}

void keep_case(Input& input, std::int64_t number) {
  if (number > std::ssize(input.puzzles)) {
    throw InputError(mention("case", std::to_string(number)) + ": " + input.name + " holds " +
                     text::counted(std::ssize(input.puzzles), "case"));
  }
  input.puzzles.erase(input.puzzles.begin() + number, input.puzzles.end());
  input.puzzles.erase(input.puzzles.begin(), input.puzzles.end() - 1);
}

void add_closures(const Request& request, const Frame& frame, Puzzle& puzzle) {
  if (request.closed.empty()) return;
  Grid& grid = puzzle.map.grid;
  Trip& trip = puzzle.map.trip;
  from_source(request.closed_name, [&] { formats::read_closures(request.closed, frame, grid); });
  if (!puzzle.ends_farthest || trip.goals.empty()) return;
  Solver solver(request.limits);
  trip.goals.clear();
  trip.goals = {problems::farthest_place(grid, trip, puzzle.rules, solver).first};
}

void note_idle_options(const Request& request, Input& input) {
  const auto none = [&](auto has_it) { return std::ranges::none_of(input.puzzles, has_it); };
  // A batch's scenario may yet bring diagonal steps.
  if (request.options.has("corners") && request.own != OwnEnds::both &&
      none([](const Puzzle& puzzle) { return puzzle.rules.diagonal != Diagonal::none; })) {
    input.notes.push_back(mention("corners") + " has no effect without " + mention("diagonal"));
  }
  if (request.options.has("portal-cost") &&
      none([](const Puzzle& puzzle) { return core::has_portals(puzzle.map.grid); })) {
    input.notes.push_back(mention("portal-cost") +
                          " has no effect without portals; name them with " +
                          mention("legend", "portal=CHARS"));
  }
  if (none([](const Puzzle& puzzle) { return core::has_closures(puzzle.map.grid); })) {
    if (request.options.has("closed"))
      input.notes.emplace_back(request.closed_name + " holds no closure");
    if (request.options.has("period"))
      input.notes.push_back(mention("period") + " has no effect without " + mention("closed"));
  }
  for (const core::Named rule : {core::Named("max-slope"), core::Named("climb-cost")}) {
    if (request.options.has((*rule).name) && !request.options.has("heights"))
      input.notes.push_back(mention(rule) + " has no effect without " + mention("heights"));
  }
  if (request.options.choice<Pace>("pace") == Pace::tobler && !request.options.has("heights"))
    input.notes.push_back("without " + mention("heights") +
                          " the ground is level, and the map's numbers are costs");
  if (!request.options.has("from") || input.puzzles.empty()) return;
  if (Message doubt = doubt_about_start(input, input.puzzles[0].map.trip.start); !doubt.empty())
    input.notes.push_back(std::move(doubt));
}

void read_flagged_input(const Request& request, formats::MapOptions how, std::string_view bytes,
                        Input& input) {
  std::string storage;
  if (!bytes.starts_with("# "))
    bytes = from_source(input.name, [&] { return formats::decode_text(bytes, storage); });
  const std::string_view line = bytes.substr(0, bytes.find('\n'));
  Options all = request.options;
  from_source(input.name,
              [&] { all.read_flags(line.substr(std::min(line.find("--"), line.size()))); });
  const Request whole{all,           request.limits,     request.own,    request.problem,
                      request.rules, request.rules_name, request.closed, request.closed_name};
  const formats::MapOptions own = map_options(whole);
  const auto said = [](auto& options) {
    return std::tie(options.format, options.legend, options.threshold, options.values,
                    options.layers, options.skip_lines, options.skip_columns, options.open_margin,
                    options.open_unknown, options.has_breaks);
  };
  said(how) = said(own);
  const std::string name = std::exchange(input.name, input.name + " below its flags");
  read_input(whole, std::move(how), bytes.substr(std::min(line.size() + 1, bytes.size())), input);
  input.name = name;
}

}  // namespace

formats::MapOptions map_options(const Request& request) {
  const Options& options = request.options;
  if (request.problem != nullptr) require_fit_for_problem(options);
  formats::MapOptions map{.format = format_of(options),
                          .threshold = options.whole("threshold"),
                          .layers = options.texts("layer"),
                          .skip_lines = options.whole("skip-lines"),
                          .skip_columns = options.whole("skip-columns"),
                          .open_margin = options.choice<bool>("margin"),
                          .open_unknown = options.choice<bool>("unknown"),
                          .coordinates = options.coordinates(),
                          .has_breaks = options.has("breaks"),
                          .has_cell_size = options.has("cell-size")};
  for (const std::string& entry : options.texts("legend"))
    map.legend.push_back(
        from_source(mention("legend"), [&] { return formats::parse_legend(entry); }));
  for (const std::string& list : options.texts("values")) {
    const auto entries =
        from_source(mention("values"), [&] { return formats::parse_values(list); });
    map.values.insert(map.values.end(), entries.begin(), entries.end());
  }
  if (request.rules != nullptr)
    from_source(request.rules_name, [&] { problems::add_cells(*request.rules, map); });
  static_cast<void>(formats::Symbols(map));
  static_cast<void>(changes_of(request, map));
  static_cast<void>(numbers_of(request));
  if (map.coordinates != formats::Coordinates::map)
    static_cast<void>(marks_of(request, {map.coordinates}));
  return map;
}

void read_input(const Request& request, formats::MapOptions options, std::string_view bytes,
                Input& input) {
  if (formats::has_flag_line(bytes))
    return read_flagged_input(request, std::move(options), bytes, input);
  if (request.problem != nullptr) {
    read_cases(request, bytes, input);
  } else {
    input.puzzles.push_back(read_ordinary_map(request, std::move(options), bytes, input));
  }
  if (const auto number = request.options.whole("case")) keep_case(input, *number);
  for (Puzzle& puzzle : input.puzzles) {
    add_closures(request, input.frame, puzzle);
    core::validate_rules(puzzle.map.grid, puzzle.rules);
  }
  note_idle_options(request, input);
}

Puzzle puzzle_of(const Request& request, const problems::Instance& instance) {
  problems::Changes changes = changes_of(request, {});
  changes.marks = marks_of(request, {});
  Puzzle puzzle = problems::make_puzzle(*request.problem, instance, changes);
  add_closures(request, {}, puzzle);
  return puzzle;
}

Puzzle puzzle_on(const Request& request, const problems::AnyMap& map, const Frame& frame,
                 const formats::WrittenEnds& ends) {
  problems::Changes changes = changes_of(request, map.options);
  Marks& marks = changes.marks = marks_of(request, frame);
  formats::require_no_written_ends(ends, marks);
  take_shape(frame, changes);
  const language::GivenNumbers numbers = numbers_of(request);
  if (request.rules != nullptr) return problems::puzzle_on(*request.rules, numbers, map, changes);
  if (!marks.from) start_on(map.map.starts, marks);
  Trip trip = core::resolve_trip(map.map, marks, [](Cell) { return Place{}; });
  trip.arrive = changes.arrive;
  trip.blocked = std::move(changes.blocked);
  return {{map.map.grid, std::move(trip)}, changes.rules.over({})};
}

Message doubt_about_start(const Input& input, Cell start) {
  const Grid& grid = input.puzzles.front().map.grid;
  if (!input.assumes_zero_one || !grid.contains(start) || grid.terrain(start) != Terrain::wall)
    return {};
  return about(input, formats::one_may_be_open());
}

}  // namespace gridroute::request
