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
#include "search/table/hubs.hpp"
#include "search/tiles/agenda.hpp"
#include "search/tiles/sheets.hpp"

namespace gridroute::detail {
namespace {

template <class Lane>
class TileSearch {
 public:
  TileSearch(const Setting& setting, const Plan& plan, Sheets& sheets, Arena& arena)
      : setting_(setting),
        query_(setting.query),
        table_(setting.table),
        plan_(plan),
        sheets_(sheets),
        arena_(arena),
        estimate_(
            query_, budget(),
            {false, table_.jumps_raise_level() ? std::optional(table_.top_level()) : std::nullopt,
             is_aimed_}),
        check_(query_, setting.workspace, kTilePace),
        board_(query_, arena, program_.poses(), scale_, site_.closing_margin()),
        agenda_(budget(), least_bound(), estimate_.rate() * scale_, table_.top_level()),
        pickups_(budget()),
        max_key_(core::with_tolerance(plan.max_cost * scale_, query_.grid, query_.rules)) {
    if (query_.has(Feature::portals)) hubs_.emplace(query_, site_, budget());
  }

  /// Nothing if the lanes are too narrow; `method` is then the next wider.
  [[gnu::flatten]] std::optional<Findings> run(Method& method) {
    const auto widen = [&] {
      method = static_cast<Method>(static_cast<int>(method) + 1);
      return std::nullopt;
    };
    if (!fits(0)) return widen();
    for (const Cell start : plan_.starts) leave(start);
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
    if (plan_.purpose == Purpose::legs) return read_legs(sheets_, cut_off_);
    return routes();
  }

 private:
  using Side = typename Board<Lane>::Side;

  struct Ending {
    TileState state;
    double value;
  };

  double least_bound() {
    double least = is_aimed_ ? kInfinity : 0;
    for (const Cell start : is_aimed_ ? plan_.starts : std::span<const Cell>()) {
      least = std::min(least, slope_over(start, 1, {0, plan_.first_bag(site_, start)}).corner);
    }
    return least;
  }

  /// The most that a wait for a cell, and a toll, can add to a value.
  [[nodiscard]] double most_besides_prices() const {
    const GridData& data = query_.planes.data();
    return (query_.has(Feature::times) ? data.last_opening : 0) +
           (query_.has(Feature::portals)
                ? std::max(site_.group_toll(), data.portals.dearest_link * query_.custom_weight)
                : 0);
  }

  [[nodiscard]] MemoryBudget& budget() const { return setting_.workspace.budget; }

  /// Whether values up to this are exact in a lane, after one more move and with the slope added.
  [[nodiscard]] bool fits(double value) const {
    constexpr double kMost =
        std::is_same_v<Lane, float> ? 0x1p24 : static_cast<double>(kNoValue<Lane>);
    const double slope = 2 * kPlotSide * estimate_.rate();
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
    if (plan_.purpose == Purpose::best_route && (key != max_key_ || !ranks_by_level_))
      return key < max_key_;
    const auto above = ending_above(layer);
    return above == ends_.begin() || key < std::prev(above)->value;
  }

  void leave(Cell start) {
    const Bag bag = plan_.first_bag(site_, start);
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
        scale_ * site_.arrival(from.cell, cell, from.cost,
                               site_.price(move, from.cell, cell, from.bag) + toll);
    if (value >= kNoValue<Lane>) return;
    const Sheet sheet{atlas_.home_of(cell), {move.level, site_.collect(from.bag, cell)}};
    if (sheet.layer.bag.keys != from.bag.keys) check_.hasten();
    const std::uint32_t pose = program_.pose_of(move.plane);
    const Slope slope = slope_over(cell, 1, sheet.layer);
    const double to_go = slope.corner;
    if (!admits(value + to_go, sheet.layer)) return;
    const std::uint32_t number = open(sheet, atlas_.find(sheet));
    Lane& kept = atlas_.values<Lane>(number)[atlas_.place_of(cell, pose, sheet.tile)];
    if (value >= kept) return;
    kept = static_cast<Lane>(value);
    if (site_.is_dead_end(sheet.layer.bag)) return;
    agenda_.wake(number, BitSet{1} << pose, value, value + to_go, slope.flight);
  }

  Slope slope_over(Cell corner, int side, const Layer& layer) {
    if (!is_aimed_) return {};
    const Slope slope = estimate_.over_square(corner, side, layer.bag, layer.level);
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
    const auto& [keys, visited, waypoints] = sheet.layer.bag;
    agenda_.add_sheet(std::uint64_t{sheet.layer.level} + waypoints + std::popcount(keys) +
                      std::popcount(visited));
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
    if (next == kAbsent || !query_.has(Feature::cell_costs)) return;
    const Cell corner = atlas_.corner_of(atlas_.sheet(next).tile);
    const double* const wide = query_.planes.wide_costs();
    for (int row = corner.row; row < std::min(corner.row + kPlotSide, query_.grid.rows()); ++row) {
      const std::size_t offset = query_.planes.offset({row, corner.col});
      if (wide == nullptr) __builtin_prefetch(query_.planes.byte_costs() + offset);
      for (int col = 0; col <= kPlotSide && wide != nullptr; col += 8)
        __builtin_prefetch(wide + offset + col);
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
    if (query_.classing_rule != nullptr) read_classes(query_, site_, plot_);
    set_pickups_apart(sheet);

    board_.load(values, floor);
    board_.lay(plot_);
    prefetch_next_visit();
    poses |= board_.relax(level.stages[0], poses);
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
      const Sheet onward{sheet.tile, {stage.level, sheet.layer.bag}};
      const BitSet offered = board_.advance(stage, poses);
      if (offered == 0) continue;
      if (const Lane* const lower = floor_of(onward))
        board_.keep_below(Side::onward, lower, offered);
      hand_over(Side::onward, {}, onward, atlas_.find(onward), offered, aim(onward.layer));
    }
    for (const Cell cell : pickups_) {
      for (const Edge& edge : level.leaving)
        take_from_board(edge, back_from(cell, edge.move->offset), sheet);
    }
    if (hubs_) {
      query_.planes.for_each(Bits::portal, square_at(corner_, kPlotSide), [&](Cell cell) {
        for (const Edge& edge : level.by_portal) {
          if ((poses >> edge.from & 1) != 0) take_from_board(edge, cell, sheet);
        }
      });
      flush_portals();
    }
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
    for (; !pickups_.empty(); pickups_.pop_back()) plot_.shut = {};
    const Bag& bag = sheet.layer.bag;
    const auto try_pickup = [&](Cell cell) {
      if (!is_in_square(cell, corner_, kPlotSide) || site_.collect(bag, cell) == bag) return;
      plot_.shut.set(back_from(cell, corner_), true);
      pickups_.push_back(cell);
    };
    const Box square = square_at(corner_, kPlotSide);
    query_.planes.for_each(Bits::key, square, try_pickup);
    query_.planes.for_each(Bits::door, square, [&](Cell door) {
      const bool is_locked = site_.is_locked(door, bag);
      (query_.planes.is_wall(door) ? plot_.wall : plot_.open)
          .set(back_from(door, corner_), !is_locked);
      if (!is_locked) try_pickup(door);
    });
    if (plan_.purpose == Purpose::legs) return;
    for (const Cell target : query_.targets) try_pickup(target);
    if (bag.waypoints < query_.waypoints.size()) try_pickup(query_.waypoints[bag.waypoints]);
  }

  void take_from_board(const Edge& edge, Cell cell, const Sheet& sheet) {
    // A backward search also reaches cells off the map, from which a move would enter it.
    if (!query_.grid.contains(cell)) return;
    const Lane value = board_.value(edge.from, back_from(cell, corner_));
    if (value != kNoValue<Lane>) take({edge.move, cell, sheet.layer.bag, value / scale_});
  }

  void look_for_ends(const Sheet& sheet, BitSet poses) {
    if (!site_.is_full(sheet.layer.bag)) return;
    for_each_mark(query_, corner_, kPlotSide, [&](Cell cell) {
      for (BitSet left = poses; left != 0; left &= left - 1) {
        const auto pose = static_cast<std::uint32_t>(std::countr_zero(left));
        const Lane value = board_.value(pose, back_from(cell, corner_));
        if (value == kNoValue<Lane> || !is_wanted(value, sheet.layer) || !query_.is_end(cell) ||
            !table_.may_end(program_.mode_of(pose, sheet.layer.level, sheet.layer.bag)))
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

  [[gnu::noinline]] Findings routes() {
    Findings findings{Vector<Leg>(budget())};
    for (auto end = ends_.rbegin(); end != ends_.rend(); ++end) {
      findings.legs.push_back({kFinish, {}, end->value / scale_});
      if (plan_.wants_path) findings.paths.push_back(descend(sheets_, end->state));
    }
    return findings;
  }

  const Setting& setting_;
  const Query& query_;
  RuleTable& table_;
  const Site& site_ = table_.site();
  const Plan& plan_;
  Sheets& sheets_;
  Program& program_ = sheets_.program;
  Atlas& atlas_ = sheets_.atlas;
  Arena& arena_;
  const double scale_ = table_.scale();
  const double dearest_ground_ =
      query_.planes.dearest_cell() * (query_.rules.average_costs ? 2 : 1);
  const double besides_prices_ = most_besides_prices();
  const bool is_aimed_ = plan_.seeks_ending();
  /// Of two equally cheap routes, the one at the lower level is wanted.
  const bool ranks_by_level_ = plan_.wants_path && query_.has(Feature::break_budget);
  const BitSet all_poses_ = program_.poses() == 0 ? 0
                                                  : ~BitSet{0} >> (kMostBits - program_.poses());
  Estimate estimate_;
  CutOffCheck check_;
  Board<Lane> board_;
  Agenda agenda_;
  std::optional<Hubs> hubs_;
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
  for (const Cell start :
       plan.purpose == Purpose::best_route ? plan.starts : std::span<const Cell>()) {
    if (query.is_end(start) && may_end_at_once(setting, plan, start)) {
      return Findings{Vector<Leg>(1, {}, setting.workspace.budget), {{start}}};
    }
  }

  if (!core::costs_are_exact(query.grid, query.rules)) method = Method::real64;
  Arena& arena = setting.workspace.scratch<Arena>();
  arena.clear();
  const auto search_in = [&]<class Lane>(Lane) {
    auto sheets = std::make_unique<Sheets>(setting, plan, sizeof(Lane));
    std::optional<Findings> findings = TileSearch<Lane>(setting, plan, *sheets, arena).run(method);
    if (findings && plan.purpose == Purpose::field) findings->field = read_field(std::move(sheets));
    return findings;
  };
  try {
    if (method == Method::whole16) return search_in(std::uint16_t{});
    return method == Method::real32 ? search_in(float{}) : search_in(double{});
  } catch (const TooIntricate&) {
    method = Method::aimed_states;
    return std::nullopt;
  }
}

}  // namespace gridroute::detail
