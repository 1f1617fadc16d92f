// gridroute solve: the best route.
#include <string>
#include <vector>

#include "command_line/command.hpp"
#include "core/stopping.hpp"
#include "formats/gis/geojson.hpp"
#include "inputs.hpp"
#include "io/output_file.hpp"
#include "output/output.hpp"
#include "output/report.hpp"
#include "output/spelling.hpp"
#include "output/terminal.hpp"
#include "pictures/picture.hpp"
#include "request/result.hpp"
#include "text/wording.hpp"

namespace gridroute::app {
namespace {

void write_pictures(const std::vector<std::string>& paths, const pictures::Scene& scene,
                    const request::Result& solution, const formats::Pose& pose) {
  std::vector<io::OutputFile> files;
  for (const std::string& path : paths) {
    if (formats::is_geojson_name(path)) {
      files.push_back({path, formats::geojson_file(scene.route, pose, scene.is_nearest)});
      continue;
    }
    const pictures::Format format = pictures::format_of(path);
    files.push_back({path, solution.budgets.empty()
                               ? pictures::route_picture(scene, format)
                               : pictures::tradeoff_picture(scene, solution.budgets, format)});
  }
  io::write_files(files);
}

Exit run_solve(const Arguments& arguments) {
  const core::Deadline deadline(arguments.limits());
  const bool json = arguments.has("json");
  std::vector<std::string> picture_paths = arguments.texts("output");
  for (const std::string& path : picture_paths) {
    if (!formats::is_geojson_name(path)) static_cast<void>(pictures::format_of(path));
  }
  io::check_writable(picture_paths);
  const request::Request request = request_of(arguments, deadline.limits());
  const request::Input input = read_input(request, arguments.required("MAP"));
  // Only now is it known which files were read, and a search may be long.
  io::check_writable(picture_paths);
  if (!picture_paths.empty()) static_cast<void>(only_puzzle(input, "a picture"));
  if (std::ranges::any_of(picture_paths, formats::is_geojson_name))
    formats::require_fit_for_geojson(input.frame.pose);
  if (arguments.has("tradeoff") && !arguments.has("breaks") && request.problem == nullptr) {
    note("--tradeoff goes up to --breaks, which is 0; try --breaks unlimited");
  }

  const request::Wanted wanted{request.problem,
                               true,
                               arguments.has("or-nearest"),
                               arguments.has("all-best"),
                               arguments.has("tradeoff"),
                               arguments.has("bottleneck")};
  Exit status = Exit::ok;
  int number = 0;
  for (const problems::Puzzle& puzzle : input.puzzles) {
    const auto& [grid, trip] = puzzle.map;
    Solver solver(request.limits);
    const request::Result solution =
        request::Questions(puzzle, solver, request.limits).solve(wanted);
    solver = Solver();  // The pictures make searches of their own.
    if (wanted.nearest && !solution.route && trip.goals.empty() && !trip.return_to_start)
      note("--or-nearest has no effect on a trip without a goal");
    if (!solution.is_found()) status = Exit::negative;
    if (solution.stopped) picture_paths.clear();
    const text::RouteEvents events =
        solution.route ? text::events_of(*solution.route, grid, trip, puzzle.rules)
                       : text::RouteEvents{};
    pictures::Scene scene = request::scene_of(puzzle, solution, spelling(), request.limits);
    scene.title = title_of(input);
    if (!picture_paths.empty()) write_pictures(picture_paths, scene, solution, input.frame.pose);

    if (json) {
      print_json(solution, events, arguments.has("stats"));
    } else {
      if (++number == 1) print(labelled("Map", input.description));
      if (input.puzzles.size() > 1) print("\n" + labelled("Case", std::to_string(number)));
      print_plain(solution, events, {grid, puzzle.rules});
      for (const std::string& path : picture_paths) {
        print(labelled(formats::is_geojson_name(path) ? "Written" : "Picture",
                       text::printable(path)));
      }
    }
    if (arguments.has("stats")) print_stats(solution.stats);
    if (solution.stopped) {
      report_error(*solution.stopped);
      return Exit::past_limit;
    }
    if (arguments.has("draw")) draw_scene(scene, json);
  }
  return status;
}

}  // namespace

Command solve_command() {
  const std::vector<Option> output = {
      flag("json", "Print one JSON object, with every cell of the route"),
      flag("draw", "Draw the route in the terminal; on standard error with --json"),
      option(
          "output", Type::file, "FILE",
          "Write a picture: .svg, .png, or an .html page that plays the search; or a .geojson line")
          .repeated(),
      own("tradeoff"),
      own("or-nearest"),
      own("all-best"),
      own("bottleneck"),
      kStats};
  return {
      .name = "solve",
      .summary = "find the best route",
      .description =
          "Finds a route of least cost and, among those, one with the fewest breaks. All rules "
          "combine. Exits with 1 if there is no route.\n"
          "In a text map . is open, 1-9 open at that cost, # a wall, X solid, S the start, C a "
          "target to visit, and G or E a goal. A map of 0 and 1 is open and wall. A map without "
          "marks runs from the top left to the bottom right. Cells are row,col from 0,0.",
      .examples = {{"solve map.txt --breaks 1 --draw", "Draw the best route through one wall"},
                   {"solve input.txt --problem boj-1175 -o route.html",
                    "Make a page that plays the search on a judge's input"},
                   {"solve maze.png --from 1,1 --to 99,99 --diagonal octile --json",
                    "Print a route across an image as JSON"}},
      .positionals = {kMapFile},
      .options = with_groups(
          output, {Group::rules, Group::ends, Group::way, Group::reading, Group::limits}),
      .run = run_solve};
}

}  // namespace gridroute::app
