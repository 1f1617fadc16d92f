// gridroute solve: the best route.
#include <string>
#include <vector>

#include "batch/deadline.hpp"
#include "command_line/options.hpp"
#include "io/output_file.hpp"
#include "output/output.hpp"
#include "output/picture_output.hpp"
#include "output/report.hpp"
#include "pictures/picture.hpp"
#include "problems/answer.hpp"
#include "request.hpp"
#include "solution.hpp"
#include "text/wording.hpp"

namespace gridroute::app {
namespace {

void write_pictures(const std::vector<std::string>& paths, const pictures::Scene& scene,
                    const Solution& solution) {
  std::vector<io::OutputFile> files;
  for (const std::string& path : paths) {
    const pictures::Format format = pictures::format_of(path);
    files.push_back({path, solution.budgets.empty()
                               ? pictures::route_picture(scene, format)
                               : pictures::tradeoff_picture(scene, solution.budgets, format)});
  }
  io::write_files(files);
}

Exit run_solve(const Arguments& arguments) {
  const batch::Deadline deadline(limits_from(arguments));
  const bool json = arguments.has("--json");
  std::vector<std::string> picture_paths = arguments.texts("--output");
  for (const std::string& path : picture_paths) static_cast<void>(pictures::format_of(path));
  io::check_writable(picture_paths);
  const Request request = read_request(arguments, deadline.limits());
  // Only now is it known which files were read, and a search may be long.
  io::check_writable(picture_paths);
  if (!picture_paths.empty()) static_cast<void>(request.only_puzzle("a picture"));
  if (arguments.has("--tradeoff") && !arguments.has("--breaks") && request.problem == nullptr) {
    note("--tradeoff goes up to --breaks, which is 0; try --breaks unlimited");
  }

  Exit status = Exit::ok;
  int number = 0;
  for (const problems::Puzzle& puzzle : request.puzzles) {
    const Solution solution = find_solution(request.problem, puzzle, deadline.limits(), arguments);
    if (!solution.is_found()) status = Exit::negative;
    if (solution.stopped) picture_paths.clear();
    pictures::Scene scene{.map = puzzle.map,
                          .rules = puzzle.rules,
                          .route = solution.route ? &*solution.route : nullptr,
                          .title = request.title(),
                          .hint = solution.hint,
                          .limits = deadline.limits(),
                          .is_nearest = solution.is_nearest};
    if (request.problem != nullptr && scene.route != nullptr && !picture_paths.empty()) {
      scene.judge_counts = problems::what_judge_counts(*request.problem, puzzle, *scene.route);
    }
    if (solution.best_cells) scene.best_cells = *solution.best_cells;
    if (!picture_paths.empty()) write_pictures(picture_paths, scene, solution);

    if (json) {
      print_json(solution);
    } else {
      if (++number == 1) print(labelled("Map", request.description));
      if (request.puzzles.size() > 1) print("\n" + labelled("Case", std::to_string(number)));
      print_plain(solution);
      for (const std::string& path : picture_paths) {
        print(labelled("Picture", text::printable(path)));
      }
    }
    if (solution.stats) print_stats(*solution.stats);
    if (solution.stopped) {
      report_error(*solution.stopped);
      return Exit::past_limit;
    }
    if (arguments.has("--draw")) draw_scene(scene, json);
  }
  return status;
}

}  // namespace

Command solve_command() {
  const std::vector<Option> output = {
      {"--json", "", "Print one JSON object, with every cell of the route"},
      {"--draw", "", "Draw the route in the terminal; on standard error with --json"},
      {.name = "--output",
       .value = "PICTURE",
       .help = "Write a picture: .svg, .png, or an .html page that plays the search",
       .offer = Offer::files,
       .short_name = "-o",
       .repeatable = true},
      {"--tradeoff", "", "List the best cost for each budget, from 0 to --breaks"},
      {"--or-nearest", "", "With no route, give the one that comes nearest to a goal"},
      {"--all-best", "", "List every cell that lies on some route of least cost"}};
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
      .options = concatenated({output, rule_options(), end_options(), way_options(),
                               reading_options(), search_options()}),
      .run = run_solve};
}

}  // namespace gridroute::app
