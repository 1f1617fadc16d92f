#include "render/mosaic.hpp"

#include <algorithm>

#include <gridroute/error.hpp>

#include "search/survey.hpp"

namespace gridroute::render {
namespace {

// What the cells of one tile are.
struct Tally {
  std::int64_t open = 0;
  std::int64_t walls = 0;
  std::int64_t solids = 0;
  std::int64_t reached = 0;
  int cost = 1;
};

std::vector<bool> reach_of(const Scene& scene) {
  if (scene.route != nullptr) return {};
  try {
    return detail::reachable_cells(scene.map.grid, scene.map.trip, scene.rules, scene.limits);
  } catch (const LimitError&) {
    return {};  // The map alone is still worth a picture.
  }
}

Ink ink_of(const Tally& tally) {
  const std::int64_t blocked = tally.walls + tally.solids;
  // A wall that can be broken into is still drawn as a wall.
  if (tally.reached > 0 && 2 * tally.reached >= tally.open) return Ink::reached;
  const std::int64_t cells = tally.open + blocked;
  constexpr std::array kByQuarters{Ink::floor, Ink::sparse, Ink::half, Ink::dense};
  const auto quarters = static_cast<std::size_t>((8 * blocked + cells) / (2 * cells));
  if (quarters < kByQuarters.size()) return kByQuarters[quarters];
  return tally.walls >= tally.solids ? Ink::wall : Ink::solid;
}

void tally_row(const Grid& grid, int row, const std::vector<bool>& reach, Mosaic& mosaic,
               std::vector<Tally>& tallies) {
  const std::size_t first = static_cast<std::size_t>(row) * grid.cols();
  int col = 0;
  for (Tally& tally : tallies) {
    for (const int end = std::min(grid.cols(), col + mosaic.block.cols); col < end; ++col) {
      const Cell cell{row, col};
      const Terrain terrain = grid.terrain(cell);
      if (terrain == Terrain::wall || terrain == Terrain::solid) {
        ++(terrain == Terrain::wall ? tally.walls : tally.solids);
        continue;
      }
      if (tally.open++ == 0) tally.cost = grid.cost(cell);
      if (!reach.empty() && reach[first + col]) ++tally.reached;
      if (mosaic.locks.size() < Mosaic::kMaxLocks && (terrain == Terrain::door || grid.key(cell))) {
        mosaic.locks.push_back(cell);
      }
    }
  }
}

void shade_costs(Mosaic& mosaic) {
  const auto [least, greatest] = std::minmax_element(mosaic.costs.begin(), mosaic.costs.end());
  mosaic.least_cost = *least;
  mosaic.greatest_cost = *greatest;
  const int range = mosaic.greatest_cost - mosaic.least_cost;
  if (range == 0) {
    if (mosaic.least_cost == 1) mosaic.costs = {};
    return;
  }
  for (std::size_t i = 0; i < mosaic.tiles.size(); ++i) {
    if (mosaic.tiles[i] != Ink::floor) continue;
    const int above_least = mosaic.costs[i] - mosaic.least_cost;
    mosaic.tiles[i] =
        static_cast<Ink>(divide_up(above_least * static_cast<int>(Ink::cost5), range));
  }
}

// Keys and doors have badges, but only the first of them.
void paint_locks(const Grid& grid, Mosaic& mosaic) {
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      const Cell cell{row, col};
      if (grid.door(cell)) mosaic.tiles[mosaic.tile_of(cell)] = Ink::door;
      if (grid.key(cell)) mosaic.tiles[mosaic.tile_of(cell)] = Ink::key;
    }
  }
}

}  // namespace

Mosaic make_mosaic(const Scene& scene, Block block) {
  const Grid& grid = scene.map.grid;
  const std::vector<bool> reach = reach_of(scene);
  Mosaic mosaic{block, divide_up(grid.rows(), block.rows), divide_up(grid.cols(), block.cols)};
  std::vector<Tally> tallies;
  for (int top = 0; top < grid.rows(); top += block.rows) {
    tallies.assign(mosaic.cols, {});
    for (int row = top; row < std::min(grid.rows(), top + block.rows); ++row) {
      tally_row(grid, row, reach, mosaic, tallies);
    }
    for (const Tally& tally : tallies) {
      mosaic.tiles.push_back(ink_of(tally));
      mosaic.costs.push_back(static_cast<std::uint8_t>(tally.cost));
    }
  }
  shade_costs(mosaic);
  if (mosaic.locks.size() == Mosaic::kMaxLocks) paint_locks(grid, mosaic);
  for (const Ink ink : mosaic.tiles) mosaic.inks |= 1U << static_cast<int>(ink);
  return mosaic;
}

void paint_route(Mosaic& mosaic, const Route& route) {
  for (const Cell cell : route.path) mosaic.tiles[mosaic.tile_of(cell)] = Ink::route;
  mosaic.inks |= 1U << static_cast<int>(Ink::route);
}

}  // namespace gridroute::render
