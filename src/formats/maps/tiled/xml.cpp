#include <algorithm>

#include <pugixml.hpp>

#include "formats/lines.hpp"
#include "formats/maps/tiled/document.hpp"

namespace gridroute::formats::tiled {
namespace {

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

}  // namespace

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

}  // namespace gridroute::formats::tiled
