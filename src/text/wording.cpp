#include "text/wording.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/costs.hpp"
#include "text/unicode.hpp"

namespace gridroute::text {
namespace {

constexpr std::size_t kLongestSlip = 64;

void append_escape(std::string& text, char letter, char32_t value, int digits) {
  text += '\\';
  text += letter;
  while (digits-- > 0) text += "0123456789abcdef"[value >> (4 * digits) & 15];
}

/// C1 controls, line separators, the marks that reorder the text around them, and the two
/// characters that XML forbids.
bool is_unsafe_to_show(char32_t value) {
  return (value >= 0x80 && value <= 0x9F) || value == 0x61C || value == 0x200E || value == 0x200F ||
         (value >= 0x2028 && value <= 0x202E) || (value >= 0x2066 && value <= 0x2069) ||
         value == 0xFFFE || value == 0xFFFF;
}

std::string letters_and_digits(std::string_view text) {
  std::string kept;
  for (const unsigned char byte : text) {
    if (byte < 0x80 && std::isalnum(byte) != 0) kept += static_cast<char>(std::tolower(byte));
  }
  return kept;
}

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view left, std::string_view right) {
  std::vector<std::size_t> older(right.size() + 1);
  std::vector<std::size_t> previous(older.size());
  std::vector<std::size_t> current(older.size());
  std::iota(current.begin(), current.end(), 0);
  for (std::size_t i = 1; i <= left.size(); ++i) {
    older.swap(previous);
    previous.swap(current);
    current[0] = i;
    for (std::size_t j = 1; j <= right.size(); ++j) {
      const std::size_t replace = previous[j - 1] + (left[i - 1] == right[j - 1] ? 0 : 1);
      current[j] = std::min({previous[j] + 1, current[j - 1] + 1, replace});
      if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1]) {
        current[j] = std::min(current[j], older[j - 2] + 1);
      }
    }
  }
  return current.back();
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const CodePoint point = first_code_point(text);
    if (point.value == '\n' || point.value == '\r' || point.value == '\t') {
      shown += point.value == '\n' ? "\\n" : point.value == '\r' ? "\\r" : "\\t";
    } else if (!point.valid || point.value < ' ' || point.value == 0x7F) {
      append_escape(shown, 'x', point.value, 2);
    } else if (is_unsafe_to_show(point.value)) {
      append_escape(shown, 'u', point.value, 4);
    } else {
      shown += text.substr(0, point.bytes);
    }
    text.remove_prefix(point.bytes);
  }
  return shown;
}

std::string excerpt(std::string_view text, std::size_t max_bytes) {
  std::size_t size = 0;
  while (size < std::min(text.size(), max_bytes)) size += first_code_point(text.substr(size)).bytes;
  std::string shown = "'";
  shown += printable(text.substr(0, size));
  return shown + (size < text.size() ? "...'" : "'");
}

std::optional<std::string_view> nearest(std::string_view word,
                                        std::span<const std::string_view> choices) {
  const std::string typed = letters_and_digits(word.substr(0, kLongestSlip));
  if (typed.empty()) return std::nullopt;
  // An edit counts 2. A part of a choice, as "2206" is of "boj-2206", counts 1.
  std::size_t best_score = 2 * std::clamp<std::size_t>(typed.size() / 3, 1, 3) + 1;
  std::optional<std::string_view> best;
  for (const std::string_view choice : choices) {
    const std::string meant = letters_and_digits(choice);
    std::size_t score = 2 * edit_distance(typed, meant);
    if (score > 0 && typed.size() >= 3 && meant.find(typed) != std::string::npos) score = 1;
    if (score < best_score) {
      best_score = score;
      best = choice;
    }
  }
  return best;
}

std::string did_you_mean(std::string_view word, std::span<const std::string_view> choices) {
  const auto choice = nearest(word, choices);
  return choice ? "; did you mean " + std::string(*choice) + "?" : "";
}

std::string counted(std::int64_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string decimal(double number) {
  std::string text;
  append_decimal(text, number);
  return text;
}

void append_decimal(std::string& text, double number) {
  // A field has millions of numbers, mostly whole, and those convert several times as fast.
  const auto whole = static_cast<std::int64_t>(std::abs(number) < 0x1p53 ? number : 0);
  if (static_cast<double>(whole) == number) {
    std::array<char, 20> digits;
    text.append(
        digits.data(),
        std::to_chars(digits.data(), digits.data() + digits.size(), whole).ptr - digits.data());
  } else {
    text += core::fixed_text(number);
  }
}

std::string size_text(std::int64_t rows, std::int64_t cols) {
  return std::to_string(rows) + " x " + std::to_string(cols);
}

}  // namespace gridroute::text
