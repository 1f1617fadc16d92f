#include "pictures/scene/mosaic.hpp"

#include <algorithm>
#include <array>

#include <gridroute/error.hpp>

#include "core/cells.hpp"
#include "core/survey.hpp"
#include "pictures/scene/tints.hpp"

namespace gridroute::pictures {
namespace {

const char* heat_label(const FieldView& field) {
  if (!field.name.empty()) return "value of the field";
  if (field.are_sources) return field.backward ? "number of the goal" : "number of the start";
  return field.backward ? "cost to the end" : "cost from the start";
}

// More closing times than this read better as shades than as marks.
constexpr std::int64_t kMaxMarkedClosings = 30;

// What the cells of one tile are.
struct Tally {
  std::int64_t open = 0;
  std::int64_t walls = 0;
  std::int64_t cells = 0;
  std::int64_t reached = 0;
  double cost = 1;
  double closes = kInfinity;
  double heat = kInfinity;
  std::uint8_t closed_exits = 0;
};

std::vector<bool> reach_of(const Scene& scene) {
  if (scene.field != nullptr || (scene.route != nullptr && !scene.is_nearest)) return {};
  // The map alone is still worth a picture.
  try {
    return core::reachable_cells(scene.map.grid, scene.map.trip, scene.rules, scene.limits,
                                 scene.most_cost);
  } catch (const LimitError&) {
    return {};
  } catch (const Stopped&) {
    return {};
  }
}

Ink ink_of(const Tally& tally) {
  const std::int64_t blocked = tally.cells - tally.open;
  // A wall that can be broken into is still drawn as a wall.
  if (tally.reached > 0 && 2 * tally.reached >= tally.open) return Ink::reached;

  constexpr std::array kByQuarters{Ink::floor, Ink::sparse, Ink::half, Ink::dense};
  const auto quarters = static_cast<std::size_t>((8 * blocked + tally.cells) / (2 * tally.cells));
  if (quarters < kByQuarters.size()) return kByQuarters[quarters];
  return 2 * tally.walls >= blocked ? Ink::wall : Ink::solid;
}

// Reads every cell once. A plane of numbers stays empty until a tile has an unusual one.
class MapReader {
 public:
  MapReader(const Scene& scene, Mosaic& mosaic)
      : opening(scene.map.grid), scene_(scene), mosaic_(mosaic), reach_(reach_of(scene)) {
    const Grid& grid = scene.map.grid;
    std::vector<core::CellFacts> cells(grid.cols());
    std::vector<Tally> tallies;
    for (int top = 0; top < grid.rows(); top += mosaic.block.rows) {
      tallies.assign(mosaic.cols, {});
      for (int row = top; row < std::min(grid.rows(), top + mosaic.block.rows); ++row) {
        core::read_cells(grid, {row, 0}, cells);
        int col = 0;
        for (Tally& tally : tallies) {
          for (const int end = std::min(grid.cols(), col + mosaic.block.cols); col < end; ++col) {
            count(cells[col], {row, col}, tally);
          }
        }
      }
      for (const Tally& tally : tallies) add_tile(tally);
    }
  }

  std::vector<double> costs;
  std::vector<double> closes;
  std::vector<double> heat;
  std::vector<std::uint8_t> closed_exits;
  Crowd opening;
  std::int64_t closings = 0;

 private:
  void count(const core::CellFacts& facts, Cell cell, Tally& tally) {
    const Grid& grid = scene_.map.grid;
    const std::size_t index = static_cast<std::size_t>(cell.row) * grid.cols() + cell.col;
    const bool has_lock = facts.has_key || facts.terrain == Terrain::door;
    const bool open = facts.terrain == Terrain::open || has_lock;
    tally.open += open;
    tally.walls += facts.terrain == Terrain::wall;
    ++tally.cells;
    tally.closed_exits |= facts.closed_exits;
    if (open || (facts.terrain == Terrain::wall && tally.open == 0)) tally.cost = facts.cost;
    if (!reach_.empty() && open) tally.reached += reach_[index];
    if (scene_.field != nullptr) tally.heat = std::min(tally.heat, scene_.field->costs[index]);
    if (has_lock && mosaic_.locks.size() < Mosaic::kMaxLocks) mosaic_.locks.push_back(cell);
    if (facts.has_portal) mosaic_.portals.add(cell);
    if (facts.has_times && facts.terrain != Terrain::solid) {
      const Times times = grid.times(cell);
      mosaic_.timed.add(cell);
      if (times.opens > 0) opening.add(cell);
      closings += times.closes != kInfinity;
      tally.closes = std::min(tally.closes, times.closes);
    }
  }

  template <typename Value>
  void keep(std::vector<Value>& plane, Value value, Value usual) const {
    if (value == usual) return;
    if (plane.empty()) plane.assign(static_cast<std::size_t>(mosaic_.rows) * mosaic_.cols, usual);
    plane[mosaic_.tiles.size()] = value;
  }

  void add_tile(const Tally& tally) {
    keep(costs, tally.cost, 1.0);
    keep(closes, tally.closes, kInfinity);
    keep(heat, tally.heat, kInfinity);
    keep(closed_exits, tally.closed_exits, std::uint8_t{0});
    mosaic_.tiles.push_back(ink_of(tally));
  }

  const Scene& scene_;
  Mosaic& mosaic_;
  std::vector<bool> reach_;
};

void choose_shading(const Scene& scene, MapReader& reader, Mosaic& mosaic) {
  if (scene.field != nullptr) {
    mosaic.shading = {Ink::heat, std::move(reader.heat), {}, heat_label(*scene.field)};
    mosaic.shading.most = scene.most_cost;
  } else if (reader.costs.empty() && reader.closings > kMaxMarkedClosings) {
    mosaic.shading = {Ink::closing, std::move(reader.closes), {}, "closing time"};
    mosaic.timed = std::move(reader.opening);
  } else {
    mosaic.shading.numbers = std::move(reader.costs);
  }
}

void shade_tiles(Mosaic& mosaic, std::size_t bands) {
  Shading& shading = mosaic.shading;
  const double usual = shading.ramp == Ink::cost ? 1 : kInfinity;
  std::vector<double> ground;
  for (std::size_t i = 0; i < shading.numbers.size(); ++i) {
    const Ink tile = mosaic.tiles[i];
    double& number = shading.numbers[i];
    if (tile == Ink::solid) number = kInfinity;
    if (tile == Ink::wall) shading.on_walls |= number != usual;
    if (tile != Ink::wall && number != kInfinity) ground.push_back(number);
  }
  shading.scale = make_scale(std::move(ground), bands);

  // A field's costs matter more than how many walls a block holds.
  const Ink densest = shading.ramp == Ink::heat ? Ink::dense : Ink::sparse;
  for (std::size_t i = 0; i < shading.numbers.size(); ++i) {
    Ink& tile = mosaic.tiles[i];
    double& number = shading.numbers[i];
    if (tile == Ink::wall && !shading.on_walls) number = kInfinity;
    if (tile > densest || number == kInfinity) continue;
    const Ink ink = shading.ink_of(shading.scale.band_of(number));
    if (ink != Ink::floor) tile = ink;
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

void note_inks(Mosaic& mosaic) {
  mosaic.inks.reset();
  for (const Ink ink : mosaic.tiles) mosaic.inks[static_cast<std::size_t>(ink)] = true;
}

}  // namespace

Ink Shading::ink_of(std::size_t band) const {
  if (band == 0) return ramp == Ink::cost ? Ink::floor : ramp;
  return shade(ramp, static_cast<int>(band * (kShades - 1) / (scale.floors.size() - 1)));
}

Mosaic make_mosaic(const Scene& scene, Block block, std::size_t bands) {
  const Grid& grid = scene.map.grid;
  Mosaic mosaic{block, divide_up(grid.rows(), block.rows), divide_up(grid.cols(), block.cols),
                Crowd(grid), Crowd(grid)};
  MapReader reader(scene, mosaic);
  if (block.is_cell()) {
    mosaic.sides = read_sides(reader.closed_exits, mosaic.cols);
  } else {
    for (const std::uint8_t closed : reader.closed_exits) mosaic.sides.push_back({0, closed});
  }
  choose_shading(scene, reader, mosaic);
  shade_tiles(mosaic, bands);
  if (mosaic.locks.size() == Mosaic::kMaxLocks) paint_locks(grid, mosaic);
  tint_trip(scene, mosaic);
  note_inks(mosaic);
  // To a colour-blind eye the usual grey is one of the heat's shades.
  if (scene.field != nullptr && !mosaic.uses(Ink::solid)) recolour_walls(mosaic, Ink::dark_wall);
  return mosaic;
}

void recolour_walls(Mosaic& mosaic, Ink ink) {
  std::replace(mosaic.tiles.begin(), mosaic.tiles.end(), mosaic.wall_ink, ink);
  mosaic.wall_ink = ink;
  note_inks(mosaic);
}

void tint_fenced(Mosaic& mosaic) {
  for (std::size_t i = 0; i < mosaic.sides.size(); ++i) {
    const auto [walls, closed] = mosaic.sides[i];
    const Ink tile = mosaic.tiles[i];
    const bool is_plain =
        tile == Ink::floor || (tile >= Ink::relief && tile < shade(Ink::relief, kShades));
    if ((walls | closed) != 0 && is_plain) mosaic.tiles[i] = Ink::fenced;
  }
  note_inks(mosaic);
}

void paint_route(Mosaic& mosaic, const Route& route) {
  for (const Cell cell : route.path) mosaic.tiles[mosaic.tile_of(cell)] = Ink::route;
  note_inks(mosaic);
}

}  // namespace gridroute::pictures
