#include "formats/maps/tiled/tilesets.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/options.hpp"
#include "formats/maps/tiled/tiled.hpp"
#include "formats/plain_text.hpp"
#include "text/wording.hpp"

namespace gridroute::formats::tiled {
namespace {

constexpr std::string_view kWallWords = " wall walls block blocks ";
constexpr std::string_view kCollisionWords =
    " barrier barriers blocked blocker blockers blocking blocksmovement collidable collide collider"
    " colliders collides colliding collision collisions gecollide impassable nonwalkable obstacle"
    " obstacles solid solids unwalkable ";
constexpr std::string_view kOpenWords = " passable traversable walk walkable ";

bool is_among(const std::string& word, std::string_view words) {
  return !word.empty() && words.find(" " + word + " ") != std::string_view::npos;
}

/// "is_Solid 2" and "solid layer" are both "solid".
std::string stem_of(std::string_view name) {
  std::string stem = in_lower_case(name);
  std::erase_if(stem, [](char character) { return !is_lower(character); });
  for (const std::string_view prefix : {"is", "has", "can"}) {
    if (stem.starts_with(prefix)) stem.erase(0, prefix.size());
  }
  for (const std::string_view suffix : {"layer", "objects", "tiles"}) {
    if (stem.ends_with(suffix)) stem.resize(stem.size() - suffix.size());
  }
  return stem;
}

/// In old maps a property says yes by being there, with no value.
std::optional<bool> truth_of(const std::string& value) {
  const std::string word = in_lower_case(trim(value));
  if (word.empty() || word == "true" || word == "yes" || word == "1") return true;
  if (word == "false" || word == "no" || word == "0") return false;
  return std::nullopt;
}

void add_property(Traits& traits, const std::string& name, const std::string& value) {
  constexpr std::array<std::string_view, 4> kSides{"up", "down", "left", "right"};
  const std::string stem = stem_of(name);
  const bool is_open_word = is_among(stem, kOpenWords);
  const bool is_one_way = stem.starts_with("gecollide") && stem != "gecollide";
  const std::optional<bool> truth = truth_of(value);
  traits.is_for_grid_engine |= name.starts_with("ge_");
  traits.is_storey |= name == "ge_charLayer";
  if (name.starts_with("ge_cost")) {
    const double cost = real_number(value).value_or(kInfinity);
    if (!std::isfinite(cost) || (cost > 1 && name != "ge_cost")) traits.unread = name;
    if (cost > 1) traits.cost = cost;
  } else if (is_one_way) {
    const auto side = std::ranges::find(kSides, stem.substr(9)) - kSides.begin();
    if (truth != false && side == std::ssize(kSides)) traits.unread = name;
    if (truth != false) traits.closed_sides |= 1 << side;
  } else if (is_open_word || is_among(stem, kWallWords) || is_among(stem, kCollisionWords)) {
    if (!truth) traits.unread = name;
    traits.blocks = traits.blocks == true || truth == !is_open_word;
    traits.says_open |= is_open_word && truth == true;
    traits.denies_shapes |= stem != "collision" && traits.blocks == false;
  }
}

/// A list, or before Tiled 1.2 a dictionary.
void add_properties(Traits& traits, const Json& properties) {
  for (const auto& entry : properties.items()) {
    const Json& property = entry.value();
    if (properties.is_array()) {
      add_property(traits, word_at(property, "name"), word_at(property, "value"));
    } else {
      add_property(traits, entry.key(), text_of(property));
    }
  }
}

void add_tiles(Tileset& set) {
  const Json& tiles = member(*set.node, "tiles");
  const auto id_of = [](const Json& id) {
    return static_cast<std::uint32_t>(std::abs(number_at({{"id", id}}, "id")));
  };
  set.usual = Traits(*set.node, {});
  for (const auto& entry : tiles.items()) {
    const Json& node = entry.value();
    set.tiles[id_of(tiles.is_array() ? member(node, "id") : Json(entry.key()))] = {
        Traits(node, set.usual), &set, &node};
  }
  for (const auto& entry : member(*set.node, "tileproperties").items()) {
    const auto [tile, is_new] = set.tiles.try_emplace(id_of(entry.key()), Tile{{}, &set, nullptr});
    add_properties(tile->second.traits, entry.value());
  }
  bool marks_floor = false;
  for (auto& [id, tile] : set.tiles) {
    const bool has_shapes =
        tile.node != nullptr && !member(member(*tile.node, "objectgroup"), "objects").empty();
    if (has_shapes && !tile.traits.denies_shapes && tile.traits.closed_sides == 0) {
      tile.traits.blocks = true;
    }
    set.has_hindrances |= tile.traits.hinders();
    set.usual.is_for_grid_engine |= tile.traits.is_for_grid_engine;
    marks_floor |= tile.traits.says_open;
  }
  set.marks_both = marks_floor && set.has_hindrances;
}

}  // namespace

Hint hint_in(std::string_view name) {
  const std::string stem = stem_of(name);
  const std::size_t at = stem.find("colli");
  if (at == std::string::npos) {
    return is_among(stem, kCollisionWords) ? Hint::collisions
           : is_among(stem, kWallWords)    ? Hint::walls
                                           : Hint::none;
  }
  const auto is_denial = [&](std::string_view word) { return stem.substr(0, at).ends_with(word); };
  constexpr std::array<std::string_view, 5> kDenials{"no", "non", "not", "un", "without"};
  return std::ranges::any_of(kDenials, is_denial) ? Hint::none : Hint::collisions;
}

Traits::Traits(const Json& node, const Traits& inherited) {
  add_properties(*this, member(node, "properties"));
  for (const char* const key : {"type", "class"}) {
    if (!blocks && hint_in(word_at(node, key)) != Hint::none) blocks = true;
  }
  if (!blocks) blocks = inherited.blocks;
  if (unread.empty()) unread = inherited.unread;
}

Tilesets::Tilesets(const Json& map, const MapOptions& options) : options_(options) {
  for (const Json& entry : member(map, "tilesets")) {
    entries_[number_at(entry, "firstgid", 1)] = &entry;
  }
}

const Json* Tilesets::file(const std::string& name, const std::string& root) {
  const auto [found, is_new] = files_.try_emplace(name);
  std::optional<Json>& document = found->second.document;
  if (!is_new || !options_.read_file) return document ? &*document : nullptr;
  std::string bytes;
  try {
    bytes = options_.read_file(name);
  } catch (const std::exception&) {
    return nullptr;  // An error only if it would decide a cell.
  }
  found->second.bytes = bytes.size();
  charge(found->second);
  try {
    std::string storage;
    return &document.emplace(parse(decode_text(bytes, storage), root));
  } catch (const InputError& error) {
    throw InputError("the " + root + " " + text::excerpt(name, 200) + ": " + error.full_message());
  }
}

void Tilesets::charge(const File& file) {
  bytes_used_ += file.bytes;
  if (bytes_used_ <= 2 * kMaxTiledBytes) return;
  throw LimitError("the tilesets and templates of the map pass the limit of " +
                   std::to_string(2 * kMaxTiledBytes >> 20) + " MiB");
}

Tile Tilesets::tile_in(const Json& entry, const std::string& folder, std::uint32_t id) {
  std::string source = word_at(entry, "source");
  if (!source.empty() && source[0] != '/') source.insert(0, folder);
  const Json* const node = source.empty() ? &entry : file(source, "tileset");
  const auto [found, is_new] = sets_.try_emplace(node != nullptr ? node : &entry);
  Tileset& set = found->second;
  if (is_new) {
    set.node = node;
    set.source = source;
    if (node != nullptr) add_tiles(set);
  }
  const auto first = static_cast<std::uint32_t>(std::abs(number_at(entry, "firstgid", 1)));
  const auto tile = set.tiles.find(id - first);
  return tile != set.tiles.end() ? tile->second : Tile{set.usual, &set, nullptr};
}

Tile Tilesets::tile(std::uint32_t id) {
  static const Json nameless = Json::object();
  const auto next = entries_.upper_bound(id);
  return tile_in(next == entries_.begin() ? nameless : *std::prev(next)->second, "", id);
}

Tilesets::Object Tilesets::object(const Json& node) {
  const auto id_in = [](const Json& object) {
    return static_cast<std::uint32_t>(std::abs(number_at(object, "gid"))) & kTileBits;
  };
  Object object{Json::object(), {}, {}};
  if (const std::string name = word_at(node, "template"); !name.empty()) {
    const Json* const pattern = file(name, "template");
    if (pattern == nullptr) {
      throw InputError("the template " + text::excerpt(name, 200) +
                       " cannot be read, and may say that its objects collide; put it where the "
                       "map looks for it, or name the layers that count with " +
                       core::mention("layer"));
    }
    charge(files_[name]);
    object.node.update(pattern->at("object"));
    object.traits = Traits(object.node, {});
    if (id_in(object.node) != 0) {
      object.tile =
          tile_in(pattern->at("tileset"), name.substr(0, name.rfind('/') + 1), id_in(object.node));
    }
  }
  object.node.update(node);
  object.traits = Traits(node, object.traits);
  if (id_in(node) != 0) object.tile = tile(id_in(node));
  return object;
}

}  // namespace gridroute::formats::tiled
