#include "pictures/scene/relief.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace gridroute::pictures {
namespace {

/// For each tile: how much its ground faces the light, in no unit, and how high it is.
std::array<std::vector<float>, 2> survey(const Grid& grid, const Mosaic& mosaic) {
  const auto [rows, cols] = mosaic.block;
  std::array<std::vector<float>, 2> found;
  for (int row = 0; row < grid.rows(); row += rows) {
    for (int col = 0; col < grid.cols(); col += cols) {
      const double here = grid.height({row, col});
      const auto height = [&](Cell cell) {
        return grid.contains(cell) && grid.terrain(cell) != Terrain::solid ? grid.height(cell)
                                                                           : here;
      };
      const bool has_ground = grid.terrain({row, col}) != Terrain::solid;
      const double facing = height({row + rows, col}) - height({row - rows, col}) +
                            height({row, col + cols}) - height({row, col - cols});
      found[0].push_back(has_ground ? static_cast<float>(facing) : NAN);
      found[1].push_back(has_ground ? static_cast<float>(here) : NAN);
    }
  }
  return found;
}

/// Spreads them from 0 to 1, so that gentle hills show as well as mountains, and a few cliffs do
/// not flatten the rest.
void stretch(std::vector<float>& numbers, bool about_zero) {
  std::vector<float> sample;
  for (std::size_t at = 0; at < numbers.size(); at += 1 + numbers.size() / 20011) {
    if (!std::isnan(numbers[at])) sample.push_back(numbers[at]);
  }
  std::ranges::sort(sample);
  float low = sample.empty() ? 0 : sample[sample.size() / 50];
  float high = sample.empty() ? 0 : sample[sample.size() - 1 - sample.size() / 50];
  if (low == high && !sample.empty())
    std::tie(low, high) = std::pair(sample.front(), sample.back());
  if (about_zero) low = -(high = std::max(high, -low));
  for (float& number : numbers)
    number = low == high || std::isnan(number)
                 ? 0.5F
                 : std::clamp((number - low) / (high - low), 0.0F, 1.0F);
}

}  // namespace

Mosaic make_lit_mosaic(const Scene& scene, Block block) {
  if (!scene.map.grid.has_heights() || scene.field != nullptr) return make_mosaic(scene, block);
  Mosaic mosaic = make_mosaic(scene, block, kReliefTones);
  auto [facing, heights] = survey(scene.map.grid, mosaic);
  stretch(facing, true);
  stretch(heights, false);
  for (std::size_t at = 0; at < mosaic.tiles.size(); ++at) {
    Ink& tile = mosaic.tiles[at];
    const int cost = tile == Ink::floor ? 0 : static_cast<int>(tile) - static_cast<int>(Ink::cost);
    if (cost < 0 || cost >= kShades) continue;
    const int tone = (cost * (kReliefTones - 1) + kShades / 2) / (kShades - 1);
    const auto light =
        static_cast<int>(std::lround((0.7 * facing[at] + 0.3 * heights[at]) * (kShades - 1)));
    tile = shade(Ink::relief, tone * kShades + light);
    mosaic.inks.set(static_cast<std::size_t>(tile));
  }
  mosaic.is_lit = true;
  return mosaic;
}

}  // namespace gridroute::pictures
