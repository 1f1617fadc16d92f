// Which cells of a Tiled map are walls, from all its layers together.
#include "formats/maps/tiled/tiled.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/meanings.hpp"
#include "core/options.hpp"
#include "formats/maps/tiled/objects.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace tiled {
namespace {

/// Of the tiles in one cell the highest counts, and among equals the topmost.
enum class Rank : std::uint8_t { empty, floor, ground, mark, doubt, wall, solid };

/// A tile, as one layer uses it.
struct Use {
  std::size_t layer = 0;
  std::uint32_t id = 0;
  /// What the user calls it, or else what its tileset says.
  std::optional<char> named{};
  Tile tile{};
  Rank rank = Rank::empty;
};

/// With what its groups pass on to it.
struct Layer {
  const Json* node = nullptr;
  std::string name{};
  Traits traits{};
  Hint hint = Hint::none;
  Point offset{};
  bool is_chosen = false;
  /// For each cell, an index of the uses.
  std::vector<std::uint32_t> uses{};
  std::size_t filled = 0;
  /// Some of its tiles say that they are in the way, so that the others are not.
  bool has_hindrances = false;
};

class LayerReader {
 public:
  LayerReader(const Json& map, const MapOptions& options, Symbols& symbols)
      : options_(options), symbols_(symbols), tilesets_(map, options), projection_(map) {
    // An isometric map is a square grid that is only drawn askew.
    const std::string orientation = map.value("orientation", "orthogonal");
    if (orientation != "orthogonal" && orientation != "isometric" && orientation != "hexagonal") {
      throw InputError(
          "the Tiled map is " + text::excerpt(orientation) +
          ", which is not supported; only orthogonal, isometric and hexagonal maps are");
    }
    if (is_set(map, "infinite")) {
      throw InputError(
          "the Tiled map is infinite, which is not supported; turn that off in the "
          "map's properties");
    }
    std::vector<std::string> unmatched = options.layers;
    add_layers(map, {}, unmatched);
    if (!unmatched.empty()) {
      throw InputError("no layer is called " + text::excerpt(unmatched[0]) + "; they are " +
                       names_);
    }
    if (layers_.empty() && object_layers_.empty()) throw InputError("the Tiled map has no layer");
    const Json& sized = layers_.empty() ? map : *layers_[0].node;
    const double rows = number_at(sized, "height");
    const double cols = number_at(sized, "width");
    if (rows < 1 || cols < 1) throw InputError("a tile layer needs a width and a height");
    if (rows * cols * std::max<double>(1, layers_.size()) > kMaxTiles) {
      throw LimitError("the layers that count pass the limit of " + std::to_string(kMaxTiles) +
                       " tiles");
    }
    rows_ = static_cast<int>(rows);
    cols_ = static_cast<int>(cols);
  }

  Table read() {
    for (std::size_t nth = 0; nth < layers_.size(); ++nth) {
      within(layers_[nth], [&] { read_tiles(nth); });
    }
    Obstacles obstacles(rows_, cols_, projection_.shape());
    for (const Layer& layer : object_layers_)
      within(layer, [&] { read_objects(layer, obstacles); });
    const auto is_storey = [](const Layer& layer) { return layer.traits.is_storey; };
    if (options_.layers.empty() && std::ranges::count_if(layers_, is_storey) > 1) {
      ask_for_layers("the map has several storeys (ge_charLayer)");
    }
    if (!unexplained_.empty() && hint_ != Hint::collisions && !has_hindrances_) {
      ask_for_layers("the shapes of the layer " + unexplained_ + " may or may not be walls");
    }
    if (layers_.empty() && hint_ == Hint::none && options_.layers.empty()) {
      ask_for_layers("the map has no layer of tiles, and no object that says it is a wall");
    }
    const core::Meanings meanings(symbols_.legend());
    for (std::size_t nth = 1; nth < uses_.size(); ++nth) {
      uses_[nth].rank = rank_of(uses_[nth], meanings);
    }
    return table_with(obstacles);
  }

 private:
  void add_layers(const Json& group, const Layer& parent, std::vector<std::string>& unmatched) {
    constexpr std::size_t kLongestList = 300;
    for (const Json& node : member(group, "layers")) {
      const std::string kind = word_at(node, "type");
      if (kind != "group" && kind != "tilelayer" && kind != "objectgroup") continue;
      Layer layer{&node, word_at(node, "name"), Traits(node, parent.traits)};
      layer.hint = layer.traits.blocks == true ? Hint::collisions
                                               : std::max(parent.hint, hint_in(layer.name));
      layer.offset = parent.offset + Point{number_at(node, "offsetx"), number_at(node, "offsety")};
      layer.is_chosen = parent.is_chosen || std::ranges::count(options_.layers, layer.name) > 0;
      std::erase(unmatched, layer.name);
      if (names_.size() < kLongestList) {
        names_ += (names_.empty() ? "" : ", ") + text::excerpt(layer.name);
      }
      if (kind == "group") {
        add_layers(node, layer, unmatched);
      } else if (layer.is_chosen || options_.layers.empty()) {
        (kind == "tilelayer" ? layers_ : object_layers_).push_back(std::move(layer));
      }
    }
  }

  template <typename Work>
  static void within(const Layer& layer, Work work) {
    try {
      work();
    } catch (const InputError& error) {
      throw InputError("the layer " + text::excerpt(layer.name) + ": " + error.full_message());
    }
  }

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(rows_) * cols_; }

  [[nodiscard]] bool has_hexagons() const { return projection_.shape() != CellShape::square; }

  [[nodiscard]] bool user_names(Kind one, Kind other) const {
    return std::ranges::any_of(options_.values, [&](const ValueEntry& entry) {
      return !entry.is_optional && (entry.kind == one || entry.kind == other);
    });
  }

  void read_tiles(std::size_t nth) {
    Layer& layer = layers_[nth];
    const Tiles tiles = tiles_in(*layer.node, size());
    if (const double cols = number_at(*layer.node, "width");
        tiles.size() != size() || cols != cols_) {
      throw InputError("it has " + text::counted(std::ssize(tiles), "tile") + " in rows of " +
                       text::decimal(cols) + ", and the map is " + text::size_text(rows_, cols_));
    }
    // In an isometric map an offset only draws a layer higher up.
    const bool is_moved = layer.offset != Point{} && !projection_.is_isometric();
    const Point shift =
        is_moved ? projection_.in_cells(layer.offset) - projection_.in_cells({}) : Point{};
    const auto whole = [](double cells) { return std::llround(std::nextafter(cells, 0.0)); };
    const std::int64_t down = whole(shift.imag());
    const std::int64_t right = whole(shift.real());
    if (has_hexagons() && (down != 0 || right != 0))
      throw InputError("its offset moves it off its hexagons; set that to 0");
    std::unordered_map<std::uint32_t, std::uint32_t> known;
    layer.uses.resize(size());
    const std::uint32_t* tile = tiles.data();
    for (std::int64_t row = down; row < down + rows_; ++row) {
      for (std::int64_t col = right; col < right + cols_; ++col) {
        const std::uint32_t id = *tile++ & kTileBits;
        if (id == 0 || row < 0 || row >= rows_ || col < 0 || col >= cols_) continue;
        std::uint32_t& use = known[id];
        if (use == 0) use = add_use(nth, id);
        layer.uses[row * cols_ + col] = use;
        ++layer.filled;
      }
    }
    if (layer.filled == 0) return;
    bottom_ = std::min(bottom_, nth);
    ++filled_layers_;
    if (layer.filled < size() && layer.traits.blocks != false) hint_ = std::max(hint_, layer.hint);
  }

  std::uint32_t add_use(std::size_t nth, std::uint32_t id) {
    if (uses_.size() > kMaxDifferentTiles) {
      throw LimitError("the layers that count pass the limit of " +
                       std::to_string(kMaxDifferentTiles) + " different tiles");
    }
    const Use& use = uses_.emplace_back(Use{nth, id, symbols_.of_value(id), tilesets_.tile(id)});
    if (layers_[nth].traits.blocks != false && use.tile.traits.hinders()) {
      layers_[nth].has_hindrances = has_hindrances_ = true;
    }
    if (use.tile.set->has_hindrances) hint_ = std::max(hint_, Hint::walls);
    is_for_grid_engine_ |= use.tile.set->usual.is_for_grid_engine;
    if (use.tile.set->node == nullptr && !use.named) missing_ = use.tile.set->source;
    return static_cast<std::uint32_t>(uses_.size() - 1);
  }

  void read_objects(const Layer& layer, Obstacles& obstacles) {
    if (layer.traits.blocks == false && !layer.is_chosen) return;
    const Hint of_layer = layer.is_chosen ? Hint::collisions : layer.hint;
    for (const Json& node : member(*layer.node, "objects")) {
      const Tilesets::Object object = tilesets_.object(node);
      const std::string name = word_at(object.node, "name");
      std::optional<bool> blocks = object.traits.blocks;
      const auto id = static_cast<std::uint32_t>(std::abs(number_at(node, "gid"))) & kTileBits;
      if (const auto named = id != 0 ? symbols_.of_value(id) : std::nullopt) {
        blocks =
            *named != kNumber && core::Meanings(symbols_.legend())[*named].terrain != Terrain::open;
      }
      if (!object.traits.unread.empty() && !layer.is_chosen) {
        ask_for_layers("the property " + text::excerpt(object.traits.unread) +
                       " is not understood");
      }
      if (!blocks && (of_layer != Hint::none || hint_in(name) != Hint::none)) blocks = true;
      if (!blocks && object.tile) {
        if (object.tile->set->node == nullptr) refuse_missing(*object.tile->set);
        blocks = object.tile->traits.blocks == true;
      }
      const bool is_anonymous = name.empty() && word_at(object.node, "type").empty() &&
                                word_at(object.node, "class").empty() &&
                                member(object.node, "properties").empty();
      if (!blocks.value_or(is_anonymous)) continue;
      for (const Outline& outline : outlines_of(object, layer.offset, projection_)) {
        if (blocks) {
          obstacles.add(outline);
          const bool is_said = object.traits.blocks == true || object.tile;
          hint_ = std::max({hint_, of_layer, is_said ? Hint::collisions : Hint::walls});
        } else {
          unexplained_ = text::excerpt(layer.name);
        }
      }
    }
  }

  [[nodiscard]] Rank rank_of(const Use& use, const core::Meanings& meanings) const {
    if (use.named) {
      const core::Meaning& meaning = meanings[*use.named];
      if (meaning.terrain == Terrain::wall) return Rank::wall;
      if (*use.named == kNumber) return Rank::ground;
      if (meaning.terrain == Terrain::solid) return Rank::solid;
      return meaning.is_plain() ? Rank::ground : Rank::mark;
    }
    const Layer& layer = layers_[use.layer];
    const Traits& traits = use.tile.traits;
    if (layer.traits.blocks == false && !layer.is_chosen) return Rank::floor;
    if (!traits.unread.empty() || (use.tile.set->node == nullptr && !layer.is_chosen)) {
      return Rank::doubt;
    }
    if (traits.blocks == true) return Rank::wall;
    if (traits.hinders()) return traits.cost ? Rank::ground : Rank::floor;
    // Tilesets often say false by default, also of the tile that a layer of collisions is drawn in.
    const bool is_marker = layer.hint == Hint::collisions && layer.filled < size();
    if (traits.blocks == false)
      return is_marker && !layer.has_hindrances ? Rank::wall : Rank::floor;
    if (is_marker) return Rank::wall;
    return use.tile.set->marks_both ? Rank::doubt : rank_of_silent_tiles(use.layer);
  }

  /// For the tiles of which neither the user nor their tileset says anything.
  [[nodiscard]] Rank rank_of_silent_tiles(std::size_t nth) const {
    const Layer& layer = layers_[nth];
    const bool is_full = layer.filled == size();
    if (layer.has_hindrances) return Rank::floor;
    if (layer.hint != Hint::none && !is_full) return Rank::wall;
    if (has_hindrances_ && layer.hint == Hint::none) return Rank::floor;
    const bool names_walls = user_names(Kind::wall, Kind::solid);
    const bool is_alone = hint_ == Hint::none && filled_layers_ == 1;
    if (layer.is_chosen || is_alone) {
      if (!is_full || user_names(Kind::open, Kind::cost)) return Rank::wall;
    }
    if (names_walls) return Rank::floor;
    if (hint_ == Hint::none || layer.hint != Hint::none) return Rank::doubt;
    // Something else holds walls. Then this is the ground, or what is drawn on it for show.
    const bool is_ground = is_full || in_lower_case(layer.name) == "floor" ||
                           (nth == bottom_ && 2 * layer.filled > size());
    return is_ground || (hint_ == Hint::collisions && nth != bottom_) ? Rank::floor : Rank::doubt;
  }

  [[noreturn]] void ask_for_layers(const std::string& cause) const {
    throw InputError(cause + "; the layers are " + names_ + "; name those that count with " +
                     core::mention("layer"));
  }

  [[noreturn]] static void refuse_missing(const Tileset& set) {
    throw InputError("the tileset " + text::excerpt(set.source, 200) +
                     " cannot be read, and may say which tiles collide; put it where the map looks "
                     "for it, embed it, or name the layers of walls with " +
                     core::mention("layer"));
  }

  [[noreturn]] void refuse(const Use& use) const {
    const Layer& layer = layers_[use.layer];
    const std::string id = std::to_string(use.id);
    const Message advice = "; give " + core::mention("values", "wall=" + id) + " or " +
                           core::mention("values", "open=" + id);
    if (!use.tile.traits.unread.empty()) {
      throw InputError("the property " + text::excerpt(use.tile.traits.unread) + " of tile " + id +
                       " cannot be followed" + advice + " or " +
                       core::mention("values", "cost=" + id));
    }
    if (use.tile.set->node == nullptr && !layer.is_chosen) refuse_missing(*use.tile.set);
    const std::string cause = "nothing says whether tile " + id + " of the layer " +
                              text::excerpt(layer.name) + " is a wall";
    if (layer.is_chosen || filled_layers_ + object_layers_.size() == 1 ||
        use.tile.set->marks_both) {
      throw InputError(cause + advice);
    }
    throw InputError(cause + "; the layers are " + names_ + "; name those that count with " +
                     core::mention("layer") + ", or the tiles that are walls with " +
                     core::mention("values", "wall=" + id));
  }

  Table table_with(const Obstacles& obstacles) {
    std::vector<const Use*> tops(size(), uses_.data());
    std::vector<std::uint8_t> sides(size());
    std::array<std::size_t, static_cast<std::size_t>(Rank::solid) + 1> counts{};
    const auto count_of = [&](Rank rank) -> auto& {
      return counts[static_cast<std::size_t>(rank)];
    };
    const Use covered{.rank = Rank::wall};
    for (std::size_t at = 0; at < size(); ++at) {
      const Use*& top = tops[at];
      sides[at] = obstacles.at(at);
      if ((sides[at] & Obstacles::kCovered) != 0) top = &covered;
      for (const Layer& layer : layers_) {
        const Use& use = uses_[layer.uses[at]];
        if (!use.named && layer.traits.blocks != false) sides[at] |= use.tile.traits.closed_sides;
        // Grid Engine charges the highest of its costs.
        const bool is_cheaper = !use.named && use.tile.traits.cost < top->tile.traits.cost;
        if (use.rank > top->rank || (use.rank == top->rank && !is_cheaper)) top = &use;
      }
      if (top->rank == Rank::doubt) refuse(*top);
      ++count_of(top->rank);
    }

    // Where the floor is drawn in tiles, Grid Engine lets nobody step off them.
    const std::size_t floor = count_of(Rank::floor) + count_of(Rank::ground);
    const bool has_voids = is_for_grid_engine_ && options_.layers.empty() && floor > 0 &&
                           floor >= std::min(count_of(Rank::empty), count_of(Rank::wall));
    Table table{.layout = has_hexagons() ? "from a Tiled map of hexagons" : "from a Tiled map"};
    table.pose.shape = projection_.shape();
    table.is_named = true;
    if (!missing_.empty()) table.layout += ", without its tileset " + text::excerpt(missing_);
    if (count_of(Rank::empty) > 0) uses_[0].named = symbols_.of_value(0);
    const char open = symbols_.of_kind(Kind::open);
    const char wall = symbols_.of_kind(Kind::wall);
    const char empty = has_voids ? symbols_.of_kind(Kind::solid) : open;
    for (const Use* top : tops) {
      if (top->named == kNumber) {
        table.add_number(top->id);
      } else if (top->named || top->rank != Rank::ground) {
        table.cells += top->named.value_or(top->rank == Rank::wall    ? wall
                                           : top->rank == Rank::floor ? open
                                                                      : empty);
      } else {
        table.numbers.resize(table.cells.size());
        table.numbers.push_back(top->tile.traits.cost.value_or(1));
        table.cells += kNumber;
      }
    }
    table.set_size(rows_, cols_);
    close_exits(table, sides, tops);
    return table;
  }

  /// Not those of walls, which would then be of no use to break.
  void close_exits(Table& table, const std::vector<std::uint8_t>& sides,
                   const std::vector<const Use*>& tops) const {
    const auto close = [&](Cell from, Direction way, std::size_t to, Direction side) {
      const Use* const left = tops[static_cast<std::size_t>(from.row) * cols_ + from.col];
      if ((sides[to] & side_bit(side)) == 0 || std::max(left->rank, tops[to]->rank) >= Rank::wall) {
        return;
      }
      table.closed_exits.emplace_back(from, way);
    };
    std::size_t at = 0;
    for (int row = 0; row < rows_; ++row) {
      for (int col = 0; col < cols_; ++col, ++at) {
        if (sides[at] == 0) continue;
        if (has_hexagons() && tops[at]->rank < Rank::wall)
          throw InputError("the tile at " + Message(Cell{row, col}) +
                           " closes one of four sides, and a hexagon has six");
        if (row > 0) close({row - 1, col}, Direction::down, at, Direction::up);
        if (row + 1 < rows_) close({row + 1, col}, Direction::up, at, Direction::down);
        if (col > 0) close({row, col - 1}, Direction::right, at, Direction::left);
        if (col + 1 < cols_) close({row, col + 1}, Direction::left, at, Direction::right);
      }
    }
  }

  const MapOptions& options_;
  Symbols& symbols_;
  Tilesets tilesets_;
  Projection projection_;
  int rows_ = 0;
  int cols_ = 0;
  /// Those that count, from the bottom up.
  std::vector<Layer> layers_;
  std::vector<Layer> object_layers_;
  std::size_t filled_layers_ = 0;
  std::size_t bottom_ = SIZE_MAX;
  /// The first is for no tile.
  std::vector<Use> uses_{Use{}};
  /// The best evidence, but for the properties of tiles, that the walls are known.
  Hint hint_ = Hint::none;
  bool has_hindrances_ = false;
  bool is_for_grid_engine_ = false;
  /// For messages: all layers, one with shapes that say nothing, and a tileset that is not there.
  std::string names_;
  std::string unexplained_;
  std::string missing_;
};

}  // namespace
}  // namespace tiled

Table read_tiled(std::string_view text, const MapOptions& options, Symbols& symbols) {
  try {
    const tiled::Json map = tiled::parse(text, "map");
    return tiled::LayerReader(map, options, symbols).read();
  } catch (const tiled::Json::exception& error) {
    throw InputError("the file is not as Tiled writes it: " + text::printable(error.what()));
  }
}

}  // namespace gridroute::formats
