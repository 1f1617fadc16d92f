// gridroute solve: the best route.
#include <sys/stat.h>
#include <unistd.h>

#include <string>
#include <vector>

#include <gridroute/error.hpp>
#include <gridroute/explain.hpp>

#include "command_line/options.hpp"
#include "io/output_file.hpp"
#include "output/flag_names.hpp"
#include "output/output.hpp"
#include "output/report.hpp"
#include "output/terminal_style.hpp"
#include "pictures/picture.hpp"
#include "pictures/terminal/terminal.hpp"
#include "problems/assessment.hpp"
#include "request.hpp"
#include "text/wording.hpp"

namespace gridroute::app {
namespace {

bool is_the_map(const std::string& picture, const std::string& map) {
  struct stat read {};
  struct stat written {};
  const int found = map == "-" ? fstat(STDIN_FILENO, &read) : stat(map.c_str(), &read);
  return found == 0 && stat(picture.c_str(), &written) == 0 && read.st_dev == written.st_dev &&
         read.st_ino == written.st_ino;
}

void check_picture_path(const std::string& picture, const std::string& map) {
  static_cast<void>(pictures::format_of(picture));
  if (is_the_map(picture, map)) {
    throw InputError(picture + " is the map itself; give the picture another name");
  }
  io::check_writable(picture);
}

Solution find_solution(const Request& request, const problems::Puzzle& puzzle, Limits limits,
                       const Arguments& arguments) {
  const Grid& grid = puzzle.map.grid;
  const Trip& trip = puzzle.map.trip;
  Solution solution;
  {
    // The solver's memory is freed before the searches below take theirs.
    Solver solver(limits);
    solution.route = solver.solve(grid, trip, puzzle.rules);
    if (arguments.has("--stats")) solution.stats = solver.stats();
  }
  if (!solution.route) {
    solution.hint = in_flags(explain_no_route(grid, trip, puzzle.rules, limits));
  } else if (const auto excess =
                 problems::over_cap(request.problem, puzzle, solution.route->cost)) {
    solution.hint = "the best one " + *excess;
    solution.route.reset();
  }
  if (request.problem != nullptr) {
    const auto cost = solution.route ? std::optional(solution.route->cost) : std::nullopt;
    solution.answer = problems::answer_text(*request.problem, puzzle.parameter, cost);
  }
  if (arguments.has("--tradeoff")) solution.budgets = tradeoff(grid, trip, puzzle.rules, limits);
  for (Budget& budget : solution.budgets) {
    if (budget.route && problems::over_cap(request.problem, puzzle, budget.route->cost)) {
      budget.route.reset();
    }
  }
  return solution;
}

void write_picture(const std::string& path, const pictures::Scene& scene,
                   const Solution& solution) {
  const pictures::Format format = pictures::format_of(path);
  io::write_file_atomically(
      path, solution.budgets.empty() ? pictures::route_picture(scene, format)
                                     : pictures::tradeoff_picture(scene, solution.budgets, format));
}

void draw_scene(const pictures::Scene& scene, bool beside_json) {
  pictures::TerminalStyle style = detect_terminal_style();
  if (!beside_json) return print("\n" + pictures::draw_terminal(scene, style));
  style.colour = style.colour && isatty(STDERR_FILENO) != 0;
  print_to_stderr(pictures::draw_terminal(scene, style));
}

Exit run_solve(const Arguments& arguments) {
  const Limits limits = limits_from(arguments);
  const bool json = arguments.has("--json");
  const std::vector<std::string> picture_paths = arguments.texts("--output");
  for (const std::string& path : picture_paths) check_picture_path(path, arguments.required("MAP"));
  const Request request = read_request(arguments);
  if (!picture_paths.empty()) static_cast<void>(request.only_puzzle("a picture"));
  if (arguments.has("--tradeoff") && !arguments.has("--breaks") && request.problem == nullptr) {
    note("--tradeoff goes up to --breaks, which is 0; try --breaks unlimited");
  }

  Exit status = Exit::ok;
  int number = 0;
  for (const problems::Puzzle& puzzle : request.puzzles) {
    const Solution solution =
        with_flags([&] { return find_solution(request, puzzle, limits, arguments); });
    if (!solution.route) status = Exit::negative;
    const pictures::Scene scene{.map = puzzle.map,
                                .rules = puzzle.rules,
                                .route = solution.route ? &*solution.route : nullptr,
                                .title = request.name.substr(request.name.rfind('/') + 1),
                                .hint = solution.hint,
                                .limits = limits};
    for (const std::string& path : picture_paths) write_picture(path, scene, solution);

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
      {"--tradeoff", "", "List the best cost for each budget, from 0 to --breaks"}};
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
      .options = concatenated({output, rule_options(), end_options(), visit_options(),
                               reading_options(), search_options()}),
      .run = run_solve};
}

}  // namespace gridroute::app
