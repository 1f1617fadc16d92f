#include "formats/route_file.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "formats/lines.hpp"
#include "formats/maps/text/lists.hpp"
#include "formats/plain_text.hpp"
#include "text/libraries.hpp"
#include "text/unicode.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

/// Pairs of numbers, in any brackets or none: [[0,1],[1,1]], path = [(0, 1), (1, 1)], or 0,1 ->
/// 1,1.
std::vector<Cell> read_pairs(std::string_view text, const Frame& frame) {
  constexpr std::string_view kBetween = " \t\r\n,;>\"'`[](){}";
  std::vector<Cell> path;
  std::string_view rest = text.substr(text.substr(0, text.find_first_of("[(")).find('=') + 1);
  const auto fail = [&](std::string_view word, const Message& cause) {
    throw InputError(cause, place_in(text, word.data()));
  };
  const auto take_number = [&] {
    std::string_view word = take_word(rest, kBetween);
    // An arrow, or what NumPy prints round its numbers.
    while (word == "-" || word == "array" || word == "np.int64") word = take_word(rest, kBetween);
    return word;
  };
  const bool has_brackets = std::ranges::any_of(text, is_closer);
  std::string_view last;
  for (std::string_view first; !(first = take_number()).empty();) {
    const std::string_view second = take_number();
    const std::optional<double> one = real_number(first);
    const std::optional<double> other = real_number(second);
    // Brackets, where there are any, close after each pair and never inside one.
    const auto ends_pair = [&](std::string_view gap, std::string_view before) {
      const bool is_wrapped = std::string_view(text.data(), before.data()).ends_with("64(");
      return std::ranges::count_if(gap, is_closer) > (is_wrapped ? 1 : 0);
    };
    const bool is_split = ends_pair({end_of(first), second.data()}, first);
    const bool is_joined =
        has_brackets && !path.empty() && !ends_pair({end_of(last), first.data()}, last);
    if (!one || !other || !std::isfinite(*one + *other) || is_split || is_joined) {
      fail(first, "each cell of a path is a pair " + std::string(frame.order()));
    }
    try {
      extend_path(path, frame.cell_at({*one, *other}));
    } catch (const InputError& error) {
      fail(first, error.message());
    }
    last = second;
  }
  return path;
}

std::vector<Cell> walk_letters(std::string_view text, Cell start) {
  std::vector<Cell> path{start};
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = to_lower(text[at]);
    if (is_space(letter) || is_one_of(letter, ",;\"'[]")) continue;
    if (!is_one_of(letter, "udlr")) {
      throw InputError(
          text::excerpt(text.substr(at, text::first_code_point(text.substr(at)).bytes)) +
              " is not a step; a route is letters U, D, L and R, or JSON with a \"path\"",
          place_in(text, &text[at]));
    }
    extend_path(path, {path.back().row + int{letter == 'd'} - int{letter == 'u'},
                       path.back().col + int{letter == 'r'} - int{letter == 'l'}});
  }
  return path;
}

}  // namespace

void extend_path(std::vector<Cell>& path, Cell cell) {
  if (path.size() == kMaxRouteCells) {
    throw LimitError("the route passes the limit of " + std::to_string(kMaxRouteCells) + " cells");
  }
  path.push_back(cell);
}

WrittenRoute read_route(std::string_view bytes, Cell start, const Frame& frame) {
  std::string storage;
  const std::string_view text = decode_text(bytes, storage);
  const std::string_view content = trim(text);
  if (content.starts_with('{') && !trim(content.substr(1)).starts_with('{')) {
    if constexpr (libraries::nlohmann.is_found) return read_json_route(text);
    libraries::nlohmann.refuse("a route in JSON");
  }
  if (!std::ranges::any_of(text, is_digit)) return {walk_letters(text, start), true};
  std::vector<Cell> path = read_pairs(text, frame);
  if (path.empty()) throw InputError("the file holds no route", {1, 1});
  return {std::move(path)};
}

}  // namespace gridroute::formats
