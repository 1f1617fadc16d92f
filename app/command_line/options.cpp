#include "command_line/options.hpp"

#include <array>
#include <string>

#include <fmt/format.h>

#include "formats/values.hpp"
#include "output/flag_names.hpp"

namespace gridroute::app {
namespace {

constexpr std::string_view kTripGroup = "Trip (each replaces the map's own marks of its kind)";
constexpr std::string_view kFacings = "up|down|left|right";
constexpr std::array kFacingValues = {Direction::up, Direction::down, Direction::left,
                                      Direction::right};
constexpr std::string_view kDiagonals = "octile|uniform";
constexpr std::array kDiagonalValues = {Diagonal::octile, Diagonal::uniform};

std::vector<Option> grouped(std::string_view group, std::vector<Option> options) {
  for (Option& option : options) option.group = group;
  return options;
}

}  // namespace

std::vector<Option> end_options() {
  return grouped(kTripGroup, {{.name = "--from", .value = "R,C", .help = "Start here"},
                              {.name = "--to",
                               .value = "R,C",
                               .help = "End here, or on any other goal",
                               .repeatable = true},
                              {.name = "--return", .help = "End on the start"}});
}

std::vector<Option> visit_options() {
  return grouped(kTripGroup, {{.name = "--visit",
                               .value = "R,C",
                               .help = "Visit this cell, in any order",
                               .repeatable = true}});
}

Marks marks_from(const Arguments& arguments) {
  Marks marks{.to = arguments.cells("--to"),
              .visit = arguments.cells("--visit"),
              .return_to_start = arguments.has("--return")};
  for (const Cell from : arguments.cells("--from")) marks.from = from;
  if (marks.return_to_start && !marks.to.empty()) {
    throw InputError("--return ends the route on its start, so it cannot go with --to");
  }
  return marks;
}

std::vector<Option> rule_options() {
  return grouped(
      "Rules",
      {{"--breaks", "K", "At most K steps into walls, or 'unlimited' (default 0)"},
       {"--max-run", "N", "At most N steps in a row in one direction, or 'unlimited'"},
       {"--min-run", "N", "At least N steps in every straight run"},
       {"--no-reverse", "", "No step opposite to the heading"},
       {"--facing", kFacings, "The heading before the first step", Offer::choices},
       {"--step-cost", "N", "Multiplies the cost of each cell (default 1)"},
       {"--break-cost", "N", "Added for each step into a wall"},
       {"--turn-cost", "N", "Added for each 90 degrees turned"},
       {"--diagonal", kDiagonals, "Allow diagonal steps, at sqrt 2 times the cell cost or the same",
        Offer::choices}});
}

Rules adjusted(Rules rules, const Arguments& arguments) {
  rules.breaks = arguments.budget("--breaks").value_or(rules.breaks);
  rules.max_run = arguments.budget("--max-run", 1).value_or(rules.max_run);
  rules.min_run = arguments.integer("--min-run", 1).value_or(rules.min_run);
  rules.no_reverse = rules.no_reverse || arguments.has("--no-reverse");
  rules.step_cost = arguments.integer("--step-cost").value_or(rules.step_cost);
  rules.break_cost = arguments.integer("--break-cost").value_or(rules.break_cost);
  rules.turn_cost = arguments.integer("--turn-cost").value_or(rules.turn_cost);
  if (const auto facing = arguments.choice("--facing", kFacings)) {
    rules.facing = kFacingValues.at(*facing);
  }
  if (const auto diagonal = arguments.choice("--diagonal", kDiagonals)) {
    rules.diagonal = kDiagonalValues.at(*diagonal);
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
      {{"--problem", "ID", "Use a judge problem's layout and rules; rule flags adjust them",
        Offer::problems},
       {"--case", "N", "Use only the N-th case of an input that holds several"},
       {.name = "--legend", .value = "KIND=CHARS", .help = legend_help, .repeatable = true},
       {"--format", formats, "The layout, where the content does not settle it", Offer::choices},
       {"--threshold", "N", "A pixel this light, 0 to 255, is open (default 128)"}});
}

formats::MapOptions map_options_from(const Arguments& arguments) {
  formats::MapOptions options{.marks = marks_from(arguments)};
  if (const auto format = arguments.text("--format")) {
    options.format = with_flags([&] { return formats::parse_format(*format); }, "--format");
  }
  for (const std::string& entry : arguments.texts("--legend")) {
    options.legend.push_back(with_flags([&] { return formats::parse_legend(entry); }, "--legend"));
  }
  options.threshold =
      static_cast<int>(arguments.integer("--threshold", 0, 255).value_or(options.threshold));
  return options;
}

std::vector<Option> search_options() {
  return grouped(
      "Search",
      {{"--max-memory", "SIZE", "The most that the search may hold, such as 256M (default 4GiB)"},
       {"--stats", "", "Print the kernel, its time and its work on standard error"}});
}

Limits limits_from(const Arguments& arguments) {
  return {.max_memory = arguments.bytes("--max-memory").value_or(Limits{}.max_memory)};
}

std::vector<Option> concatenated(std::initializer_list<std::vector<Option>> tables) {
  std::vector<Option> options;
  for (const auto& table : tables) options.insert(options.end(), table.begin(), table.end());
  return options;
}

}  // namespace gridroute::app
