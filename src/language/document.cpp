#include "language/document.hpp"

#include <algorithm>

#include "text/libraries.hpp"
#include "text/wording.hpp"

namespace gridroute::language {
namespace {

void require(const Node& node, bool holds, const std::string& what) {
  if (!holds) node.fail(text::excerpt(node.key) + " must be " + what);
}

}  // namespace

std::string advice_for(std::string_view word, std::span<const std::string_view> choices) {
  std::string advice = text::did_you_mean(word, choices);
  if (!advice.empty()) return advice;
  for (const std::string_view choice : choices) {
    advice.append(advice.empty() ? "; choose from " : ", ").append(choice);
  }
  return advice;
}

Place Node::place_at(std::size_t offset) const {
  Place at = text_place;
  for (const char character : std::string_view(characters).substr(0, offset)) {
    if (character == '\n' && spans_lines) {
      at = {at.line + 1, 1};
    } else if ((character & 0xC0) != 0x80) {
      at.column += character == '\n' ? 2 : 1;
    }
  }
  return at;
}

std::int64_t Node::integer(std::int64_t least, std::int64_t most) const {
  require(*this, type == Type::integer && number >= least && number <= most,
          "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  return number;
}

bool Node::flag() const {
  require(*this, type == Type::flag, "true or false");
  return number != 0;
}

const std::string& Node::text() const {
  require(*this, type == Type::text, "text in quotes");
  return characters;
}

std::size_t Node::choice(const std::vector<std::string_view>& choices) const {
  const auto found = std::find(choices.begin(), choices.end(), text());
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  fail(text::excerpt(key) + " cannot be " + text::excerpt(characters) +
       advice_for(characters, choices));
}

const std::vector<Node>& Node::list() const {
  require(*this, type == Type::list,
          type == Type::table ? "a list; write its heading as [[" + text::printable(key) + "]]"
                              : "a list, as in [a, b]");
  return items;
}

const std::vector<Node>& Node::pair() const {
  require(*this, type == Type::list && items.size() == 2, "a range, as in [1, 100]");
  return items;
}

const std::vector<Node>& Node::table() const {
  require(*this, type == Type::table, "a table, as in { key = value }");
  return items;
}

const std::vector<Node>& Node::table(std::span<const std::string_view> keys) const {
  for (const Node& entry : table()) {
    if (std::find(keys.begin(), keys.end(), entry.key) != keys.end()) continue;
    throw FileError("unknown key " + text::excerpt(entry.key) +
                        (key.empty() ? "" : " in " + text::excerpt(key)) +
                        advice_for(entry.key, keys),
                    entry.key_place);
  }
  return items;
}

const Node* Node::find(std::string_view name) const {
  for (const Node& entry : table()) {
    if (entry.key == name) return &entry;
  }
  return nullptr;
}

const Node& Node::get(std::string_view name) const {
  if (const Node* entry = find(name)) return *entry;
  fail((key.empty() ? "the file" : text::excerpt(key)) + " needs the key " + text::excerpt(name));
}

Node read_document(std::string_view utf8) {
  if (utf8.size() > kMaxFileBytes) {
    throw LimitError("a problem file has at most " + std::to_string(kMaxFileBytes >> 10) + " KiB");
  }
  if constexpr (libraries::toml.is_found) return parse_toml(utf8);
  libraries::toml.refuse("a problem or a rule file");
}

}  // namespace gridroute::language
