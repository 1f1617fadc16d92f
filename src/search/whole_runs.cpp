// Run limits and turn costs, by A* that takes a whole straight run as one move.
//
// Every run ends in a quarter turn, so neither its length nor its direction need be remembered:
// a state is a cell and the axis along which it was reached.
#include <algorithm>

#include "search/bucket_queue.hpp"
#include "search/heading.hpp"
#include "search/kernels.hpp"
#include "search/paged_table.hpp"

namespace gridroute::detail {
namespace {

using Axis = std::uint32_t;
constexpr Axis axis_of(Heading heading) { return heading / 2; }

struct RunEntry {
  Cell cell;
  Axis axis;
};

/// For each axis, the complement of the least cost, so that an unreached state's zero is the worst.
using RunMerits = std::array<std::uint64_t, 2>;

/// The run that gave a state its cost.
struct RunOrigin {
  std::uint32_t steps : 30;
  std::uint32_t heading : 2;
};

struct RunScratch {
  explicit RunScratch(MemoryBudget& budget) : merits(budget), origins(budget), queue(budget) {}
  PagedTable<RunMerits> merits;
  PagedTable<std::array<RunOrigin, 2>> origins;
  BucketQueue<RunEntry> queue;
};

class RunSearch {
 public:
  RunSearch(const Query& query, Workspace& workspace)
      : query_(query),
        planes_(query.planes),
        stats_(workspace.stats),
        scratch_(workspace.scratch<RunScratch>()),
        step_cost_(static_cast<std::uint64_t>(query.rules.step_cost)),
        turn_cost_(static_cast<std::uint64_t>(query.rules.turn_cost)),
        aim_(query.goals.size() == 1 && !planes_.has_free_cells() ? step_cost_ : 0) {
    for (const Cell goal : query.goals) goal_bits_ |= cell_bit(goal);
    scratch_.merits.reset(query.grid.rows(), query.grid.cols());
    scratch_.merits.ensure_planes(1);
    if (query.wants_path) {
      scratch_.origins.reset(query.grid.rows(), query.grid.cols());
      scratch_.origins.ensure_planes(1);
    }
    scratch_.queue.clear();
  }

  Answer run() {
    if (is_goal(query_.start)) return Found{0, {query_.start}};
    leave_start<kUp>();
    leave_start<kDown>();
    leave_start<kLeft>();
    leave_start<kRight>();
    while (!scratch_.queue.empty()) {
      const RunEntry entry = scratch_.queue.pop();
      const std::uint64_t cost = scratch_.queue.last_key() - estimate(entry.cell);
      if (~scratch_.merits.at(0, entry.cell)[entry.axis] != cost) continue;
      ++stats_.explored;
      if (is_goal(entry.cell)) {
        return Found{static_cast<double>(cost),
                     query_.wants_path ? trace(entry) : std::vector<Cell>{}};
      }
      if (entry.axis == axis_of(kUp)) {
        run_from<kLeft>(entry.cell, cost + turn_cost_, false);
        run_from<kRight>(entry.cell, cost + turn_cost_, false);
      } else {
        run_from<kUp>(entry.cell, cost + turn_cost_, false);
        run_from<kDown>(entry.cell, cost + turn_cost_, false);
      }
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool is_goal(Cell cell) const {
    return (goal_bits_ & cell_bit(cell)) != 0 &&
           std::binary_search(query_.goals.begin(), query_.goals.end(), cell);
  }

  [[nodiscard]] std::uint64_t estimate(Cell cell) const {
    return aim_ * static_cast<std::uint64_t>(manhattan(cell, query_.goals[0]));
  }

  template <Heading Way>
  void leave_start() {
    const auto& facing = query_.rules.facing;
    const int eighths = facing ? eighths_between(heading_of(*facing), Way) : 0;
    if (eighths == 4 && query_.rules.no_reverse) return;
    run_from<Way>(query_.start, turn_cost_ * static_cast<std::uint64_t>(eighths / 2), true);
  }

  template <Heading Way>
  void run_from(Cell cell, std::uint64_t cost, bool is_first) {
    constexpr Axis kAxis = axis_of(Way);
    const std::int64_t min_run = query_.rules.min_run;
    const std::int64_t max_run = query_.rules.max_run;
    for (std::uint32_t steps = 1; steps <= max_run; ++steps) {
      cell = ahead(cell, Way);
      if (!planes_.is_open(cell)) return;
      cost += step_cost_ * static_cast<std::uint64_t>(planes_.cost(cell));
      if (steps < min_run) continue;
      std::uint64_t& merit = scratch_.merits.at(0, cell)[kAxis];
      if (~cost <= merit) {
        // Without limits, the run that got here first has done as well on every cell beyond.
        if (max_run == kUnlimited && !is_first) return;
        continue;
      }
      merit = ~cost;
      if (query_.wants_path) {
        scratch_.origins.at(0, cell)[kAxis] = {is_first ? 0 : steps, Way};
      }
      if (planes_.is_open(ahead(cell, Way ^ 2)) || planes_.is_open(ahead(cell, Way ^ 3)) ||
          is_goal(cell)) {
        scratch_.queue.push(cost + estimate(cell), {cell, kAxis});
      }
    }
  }

  std::vector<Cell> trace(const RunEntry& last) {
    std::vector<Cell> path{last.cell};
    for (Axis axis = last.axis;; axis ^= 1) {
      const RunOrigin origin = scratch_.origins.at(0, path.back())[axis];
      // The first run is noted with no steps: it leads back to the start.
      const bool is_first = origin.steps == 0;
      const int steps = is_first ? manhattan(path.back(), query_.start) : static_cast<int>(origin.steps);
      for (int i = 0; i < steps; ++i) path.push_back(behind(path.back(), origin.heading));
      if (is_first) break;
    }
    std::reverse(path.begin(), path.end());
    return path;
  }

  const Query& query_;
  const GridPlanes planes_;
  Stats& stats_;
  RunScratch& scratch_;
  const std::uint64_t step_cost_;
  const std::uint64_t turn_cost_;
  /// The least cost of a step, or 0 if the search cannot aim.
  const std::uint64_t aim_;
  Tile goal_bits_ = 0;
};

}  // namespace

Answer solve_by_whole_runs(const Query& query, Workspace& workspace) {
  return RunSearch(query, workspace).run();
}

}  // namespace gridroute::detail
