// Decoding and encoding Unicode.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace gridroute::text {

struct CodePoint {
  char32_t value = 0;
  std::size_t bytes = 1;
  /// If false, `value` is the first byte.
  bool valid = true;
};

/// Of UTF-8 `text`, which must not be empty.
[[nodiscard]] CodePoint first_code_point(std::string_view text);

/// `value` must be valid.
void append_utf8(std::string& text, char32_t value);

/// Bytes with the byte order mark of UTF-16 or UTF-32, as UTF-8; nothing for any others. Throws
/// InputError if they are broken.
[[nodiscard]] std::optional<std::string> from_wide_encoding(std::string_view bytes);

}  // namespace gridroute::text
