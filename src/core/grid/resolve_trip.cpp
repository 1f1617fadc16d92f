#include <set>

#include "core/footing.hpp"
#include "core/options.hpp"
#include "core/scan.hpp"

namespace gridroute::core {
namespace {

std::vector<Cell> without_repeats(const std::vector<Cell>& cells) {
  std::set<Cell> seen;
  std::vector<Cell> result;
  for (const Cell cell : cells) {
    if (seen.insert(cell).second) result.push_back(cell);
  }
  return result;
}

Cell resolve_start(const ScannedMap& map, bool has_marks, const Locator& locate) {
  if (map.starts.size() > 1) {
    throw InputError("a second start, at " + Message(map.starts[1]) + "; the first is the cell " +
                         Message(map.starts[0]) + advice(". For several, give each with ", "from"),
                     locate(map.starts[1]));
  }
  if (!map.starts.empty()) return map.starts[0];
  if (has_marks) {
    throw InputError("the map has no start; mark one with S" + advice(" or give ", "from"),
                     locate({0, 0}));
  }
  if (map.grid.terrain({0, 0}) != Terrain::open) {
    throw InputError("a map without marks starts at the top left, but that cell is not open" +
                         advice("; give ", "from"),
                     locate({0, 0}));
  }
  return {0, 0};
}

}  // namespace

Trip resolve_trip(const ScannedMap& map, const Marks& marks, const Locator& locate) {
  if (marks.return_to_start && !marks.to.empty()) {
    throw InputError(mention("return") + " ends the route on the start, so it cannot go with " +
                     mention("to"));
  }
  const bool has_marks = !map.starts.empty() || !map.goals.empty() || !map.targets.empty();
  // Starts and goals keep their repeats, since a field numbers its sources as they were given.
  Trip trip{.start = marks.from ? *marks.from : resolve_start(map, has_marks, locate),
            .goals = marks.to.empty() ? map.goals : marks.to,
            .targets = marks.visit.empty() ? map.targets : without_repeats(marks.visit),
            .return_to_start = marks.return_to_start,
            .other_starts = marks.other_starts,
            .waypoints = marks.via};
  if (trip.return_to_start) trip.goals.clear();
  if (trip.goals.empty() && trip.targets.empty() && trip.waypoints.empty()) {
    if (has_marks) {
      throw InputError(trip.return_to_start
                           ? mention("return") + " needs a target; mark one with C" +
                                 advice(" or give ", "visit")
                           : "the map has no goal and no target; mark one with G or C" +
                                 advice(", or give ", "to") + advice(" or ", "visit"),
                       locate(map.starts.empty() ? Cell{} : map.starts[0]));
    }
    if (!trip.return_to_start) trip.goals = {last_place(map.grid, marks.walker_size)};
  }
  return trip;
}

}  // namespace gridroute::core
