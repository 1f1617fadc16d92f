// The vector general kernel: tile relaxation over the rule table.
//
// Take the tile that was offered the most promising value, relax it until nothing changes, and
// offer the result to its neighbours and to its other layers. A tile may be visited again, but no
// single cell is ever branched on or queued. The search ends when no offer can beat the best
// ending.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/costs.hpp"
#include "planner/landmarks.hpp"
#include "search/choice.hpp"
#include "search/marks.hpp"
#include "search/reach.hpp"
#include "search/table/heuristic.hpp"
#include "search/table/hubs.hpp"
#include "search/tiles/layer_tiles.hpp"

namespace gridroute::detail {

template <class Lane>
class TileSearch {
 public:
  TileSearch(const Context& context, const Task& task, LayerTiles& layer_tiles, Arena& arena,
             Arena& bench)
      : context_(context),
        query_(context.query),
        table_(context.table),
        task_(task),
        layer_tiles_(layer_tiles),
        arena_(arena),
        heuristic_(
            query_, budget(),
            {false, table_.jumps_raise_level() ? std::optional(table_.top_level()) : std::nullopt,
             has_heuristic_}),
        landmarks_(query_, has_heuristic_ ? heuristic_.to_finish(query_.start, {}) : kInfinity),
        check_(query_, context.workspace, kTilePace),
        relaxer_(query_, bench, program_.poses(), scale_, cell_rules_.closing_margin()),
        queue_(budget(), least_bound(), heuristic_.rate() * scale_, table_.top_level()),
        pickups_(budget()),
        max_key_(core::with_tolerance(task.max_cost * scale_, query_.grid, query_.rules)) {
    if (query_.has(Feature::portals)) hubs_.emplace(query_, cell_rules_, budget());
    if (landmarks_.is_strong() && program_.poses() > 1)
      queue_.sweep_at_once(scale_ * landmarks_.rate());
    context.workspace.was_well_guided |= landmarks_.is_strong();
  }

  /// For a field whose values are too high on some tiles: `run` then goes on from these.
  void reopen(std::span<const std::uint32_t> numbers, Vector<TileQueue::Chore>& chores) {
    queue_.swap_chores(chores);
    while (queue_.size() < store_.size())
      queue_.add_layer_tile(depth_of(store_.layer_tile(queue_.size()).layer));
    for (const std::uint32_t number : numbers) {
      const Lane* const values = store_.values<Lane>(number);
      const Lane least = *std::min_element(values, values + program_.poses() * kTileArea);
      if (least != kNoValue<Lane>) queue_.wake(number, all_poses_, least, least, 0);
    }
  }
  void give_back(Vector<TileQueue::Chore>& chores) { queue_.swap_chores(chores); }

  /// Returns false if it has only paused, once, because it has grown large enough for a TileTeam.
  bool run(std::span<const Cell> starts) {
    if (!fits(0)) return true;
    for (const Cell start : starts) leave(start);
    while (const auto turn = queue_.take()) {
      const std::uint32_t reached = take_turn(turn->first, turn->second);
      context_.workspace.spend(reached);
      if (is_too_narrow_ || (has_heuristic_ && ends_.empty() && check_.finds_no_route(reached)))
        break;
      if (visits_ >= visits_alone_ && ends_.empty() && !keeps_ties_) return !(keeps_ties_ = true);
    }
    return true;
  }

  /// Nothing if the lanes have turned out to be too narrow.
  std::optional<Findings> findings() {
    context_.workspace.effort += visits_ * kTileArea * program_.poses() * sizeof(Lane) / 2;
    // Values that were later lowered depend on the order of the visits, and so must not decide.
    if (keeps_ties_ && !fits(std::min(highest(), max_key_))) recount_highest();
    if (is_too_narrow_ || !fits(std::min(highest(), max_key_))) return std::nullopt;
    if (task_.purpose == Purpose::legs) return read_legs(layer_tiles_, cut_off_);
    return routes();
  }

 private:
  template <class>
  friend class TileTeam;
  using Side = typename Relaxer<Lane>::Side;

  struct Ending {
    TileState state;
    double value;
  };

  /// Returns how many states it reaches for the first time.
  [[gnu::noinline, gnu::flatten]] std::uint32_t take_turn(std::uint32_t number,
                                                          const TileQueue::Chore& chore) {
    if (!is_wanted(chore.bound, store_.layer_tile(number).layer)) return 0;
    const Level& level = program_.level(store_.layer_tile(number).layer.level);
    if (is_too_narrow_ |= !fits(0); is_too_narrow_) return 0;
    ++visits_;
    if (layer_tiles_.visited) layer_tiles_.visited->push_back(store_.layer_tile(number).tile);
    return visit(number, chore.poses, level);
  }

  [[nodiscard]] double highest() const { return relaxer_.highest(); }
  void recount_highest() {
    Lane most = 0;
    for (std::uint32_t number = 0; number < store_.size(); ++number) {
      for (const Lane value : std::span(store_.values<Lane>(number), program_.poses() * kTileArea))
        most = std::max(most, value == kNoValue<Lane> ? Lane{0} : value);
    }
    relaxer_.highest() = most;
  }

  double least_bound() {
    double least = has_heuristic_ ? kInfinity : 0;
    for (const Cell start : has_heuristic_ ? task_.starts : std::span<const Cell>()) {
      least =
          std::min(least, slope_over(start, 1, {0, task_.first_bag(cell_rules_, start)}).corner);
    }
    return least;
  }

  /// The most that a wait for a cell, and a toll, can add to a value.
  [[nodiscard]] double most_besides_prices() const {
    const GridData& data = query_.planes.data();
    return (query_.has(Feature::times) ? data.last_opening : 0) +
           (query_.has(Feature::portals)
                ? std::max(cell_rules_.group_toll(),
                           data.portals.dearest_link * query_.custom_weight)
                : 0);
  }

  [[nodiscard]] MemoryBudget& budget() const { return context_.workspace.budget; }

  /// Whether values up to this are exact in a lane, after one more move and with the slope added.
  [[nodiscard]] bool fits(double value) const {
    constexpr double kMost = kNoValue<Lane>;
    const double slope = 2 * kTileSide * heuristic_.rate();
    return value + scale_ * (2 * program_.dearest_move(dearest_ground_) + slope + besides_prices_) <
               kMost &&
           dearest_ground_ < kMost;
  }

  /// The first ending above the layer's level.
  [[nodiscard]] auto ending_above(const Layer& layer) const {
    return std::partition_point(ends_.begin(), ends_.end(), [&](const Ending& end) {
      return end.state.layer.level <= layer.level;
    });
  }

  /// Whether a route through the layer that costs at least `key` could be of use.
  [[nodiscard]] bool is_wanted(double key, const Layer& layer) const {
    if (ends_.empty() || keeps_ties_) return key <= max_key_;
    if (task_.purpose == Purpose::best_route && (key != max_key_ || !ranks_by_level_))
      return key < max_key_;
    const auto above = ending_above(layer);
    return above == ends_.begin() || key < std::prev(above)->value;
  }

  void leave(Cell start) {
    const Bag bag = task_.first_bag(cell_rules_, start);
    for (const Transition* move : program_.first_moves()) take({move, start, bag, 0});
    flush_portals();
  }

  /// One move from one cell, or all its jumps by portal.
  [[gnu::noinline]] void take(const Traveller& traveller) {
    if (traveller.move->kind != MoveKind::portal) {
      arrive(traveller, cell_rules_.landing(*traveller.move, traveller.cell));
    } else if (hubs_ && query_.planes.has(Bits::portal, traveller.cell)) {
      hubs_->offer(traveller,
                   [&](const Traveller& who, Cell to, double toll) { arrive(who, to, toll); });
    }
  }
  [[gnu::noinline]] void flush_portals() {
    if (hubs_)
      hubs_->flush([&](const Traveller& who, Cell to, double toll) { arrive(who, to, toll); });
  }

  /// Offers one cell to its tile, in the layer of whatever is picked up there.
  void arrive(const Traveller& from, Cell cell, double toll = 0) {
    const Transition& move = *from.move;
    double value =
        scale_ * cell_rules_.arrival(from.cell, cell, from.cost,
                                     cell_rules_.price(move, from.cell, cell, from.bag) + toll);
    // Octile steps come to a little more than they count.
    if (std::is_integral_v<Lane>) value = std::floor(value + 0.25);
    if (value >= kNoValue<Lane>) return;
    const LayerTile layer_tile{store_.home_of(cell),
                               {move.level, cell_rules_.collect(from.bag, cell)}};
    if (layer_tile.layer.bag.keys != from.bag.keys) check_.hasten();
    const std::uint32_t pose = program_.pose_of(move.plane);
    const Slope slope = slope_over(cell, 1, layer_tile.layer);
    const double to_go = slope.corner;
    if (!admits(value + to_go, layer_tile.layer)) return;
    const std::uint32_t number = open(layer_tile, store_.find(layer_tile));
    Lane& kept = store_.values<Lane>(number)[store_.place_of(cell, pose, layer_tile.tile)];
    if (value >= kept) return;
    kept = static_cast<Lane>(value);
    if (cell_rules_.is_dead_end(layer_tile.layer.bag)) return;
    queue_.wake(number, BitSet{1} << pose, value, value + to_go, slope.flight);
  }

  Slope slope_over(Cell corner, int side, const Layer& layer) {
    if (!has_heuristic_ || (side > 1 && needs_no_slope_)) return {};
    Slope slope = heuristic_.over_square(corner, side, layer.bag, layer.level);
    if (side == 1 && landmarks_) slope.corner = std::max(slope.corner, landmarks_.at(corner));
    return {slope.corner * scale_, slope.per_row * scale_, slope.per_col * scale_, slope.flight};
  }

  /// Sets the relaxer's slope for a layer of the tile on it. The result's `corner` is the lowest.
  Slope slope_of(const Layer& layer) {
    Slope slope = slope_over(corner_, kTileSide, layer);
    relaxer_.set_slope(slope.per_row, slope.per_col);
    slope.corner = slope.lowest(kTileSide);
    return slope;
  }

  bool admits(double key, const Layer& layer) {
    cut_off_ = cut_off_ || key > max_key_;
    return is_wanted(key, layer);
  }

  static std::uint64_t depth_of(const Layer& layer) {
    const auto& [keys, visited, waypoints] = layer.bag;
    return std::uint64_t{layer.level} + waypoints + std::popcount(keys) + std::popcount(visited);
  }

  std::uint32_t open(const LayerTile& layer_tile, std::uint32_t number) {
    if (number != kAbsent) return number;
    const std::size_t size = program_.poses() * kTileArea;
    Lane* const values = arena_.take<Lane>(size);
    std::fill_n(values, size, kNoValue<Lane>);
    queue_.add_layer_tile(depth_of(layer_tile.layer));
    return store_.add(layer_tile, values);
  }

  /// The values of the nearest lower level, if one is near.
  [[nodiscard]] const Lane* floor_of(LayerTile layer_tile) {
    for (int tries = 0; tries < 4 && layer_tile.layer.level-- > 0; ++tries) {
      if (const Lane* const values = store_.values<Lane>(store_.find(layer_tile))) return values;
    }
    return nullptr;
  }

  /// Only the first few poses, as the processor soon runs ahead by itself.
  void prefetch(std::uint32_t number) const {
    if (number == kAbsent) return;
    const std::size_t bytes =
        std::min<std::size_t>(program_.poses() * kTileArea * sizeof(Lane), 2048);
    for (std::size_t at = 0; at < bytes; at += 64)
      __builtin_prefetch(store_.values<char>(number) + at);
  }

  void prefetch_next_visit() const {
    const std::uint32_t next = queue_.peek();
    prefetch(next);
    if (next == kAbsent || !query_.has(Feature::cell_costs)) return;
    const Cell corner = store_.corner_of(store_.layer_tile(next).tile);
    const auto fetch = [&](const auto* costs) {
      for (int row = corner.row; row < std::min(corner.row + kTileSide, query_.grid.rows());
           ++row) {
        for (std::size_t col = 0; col <= (sizeof *costs == 1 ? 0 : kTileSide);
             col += kCacheLine / sizeof *costs)
          __builtin_prefetch(costs + query_.planes.offset({row, corner.col}) + col);
      }
    };
    query_.planes.wide_costs() ? query_.planes.wide_costs().with_numbers(fetch)
                               : fetch(query_.planes.byte_costs());
  }

  std::uint32_t visit(std::uint32_t number, BitSet poses, const Level& level) {
    const LayerTile layer_tile = store_.layer_tile(number);
    Lane* const values = store_.values<Lane>(number);
    const Lane* const floor = floor_of(layer_tile);
    corner_ = store_.corner_of(layer_tile.tile);
    // The neighbours are found first, so that their values arrive while this tile is relaxed.
    const Heading headings = program_.is_slanted() ? 8 : 4;
    std::array<std::uint32_t, 8> beside;
    for (Heading heading = 0; heading < headings; ++heading) {
      const Cell tile = ahead(layer_tile.tile, heading);
      beside[heading] = store_.has_tile(tile) ? store_.find({tile, layer_tile.layer}) : kAbsent;
      if (heading == kLeft || heading == kRight) prefetch(beside[heading]);
    }

    read_tile_cells(query_, corner_, tile_cells_);
    if (query_.classing_rule != nullptr) read_classes(query_, cell_rules_, tile_cells_);
    set_pickups_apart(layer_tile);

    relaxer_.load(values, floor);
    relaxer_.lay(tile_cells_);
    if (landmarks_) prefetch_landmarks(values);
    prefetch_next_visit();
    poses |= relaxer_.relax(level.stages[0], poses);
    const std::uint32_t reached =
        relaxer_.store(values, floor, floor == nullptr ? poses : all_poses_);
    if (floor != nullptr) relaxer_.keep_below(Side::own, floor, all_poses_);
    if (has_heuristic_) look_for_ends(layer_tile, poses);

    const Slope slope = slope_of(layer_tile.layer);
    for (Heading heading = 0; heading < headings; ++heading) {
      const Cell tile = ahead(layer_tile.tile, heading);
      if (!store_.has_tile(tile)) continue;
      hand_over(Side::own, store_.corner_of(kOffsets[heading]), {tile, layer_tile.layer},
                beside[heading], poses, slope);
    }
    for (const Stage& stage : std::span(level.stages).subspan(1)) {
      const LayerTile onward{layer_tile.tile, {stage.level, layer_tile.layer.bag}};
      const BitSet offered = relaxer_.advance(stage, poses);
      if (offered == 0) continue;
      if (const Lane* const lower = floor_of(onward))
        relaxer_.keep_below(Side::onward, lower, offered);
      hand_over(Side::onward, {}, onward, store_.find(onward), offered, slope_of(onward.layer));
    }
    for (const Cell cell : pickups_) {
      for (const Edge& edge : level.leaving)
        take_from_relaxer(edge, back_from(cell, edge.move->offset), layer_tile);
    }
    if (query_.has(Feature::wrapping)) cross_edges(layer_tile, level, poses);
    if (hubs_) {
      query_.planes.for_each(Bits::portal, square_at(corner_, kTileSide), [&](Cell cell) {
        for (const Edge& edge : level.by_portal) {
          if ((poses >> edge.from & 1) != 0) take_from_relaxer(edge, cell, layer_tile);
        }
      });
      flush_portals();
    }
    return reached;
  }

  /// No tile holds both ends of a move that wraps, so those are taken one at a time.
  [[gnu::noinline]] void cross_edges(const LayerTile& layer_tile, const Level& level,
                                     BitSet poses) {
    for_each_on_edges(cell_rules_.lattice(), square_at(corner_, kTileSide), program_.reach(),
                      [&](Cell cell) {
                        for (const Edge& edge : level.leaving) {
                          if ((poses >> edge.from & 1) != 0 &&
                              !query_.grid.contains(moved(cell, edge.move->offset)))
                            take_from_relaxer(edge, cell, layer_tile);
                        }
                      });
  }

  void hand_over(Side side, Cell shift, const LayerTile& layer_tile, std::uint32_t number,
                 BitSet poses, const Slope& slope) {
    const Lane least = relaxer_.offer(side, shift, store_.values<Lane>(number), poses);
    if (poses == 0) return;
    double bound = least + slope.corner;
    if (landmarks_ && side == Side::own)
      bound = std::max(bound, bound_by_landmarks(shift, number, poses));
    if (!admits(bound, layer_tile.layer)) return;
    number = open(layer_tile, number);
    relaxer_.give(side, shift, store_.values<Lane>(number), poses);
    // Only a dive cares how far the neighbour is from the end.
    const double flight =
        queue_.dives() ? slope_over(moved(corner_, shift), kTileSide, layer_tile.layer).flight : 0;
    queue_.wake(number, poses, least, bound, flight);
  }

  /// The least that a route may cost by way of a cell whose value in that neighbour would be
  /// lowered.
  double bound_by_landmarks(Cell shift, std::uint32_t number, BitSet poses) {
    // Without long moves, two tiles share one line of cells, or else a corner of it.
    const Cell first{std::max(shift.row, 0), std::max(shift.col, 0)};
    const Cell step = shift.row == 0 ? Cell{1, 0} : Cell{0, 1};
    const Cell on_map = moved(corner_, first);
    const double unit = landmarks_.unit() * scale_;
    const Lane* const theirs = store_.values<Lane>(number);
    const int there = (first.row - shift.row) * kTileSide + first.col - shift.col;
    const auto offered = [&](int pose, int along) GRIDROUTE_INLINE {
      const Lane value =
          relaxer_.value(pose, {first.row + along * step.row, first.col + along * step.col});
      const Lane old =
          theirs == nullptr
              ? kNoValue<Lane>
              : theirs[pose * kTileArea + there + along * (step.row * kTileSide + step.col)];
      return value < old ? value : kNoValue<Lane>;
    };
    if (shift.row != 0 && shift.col != 0) {
      Lane least = kNoValue<Lane>;
      for (; poses != 0; poses &= poses - 1)
        least = std::min(least, offered(std::countr_zero(poses), 0));
      return least + unit * landmarks_.units_at(on_map);
    }
    // Each cell's landmarks are likely to miss the cache, so only those that matter are read.
    std::array<Lane, kTileSide> values;
    values.fill(kNoValue<Lane>);
    for (; poses != 0; poses &= poses - 1) {
      for (int along = 0; along < kTileSide; ++along)
        values[along] = std::min(values[along], offered(std::countr_zero(poses), along));
    }
    unsigned lowered = 0;
    for (int along = 0; along < kTileSide; ++along)
      lowered |= unsigned{values[along] != kNoValue<Lane>} << along;
    if (lowered == 0) return kInfinity;
    const std::array<std::uint16_t, kTileSide> units = landmarks_.units_along(
        on_map, step, std::countr_zero(lowered), static_cast<int>(std::bit_width(lowered)) - 1);
    std::array<double, kTileSide> bounds;
    for (int along = 0; along < kTileSide; ++along) {
      constexpr std::array kUnlessOffered{kInfinity, 0.0};
      bounds[along] = values[along] + unit * units[along] + kUnlessOffered[lowered >> along & 1];
    }
    for (int half = kTileSide / 2; half > 0; half /= 2) {
      for (int along = 0; along < half; ++along)
        bounds[along] = std::min(bounds[along], bounds[along + half]);
    }
    return bounds[0];
  }

  /// Of the sides that have had no offer themselves, and so are likely to make one.
  void prefetch_landmarks(const Lane* values) const {
    const auto [low, high] = square_at(corner_, kTileSide).grown(0, query_.planes.data().box());
    const auto is_fresh = [&](Cell middle) {
      return values[middle.row * kTileSide + middle.col] == kNoValue<Lane>;
    };
    constexpr int kHalf = kTileSide / 2;
    for (const int col : {low.col, high.col}) {
      if (!is_fresh({kHalf, col - low.col})) continue;
      for (int row = low.row; row <= high.row; ++row) landmarks_.prefetch({row, col});
    }
    for (const int row : {low.row, high.row}) {
      if (!is_fresh({row - low.row, kHalf})) continue;
      for (int col = low.col; col <= high.col; col += 2) landmarks_.prefetch({row, col});
    }
  }

  /// Opens the doors that the layer has keys to, and closes the cells that lead to another layer.
  void set_pickups_apart(const LayerTile& layer_tile) {
    for (; !pickups_.empty(); pickups_.pop_back()) tile_cells_.shut = {};
    const Bag& bag = layer_tile.layer.bag;
    const auto try_pickup = [&](Cell cell) {
      if (!is_in_square(cell, corner_, kTileSide) || cell_rules_.collect(bag, cell) == bag) return;
      tile_cells_.shut.set(back_from(cell, corner_), true);
      pickups_.push_back(cell);
    };
    const Box square = square_at(corner_, kTileSide);
    query_.planes.for_each(Bits::key, square, try_pickup);
    query_.planes.for_each(Bits::door, square, [&](Cell door) {
      const bool is_locked = cell_rules_.is_locked(door, bag);
      (query_.planes.is_wall(door) ? tile_cells_.wall : tile_cells_.open)
          .set(back_from(door, corner_), !is_locked);
      if (!is_locked) try_pickup(door);
    });
    if (task_.purpose == Purpose::legs) return;
    for (const Cell target : query_.targets) try_pickup(target);
    if (bag.waypoints < query_.waypoints.size()) try_pickup(query_.waypoints[bag.waypoints]);
  }

  void take_from_relaxer(const Edge& edge, Cell cell, const LayerTile& layer_tile) {
    // A backward search also reaches cells off the map, from which a move would enter it.
    if (!query_.grid.contains(cell)) return;
    const Lane value = relaxer_.value(edge.from, back_from(cell, corner_));
    if (value != kNoValue<Lane>)
      take({edge.move, cell, layer_tile.layer.bag, store_.cost_of(value)});
  }

  void look_for_ends(const LayerTile& layer_tile, BitSet poses) {
    if (!cell_rules_.is_full(layer_tile.layer.bag)) return;
    for_each_mark(query_, corner_, kTileSide, [&](Cell cell) {
      for (BitSet left = poses; left != 0; left &= left - 1) {
        const auto pose = static_cast<std::uint32_t>(std::countr_zero(left));
        const Lane value = relaxer_.value(pose, back_from(cell, corner_));
        if (value == kNoValue<Lane> || !is_wanted(value, layer_tile.layer) ||
            !query_.is_end(cell) ||
            !table_.may_end(program_.mode_of(pose, layer_tile.layer.level, layer_tile.layer.bag)))
          continue;
        if (keeps_ties_) {
          consider({{cell, layer_tile.layer, pose}, static_cast<double>(value)});
          continue;
        }
        if (task_.purpose == Purpose::best_route) {
          ends_.clear();
          max_key_ = value;
        }
        std::erase_if(ends_, [&](const Ending& end) {
          return end.state.layer.level >= layer_tile.layer.level && end.value >= value;
        });
        ends_.insert(ending_above(layer_tile.layer),
                     {{cell, layer_tile.layer, pose}, static_cast<double>(value)});
      }
    });
  }

  /// With `keeps_ties_`. The best ending must not depend on which was found first.
  void consider(const Ending& end) {
    const auto rank = [](const Ending& one) {
      return std::tie(one.value, one.state.cell, one.state.pose);
    };
    if (ends_.empty() || rank(end) < rank(ends_[0])) ends_.assign(1, end);
    max_key_ = std::min(max_key_, end.value * (1 + 1e-9));
  }

  [[gnu::noinline]] Findings routes() {
    Findings findings{Vector<Leg>(budget())};
    for (auto end = ends_.rbegin(); end != ends_.rend(); ++end) {
      findings.legs.push_back({kFinish, {}, store_.cost_of(end->value)});
      if (task_.wants_path) findings.paths.push_back(descend(layer_tiles_, end->state));
    }
    return findings;
  }

  const Context& context_;
  const Query& query_;
  RuleTable& table_;
  const CellRules& cell_rules_ = table_.cell_rules();
  const Task& task_;
  LayerTiles& layer_tiles_;
  Program& program_ = layer_tiles_.program;
  TileStore& store_ = layer_tiles_.store;
  Arena& arena_;
  const double scale_ = store_.scale();
  const double dearest_ground_ =
      query_.planes.dearest_cell() * (query_.rules.average_costs ? 2 : 1);
  const double besides_prices_ = most_besides_prices();
  const bool has_heuristic_ = task_.seeks_ending();
  /// Of two equally cheap routes, the one at the lower level is wanted.
  const bool ranks_by_level_ = task_.wants_path && query_.has(Feature::break_budget);
  const BitSet all_poses_ = program_.poses() == 0 ? 0
                                                  : ~BitSet{0} >> (kMostBits - program_.poses());
  Heuristic heuristic_;
  LandmarkBound landmarks_;
  /// Landmarks bound all offers to neighbours, and far better.
  const bool needs_no_slope_ =
      landmarks_.is_strong() && table_.top_level() == 0 &&
      !query_.features.has_any({Feature::targets, Feature::waypoints, Feature::several_goals});
  CutOffCheck check_;
  Relaxer<Lane> relaxer_;
  TileQueue queue_;
  std::optional<Hubs> hubs_;
  /// The best ending so far or, for each budget, the best of each level; by level.
  Vector<Ending> ends_ = Vector<Ending>(budget());
  /// Of the tile on the relaxer.
  Cell corner_{};
  TileCells tile_cells_{};
  Vector<Cell> pickups_;
  /// The cost of the one best ending, or else the task's cap; scaled.
  double max_key_;
  bool cut_off_ = false;
  bool is_too_narrow_ = false;
  std::uint64_t visits_ = 0;
  const std::uint64_t visits_alone_ = table_.top_level() == 0 && !landmarks_.is_strong()
                                          ? visits_before_sharing(query_, task_)
                                          : UINT64_MAX;
  /// Every state of every best route gets its least value, so the route that is read off them is
  /// the same in whatever order the tiles were visited.
  bool keeps_ties_ = false;
};

}  // namespace gridroute::detail
