#include "formats/maps/tiled/document.hpp"

#include <algorithm>
#include <cmath>

#include "formats/maps/tiled/tiled.hpp"
#include "text/libraries.hpp"
#include "text/wording.hpp"

namespace gridroute::formats::tiled {
namespace {

std::uint32_t tile_of(std::optional<std::int64_t> number) {
  if (!number || *number < 0 || *number > UINT32_MAX)
    throw InputError("a tile is not a whole number of 32 bits");
  return static_cast<std::uint32_t>(*number);
}

Bytes decoded(const std::string& base64) {
  if constexpr (libraries::yaml_cpp.is_found) return from_base64(base64);
  libraries::yaml_cpp.refuse("a Tiled layer in base64");
}

Bytes unzipped(const Bytes& packed, std::size_t size) {
  if constexpr (libraries::z.is_found) return inflated(packed, size);
  libraries::z.refuse("a compressed Tiled layer");
}

Tiles unpacked(const std::string& base64, const std::string& compression, std::size_t count) {
  Bytes bytes = decoded(base64);
  if (compression == "zlib" || compression == "gzip") {
    bytes = unzipped(bytes, 4 * count);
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

}  // namespace

Json parse(std::string_view text, const std::string& root) {
  if (text.size() > kMaxTiledBytes) {
    throw LimitError("a Tiled " + root + " has at most " + std::to_string(kMaxTiledBytes >> 20) +
                     " MiB; in the properties of the map choose zlib");
  }
  if (trim(text).starts_with('<')) {
    if constexpr (libraries::pugixml.is_found) return parse_xml(text, root);
    libraries::pugixml.refuse("Tiled's XML");
  }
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
