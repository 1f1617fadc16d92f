// Run limits and turn costs, by A* that takes a whole straight run as one move.
//
// Every run ends in a quarter turn, so neither its length nor its direction need be remembered:
// a state is a cell and the axis along which it was reached.
#include <algorithm>

#include "search/bucket_queue.hpp"
#include "search/heading.hpp"
#include "search/kernels.hpp"
#include "search/paged_table.hpp"
#include "search/reach.hpp"

namespace gridroute::detail {
namespace {

using Axis = std::uint32_t;
constexpr Axis axis_of(Heading heading) { return heading / 2; }

/// A run without a limit pauses this often and waits its turn in the queue, so that a short query
/// does not cross an open map.
constexpr std::uint32_t kStepsBetweenPauses = 16;

/// A run that has reached a cell.
struct Run {
  std::uint32_t steps : 28;
  std::uint32_t heading : 2;
  /// It set out from the start, and not from another run's end.
  std::uint32_t is_first : 1;
  std::uint32_t is_paused : 1;
};

struct RunEntry {
  Cell cell;
  Run run;
};

/// For each axis, the complement of the least cost, so that an unreached state's zero is the worst.
using RunMerits = std::array<std::uint64_t, 2>;

struct RunScratch {
  explicit RunScratch(MemoryBudget& budget) : merits(budget), best_runs(budget), queue(budget) {}
  PagedTable<RunMerits, 8> merits;
  PagedTable<std::array<Run, 2>, 8> best_runs;
  BucketQueue<RunEntry> queue;
};

/// `Limited` says that runs have a greatest length, and perhaps a least.
template <bool Limited>
class RunSearch {
 public:
  RunSearch(const Query& query, Workspace& workspace)
      : query_(query),
        planes_(query.planes),
        stats_(workspace.stats),
        check_(query, workspace),
        scratch_(workspace.scratch<RunScratch>()),
        step_cost_(static_cast<std::uint64_t>(query.rules.step_cost)),
        turn_cost_(static_cast<std::uint64_t>(query.rules.turn_cost)),
        first_goal_(query.goals[0]),
        aim_(query.goals.size() == 1 && !planes_.has_free_cells() ? step_cost_ : 0) {
    for (const Cell goal : query.goals) goal_bits_ |= cell_bit(goal);
    scratch_.merits.reset(query.grid.rows(), query.grid.cols());
    if (query.wants_path) {
      scratch_.best_runs.reset(query.grid.rows(), query.grid.cols());
    }
    scratch_.queue.clear();
  }

  Answer search() {
    if (is_goal(query_.start)) return Found{0, {query_.start}};
    leave_start();
    while (!scratch_.queue.empty()) {
      const auto [cell, run] = scratch_.queue.pop();
      const std::uint64_t cost = scratch_.queue.last_key() - estimate(cell);
      if (~scratch_.merits.at(0, cell)[axis_of(run.heading)] != cost) continue;
      ++stats_.explored;
      if (check_.finds_no_route()) break;
      if (is_goal(cell)) {
        return Found{static_cast<double>(cost),
                     query_.wants_path ? trace(cell, run) : std::vector<Cell>{}};
      }
      if (run.is_paused != 0) resume(cell, cost, run);
      if (axis_of(run.heading) == axis_of(kUp)) {
        extend<kLeft>(cell, cost + turn_cost_);
        extend<kRight>(cell, cost + turn_cost_);
      } else {
        extend<kUp>(cell, cost + turn_cost_);
        extend<kDown>(cell, cost + turn_cost_);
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
    return aim_ * static_cast<std::uint64_t>(manhattan(cell, first_goal_));
  }

  void leave_start() {
    const auto& facing = query_.rules.facing;
    for (Heading heading = 0; heading < 4; ++heading) {
      const int eighths = facing ? eighths_between(heading_of(*facing), heading) : 0;
      if (eighths == 4 && query_.rules.no_reverse) continue;
      resume(query_.start, turn_cost_ * static_cast<std::uint64_t>(eighths / 2),
             {0, heading & 3, 1, 0});
    }
  }

  /// Offers each cell at which a run that has taken `steps` steps to `cell` could end.
  template <Heading Way>
  [[gnu::always_inline]] void extend(Cell cell, std::uint64_t cost, bool is_first = false,
                                     std::uint32_t steps = 0) {
    const std::uint32_t most =
        Limited ? static_cast<std::uint32_t>(query_.rules.max_run) : steps + kStepsBetweenPauses;
    const auto least = static_cast<std::uint32_t>(query_.rules.min_run);
    while (++steps <= most) {
      cell = ahead(cell, Way);
      if (!planes_.is_open(cell)) return;
      cost += step_cost_ * static_cast<std::uint64_t>(planes_.cost(cell));
      if (Limited && steps < least) continue;
      std::uint64_t& merit = scratch_.merits.at(0, cell)[axis_of(Way)];
      if (~cost <= merit) {
        // Without limits, the run that got here first does as well on every cell beyond.
        if constexpr (!Limited) return;
        continue;
      }
      merit = ~cost;
      const bool pauses = !Limited && steps == most;
      const Run run{steps, Way, is_first, pauses};
      if (query_.wants_path) scratch_.best_runs.at(0, cell)[axis_of(Way)] = run;
      // In the middle of a corridor there is nothing to decide.
      if (Limited || planes_.is_open(ahead(cell, Way ^ 2)) ||
          planes_.is_open(ahead(cell, Way ^ 3)) || pauses || is_goal(cell)) {
        scratch_.queue.push(cost + estimate(cell), {cell, run});
      }
    }
  }

  void resume(Cell cell, std::uint64_t cost, Run run) {
    if (run.heading == kUp) extend<kUp>(cell, cost, run.is_first, run.steps);
    if (run.heading == kDown) extend<kDown>(cell, cost, run.is_first, run.steps);
    if (run.heading == kLeft) extend<kLeft>(cell, cost, run.is_first, run.steps);
    if (run.heading == kRight) extend<kRight>(cell, cost, run.is_first, run.steps);
  }

  std::vector<Cell> trace(Cell last, Run run) {
    std::vector<Cell> path{last};
    for (;; run = scratch_.best_runs.at(0, path.back())[axis_of(run.heading) ^ 1]) {
      for (std::uint32_t i = 0; i < run.steps; ++i)
        path.push_back(behind(path.back(), run.heading));
      if (run.is_first != 0) break;
    }
    std::reverse(path.begin(), path.end());
    return path;
  }

  const Query& query_;
  const GridPlanes planes_;
  Stats& stats_;
  CutOffCheck check_;
  RunScratch& scratch_;
  const std::uint64_t step_cost_;
  const std::uint64_t turn_cost_;
  const Cell first_goal_;
  /// The least cost of a step, or 0 if the search cannot aim.
  const std::uint64_t aim_;
  Tile goal_bits_ = 0;
};

}  // namespace

Answer solve_by_whole_runs(const Query& query, Workspace& workspace) {
  return query.limits_runs() ? RunSearch<true>(query, workspace).search()
                             : RunSearch<false>(query, workspace).search();
}

}  // namespace gridroute::detail
