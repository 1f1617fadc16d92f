// Text from users, made safe for each place where it is shown.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/wording.hpp"

namespace gridroute::pictures {

/// text::printable(), except that `keep_lines` keeps line feeds and tabs, and turns CRLF into LF.
[[nodiscard]] std::string printable(std::string_view bytes, bool keep_lines = false);

/// printable(), as the content of an element or a quoted attribute in XML or HTML.
[[nodiscard]] std::string markup_text(std::string_view bytes, bool keep_lines = false);

/// The characters of UTF-8 text, each as its bytes. A broken byte is a character of its own.
[[nodiscard]] std::vector<std::string_view> characters(std::string_view text);

/// At most `max_bytes` of the text, cut between characters, and "..." if any was left out.
[[nodiscard]] std::string shortened(std::string_view text, std::size_t max_bytes);

using text::counted;
using text::decimal;

[[nodiscard]] std::string capitalised(std::string text);

[[nodiscard]] std::string joined(std::span<const std::string> parts, std::string_view separator);

[[nodiscard]] std::string base64(std::string_view bytes);

}  // namespace gridroute::pictures
