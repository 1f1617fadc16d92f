// Run limits without reversing, by tile relaxation that takes a whole straight run as one move.
//
// Every run ends in a quarter turn, so neither its length nor its direction need be remembered: a
// state is a cell and the axis of its next run. That is two values a cell, where the table would
// have four for each length of run. Tiles do not overlap here, as runs are handed across them.
#include <algorithm>
#include <stdexcept>

#include "planner/landmarks.hpp"
#include "search/kernels.hpp"
#include "search/reach.hpp"
#include "search/runs/strides.hpp"
#include "search/table/heuristic.hpp"
#include "search/tiles/tile_queue.hpp"
#include "search/tiles/tile_store.hpp"

namespace gridroute::detail {
namespace {

/// 0 is up and down. The squares of axis 1 are transposed.
using Axis = std::uint32_t;
constexpr Axis axis_of(Heading heading) { return heading / 2; }
constexpr std::uint16_t kNoRun = kNoValue<std::uint16_t>;

struct RunTile {
  std::array<Square, 2> values;
  std::array<Square, 2> prices;
};

class RunSearch {
 public:
  RunSearch(const Query& query, Workspace& workspace)
      : query_(query),
        rules_(query.rules),
        workspace_(workspace),
        arena_(workspace.scratch<Arena>()),
        heuristic_(query, workspace.budget, {.is_consistent = false}),
        landmarks_(query, heuristic_.to_finish(query.start, {})),
        check_(query, workspace, kTilePace),
        store_(query.grid, workspace.budget, 0, sizeof(std::uint16_t), 1),
        queue_(workspace.budget, slope_at(query.start).corner, heuristic_.rate(), 0) {
    arena_.clear();
    costs_.fill(1);
    if (landmarks_.is_strong()) queue_.sweep_at_once(landmarks_.rate());
    workspace.was_well_guided |= landmarks_.is_strong();
  }

  /// Returns false if 16 bits turn out to be too few.
  template <Isa isa>
  [[gnu::always_inline]] bool run() {
    if (!fits()) return false;
    leave_start();
    while (const auto turn = queue_.take()) {
      if (turn->second.bound >= best_) continue;
      visit<Lanes<std::uint16_t, isa>>(turn->first, turn->second.poses);
      workspace_.effort += 2 * kTileArea;
      if (!fits()) return false;
      if (best_ == kNoRun && check_.finds_no_route(kTileArea)) break;
    }
    return true;
  }

  Answer answer() {
    if (best_ == kNoRun) return std::nullopt;
    return Route{static_cast<double>(best_), query_.wants_path ? trace() : std::vector<Cell>{}};
  }

 private:
  [[nodiscard]] bool fits() const { return std::min(highest_, best_) + headroom_ < kNoRun; }

  /// Calls `visit(cell, cost)` at the end of each legal run, until it returns true. A run `towards`
  /// `from` ends there instead, and the cell is where it began.
  template <class Visit>
  bool any_run(Cell from, Heading heading, bool towards, Visit visit) const {
    double cost = 0;
    for (int steps = 1; steps <= rules_.max_run; ++steps) {
      const Cell next = ahead(from, heading);
      if (!query_.planes.is_open(next)) break;
      cost +=
          static_cast<double>(rules_.step_cost * query_.planes.byte_cost(towards ? from : next));
      if (steps >= rules_.min_run && visit(next, cost)) return true;
      from = next;
    }
    return false;
  }

  [[nodiscard]] double first_turn(Heading heading) const {
    const double turns = rules_.facing ? turns_between(heading_of(*rules_.facing), heading) : 0;
    return turns == 2 ? kNoValue<double> : rules_.turn_cost * turns;
  }

  Slope slope_at(Cell cell) {
    Slope slope = heuristic_.over_square(cell, 1, {}, 0);
    if (landmarks_) slope.corner = std::max(slope.corner, landmarks_.at(cell));
    return slope;
  }

  /// The least that a route may cost by way of one of the `ends` of runs along the axis that has
  /// become a value of the tile.
  [[nodiscard]] double bound_by_landmarks(std::uint32_t number, const Square& ends,
                                          Axis axis) const {
    const Cell corner = store_.corner_of(store_.layer_tile(number).tile);
    const Square& values = tile(number).values[axis ^ 1];
    double least = kInfinity;
    for (int along = 0; along < kTileSide; ++along) {
      const std::uint16_t* const line = &ends[std::size_t{kTileSide} * along];
      if (std::ranges::min(std::span<const std::uint16_t, kTileSide>(line, kTileSide)) == kNoRun)
        continue;
      for (int across = 0; across < kTileSide; ++across) {
        if (line[across] == kNoRun || line[across] != values[across * kTileSide + along]) continue;
        const Cell cell = moved(corner, axis == 0 ? Cell{along, across} : Cell{across, along});
        least = std::min(least, line[across] + landmarks_.at(cell));
      }
    }
    return least;
  }

  void leave_start() {
    for (Heading heading = 0; heading < 4; ++heading) {
      if (first_turn(heading) == kNoValue<double>) continue;
      any_run(query_.start, heading, false, [&](Cell cell, double cost) {
        const std::uint32_t number = open(store_.home_of(cell));
        const Axis axis = axis_of(heading) ^ 1;
        cost += first_turn(heading);
        tile(number).values[axis][place_of(cell, axis)] = static_cast<std::uint16_t>(cost);
        const Slope slope = slope_at(cell);
        queue_.wake(number, BitSet{1} << axis, cost, cost + slope.corner, slope.flight);
        return false;
      });
    }
  }

  static int place_of(Cell cell, Axis axis) {
    if (axis == 1) std::swap(cell.row, cell.col);
    return cell.row % kTileSide * kTileSide + cell.col % kTileSide;
  }
  [[nodiscard]] RunTile& tile(std::uint32_t number) const {
    return *store_.values<RunTile>(number);
  }
  double cost_at(Cell cell, Axis axis) {
    const std::uint32_t number = store_.find({store_.home_of(cell), {}});
    return number == kAbsent ? kNoRun : tile(number).values[axis][place_of(cell, axis)];
  }

  std::uint32_t open(Cell at) {
    if (const std::uint32_t number = store_.find({at, {}}); number != kAbsent) return number;
    RunTile& fresh = *arena_.take<RunTile>();
    for (Square& values : fresh.values) values.fill(kNoRun);
    read_tile_cells(query_, store_.corner_of(at), tile_cells_);
    std::array<std::uint16_t, kTileSide> open_rows;
    const Columns16 columns = tile_cells_.open.moved();
    std::memcpy(open_rows.data(), &columns, sizeof open_rows);
    if (const std::uint8_t* const costs = query_.planes.byte_costs()) {
      read_numbers(query_, costs, tile_cells_.corner, costs_.data(),
                   [](std::uint8_t cost) { return cost; });
    }
    const auto step = static_cast<std::uint16_t>(rules_.step_cost);
    for (int row = 0; row < kTileSide; ++row) {
      GRIDROUTE_UNROLL(1)
      for (int col = 0; col < kTileSide; ++col) {
        const std::uint16_t closed = (open_rows[col] & 1U << row) == 0 ? kNoRun : 0;
        fresh.prices[0][row * kTileSide + col] = closed | (step * costs_[row * kTileSide + col]);
      }
    }
    transpose<Lanes<std::uint16_t, Isa::portable>>(fresh.prices[0], fresh.prices[1]);
    queue_.add_layer_tile(0);
    workspace_.spend(2 * kTileArea);
    return store_.add({at, {}}, &fresh);
  }

  template <class L>
  [[gnu::always_inline]] void visit(std::uint32_t number, BitSet fresh) {
    const Strides<L> strides{static_cast<int>(rules_.min_run), static_cast<int>(rules_.max_run),
                             static_cast<std::uint16_t>(rules_.turn_cost)};
    const Cell at = store_.layer_tile(number).tile;
    RunTile& here = tile(number);
    alignas(32) Square ends;
    BitSet due = fresh;
    for (Axis axis = (fresh & 1) ^ 1; due != 0; axis ^= 1) {
      strides.within(here.values[axis], here.prices[axis], ends);
      due &= ~(BitSet{1} << axis);
      if (lowers<L>(here.values[axis ^ 1], ends)) due |= BitSet{2} >> axis;
      fresh |= due;
    }
    note_values<L>(at, here);

    for (Heading heading = 0; heading < 4; ++heading) {
      const Axis axis = axis_of(heading);
      const bool is_down = heading % 2 == 1;
      alignas(32) Square leaving;
      if ((fresh >> axis & 1) == 0 ||
          !strides.to_edge(here.values[axis], here.prices[axis], is_down, leaving))
        continue;
      std::array<std::uint16_t, kTileSide> crossing{};
      Cell next = ahead(at, heading);
      for (int gap = 0; gap < strides.most && store_.has_tile(next);
           gap += kTileSide, next = ahead(next, heading)) {
        const std::uint32_t there = open(next);
        strides.beyond(leaving, gap, tile(there).prices[axis], is_down, crossing, ends);
        Slope slope = heuristic_.over_square(store_.corner_of(next), kTileSide, {}, 0);
        if (axis == 0) std::swap(slope.per_row, slope.per_col);
        const std::uint16_t least = lower<L>(tile(there).values[axis ^ 1], ends, slope);
        if (least == kNoRun) continue;
        const double bound = std::max(least + slope.lowest(kTileSide),
                                      landmarks_ ? bound_by_landmarks(there, ends, axis) : 0);
        queue_.wake(there, BitSet{2} >> axis, least, bound, slope.flight);
      }
    }
  }

  /// Lowers `values` to the transposed `ends`, and returns whether that changed any.
  template <class L>
  [[gnu::always_inline]] static bool lowers(Square& values, const Square& ends) {
    alignas(32) Square offers;
    transpose<L>(ends, offers);
    typename L::Mask changed{};
    for (std::size_t i = 0; i < kTileArea; i += L::kWidth) {
      const auto now = L::least(L::load(&values[i]), L::load(&offers[i]));
      changed |= L::difference(now, L::load(&values[i]));
      L::store(&values[i], now);
    }
    return L::any(changed);
  }

  /// The same, but returns the least value plus slope that is lowered.
  template <class L>
  [[gnu::always_inline]] static std::uint16_t lower(Square& values, const Square& ends,
                                                    const Slope& slope) {
    alignas(32) Square offers;
    transpose<L>(ends, offers);
    static constexpr std::array<std::uint16_t, kTileSide> kCols{0, 1, 2,  3,  4,  5,  6,  7,
                                                                8, 9, 10, 11, 12, 13, 14, 15};
    // Negative slopes wrap round, and come right in the sum.
    const auto wrapped = [](double whole) GRIDROUTE_INLINE {
      return static_cast<std::uint16_t>(static_cast<int>(whole));
    };
    const auto per_row = L::spread(wrapped(slope.per_row));
    const auto never = L::all(kNoRun);
    auto least = never;
    for (int col = 0; col < kTileSide; col += L::kWidth) {
      auto rise = L::spread(wrapped(slope.corner - slope.lowest(kTileSide))) +
                  L::load(&kCols[col]) * L::spread(wrapped(slope.per_col));
      GRIDROUTE_UNROLL(16)
      for (int row = 0; row < kTileSide; ++row, rise += per_row) {
        const auto old = L::load(&values[row * kTileSide + col]);
        const auto now = L::least(old, L::load(&offers[row * kTileSide + col]));
        L::store(&values[row * kTileSide + col], now);
        least = L::least(least, L::plus(now, rise) | reinterpret_cast<typename L::Vec>(now == old));
      }
    }
    return L::least_lane(least);
  }

  template <class L>
  [[gnu::always_inline]] void note_values(Cell at, const RunTile& here) {
    // The complement of one more than a value is least for the highest, and greatest for none.
    auto least = L::all(kNoRun);
    for (const Square& values : here.values) {
      for (std::size_t i = 0; i < kTileArea; i += L::kWidth)
        least = L::least(least, ~(L::load(&values[i]) + 1));
    }
    highest_ = std::max<int>(highest_, kNoRun - L::least_lane(least));
    for_each_mark(query_, store_.corner_of(at), kTileSide, [&](Cell goal) {
      for (const Axis axis : {0U, 1U}) {
        if (here.values[axis][place_of(goal, axis)] >= best_) continue;
        best_ = here.values[axis][place_of(goal, axis)];
        end_ = {goal, axis};
      }
    });
  }

  std::vector<Cell> trace() {
    std::vector<Cell> path{end_.first};
    double left = best_;
    for (Axis axis = end_.second ^ 1; left > 0; axis ^= 1) {
      const auto follow = [&](Heading back) {
        return any_run(path.back(), back, true, [&](Cell from, double cost) {
          const bool is_first = from == query_.start && cost + first_turn(opposite(back)) == left;
          const double before = is_first ? 0 : cost_at(from, axis);
          if (!is_first && before + static_cast<double>(rules_.turn_cost) + cost != left)
            return false;
          while (path.back() != from) path.push_back(ahead(path.back(), back));
          left = before;
          return true;
        });
      };
      if (!follow(2 * axis) && !follow(2 * axis + 1)) throw std::logic_error("a run has no start");
    }
    std::reverse(path.begin(), path.end());
    return path;
  }

  const Query& query_;
  const Rules& rules_;
  Workspace& workspace_;
  Arena& arena_;
  Heuristic heuristic_;
  LandmarkBound landmarks_;
  CutOffCheck check_;
  TileStore store_;
  TileQueue queue_;
  TileCells tile_cells_{};
  std::array<std::uint8_t, kTileArea> costs_;
  /// For one more run, and a slope.
  const double headroom_ = static_cast<double>(rules_.turn_cost) +
                           2 * kTileSide * heuristic_.rate() +
                           static_cast<double>(rules_.max_run) *
                               static_cast<double>(rules_.step_cost) * query_.planes.dearest_cell();
  int highest_ = 0;
  int best_ = kNoRun;
  std::pair<Cell, Axis> end_;
};

}  // namespace

Answer solve_by_whole_runs(const Query& query, Workspace& workspace) {
  if (std::binary_search(query.goals.begin(), query.goals.end(), query.start))
    return Route{0, {query.start}};
  if (RunSearch search(query, workspace); on_active_isa(search)) return search.answer();
  workspace.stats.kernel = "whole runs, then tiles";
  return solve_by_tiles(query, workspace);
}

}  // namespace gridroute::detail
