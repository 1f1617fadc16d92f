// Octile routes without rules, by jump point search (Harabor and Grastien, 2011 and 2014).
//
// Of all equally short routes it follows only those that take their diagonal steps first. Such a
// route turns only beside the end of an obstacle, so only those cells enter the queue.
#include <algorithm>
#include <array>
#include <numbers>
#include <utility>
#include <vector>

#include "cpu/dispatch.hpp"
#include "search/jump/frontier.hpp"
#include "search/jump/jumper.hpp"
#include "search/kernels.hpp"
#include "search/reach.hpp"

namespace gridroute::detail {
namespace jump {
namespace {

// A jump raises an estimate by at most twice its length.
static_assert(2 * Jumper::kLongestJump <= Frontier::kSpan);

/// Equal steps in a row.
struct Run {
  Cell step;
  int count;
};

/// The diagonal and the straight part of the way between two cells on an empty map.
std::array<Run, 2> runs_between(Cell from, Cell to) {
  const int rows = std::abs(to.row - from.row);
  const int cols = std::abs(to.col - from.col);
  const Cell slant{to.row < from.row ? -1 : 1, to.col < from.col ? -1 : 1};
  return {{{slant, std::min(rows, cols)},
           {rows > cols ? Cell{slant.row, 0} : Cell{0, slant.col}, std::abs(rows - cols)}}};
}

/// Moves `at` to the run's end. Returns whether every step on the way was legal.
bool follow(const OpenCells& open, Cell& at, Run run) {
  const auto [step, count] = run;
  const Cell from = std::exchange(at, {at.row + count * step.row, at.col + count * step.col});
  return open.are_open(moved(from, step), step, count) &&
         (step.row == 0 || step.col == 0 ||
          (open.are_open({from.row + step.row, from.col}, step, count) &&
           open.are_open({from.row, from.col + step.col}, step, count)));
}

/// Writes the cells that the runs enter after `*last`.
void lay(Cell* last, const std::array<Run, 2>& runs) {
  Cell at = *last;
  for (const Run& run : runs) {
    for (int i = 0; i < run.count; ++i) *++last = at = moved(at, run.step);
  }
}

/// The cost of a route of this length and, if the query wants its cells, room for them.
Found blank_route(const Query& query, Length length) {
  const auto [straight, diagonal] = steps_in(length);
  const double steps =
      static_cast<double>(straight) + static_cast<double>(diagonal) * std::numbers::sqrt2;
  return {steps * static_cast<double>(query.rules.step_cost),
          std::vector<Cell>(query.wants_path ? straight + diagonal + 1 : 0, query.start)};
}

/// Where nothing lies in the way, as in most short queries, there is no need to search.
Answer try_direct_route(const Query& query) {
  const OpenCells open(query.planes);
  const auto [diagonal, straight] = runs_between(query.start, query.goals[0]);
  for (const std::array<Run, 2>& runs : {std::array{diagonal, straight}, {straight, diagonal}}) {
    Cell at = query.start;
    if (!follow(open, at, runs[0]) || !follow(open, at, runs[1])) continue;
    Found found = blank_route(query, distance(query.start, at));
    if (query.wants_path) lay(found.path.data(), runs);
    return found;
  }
  return std::nullopt;
}

struct Scratch {
  explicit Scratch(MemoryBudget& budget) : blocks(budget), frontier(budget) {}
  Blocks blocks;
  Frontier frontier;
};

struct Search {
  const Query& query;
  Workspace& workspace;

  template <Isa>
  [[gnu::always_inline]] Answer run() const {
    auto& [blocks, frontier] = workspace.scratch<Scratch>();
    const Cell goal = query.goals[0];
    blocks.restart(query);
    set_out(frontier);
    Jumper jumper(query, blocks);
    CutOffCheck check(query, workspace);
    // The frontier is only roughly in order, so the search goes on until nothing could beat this.
    Length best = UINT64_MAX;
    NodeIndex arrival = kNoNode;
    while (!frontier.empty()) {
      const NodeIndex index = frontier.take();
      if (frontier.floor() >= best) break;
      const Node node = frontier[index];
      if (node.is_beaten || node.length + distance(node.cell, goal) >= best) continue;
      if (node.cell == goal) {
        best = node.length;
        arrival = index;
        continue;
      }
      ++workspace.stats.explored;
      if (check.finds_no_route()) break;
      for (const auto& [cell, heading] : jumper.from(node.cell, node.heading)) {
        frontier.offer({node.length + distance(node.cell, cell), cell, index, heading}, goal);
      }
    }
    if (arrival == kNoNode) return std::nullopt;
    return trace(frontier, frontier[arrival]);
  }

  /// The start has a node for each diagonal. A first step in none of the three headings that face
  /// the goal makes a detour, so the other diagonals can wait, often for good.
  void set_out(Frontier& frontier) const {
    constexpr Length kLeastDetour = 2 * (kDiagonal - kStraight);
    const Cell start = query.start;
    const Cell goal = query.goals[0];
    const Heading facing =
        slant(goal.row < start.row ? kUp : kDown, goal.col < start.col ? kLeft : kRight);
    frontier.restart(query.grid, distance(start, goal));
    frontier.offer({0, start, kNoNode, facing}, goal);
    for (const Heading other : {facing ^ 1, facing ^ 2, facing ^ 3}) {
      frontier.queue({0, start, kNoNode, other}, distance(start, goal) + kLeastDetour);
    }
  }

  [[nodiscard]] Found trace(const Frontier& frontier, const Node& end) const {
    Found found = blank_route(query, end.length);
    if (!query.wants_path) return found;
    Cell* last = &found.path.back();
    for (const Node* node = &end; node->parent != kNoNode; node = &frontier[node->parent]) {
      const Cell from = frontier[node->parent].cell;
      const std::array<Run, 2> runs = runs_between(from, node->cell);
      last -= runs[0].count + runs[1].count;
      *last = from;
      lay(last, runs);
    }
    return found;
  }
};

}  // namespace
}  // namespace jump

Answer solve_by_jump_points(const Query& query, Workspace& workspace) {
  if (!query.planes.is_open(query.goals[0])) return std::nullopt;
  if (Answer direct = jump::try_direct_route(query)) return direct;
  const jump::Search search{query, workspace};
  return on_active_isa(search);
}

}  // namespace gridroute::detail
