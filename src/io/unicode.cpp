#include "io/unicode.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include <gridroute/error.hpp>

#include "io/lines.hpp"

namespace gridroute::io {
namespace {

using namespace std::string_view_literals;

constexpr char32_t kReplacement = 0xFFFD;
constexpr char32_t kLastCodePoint = 0x10FFFF;

bool is_surrogate(char32_t value) { return value >= 0xD800 && value <= 0xDFFF; }

struct Encoding {
  /// The bytes in a code unit: 1, 2 or 4.
  std::size_t unit = 1;
  bool big_endian = false;
};

/// Without a byte-order mark, the zero bytes of the first ASCII characters give UTF-16 away.
Encoding detect_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return {4, false};
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return {4, true};
  if (bytes.starts_with("\xFF\xFE")) return {2, false};
  if (bytes.starts_with("\xFE\xFF")) return {2, true};
  const auto is_zero = [&](std::size_t index) { return bytes[index] == '\0'; };
  if (bytes.size() >= 4 && is_zero(0) == is_zero(2) && is_zero(1) == is_zero(3) &&
      is_zero(0) != is_zero(1)) {
    return {2, is_zero(0)};
  }
  return {};
}

CodePoint first_wide_code_point(std::string_view bytes, Encoding encoding) {
  if (bytes.size() < encoding.unit) return {kReplacement, bytes.size()};
  const auto unit_at = [&](std::size_t offset) {
    char32_t value = 0;
    for (std::size_t index = 0; index < encoding.unit; ++index) {
      const std::size_t at = offset + (encoding.big_endian ? index : encoding.unit - 1 - index);
      value = value << 8 | static_cast<unsigned char>(bytes[at]);
    }
    return value;
  };
  const char32_t first = unit_at(0);
  if (encoding.unit == 2 && first >> 10 == 0x36 && bytes.size() >= 4 && unit_at(2) >> 10 == 0x37) {
    return {0x10000 + ((first & 0x3FF) << 10) + (unit_at(2) & 0x3FF), 4};
  }
  return {is_surrogate(first) || first > kLastCodePoint ? kReplacement : first, encoding.unit};
}

void append_utf8(std::string& text, char32_t value) {
  constexpr std::array<char32_t, 4> kLeads = {0, 0xC0, 0xE0, 0xF0};
  const int tails = int{value >= 0x80} + int{value >= 0x800} + int{value >= 0x10000};
  text += static_cast<char>(kLeads[tails] | value >> (6 * tails));
  for (int tail = tails - 1; tail >= 0; --tail) {
    text += static_cast<char>(0x80 | (value >> (6 * tail) & 0x3F));
  }
}

/// What a word processor or a web page made this character from.
std::optional<std::string_view> plain_form(char32_t value) {
  const auto within = [&](char32_t low, char32_t high) { return value >= low && value <= high; };
  if (within(0x200B, 0x200F) || value == 0x2060 || value == 0xFEFF || value == 0xAD) return "";
  if (within(0x2000, 0x200A) || value == 0xA0 || value == 0x202F || value == 0x3000) return " ";
  if (within(0x2028, 0x2029) || value == 0x85) return "\n";
  if (within(0x2018, 0x2019)) return "'";
  if (within(0x201C, 0x201D)) return "\"";
  if (value == 0x2026) return "...";
  return std::nullopt;
}

/// ASCII without NUL, DOS's end-of-file mark or a CR on its own. Has no early exit, to vectorise.
bool is_plain_ascii(std::string_view bytes) {
  unsigned char odd = 0;
  for (const char character : bytes) {
    const auto byte = static_cast<signed char>(character);
    odd |= static_cast<unsigned char>(int{byte <= 0} | int{byte == '\x1A'});
  }
  for (std::size_t at = bytes.find('\r'); odd == 0 && at != std::string_view::npos;
       at = bytes.find('\r', at + 1)) {
    if (bytes.substr(at, 2) != "\r\n") return false;
  }
  return odd == 0;
}

void refuse_known_binary(std::string_view bytes) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kSignatures = {{
      {"\xFF\xD8\xFF", "a JPEG image; convert it to PNG"},
      {"GIF8", "a GIF image; convert it to PNG"},
      {"RIFF", "a WebP image or other RIFF file; convert it to PNG"},
      {"\x89PNG", "a PNG image, not text"},
      {"%PDF", "a PDF document; save the map as text or PNG"},
      {"PK\3\4", "a ZIP archive or a spreadsheet; unpack it, or save it as CSV"},
      {"\x1F\x8B", "compressed with gzip; unpack it first"},
      {"\x93NUMPY", "a NumPy array; write it with numpy.savetxt"},
      {"{\\rtf", "rich text; save it as plain text"},
  }};
  for (const auto& [signature, what] : kSignatures) {
    if (bytes.starts_with(signature)) throw InputError("the file is " + std::string(what), {1, 1});
  }
}

}  // namespace

CodePoint first_code_point(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead};
  const CodePoint invalid{lead, 1, false};
  const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return invalid;
  char32_t value = lead & (0x7F >> size);
  for (const char tail : text.substr(1, size - 1)) {
    if ((tail & 0xC0) != 0x80) return invalid;
    value = value << 6 | (tail & 0x3F);
  }
  const char32_t least = size == 4 ? 0x10000 : size == 3 ? 0x800 : 0x80;
  if (value < least || value > kLastCodePoint || is_surrogate(value)) return invalid;
  return {value, size};
}

std::string_view decode_text(std::string_view bytes, std::string& storage) {
  refuse_known_binary(bytes);
  const std::string_view unmarked = bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  if (is_plain_ascii(unmarked)) return unmarked;

  const Encoding encoding = detect_encoding(bytes);
  storage.clear();
  storage.reserve(bytes.size() / encoding.unit);
  bool after_return = false;
  while (!bytes.empty()) {
    const CodePoint point =
        encoding.unit == 1 ? first_code_point(bytes) : first_wide_code_point(bytes, encoding);
    bytes.remove_prefix(point.bytes);
    const char32_t value = point.value;
    if (std::exchange(after_return, value == '\r') && value == '\n') continue;
    if (value == 0) {
      throw InputError("a zero byte: the file is not text, PNG or PGM",
                       place_in(storage, storage.data() + storage.size()));
    }
    if (value == '\x1A' && bytes.empty()) break;

    if (value == '\r') {
      storage += '\n';
    } else if (value < 0x80 || (!point.valid && value != 0xA0)) {
      storage += static_cast<char>(value);  // Other encodings may pass in a title.
    } else if (const auto plain = plain_form(value)) {
      storage += *plain;
    } else {
      const bool full_width = value >= 0xFF01 && value <= 0xFF5E;
      append_utf8(storage, full_width ? value - 0xFF01 + '!' : value);
    }
  }
  return storage;
}

}  // namespace gridroute::io
