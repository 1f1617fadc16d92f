// Picking out the part of a program's output that is worth showing.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace gridroute::hunt {

[[nodiscard]] std::string_view without_trailing_blanks(std::string_view text);

/// Whether any of the phrases stands anywhere in the text.
[[nodiscard]] bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases);

/// The runs of characters between blanks and line ends.
[[nodiscard]] std::vector<std::string_view> words_of(std::string_view text);

/// The lines that hold more than blanks, trimmed.
[[nodiscard]] std::vector<std::string_view> lines_of(std::string_view text);

/// The line of a compiler's or a runtime's complaint that most likely names the cause.
[[nodiscard]] std::string error_line(std::string_view text);

/// `text` without trailing blanks and, if it is long, without its middle.
[[nodiscard]] std::string abridged(std::string_view text, std::size_t most_lines,
                                   std::size_t most_columns);

}  // namespace gridroute::hunt
