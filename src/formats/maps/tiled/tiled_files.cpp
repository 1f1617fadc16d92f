// Tiled's two dialects, XML and JSON.
#include "formats/maps/tiled/tiled.hpp"
#include "text/missing.hpp"

#if defined(GRIDROUTE_LACKS_PUGIXML) || defined(GRIDROUTE_LACKS_NLOHMANN) || \
    defined(GRIDROUTE_LACKS_YAML_CPP) || defined(GRIDROUTE_LACKS_Z)
namespace gridroute::formats {

Table read_tiled(std::string_view, const MapOptions&, Symbols&, Notes&) {
  throw text::MissingLibrary("a Tiled map", "one of pugixml, nlohmann/json, yaml-cpp and zlib",
                             "libpugixml-dev nlohmann-json3-dev libyaml-cpp-dev zlib1g-dev");
}

}  // namespace gridroute::formats
#else
#include <zlib.h>

#include <algorithm>
#include <functional>

#include <yaml-cpp/binary.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

using Tiles = std::vector<std::uint32_t>;

struct Layer {
  std::string name;
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  /// Given how many to expect. Only the layers that count are decoded.
  std::function<Tiles(std::size_t)> tiles{};
};

/// What the two dialects have in common.
struct Plan {
  std::string orientation;
  bool is_infinite = false;
  /// From the bottom up.
  std::vector<Layer> layers{};
  bool has_objects = false;
};

std::uint32_t tile_of(std::optional<std::int64_t> number) {
  if (!number || *number < 0 || *number > UINT32_MAX)
    throw InputError("a tile is not a whole number of 32 bits");
  return static_cast<std::uint32_t>(*number);
}

/// Unpacks no more than `size` bytes and one, however many the data holds.
std::vector<unsigned char> inflated(const std::vector<unsigned char>& packed, std::size_t size) {
  constexpr std::size_t kBestRatio = 1032;
  constexpr int kZlibOrGzip = 32 + MAX_WBITS;
  std::vector<unsigned char> bytes(std::min(size, kBestRatio * packed.size()) + 1);
  z_stream stream{};
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = bytes.data();
  stream.avail_out = static_cast<uInt>(bytes.size());
  if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) throw std::bad_alloc();
  const bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  if (!is_whole) throw InputError("its compressed data is damaged, or longer than the layer");
  bytes.resize(stream.total_out);
  return bytes;
}

Tiles unpacked(const std::string& base64, const std::string& compression, std::size_t count) {
  std::vector<unsigned char> bytes = YAML::DecodeBase64(base64);
  if (compression == "zlib" || compression == "gzip") {
    bytes = inflated(bytes, 4 * count);
  } else if (!compression.empty()) {
    throw InputError("the compression " + text::excerpt(compression) +
                     " is not supported; in the map's properties choose zlib or CSV");
  }
  Tiles tiles(bytes.size() / 4);
  for (std::size_t at = 0; at < 4 * tiles.size(); ++at) {
    tiles[at / 4] |= std::uint32_t{bytes[at]} << 8 * (at % 4);
  }
  return tiles;
}

Tiles tiles_in(pugi::xml_node data, std::size_t count) {
  const std::string encoding = data.attribute("encoding").value();
  if (encoding == "base64")
    return unpacked(data.child_value(), data.attribute("compression").value(), count);
  if (!encoding.empty() && encoding != "csv") {
    throw InputError("the encoding " + text::excerpt(encoding) + " is not supported");
  }
  Tiles tiles;
  for (std::string_view rest = data.child_value(), word;
       !(word = take_word(rest, ", \t\r\n")).empty();) {
    tiles.push_back(tile_of(whole_number(word)));
  }
  for (const pugi::xml_node tile : data.children("tile")) {
    tiles.push_back(tile_of(whole_number(tile.attribute("gid").as_string("0"))));
  }
  return tiles;
}

void add_layers(pugi::xml_node group, Plan& plan, int depth) {
  require_shallow(depth);
  for (const pugi::xml_node node : group.children()) {
    const std::string_view kind = node.name();
    plan.has_objects |= kind == "objectgroup" && !node.child("object").empty();
    if (kind == "group") add_layers(node, plan, depth + 1);
    if (kind != "layer") continue;
    plan.layers.push_back({node.attribute("name").value(), node.attribute("height").as_llong(),
                           node.attribute("width").as_llong(), [node](std::size_t count) {
                             return tiles_in(node.child("data"), count);
                           }});
  }
}

void add_layers(const nlohmann::json& group, Plan& plan) {
  for (const nlohmann::json& layer : group.at("layers")) {
    const std::string kind = layer.value("type", "");
    plan.has_objects |= layer.contains("objects") && !layer.at("objects").empty();
    if (kind == "group") add_layers(layer, plan);
    if (kind != "tilelayer") continue;
    const auto tiles = [&layer](std::size_t count) {
      const nlohmann::json& data = layer.at("data");
      if (data.is_string()) return unpacked(data, layer.value("compression", ""), count);
      Tiles found;
      for (const nlohmann::json& tile : data) {
        found.push_back(tile_of(tile.is_number_integer() ? tile.get<std::int64_t>() : -1));
      }
      return found;
    };
    const auto side = [&](const char* key) {
      return layer.at(key).is_number_integer() ? layer.at(key).get<std::int64_t>() : 0;
    };
    plan.layers.push_back({layer.value("name", ""), side("height"), side("width"), tiles});
  }
}

std::vector<Layer> layers_that_count(const Plan& plan, const std::vector<std::string>& wanted) {
  constexpr std::size_t kLongestList = 300;
  std::string names;
  for (const Layer& layer : plan.layers) {
    if (names.size() < kLongestList)
      names += (names.empty() ? "" : ", ") + text::excerpt(layer.name);
  }
  if (names.empty()) throw InputError("the Tiled map has no tile layer; objects are not read");
  if (wanted.empty() && plan.layers.size() > 1) {
    throw InputError("the tile layers are " + names +
                     "; name those that count with MapOptions::layers");
  }
  for (const std::string& name : wanted) {
    if (std::ranges::find(plan.layers, name, &Layer::name) != plan.layers.end()) continue;
    throw InputError("no tile layer is called " + text::excerpt(name) + "; they are " + names);
  }
  std::vector<Layer> layers = plan.layers;
  std::erase_if(layers, [&](const Layer& layer) {
    return !wanted.empty() && std::ranges::find(wanted, layer.name) == wanted.end();
  });
  return layers;
}

Table table_of(const Plan& plan, const MapOptions& options, Symbols& symbols, Notes& notes) {
  // An isometric map is a square grid that is only drawn askew.
  if (plan.orientation != "orthogonal" && plan.orientation != "isometric") {
    throw InputError(
        "the Tiled map is " + text::excerpt(plan.orientation) +
        ", which is not supported; only orthogonal and isometric maps are square grids");
  }
  if (plan.is_infinite) {
    throw InputError(
        "the Tiled map is infinite, which is not supported; turn that off in the map's properties");
  }
  const std::vector<Layer> layers = layers_that_count(plan, options.layers);
  const std::int64_t rows = layers[0].rows;
  const std::int64_t cols = layers[0].cols;
  if (rows < 1 || cols < 1) throw InputError("a tile layer needs a width and a height");
  if (rows > kMaxTiles / cols / std::ssize(layers)) {
    throw LimitError("the layers that count pass the limit of " + std::to_string(kMaxTiles) +
                     " tiles");
  }
  const auto count = static_cast<std::size_t>(rows * cols);
  Tiles top;
  for (const Layer& layer : layers) {
    try {
      const Tiles tiles = layer.tiles(count);
      if (tiles.size() != count || layer.cols != cols) {
        throw InputError("it has " + text::counted(std::ssize(tiles), "tile") + " in rows of " +
                         std::to_string(layer.cols) + ", and the map is " +
                         text::size_text(rows, cols));
      }
      top.resize(count);
      for (std::size_t at = 0; at < count; ++at) {
        if ((tiles[at] & kTileBits) != 0) top[at] = tiles[at] & kTileBits;
      }
    } catch (const InputError& error) {
      throw InputError("the layer " + text::excerpt(layer.name) + ": " + error.what());
    }
  }
  if (plan.has_objects) notes.emplace_back("the map's objects are not read, only its tiles");
  Table table{.layout = "from a Tiled map"};
  for (const std::uint32_t tile : top) add_tile(table, tile, tile == 0, symbols);
  table.set_size(rows, cols);
  return table;
}

Table read_tmx(std::string_view text, const MapOptions& options, Symbols& symbols, Notes& notes) {
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    throw InputError(std::string("the XML is not valid: ") + result.description(),
                     place_in(text, text.data() + std::min(result.offset, std::ssize(text))));
  }
  const pugi::xml_node map = document.child("map");
  if (!map) throw InputError("the XML holds no Tiled map", {1, 1});
  Plan plan{map.attribute("orientation").as_string("orthogonal"),
            map.attribute("infinite").as_bool()};
  add_layers(map, plan, 0);
  return table_of(plan, options, symbols, notes);
}

Table read_tmj(std::string_view text, const MapOptions& options, Symbols& symbols, Notes& notes) {
  try {
    const nlohmann::json map = nlohmann::json::parse(text, [](int depth, auto, auto&) {
      require_shallow(depth);
      return true;
    });
    Plan plan{map.value("orientation", "orthogonal"), map.value("infinite", false)};
    add_layers(map, plan);
    return table_of(plan, options, symbols, notes);
  } catch (const nlohmann::json::parse_error& error) {
    throw InputError("the Tiled map is not valid JSON here",
                     place_in(text, text.data() + std::min(error.byte - 1, text.size())));
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    throw InputError("the JSON is not as Tiled writes it:" +
                     text::printable(cause.substr(cause.find(']') + 1)));
  }
}

}  // namespace

Table read_tiled(std::string_view text, const MapOptions& options, Symbols& symbols, Notes& notes) {
  if (text.size() > kMaxTiledBytes) {
    throw LimitError("a Tiled map has at most " + std::to_string(kMaxTiledBytes >> 20) +
                     " MiB; in its properties choose zlib");
  }
  return (trim(text).starts_with('<') ? read_tmx : read_tmj)(text, options, symbols, notes);
}

}  // namespace gridroute::formats
#endif
