// A* over safe intervals (Phillips and Likhachev, 2011) for steps of cost 1 in four ways: flat
// arrays that are kept between queries, and a stack for each bound in place of a heap.

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <utility>

#include "rivals.hpp"

namespace gridroute::bench {
namespace {

class SafeIntervals {
 public:
  SafeIntervals(const Grid& grid, std::span<const Route> reserved, bool knows_distances)
      : stride_(grid.cols() + 1),
        first_((grid.rows() + 2) * stride_ + 1),
        knows_distances_(knows_distances) {
    // From when, until when, and from which cell.
    std::vector<std::vector<std::array<int, 3>>> stays(first_.size());
    for (const Route& route : reserved) {
      for (std::size_t i = 0; i < route.path.size(); ++i) {
        stays[index_of(route.path[i])].push_back(
            {static_cast<int>(route.times[i]),
             i + 1 < route.path.size() ? static_cast<int>(route.times[i + 1]) : INT_MAX,
             i > 0 ? index_of(route.path[i - 1]) : 0});
      }
    }
    for (int at = 0; at + 1 < std::ssize(first_); ++at) {
      const Cell cell{at / stride_ - 1, at % stride_};
      int free = grid.contains(cell) && grid.terrain(cell) == Terrain::open ? 0 : INT_MAX;
      std::ranges::sort(stays[at]);
      for (const auto [from, until, source] : stays[at]) {
        if (from > free) intervals_.push_back({free, from, source, at});
        free = until;
      }
      if (free != INT_MAX) intervals_.push_back({free, INT_MAX, 0, at});
      first_[at + 1] = static_cast<int>(intervals_.size());
    }
  }

  double operator()(Cell start, Cell goal) {
    goal_ = index_of(goal);
    if (knows_distances_) measure_distances();
    ++query_;
    for (std::vector<int>& stack : stacks_) stack.clear();
    offer(first_[index_of(start)], 0, -1);
    // NOLINTNEXTLINE(modernize-loop-convert): stacks are added meanwhile.
    for (std::size_t bound = 0; bound < stacks_.size(); ++bound) {
      while (!stacks_[bound].empty()) {
        const int number = stacks_[bound].back();
        stacks_[bound].pop_back();
        Interval& here = intervals_[number];
        if (std::exchange(here.is_settled, true)) continue;
        if (here.at == goal_ && here.until == INT_MAX) return trace_from(number);
        expand(number);
      }
    }
    return kNoRoute;
  }

 private:
  struct Interval {
    int from;
    /// Another walker arrives then, from the cell `taker`.
    int until;
    int taker;
    int at;
    int query = 0;
    int arrival = 0;
    int parent = 0;
    bool is_settled = false;
  };

  [[nodiscard]] int index_of(Cell cell) const { return (cell.row + 1) * stride_ + cell.col; }

  void measure_distances() {
    distances_.assign(first_.size(), -1);
    queue_.assign(1, goal_);
    distances_[goal_] = 0;
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      for (const int at = queue_[next];
           const int to : {at + 1, at - 1, at + stride_, at - stride_}) {
        if (distances_[to] >= 0 || first_[to] == first_[to + 1]) continue;
        distances_[to] = distances_[at] + 1;
        queue_.push_back(to);
      }
    }
  }

  void expand(int number) {
    const Interval& here = intervals_[number];
    for (const int to : {here.at + 1, here.at - 1, here.at + stride_, here.at - stride_}) {
      for (int next = first_[to]; next < first_[to + 1]; ++next) {
        const int arrival = std::max(here.arrival + 1, intervals_[next].from);
        if (arrival > here.until) break;
        if (arrival < intervals_[next].until && (arrival < here.until || here.taker != to))
          offer(next, arrival, number);
      }
    }
  }

  void offer(int number, int arrival, int parent) {
    Interval& there = intervals_[number];
    if (there.query == query_ && there.arrival <= arrival) return;
    there = {there.from, there.until, there.taker, there.at, query_, arrival, parent};
    const int to_go = knows_distances_ ? std::max(distances_[there.at], 0)
                                       : std::abs(there.at / stride_ - goal_ / stride_) +
                                             std::abs(there.at % stride_ - goal_ % stride_);
    // The goal is of no use before its last interval.
    const auto bound =
        static_cast<std::size_t>(std::max(arrival + to_go, intervals_[first_[goal_ + 1] - 1].from));
    if (bound >= stacks_.size()) stacks_.resize(2 * bound + 1);
    stacks_[bound].push_back(number);
  }

  double trace_from(int last) {
    queue_.clear();
    for (int number = last; number >= 0; number = intervals_[number].parent)
      queue_.push_back(intervals_[number].at);
    return intervals_[last].arrival;
  }

  int stride_;
  /// Where each cell's intervals begin.
  std::vector<int> first_;
  bool knows_distances_;
  std::vector<Interval> intervals_;
  std::vector<std::vector<int>> stacks_;
  std::vector<int> distances_;
  std::vector<int> queue_;
  int goal_ = 0;
  int query_ = 0;
};

}  // namespace

Pathfinder safe_interval_astar(const Grid& grid, std::span<const Route> reserved,
                               bool knows_distances) {
  return SafeIntervals(grid, reserved, knows_distances);
}

}  // namespace gridroute::bench
