// Telling a title from a row. Dropping a row would change the answer without a word, so every
// doubt is settled in favour of the row, whose strange characters are then reported.
#include <algorithm>
#include <bitset>

#include "formats/maps/text/layouts.hpp"
#include "formats/maps/text/moving_ai.hpp"
#include "text/unicode.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

constexpr std::size_t kLongestTitle = 1 << 16;
constexpr std::string_view kTitleWords =
    " board case costs dungeon example floor grid input labyrinth layout level map maze plan "
    "puzzle room sample stage terrain test title warehouse world ";

/// A letter of any script, as opposed to box drawing, blocks and emoji.
bool is_foreign_letter(text::CodePoint point) {
  return !point.valid || (point.value >= 0xC0 && point.value < 0x2000) ||
         (point.value >= 0x3040 && point.value < 0xD800);
}

struct Prose {
  /// A letter outside ASCII counts twice, since two of them can make a word.
  std::size_t letters = 0;
  std::size_t longest_word = 0;
  std::size_t digits = 0;
  /// Cell characters such as '.' and '#'.
  std::size_t terrain = 0;
  /// Distinct letters that are cells in neither case.
  std::size_t strange = 0;
  std::size_t characters = 0;
  bool starts_with_word = false;
};

Prose measure_prose(std::string_view line, const Alphabet& alphabet) {
  Prose prose;
  std::bitset<256> strange;
  std::size_t word = 0;
  while (!line.empty()) {
    const text::CodePoint point = text::first_code_point(line);
    const char byte = line.front();
    line.remove_prefix(point.bytes);
    ++prose.characters;
    if (is_ascii(byte) ? is_letter(byte) : is_foreign_letter(point)) {
      const std::size_t weight = is_ascii(byte) ? 1 : 2;
      prose.letters += weight;
      word += weight;
      prose.longest_word = std::max(prose.longest_word, word);
      prose.starts_with_word |=
          word >= 2 && word == prose.letters && prose.digits + prose.terrain == 0;
      const bool is_cell =
          alphabet.is_cell(byte) || alphabet.is_cell(static_cast<char>(byte ^ ' '));
      if (!is_cell) strange.set(point.value % strange.size());
    } else {
      word = 0;
      prose.digits += is_digit(byte) ? 1 : 0;
      prose.terrain += !is_digit(byte) && byte != ' ' && alphabet.is_cell(byte) ? 1 : 0;
    }
  }
  prose.strange = strange.count();
  return prose;
}

/// Whether most fields are words, as in a line of column names.
bool is_mostly_words(std::string_view line, const Alphabet& alphabet) {
  int balance = 0;
  Fields fields(line, alphabet);
  while (const auto field = fields.next()) {
    balance += field->size() > 1 && !real_number(*field) ? 1 : -1;
  }
  return balance > 0 || (balance == 0 && is_upper(line.front()));
}

/// Whether the line is a row with words added, such as "about 0,0,1".
bool holds_row(std::string_view line, std::string_view row, const Alphabet& alphabet) {
  const Shape shape = shape_of(row, alphabet);
  const auto is_cell = [&](char character) { return alphabet.is_cell(character); };
  std::size_t cells = 0;
  // The words of a column's name are no fields.
  const char separator = separator_of(row, alphabet);
  const std::string separators = shape.packed ? " \t\"'`=" : std::string{separator, '\t', '"'};
  for (std::string_view word; !(word = take_word(line, separators)).empty();) {
    word = trim(word);
    const bool all_cells = std::ranges::all_of(word, is_cell);
    if (shape.packed && all_cells && word.size() == shape.cells && shape.cells > 1) return true;
    cells += (all_cells && word.size() == 1) || real_number(word) ? 1 : 0;
  }
  return !shape.packed && cells > 1 && cells + 1 >= shape.cells;
}

bool is_title(std::string_view line, std::string_view last_row, const Alphabet& alphabet) {
  if (line.size() > kLongestTitle) return false;
  if (line == "sep=") return true;  // Excel's hint, without its trailing separator.
  const bool is_comment = line.starts_with("# ") && !line.ends_with('#');
  const std::string_view words = is_comment ? trim(line.substr(2)) : line;
  const Prose prose = measure_prose(words, alphabet);
  if (prose.longest_word < 3 || prose.strange == 0 || prose.letters <= 2 * prose.terrain) {
    return false;
  }
  // One slip can join two letter cells into a word of three.
  if (prose.strange == 1 && prose.longest_word == 3) return false;
  if (!prose.starts_with_word && prose.letters <= prose.digits + prose.terrain) return false;

  if (holds_row(line, last_row, alphabet)) return false;

  const Shape shape = shape_of(line, alphabet);
  const Shape row = shape_of(last_row, alphabet);
  if (!row.packed && shape == row) return is_mostly_words(line, alphabet);
  if (prose.characters + (line.size() - words.size()) == last_row.size()) {
    return prose.starts_with_word && prose.terrain == 0 && (!shape.packed || prose.strange >= 3);
  }
  return !shape.packed || prose.strange >= 2;
}

/// No row stands above a size header, so there even "Q1" is a title.
bool is_above_header(Lines lines, std::string_view last_row) {
  const Alphabet& alphabet = lines.alphabet();
  const std::string_view line = lines.next().value_or("").substr(0, kLongestTitle);
  const std::string_view next = lines.next().value_or("");
  return numbers_in(next, alphabet, 3).size() >= 2 && is_letter(line.front()) &&
         measure_prose(line, alphabet).strange > 0 &&
         shape_of(next, alphabet) != shape_of(last_row, alphabet);
}

bool may_be_code(std::string_view line) {
  return line.substr(0, kLongestTitle).find_first_of("=;([{\"`") != std::string_view::npos ||
         is_one_of(line[0], "#/%'") || line.starts_with("import ") || line.starts_with("from ") ||
         line.starts_with("package ");
}

}  // namespace

std::string title_note(const Lines& lines, std::string_view title) {
  return "skipped the title on line " + std::to_string(place_in(lines.text(), title.data()).line) +
         ": " + text::excerpt(title);
}

std::string_view skip_titles(Lines& lines, Notes& notes) {
  const std::string_view last_row = lines.last();
  std::vector<std::string_view> titles;
  Lines below = lines;
  while (true) {
    const std::optional<std::string_view> line = below.peek();
    // Prose without a map under it is no title.
    if (!line || titles.size() > kMaxTitleLines) return {};
    if ((may_be_code(*line) && starts_code(below)) || starts_moving_ai(below)) break;
    if (!is_title(*line, last_row, lines.alphabet()) && !is_above_header(below, last_row)) break;
    titles.push_back(*line);
    below.next();
  }
  for (const std::string_view title : titles) notes.push_back(title_note(lines, title));
  lines = below;
  return titles.empty() ? std::string_view{} : titles.back();
}

bool may_be_row(std::string_view title, const Lines& below) {
  const Alphabet& alphabet = below.alphabet();
  const std::string_view row = below.last();
  const std::string_view first = below.peek().value_or("");
  const bool stands_apart = std::count(end_of(title), first.data(), '\n') > 1;
  if (stands_apart || has_word(title, kTitleWords) || starts_code(below)) return false;
  const Shape shape = shape_of(title, alphabet);
  const bool is_maze = starts_maze(below, {});
  if (is_maze || (shape.packed && shape_of(row, alphabet).packed)) {
    return measure_prose(title, alphabet).characters == row.size() &&
           (is_maze || shape_of(first, alphabet).packed);
  }
  // No two columns have one name, but the cells of a row may all be "NULL".
  Fields fields(title, alphabet);
  return shape == shape_of(row, alphabet) && fields.next() == fields.next();
}

}  // namespace gridroute::formats
