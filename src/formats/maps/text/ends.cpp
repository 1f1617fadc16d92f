#include "formats/maps/text/ends.hpp"

#include <algorithm>
#include <vector>

#include "formats/maps/text/lists.hpp"

namespace gridroute::formats {
namespace {

constexpr std::string_view kStartWords =
    " start source src begin origin from entrance entry spawn player sx sy sr sc ";
constexpr std::string_view kGoalWords =
    " goal goals end target targets destination dest dst finish exit exits to gx gy gr gc tx ty tr "
    "tc ex ey er ec ";

/// The text that gives a value, to the end of its statement or of its brackets.
std::string_view value_at(std::string_view text) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    depth += int{is_opener(text[at])} - int{is_closer(text[at])};
    if (depth > 0 || !is_one_of(text[at], ")]}\n;")) continue;
    // Those were the brackets of a type, as in `int start[2] = `.
    const std::string_view rest = trim(text.substr(at + 1));
    return text[at] == ']' && rest.starts_with('=') ? value_at(rest) : text.substr(0, at);
  }
  return text;
}

/// The whole numbers in `text`, with their signs, but for those in a name such as "int32".
std::vector<std::int64_t> coordinates_in(std::string_view text) {
  std::vector<std::int64_t> numbers;
  bool is_negative = false;
  while (!text.empty()) {
    const auto is_in_word = [](char character) {
      return is_letter(character) || is_digit(character);
    };
    const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_in_word));
    if (const auto number = whole_number(word)) numbers.push_back(is_negative ? -*number : *number);
    if (text[0] != ' ') is_negative = text[0] == '-';
    text.remove_prefix(std::max<std::size_t>(word.size(), 1));
  }
  return numbers;
}

bool is_far_corner(const std::vector<std::int64_t>& place, const Table& table) {
  // As in (rows - 1, cols - 1).
  if (std::ranges::count(place, -1) == 2) return true;
  return place.size() > 1 && std::min(place[0], place[1]) == std::min(table.rows, table.cols) - 1 &&
         std::max(place[0], place[1]) == std::max(table.rows, table.cols) - 1;
}

}  // namespace

bool names_end(std::string_view name) {
  return has_word(name, kStartWords) || has_word(name, kGoalWords);
}

void record_named_end(const Lines& lines, std::string_view name, Table& table) {
  constexpr std::size_t kLongestPlace = 80;
  std::string_view after =
      std::string_view(end_of(name), end_of(lines.text())).substr(0, kLongestPlace);
  std::string_view before(lines.text().data(), name.data());
  before.remove_prefix(before.size() - std::min(before.size(), kLongestPlace));
  before = trim(before.substr(before.rfind('\n') + 1));
  if (has_word(before, " if elif while for ")) return;
  // As in `start, goal = (0, 2), (3, 1)`.
  const bool names_both = before.ends_with(',') && before.find_first_of("=:") == before.npos &&
                          has_word(before, kStartWords);
  std::vector<std::int64_t> place = coordinates_in(names_both ? take_line(after) : value_at(after));
  if (place.empty()) return;
  const bool is_origin = place[0] == 0 && (place.size() == 1 || place[1] == 0);
  if ((names_both || has_word(name, kStartWords)) && !is_origin && !table.written_start)
    table.written_start = place_in(lines.text(), name.data());
  if (names_both && place.size() > 2) place.erase(place.begin(), place.begin() + 2);
  if (has_word(name, kGoalWords) && !is_far_corner(place, table) && !table.written_goal)
    table.written_goal = place_in(lines.text(), name.data());
}

void record_ends_in_title(const Lines& lines, std::string_view title, Table& table) {
  for (std::string_view word; !(word = take_word(title, " \t,;:=()[]\"")).empty();) {
    if (!names_end(word)) continue;
    const std::string_view after = title.substr(title.starts_with(" at ") ? 3 : 0);
    if (coordinates_in({after.begin(), std::ranges::find_if(after, is_letter)}).size() == 2)
      record_named_end(lines, word, table);
  }
}

void record_unnamed_end(const Lines& lines, std::string_view pair, bool may_be_step, Table& table) {
  const std::vector<std::int64_t> place = coordinates_in(pair);
  if (place.size() != 2 || is_far_corner(place, table)) return;
  const auto [least, most] = std::minmax(place[0], place[1]);
  if (least < 0 || most < (may_be_step ? 2 : 1) || least >= std::min(table.rows, table.cols) ||
      most >= std::max(table.rows, table.cols))
    return;
  if (!table.written_start) table.written_start = place_in(lines.text(), pair.data());
  if (!table.written_goal) table.written_goal = table.written_start;
}

}  // namespace gridroute::formats
