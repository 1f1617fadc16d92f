#include "planner/dead_ends.hpp"

#include <algorithm>
#include <bit>

#include "planner/learned.hpp"
#include "search/choice.hpp"
#include "search/heading.hpp"

namespace gridroute::detail {
namespace {

constexpr std::uint32_t kNoWayOut = UINT32_MAX;

/// Of a path of straight steps that never turns back; nothing if one of its cells is closed.
std::optional<double> cost_of(const std::vector<Cell>& path, const Query& query) {
  const GridPlanes& planes = query.planes;
  bool is_open = true;
  double ground = 0;
  std::int64_t turns = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    is_open &= planes.is_open(path[i]);
    ground += planes.cost(path[i]);
    if (i > 1) turns += int{path[i].row != path[i - 2].row} & int{path[i].col != path[i - 2].col};
  }
  if (!is_open) return std::nullopt;
  if (query.rules.average_costs) ground += (planes.cost(path[0]) - planes.cost(path.back())) / 2;
  return ground * static_cast<double>(query.rules.step_cost) +
         static_cast<double>(turns) * static_cast<double>(query.rules.turn_cost);
}

}  // namespace

DeadEnds::DeadEnds(const GridPlanes& planes, Workspace& workspace)
    : ways_out_(workspace.budget, planes.data().size(), Fill::none),
      loops_(planes.open(), planes.open() + planes.layout().size(), workspace.budget) {
  std::fill_n(ways_out_.data(), ways_out_.size(), kNoWayOut);
  GridPlanes left = planes;
  left.show_as_open(loops_.data());
  std::uint32_t taken = 0;
  planes.for_each(Bits::open, planes.data().box(), [&](Cell cell) {
    workspace.pass_time(1);
    while (left.is_open(cell)) {
      unsigned ways = 0;
      for (Heading way = 0; way < 4; ++way) ways |= unsigned{left.is_open(ahead(cell, way))} << way;
      if (!std::has_single_bit(ways)) return;
      const Heading way = std::countr_zero(ways);
      ways_out_[planes.offset(cell)] = 4 * taken++ + way;
      loops_[planes.layout().index(cell)] &= ~cell_bit(cell);
      cell = ahead(cell, way);
    }
  });
  std::size_t on_loops = 0;
  for (const Bitboard cells : loops_) on_loops += std::popcount(cells);
  are_nearly_all_ = 8 * on_loops < taken;
  workspace.effort += 2 * planes.data().size();
}

bool DeadEnds::knows(const GridPlanes& planes, const Box& places) const {
  bool knows_all = true;
  planes.for_each(Bits::open, places, [&](Cell cell) {
    knows_all &= ways_out_[planes.offset(cell)] != kNoWayOut ||
                 (loops_[planes.layout().index(cell)] & cell_bit(cell)) != 0;
  });
  return knows_all;
}

Answer DeadEnds::solve(const Query& query, Workspace& workspace) const {
  // Of the two ends, the one that was taken first cannot lie on the way out from the other.
  std::array<std::vector<Cell>, 2> ways{{{query.start}, {query.goals[0]}}};
  const auto way_out = [&](Cell cell) { return ways_out_[query.planes.offset(cell)]; };
  const auto walk = [&](std::vector<Cell>& cells, std::uint32_t until) {
    Cell cell = cells.back();
    std::uint32_t out = way_out(cell);
    for (; out < until; out = way_out(cell)) cells.push_back(cell = ahead(cell, out % 4));
    return out;
  };
  for (std::uint32_t out = way_out(query.goals[0]), side = 0, other = ~out; out != other;
       side ^= 1) {
    other = std::exchange(out, walk(ways[side], out));
  }
  const std::size_t length = ways[0].size() + ways[1].size();
  workspace.count(length);
  if (ways[0].back() == ways[1].back()) {
    ways[0].insert(ways[0].end(), ways[1].rbegin() + 1, ways[1].rend());
    const std::optional<double> cost = cost_of(ways[0], query);
    return cost ? Answer({*cost, std::move(ways[0])}) : std::nullopt;
  }

  Query rest = query;
  Vector<Bitboard> useful(workspace.budget);
  // A short query must not pay for a copy of the map.
  if (64 * (length + manhattan(query.start, query.goals[0])) >= loops_.size()) {
    useful.assign(loops_.begin(), loops_.end());
    for (const std::vector<Cell>& cells : ways) {
      for (const Cell cell : cells) useful[query.planes.layout().index(cell)] |= cell_bit(cell);
    }
    for (std::size_t i = 0; i < useful.size(); ++i) useful[i] &= query.planes.open()[i];
    rest.planes.show_as_open(useful.data());
  }
  return solve_otherwise(rest, workspace, solve_by_dead_ends);
}

Answer solve_by_dead_ends(const Query& query, Workspace& workspace) {
  const bool is_known = query.learned != nullptr && query.learned->dead_ends;
  if (is_known && query.planes.data().doors == 0)
    return query.learned->dead_ends->solve(query, workspace);
  return DeadEnds(query.planes, workspace).solve(query, workspace);
}

}  // namespace gridroute::detail
