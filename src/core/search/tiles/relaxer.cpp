#include "search/tiles/relaxer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "search/tiles/lanes.hpp"

namespace gridroute::detail {
namespace {

/// Runs a pass from the planes at `from` onto the plane at `to`. Returns whether it lowered any.
template <class L, int Count, bool Chains, bool Upward, bool Slants = false, class Lane>
[[gnu::always_inline]] inline bool sweep(const Pass& pass, const Lane* from, std::ptrdiff_t plane,
                                         const Lane* prices, Lane* to) {
  constexpr std::ptrdiff_t kStride = kRowStride<Lane>;
  constexpr int kChunks = kTileSide / L::kWidth;
  std::array<const Lane*, Count> values;
  std::array<const Lane*, Count> costs;
  for (int i = 0; i < Count; ++i) {
    const Source& source = pass.sources[i];
    values[i] = from + source.pose * plane - source.offset.row * kStride - source.offset.col;
    costs[i] = prices + source.price * (kTileSide * kStride);
  }
  const Lane* const chain = Chains ? prices + pass.chain * (kTileSide * kStride) : nullptr;

  // One more stands for the frame.
  typename L::Vec row[kChunks + 1];
  for (auto& chunk : row) chunk = L::all(kNoValue<Lane>);
  typename L::Mask changed{};
  const auto relax_row = [&](std::ptrdiff_t at) GRIDROUTE_INLINE {
    auto before = L::all(kNoValue<Lane>);
    GRIDROUTE_UNROLL(8)
    for (int chunk = 0; chunk < kChunks; ++chunk) {
      const std::ptrdiff_t here = at + chunk * L::kWidth;
      const auto old = L::load(to + here);
      auto best = old;
      constexpr int kSources = Slants ? std::min(Count, 2) : Count;
      GRIDROUTE_UNROLL(4)
      for (int i = 0; i < kSources; ++i) {
        best = L::least(best, L::plus(L::load(values[i] + here), L::load(costs[i] + here)));
      }
      if constexpr (Chains) best = L::least(best, L::plus(row[chunk], L::load(chain + here)));
      if constexpr (Slants) {
        // From registers, as a shifted load of what has just been stored would stall.

        const auto left = L::template window<L::kWidth - 1>(before, row[chunk]);
        const auto right = L::template window<1>(row[chunk], row[chunk + 1]);
        best = L::least(best, L::least(L::plus(left, L::load(costs[2] + here)),
                                       L::plus(right, L::load(costs[3] + here))));
        before = row[chunk];
      }
      changed |= L::difference(best, old);
      row[chunk] = best;
    }
    // Only now, or the next chunk's shifted load would stall on this store.
    GRIDROUTE_UNROLL(8)
    for (int chunk = 0; chunk < kChunks; ++chunk) L::store(to + at + chunk * L::kWidth, row[chunk]);
  };
  // Narrow rows are so short that the loop would cost as much as they do.
  constexpr int kAtOnce = kChunks == 1 ? kTileSide : 1;
  GRIDROUTE_UNROLL(1)
  for (int first = 0; first < kTileSide; first += kAtOnce) {
    GRIDROUTE_UNROLL(16)
    for (int next = first; next < first + kAtOnce; ++next)
      relax_row((Upward ? kTileSide - 1 - next : next) * kStride);
  }
  return L::any(changed);
}

/// The same on a tile with times. That is rare enough for one plain loop to serve every pass.
template <class L, class Lane>
[[gnu::always_inline]] inline bool sweep_in_time(const Pass& pass, const Lane* from,
                                                 std::ptrdiff_t plane, const Lane* prices,
                                                 const TileCosts<Lane>& tile_costs, Lane* to) {
  constexpr std::ptrdiff_t kStride = kRowStride<Lane>;
  std::array<std::pair<const Lane*, const Lane*>, Pass::kMostSources + 1> feeds;
  std::size_t count = 0;
  for (const auto& [pose, offset, price] : std::span(pass.sources).first(pass.count)) {
    feeds[count++] = {from + pose * plane - offset.row * kStride - offset.col,
                      prices + price * (kTileSide * kStride)};
  }
  if (pass.chain != kAbsent) {
    feeds[count++] = {to + (pass.is_upward ? kStride : -kStride),
                      prices + pass.chain * (kTileSide * kStride)};
  }
  typename L::Mask changed{};
  for (int next = 0; next < kTileSide; ++next) {
    const int row = pass.is_upward ? kTileSide - 1 - next : next;
    for (int col = 0; col < kTileSide; col += L::kWidth) {
      const std::ptrdiff_t here = row * kStride + col;
      const auto opens = L::load(tile_costs.opens.at({row, col}));
      auto soonest = L::all(kNoValue<Lane>);
      for (const auto& [values, costs] : std::span(feeds).first(count)) {
        const auto now = L::load(values + here);
        soonest = L::least(soonest, L::plus(now < opens ? opens : now, L::load(costs + here)));
      }
      const auto old = L::load(to + here);
      const auto best =
          soonest < L::load(tile_costs.closes.at({row, col})) ? L::least(soonest, old) : old;
      changed |= L::difference(best, old);
      L::store(to + here, best);
    }
  }
  return L::any(changed);
}

template <class L, bool MayChain, int Count = Pass::kMostSources, class Lane>
[[gnu::always_inline]] inline bool run(const Pass& pass, const Lane* from, std::ptrdiff_t plane,
                                       const Lane* prices, Lane* to) {
  if constexpr (Count > 0) {
    if (pass.count < Count) return run<L, MayChain, Count - 1>(pass, from, plane, prices, to);
  }
  if constexpr (MayChain && Count == Pass::kMostSources) {
    if (pass.chains_slants) {
      return pass.is_upward ? sweep<L, Count, true, true, true>(pass, from, plane, prices, to)
                            : sweep<L, Count, true, false, true>(pass, from, plane, prices, to);
    }
  }
  if (!MayChain || (pass.chain == kAbsent && !pass.is_upward))
    return sweep<L, Count, false, false>(pass, from, plane, prices, to);
  if (pass.chain == kAbsent) return sweep<L, Count, false, true>(pass, from, plane, prices, to);
  return pass.is_upward ? sweep<L, Count, true, true>(pass, from, plane, prices, to)
                        : sweep<L, Count, true, false>(pass, from, plane, prices, to);
}

/// Calls `visit(place on the relaxer, place in a tile)` for each vector of a tile that the relaxer
/// overlaps, when that tile lies `shift` away. Lanes beyond the overlap fall on the frame.
template <class L, class Lane, class Visit>
[[gnu::always_inline]] inline void for_each_vector(Cell shift, Visit visit) {
  const int first_col = std::max(0, -shift.col) / L::kWidth * L::kWidth;
  const int end_row = std::min(kTileSide, kTileSide - shift.row);
  for (int col = first_col; col < std::min(kTileSide, kTileSide - shift.col); col += L::kWidth) {
    const auto visit_row = [&](int row) GRIDROUTE_INLINE {
      visit((row + shift.row) * kRowStride<Lane> + col + shift.col, row * kTileSide + col);
    };
    if (shift.row == 0) {
      GRIDROUTE_UNROLL(16)
      for (int row = 0; row < kTileSide; ++row) visit_row(row);
    } else {
      GRIDROUTE_UNROLL(1)
      for (int row = std::max(0, -shift.row); row < end_row; ++row) visit_row(row);
    }
  }
}

}  // namespace

template <class Lane>
Relaxer<Lane>::Relaxer(const Query& query, Arena& arena, std::uint32_t poses, double scale,
                       double closing_margin)
    : arena_(arena), poses_(poses), tile_costs_{query, scale, closing_margin} {
  // A row of 16-bit lanes sits in the middle of a cache line, so that shifted loads stay in it.
  constexpr std::ptrdiff_t kMargin = (kMostReach + 1) * kStride + (sizeof(Lane) == 2 ? 8 : 0);
  const std::size_t size = kMargin + (2 * poses + 1) * kPlane;
  Lane* const lanes = arena.take<Lane>(size);
  std::fill_n(lanes, size, kNoValue<Lane>);
  planes_ = lanes + kMargin;
  slope_ = planes_ + 2 * poses * kPlane;
}

template <class Lane>
void Relaxer<Lane>::lay(const TileCells& tile_cells) {
  tile_costs_.read(isa_, tile_cells);
}

template <class Lane>
void Relaxer<Lane>::set_prices(const Stage& stage) {
  const std::size_t size = stage.prices.size() * kTileSide * kStride;
  if (size > prices_.size()) prices_ = {arena_.take<Lane>(size), size};
  tile_costs_.fill_prices(isa_, stage.prices, prices_.data());
}

template <class Lane>
void Relaxer<Lane>::load(const Lane* values, const Lane* floor) {
  with_lanes<Lane>(isa_, [&]<class L>(L) GRIDROUTE_INLINE {
    for (std::uint32_t pose = 0; pose < poses_; ++pose) {
      Lane* const own = plane(Side::own, pose);
      const Lane* const kept = values + pose * kTileArea;
      const Lane* const lower = floor == nullptr ? kept : floor + pose * kTileArea;
      for_each_vector<L, Lane>({}, [=](std::ptrdiff_t here, int there) GRIDROUTE_INLINE {
        L::store(own + here, L::least(L::load(kept + there), L::load(lower + there)));
      });
    }
  });
}

template <class Lane>
BitSet Relaxer<Lane>::relax(const Stage& stage, BitSet fresh) {
  set_prices(stage);
  return tile_costs_.has_times ? relax_all<true>(stage, fresh) : relax_all<false>(stage, fresh);
}

template <class Lane>
template <bool HasTimes>
BitSet Relaxer<Lane>::relax_all(const Stage& stage, BitSet fresh) {
  return with_lanes<Lane>(isa_, [&]<class L>(L) GRIDROUTE_INLINE {
    Lane* const prices = prices_.data();
    Lane* const planes = planes_;
    const Pass* const passes = stage.passes.data();
    BitSet due = 0;
    for (std::size_t i = 0; i < stage.passes.size(); ++i) {
      due |= BitSet{(passes[i].reads & fresh) != 0} << i;
    }
    BitSet changed = 0;
    while (due != 0) {
      // A round takes in every pass that it might wake. Were each to wait for the last one's
      // verdict, the processor could not overlap them.
      for (BitSet round = due; round != 0;) {
        const int index = std::countr_zero(round);
        const Pass& pass = passes[index];
        round = (round | pass.wakes) & ~BitSet{1} << index;
        Lane* const to = planes + pass.pose * kPlane;
        BitSet lowers = 0;
        if constexpr (HasTimes) {
          lowers = sweep_in_time<L>(pass, planes, kPlane, prices, tile_costs_, to);
        } else {
          lowers = run<L, true>(pass, planes, kPlane, prices, to);
        }
        due = (due & ~(BitSet{1} << index)) | (pass.wakes & -lowers);
        changed |= lowers << pass.pose;
      }
    }
    return changed;
  });
}

template <class Lane>
std::uint32_t Relaxer<Lane>::store(Lane* values, const Lane* floor, BitSet poses) {
  return with_lanes<Lane>(isa_, [&]<class L>(L) GRIDROUTE_INLINE {
    const auto never = L::all(kNoValue<Lane>);
    auto highest = L::spread(highest_);
    auto reached = L::all(0);
    for (; poses != 0; poses &= poses - 1) {
      const int pose = std::countr_zero(poses);
      const Lane* const own = plane(Side::own, pose);
      Lane* const kept = values + pose * kTileArea;
      const Lane* const lower = floor == nullptr ? kept : floor + pose * kTileArea;
      for_each_vector<L, Lane>({}, [&](std::ptrdiff_t here, int there) GRIDROUTE_INLINE {
        const auto value = L::load(own + here);
        const auto fresh_below =
            L::load(kept + there) == never ? L::load(lower + there) : L::all(0);
        reached += value < fresh_below ? L::all(1) : L::all(0);
        const auto finite = value == never ? L::all(0) : value;
        highest = highest < finite ? finite : highest;
        L::store(kept + there, value);
      });
    }
    highest_ = L::template fold<Lane>(&highest, [](auto a, auto b) { return a < b ? b : a; });

    return static_cast<std::uint32_t>(
        L::template fold<Lane>(&reached, [](auto a, auto b) { return a + b; }));
  });
}

template <class Lane>
BitSet Relaxer<Lane>::advance(const Stage& stage, BitSet poses) {
  set_prices(stage);
  return with_lanes<Lane>(isa_, [&]<class L>(L) GRIDROUTE_INLINE {
    BitSet cleared = 0;
    BitSet reached = 0;
    for (const Pass& pass : stage.passes) {
      if ((pass.reads & poses) == 0) continue;
      Lane* const onward = plane(Side::onward, pass.pose);
      const BitSet bit = BitSet{1} << pass.pose;
      if ((std::exchange(cleared, cleared | bit) & bit) == 0) {
        for_each_vector<L, Lane>({}, [=](std::ptrdiff_t here, int) GRIDROUTE_INLINE {
          L::store(onward + here, L::all(kNoValue<Lane>));
        });
      }
      if (tile_costs_.has_times
              ? sweep_in_time<L>(pass, planes_, kPlane, prices_.data(), tile_costs_, onward)
              : run<L, false>(pass, planes_, kPlane, prices_.data(), onward)) {
        reached |= bit;
      }
    }
    return reached;
  });
}

template <class Lane>
void Relaxer<Lane>::keep_below(Side side, const Lane* floor, BitSet poses) {
  with_lanes<Lane>(isa_, [&]<class L>(L) GRIDROUTE_INLINE {
    for (; poses != 0; poses &= poses - 1) {
      Lane* const mine = plane(side, std::countr_zero(poses));
      const Lane* const lower = floor + std::countr_zero(poses) * kTileArea;
      for_each_vector<L, Lane>({}, [=](std::ptrdiff_t here, int there) GRIDROUTE_INLINE {
        const auto value = L::load(mine + here);
        L::store(mine + here, value < L::load(lower + there) ? value : L::all(kNoValue<Lane>));
      });
    }
  });
}

template <class Lane>
void Relaxer<Lane>::set_slope(double per_row, double per_col) {
  if (std::exchange(slope_set_, {per_row, per_col}) == std::array{per_row, per_col}) return;
  const auto rise = [](double per_step, int steps) {
    const double exact = std::abs(per_step) * (per_step < 0 ? kTileSide - 1 - steps : steps);
    return std::is_same_v<Lane, double> ? static_cast<Lane>(exact)
                                        : static_cast<Lane>(static_cast<std::int32_t>(exact));
  };
  std::array<Lane, kTileSide> across;
  for (int col = 0; col < kTileSide; ++col) across[col] = rise(per_col, col);
  with_lanes<Lane>(isa_, [&]<class L>(L) GRIDROUTE_INLINE {
    for (int row = 0; row < kTileSide; ++row) {
      const auto down = L::spread(rise(per_row, row));
      for (int col = 0; col < kTileSide; col += L::kWidth) {
        L::store(slope_ + row * kStride + col, down + L::load(&across[col]));
      }
    }
  });
}

template <class Lane>
Lane Relaxer<Lane>::offer(Side side, Cell shift, const Lane* values, BitSet& poses) const {
  return with_lanes<Lane>(isa_, [&]<class L>(L) GRIDROUTE_INLINE {
    const auto never = L::all(kNoValue<Lane>);
    const Lane* const slope = slope_;
    auto least = never;
    for (BitSet left = poses; left != 0; left &= left - 1) {
      const int pose = std::countr_zero(left);
      const Lane* const mine = plane(side, pose);
      const Lane* const theirs = values == nullptr ? nullptr : values + pose * kTileArea;
      auto lowered = never;
      for_each_vector<L, Lane>(shift, [&](std::ptrdiff_t here, int there) GRIDROUTE_INLINE {
        const auto value = L::load(mine + here);
        const auto key = L::plus(value, L::load(slope + here));
        lowered = L::least(lowered, theirs == nullptr                 ? key
                                    : value < L::load(theirs + there) ? key
                                                                      : never);
      });
      poses ^= BitSet{!L::any(L::difference(lowered, never))} << pose;
      least = L::least(least, lowered);
    }
    return poses == 0 ? kNoValue<Lane> : L::least_lane(least);
  });
}

template <class Lane>
void Relaxer<Lane>::give(Side side, Cell shift, Lane* values, BitSet poses) const {
  with_lanes<Lane>(isa_, [&]<class L>(L) GRIDROUTE_INLINE {
    for (; poses != 0; poses &= poses - 1) {
      const Lane* const mine = plane(side, std::countr_zero(poses));
      Lane* const theirs = values + std::countr_zero(poses) * kTileArea;
      for_each_vector<L, Lane>(shift, [=](std::ptrdiff_t here, int there) GRIDROUTE_INLINE {
        L::store(theirs + there, L::least(L::load(theirs + there), L::load(mine + here)));
      });
    }
  });
}

template class Relaxer<std::uint16_t>;
template class Relaxer<std::uint32_t>;
template class Relaxer<double>;

}  // namespace gridroute::detail
