#include "request.hpp"

#include <unistd.h>

#include <algorithm>
#include <deque>
#include <utility>

#include <fmt/format.h>

#include "command_line/options.hpp"
#include "core/cells.hpp"
#include "core/walk.hpp"
#include "formats/maps/read_map.hpp"
#include "output/cell_names.hpp"
#include "output/flag_names.hpp"
#include "output/output.hpp"
#include "problems/answer.hpp"
#include "problems/any_map.hpp"
#include "rules_file.hpp"
#include "text/wording.hpp"

namespace gridroute::app {
namespace {

Request read_plain_map(const std::string& path, formats::MapOptions options,
                       const problems::Changes& changes, const std::optional<RulesFile>& file) {
  const io::Input input = open_input(path);
  options.read_file = [&](const std::string& name) {
    const std::string folder = name.starts_with('/') ? "" : path.substr(0, path.rfind('/') + 1);
    return std::string(io::Input(folder.empty() && name == "-" ? "./-" : folder + name).bytes());
  };
  formats::Notes notes;
  formats::MapReading reading = [&] {
    try {
      return with_flags([&] { return formats::read_map(input.bytes(), options, notes); },
                        input.name());
    } catch (const InputError&) {
      print_notes(input, notes);
      throw;
    }
  }();
  print_notes(input, notes);
  Request request{.name = input.name(),
                  .description = std::move(reading.description),
                  .assumes_zero_one = reading.assumes_zero_one};
  const auto with_file = [&] {
    return problems::puzzle_on(file->problem, file->numbers, std::move(reading), options, changes);
  };
  reading.map.trip.arrive = changes.arrive;
  request.puzzles.push_back(file ? with_flags(with_file, file->name)
                                 : problems::Puzzle{std::move(reading.map), changes.adjust({})});
  return request;
}

const problems::Problem* chosen_problem(const Arguments& arguments) {
  const auto id = arguments.text("--problem");
  if (!id) return nullptr;
  for (const std::string_view flag : {"--legend", "--values", "--format", "--threshold", "--layer",
                                      "--unknown", "--margin", "--skip-lines", "--skip-columns"}) {
    if (arguments.has(flag)) {
      throw InputError(fmt::format("{} cannot go with --problem, which fixes the layout", flag));
    }
  }
  if (arguments.text("--coordinates") == "metres")
    throw InputError("--coordinates metres needs a ROS map, so it cannot go with --problem");
  if (arguments.has("--rules"))
    throw InputError("--rules cannot go with --problem, which has rules of its own");
  return &answerable_problem(*id);
}

void keep_case(Request& request, std::int64_t number) {
  const auto cases = static_cast<std::int64_t>(request.puzzles.size());
  if (number > cases) {
    throw InputError(
        fmt::format("--case {}: {} holds {}", number, request.name, text::counted(cases, "case")));
  }
  problems::Puzzle kept = std::move(request.puzzles[static_cast<std::size_t>(number - 1)]);
  request.puzzles.clear();
  request.puzzles.push_back(std::move(kept));
}

void note_idle_flags(const Arguments& arguments, const std::vector<problems::Puzzle>& puzzles) {
  const auto any = [&](auto has_it) { return std::ranges::any_of(puzzles, has_it); };
  // A scenario may yet bring diagonal steps.
  if (arguments.has("--corners") && !arguments.has("QUERIES") &&
      !any([](const auto& puzzle) { return puzzle.rules.diagonal != Diagonal::none; })) {
    note("--corners has no effect without --diagonal");
  }
  if (arguments.has("--portal-cost") &&
      !any([](const auto& puzzle) { return core::has_portals(puzzle.map.grid); })) {
    note("--portal-cost has no effect without portals; name them with --legend portal=CHARS");
  }
}

}  // namespace

void print_notes(const io::Input& input, const std::vector<std::string>& notes) {
  for (const std::string& text : notes) note(input.name() + ": " + in_flags(text));
}

const problems::Problem& problem_named(const std::string& name) {
  const std::vector<std::string_view> ids = problems::problem_ids();
  const bool is_file =
      std::find(ids.begin(), ids.end(), name) == ids.end() &&
      (name.find_first_of("./") != std::string::npos || access(name.c_str(), F_OK) == 0);
  if (!is_file) return *with_flags([&] { return &problems::find_problem(name); });

  static std::deque<problems::Problem> files;
  const io::Input input(name);
  const problems::Problem& problem = files.emplace_back(read_problem_file(input));
  if (problem.has_input) return problem;
  throw InputError(input.name() + " has no 'input', so it is good only for --rules");
}

const problems::Problem& answerable_problem(const std::string& name) {
  const problems::Problem& problem = problem_named(name);
  problems::require_answer(problem);
  return problem;
}

io::Input open_input(const std::string& path) {
  if (path == "-" && isatty(STDIN_FILENO) != 0) note("reading standard input; Ctrl-D ends it");
  return io::Input(path);
}

void require_one_stdin(const Arguments& arguments, std::string_view first,
                       std::string_view second) {
  if (arguments.text(first) == "-" && arguments.text(second) == "-") {
    throw InputError(fmt::format("{} and {} cannot both be standard input", first, second));
  }
}

void Request::note_if_one_may_be_open(Cell start) const {
  const Grid& grid = puzzles.front().map.grid;
  if (!assumes_zero_one || !grid.contains(start) || grid.terrain(start) != Terrain::wall) return;
  note(name + ": " + in_flags(formats::kOneMayBeOpen));
}

const problems::Puzzle& Request::only_puzzle(std::string_view user) const {
  if (puzzles.empty()) throw InputError(name + " holds no case");
  if (puzzles.size() > 1) {
    throw InputError(fmt::format("{} holds {} cases, and {} takes one; choose it with --case", name,
                                 puzzles.size(), user));
  }
  return puzzles.front();
}

Request read_problem(const problems::Problem& problem, const std::string& path,
                     const problems::Changes& changes) {
  const io::Input input = open_input(path);
  problems::Reading reading = with_flags(
      [&] { return problems::read_puzzles(problem, input.bytes(), changes); }, input.name());
  print_notes(input, reading.notes);
  return {.name = input.name(),
          .problem = &problem,
          .puzzles = std::move(reading.puzzles),
          .description = std::move(reading.description)};
}

Request read_request(const Arguments& arguments, const Limits& limits) {
  return read_request(arguments, limits,
                      [&](const formats::Frame& frame) { return marks_from(arguments, frame); });
}

Request read_request(const Arguments& arguments, const Limits& limits,
                     const std::function<Marks(const formats::Frame&)>& marks_in) {
  formats::MapOptions options = map_options_from(arguments);
  const problems::Problem* problem = chosen_problem(arguments);
  const std::optional<RulesFile> file = rules_file_from(arguments);
  if (file) with_flags([&] { problems::add_cells(file->problem, options); }, file->name);
  const formats::Symbols symbols = with_flags([&] {
    return formats::Symbols(options, problem != nullptr ? problem->cells.legend : Legend());
  });
  const auto chosen_case = arguments.integer("--case", 1);
  problems::Changes changes{
      .adjust = [&](Rules rules) { return adjusted(std::move(rules), arguments, symbols); },
      .limits = limits,
      .arrive = direction_from(arguments, "--arrive"),
      .starts_anywhere = arguments.has("--backward")};
  const std::int64_t walker_size = changes.adjust({}).walker_size;
  const auto marks_for_reader = [&](const formats::Frame& frame) {
    changes.marks = marks_in(frame);
    changes.marks.walker_size = walker_size;
    name_cells_in(frame);
    if (!file) return changes.marks;
    return with_flags(
        [&] { return problems::marks_for_reader(file->problem, file->numbers, changes.marks); },
        file->name);
  };
  if (options.coordinates == formats::Coordinates::metres) {
    options.marks_in = marks_for_reader;
  } else {
    options.marks = marks_for_reader({options.coordinates});
  }

  const std::string path = arguments.required("MAP");
  Request request = problem != nullptr ? read_problem(*problem, path, changes)
                                       : read_plain_map(path, options, changes, file);
  if (chosen_case) keep_case(request, *chosen_case);
  for (const problems::Puzzle& puzzle : request.puzzles)
    with_flags([&] { core::validate_rules(puzzle.map.grid, puzzle.rules); });
  note_idle_flags(arguments, request.puzzles);
  if (problem == nullptr && arguments.has("--from")) {
    request.note_if_one_may_be_open(request.puzzles.front().map.trip.start);
  }
  return request;
}

}  // namespace gridroute::app
