#include <algorithm>

#include "planner/learned.hpp"

namespace gridroute::detail {
namespace {

/// Each lane gets the greater of two neighbours of `a`, or in the upper half of `b`.
template <class Vec, std::size_t... Lane>
[[gnu::always_inline]] inline Vec most_of_pairs(Vec a, Vec b, std::index_sequence<Lane...>) {
  const Vec even = __builtin_shufflevector(a, b, (2 * Lane)...);
  const Vec odd = __builtin_shufflevector(a, b, (2 * Lane + 1)...);
  return even < odd ? odd : even;
}

}  // namespace

LandmarkBound::LandmarkBound(const Query& query, double plain) {
  if (query.learned == nullptr || query.goals.empty() || query.backward) return;
  const std::optional<Landmarks>& landmarks = query.learned->landmarks;
  if (!landmarks || !landmarks->bound(query)) return;
  beyond_.fill(Landmarks::kUnreached);
  behind_.fill(0);
  for (bool is_first = true; const Cell goal : query.goals) {
    const std::uint16_t* const costs = landmarks->at(goal);
    // Exact costs have no slack, and the last number is only the price of entering.
    const int slack = costs[Landmarks::kMost];
    for (std::size_t lane = 0; lane < landmarks->count(); ++lane) {
      const int most =
          std::min<int>(costs[lane] + (landmarks->is_exact_ ? 0 : slack), Landmarks::kUnreached);
      const int least =
          std::min<int>(costs[lane] + (landmarks->is_exact_ ? slack : 0), Landmarks::kUnreached);
      beyond_[lane] = is_first ? most : std::max<int>(beyond_[lane], most);
      if (landmarks->is_reversible_)
        behind_[lane] = is_first ? least : std::min<int>(behind_[lane], least);
    }
    is_first = false;
  }
  landmarks_ = &*landmarks;
  unit_ = query.custom_weight * landmarks->unit_;
  const double bound = at(query.start);
  rate_ = bound / (1 + core::manhattan(query.start, query.goals[0]));
  is_strong_ = bound > 1.2 * plain;
  if (bound <= plain) landmarks_ = nullptr;
}

std::array<std::uint16_t, 16> LandmarkBound::units_along(Cell first, Cell step, int low,
                                                         int high) const {
  const Cell last = landmarks_->last_;
  const int on_map = std::min(high, step.row == 0 ? last.col - first.col : last.row - first.row);
  const std::uint16_t* const begin = landmarks_->at(first);
  const std::ptrdiff_t stride = (step.row * landmarks_->cols_ + step.col) * Landmarks::kWidth;
  std::array<std::uint16_t, 16> units;
  with_lanes<std::uint16_t>(core::active_isa(), [&]<class L>(L) GRIDROUTE_INLINE {
    using Vec = typename L::Vec;
    constexpr int kWidth = L::kWidth;
    for (int done = 0; done < 16; done += kWidth) {
      Vec bounds[kWidth];
      GRIDROUTE_UNROLL(16)
      for (int i = 0; i < kWidth; ++i)
        bounds[i] = by_landmark<L>(begin + std::min(std::max(done + i, low), on_map) * stride);
      // Each round halves the vectors, and the lanes that a cell has in them.
      GRIDROUTE_UNROLL(4)
      for (int left = kWidth / 2; left > 0; left /= 2) {
        GRIDROUTE_UNROLL(8)
        for (int i = 0; i < left; ++i)
          bounds[i] =
              most_of_pairs(bounds[2 * i], bounds[2 * i + 1], std::make_index_sequence<kWidth>{});
      }
      L::store(&units[done], bounds[0]);
    }
  });
  return units;
}

}  // namespace gridroute::detail
