// Octile and four-way routes without rules, by jump point search (Harabor and Grastien, 2011 and
// 2014).
//
// Of all equally short routes it follows only those that take their diagonal steps first. Such a
// route turns only beside the end of an obstacle, so only those cells enter the queue.
#include <algorithm>
#include <array>
#include <numbers>
#include <vector>

#include "cpu/dispatch.hpp"
#include "planner/learned.hpp"
#include "search/choice.hpp"
#include "search/jump/frontier.hpp"
#include "search/jump/jumper.hpp"
#include "search/jump/known_jumps.hpp"
#include "search/kernels.hpp"
#include "search/reach.hpp"

namespace gridroute::detail {
namespace jump {
namespace {

// A jump raises an estimate by at most twice its length.
static_assert(2 * Jumper::kLongestJump <= Frontier::kSpan);

/// Its scans take about as long as the bitboard kernel does for so many, and callers weigh the two.
constexpr std::uint64_t kStatesPerJumpPoint = 8;

/// After so many, the search looks at whether they are long enough to pay.
constexpr std::uint64_t kJumpsOnTrial = 1024;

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

/// False only if the goal has no part in the jumps from a cell. `passed` is that of their bounds.
[[gnu::always_inline]] inline bool may_land_on(Cell goal, const OpenCells& open, Cell from,
                                               int passed) {
  const auto [diagonal, straight] = runs_between(from, goal);
  if (diagonal.count > kBlockSide || diagonal.count + straight.count > passed + kBlockSide)
    return false;
  return may_follow(open, from, diagonal) && may_follow(open, diagonal.end(from), straight);
}

/// Writes `at`, and then the cells that the runs enter.
[[gnu::always_inline]] inline void lay(Cell* cells, Cell at, const std::array<Run, 2>& runs) {
  *cells = at;
  for (const Run run : runs) {
    // In this form it becomes vector code.
    for (int i = 1; i <= run.count; ++i) cells[i] = Run{run.step, i}.end(at);
    cells += run.count;
    at = run.end(at);
  }
}

/// The same in straight steps alone. A diagonal run has all four cells of each step open.
[[gnu::always_inline]] inline void lay_stairs(Cell* cells, Cell at,
                                              const std::array<Run, 2>& runs) {
  for (int left = runs[0].count; left > 0; --left) {
    *cells++ = at;
    *cells++ = {at.row + runs[0].step.row, at.col};
    at = moved(at, runs[0].step);
  }
  lay(cells, at, {runs[1], Run{}});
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
  explicit Scratch(MemoryBudget& budget) : blocks(budget), frontier(budget), known(budget) {}
  Blocks blocks;
  Frontier frontier;
  KnownJumps known;
};

/// A lower bound on the length from a cell to the goal.
class Rest {
 public:
  Rest(const Query& query, Metric metric)
      : metric_(metric),
        goal_(query.goals[0]),
        per_cost_(kStraight / static_cast<double>(query.rules.step_cost)),
        landmarks_(query, static_cast<double>(metric.distance(query.start, goal_)) / per_cost_),
        per_unit_(static_cast<Length>(std::min(landmarks_.unit() * per_cost_, 0x1p46))),
        shows_a_route_(landmarks_ && !query.learned->landmarks->is_dated() &&
                       query.blocked.empty() &&
                       !query.learned->landmarks->tell_apart(query.start, goal_)) {}

  [[nodiscard]] bool is_well_guided() const { return landmarks_.is_strong(); }
  [[nodiscard]] bool shows_a_route() const { return shows_a_route_; }
  [[gnu::always_inline]] Length operator()(Cell cell) const {
    return std::max(metric_.distance(cell, goal_),
                    landmarks_ ? per_unit_ * landmarks_.units_at(cell) : 0);
  }

 private:
  Metric metric_;
  Cell goal_;
  double per_cost_;
  LandmarkBound landmarks_;
  Length per_unit_;
  bool shows_a_route_;
};

struct Search {
  const Query& query;
  Workspace& workspace;
  const Metric metric{!query.has(Feature::octile)};

  template <Isa>
  [[gnu::always_inline]] Answer run() const {
    Scratch& scratch = workspace.scratch<Scratch>();
    Frontier& frontier = scratch.frontier;
    const Cell goal = query.goals[0];
    const bool is_same_grid = scratch.blocks.restart(query);
    scratch.known.restart(query, is_same_grid);
    const Rest rest(query, metric);
    workspace.was_well_guided |= rest.is_well_guided();
    frontier.restart(query.grid, is_same_grid, rest(query.start));
    set_out(frontier, rest);
    Jumper jumper(query, scratch.blocks);
    const OpenCells open(query.planes);
    CutOffCheck check(query, workspace);
    // The frontier is only roughly in order, so the search goes on until nothing could beat this.
    const double most =
        query.max_cost * (1 + 1e-9) / static_cast<double>(query.rules.step_cost) * kStraight;
    Length best = most < 0x1p63 ? static_cast<Length>(most) + 1 : UINT64_MAX;
    std::uint64_t jumps = 0;
    Length jumped = 0;
    NodeIndex arrival = kNoNode;
    while (!frontier.empty()) {
      const NodeIndex index = frontier.take();
      if (frontier.floor() >= best) break;
      const Node node = frontier[index];
      if (node.is_beaten || node.length + metric.distance(node.cell, goal) >= best) continue;
      if (node.cell == goal) {
        best = metric.to_beat(node.length);
        arrival = index;
        continue;
      }
      workspace.count(kStatesPerJumpPoint);
      workspace.effort += kStatesPerJumpPoint;
      if (!rest.shows_a_route() && check.finds_no_route()) break;
      if (++jumps <= kJumpsOnTrial && node.parent != kNoNode)
        jumped += node.length - frontier[node.parent].length;

      if (jumps == kJumpsOnTrial &&
          jumps_are_too_short(query, jumps, static_cast<double>(jumped) / kStraight)) {
        workspace.stats.kernel = "jump points, then tiles";
        return solve_by_tiles(query, workspace);
      }
      const auto land = [&](Cell cell, Heading heading) __attribute__((always_inline)) {
        frontier.offer({node.length + metric.distance(node.cell, cell), cell, index, heading},
                       rest);
      };
      const auto* const known = scratch.known.find(node.cell, node.heading, jumper.bounds().reach);
      if (known != nullptr && !may_land_on(goal, open, node.cell, known->passed)) {
        for (const auto& leap : std::span(known->leaps).first(known->count))
          land(moved(node.cell, {leap.rows, leap.cols}), leap.heading);
        continue;
      }
      const std::span<const Landing> landings = jumper.from(node.cell, node.heading);
      for (const Landing& landing : landings) land(landing.cell, landing.heading);
      if (is_same_grid && known == nullptr &&
          !may_land_on(goal, open, node.cell, jumper.bounds().passed))
        scratch.known.keep(node.cell, node.heading, landings, jumper.bounds());
    }
    if (arrival == kNoNode) return std::nullopt;
    return trace(frontier, frontier[arrival]);
  }

  /// The start has a node for each diagonal. A first step in none of the three headings that face
  /// the goal makes a detour, so the other diagonals can wait, often for good.
  void set_out(Frontier& frontier, const Rest& rest) const {
    const Length least_detour = metric.is_four_way() ? 0 : 2 * (kDiagonal - kStraight);
    const Cell start = query.start;
    const Cell goal = query.goals[0];
    const Heading facing =
        slant(goal.row < start.row ? kUp : kDown, goal.col < start.col ? kLeft : kRight);
    frontier.begin({0, start, kNoNode, facing}, rest(start));
    for (const Heading other : {facing ^ 1, facing ^ 2, facing ^ 3}) {
      frontier.queue({0, start, kNoNode, other}, metric.distance(start, goal) + least_detour);
    }
  }

  [[nodiscard, gnu::always_inline]] Route trace(const Frontier& frontier, const Node& end) const {
    Route found = blank_route(query, metric.steps_in(end.length));
    if (!query.wants_path) return found;
    Cell* last = &found.path.back();
    *last = end.cell;
    for (const Node* node = &end; node->parent != kNoNode; node = &frontier[node->parent]) {
      const Cell from = frontier[node->parent].cell;
      const std::array<Run, 2> runs = runs_between(from, node->cell);
      last -= runs[0].count * (metric.is_four_way() ? 2 : 1) + runs[1].count;
      metric.is_four_way() ? lay_stairs(last, from, runs) : lay(last, from, runs);
    }
    return found;
  }
};

}  // namespace
}  // namespace jump

Answer solve_by_jump_points(const Query& query, Workspace& workspace) {
  if (Answer direct = query.has(Feature::octile) ? jump::try_direct_route(query) : std::nullopt)
    return direct;
  const jump::Search search{query, workspace};
  return on_active_isa(search);
}

}  // namespace gridroute::detail
