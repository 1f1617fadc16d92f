#ifndef GRIDROUTE_LACKS_NLOHMANN
#include "formats/maps/tiled/document.hpp"

#include <algorithm>
#include <cmath>

#ifndef GRIDROUTE_LACKS_PUGIXML
#include <pugixml.hpp>
#endif
#if !defined(GRIDROUTE_LACKS_YAML_CPP) && !defined(GRIDROUTE_LACKS_Z)
#include <yaml-cpp/binary.h>
#include <zlib.h>
#endif

#include "formats/maps/tiled/tiled.hpp"
#include "text/missing.hpp"
#include "text/wording.hpp"

namespace gridroute::formats::tiled {
namespace {

std::uint32_t tile_of(std::optional<std::int64_t> number) {
  if (!number || *number < 0 || *number > UINT32_MAX)
    throw InputError("a tile is not a whole number of 32 bits");
  return static_cast<std::uint32_t>(*number);
}

#if !defined(GRIDROUTE_LACKS_YAML_CPP) && !defined(GRIDROUTE_LACKS_Z)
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
#else
Tiles unpacked(const std::string&, const std::string&, std::size_t) {
  throw text::MissingLibrary("a Tiled layer in base64", "one of yaml-cpp and zlib",
                             "libyaml-cpp-dev zlib1g-dev");
}
#endif

#ifndef GRIDROUTE_LACKS_PUGIXML
Json points_in(std::string_view text) {
  Json points = Json::array();
  for (std::string_view x; !(x = take_word(text, ", ")).empty();) {
    points.push_back({{"x", x}, {"y", take_word(text, ", ")}});
  }
  return points;
}

/// The element as Tiled's JSON would have it, but with its numbers as text.
Json tree_of(pugi::xml_node element, int depth) {
  require_shallow(depth);
  const std::string_view kind = element.name();
  Json tree = Json::object();
  for (const pugi::xml_attribute attribute : element.attributes()) {
    tree[attribute.name()] = attribute.value();
  }
  if (kind == "property" && !tree.contains("value")) tree["value"] = element.child_value();
  for (const pugi::xml_node child : element.children()) {
    const std::string name = child.name();
    if (name == "data") {
      std::string data = child.child_value();
      for (const pugi::xml_node tile : child.children("tile")) {
        data.append(tile.attribute("gid").as_string("0")) += ',';
      }
      tree["data"] = std::move(data);
      tree["encoding"] = child.attribute("encoding").as_string("csv");
      tree["compression"] = child.attribute("compression").value();
    } else if (name == "properties") {
      for (const pugi::xml_node property : child.children("property")) {
        tree[name].push_back(tree_of(property, depth + 1));
      }
    } else if (name == "polygon" || name == "polyline") {
      tree[name] = points_in(child.attribute("points").value());
    } else if (name == "image") {
      tree["imagewidth"] = child.attribute("width").as_double();
      tree["imageheight"] = child.attribute("height").as_double();
    } else if (kind != "tile" && (name == "layer" || name == "objectgroup" || name == "group")) {
      tree["layers"].push_back(tree_of(child, depth + 1));
      tree["layers"].back()["type"] = name == "layer" ? "tilelayer" : name;
    } else if (kind != "template" && (name == "tileset" || name == "tile" || name == "object")) {
      tree[name + "s"].push_back(tree_of(child, depth + 1));
    } else {
      tree[name] = tree_of(child, depth + 1);
    }
  }
  return tree;
}

Json parse_xml(std::string_view text, const std::string& root) {
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    throw InputError(std::string("the XML is not valid: ") + result.description(),
                     place_in(text, text.data() + std::min(result.offset, std::ssize(text))));
  }
  if (!document.child(root.c_str())) throw InputError("the XML holds no Tiled " + root, {1, 1});
  return tree_of(document.child(root.c_str()), 0);
}
#else
Json parse_xml(std::string_view, const std::string&) {
  throw text::MissingLibrary("Tiled's XML", "pugixml", "libpugixml-dev");
}
#endif

}  // namespace

Json parse(std::string_view text, const std::string& root) {
  if (text.size() > kMaxTiledBytes) {
    throw LimitError("a Tiled " + root + " has at most " + std::to_string(kMaxTiledBytes >> 20) +
                     " MiB; in the properties of the map choose zlib");
  }
  if (trim(text).starts_with('<')) return parse_xml(text, root);
  try {
    return Json::parse(text, [](int depth, auto, auto&) {
      require_shallow(depth);
      return true;
    });
  } catch (const Json::parse_error& error) {
    throw InputError("the Tiled " + root + " is not valid JSON here",
                     place_in(text, text.data() + std::min(error.byte - 1, text.size())));
  }
}

const Json& member(const Json& node, const std::string& key) {
  static const Json nothing;
  const auto found = node.find(key);
  return found == node.end() ? nothing : *found;
}

std::string text_of(const Json& value) {
  constexpr std::size_t kLongest = 1024;
  if (value.is_string()) return value.get_ref<const std::string&>().substr(0, kLongest);
  return value.is_null() ? "" : value.is_structured() ? "{}" : value.dump();
}

double number_at(const Json& node, const std::string& key, double otherwise) {
  const Json& value = member(node, key);
  if (value.is_null()) return otherwise;
  const double number =
      value.is_number() ? value.get<double>() : real_number(text_of(value)).value_or(kInfinity);
  if (std::abs(number) <= UINT32_MAX) return number;
  throw InputError("the Tiled map has " + text::excerpt(text_of(value)) + " for the number " + key);
}

bool is_set(const Json& node, const std::string& key) {
  const std::string value = word_at(node, key);
  return !value.empty() && value != "false" && value != "0";
}

Tiles tiles_in(const Json& layer, std::size_t count) {
  const Json& data = layer.at("data");
  const std::string encoding = word_at(layer, "encoding");
  Tiles tiles;
  if (!data.is_string()) {
    for (const Json& tile : data) {
      tiles.push_back(tile_of(tile.is_number_integer() ? tile.get<std::int64_t>() : -1));
    }
  } else if (encoding == "csv") {
    for (std::string_view rest = data.get_ref<const std::string&>(), word;
         !(word = take_word(rest, ", \t\r\n")).empty();) {
      tiles.push_back(tile_of(whole_number(word)));
    }
  } else if (encoding == "base64" || encoding.empty()) {
    tiles = unpacked(data, word_at(layer, "compression"), count);
  } else {
    throw InputError("the encoding " + text::excerpt(encoding) + " is not supported");
  }
  return tiles;
}

}  // namespace gridroute::formats::tiled
#endif
