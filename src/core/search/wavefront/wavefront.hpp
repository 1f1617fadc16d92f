// Breadth-first search by whole bitboards, under the delivery rule: `max_run` is 1.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "search/heading.hpp"
#include "search/query.hpp"
#include "search/workspace.hpp"

namespace gridroute::detail {

/// A number of steps.
using Time = std::int64_t;
inline constexpr Time kNever = INT64_MAX / 4;

/// For each heading, when a cell is reached that way; kNever if it is not.
struct Arrivals {
  std::array<Time, 4> at{kNever, kNever, kNever, kNever};

  /// A walker without a heading may leave as if it had come from any side.
  static Arrivals from_anywhere(Time time) { return {{time, time, time, time}}; }

  [[nodiscard]] Time earliest() const { return *std::min_element(at.begin(), at.end()); }
  [[nodiscard]] Heading earliest_heading() const {
    return static_cast<Heading>(std::min_element(at.begin(), at.end()) - at.begin());
  }
  [[nodiscard]] int count() const {
    return 4 - static_cast<int>(std::count(at.begin(), at.end(), kNever));
  }
};

/// A cell at which the wave is watched, until it has arrived in `wanted` headings.
struct Stop {
  Cell cell;
  int wanted = 1;
  Arrivals arrivals{};

  [[nodiscard]] bool is_satisfied() const { return arrivals.count() >= wanted; }
};

struct WavePlan {
  Cell source;
  Arrivals seeds;
  /// No later arrival is reported. With one stop, cells too far from it to make it are skipped.
  Time deadline = kNever;
  bool keeps_causes = false;
};

struct WaveScratch;

class Wavefront {
 public:
  Wavefront(const Query& query, Workspace& workspace);

  /// How many headings of arrival a route that goes on from `cell` can have use for. Each heading
  /// forbids only one way on, so the first two serve for all.
  [[nodiscard]] int headings_worth_having(Cell cell) const;
  /// The fewest steps between two cells, whatever the map and the heading.
  [[nodiscard]] static Time fewest_steps(Cell a, Cell b);

  /// Spreads until all stops are satisfied. Returns false if the deadline may have prevented that.
  bool spread(const WavePlan& task, std::vector<Stop>& stops);

  struct Trace {
    /// From the source to the stop.
    std::vector<Cell> cells;
    /// The seed that the walk set out from.
    Heading seed;
  };
  /// One arrival of the last `spread`, which must have kept its causes.
  [[nodiscard]] Trace trace(const WavePlan& task, const Stop& stop, Heading heading) const;

 private:
  const Query& query_;
  Workspace& workspace_;
  WaveScratch& scratch_;
};

}  // namespace gridroute::detail
