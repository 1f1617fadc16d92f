// Octile routes without rules, by jump point search (Harabor and Grastien, 2011 and 2014).
//
// Of all equally short routes it follows only those that take their diagonal steps first. Such a
// route turns only beside the end of an obstacle, so only those cells enter the queue.
#include <algorithm>
#include <numbers>
#include <utility>

#include "cpu/dispatch.hpp"
#include "search/jump/line_scan.hpp"
#include "search/kernels.hpp"
#include "search/paged_table.hpp"
#include "search/radix_heap.hpp"
#include "search/reach.hpp"

namespace gridroute::detail {
namespace {

/// Steps are counted, not summed, so that equal lengths are equal to the last bit.
struct Length {
  std::uint32_t straight;
  std::uint32_t diagonal;

  [[nodiscard]] double value() const { return straight + diagonal * std::numbers::sqrt2; }
};

struct JumpNode {
  Length length;
  /// One more than the number of the cell it was reached from; 0 while it is unreached.
  std::uint32_t before;
  std::uint8_t heading;
  bool is_settled;
};

struct JumpEntry {
  std::uint64_t rank;
  Cell cell;
  static constexpr std::uint32_t tie = 0;
};

struct JumpScratch {
  explicit JumpScratch(MemoryBudget& budget) : nodes(budget), queue(budget) {}
  PagedTable<JumpNode, 8> nodes;
  RadixHeap<JumpEntry> queue;
};

constexpr Heading diagonal_of(Heading vertical, Heading horizontal) {
  if (vertical == kUp) return horizontal == kLeft ? 4 : 6;
  return horizontal == kRight ? 5 : 7;
}

/// Straight until `end` lies on a diagonal, and then along that: a jump, walked backwards.
Cell step_towards(Cell at, Cell end) {
  const auto sign = [](int value) {
    return static_cast<int>(value > 0) - static_cast<int>(value < 0);
  };
  const int rows = end.row - at.row;
  const int cols = end.col - at.col;
  return {at.row + (std::abs(rows) >= std::abs(cols) ? sign(rows) : 0),
          at.col + (std::abs(cols) >= std::abs(rows) ? sign(cols) : 0)};
}

void walk(std::vector<Cell>& path, Cell end) {
  while (path.back() != end) path.push_back(step_towards(path.back(), end));
}

class JumpSearch {
 public:
  JumpSearch(const Query& query, Workspace& workspace)
      : query_(query),
        stats_(workspace.stats),
        check_(query, workspace),
        scratch_(workspace.scratch<JumpScratch>()),
        lines_(query.planes),
        goal_(query.goals[0]),
        // Unbounded jumps would sweep a whole open map for the shortest of queries.
        reach_(2 * manhattan(query.start, goal_) + 16) {}

  template <Isa>
  [[gnu::always_inline]] Answer run() {
    if (!query_.planes.is_open(goal_)) return std::nullopt;
    if (Answer direct = try_direct_route()) return direct;
    scratch_.nodes.reset(query_.grid.rows(), query_.grid.cols());
    scratch_.queue.clear();
    origin_ = 1;
    offer(query_.start, {}, kNoHeading);
    while (!scratch_.queue.empty()) {
      const Cell cell = scratch_.queue.pop().cell;
      JumpNode& node = scratch_.nodes.at(0, cell);
      if (node.is_settled) continue;
      node.is_settled = true;
      ++stats_.explored;
      if (check_.finds_no_route()) break;
      if (cell == goal_) {
        return Found{cost_of(node.length), query_.wants_path ? trace() : std::vector<Cell>{}};
      }
      origin_ = static_cast<std::uint32_t>(query_.planes.offset(cell)) + 1;
      expand(cell, node.length, node.heading);
    }
    return std::nullopt;
  }

 private:
  /// Where nothing lies in the way, as in most short queries, there is no need to search.
  [[nodiscard]] Answer try_direct_route() const {
    for (const bool from_goal : {true, false}) {
      const Cell end = from_goal ? query_.start : goal_;
      Cell at = from_goal ? goal_ : query_.start;
      for (Cell next = step_towards(at, end); at != end && may_step(at, next);) {
        at = std::exchange(next, step_towards(next, end));
      }
      if (at != end) continue;
      Found found{cost_of(with_rest({}, query_.start))};
      if (!query_.wants_path) return found;
      found.path = {from_goal ? goal_ : query_.start};
      walk(found.path, end);
      if (from_goal) std::reverse(found.path.begin(), found.path.end());
      return found;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool may_step(Cell from, Cell to) const {
    return lines_.is_open(to) && lines_.is_open({from.row, to.col}) &&
           lines_.is_open({to.row, from.col});
  }

  [[nodiscard]] double cost_of(Length length) const {
    return length.value() * static_cast<double>(query_.rules.step_cost);
  }

  /// `length`, plus the way from `cell` to the goal on an empty map.
  [[nodiscard]] Length with_rest(Length length, Cell cell) const {
    const auto rows = static_cast<std::uint32_t>(std::abs(cell.row - goal_.row));
    const auto cols = static_cast<std::uint32_t>(std::abs(cell.col - goal_.col));
    return {length.straight + std::max(rows, cols) - std::min(rows, cols),
            length.diagonal + std::min(rows, cols)};
  }

  /// A bit for each heading that is worth following after arriving in `heading`.
  [[nodiscard, gnu::always_inline]] unsigned ways_on(Cell cell, Heading heading) const {
    if (heading == kNoHeading) return 0xFF;
    const Cell offset = kOffsets[heading];
    if (is_diagonal(heading)) {
      return 1U << heading | 1U << (offset.row < 0 ? kUp : kDown) |
             1U << (offset.col < 0 ? kLeft : kRight);
    }
    unsigned ways = 1U << heading;
    for (const Heading side : {heading ^ 2, heading ^ 3}) {
      const Cell beside = ahead(cell, side);
      const bool opens_up = lines_.is_open(beside) && !lines_.is_open(behind(beside, heading));
      const Heading slant = diagonal_of(std::min(heading, side), std::max(heading, side));
      ways |= opens_up ? 1U << side | 1U << slant : 0;
    }
    return ways;
  }

  [[gnu::always_inline]] void expand(Cell cell, Length length, Heading heading) {
    for (unsigned ways = ways_on(cell, heading); ways != 0; ways &= ways - 1) {
      switch (std::countr_zero(ways)) {
        case kUp:
          jump<kUp>(cell, length);
          break;
        case kDown:
          jump<kDown>(cell, length);
          break;
        case kLeft:
          jump<kLeft>(cell, length);
          break;
        case kRight:
          jump<kRight>(cell, length);
          break;
        case diagonal_of(kUp, kLeft):
          sweep<kUp, kLeft>(cell, length);
          break;
        case diagonal_of(kUp, kRight):
          sweep<kUp, kRight>(cell, length);
          break;
        case diagonal_of(kDown, kLeft):
          sweep<kDown, kLeft>(cell, length);
          break;
        default:
          sweep<kDown, kRight>(cell, length);
      }
    }
  }

  template <Heading Way>
  [[gnu::always_inline]] void jump(Cell from, Length length) {
    constexpr Cell kOffset = kOffsets[Way];
    ScanEnd end = lines_.scan<Way>(from, reach_);
    const bool in_line = kOffset.row == 0 ? from.row == goal_.row : from.col == goal_.col;
    if (in_line) {
      const int to_goal =
          (goal_.row - from.row) * kOffset.row + (goal_.col - from.col) * kOffset.col;
      if (to_goal > 0 && to_goal < end.steps) end = {to_goal, false};
    }
    if (end.blocked) return;
    length.straight += static_cast<std::uint32_t>(end.steps);
    offer({from.row + kOffset.row * end.steps, from.col + kOffset.col * end.steps}, length, Way);
  }

  /// Follows a diagonal, jumping straight from each of its cells.
  template <Heading Vertical, Heading Horizontal>
  [[gnu::always_inline]] void sweep(Cell cell, Length length) {
    constexpr Heading kSlant = diagonal_of(Vertical, Horizontal);
    for (int steps = 1;; ++steps) {
      if (!may_step(cell, ahead(cell, kSlant))) return;
      cell = ahead(cell, kSlant);
      ++length.diagonal;
      if (cell == goal_ || steps == reach_) return offer(cell, length, kSlant);
      jump<Vertical>(cell, length);
      jump<Horizontal>(cell, length);
    }
  }

  void offer(Cell cell, Length length, Heading heading) {
    JumpNode& node = scratch_.nodes.at(0, cell);
    if (node.before != 0 && (node.is_settled || node.length.value() <= length.value())) return;
    node = {length, origin_, static_cast<std::uint8_t>(heading), false};
    scratch_.queue.push({rank_of(with_rest(length, cell).value()), cell});
  }

  std::vector<Cell> trace() {
    std::vector<Cell> path{goal_};
    while (path.back() != query_.start) {
      walk(path, query_.planes.cell_at(scratch_.nodes.at(0, path.back()).before - 1));
    }
    std::reverse(path.begin(), path.end());
    return path;
  }

  const Query& query_;
  Stats& stats_;
  CutOffCheck check_;
  JumpScratch& scratch_;
  const LineScanner lines_;
  const Cell goal_;
  const int reach_;
  /// `JumpNode::before` for the jumps of the node being expanded.
  std::uint32_t origin_ = 0;
};

}  // namespace

Answer solve_by_jump_points(const Query& query, Workspace& workspace) {
  JumpSearch search(query, workspace);
  return on_active_isa(search);
}

}  // namespace gridroute::detail
