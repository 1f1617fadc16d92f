// Cutting text into lines, fields and numbers. Every piece is a view, so it knows its own place.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gridroute/error.hpp>
#include <gridroute/text_map.hpp>

namespace gridroute::formats {

constexpr bool is_digit(char character) { return character >= '0' && character <= '9'; }
constexpr bool is_upper(char character) { return character >= 'A' && character <= 'Z'; }
constexpr bool is_lower(char character) { return character >= 'a' && character <= 'z'; }
constexpr bool is_letter(char character) { return is_upper(character) || is_lower(character); }
constexpr bool is_ascii(char character) { return (character & 0x80) == 0; }
constexpr bool is_space(char character) {
  return character == ' ' || (character >= '\t' && character <= '\r');
}
constexpr char to_lower(char character) {
  return is_upper(character) ? static_cast<char>(character - 'A' + 'a') : character;
}
constexpr bool is_one_of(char character, std::string_view set) {
  return set.find(character) != std::string_view::npos;
}
constexpr const char* end_of(std::string_view text) { return text.data() + text.size(); }

[[nodiscard]] std::string_view trim(std::string_view text);

/// Removes the first line from `text` and returns it without its LF or CRLF.
std::string_view take_line(std::string_view& text);

/// Removes the next run of characters that are not `separators`, and returns it; empty at the end.
std::string_view take_word(std::string_view& text, std::string_view separators);

/// The line and column of `at`, which points into `text` or at its end.
[[nodiscard]] Place place_in(std::string_view text, const char* at);

/// Takes any spelling of a whole number: "7", "-7", "7.0", "7,00", "7.000e+00". Saturates.
[[nodiscard]] std::optional<std::int64_t> whole_number(std::string_view text);

/// Takes any number, with a decimal point or comma, and the words for infinity and for no number.
[[nodiscard]] std::optional<double> real_number(std::string_view text);

[[nodiscard]] std::string in_lower_case(std::string_view text);

/// Whether `word` is among the words of `list`, each of which has a space on both sides.
[[nodiscard]] bool is_listed(std::string_view word, std::string_view list);
/// The same for any word of `text`, in any case. "startRow2" has the words start and row.
[[nodiscard]] bool has_word(std::string_view text, std::string_view list);

/// Whether `mark` may group the thousands of `number`, as the comma of "1,250" may.
[[nodiscard]] bool may_group_thousands(std::string_view number, char mark);

/// The characters that are cells under a legend. No cell character is ever punctuation.
class Alphabet {
 public:
  /// No character is a cell.
  Alphabet() = default;
  /// With `reads_numbers`, a line of digits is one number, and not packed cells.
  explicit Alphabet(const Legend& legend, bool reads_numbers = false);

  [[nodiscard]] bool is_cell(char character) const { return role(character) != Role::none; }
  /// Open, and no mark, key, arrow or portal.
  [[nodiscard]] bool is_floor(char character) const { return role(character) == Role::floor; }
  /// The legend gives it a meaning of its own.
  [[nodiscard]] bool is_named(char character) const {
    return named_[static_cast<unsigned char>(character)];
  }
  /// Whether `character` is one of `set`, and free to serve as punctuation.
  [[nodiscard]] bool is_free(char character, std::string_view set) const {
    return !is_cell(character) && is_one_of(character, set);
  }
  [[nodiscard]] bool allows_zero_one() const { return allows_zero_one_; }
  [[nodiscard]] bool reads_numbers() const { return reads_numbers_; }

 private:
  enum class Role : std::uint8_t { none, floor, other };

  [[nodiscard]] Role role(char character) const {
    return roles_[static_cast<unsigned char>(character)];
  }

  std::array<Role, 256> roles_{};
  std::bitset<256> named_;
  bool allows_zero_one_ = false;
  bool reads_numbers_ = false;
};

/// The line above or below a block of Markdown: "```" or "```text".
[[nodiscard]] bool is_code_fence(std::string_view line, const Alphabet& alphabet);

/// A cursor over the lines that hold something. It gives them without indentation, enclosing quotes
/// or trailing separators. A copy looks ahead.
class Lines {
 public:
  Lines(std::string_view text, const Alphabet& alphabet)
      : text_(text), rest_(text), alphabet_(&alphabet) {}

  std::optional<std::string_view> next();
  [[nodiscard]] std::optional<std::string_view> peek() const { return Lines(*this).next(); }
  /// The last line of the text; empty if none is left.
  [[nodiscard]] std::string_view last() const;
  /// Skips so many lines, whether or not they hold anything.
  void skip(std::size_t count) {
    for (; count > 0 && !rest_.empty(); --count) take_line(rest_);
  }
  void skip_all() { rest_.remove_prefix(rest_.size()); }

  [[nodiscard]] std::string_view text() const { return text_; }
  /// The untouched text after the last line taken.
  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] const Alphabet& alphabet() const { return *alphabet_; }

  [[noreturn]] void fail(const char* at, const Message& cause) const {
    throw InputError(cause, place_in(text_, at));
  }

 private:
  [[nodiscard]] std::string_view content_of(std::string_view line) const;

  std::string_view text_;
  std::string_view rest_;
  const Alphabet* alphabet_;
};

inline constexpr char kPacked = '\0';

/// What separates the fields of a trimmed line: ';', ',', ' ' for spaces and tabs, or kPacked.
[[nodiscard]] char separator_of(std::string_view line, const Alphabet& alphabet);

/// A cursor over the fields of a trimmed line, without their padding and quotes.
class Fields {
 public:
  Fields(std::string_view line, char separator) : rest_(line), separator_(separator) {}
  Fields(std::string_view line, const Alphabet& alphabet)
      : rest_(line),
        separator_(separator_of(line, alphabet)),
        has_quotes_(!alphabet.is_cell('"')) {}

  /// A packed line is one field. Two commas, semicolons or tabs in a row enclose an empty one.
  std::optional<std::string_view> next();
  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
  char separator_;
  /// Double quotes protect a separator.
  bool has_quotes_ = false;
  bool done_ = false;
};

/// How a line divides into cells.
struct Shape {
  bool packed = true;
  std::size_t cells = 0;

  friend bool operator==(const Shape&, const Shape&) = default;
};

[[nodiscard]] Shape shape_of(std::string_view line, const Alphabet& alphabet);

struct Number {
  std::int64_t value = 0;
  const char* at = nullptr;
};

/// The fields of a line that holds only whole numbers, and at most `most` of them; else nothing.
[[nodiscard]] std::vector<Number> numbers_in(std::string_view line, const Alphabet& alphabet,
                                             std::size_t most);

}  // namespace gridroute::formats
