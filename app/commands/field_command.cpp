// gridroute field: the cost of every cell.
#include <string>
#include <vector>

#include <gridroute/error.hpp>

#include "command_line/command.hpp"
#include "core/stopping.hpp"
#include "formats/cost_table.hpp"
#include "inputs.hpp"
#include "io/output_file.hpp"
#include "output/field_report.hpp"
#include "output/output.hpp"
#include "output/report.hpp"
#include "output/spelling.hpp"
#include "output/terminal.hpp"
#include "pictures/picture.hpp"
#include "request/result.hpp"
#include "text/wording.hpp"

namespace gridroute::app {
namespace {

void require_known_kind(const std::string& path) {
  try {
    if (!formats::table_format_of(path)) static_cast<void>(pictures::format_of(path));
  } catch (const InputError&) {
    throw InputError("cannot tell the kind of file from the name '" + path +
                     "': end it in .csv, .npy, .tif, .asc, .svg, .png or .html");
  }
}

/// With infinity for none, as for costs.
std::vector<double> sources_of(const std::optional<Field>& field) {
  if (!field) throw InputError("--sources needs goals, and the file's goal is the farthest cell");
  std::vector<double> sources;
  for (const int source : field->sources()) sources.push_back(source < 0 ? kInfinity : source);
  return sources;
}

Exit run_field(const Arguments& arguments) {
  const core::Deadline deadline(arguments.limits());
  FieldOptions options{.backward = arguments.has("backward"),
                       .max_cost = arguments.amount("max-cost").value_or(kInfinity)};
  const bool json = arguments.has("json");
  const std::vector<std::string> paths = arguments.texts("output");
  for (const std::string& path : paths) require_known_kind(path);
  io::check_writable(paths);
  if (options.backward && arguments.has("from"))
    note("--from has no effect with --backward, which starts on each cell in turn");
  if (!options.backward && arguments.has("to"))
    note("--to has no effect on a field without --backward");
  const request::Input input =
      read_input(request_of(arguments, deadline.limits(),
                            options.backward ? request::OwnEnds::start : request::OwnEnds::goal),
                 arguments.required("MAP"));
  // Only now is it known which files were read, and a search may be long.
  io::check_writable(paths);
  for (const std::string& path : paths) {
    if (const auto format = formats::table_format_of(path))
      formats::require_fit_for(*format, input.frame.pose);
  }
  const problems::Puzzle& puzzle = only_puzzle(input, "field");
  Map map = puzzle.map;
  if (!options.backward) map.trip.goals.clear();
  options = request::within_cap(options, puzzle);

  Solver solver(deadline.limits());
  auto [costs, field] = request::Questions(puzzle, solver, deadline.limits()).field(options);
  const Stats stats = solver.stats();
  const bool has_sources = arguments.has("sources");
  const std::vector<double> sources = has_sources ? sources_of(field) : std::vector<double>();
  // The files are as large as the search was.
  field.reset();
  solver = Solver();
  const std::vector<double>& shown = has_sources ? sources : costs;

  const formats::CostTable table{shown, static_cast<std::size_t>(map.grid.cols()),
                                 input.frame.pose};
  const pictures::FieldView view{shown, options.backward, has_sources};
  const pictures::Scene scene{.map = map,
                              .rules = puzzle.rules,
                              .title = title_of(input),
                              .limits = deadline.limits(),
                              .field = &view,
                              .says_cell_order = spelling().cell != nullptr,
                              .most_cost = request::within_cap(options, puzzle).max_cost};
  std::vector<io::OutputFile> files;
  for (const std::string& path : paths) {
    const auto format = formats::table_format_of(path);
    files.push_back({path, format ? formats::table_file(table, *format)
                                  : pictures::route_picture(scene, pictures::format_of(path))});
  }
  io::write_files(files);

  if (json) {
    text::JsonObject line(print);
    line.rows("costs", costs, table.cols);
    if (has_sources) line.rows("sources", sources, table.cols);
    if (arguments.has("stats")) line.raw("stats", stats_json(stats));
    print_json_line(line);
  } else {
    print(labelled("Map", input.description));
    print_field_summary(map, costs, options);
    for (const std::string& path : paths) print(labelled("Written", text::printable(path)));
    if (paths.empty() && !arguments.has("draw")) print_field_table(map.grid, shown);
  }
  if (arguments.has("stats")) print_stats(stats);
  if (arguments.has("draw")) draw_scene(scene, json);
  return Exit::ok;
}

}  // namespace

Command field_command() {
  const std::vector<Option> output = {
      own("backward"),
      own("max-cost"),
      flag("sources", "Give each cell the number of its start, from 0; with --backward, its goal"),
      flag("json", "Print the costs row by row, with null for out of reach"),
      flag("draw", "Draw a heat map in the terminal; on standard error with --json"),
      option("output", Type::file, "FILE",
             "Write the costs as .csv, .npy, .tif or .asc, or a heat map as .svg, .png or .html")
          .repeated(),
      kStats};
  return {.name = "field",
          .summary = "find the cost of reaching every cell",
          .description =
              "Gives each cell the cost that 'solve --to CELL' would, in one search; the map needs "
              "no goal. With --backward it is the cost that 'solve --from CELL' would give, and "
              "the map needs no start. Exits with 0 also where no cell is in reach.",
          .examples = {{"field map.txt --from 4,4 --max-cost 6", "Show where a unit can move"},
                       {"field map.png --backward --to 9,9 -o costs.npy -o heat.png",
                        "Save every cell's cost to one goal, for NumPy and as a picture"}},
          .positionals = {kMapFile},
          .options = with_groups(
              output, {Group::rules, Group::ends, Group::way, Group::reading, Group::limits}),
          .run = run_field};
}

}  // namespace gridroute::app
