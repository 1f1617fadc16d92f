#include "hunt/excerpt.hpp"

#include <algorithm>

namespace gridroute::hunt {
namespace {

constexpr std::string_view kBlanks = " \t\r\n\v\f";

std::vector<std::string_view> pieces(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> found;
  for (std::size_t at = text.find_first_not_of(kBlanks); at < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, at), text.size());
    found.push_back(without_trailing_blanks(text.substr(at, end - at)));
    at = text.find_first_not_of(kBlanks, end);
  }
  return found;
}

std::string clipped(std::string_view line, std::size_t most) {
  return line.size() <= most ? std::string(line) : std::string(line.substr(0, most)) + "[...]";
}

}  // namespace

std::string_view without_trailing_blanks(std::string_view text) {
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases, [text](std::string_view phrase) {
    return text.find(phrase) != std::string_view::npos;
  });
}

std::vector<std::string_view> words_of(std::string_view text) { return pieces(text, kBlanks); }

std::vector<std::string_view> lines_of(std::string_view text) { return pieces(text, "\n"); }

std::string error_line(std::string_view text) {
  constexpr std::size_t kMostColumns = 300;
  const std::vector<std::string_view> lines = lines_of(text);
  for (const std::string_view line : lines) {
    for (const char* sign :
         {"error:", "error[", "Error:", "ERROR:", "Exception", "undefined reference"}) {
      if (line.find(sign) != std::string_view::npos) return clipped(line, kMostColumns);
    }
  }
  return lines.empty() ? "" : clipped(lines.back(), kMostColumns);
}

std::string abridged(std::string_view text, std::size_t most_lines, std::size_t most_columns) {
  text = without_trailing_blanks(text);
  const auto count = static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n')) + 1;
  const std::size_t half = most_lines / 2;
  std::string kept;
  for (std::size_t line = 0, at = 0; line < count; ++line) {
    const std::size_t end = std::min(text.find('\n', at), text.size());
    if (count <= most_lines || line < half || line >= count - half) {
      kept += clipped(without_trailing_blanks(text.substr(at, end - at)), most_columns) + '\n';
    } else if (line == half) {
      kept += "[...]\n";
    }
    at = end + 1;
  }
  kept.pop_back();
  return kept;
}

}  // namespace gridroute::hunt
