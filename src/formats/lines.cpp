#include "formats/lines.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "core/meanings.hpp"

namespace gridroute::formats {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// How CSV writes a field that is one double quote.
constexpr std::string_view kQuotedQuote = R"("""")";

std::string_view without_quotes(std::string_view text) {
  if (text.size() < 2 || (text[0] != '"' && text[0] != '\'')) return text;
  return text.find(text[0], 1) == text.size() - 1 ? text.substr(1, text.size() - 2) : text;
}

/// Removes the first character if it is one of `set`, and returns it; otherwise '\0'.
char take_one_of(std::string_view& text, std::string_view set) {
  if (text.empty() || !is_one_of(text[0], set)) return '\0';
  const char taken = text[0];
  text.remove_prefix(1);
  return taken;
}

std::string_view take_digits(std::string_view& text) {
  const auto size = std::find_if_not(text.begin(), text.end(), is_digit) - text.begin();
  const std::string_view digits = text.substr(0, size);
  text.remove_prefix(size);
  return digits;
}

std::int64_t append_digit(std::int64_t value, char digit) {
  constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
  return value > (kLargest - (digit - '0')) / 10 ? kLargest : 10 * value + (digit - '0');
}

/// In "0,0 1,0" the spaces separate and the commas are decimal; in "0, 1" it is the other way.
bool has_space_between_fields(std::string_view line) {
  for (std::size_t at = line.find_first_of(" \t"); at != kNowhere && at > 0;) {
    const std::size_t after = line.find_first_not_of(" \t", at);
    if (after == kNowhere) break;
    if (line[at - 1] != ',' && line[after] != ',') return true;
    at = line.find_first_of(" \t", after);
  }
  return false;
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return text;
}

std::string_view take_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

std::string_view take_word(std::string_view& text, std::string_view separators) {
  // No separator is a digit, and most words are numbers.
  const auto separates = [&](char character) {
    return !is_digit(character) && is_one_of(character, separators);
  };
  const auto start = std::find_if_not(text.begin(), text.end(), separates);
  const std::string_view word(start, std::find_if(start, text.end(), separates));
  text = {end_of(word), end_of(text)};
  return word;
}

Place place_in(std::string_view text, const char* at) {
  const std::string_view before = text.substr(0, at - text.data());
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  return {static_cast<std::size_t>(1 + std::count(before.begin(), before.end(), '\n')),
          static_cast<std::size_t>(1 + std::count_if(line.begin(), line.end(), starts_character))};
}

std::optional<std::int64_t> whole_number(std::string_view text) {
  const bool negative = take_one_of(text, "+-") == '-';
  const std::string_view whole = take_digits(text);
  const std::string_view fraction = take_one_of(text, ".,") != '\0' ? take_digits(text) : "";
  // How many of the digits stand before the point once the exponent has moved it.
  auto before_point = static_cast<std::int64_t>(whole.size());
  if (take_one_of(text, "eE") != '\0') {
    const int sign = take_one_of(text, "+-") == '-' ? -1 : 1;
    const std::string_view digits = take_digits(text);
    if (digits.empty() || digits.size() > 3) return std::nullopt;
    std::int64_t exponent = 0;
    for (const char digit : digits) exponent = append_digit(exponent, digit);
    before_point += sign * exponent;
  }
  if (whole.empty() || !text.empty()) return std::nullopt;

  std::int64_t value = 0;
  for (const std::string_view digits : {whole, fraction}) {
    for (const char digit : digits) {
      if (before_point-- > 0) {
        value = append_digit(value, digit);
      } else if (digit != '0') {
        return std::nullopt;
      }
    }
  }
  while (before_point-- > 0) value = append_digit(value, '0');
  return negative ? -value : value;
}

std::optional<double> real_number(std::string_view text) {
  const auto parsed = [](std::string_view digits) -> std::optional<double> {
#ifdef __cpp_lib_to_chars
    double value = 0;
    const auto [end, error] = std::from_chars(digits.data(), end_of(digits), value);
    return error == std::errc{} && end == end_of(digits) ? std::optional(value) : std::nullopt;
#else
    // libc++ has no from_chars for doubles before version 20.
    if (digits.empty() || digits.find_first_of("xX \t") != kNowhere) return std::nullopt;
    const std::string ended(digits);
    char* end = nullptr;
    const double value = std::strtod(ended.c_str(), &end);
    return end == end_of(ended) ? std::optional(value) : std::nullopt;
#endif
  };
  if (const auto value = parsed(text)) return value;
  constexpr std::size_t kLongestNumber = 64;
  if (text.size() > kLongestNumber) return std::nullopt;
  if (text == "NA" || text == "None" || text == "null") return std::nan("");
  take_one_of(text, "+");
  std::string plain(text);
  std::replace(plain.begin(), plain.end(), ',', '.');
  return parsed(plain);
}

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  std::transform(lower.begin(), lower.end(), lower.begin(), to_lower);
  return lower;
}

bool is_listed(std::string_view word, std::string_view list) {
  return list.find(' ' + std::string(word) + ' ') != kNowhere;
}

bool has_word(std::string_view text, std::string_view list) {
  for (auto start = text.begin();
       (start = std::find_if(start, text.end(), is_letter)) != text.end();) {
    const auto end =
        std::find_if_not(std::find_if_not(start, text.end(), is_upper), text.end(), is_lower);
    if (is_listed(in_lower_case({start, end}), list)) return true;
    start = end;
  }
  return false;
}

bool may_group_thousands(std::string_view number, char mark) {
  take_one_of(number, "+-");
  const std::string_view first = take_digits(number);
  if (first.empty() || first.size() > 3 || first[0] == '0') return false;
  return take_one_of(number, {&mark, 1}) == mark && take_digits(number).size() == 3 &&
         number.empty();
}

Alphabet::Alphabet(const Legend& legend, bool reads_numbers) : reads_numbers_(reads_numbers) {
  const core::Meanings meanings(legend);
  allows_zero_one_ = meanings.allows_zero_one();
  for (std::size_t code = 0; code < 128; ++code) {
    const core::Meaning& meaning = meanings[static_cast<char>(code)];
    if (!meaning.known) continue;
    named_[code] = meaning.named;
    const bool floor = meaning.terrain == Terrain::open && !meaning.is_mark() && meaning.key < 0 &&
                       !meaning.only_exit && !meaning.portal;
    roles_[code] = floor ? Role::floor : Role::other;
  }
  if (allows_zero_one_ && !is_cell('0')) roles_['0'] = Role::floor;
}

bool is_code_fence(std::string_view line, const Alphabet& alphabet) {
  line = trim(line);
  return line.starts_with("```") && !alphabet.is_cell('`') &&
         std::all_of(line.begin() + 3, line.end(), is_letter);
}

std::string_view Lines::content_of(std::string_view line) const {
  // A spreadsheet's empty row holds nothing.
  const auto is_filler = [&](char character) {
    return is_space(character) || alphabet_->is_free(character, ",;\"");
  };
  const bool is_empty = std::ranges::all_of(line, is_filler) && line.find(kQuotedQuote) == kNowhere;
  if (is_empty || is_code_fence(line, *alphabet_)) return {};
  while (is_space(line.back()) || alphabet_->is_free(line.back(), ",;")) line.remove_suffix(1);
  line = trim(line);
  return alphabet_->is_cell(line.front()) ? line : trim(without_quotes(line));
}

std::optional<std::string_view> Lines::next() {
  while (!rest_.empty()) {
    const std::string_view line = content_of(take_line(rest_));
    if (!line.empty()) return line;
  }
  return std::nullopt;
}

std::string_view Lines::last() const {
  for (std::string_view head = rest_; !head.empty();) {
    const std::size_t start = head.rfind('\n') + 1;
    const std::string_view line = content_of(head.substr(start));
    if (!line.empty()) return line;
    head = head.substr(0, start == 0 ? 0 : start - 1);
  }
  return {};
}

char separator_of(std::string_view line, const Alphabet& alphabet) {
  const auto has = [&](char mark) {
    if (!alphabet.is_cell(mark)) return is_one_of(mark, line);
    // A spreadsheet quotes a cell that is its separator.
    return !alphabet.is_cell('"') && line.find(std::string{'"', mark, '"'}) != kNowhere;
  };
  if (line.starts_with('"') && !alphabet.is_cell('"')) {
    const std::string_view after = line.substr(std::min(line.find('"', 1), line.size() - 1) + 1);
    if (after.starts_with(',') || after.starts_with(';')) return after[0];
  }
  if (has(';')) return ';';
  const bool spaced = is_one_of(' ', line) || is_one_of('\t', line);
  if (has(',') && !(spaced && has_space_between_fields(line))) return ',';
  return spaced ? ' ' : kPacked;
}

std::optional<std::string_view> Fields::next() {
  if (done_) return std::nullopt;
  const auto separates = [&](char character) {
    return character == separator_ || (separator_ == ' ' && character == '\t');
  };
  if (separator_ == ' ') {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
  }
  const std::size_t closer = has_quotes_ && rest_.starts_with('"') ? rest_.find('"', 1) : kNowhere;
  const auto end =
      separator_ == kPacked
          ? rest_.end()
          : std::find_if(rest_.begin() + (closer == kNowhere ? 0 : closer), rest_.end(), separates);
  const std::string_view field = rest_.substr(0, end - rest_.begin());
  rest_.remove_prefix(field.size());
  done_ = rest_.empty();
  if (separator_ == ' ') {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
  }
  if (!rest_.empty() && separates(rest_.front())) rest_.remove_prefix(1);
  if (field.size() == 1 && !is_space(field[0])) return field;
  const std::string_view bare = trim(field);
  return bare == kQuotedQuote ? bare.substr(1, 1) : trim(without_quotes(bare));
}

Shape shape_of(std::string_view line, const Alphabet& alphabet) {
  const char separator = separator_of(line, alphabet);
  if (separator == kPacked) return {true, line.size()};
  Shape shape{false, 0};
  for (Fields fields(line, alphabet); fields.next();) ++shape.cells;
  return shape;
}

std::vector<Number> numbers_in(std::string_view line, const Alphabet& alphabet, std::size_t most) {
  std::vector<Number> numbers;
  Fields fields(line, alphabet);
  while (const auto field = fields.next()) {
    if (field->empty() && numbers.empty()) continue;  // A spreadsheet's empty first columns.
    const auto value = whole_number(*field);
    if (!value || numbers.size() == most) return {};
    numbers.push_back({*value, field->data()});
  }
  return numbers;
}

}  // namespace gridroute::formats
