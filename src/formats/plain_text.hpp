// From the bytes that editors, shells and web pages produce to plain text.
#pragma once

#include <string>
#include <string_view>

namespace gridroute::formats {

/// The text in UTF-8, with LF or CRLF line ends, without invisible characters, and with ASCII in
/// place of its typographic and full-width forms. The result lies in `bytes` where that needs no
/// change, and in `storage` otherwise. Throws InputError if the bytes are not text.
[[nodiscard]] std::string_view decode_text(std::string_view bytes, std::string& storage);

}  // namespace gridroute::formats
