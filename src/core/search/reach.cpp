#include "search/reach.hpp"

#include <algorithm>
#include <utility>

#include "search/breaks/bitboard_flood.hpp"
#include "search/heading.hpp"
#include "search/marks.hpp"

namespace gridroute::detail {
namespace {

struct ReachBitboard {
  Bitboard reached;
  Bitboard seeds;
};

class ReachFlood {
 public:
  explicit ReachFlood(MemoryBudget& budget)
      : bitboards_(budget), queue_(budget), layer_(budget), touched_(budget) {}

  /// Floods from some cells with `breaks` spent, one more break at a time. `is_done(bitboard)` is
  /// called whenever more of a bitboard is reached, and may seed more. Returns the breaks at which
  /// it said yes.
  template <class IsDone>
  std::optional<std::int64_t> run(const GridPlanes& planes, bool slants, std::span<const Cell> from,
                                  std::int64_t breaks, std::int64_t budget, IsDone is_done) {
    slants_ = slants;
    for (const BitboardIndex bitboard : touched_) bitboards_[bitboard] = {};
    touched_.clear();
    queue_.clear();
    layout_ = planes.layout();
    bitboards_.ensure(layout_.size(), Fill::zeros);

    for (const Cell cell : from) seed(cell);
    for (breaks_ = breaks; breaks_ <= budget && !queue_.empty(); ++breaks_) {
      layer_.clear();
      // The queue grows as it is read.
      for (std::size_t i = 0; i != queue_.size();) {
        flood_bitboard(queue_[i++], planes.open());
        if (is_done(layer_.back().first)) return breaks_;
      }
      queue_.clear();
      for (const auto& [bitboard, cells] : layer_) {
        seed(bitboard, kEveryStep.within_bitboard(cells) & planes.wall()[bitboard]);
        seed_neighbours(bitboard, cells, planes.wall());
      }
    }
    return std::nullopt;
  }

  /// The cell may lie in the frame.
  [[nodiscard]] bool has(Cell cell) const {
    return (bitboards_[layout_.index(cell)].reached & cell_bit(cell)) != 0;
  }
  [[nodiscard]] bool slants() const { return slants_; }
  /// What was reached last, and with how many breaks.
  [[nodiscard]] Bitboard latest() const { return layer_.back().second; }
  [[nodiscard]] std::int64_t breaks() const { return breaks_; }
  void seed(Cell cell) { seed(layout_.index(cell), cell_bit(cell)); }

 private:
  void flood_bitboard(BitboardIndex bitboard, const Bitboard* open) {
    ReachBitboard& state = bitboards_[bitboard];
    const Bitboard cells =
        flood_by_steps(std::exchange(state.seeds, 0), open[bitboard] & ~state.reached, kEveryStep);
    state.reached |= cells;
    layer_.emplace_back(bitboard, cells);
    seed_neighbours(bitboard, cells, open);
  }

  void seed_neighbours(BitboardIndex bitboard, Bitboard cells, const Bitboard* terrain) {
    const BitboardIndex stride = layout_.stride();
    seed(bitboard - stride, spill_up(cells) & terrain[bitboard - stride]);
    seed(bitboard + stride, spill_down(cells) & terrain[bitboard + stride]);
    seed(bitboard - 1, spill_left(cells) & terrain[bitboard - 1]);
    seed(bitboard + 1, spill_right(cells) & terrain[bitboard + 1]);
    if (!slants_) return;
    for (const auto& [beside, across] : {std::pair(bitboard, step_left(cells) | step_right(cells)),
                                         {bitboard - 1, spill_left(cells)},
                                         {bitboard + 1, spill_right(cells)}}) {
      seed(beside, (step_up(across) | step_down(across)) & terrain[beside]);
      seed(beside - stride, spill_up(across) & terrain[beside - stride]);
      seed(beside + stride, spill_down(across) & terrain[beside + stride]);
    }
  }

  void seed(BitboardIndex bitboard, Bitboard cells) {
    ReachBitboard& state = bitboards_[bitboard];
    cells &= ~state.reached;
    if (cells == 0) return;
    if ((state.reached | state.seeds) == 0) touched_.push_back(bitboard);
    if (state.seeds == 0) queue_.push_back(bitboard);
    state.seeds |= cells;
  }

  Buffer<ReachBitboard> bitboards_;
  Vector<BitboardIndex> queue_;
  /// What the current number of breaks has reached.
  Vector<std::pair<BitboardIndex, Bitboard>> layer_;
  Vector<BitboardIndex> touched_;
  BitboardLayout layout_{0, 0};
  /// It also goes between two closed cells that meet at a corner.
  bool slants_ = false;
  std::int64_t breaks_ = 0;
};

/// Lets a flood through the doors whose keys it has met.
class Keyring {
 public:
  Keyring(const Query& query, ReachFlood& flood, MemoryBudget& budget, std::uint32_t keys,
          std::uint32_t left_lying = 0)
      : query_(query), flood_(flood), keys_(keys), left_lying_(left_lying), locked_(budget) {}

  void look_around(BitboardIndex bitboard) {
    const Cell origin = query_.planes.layout().origin(bitboard);
    const std::uint32_t keys_before = keys_;
    query_.planes.for_each(Bits::key, square_at(origin, kBitboardSide), [&](Cell cell) {
      if (flood_.has(cell)) keys_ |= query_.planes.key_on(cell) & ~left_lying_;
    });
    query_.planes.for_each(Bits::door, square_at(moved(origin, {-1, -1}), kBitboardSide + 2),
                           [&](Cell door) {
                             if (is_at_hand(door) && !open(door)) locked_.push_back(door);
                           });
    if (keys_ != keys_before) std::erase_if(locked_, [&](Cell door) { return open(door); });
  }

 private:
  [[nodiscard]] bool is_at_hand(Cell door) const {
    return std::any_of(kOffsets.begin(), kOffsets.begin() + (flood_.slants() ? 8 : 4),
                       [&](Cell offset) { return flood_.has(moved(door, offset)); });
  }
  bool open(Cell door) {
    const bool has_key = (query_.planes.keys_for(door) & ~keys_) == 0;
    if (has_key) flood_.seed(door);
    return has_key;
  }

  const Query& query_;
  ReachFlood& flood_;
  std::uint32_t keys_;
  std::uint32_t left_lying_;
  Vector<Cell> locked_;
};

}  // namespace

std::optional<std::int64_t> breaks_to_reach(const GridPlanes& planes, Workspace& workspace,
                                            Cell from, Cell to, std::int64_t budget) {
  if (!planes.is_open(to) && !planes.is_wall(to)) return std::nullopt;
  auto& flood = workspace.scratch<ReachFlood>();
  return flood.run(planes, false, {&to, 1}, planes.is_wall(to) ? 1 : 0, budget,
                   [&, home = planes.layout().index(from)](BitboardIndex bitboard) {
                     return bitboard == home && flood.has(from);
                   });
}

bool is_cut_off(const Query& query, Workspace& workspace, std::uint32_t keys_held,
                std::uint32_t keys_left_lying) {
  if (!query.features.are_within(kFloodBounds)) return false;
  auto& flood = workspace.scratch<ReachFlood>();
  const auto has_all_marks = [&] {
    const auto is_reached = [&](Cell cell) { return flood.has(cell); };
    return std::all_of(query.targets.begin(), query.targets.end(), is_reached) &&
           std::all_of(query.waypoints.begin(), query.waypoints.end(), is_reached) &&
           (query.goals.empty() || std::any_of(query.goals.begin(), query.goals.end(), is_reached));
  };
  Keyring keyring(query, flood, workspace.budget, keys_held | query.rules.holding, keys_left_lying);
  std::size_t pieces = 0;
  flood.run(query.planes, query.has(Feature::any_corners), query.starts(), 0, query.rules.breaks,
            [&](BitboardIndex bitboard) {
              if (query.has(Feature::doors)) keyring.look_around(bitboard);
              // Seldom enough for the looks to cost less than the flood.
              if (++pieces <= query.goals.size() + query.targets.size() + query.waypoints.size())
                return false;
              pieces = 0;
              return has_all_marks();
            });
  return !has_all_marks();
}

Vector<FloodedCells> flood_from(Cell cell, const Query& query, Workspace& workspace,
                                std::uint64_t most_visits) {
  auto& flood = workspace.scratch<ReachFlood>();
  Keyring keyring(query, flood, workspace.budget, query.planes.data().keys | query.rules.holding);
  const Bitboard* const portals = query.planes.plane(Bits::portal);
  Vector<FloodedCells> found(workspace.budget);
  const auto gives_up = [&](BitboardIndex bitboard) {
    if (query.has(Feature::doors)) keyring.look_around(bitboard);
    found.push_back({bitboard, flood.breaks() == 0 ? flood.latest() : 0, flood.latest()});
    return found.size() > most_visits ||
           (portals != nullptr && (portals[bitboard] & flood.latest()) != 0);
  };
  const bool is_partial = flood
                              .run(query.planes, query.has(Feature::any_corners), {&cell, 1}, 0,
                                   query.rules.breaks, gives_up)
                              .has_value();
  workspace.effort += 8 * found.size();
  if (is_partial) found.clear();
  return found;
}

bool has_blocked_mark(const Query& query) {
  if (!query.features.are_within(kFloodBounds | kGroundRules | kCustomRules |
                                 Features{Feature::portals, Feature::wrapping}))
    return false;
  const auto is_blocked = [&](Cell cell) {
    const Terrain terrain = query.planes.terrain(cell);
    return terrain == Terrain::solid || (terrain == Terrain::wall && query.rules.breaks == 0);
  };
  return std::any_of(query.targets.begin(), query.targets.end(), is_blocked) ||
         std::any_of(query.waypoints.begin(), query.waypoints.end(), is_blocked) ||
         (!query.goals.empty() && std::all_of(query.goals.begin(), query.goals.end(), is_blocked));
}

}  // namespace gridroute::detail
