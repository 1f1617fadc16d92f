#include <array>
#include <climits>
#include <queue>
#include <utility>
#include <vector>

#include "rivals.hpp"

namespace gridroute::bench {
namespace {

constexpr std::array<Cell, 4> kClockwiseFromRight = {{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};

class Frontier {
 public:
  explicit Frontier(int states) : least_(static_cast<std::size_t>(states), INT_MAX) {}

  void offer(int state, int cost) {
    if (cost >= least_[state]) return;
    least_[state] = cost;
    heap_.emplace(cost, state);
  }

  bool next(int& state, int& cost) {
    while (!heap_.empty()) {
      std::tie(cost, state) = heap_.top();
      heap_.pop();
      if (cost == least_[state]) return true;
    }
    return false;
  }

 private:
  using Entry = std::pair<int, int>;
  std::vector<int> least_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> heap_;
};

}  // namespace

double dijkstra_runs(const std::string& text, int side, int min_run, int max_run) {
  const int runs = max_run + 1;
  Frontier frontier(side * side * 4 * runs);
  frontier.offer(0, 0);
  frontier.offer(runs, 0);
  for (int state = 0, cost = 0; frontier.next(state, cost);) {
    const int run = state % runs;
    const int heading = state / runs % 4;
    const int cell = state / runs / 4;
    if (cell == side * side - 1 && run >= min_run) return cost;
    for (const int way : {heading, (heading + 1) % 4, (heading + 3) % 4}) {
      if (way == heading ? run == max_run : run < min_run) continue;
      const int row = cell / side + kClockwiseFromRight[way].row;
      const int col = cell % side + kClockwiseFromRight[way].col;
      if (row < 0 || col < 0 || row == side || col == side) continue;
      frontier.offer(((row * side + col) * 4 + way) * runs + (way == heading ? run + 1 : 1),
                     cost + text[row * (side + 1) + col] - '0');
    }
  }
  return -1;
}

double dijkstra_turns(const std::string& text, int side) {
  Frontier frontier(static_cast<int>(text.size()) * 4);
  frontier.offer(static_cast<int>(text.find('S')) * 4, 0);
  for (int state = 0, cost = 0; frontier.next(state, cost);) {
    const int heading = state % 4;
    const int cell = state / 4;
    if (text[cell] == 'E') return cost;
    const Cell way = kClockwiseFromRight[heading];
    const int ahead = cell + way.row * (side + 1) + way.col;
    if (text[ahead] != '#') frontier.offer(ahead * 4 + heading, cost + 1);
    frontier.offer(cell * 4 + (heading + 1) % 4, cost + 1000);
    frontier.offer(cell * 4 + (heading + 3) % 4, cost + 1000);
  }
  return -1;
}

}  // namespace gridroute::bench
