#include "command_line/options.hpp"

#include <string>
#include <utility>

#include <fmt/format.h>

#include "formats/values.hpp"
#include "output/flag_names.hpp"

namespace gridroute::app {
namespace {

constexpr std::string_view kTripGroup = "Trip (each replaces the map's own marks of its kind)";
// Each in the order of the enumerators.
constexpr std::string_view kDirections = "up|down|left|right";
constexpr std::string_view kCorners = "never|one|always";
constexpr std::string_view kCoordinates = "rows|xy|metres";
constexpr std::string_view kGrounds = "open|solid";
constexpr std::string_view kDiagonals = "none|octile|uniform";

std::vector<Option> grouped(std::string_view group, std::vector<Option> options) {
  for (Option& option : options) option.group = group;
  return options;
}

}  // namespace

std::vector<Option> end_options() {
  return grouped(kTripGroup, {{.name = "--from",
                               .value = "R,C",
                               .help = "Start here, or on whichever start is best",
                               .repeatable = true},
                              {.name = "--to",
                               .value = "R,C",
                               .help = "End here, or on any other goal",
                               .repeatable = true},
                              {.name = "--return", .help = "End on the start"}});
}

std::vector<Option> way_options() {
  return grouped(kTripGroup,
                 {{.name = "--visit",
                   .value = "R,C",
                   .help = "Visit this cell, in any order",
                   .repeatable = true},
                  {.name = "--via",
                   .value = "R,C",
                   .help = "Pass this waypoint, in the order given",
                   .repeatable = true},
                  {"--arrive", kDirections, "The heading of the last step", Offer::choices}});
}

Marks marks_from(const Arguments& arguments, const formats::Frame& frame) {
  Marks marks{.to = arguments.cells("--to", frame),
              .visit = arguments.cells("--visit", frame),
              .return_to_start = arguments.has("--return"),
              .via = arguments.cells("--via", frame)};
  if (const std::vector<Cell> starts = arguments.cells("--from", frame); !starts.empty()) {
    marks.from = starts.front();
    marks.other_starts.assign(starts.begin() + 1, starts.end());
  }
  if (marks.return_to_start && !marks.other_starts.empty()) {
    throw InputError("--return ends the route on its start, so it takes only one --from");
  }
  if (marks.return_to_start && !marks.to.empty()) {
    throw InputError("--return ends the route on its start, so it cannot go with --to");
  }
  return marks;
}

std::optional<Direction> direction_from(const Arguments& arguments, std::string_view flag) {
  const auto index = arguments.choice(flag, kDirections);
  return index ? std::optional(static_cast<Direction>(*index)) : std::nullopt;
}

std::vector<Option> rule_options() {
  return grouped(
      "Rules",
      {{"--breaks", "K", "At most K steps into walls, or 'unlimited' (default 0)"},
       {"--max-run", "N", "At most N steps in a row in one direction, or 'unlimited'"},
       {"--min-run", "N", "At least N steps in every straight run"},
       {"--no-reverse", "", "No step opposite to the heading"},
       {"--facing", kDirections, "The heading before the first step", Offer::choices},
       {"--step-cost", "N", "Multiplies the cost of each cell (default 1)"},
       {"--break-cost", "N", "Added for each step into a wall"},
       {"--turn-cost", "N", "Added for each 90 degrees turned"},
       {"--diagonal", kDiagonals, "Allow diagonal steps, at sqrt 2 times the cell cost or the same",
        Offer::choices},
       {"--corners", kCorners,
        "Whether a diagonal step may pass a blocked cell: never (default), one, or always, between "
        "two as well",
        Offer::choices},
       {"--average-costs", "", "A step pays the mean of the cell left and the cell entered"},
       {"--portal-cost", "N", "The cost of a jump between portals (default 1)"},
       {"--walker-size", "N", "The walker is N x N cells, and its own is the top left one"},
       {"--holding", "CHARS", "The keys held from the start, as in a-c"},
       {"--rules", "FILE", "Add the state and the moves of a problem file", Offer::files},
       {.name = "--set",
        .value = "NAME=N",
        .help = "Give a number that those moves read",
        .repeatable = true}});
}

Rules adjusted(Rules rules, const Arguments& arguments, const formats::Symbols& symbols) {
  rules.breaks = arguments.budget("--breaks").value_or(rules.breaks);
  rules.max_run = arguments.budget("--max-run", 1).value_or(rules.max_run);
  rules.min_run = arguments.integer("--min-run", 1).value_or(rules.min_run);
  rules.no_reverse = rules.no_reverse || arguments.has("--no-reverse");
  rules.step_cost = arguments.integer("--step-cost").value_or(rules.step_cost);
  rules.break_cost = arguments.integer("--break-cost").value_or(rules.break_cost);
  rules.turn_cost = arguments.integer("--turn-cost").value_or(rules.turn_cost);
  rules.average_costs = rules.average_costs || arguments.has("--average-costs");
  rules.portal_cost = arguments.integer("--portal-cost").value_or(rules.portal_cost);
  rules.walker_size = arguments.integer("--walker-size", 1).value_or(rules.walker_size);
  if (const auto facing = direction_from(arguments, "--facing")) rules.facing = facing;
  if (const auto diagonal = arguments.choice("--diagonal", kDiagonals)) {
    rules.diagonal = static_cast<Diagonal>(*diagonal);
  }
  if (const auto corners = arguments.choice("--corners", kCorners)) {
    rules.corners = static_cast<Corners>(*corners);
  }
  if (const auto keys = arguments.text("--holding")) {
    rules.holding = with_flags([&] { return formats::parse_keys(*keys, symbols); }, "--holding");
  }
  return rules;
}

std::vector<Option> reading_options() {
  static const std::string formats = fmt::format("{}", fmt::join(formats::format_names(), "|"));
  static const std::string legend_help =
      fmt::format("Give characters a meaning, as in key=a-f. KIND is one of {}",
                  fmt::join(formats::kind_names(), ", "));
  return grouped(
      "Reading the map",
      {{"--problem", "ID",
        "Use the layout and rules of a problem or a problem file; rule flags adjust them",
        Offer::problems},
       {"--case", "N", "Use only the N-th case of an input that holds several"},
       {.name = "--legend", .value = "KIND=CHARS", .help = legend_help, .repeatable = true},
       {.name = "--values",
        .value = "KIND=LIST",
        .help =
            "The same for numbers, grey levels, tiles and colours, as in wall=-1, cost=1..255 or "
            "start=#00ff00",
        .repeatable = true},
       {"--format", formats, "The layout, where the content does not settle it", Offer::choices},
       {"--threshold", "N", "A pixel this light, 0 to 255, is open (default 128)"},
       {.name = "--layer",
        .value = "NAME",
        .help = "A layer of a Tiled map that counts, the page of an image, or the list in source "
                "code that is the map",
        .repeatable = true},
       {"--unknown", kGrounds, "The unknown cells of a ROS map (default solid)", Offer::choices},
       {"--margin", kGrounds, "The blank margin round a maze", Offer::choices},
       {"--skip-lines", "N", "The first N lines are no rows"},
       {"--skip-columns", "N", "The first N fields of each row are no cells"},
       {"--coordinates", kCoordinates,
        "Give and print cells as row,col (default), as x,y, or in the frame of a ROS map",
        Offer::choices}});
}

formats::MapOptions map_options_from(const Arguments& arguments) {
  formats::MapOptions options{.layers = arguments.texts("--layer"),
                              .has_breaks = arguments.has("--breaks")};
  if (const auto format = arguments.text("--format")) {
    options.format = with_flags([&] { return formats::parse_format(*format); }, "--format");
  }
  for (const std::string& entry : arguments.texts("--legend")) {
    options.legend.push_back(with_flags([&] { return formats::parse_legend(entry); }, "--legend"));
  }
  for (const std::string& list : arguments.texts("--values")) {
    const auto entries = with_flags([&] { return formats::parse_values(list); }, "--values");
    options.values.insert(options.values.end(), entries.begin(), entries.end());
  }
  options.threshold = arguments.integer("--threshold", 0, 255);
  options.skip_lines = arguments.integer("--skip-lines");
  options.skip_columns = arguments.integer("--skip-columns");
  if (const auto ground = arguments.choice("--margin", kGrounds))
    options.open_margin = *ground == 0;
  if (const auto ground = arguments.choice("--unknown", kGrounds))
    options.open_unknown = *ground == 0;
  options.coordinates =
      formats::Coordinates(arguments.choice("--coordinates", kCoordinates).value_or(0));
  return options;
}

std::vector<Option> search_options() {
  return grouped(
      "Search",
      {{"--max-memory", "SIZE", "The most that the search may hold, such as 256M (default 4GiB)"},
       {"--timeout", "SECONDS", "Stop searching after so long; in a batch, for each query"},
       {"--stats", "", "Print the kernel, its time and its work on standard error"}});
}

Limits limits_from(const Arguments& arguments) {
  return {.max_memory = arguments.bytes("--max-memory").value_or(Limits{}.max_memory),
          .timeout = arguments.number("--timeout", 0).value_or(kInfinity)};
}

std::vector<Option> concatenated(std::initializer_list<std::vector<Option>> tables) {
  std::vector<Option> options;
  for (const auto& table : tables) options.insert(options.end(), table.begin(), table.end());
  return options;
}

}  // namespace gridroute::app
