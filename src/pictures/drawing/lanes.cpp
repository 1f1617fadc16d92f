#include "pictures/drawing/lanes.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <tuple>

#include "pictures/scene/journey.hpp"

namespace gridroute::pictures {
namespace {

// More lanes than this are squeezed into the same width, to stay inside their cells.
constexpr double kWidestSpread = 2.2;

// A run as an interval on its line.
struct Interval {
  Cell axis{};
  int line = 0;
  double low = 0;
  double high = 0;
  bool forward = false;
  std::size_t run = 0;
  int lane = 0;

  [[nodiscard]] auto key() const { return std::tie(axis, line, low, run); }
};

Interval interval_of(const Run& run, std::size_t index, std::span<const Cell> path,
                     const core::Lattice& lattice) {
  const CellScale cells{{1, 1}, lattice};
  const bool forward = run.step > Cell{};
  const Cell axis = forward ? run.step : Cell{-run.step.row, -run.step.col};
  const Point from = cells.centre(path[run.first]);
  const Point to = run.wraps ? from + cells.stride(run.step) : cells.centre(path[run.last]);
  const auto position = [&](Point point) { return axis.row == 0 ? point.x : point.y; };
  // A diagonal's shift across its line would pass for one along it.
  const double weight = axis.row == 0 || axis.col == 0 ? kLaneWidth : 0;
  const double begin = position(from + run.first_shift * weight);
  const double end = position(to + run.last_shift * weight);
  const auto line =
      static_cast<int>(std::lround(4 * dot(from - cells.centre({}), right_of(cells.stride(axis)))));
  return {axis, line, std::min(begin, end), std::max(begin, end), forward, index};
}

// From 0 to a whole turn.
double clockwise_angle(Point from, Point to) {
  const double angle = std::atan2(dot(right_of(from), to), dot(from, to));
  return angle < 0 ? angle + 2 * std::numbers::pi : angle;
}

// For each step, whether it keeps left: it does in a dead end that the route enters from the left
// of where it leaves.
std::vector<bool> steps_keeping_left(std::span<const Cell> path, const CellScale& cells) {
  const auto offset_between = [&](Cell from, Cell to) {
    return cells.stride(cells.lattice.way_between(from, to));
  };
  std::vector<bool> left(path.size());
  std::size_t settled = 0;
  for (std::size_t turn = 1; turn + 1 < path.size(); ++turn) {
    std::size_t in = turn;
    std::size_t out = turn;
    while (in > settled && out + 1 < path.size() && path[in - 1] == path[out + 1]) --in, ++out;
    if (in == out) continue;
    if (in > 0 && out + 1 < path.size()) {
      const Point ahead = offset_between(path[in], path[in + 1]);
      const bool keep_left = clockwise_angle(ahead, offset_between(path[in], path[in - 1])) >
                             clockwise_angle(ahead, offset_between(path[out], path[out + 1]));
      for (std::size_t step = in; step < out; ++step) left[step] = keep_left;
    }
    settled = turn = out;
  }
  return left;
}

// Gives each of a group of overlapping intervals the first free lane on its own side.
void share_line(std::span<Interval> group, bool keep_left, std::vector<double>& offsets) {
  std::array<std::vector<double>, 2> lane_ends;
  for (Interval& interval : group) {
    std::vector<double>& ends = lane_ends[interval.forward ? 1 : 0];
    const auto free =
        std::find_if(ends.begin(), ends.end(), [&](double end) { return end <= interval.low; });
    interval.lane = static_cast<int>(free - ends.begin());
    if (free == ends.end()) ends.emplace_back();
    ends[interval.lane] = interval.high;
  }
  const auto lanes = static_cast<double>(lane_ends[0].size() + lane_ends[1].size());
  const double squeeze = std::min(1.0, kWidestSpread / std::max(1.0, lanes - 1));
  for (const Interval& interval : group) {
    const auto oncoming = static_cast<double>(lane_ends[interval.forward ? 0 : 1].size());
    offsets[interval.run] =
        (oncoming + interval.lane - (lanes - 1) / 2) * (keep_left ? -squeeze : squeeze);
  }
}

// For each run, how many lanes to its right it lies.
std::vector<double> lane_offsets(const std::vector<Run>& runs, std::span<const Cell> path,
                                 const core::Lattice& lattice) {
  std::vector<Interval> intervals;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (!runs[i].is_jump) intervals.push_back(interval_of(runs[i], i, path, lattice));
  }
  std::sort(intervals.begin(), intervals.end(),
            [](const Interval& a, const Interval& b) { return a.key() < b.key(); });
  const std::vector<bool> left = steps_keeping_left(path, {{1, 1}, lattice});
  const auto keeps_left = [&](const Interval& interval) {
    return left[runs[interval.run].first] || left[runs[interval.run].last - 1];
  };
  std::vector<double> offsets(runs.size());
  for (auto first = intervals.begin(); first != intervals.end();) {
    auto last = first + 1;
    for (double high = first->high; last != intervals.end() && last->axis == first->axis &&
                                    last->line == first->line && last->low < high;
         ++last) {
      high = std::max(high, last->high);
    }
    share_line({first, last}, std::any_of(first, last, keeps_left), offsets);
    first = last;
  }
  return offsets;
}

Point direction_of(const Run& run, const core::Lattice& lattice) {
  return unit(CellScale::of({1, 1}, lattice).stride(run.step));
}

void join(Run& before, Run& after, const core::Lattice& lattice) {
  if (before.is_jump) before.last_shift = after.first_shift;
  if (after.is_jump) after.first_shift = before.last_shift;
  if (before.is_jump || after.is_jump) return;
  const Point in = direction_of(before, lattice);
  const Point out = direction_of(after, lattice);
  if (dot(in, out) < -0.9) {
    // Turning back: go a little past the centre, so that the turn is seen to be in this cell.
    before.last_shift = before.last_shift + in * 0.5;
    after.first_shift = after.first_shift + in * 0.5;
  } else if (dot(in, out) > -0.1 && before.step != after.step) {
    // Where the two lanes meet. At a sharper turn that could be outside the cell.
    const Point across = right_of(out);
    const double ahead = dot(after.first_shift - before.last_shift, across) / dot(in, across);
    before.last_shift = after.first_shift = before.last_shift + in * ahead;
  }
}

}  // namespace

Point stub_of(const Run& run, const CellScale& scale) {
  return scale.stride(run.step) * (0.5 / std::max(std::abs(run.step.row), std::abs(run.step.col)));
}

bool has_jump(std::span<const Run> runs) {
  return std::any_of(runs.begin(), runs.end(), [](const Run& run) { return run.is_jump; });
}

std::optional<std::vector<Run>> lay_out_runs(std::span<const Cell> path, std::size_t max_runs,
                                             std::span<const std::size_t> jumps, Diagonal diagonal,
                                             const core::Lattice& lattice) {
  std::vector<Run> runs;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Cell step = lattice.way_between(path[i - 1], path[i]);
    if (step == Cell{}) continue;
    const bool is_long_step =
        diagonal == Diagonal::sixteen && std::abs(step.row) * std::int64_t{std::abs(step.col)} == 2;
    const bool jump =
        (is_leap(step) && !is_long_step) || std::binary_search(jumps.begin(), jumps.end(), i);
    const bool wraps = !jump && crosses_edge(path[i - 1], path[i], lattice);
    if (!jump && !wraps && !runs.empty() && runs.back().step == step && !runs.back().is_jump &&
        !runs.back().wraps) {
      runs.back().last = i;
    } else if (runs.size() < max_runs) {
      runs.push_back({i - 1, i, step, jump, wraps});
    } else {
      return std::nullopt;
    }
  }
  // Taking lanes moves the corners, and so runs that only met in a cell may come to overlap.
  // The second round gives those lanes too.
  for (int round = 0; round < 2; ++round) {
    const std::vector<double> offsets = lane_offsets(runs, path, lattice);
    for (std::size_t i = 0; i < runs.size(); ++i) {
      runs[i].first_shift = runs[i].last_shift =
          right_of(direction_of(runs[i], lattice)) * offsets[i];
      if (i > 0) join(runs[i - 1], runs[i], lattice);
    }
  }
  return runs;
}

}  // namespace gridroute::pictures
