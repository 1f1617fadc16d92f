#include "formats/plain_text.hpp"

#include <array>
#include <optional>
#include <utility>

#include <gridroute/error.hpp>

#include "formats/lines.hpp"
#include "text/unicode.hpp"

namespace gridroute::formats {
namespace {

/// What a word processor or a web page made this character from.
std::optional<std::string_view> plain_form(char32_t value) {
  const auto within = [&](char32_t low, char32_t high) { return value >= low && value <= high; };
  if (within(0x200B, 0x200F) || value == 0x2060 || value == 0xFEFF || value == 0xAD) return "";
  if (within(0xFE0E, 0xFE0F)) return "";  // These only choose the look of an emoji.
  if (within(0x2000, 0x200A) || value == 0xA0 || value == 0x202F || value == 0x3000) return " ";
  if (within(0x2028, 0x2029) || value == 0x85) return "\n";
  if (within(0x2018, 0x2019)) return "'";
  if (within(0x201C, 0x201D)) return "\"";
  if (value == 0x2212) return "-";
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
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 13> kSignatures = {{
      {"\xFF\xD8\xFF", "a JPEG image, not text"},
      {"GIF8", "a GIF image, not text"},
      {"RIFF", "a WebP image or other RIFF file; convert it to PNG"},
      {"\x89PNG", "a PNG image, not text"},
      {std::string_view("II*\0", 4), "a TIFF image, not text"},
      {std::string_view("MM\0*", 4), "a TIFF image, not text"},
      {"DSBB", "a binary Surfer grid; save it as a Surfer 6 text grid"},
      {"DSRB", "a binary Surfer grid; save it as a Surfer 6 text grid"},
      {"%PDF", "a PDF document; save the map as text or PNG"},
      {"PK\3\4", "a ZIP archive or a spreadsheet; unpack it, or save it as CSV"},
      {"\x1F\x8B", "compressed with gzip; unpack it first"},
      {"\x93NUMPY", "a NumPy array, not text"},
      {"{\\rtf", "rich text; save it as plain text"},
  }};
  for (const auto& [signature, what] : kSignatures) {
    if (bytes.starts_with(signature)) throw InputError("the file is " + std::string(what), {1, 1});
  }
}

}  // namespace

std::string_view decode_text(std::string_view bytes, std::string& storage) {
  refuse_known_binary(bytes);
  const std::string_view unmarked = bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  if (is_plain_ascii(unmarked)) return unmarked;

  const std::optional<std::string> converted = text::from_wide_encoding(bytes);
  if (converted) bytes = *converted;
  storage.clear();
  storage.reserve(bytes.size());
  bool after_return = false;
  while (!bytes.empty()) {
    const text::CodePoint point = text::first_code_point(bytes);
    bytes.remove_prefix(point.bytes);
    const char32_t value = point.value;
    if (std::exchange(after_return, value == '\r') && value == '\n') continue;
    if (value == 0) {
      throw InputError(
          "a zero byte: the file is neither text nor a known kind of image; if it is UTF-16 "
          "without a byte order mark, save it as UTF-8",
          place_in(storage, storage.data() + storage.size()));
    }
    if (value == '\x1A' && bytes.empty()) break;

    if (value == '\r') {
      storage += '\n';
    } else if (value < 0x80 || !point.valid) {
      storage += static_cast<char>(value);  // Other encodings may pass in a title.
    } else if (value == 0x200D && !storage.empty() && !is_ascii(storage.back()) && !bytes.empty() &&
               !is_ascii(bytes[0])) {
      text::append_utf8(storage, value);  // It joins two emoji into one.
    } else if (const auto plain = plain_form(value)) {
      storage += *plain;
    } else {
      const bool full_width = value >= 0xFF01 && value <= 0xFF5E;
      text::append_utf8(storage, full_width ? value - 0xFF01 + '!' : value);
    }
  }
  return storage;
}

}  // namespace gridroute::formats
