// A TOML file as a tree in which everything knows its place.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <gridroute/error.hpp>

namespace gridroute::language {

inline constexpr std::size_t kMaxFileBytes = std::size_t{16} << 10;

/// A fault whose place is in the problem file, and not in the map.
class FileError : public InputError {
 public:
  explicit FileError(Message cause, Place place = {}, std::size_t line = 0)
      : InputError(std::move(cause), place), line_(std::max(line, place.line)) {}

  /// Also for a fault that is found while solving, whose cause names its place itself.
  [[nodiscard]] std::size_t line() const noexcept { return line_; }

 private:
  std::size_t line_;
};

using Words = std::initializer_list<std::string_view>;

/// What reads a value throws InputError, at its place, if it is of another type.
struct Node {
  enum class Type : std::uint8_t { integer, infinity, flag, text, list, table, other };

  Type type = Type::other;
  /// An item of a list has the list's key.
  std::string key{};
  Place key_place{};
  Place place{};
  std::int64_t number = 0;
  std::string characters{};
  /// Where the first of `characters` stands, and whether their line ends are the file's.
  Place text_place{};
  bool spans_lines = false;
  /// A table's are in the file's order.
  std::vector<Node> items{};

  [[noreturn]] void fail(const std::string& cause) const { throw FileError(cause, place); }
  [[nodiscard]] Place place_at(std::size_t offset) const;

  [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] const std::string& text() const;
  /// The position of the text among `choices`.
  [[nodiscard]] std::size_t choice(const std::vector<std::string_view>& choices) const;
  [[nodiscard]] const std::vector<Node>& list() const;
  /// A list of two, [least, most].
  [[nodiscard]] const std::vector<Node>& pair() const;
  [[nodiscard]] const std::vector<Node>& table() const;
  /// The same, for a table that may have only these keys.
  [[nodiscard]] const std::vector<Node>& table(std::span<const std::string_view> keys) const;
  void allow(Words keys) const { static_cast<void>(table({keys.begin(), keys.size()})); }

  /// Null if the table lacks the key.
  [[nodiscard]] const Node* find(std::string_view name) const;
  [[nodiscard]] const Node& get(std::string_view name) const;
};

/// "; did you mean X?", or else all the choices.
[[nodiscard]] std::string advice_for(std::string_view word,
                                     std::span<const std::string_view> choices);

/// Throws InputError, with the line and column, or LimitError.
[[nodiscard]] Node read_document(std::string_view utf8);
/// Its part that needs toml++.
[[nodiscard]] Node parse_toml(std::string_view utf8);

}  // namespace gridroute::language
