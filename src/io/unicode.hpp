// From the bytes that editors, shells and web pages produce to plain text.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gridroute::io {

struct CodePoint {
  char32_t value = 0;
  std::size_t bytes = 1;
  /// If false, `value` is the first byte.
  bool valid = true;
};

/// `text` must not be empty.
[[nodiscard]] CodePoint first_code_point(std::string_view text);

/// The text in UTF-8, with LF or CRLF line ends, without invisible characters, and with ASCII in
/// place of its typographic and full-width forms. The result lies in `bytes` where that needs no
/// change, and in `storage` otherwise. Throws InputError if the bytes are not text.
[[nodiscard]] std::string_view decode_text(std::string_view bytes, std::string& storage);

}  // namespace gridroute::io
