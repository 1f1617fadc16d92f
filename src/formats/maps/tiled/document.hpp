// Tiled's two dialects, XML and JSON, as one tree in the shape of its JSON.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

namespace gridroute::formats::tiled {

using Json = nlohmann::json;
/// Global IDs, with their flip bits.
using Tiles = std::vector<std::uint32_t>;

/// `root` is "map", "tileset" or "template". Throws InputError or LimitError.
[[nodiscard]] Json parse(std::string_view text, const std::string& root);

/// Null, which is also an empty list, if there is none.
[[nodiscard]] const Json& member(const Json& node, const std::string& key);
/// Cut short if it is longer than any name.
[[nodiscard]] std::string text_of(const Json& value);
[[nodiscard]] inline std::string word_at(const Json& node, const std::string& key) {
  return text_of(member(node, key));
}
/// Throws InputError unless it is a number within 32 bits.
[[nodiscard]] double number_at(const Json& node, const std::string& key, double otherwise = 0);
[[nodiscard]] bool is_set(const Json& node, const std::string& key);

/// Unpacks no more than the `count` that are expected.
[[nodiscard]] Tiles tiles_in(const Json& layer, std::size_t count);

// Its parts, each of which needs a library.

using Bytes = std::vector<unsigned char>;

[[nodiscard]] Json parse_xml(std::string_view text, const std::string& root);
[[nodiscard]] Bytes from_base64(const std::string& text);
/// Unpacks no more than `size` bytes and one, however many the data holds.
[[nodiscard]] Bytes inflated(const Bytes& packed, std::size_t size);

}  // namespace gridroute::formats::tiled
