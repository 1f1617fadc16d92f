// The one table of options. The program's flags and help, the packages' options, a file's [rules],
// the playground's controls, the captions of pictures and the names in messages all come from it.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include <gridroute/error.hpp>

#include "core/option.hpp"

namespace gridroute::core {

inline constexpr int kMostThreads = 1024;

constexpr auto list_options() {
  using enum Type;
  using enum Group;
  constexpr std::string_view kWays = "up|down|left|right|up-left|down-right|up-right|down-left";
  constexpr Fronts kNotPlayground = kProgram | kPackages;
  // A choice lists its words in the order of the enumerators. The playground shows the first rules
  // at once, and the others on request.
  return std::array{
      rule<&Rules::breaks>("breaks", budget, "K", "Walls to break", "At most K steps into walls"),
      rule<&Rules::max_run>("max-run", budget, "N", "Longest straight run",
                            "At most N steps in a row in one direction")
          .from(1),
      rule<&Rules::min_run>("min-run", whole, "N", "Shortest straight run",
                            "At least N steps in every straight run")
          .from(1),
      rule<&Rules::turn_cost>("turn-cost", amount, "N", "Cost of a turn",
                              "Added for each 90 degrees turned; on hexagons, each 60"),
      rule<&Rules::diagonal>("diagonal", choice, "none|octile|uniform|sixteen", "Diagonal steps",
                             "Allow diagonal steps, at sqrt 2 times the cell's cost or the same; "
                             "sixteen also has steps of one cell by two"),
      rule<&Rules::shape>("shape", choice, "square|hex-odd-r|hex-even-r|hex-odd-q|hex-even-q",
                          "Shape of a cell",
                          "Hexagons lie in rows (r) or columns (q), of which the odd or the even "
                          "ones are shifted right or down"),
      rule<&Rules::wrap>("wrap", choice, "none|x|y|both", "Edges that wrap",
                         "Join the left edge to the right (x), or the top to the bottom (y)"),
      rule<&Rules::no_reverse>("no-reverse", flag, "", "No turning back",
                               "No step opposite to the heading"),
      rule<&Rules::corners>("corners", choice, "never|one|always", "Cutting corners",
                            "Whether a diagonal step may pass one blocked cell, or go between two"),
      rule<&Rules::facing>("facing", choice, kWays, "First heading",
                           "The heading before the first step"),
      rule<&Rules::step_cost>("step-cost", amount, "N", "Cost of a step",
                              "Multiplies the cost of each cell"),
      rule<&Rules::break_cost>("break-cost", amount, "N", "Cost of a break",
                               "Added for each step into a wall"),
      rule<&Rules::portal_cost>("portal-cost", amount, "N", "Cost of a portal",
                                "The cost of a jump between portals"),
      rule<&Rules::walker_size>(
          "walker-size", size, "N|HxW", "Size of the walker",
          "The walker is N x N cells, or H rows by W columns; its own is the top left one")
          .from(1),
      rule<&Rules::holding>("holding", text, "CHARS", "Keys held",
                            "The keys held from the start, as in a-c"),
      rule<&Rules::average_costs>("average-costs", flag, "", "Mean of two cells",
                                  "A step pays the mean of the cell left and the cell entered"),
      rule<&Rules::period>("period", amount, "N", "Closures repeat after",
                           "Each closure of a cell comes again every N"),
      rule<&Rules::cell_size>("cell-size", amount, "N", "",
                              "The length of a straight step, in the unit of the heights")
          .only_in(kNotPlayground),
      rule<&Rules::max_slope>("max-slope", amount, "S", "",
                              "No step rises or falls by more than S for each unit of its length")
          .only_in(kNotPlayground),
      rule<&Rules::climb_cost>("climb-cost", amount, "N", "",
                               "Added for each unit that a step rises")
          .only_in(kNotPlayground),
      rule<&Rules::pace>("pace", choice, "even|tobler", "",
                         "With tobler, a step costs the seconds that a hiker takes on its slope")
          .only_in(kNotPlayground),
      option("rules", file, "FILE", "Apply all that a problem file says", rules)
          .only_in(kNotPlayground),
      option("set", text, "NAME=N", "Give a number that this file reads", rules)
          .repeated()
          .only_in(kNotPlayground),

      option("from", cell, "R,C", "Start here, or on whichever start is best", ends)
          .repeated()
          .only_in(kProgram),
      option("to", cell, "R,C", "End here, or on any other goal", ends)
          .repeated()
          .only_in(kProgram),
      core::flag("return", "End on the start", ends).shown_as("Return to the start"),
      option("visit", cell, "R,C", "Visit this cell, in any order", way)
          .repeated()
          .only_in(kNotPlayground),
      option("via", cell, "R,C", "Pass this waypoint, in the order given", way)
          .repeated()
          .only_in(kNotPlayground),
      option("arrive", choice, kWays, "The heading of the last step", way).shown_as("Last heading"),
      option("blocked", cell, "R,C", "This cell is solid for this query alone", way)
          .repeated()
          .only_in(kPackages),
      option("reserved", text, "ROUTES", "The routes of other walkers, to keep clear of", way)
          .only_in(kPackages),
      option(
          "coordinates", choice, "rows|xy|map|metres",
          "Cells are row,col (the default), x,y, or points in the frame of a raster or a ROS map",
          way)
          .only_in(kNotPlayground),

      option("problem", problem, "ID",
             "Use the layout and rules of a problem or a problem file; rule flags adjust them",
             reading)
          .only_in(kProgram),
      option("case", whole, "N", "Use only the N-th case of an input that holds several", reading)
          .from(1)
          .only_in(kProgram),
      option("heights", file, "FILE", "A table of the cells' heights, which may be the map itself",
             reading)
          .only_in(kNotPlayground),
      option("closed", file, "FILE",
             "Lines of row,col,from,until: the cell closes at from, and opens again at until",
             reading)
          .only_in(kNotPlayground),
      option("legend", text, "KIND=CHARS",
             "Give characters a meaning, as in key=a-f. KIND is one of open, cost, wall, solid, "
             "start, target, goal, key, door, up, down, left, right, portal",
             reading)
          .repeated(),
      option("values", text, "KIND=LIST",
             "The same for numbers, grey levels, tiles and colours, as in wall=-1, cost=1..255 or "
             "start=#00ff00",
             reading)
          .repeated(),
      option("format", choice,
             "auto|text|rows|sized|maze|json|movingai|spaced|lines|image|npy|ros|tiled|csv|png|pgm",
             "The layout, where the content does not settle it", reading),
      option("threshold", whole, "N", "A pixel this light, 0 to 255, is open (default 128)",
             reading)
          .to(255),
      option("layer", text, "NAME",
             "A layer of a Tiled map that counts, the page of an image, or the list in source code "
             "that is the map",
             reading)
          .repeated(),
      option("unknown", choice, "solid|open", "The unknown cells of a ROS map (default solid)",
             reading),
      option("margin", choice, "solid|open", "The blank margin round a maze", reading),
      option("skip-lines", whole, "N", "The first N lines are no rows", reading),
      option("skip-columns", whole, "N", "The first N fields of each row are no cells", reading),

      option("max-memory", bytes, "SIZE", "The most bytes that a search may hold (default 4GiB)",
             limits)
          .only_in(kNotPlayground),
      option("timeout", amount, "SECONDS",
             "Stop searching after so long; in a batch, for each query", limits)
          .only_in(kNotPlayground),
      option("threads", whole, "N", "Use at most N threads (default: one for each core)", limits)
          .from(1)
          .to(kMostThreads)
          .only_in(kNotPlayground),
      option("max-explored", amount, "N", "Stop searching after so many states", limits)
          .only_in(kPackages),

      core::flag("tradeoff", "List the best cost for each budget of breaks, from 0 up", question),
      core::flag("or-nearest", "With no route, give the one that comes nearest to a goal",
                 question),
      core::flag("bottleneck", "Find the route whose dearest step is least, and the cheapest such",
                 question)
          .shown_as("Least worst step"),
      core::flag("all-best", "List every cell that lies on some route of least cost", question),
      core::flag("backward", "Give the cost from each cell to the goal instead", question),
      option("max-cost", amount, "N", "Count dearer cells as out of reach, and search no further",
             question),
  };
}

inline constexpr std::array kOptions = list_options();

/// Null if there is none.
[[nodiscard]] constexpr const Option* find_option(std::string_view name) {
  for (const Option& row : kOptions) {
    if (row.name == name) return &row;
  }
  return nullptr;
}

/// A row of the table, by its name. Any other name does not compile.
class Named {
 public:
  consteval Named(const char* name) : row_(find_option(name) - kOptions.data()) {}

  [[nodiscard]] constexpr const Option& operator*() const { return kOptions[row_]; }
  friend bool operator==(Named, Named) = default;

 private:
  std::ptrdiff_t row_;
};

/// The option as a part of a message, perhaps with values.
[[nodiscard]] Message mention(Named option, std::string value = {});
[[nodiscard]] Message mention(Named option, std::string one, std::string other);
/// `lead` and the option; or nothing, in a front that does not offer it.
[[nodiscard]] Message advice(std::string_view lead, Named option);

/// Returns `call()`. If that finds a fault or passes a limit, the error names `source`.
template <typename Call>
auto from_source(const Message& source, const Call& call) {
  try {
    return call();
  } catch (const Stopped&) {
    throw;
  } catch (Error& error) {
    error.add_source(source);
    throw;
  }
}

}  // namespace gridroute::core
