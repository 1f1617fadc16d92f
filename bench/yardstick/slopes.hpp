// A map of hiking times, as a strong competitor would write it for that alone.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <vector>

namespace yardstick {

/// Tobler's seconds from the top left, by octile steps, on a square of heights. No step takes less
/// than a straight one at the best pace, so buckets of that width are exact in any order.
inline std::vector<double> tobler_field(const std::vector<float>& heights, int side, double cell) {
  std::vector<double> best(heights.size(), std::numeric_limits<double>::infinity());
  std::vector<std::uint8_t> is_settled(heights.size());
  std::vector<std::vector<std::uint32_t>> buckets{{0}};
  const double per_width = 1 / (0.6 * cell);
  best[0] = 0;
  for (std::size_t key = 0; key < buckets.size(); ++key) {
    const std::vector<std::uint32_t> bucket = std::move(buckets[key]);
    for (const std::uint32_t at : bucket) {
      if (is_settled[at] != 0) continue;
      is_settled[at] = 1;
      const int row = static_cast<int>(at / side);
      const int col = static_cast<int>(at % side);
      for (int down = row > 0 ? -1 : 0; down <= (row + 1 < side ? 1 : 0); ++down) {
        for (int right = col > 0 ? -1 : 0; right <= (col + 1 < side ? 1 : 0); ++right) {
          const std::uint32_t to = at + down * side + right;
          if (is_settled[to] != 0) continue;
          const double length = down != 0 && right != 0 ? cell * std::numbers::sqrt2 : cell;
          const double slope = (double{heights[to]} - heights[at]) / length;
          const double offer = best[at] + length * 0.6 * std::exp(3.5 * std::abs(slope + 0.05));
          if (offer >= best[to]) continue;
          best[to] = offer;
          const std::size_t later = std::max(key + 1, static_cast<std::size_t>(offer * per_width));
          if (later >= buckets.size()) buckets.resize(later + 1);
          buckets[later].push_back(to);
        }
      }
    }
  }
  return best;
}

}  // namespace yardstick
