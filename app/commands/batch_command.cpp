// gridroute batch: many start-goal pairs on one map.
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "batch/runner.hpp"
#include "command_line/command.hpp"
#include "core/costs.hpp"
#include "core/walk.hpp"
#include "inputs.hpp"
#include "io/output_file.hpp"
#include "output/output.hpp"
#include "output/report.hpp"
#include "output/spelling.hpp"
#include "output/terminal.hpp"
#include "pictures/picture.hpp"
#include "request/result.hpp"
#include "text/json.hpp"
#include "text/wording.hpp"

namespace gridroute::app {
namespace {

using batch::Batch;
using batch::Failure;
using batch::Reply;

// Prints replies as they come, and sums them up at the end.
class BatchPrinter {
 public:
  BatchPrinter(const Batch& batch, std::string queries_name, bool json)
      : batch_(batch), queries_name_(std::move(queries_name)), json_(json) {}

  [[nodiscard]] const std::string& queries_name() const { return queries_name_; }
  [[nodiscard]] bool prints_json() const { return json_; }

  void print_replies(std::span<const Reply> replies) {
    if (to_terminal_) progress_.clear();
    for (const Reply& reply : replies) {
      json_ ? print_object(reply) : print_line(reply);
      reply.failure == Failure::none ? add_stats(reply.stats) : add_failure(reply);
    }
    flush_output();
    done_ += replies.size();
    show_progress(done_, batch_.queries.size(), "");
  }

  void show_progress(std::size_t done, std::size_t all, std::string_view unit) {
    progress_.update(static_cast<double>(done) / static_cast<double>(all),
                     fmt::format("{} of {}{}", done, all, unit));
  }

  Exit finish(bool with_stats) {
    progress_.clear();
    if (with_stats) {
      for (const auto& [kernel, total] : totals_) print_stats(total);
    }
    if (failures_ > kMostErrorsShown) {
      report_error(fmt::format("{} of {} queries failed", failures_, batch_.queries.size()));
    }
    return status_;
  }

 private:
  static constexpr std::size_t kMostErrorsShown = 10;

  static std::string_view status_word(const Reply& reply) {
    if (reply.failure == Failure::stopped) return "stopped";
    if (reply.failure != Failure::none) return "error";
    return reply.route ? "found" : "no_route";
  }

  static void print_line(const Reply& reply) {
    print(fmt::format(
        "{} {} {}\n", cell_name(reply.query->from), cell_name(reply.query->to),
        reply.route ? core::cost_text(reply.route->cost) : std::string(status_word(reply))));
  }

  void print_object(const Reply& reply) const {
    text::JsonObject line(print);
    line.text("status", status_word(reply));
    if (reply.route && batch_.with_paths) {
      add_points(line.route(*reply.route, reply.events), reply.route->path);
    } else {
      line.number("cost", reply.route ? std::optional(reply.route->cost) : std::nullopt);
    }
    line.cell("from", reply.query->from).cell("to", reply.query->to);
    if (reply.query->published_length) line.number("published", reply.query->published_length);
    if (reply.failure != Failure::none) line.text("error", spelt(reply.error));
    print_json_line(line);
  }

  void add_stats(const Stats& stats) {
    if (stats.kernel.empty()) return;
    const auto [entry, is_first] = totals_.try_emplace(stats.kernel, stats);
    if (is_first) return;
    Stats& total = entry->second;
    total.seconds += stats.seconds;
    total.explored += stats.explored;
    total.memory = std::max(total.memory, stats.memory);
  }

  void add_failure(const Reply& reply) {
    status_ = std::max(
        status_, reply.failure == Failure::blocked_start ? Exit::bad_input : Exit::past_limit);
    if (++failures_ > kMostErrorsShown) return;
    progress_.clear();
    report_error(
        fmt::format("{}: line {}: {}", queries_name_, reply.query->line, spelt(reply.error)));
  }

  const Batch& batch_;
  std::string queries_name_;
  bool json_;
  bool to_terminal_ = isatty(STDOUT_FILENO) != 0;
  Progress progress_{"Queries"};
  std::size_t done_ = 0;
  std::size_t failures_ = 0;
  Exit status_ = Exit::ok;
  std::map<std::string_view, Stats> totals_;
};

std::vector<formats::Endpoints> queries_in(const io::Input& input, const Grid& grid,
                                           const Arguments& arguments) {
  const auto frame = arguments.has("coordinates") ? std::optional(cell_frame()) : std::nullopt;
  try {
    return from_source(input.name(),
                       [&] { return formats::read_queries(input.bytes(), grid, frame); });
  } catch (const std::bad_alloc&) {
    throw LimitError(input.name() + " has too many queries for the memory at hand; split the file");
  }
}

/// A scenario whose lengths are not all whole is for octile moves, unless the user has other rules.
Rules rules_for(const std::vector<formats::Endpoints>& queries, Rules rules,
                const Arguments& arguments) {
  const auto has_diagonals = [](const formats::Endpoints& query) {
    const double length = query.published_length.value_or(0);
    return length != std::floor(length);
  };
  if (!arguments.has("diagonal") && !arguments.has("problem") && !arguments.has("rules") &&
      rules.shape == CellShape::square && std::ranges::any_of(queries, has_diagonals)) {
    note("the scenario's lengths show --diagonal octile; for four ways, give --diagonal none");
    rules.diagonal = Diagonal::octile;
  }
  return rules;
}

Exit report_no_plan(const Plan& plan, const Batch& batch, const std::string& queries_name,
                    bool json) {
  const std::size_t stuck = plan.stuck.value();
  const formats::Endpoints& query = batch.queries[stuck];
  if (json) {
    text::JsonObject line;
    line.text("status", "no_plan")
        .integer("walker", static_cast<std::int64_t>(stuck) + 1)
        .cell("from", query.from)
        .cell("to", query.to)
        .text("hint", spelt(plan.reason));
    print_json_line(line);
  } else {
    print(labelled("No plan", fmt::format("walker {}, from {} to {} ({}, line {}): {}", stuck + 1,
                                          cell_name(query.from), cell_name(query.to), queries_name,
                                          query.line, spelt(plan.reason))));
  }
  return Exit::negative;
}

/// Nothing is printed until all walkers have a route.
Exit run_together(const Arguments& arguments, const Batch& batch, const problems::Puzzle& puzzle,
                  const std::string& title, BatchPrinter& printer) {
  std::vector<Trip> trips;
  for (const formats::Endpoints& query : batch.queries) {
    from_source(fmt::format("{}: line {}", printer.queries_name(), query.line), [&] {
      static_cast<void>(
          core::Walk(batch.grid, trips.emplace_back(batch.trip_of(query)), batch.rules));
    });
  }
  const core::Deadline deadline(batch.limits);
  Solver solver(deadline.limits());
  const Plan plan = request::Questions(puzzle, solver, deadline.limits()).together(trips);
  if (plan.stuck) return report_no_plan(plan, batch, printer.queries_name(), printer.prints_json());

  std::vector<io::OutputFile> files;
  for (const std::string& path : arguments.texts("output")) {
    const problems::Puzzle first = request::among_others(puzzle, trips, plan.routes);
    const request::Result result{plan.routes[0]};
    pictures::Scene scene = request::scene_of(first, result, spelling(), deadline.limits());
    scene.title = title;
    files.push_back({path, pictures::route_picture(scene, pictures::format_of(path))});
  }
  io::write_files(files);
  std::vector<Reply> replies;
  replies.reserve(trips.size());
  for (std::size_t i = 0; i < trips.size(); ++i)
    replies.push_back(reply_with(batch, batch.queries[i], plan.routes[i]));
  printer.print_replies(replies);
  return printer.finish(false);
}

Exit run_batch_command(const Arguments& arguments) {
  const bool is_together = arguments.has("together");
  if (!is_together && arguments.has("output"))
    throw InputError("--output draws a plan, so it needs --together");
  if (is_together && arguments.has("stats")) note("--stats has no effect with --together");
  for (const std::string& path : arguments.texts("output"))
    static_cast<void>(pictures::format_of(path));
  require_one_stdin(arguments, "QUERIES", "QUERIES");
  const Limits limits = arguments.limits();

  const core::Deadline for_set_up(limits);
  const request::Input map =
      read_input(request_of(arguments, for_set_up.limits(), request::OwnEnds::both),
                 arguments.required("MAP"));
  problems::Puzzle puzzle = only_puzzle(map, "batch");
  const io::Input input = open_input(arguments.required("QUERIES"));
  const std::vector<formats::Endpoints> queries = queries_in(input, puzzle.map.grid, arguments);
  if (const Message doubt = request::doubt_about_start(map, queries.front().from); !doubt.empty())
    note(doubt);
  io::check_writable(arguments.texts("output"));
  puzzle.rules = rules_for(queries, puzzle.rules, arguments);

  Trip trip = puzzle.map.trip;
  if (!arguments.has("visit") && !trip.targets.empty()) {
    note("every route also visits the map's " + text::counted(std::ssize(trip.targets), "target"));
  }
  const Batch batch{.grid = puzzle.map.grid,
                    .rules = puzzle.rules,
                    .trip = trip,
                    .queries = queries,
                    .cost_cap = puzzle.cost_cap,
                    .limits = limits,

                    .with_paths = arguments.has("paths")};
  BatchPrinter printer(batch, input.name(), arguments.has("json") || batch.with_paths);
  if (is_together) return run_together(arguments, batch, puzzle, title_of(map), printer);
  run_batch(
      batch, [&](std::span<const Reply> replies) { printer.print_replies(replies); },
      [&](std::size_t done, std::size_t all) { printer.show_progress(done, all, " shared ends"); });
  return printer.finish(arguments.has("stats"));
}

}  // namespace

Command batch_command() {
  const std::vector<Option> output = {
      flag("json", "Print one JSON object a line"),
      flag("paths", "Add each route's cells; implies --json"),
      flag("together", "The queries are walkers that set out at once, and must never meet"),
      option("output", Type::file, "FILE",
             "With --together, draw the plan: .svg, .png, or an .html page that plays it")
          .repeated(),

      kStats};
  return {.name = "batch",
          .summary = "answer many start-goal pairs on one map",
          .description =
              "Prints a line for each query, in order: the start, the goal, and the cost or "
              "no_route. Exits with 0 also where there is no route. Many queries that share a "
              "start or a goal are answered by one search.\n"
              "A query that starts on a blocked cell, or passes the memory limit, gets the word "
              "error, and one that passes --timeout the word stopped. The others are still "
              "answered, and the exit status is then 2 or 3.\n"
              "With --together each walker in turn gets the best route that keeps clear of those "
              "before it, which is not the least sum. If no order gives all a route, none is "
              "printed, and the exit status is 1.",
          .examples = {{"batch map.txt queries.txt --breaks 1", "Answer lines such as 0,0 5,9"},
                       {"batch arena.map arena.map.scen --json", "Run a Moving AI scenario"},
                       {"batch floor.txt robots.txt --together --paths -o fleet.html",
                        "Plan a fleet, and play it"}},
          .positionals =
              {kMapFile,
               option("QUERIES", Type::file, "",
                      "Lines of 'row,col row,col', or a Moving AI .scen file; - is standard input")
                   .required()},
          .options = with_groups(output, {Group::rules, Group::way, Group::reading, Group::limits}),
          .run = run_batch_command};
}

}  // namespace gridroute::app
