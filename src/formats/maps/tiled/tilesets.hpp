// What tiles, layers and objects say about walking. Tiled leaves that to each game, so these are
// the names that game engines and their users have settled on.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "formats/maps/options.hpp"
#include "formats/maps/tiled/document.hpp"

namespace gridroute::formats::tiled {

/// "Collisions" is all that stops the walker. "Walls" does, but so may the trees of another layer.
enum class Hint : std::uint8_t { none, walls, collisions };
[[nodiscard]] Hint hint_in(std::string_view name);

/// What the properties and the class of a tile, a layer or an object say.
struct Traits {
  Traits() = default;
  /// Where `node` is silent, `inherited` speaks.
  Traits(const Json& node, const Traits& inherited);

  std::optional<bool> blocks;
  /// A bit for each Direction from which no step may enter.
  std::uint8_t closed_sides = 0;
  std::optional<double> cost;
  /// It has a property of Grid Engine, where a cell without a tile cannot be entered.
  bool is_for_grid_engine = false;
  /// It is the layer of one of Grid Engine's storeys.
  bool is_storey = false;
  /// It says that it is open, as by "walkable", and not merely that it does not block.
  bool says_open = false;
  /// RPG-JS writes "collision: false" on tiles whose shapes still block.
  bool denies_shapes = false;
  /// A property that bears on the route, and cannot be followed.
  std::string unread;

  [[nodiscard]] bool hinders() const {
    return blocks == true || closed_sides != 0 || cost || !unread.empty();
  }
};

struct Tileset;

struct Tile {
  Traits traits;
  const Tileset* set;
  /// Its entry in the tileset, or null.
  const Json* node;
};

struct Tileset {
  /// Null if its file cannot be read.
  const Json* node = nullptr;
  std::string source;
  /// Of its tiles that say nothing themselves.
  Traits usual;
  std::map<std::uint32_t, Tile> tiles;
  bool has_hindrances = false;
  /// It marks both the walls and the floor, so its other tiles are in doubt.
  bool marks_both = false;
};

/// The tilesets and templates of a map, each of which is read when it is first needed.
class Tilesets {
 public:
  Tilesets(const Json& map, const MapOptions& options);

  /// `id` is global, and without flip bits.
  [[nodiscard]] Tile tile(std::uint32_t id);

  /// An object with all that its template gives it.
  struct Object {
    Json node;
    Traits traits;
    std::optional<Tile> tile;
  };
  [[nodiscard]] Object object(const Json& node);

 private:
  struct File {
    std::optional<Json> document;
    std::size_t bytes = 0;
  };

  /// Null if it cannot be read.
  const Json* file(const std::string& name, const std::string& root);
  void charge(const File& file);
  Tile tile_in(const Json& entry, const std::string& folder, std::uint32_t id);

  const MapOptions& options_;
  /// By their first global IDs.
  std::map<double, const Json*> entries_;
  std::map<std::string, File> files_;
  /// A template counts once for each of its objects.
  std::size_t bytes_used_ = 0;
  /// By their nodes, or those of their entries where they are missing.
  std::map<const Json*, Tileset> sets_;
};

}  // namespace gridroute::formats::tiled
