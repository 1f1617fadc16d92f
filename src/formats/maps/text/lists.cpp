// One small scanner takes every dialect, without building a tree of a hundred million nodes.
#include "formats/maps/text/lists.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

constexpr std::size_t kNoCell = std::string_view::npos;

/// The number in "1.5f", "0u8", "np.inf" or "Double.POSITIVE_INFINITY"; else the word itself.
std::string_view without_type(std::string_view word) {
  if (word.size() < 2 || real_number(word)) return word;
  const std::string_view inner = is_letter(word[0])
                                     ? word.substr(word.find_last_of("._:") + 1)
                                     : word.substr(0, word.find_first_of("fFdDlLui"));
  return real_number(inner) ? inner : word;
}

class ListScanner {
 public:
  /// It remembers where the cell with the index `wanted` is written.
  ListScanner(const Lines& lines, const char* opener, std::size_t wanted = kNoCell)
      : lines_(lines), at_(opener), end_(end_of(lines.text())), wanted_(wanted) {}

  List scan() {
    const char* const opener = at_;
    if (!starts_flat_list()) {
      scan_items(false, [&] { scan_row(); });
    } else if (scan_flat_list(); *opener == '[' && is_followed_by_list()) {
      const bool brackets_cells = count() == 1;
      list_ = {};
      rows_ = row_start_ = 0;
      at_ = opener;
      do {
        brackets_cells ? scan_bracketed_cells() : scan_row();
      } while (is_followed_by_list());
    }
    if (rows_ == 0) lines_.fail(opener, "the list holds no rows");
    list_.table.set_size(rows_, cols_);
    list_.end = at_;
    return std::move(list_);
  }

  [[nodiscard]] const char* found() const { return found_; }

 private:
  [[nodiscard]] std::string_view rest() const { return {at_, end_}; }
  [[nodiscard]] std::size_t count() const { return list_.table.cells.size(); }

  void skip_blanks(bool among_cells) {
    while (at_ != end_ && is_space(*at_)) ++at_;
    if (at_ != end_ && !is_digit(*at_)) at_ = without_blanks(rest(), among_cells).data();
  }

  /// If so, it moves to that list.
  bool is_followed_by_list() {
    std::string_view ahead = without_blanks(rest());
    if (ahead.starts_with(',')) ahead = without_blanks(ahead.substr(1));
    if (ahead.starts_with('[')) at_ = ahead.data();
    return ahead.starts_with('[');
  }

  /// Whether its first item is a cell: a word, or one character in quotes.
  [[nodiscard]] bool starts_flat_list() const {
    const std::string_view first = without_blanks(rest().substr(1), true);
    if (first.empty() || is_opener(first[0]) || maker_length(first) > 0) return false;
    return !is_quote(first[0]) || (first.size() > 2 && first[2] == first[0]);
  }

  /// Commas are optional, as in NumPy's output, and one may follow the last item.
  template <typename OnItem>
  void scan_items(bool among_cells, OnItem on_item) {
    const char* opener = at_++;
    const char closer = *opener == '[' ? ']' : *opener == '(' ? ')' : '}';
    for (skip_blanks(among_cells); at_ == end_ || *at_ != closer; skip_blanks(among_cells)) {
      if (at_ == end_) lines_.fail(opener, "this list is never closed");
      on_item();
      if (at_ == end_ || *at_ != ',') skip_blanks(among_cells);
      if (at_ != end_ && *at_ == ',') ++at_;
    }
    ++at_;
  }

  /// Its rows end with its lines, or at MATLAB's semicolons.
  void scan_flat_list() {
    const char* const opener = at_;
    const char* last_end = nullptr;
    bool has_semicolons = false;
    bool is_broken = false;
    const auto end_line = [&] {
      try {
        if (!list_.unevenness && count() > row_start_) end_row(last_end);
      } catch (const InputError& error) {
        list_.unevenness = error;
      }
    };
    scan_items(true, [&] {
      if (*at_ == ';') {
        has_semicolons = is_broken = true;
        ++at_;
        return;
      }
      if (is_broken || (last_end != nullptr && is_one_of('\n', {last_end, at_}))) end_line();
      is_broken = false;
      scan_cell();
      last_end = at_;
    });
    if (count() == 0) lines_.fail(opener, "the row is empty");
    end_line();
    list_.is_flat = true;
    // A formatter puts each item on a line of its own. Strings are then rows, as they always are.
    const bool is_shapeless = !has_semicolons && (rows_ == 1 || cols_ == 1);
    if (!list_.unevenness && !is_shapeless) return;
    const bool is_column = !list_.unevenness && is_quote(last_end[-1]);
    rows_ = is_column ? count() : 1;
    cols_ = count() / rows_;
  }

  void scan_row() {
    const char* const start = at_;
    row_start_ = count();
    at_ += maker_length(rest());
    if (is_quote(*at_)) {
      scan_string([&](char cell, const char* at) { add_character(cell, at); });
    } else if (is_opener(*at_)) {
      const bool is_made = at_ != start;
      scan_items(true, [&] {
        // As in list("S.#").
        const bool is_row =
            is_made && count() == row_start_ && is_quote(*at_) && end_ - at_ > 2 && at_[2] != *at_;
        if (!is_row) return scan_cell();
        scan_string([&](char cell, const char* at) { add_character(cell, at); });
      });
    } else {
      lines_.fail(at_, "expected a row: a list or a string");
    }
    if (count() == row_start_) lines_.fail(start, "the row is empty");
    end_row(at_ - 1);
    // As in "S.#".toCharArray().
    if (rest().starts_with('.') && end_ - at_ > 1 && is_letter(at_[1])) {
      at_ += rest().substr(0, 32).find(')') + 1;
    }
  }

  /// A line such as "[0][1][0]".
  void scan_bracketed_cells() {
    const char* last_end = nullptr;
    do {
      const char* const opener = at_;
      const std::size_t before = count();
      scan_items(true, [&] { scan_cell(); });
      if (count() != before + 1) lines_.fail(opener, "expected one cell, as in the first brackets");
      last_end = at_;
    } while (is_followed_by_list() && !is_one_of('\n', {last_end, at_}));
    at_ = last_end;
    end_row(last_end - 1);
  }

  void end_row(const char* last) {
    const std::size_t cells = count() - row_start_;
    if (rows_++ == 0) cols_ = cells;
    if (cells != cols_) {
      lines_.fail(cells > cols_ ? first_excess_ : last,
                  ragged_row_text(cells, cols_, "the first row has"));
    }
    require_within_limits(rows_, cols_);
    row_start_ = count();
  }

  void begin_cell(const char* at) {
    if (count() == wanted_) found_ = at;
    if (count() == row_start_ + cols_) first_excess_ = at;
  }

  void add_character(char cell, const char* at) {
    begin_cell(at);
    list_.table.cells += cell;
  }

  void scan_cell() {
    const char* const start = at_;
    if (is_opener(*at_)) {
      lines_.fail(at_, "a list inside a row; a map has two levels of lists");
    }
    std::string_view field;
    if (is_quote(*at_)) {
      std::string content;
      scan_string([&](char character, const char*) { content += character; });
      if (content.size() == 1) return add_character(content[0], start);
      field = {start + 1, at_ - 1};
      if (may_group_thousands(field, ','))
        lines_.fail(start, "the comma may group thousands; write the number without one");
    } else {
      field = scan_word();
      if (field.size() == 1 && is_ascii(field[0])) return add_character(field[0], start);
    }
    begin_cell(start);
    list_.table.add_field(lines_, field);
  }

  std::string_view scan_word() {
    const char* const start = at_;
    at_ = std::find_if(at_ + 1, end_, [](char c) {
      return c == ',' || is_space(c) || is_closer(c) || is_opener(c) || c == ';';
    });
    if (*start == ',') return {at_ = start, start};
    if (is_closer(*start)) lines_.fail(start, "unexpected " + text::excerpt({start, 1}));
    const std::string_view word(start, at_);
    if (word.size() == 1 || (is_digit(word[0]) && is_digit(word.back()) && !is_one_of('u', word)))
      return word;
    // As in float('inf') or np.int64(3).
    const std::size_t closer = rest().starts_with('(') ? rest().substr(0, 40).find(')') : kNoCell;
    if (closer == kNoCell || closer < 2) return without_type(word);
    const std::size_t quotes = is_quote(at_[1]) && closer > 3 ? 1 : 0;
    const std::string_view inside = rest().substr(1 + quotes, closer - 1 - 2 * quotes);
    at_ += closer + 1;
    return inside;
  }

  template <typename OnCell>
  void scan_string(OnCell on_cell) {
    const char* opener = at_++;
    bool has_ended = false;
    while (at_ == end_ || *at_ != *opener) {
      if (at_ == end_ || *at_ == '\n') lines_.fail(opener, "this string is never closed");
      const char* start = at_;
      if (!is_ascii(*at_)) require_ascii(lines_, {at_, 1});
      const char character = *at_ == '\\' ? scan_escape() : *at_++;
      // Python's readlines() keeps the line ends.
      const bool is_line_end = character == '\n' || character == '\r';
      if (!is_line_end && has_ended) lines_.fail(start, "a second row inside one string of a list");
      if (!is_line_end) on_cell(character, start);
      has_ended = is_line_end && start != opener + 1;
    }
    ++at_;
  }

  char scan_escape() {
    const std::string_view escape = rest().substr(0, 6);
    if (escape.size() >= 2 && is_one_of(escape[1], "\\/\"'nr")) {
      at_ += 2;
      return escape[1] == 'n' ? '\n' : escape[1] == 'r' ? '\r' : escape[1];
    }
    unsigned code = 0;
    if (escape.size() == 6 && escape[1] == 'u' &&
        std::from_chars(at_ + 2, at_ + 6, code, 16).ptr == at_ + 6 && code > 0 && code < 0x80) {
      at_ += 6;
      return static_cast<char>(code);
    }
    lines_.fail(at_, "this escape is not ASCII; write the character itself");
  }

  const Lines& lines_;
  const char* at_;
  const char* end_;
  std::size_t wanted_;
  const char* found_ = nullptr;
  List list_;
  std::size_t rows_ = 0;
  std::size_t cols_ = 0;
  /// The index of the row's first cell, and where it passed the length of the first row.
  std::size_t row_start_ = 0;
  const char* first_excess_ = nullptr;
};

}  // namespace

std::size_t comment_length(std::string_view text, bool among_cells) {
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  const bool is_sign = text.starts_with('#') || text.starts_with('%');
  if (!is_sign && !text.starts_with("//") && !text.starts_with("-- ")) return 0;
  if (is_sign && among_cells) {
    const std::string_view after =
        text.substr(std::min(text.find_first_not_of(' ', 1), text.size()));
    if (after.size() < 2 || !is_letter(after[0]) || !(is_letter(after[1]) || after[1] == '='))
      return 0;
  }
  return std::min(text.find('\n'), text.size());
}

std::string_view without_blanks(std::string_view text, bool among_cells) {
  while (!text.empty()) {
    const std::size_t length = is_space(text[0]) ? 1 : comment_length(text, among_cells);
    if (length == 0) break;
    text.remove_prefix(length);
  }
  return text;
}

std::size_t maker_length(std::string_view text) {
  constexpr std::size_t kLongestMaker = 64;
  text = text.substr(0, kLongestMaker);
  if (text.starts_with("&[")) return 1;
  if (text.empty() || !is_letter(text[0])) return 0;
  if (text.starts_with("new ")) return text.find('{') < text.find('\n') ? text.find('{') : 0;
  std::size_t length = std::ranges::find_if_not(text, is_name_character) - text.begin();
  const std::string name = in_lower_case(text.substr(0, length));
  if (text.substr(length).starts_with('!')) ++length;
  constexpr std::array kWords{"list", "array", "vec", "tuple"};
  const bool makes_list = name == "c" || std::ranges::any_of(kWords, [&](const char* word) {
                            return name.find(word) != std::string::npos;
                          });
  return makes_list && length < text.size() && is_opener(text[length]) ? length : 0;
}

List read_list(const Lines& lines, const char* opener) {
  List list = ListScanner(lines, opener).scan();
  Table& table = list.table;
  const auto is_floor = [&](char cell) { return lines.alphabet().is_floor(cell); };
  if (is_one_of(' ', table.cells) && std::ranges::none_of(table.cells, is_floor)) table.blank = ' ';
  table.layout = list.is_flat && table.rows > 1 && table.cols > 1 ? "from a list laid out in rows"
                                                                  : "from lists";
  if (table.blank != '\0') table.layout += ", with spaces as open cells";
  table.locate = [lines, opener, cols = static_cast<std::size_t>(table.cols)](Cell cell) {
    ListScanner scanner(lines, opener, cell.row * cols + cell.col);
    scanner.scan();
    return place_in(lines.text(), scanner.found());
  };
  return list;
}

void reshape(List& list, std::size_t cols) {
  Table& table = list.table;
  table.locate = [locate = table.locate, cols, old = table.cols](Cell cell) {
    const std::size_t index = cell.row * cols + cell.col;
    return locate({static_cast<int>(index / old), static_cast<int>(index % old)});
  };
  table.set_size(table.cells.size() / cols, cols);
  table.layout = "from a list and its width";
  list.unevenness.reset();
}

}  // namespace gridroute::formats
