// Seeded maps with costs, keys and goals, for the mixes of rules.
#pragma once

#include "families.hpp"

namespace yardstick {

/// "digits" is 1-9 at random; "hills" is smooth ground of 1-9 with one cell in twenty blocked.
inline std::string cost_map(std::string_view family, int n, std::uint64_t seed) {
  constexpr int kPitch = 24;
  Random random(seed);
  const int knots = n / kPitch + 2;
  std::vector<int> height(static_cast<std::size_t>(knots) * knots);
  for (int& knot : height) knot = static_cast<int>(random() % 900);
  Rows rows(n, std::string(n, '1'));
  for (int r = 0; r < n; ++r) {
    for (int c = 0; c < n; ++c) {
      const int* knot = &height[r / kPitch * knots + c / kPitch];
      const int y = r % kPitch;
      const int x = c % kPitch;
      const int level = (knot[0] * (kPitch - x) + knot[1] * x) * (kPitch - y) +
                        (knot[knots] * (kPitch - x) + knot[knots + 1] * x) * y;
      const bool near_end = r + c < 8 || r + c > 2 * n - 10;
      if (family == "digits")
        rows[r][c] = static_cast<char>('1' + random() % 9);
      else if (random() % 20 == 0 && !near_end)
        rows[r][c] = '#';
      else
        rows[r][c] = static_cast<char>('1' + level / (kPitch * kPitch * 100));
    }
  }
  return detail::join(rows);
}

/// S at the top left and sixteen G in the far quarter. With `Keys`, four bands of doors cross the
/// map, and each band's key lies somewhere above it.
template <bool Keys>
std::string marked_map(std::string_view family, int n, std::uint64_t seed) {
  Random random(seed);
  Rows rows = detail::terrain(family, n, random);
  const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
  std::vector<std::pair<std::pair<int, int>, char>> marks{{{0, 0}, 'S'}};
  for (int i = 0; i < 16; ++i) marks.push_back({{n - 1 - below(n / 4), n - 1 - below(n / 4)}, 'G'});
  for (int i = 0; Keys && i < 4; ++i)
    marks.push_back({{1 + below(n / 2 - 1), below(n)}, "abcd"[i]});
  for (const auto& [cell, mark] : marks) detail::clear_around(rows, cell.first, cell.second);
  for (auto& row : rows) {
    for (char& cell : row) cell = cell == '1' ? '#' : '.';
  }
  for (int i = 0; Keys && i < 4; ++i) {
    for (char& cell : rows[n / 2 + i * n / 20]) cell = cell == '#' ? '#' : "ABCD"[i];
  }
  for (const auto& [cell, mark] : marks) rows[cell.first][cell.second] = mark;
  return detail::join(rows);
}

}  // namespace yardstick
