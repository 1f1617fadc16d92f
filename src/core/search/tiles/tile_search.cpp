// The vector general kernel: tile relaxation over the rule table.
//
// Take the tile that was offered the most promising value, relax it until nothing changes, and
// offer the result to its neighbours and to its other layers. A tile may be visited again, but no
// single cell is ever branched on or queued. The search ends when no offer can beat the best
// ending.
#include <algorithm>

#include "core/costs.hpp"
#include "planner/landmarks.hpp"
#include "search/marks.hpp"
#include "search/reach.hpp"
#include "search/table/heuristic.hpp"
#include "search/table/hubs.hpp"
#include "search/tiles/layer_tiles.hpp"

namespace gridroute::detail {
namespace {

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

  /// Nothing if the lanes are too narrow; `method` is then the next wider.
  [[gnu::flatten]] std::optional<Findings> run(std::span<const Cell> starts, Method& method) {
    const auto widen = [&] {
      method = static_cast<Method>(static_cast<int>(method) + 1);
      return std::nullopt;
    };
    if (!fits(0)) return widen();
    for (const Cell start : starts) leave(start);
    while (const auto turn = queue_.take()) {
      const auto& [layer_tile, chore] = *turn;
      if (!is_wanted(chore.bound, store_.layer_tile(layer_tile).layer)) continue;
      const Level& level = program_.level(store_.layer_tile(layer_tile).layer.level);
      if (!fits(std::min<double>(relaxer_.highest(), max_key_))) return widen();
      const std::uint32_t reached = visit(layer_tile, chore.poses, level);
      context_.workspace.spend(reached);
      context_.workspace.effort += kTileArea * program_.poses() * sizeof(Lane) / 2;
      if (layer_tiles_.visited) layer_tiles_.visited->push_back(store_.layer_tile(layer_tile).tile);
      if (has_heuristic_ && ends_.empty() && check_.finds_no_route(reached))
        return Findings{Vector<Leg>(budget())};
    }
    if (!fits(std::min<double>(relaxer_.highest(), max_key_))) return widen();
    if (task_.purpose == Purpose::legs) return read_legs(layer_tiles_, cut_off_);
    return routes();
  }

 private:
  using Side = typename Relaxer<Lane>::Side;

  struct Ending {
    TileState state;
    double value;
  };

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
    constexpr double kMost =
        std::is_same_v<Lane, float> ? 0x1p24 : static_cast<double>(kNoValue<Lane>);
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
    if (ends_.empty()) return key <= max_key_;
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
      arrive(traveller, moved(traveller.cell, traveller.move->offset));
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
    const double value =
        scale_ * cell_rules_.arrival(from.cell, cell, from.cost,
                                     cell_rules_.price(move, from.cell, cell, from.bag) + toll);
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
    const double* const wide = query_.planes.wide_costs();
    for (int row = corner.row; row < std::min(corner.row + kTileSide, query_.grid.rows()); ++row) {
      const std::size_t offset = query_.planes.offset({row, corner.col});
      if (wide == nullptr) __builtin_prefetch(query_.planes.byte_costs() + offset);
      for (int col = 0; col <= kTileSide && wide != nullptr; col += 8)
        __builtin_prefetch(wide + offset + col);
    }
  }

  /// Returns how many states it reaches for the first time.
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
    if (landmarks_) prefetch_landmarks();
    read_tile_cells(query_, corner_, tile_cells_);
    if (query_.classing_rule != nullptr) read_classes(query_, cell_rules_, tile_cells_);
    set_pickups_apart(layer_tile);

    relaxer_.load(values, floor);
    relaxer_.lay(tile_cells_);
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
    const std::array<std::uint16_t, kTileSide> units = landmarks_.units_along(on_map, step);
    double least = kInfinity;
    for (; poses != 0; poses &= poses - 1) {
      std::array<double, kTileSide> bounds;
      for (int along = 0; along < kTileSide; ++along) {
        const Lane value = offered(std::countr_zero(poses), along);
        constexpr std::array kUnlessOffered{0.0, kInfinity};
        bounds[along] =
            value + unit * units[along] + kUnlessOffered[value == kNoValue<Lane> ? 1 : 0];
      }
      for (int half = kTileSide / 2; half > 0; half /= 2) {
        for (int along = 0; along < half; ++along)
          bounds[along] = std::min(bounds[along], bounds[along + half]);
      }
      least = std::min(least, bounds[0]);
    }
    return least;
  }

  /// Of the sides towards the goal, where most offers are made.
  void prefetch_landmarks() const {
    const auto [low, high] = square_at(corner_, kTileSide).grown(0, query_.planes.data().box());
    const Cell goal = query_.goals[0];
    const Cell far{goal.row < low.row ? low.row : high.row,
                   goal.col < low.col ? low.col : high.col};
    for (int row = low.row; row <= high.row; ++row) {
      landmarks_.prefetch({row, far.col});
      if (far.col != query_.grid.cols() - 1) landmarks_.prefetch({row, far.col + 1});
    }
    for (int col = low.col; col <= high.col; col += 2) landmarks_.prefetch({far.row, col});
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
    if (value != kNoValue<Lane>) take({edge.move, cell, layer_tile.layer.bag, value / scale_});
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

  [[gnu::noinline]] Findings routes() {
    Findings findings{Vector<Leg>(budget())};
    for (auto end = ends_.rbegin(); end != ends_.rend(); ++end) {
      findings.legs.push_back({kFinish, {}, end->value / scale_});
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
  const double scale_ = table_.scale();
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
};

}  // namespace

std::optional<Findings> search_by_tiles(const Context& context, const Task& task, Method& method) {
  const Query& query = context.query;
  for (const Cell start :
       task.purpose == Purpose::best_route ? task.starts : std::span<const Cell>()) {
    if (query.is_end(start) && may_end_at_once(context, task, start)) {
      return Findings{Vector<Leg>(1, {}, context.workspace.budget), {{start}}};
    }
  }

  if (query.features.has_any({Feature::octile, Feature::fractions})) method = Method::real64;
  Arena& arena = context.workspace.scratch<Arena>();
  arena.clear();
  const auto search_in = [&]<class Lane>(Lane) {
    auto layer_tiles = std::make_unique<LayerTiles>(context, task, sizeof(Lane));
    std::optional<Findings> findings =
        TileSearch<Lane>(context, task, *layer_tiles, arena, arena).run(task.starts, method);
    if (findings && task.purpose == Purpose::field)
      findings->field = read_field(std::move(layer_tiles));
    return findings;
  };
  try {
    if (method == Method::whole16) return search_in(std::uint16_t{});
    return method == Method::real32 ? search_in(float{}) : search_in(double{});
  } catch (const TooIntricate&) {
    method = Method::a_star;
    return std::nullopt;
  }
}

bool search_again(LayerTiles& layer_tiles, std::span<const std::uint32_t> numbers,
                  std::span<const Cell> starts) {
  Workspace& workspace = layer_tiles.context.workspace;
  const auto search_in = [&]<class Lane>(Lane) {
    Arena bench(workspace.budget);
    TileSearch<Lane> search(layer_tiles.context, layer_tiles.task, layer_tiles,
                            workspace.scratch<Arena>(), bench);
    search.reopen(numbers, layer_tiles.chores);
    Method unused = Method::whole16;
    const bool fits = search.run(starts, unused).has_value();
    search.give_back(layer_tiles.chores);
    return fits;
  };
  try {
    if (layer_tiles.store.lane_bytes() == 2) return search_in(std::uint16_t{});
    return layer_tiles.store.lane_bytes() == 4 ? search_in(float{}) : search_in(double{});
  } catch (const TooIntricate&) {
    return false;
  }
}

}  // namespace gridroute::detail
