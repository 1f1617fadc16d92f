// The vector general kernel: tile relaxation over the rule table.
//
// Take the tile that was offered the most promising value, relax it until nothing changes, and
// offer the result to its neighbours and to its other layers. A tile may be visited again, but no
// single cell is ever branched on or queued. The search ends when no offer can beat the best
// ending.
#include <algorithm>

#include "core/costs.hpp"
#include "search/marks.hpp"
#include "search/reach.hpp"
#include "search/table/estimate.hpp"
#include "search/tiles/agenda.hpp"
#include "search/tiles/descent.hpp"

namespace gridroute::detail {
namespace {

template <class Lane>
class TileSearch {
 public:
  TileSearch(const Setting& setting, const Plan& plan, Program& program, Arena& arena)
      : setting_(setting),
        query_(setting.query),
        table_(setting.table),
        plan_(plan),
        program_(program),
        arena_(arena),
        estimate_(
            query_, budget(),
            {false, table_.jumps_raise_level() ? std::optional(table_.top_level()) : std::nullopt}),
        check_(query_, setting.workspace, kTilePace),
        board_(arena, program.poses(), scale_),
        atlas_(query_.grid, budget(), program.reach(), sizeof(Lane), scale_),
        agenda_(budget(), slope_over(plan.start, 1, first_layer()).corner,
                is_aimed_ ? estimate_.rate() * scale_ : 0, table_.top_level()),
        pickups_(budget()),
        max_key_(core::with_tolerance(plan.max_cost * scale_, query_.grid, query_.rules)) {
    plot_.has_costs = query_.has(Feature::cell_costs);
  }

  /// Nothing if the lanes are too narrow; `method` is then the next wider.
  std::optional<Findings> run(Method& method) {
    const auto widen = [&] {
      method = static_cast<Method>(static_cast<int>(method) + 1);
      return std::nullopt;
    };
    if (!fits(0)) return widen();
    leave_start();
    while (const auto turn = agenda_.take()) {
      const auto& [sheet, chore] = *turn;
      if (!is_wanted(chore.bound, atlas_.sheet(sheet).layer)) continue;
      const Level& level = program_.level(atlas_.sheet(sheet).layer.level);
      if (!fits(std::min<double>(board_.highest(), max_key_))) return widen();
      const std::uint32_t reached = visit(sheet, chore.poses, level);
      setting_.workspace.spend(reached);
      if (is_aimed_ && ends_.empty() && check_.finds_no_route(reached))
        return Findings{Vector<Leg>(budget())};
    }
    if (!fits(std::min<double>(board_.highest(), max_key_))) return widen();
    return is_aimed_ ? routes() : read_legs(setting_, plan_, program_, atlas_, cut_off_);
  }

 private:
  using Side = typename Board<Lane>::Side;

  struct Ending {
    TileState state;
    double value;
  };

  [[nodiscard]] Layer first_layer() const { return {0, plan_.mode.keys, plan_.mode.visited}; }

  [[nodiscard]] MemoryBudget& budget() const { return setting_.workspace.budget; }

  /// Whether values up to this are exact in a lane, after one more move and with the slope added.
  [[nodiscard]] bool fits(double value) const {
    constexpr double kMost =
        std::is_same_v<Lane, float> ? 0x1p24 : static_cast<double>(kNoValue<Lane>);
    const double slope = is_aimed_ ? 2 * kPlotSide * estimate_.rate() : 0;
    return value + scale_ * (2 * program_.dearest_move(dearest_cell_) + slope) < kMost;
  }

  /// The first ending above the layer's level.
  [[nodiscard]] auto ending_above(const Layer& layer) const {
    return std::partition_point(ends_.begin(), ends_.end(), [&](const Ending& end) {
      return end.state.layer.level <= layer.level;
    });
  }

  /// Whether a route through the layer that costs at least `key` could be of use.
  [[nodiscard]] bool is_wanted(double key, const Layer& layer) const {
    if (ends_.empty()) return key <= max_key_;
    if (plan_.purpose == Purpose::best_route && (key != max_key_ || !ranks_by_level_))
      return key < max_key_;
    const auto above = ending_above(layer);
    return above == ends_.begin() || key < std::prev(above)->value;
  }

  void leave_start() {
    const Layer layer = first_layer();
    for (const Transition& move : program_.first_moves()) {
      if (move.mode == kAbsent) continue;
      if (const auto price = table_.cost_on_map(move, plan_.start, layer.keys)) {
        arrive(moved(plan_.start, move.offset), layer, move, *price * scale_);
      }
    }
  }

  /// Offers one cell to its tile, in the layer of whatever is picked up there.
  void arrive(Cell cell, const Layer& before, const Transition& move, double value) {
    const Mode held = table_.collect({.visited = before.visited, .keys = before.keys}, cell,
                                     plan_.tracks_targets());
    if (held.keys != before.keys) check_.hasten();
    const Sheet sheet{atlas_.home_of(cell), {move.level, held.keys, held.visited}};
    const std::uint32_t pose = program_.pose_of(move.plane);
    const Slope slope = slope_over(cell, 1, sheet.layer);
    const double to_go = slope.corner;
    if (value >= kNoValue<Lane> || !admits(value + to_go, sheet.layer)) return;
    const std::uint32_t number = open(sheet, atlas_.find(sheet));
    Lane& kept = atlas_.values<Lane>(number)[atlas_.place_of(cell, pose, sheet.tile)];
    if (value >= kept) return;
    kept = static_cast<Lane>(value);
    agenda_.wake(number, BitSet{1} << pose, value, value + to_go, slope.flight);
  }

  Slope slope_over(Cell corner, int side, const Layer& layer) {
    if (!is_aimed_) return {};
    const Slope slope = estimate_.over_square(corner, side, layer.visited, layer.level);
    return {slope.corner * scale_, slope.per_row * scale_, slope.per_col * scale_, slope.flight};
  }

  /// Sets the board's slope for a layer of the tile on it. The result's `corner` is the lowest.
  Slope aim(const Layer& layer) {
    Slope slope = slope_over(corner_, kPlotSide, layer);
    board_.set_slope(slope.per_row, slope.per_col);
    slope.corner = slope.lowest(kPlotSide);
    return slope;
  }

  bool admits(double key, const Layer& layer) {
    cut_off_ = cut_off_ || key > max_key_;
    return is_wanted(key, layer);
  }

  std::uint32_t open(const Sheet& sheet, std::uint32_t number) {
    if (number != kAbsent) return number;
    const std::size_t size = program_.poses() * kPlotCells;
    Lane* const values = arena_.take<Lane>(size);
    std::fill_n(values, size, kNoValue<Lane>);
    agenda_.add_sheet(sheet.layer.level + std::popcount(sheet.layer.keys) +
                      std::popcount(sheet.layer.visited));
    return atlas_.add(sheet, values);
  }

  /// The values of the nearest lower level, if one is near.
  [[nodiscard]] const Lane* floor_of(Sheet sheet) {
    for (int tries = 0; tries < 4 && sheet.layer.level-- > 0; ++tries) {
      if (const Lane* const values = atlas_.values<Lane>(atlas_.find(sheet))) return values;
    }
    return nullptr;
  }

  /// Only the first few poses, as the processor soon runs ahead by itself.
  void prefetch(std::uint32_t number) const {
    if (number == kAbsent) return;
    const std::size_t bytes =
        std::min<std::size_t>(program_.poses() * kPlotCells * sizeof(Lane), 2048);
    for (std::size_t at = 0; at < bytes; at += 64)
      __builtin_prefetch(atlas_.values<char>(number) + at);
  }

  void prefetch_next_visit() const {
    const std::uint32_t next = agenda_.peek();
    prefetch(next);
    if (next == kAbsent || !plot_.has_costs) return;
    const Cell corner = atlas_.corner_of(atlas_.sheet(next).tile);
    for (int row = corner.row; row < std::min(corner.row + kPlotSide, query_.grid.rows()); ++row) {
      __builtin_prefetch(query_.planes.costs_from({row, corner.col}));
    }
  }

  /// Returns how many states it reaches for the first time.
  std::uint32_t visit(std::uint32_t number, BitSet poses, const Level& level) {
    const Sheet sheet = atlas_.sheet(number);
    Lane* const values = atlas_.values<Lane>(number);
    const Lane* const floor = floor_of(sheet);
    corner_ = atlas_.corner_of(sheet.tile);
    // The neighbours are found first, so that their values arrive while this tile is relaxed.
    const Heading headings = program_.is_slanted() ? 8 : 4;
    std::array<std::uint32_t, 8> beside;
    for (Heading heading = 0; heading < headings; ++heading) {
      const Cell tile = ahead(sheet.tile, heading);
      beside[heading] = atlas_.has_tile(tile) ? atlas_.find({tile, sheet.layer}) : kAbsent;
      if (heading == kLeft || heading == kRight) prefetch(beside[heading]);
    }
    read_plot(query_, corner_, plot_);
    set_pickups_apart(sheet);

    board_.load(values, floor);
    prefetch_next_visit();
    poses |= board_.relax(level.stages[0], plot_, poses);
    const std::uint32_t reached =
        board_.store(values, floor, floor == nullptr ? poses : all_poses_);
    if (floor != nullptr) board_.keep_below(Side::own, floor, all_poses_);
    if (is_aimed_) look_for_ends(sheet, poses);

    const Slope slope = aim(sheet.layer);
    for (Heading heading = 0; heading < headings; ++heading) {
      const Cell tile = ahead(sheet.tile, heading);
      if (!atlas_.has_tile(tile)) continue;
      hand_over(Side::own, atlas_.corner_of(kOffsets[heading]), {tile, sheet.layer},
                beside[heading], poses, slope);
    }
    for (const Stage& stage : std::span(level.stages).subspan(1)) {
      const Sheet onward{sheet.tile, {stage.level, sheet.layer.keys, sheet.layer.visited}};
      const BitSet offered = board_.advance(stage, plot_, poses);
      if (offered == 0) continue;
      if (const Lane* const lower = floor_of(onward))
        board_.keep_below(Side::onward, lower, offered);
      hand_over(Side::onward, {}, onward, atlas_.find(onward), offered, aim(onward.layer));
    }
    for (const Cell cell : pickups_) pick_up(cell, sheet, level);
    return reached;
  }

  void hand_over(Side side, Cell shift, const Sheet& sheet, std::uint32_t number, BitSet poses,
                 const Slope& slope) {
    const Lane least = board_.offer(side, shift, atlas_.values<Lane>(number), poses);
    if (poses == 0 || !admits(least + slope.corner, sheet.layer)) return;
    number = open(sheet, number);
    board_.give(side, shift, atlas_.values<Lane>(number), poses);
    // Only a dive cares how far the neighbour is from the end.
    const double flight =
        agenda_.dives() ? slope_over(moved(corner_, shift), kPlotSide, sheet.layer).flight : 0;
    agenda_.wake(number, poses, least, least + slope.corner, flight);
  }

  /// Opens the doors that the layer has keys to, and closes the cells that lead to another layer.
  void set_pickups_apart(const Sheet& sheet) {
    pickups_.clear();
    const auto bit = [&](Cell cell) {
      return static_cast<std::uint16_t>(1U << (cell.row - corner_.row));
    };
    const Mode held{.visited = sheet.layer.visited, .keys = sheet.layer.keys};
    const auto try_pickup = [&](Cell cell) {
      if (table_.collect(held, cell, plan_.tracks_targets()) == held) return;
      plot_.open[cell.col - corner_.col] &= ~bit(cell);
      plot_.wall[cell.col - corner_.col] &= ~bit(cell);
      pickups_.push_back(cell);
    };
    for_each_lock(query_, corner_, kPlotSide, [&](Cell cell, int lock) {
      if (!is_door_lock(lock)) return try_pickup(cell);
      if ((held.keys >> key_of_lock(lock) & 1U) != 0)
        plot_.open[cell.col - corner_.col] |= bit(cell);
    });
    for (const Cell target : query_.targets) {
      if (is_in_square(target, corner_, kPlotSide)) try_pickup(target);
    }
  }

  void pick_up(Cell cell, const Sheet& sheet, const Level& level) {
    for (const Edge& edge : level.leaving) {
      const Cell from{cell.row - edge.move->offset.row, cell.col - edge.move->offset.col};
      const Lane value = board_.value(edge.from, {from.row - corner_.row, from.col - corner_.col});
      if (value == kNoValue<Lane>) continue;
      if (const auto price = table_.cost_on_map(*edge.move, from, sheet.layer.keys)) {
        arrive(cell, sheet.layer, *edge.move, value + *price * scale_);
      }
    }
  }

  void look_for_ends(const Sheet& sheet, BitSet poses) {
    if (sheet.layer.visited != (std::uint64_t{1} << query_.targets.size()) - 1) return;
    for_each_mark(query_, corner_, kPlotSide, [&](Cell cell) {
      for (BitSet left = poses; left != 0; left &= left - 1) {
        const auto pose = static_cast<std::uint32_t>(std::countr_zero(left));
        const Lane value = board_.value(pose, {cell.row - corner_.row, cell.col - corner_.col});
        if (value == kNoValue<Lane> || !is_wanted(value, sheet.layer) ||
            !table_.may_end(program_.mode_of(pose), cell))
          continue;
        if (plan_.purpose == Purpose::best_route) {
          ends_.clear();
          max_key_ = value;
        }
        std::erase_if(ends_, [&](const Ending& end) {
          return end.state.layer.level >= sheet.layer.level && end.value >= value;
        });
        ends_.insert(ending_above(sheet.layer),
                     {{cell, sheet.layer, pose}, static_cast<double>(value)});
      }
    });
  }

  Findings routes() {
    Findings findings{Vector<Leg>(budget())};
    for (auto end = ends_.rbegin(); end != ends_.rend(); ++end) {
      findings.legs.push_back({kFinish, {}, end->value / scale_});
      if (plan_.wants_path)
        findings.paths.push_back(descend(setting_, plan_, program_, atlas_, end->state));
    }
    return findings;
  }

  const Setting& setting_;
  const Query& query_;
  RuleTable& table_;
  const Plan& plan_;
  Program& program_;
  Arena& arena_;
  const double scale_ = table_.scale();
  const double dearest_cell_ = query_.planes.dearest_cell();
  const bool is_aimed_ = plan_.purpose != Purpose::legs;
  /// Of two equally cheap routes, the one at the lower level is wanted.
  const bool ranks_by_level_ = plan_.wants_path && query_.has(Feature::break_budget);
  const BitSet all_poses_ = program_.poses() == 0 ? 0
                                                  : ~BitSet{0} >> (kMostBits - program_.poses());
  Estimate estimate_;
  CutOffCheck check_;
  Board<Lane> board_;
  Atlas atlas_;
  Agenda agenda_;
  /// The best ending so far or, for each budget, the best of each level; by level.
  Vector<Ending> ends_ = Vector<Ending>(budget());
  /// Of the tile on the board.
  Cell corner_{};
  Plot plot_{};
  Vector<Cell> pickups_;
  /// The cost of the one best ending, or else the plan's cap; scaled.
  double max_key_;
  bool cut_off_ = false;
};

}  // namespace

std::optional<Findings> search_by_tiles(const Setting& setting, const Plan& plan, Method& method) {
  const Query& query = setting.query;
  // A route of no moves has no pose.
  const bool ends_at_once = plan.purpose == Purpose::best_route && query.targets.empty() &&
                            setting.table.may_end(plan.mode, plan.start);
  if (ends_at_once) return Findings{Vector<Leg>(1, {}, setting.workspace.budget), {{plan.start}}};

  if (!core::costs_are_exact(query.grid, query.rules)) method = Method::real64;
  Arena& arena = setting.workspace.scratch<Arena>();
  arena.clear();
  try {
    Program program(setting.table, setting.workspace.budget, plan.mode);
    if (method == Method::whole16)
      return TileSearch<std::uint16_t>(setting, plan, program, arena).run(method);
    if (method == Method::real32)
      return TileSearch<float>(setting, plan, program, arena).run(method);
    return TileSearch<double>(setting, plan, program, arena).run(method);
  } catch (const TooIntricate&) {
    method = Method::aimed_states;
    return std::nullopt;
  }
}

}  // namespace gridroute::detail
