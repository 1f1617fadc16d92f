// The only file that includes toml++.
#include <algorithm>
#include <limits>
#include <tuple>

// Its parser asserts, or else assumes, things that malformed text makes false.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_ENABLE_FORMATTERS 0

#include <charconv>
#include <cstdlib>
#include <string>

// Without from_chars it reads numbers with a stream, whose locales are a tenth of the npm package.
#ifdef __EMSCRIPTEN__
#define TOML_INT_CHARCONV 1
#define TOML_FLOAT_CHARCONV 1
#if _LIBCPP_VERSION < 200000
namespace std {
inline from_chars_result from_chars(const char* first, const char* last, double& value,
                                    chars_format = {}) {
  value = strtod(string(first, last).c_str(), nullptr);
  return {last, {}};
}
}  // namespace std
#endif
#endif
#include <toml++/toml.h>

#include "language/document.hpp"
#include "text/unicode.hpp"
#include "text/wording.hpp"

namespace gridroute::language {
namespace {

/// toml++ 3.3 has undefined behaviour when it asks whether a Greek letter, among others, is white
/// space. It is sound for the last plane of Unicode, so such characters visit that while it parses.
constexpr char32_t kLastPlane = 0x100000;

std::string moved(std::string_view utf8, char32_t from_plane, char32_t to_plane) {
  std::string result;
  while (!utf8.empty()) {
    const text::CodePoint point = text::first_code_point(utf8);
    const char32_t place = point.value - from_plane;
    if (point.valid && place >= 0x80 && place <= 0xFFFF) {
      text::append_utf8(result, to_plane + place);
    } else {
      result += utf8.substr(0, point.bytes);
    }
    utf8.remove_prefix(point.bytes);
  }
  return result;
}

std::string restored(std::string_view utf8) { return moved(utf8, kLastPlane, 0); }

constexpr int kDeepestValue = 16;

Place place_of(toml::source_position position) { return {position.line, position.column}; }

void take_text(Node& node, const std::string& text, const toml::source_region& source) {
  node.type = Node::Type::text;
  node.characters = restored(text);
  const std::size_t lines = source.end.line - source.begin.line;
  node.spans_lines = lines > 0;
  // A line end straight after the opening quotes is not part of the text.
  node.text_place = lines > static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n'))
                        ? Place{node.place.line + 1, 1}
                        : Place{node.place.line, node.place.column + (lines > 0 ? 3 : 1)};
}

Node converted(const toml::node& value, std::string_view key, Place key_place, int depth) {
  Node node{.key = restored(key), .key_place = key_place};
  node.place = place_of(value.source().begin);
  if (depth > kDeepestValue) {
    throw LimitError("line " + std::to_string(key_place.line) + " nests values too deeply");
  }
  if (const auto* table = value.as_table()) {
    node.type = Node::Type::table;
    for (const auto& [name, item] : *table) {
      node.items.push_back(converted(item, name.str(), place_of(name.source().begin), depth + 1));
    }
    std::sort(node.items.begin(), node.items.end(), [](const Node& a, const Node& b) {
      return std::tie(a.key_place.line, a.key_place.column) <
             std::tie(b.key_place.line, b.key_place.column);
    });
  } else if (const auto* list = value.as_array()) {
    node.type = Node::Type::list;
    for (const toml::node& item : *list) {
      node.items.push_back(converted(item, key, key_place, depth + 1));
    }
  } else if (const auto* text = value.as_string()) {
    take_text(node, text->get(), value.source());
  } else if (value.is_integer() || value.is_boolean()) {
    node.type = value.is_integer() ? Node::Type::integer : Node::Type::flag;
    node.number = value.value_or(std::int64_t{0});
  } else if (value.value_or(0.0) == std::numeric_limits<double>::infinity()) {
    node.type = Node::Type::infinity;
  }
  return node;
}

}  // namespace

Node parse_toml(std::string_view utf8) {
  if (utf8.starts_with("\xEF\xBB\xBF")) utf8.remove_prefix(3);
  try {
    Node root = converted(toml::parse(moved(utf8, 0, kLastPlane)), "", {1, 1}, 0);
    root.place = {1, 1};
    return root;
  } catch (const toml::parse_error& error) {
    throw FileError("not TOML: " + text::printable(restored(error.description())),
                    place_of(error.source().begin));
  }
}

}  // namespace gridroute::language
