// Octile routes without rules, by jump point search (Harabor and Grastien, 2011 and 2014).
//
// Of all equally short routes it follows only those that take their diagonal steps first. Such a
// route turns only beside the end of an obstacle, so only those cells enter the queue.
#include <algorithm>
#include <array>
#include <numbers>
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

/// Its scans take about as long as the bitboard kernel does for so many, and callers weigh the two.
constexpr std::uint64_t kStatesPerJumpPoint = 8;

/// Equal steps in a row.
struct Run {
  Cell step;
  int count;

  [[nodiscard]] Cell end(Cell from) const {
    return {from.row + count * step.row, from.col + count * step.col};
  }
};

/// The diagonal and the straight part of the way between two cells on an empty map.
std::array<Run, 2> runs_between(Cell from, Cell to) {
  const int rows = std::abs(to.row - from.row);
  const int cols = std::abs(to.col - from.col);
  const Cell slant{to.row < from.row ? -1 : 1, to.col < from.col ? -1 : 1};
  return {{{slant, std::min(rows, cols)},
           {rows > cols ? Cell{slant.row, 0} : Cell{0, slant.col}, std::abs(rows - cols)}}};
}

/// Whether every step of the run is legal.
[[gnu::always_inline]] inline bool may_follow(const OpenCells& open, Cell from, Run run) {
  const auto [step, count] = run;
  return open.are_open(moved(from, step), step, count) &&
         (step.row == 0 || step.col == 0 ||
          (open.are_open({from.row + step.row, from.col}, step, count) &&
           open.are_open({from.row, from.col + step.col}, step, count)));
}

/// Writes `at`, and then the cells that the runs enter.
void lay(Cell* cells, Cell at, const std::array<Run, 2>& runs) {
  *cells = at;
  for (const Run run : runs) {
    for (int i = 0; i < run.count; ++i) *++cells = at = moved(at, run.step);
  }
}

/// The cost of these steps and, if the query wants the route, room for its cells.
[[gnu::always_inline]] inline Route blank_route(const Query& query, StepCounts steps) {
  const double length = static_cast<double>(steps.straight) +
                        static_cast<double>(steps.diagonal) * std::numbers::sqrt2;
  Route found{length * static_cast<double>(query.rules.step_cost)};
  if (query.wants_path) found.path = std::vector<Cell>(steps.straight + steps.diagonal + 1);
  return found;
}

/// Where nothing lies in the way, as in most short queries, there is no need to search.
Answer try_direct_route(const Query& query) {
  const OpenCells open(query.planes);
  const Cell start = query.start;
  const auto [diagonal, straight] = runs_between(start, query.goals[0]);
  const bool diagonal_first =
      may_follow(open, start, diagonal) && may_follow(open, diagonal.end(start), straight);
  if (!diagonal_first &&
      !(may_follow(open, start, straight) && may_follow(open, straight.end(start), diagonal))) {
    return std::nullopt;
  }
  Route found = blank_route(query, {straight.count, diagonal.count});
  if (query.wants_path) {
    lay(found.path.data(), start,
        diagonal_first ? std::array{diagonal, straight} : std::array{straight, diagonal});
  }
  return found;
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
      workspace.count(kStatesPerJumpPoint);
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

  [[nodiscard]] Route trace(const Frontier& frontier, const Node& end) const {
    Route found = blank_route(query, steps_in(end.length));
    if (!query.wants_path) return found;
    Cell* last = &found.path.back();
    for (const Node* node = &end; node->parent != kNoNode; node = &frontier[node->parent]) {
      const Cell from = frontier[node->parent].cell;
      const std::array<Run, 2> runs = runs_between(from, node->cell);
      last -= runs[0].count + runs[1].count;
      lay(last, from, runs);
    }
    return found;
  }
};

}  // namespace
}  // namespace jump

Answer solve_by_jump_points(const Query& query, Workspace& workspace) {
  if (Answer direct = jump::try_direct_route(query)) return direct;
  const jump::Search search{query, workspace};
  return on_active_isa(search);
}

}  // namespace gridroute::detail
