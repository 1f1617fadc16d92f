// Reading a judge's input as people have it. The strict reader is in validate.cpp.
#include <algorithm>
#include <utility>

#include "formats/maps/image.hpp"
#include "formats/maps/read_map.hpp"
#include "formats/maps/table.hpp"
#include "formats/plain_text.hpp"
#include "problems/header.hpp"
#include "problems/problem.hpp"
#include "problems/puzzle.hpp"
#include "text/wording.hpp"

namespace gridroute::problems {
namespace {

using formats::Lines;

std::size_t count_letters(std::string_view pattern) {
  return std::count_if(pattern.begin(), pattern.end(), formats::is_letter);
}

class PuzzleReader {
 public:
  PuzzleReader(const Problem& problem, const Marks& marks)
      : problem_(problem),
        marks_(marks),
        legend_(problem.legend()),
        alphabet_(legend_),
        pattern_(problem.header.empty() ? "H W" : problem.header) {}

  Reading read(std::string_view bytes) {
    if (problem_.marks.empty() && problem_.wall != '\0' && needs_only_cells() &&
        (formats::is_png(bytes) || formats::is_netpbm(bytes))) {
      const formats::Shading shading{formats::kDefaultThreshold, problem_.open[0], problem_.wall};
      const formats::Table table =
          (formats::is_png(bytes) ? formats::read_png : formats::read_netpbm)(bytes, shading);
      add_puzzle(table.block(), {}, table.locate, table.layout);
    } else if (!read_clean(bytes)) {
      std::string storage;
      Lines lines(formats::decode_text(bytes, storage), alphabet_);
      formats::skip_titles(lines, reading_.notes);
      if (!lines.peek()) lines.fail(lines.text().data(), "the input is empty");
      if (problem_.many_cases) {
        read_cases(lines);
      } else {
        read_case(lines, take_header(lines));
      }
    }
    return std::move(reading_);
  }

 private:
  /// Whether a header would say nothing that the rows do not.
  [[nodiscard]] bool needs_only_cells() const {
    return count_letters(pattern_) == 2 && !problem_.many_cases && !problem_.has_parameter();
  }

  /// The fast path: the cells are scanned where they lie. Any fault is left to the other path,
  /// which either forgives it or explains it.
  bool read_clean(std::string_view bytes) {
    if (problem_.style != RowStyle::packed || problem_.many_cases) return false;
    try {
      Lines lines(bytes, alphabet_);
      const std::optional<Header> header = take_header(lines);
      const std::optional<core::CharBlock> block = formats::clean_block(lines.rest());
      if (block && (header ? header->rows.value == block->rows && header->cols.value == block->cols
                           : problem_.header.empty())) {
        add_puzzle(
            *block, setting_of(lines, header), [](Cell) { return Place{}; },
            formats::kPackedLayout);
        return true;
      }
    } catch (const InputError&) {
    }
    return false;
  }

  /// Whether the next line is to be read as a header. One that only repeats the size may be left
  /// out where the judge has it, and put in where the judge has none.
  [[nodiscard]] bool starts_header(Lines lines) const {
    if (!problem_.header.empty() && !needs_only_cells()) return true;
    if (formats::starts_list(lines)) return false;
    const std::string_view line = lines.next().value_or("");
    if (formats::numbers_in(line, alphabet_, 2).size() != 2) {
      return !problem_.header.empty() && !could_be_row(line);
    }
    const std::optional<std::string_view> next = lines.next();
    if (!could_be_row(line)) return true;
    return next ? formats::shape_of(*next, alphabet_) != formats::shape_of(line, alphabet_)
                : !problem_.header.empty();
  }

  [[nodiscard]] bool could_be_row(std::string_view line) const {
    const auto is_cell = [&](char character) { return alphabet_.is_cell(unfolded(character)); };
    if (std::all_of(line.begin(), line.end(), [&](char c) { return c == ' ' || is_cell(c); })) {
      return true;
    }
    formats::Fields fields(line, alphabet_);
    while (const auto field = fields.next()) {
      const std::int64_t digit = formats::whole_number(*field).value_or(-1);
      const bool fits = digit >= 0 && digit <= 9 ? is_cell(static_cast<char>('0' + digit))
                                                 : field->size() == 1 && is_cell(field->front());
      if (!fits) return false;
    }
    return true;
  }

  std::optional<Header> take_header(Lines& lines) const {
    if (!starts_header(lines)) return std::nullopt;
    Header header;
    std::vector<formats::Number> numbers;
    const std::size_t total = count_letters(pattern_);
    for (std::string_view rest = pattern_; numbers.size() < total;) {
      const std::string_view letters = formats::take_line(rest);
      const std::optional<std::string_view> line = lines.next();
      const std::vector<formats::Number> found =
          formats::numbers_in(line.value_or(""), alphabet_, total);
      // A header of several lines may also stand on one.
      if (found.size() != count_letters(letters) && (found.size() != total || !numbers.empty())) {
        lines.fail(line ? line->data() : formats::end_of(lines.text()),
                   "expected " + names_of(letters) + ", found " +
                       (line ? text::excerpt(*line) : "the end of the input"));
      }
      numbers.insert(numbers.end(), found.begin(), found.end());
    }
    auto number = numbers.begin();
    for (const char letter : pattern_) {
      if (formats::is_letter(letter)) header[letter] = *number++;
    }
    if (!problem_.many_cases || !header.ends_input()) {
      for (const char side : {'H', 'W'}) require_within(lines, header[side], side, {1, kAnyNumber});
    }
    return header;
  }

  [[nodiscard]] std::string names_of(std::string_view letters) const {
    std::string names;
    for (std::size_t at = 0; at < letters.size(); at += 2) {
      if (at > 0) names += at + 1 == letters.size() ? " and " : ", ";
      names += field_name(problem_, letters[at]);
    }
    return names;
  }

  void require_within(const Lines& lines, formats::Number number, char letter, Range range) const {
    if (range.contains(number.value) || (range.max == kAnyNumber && number.value > 0)) return;
    lines.fail(number.at, out_of_range_text(field_name(problem_, letter), range, number.value));
  }

  /// The header's size must already agree with the rows.
  [[nodiscard]] Setting setting_of(const Lines& lines, std::optional<Header> header) const {
    if (!header) return {};
    require_within(lines, header->parameter, 'P', {0, kAnyNumber});
    if (problem_.ends != Ends::given) return {header->parameter.value};
    for (const char letter : {'r', 'c', 'R', 'C'}) {
      const formats::Number side = formats::to_lower(letter) == 'r' ? header->rows : header->cols;
      require_within(lines, (*header)[letter], letter, {1, static_cast<int>(side.value)});
    }
    return {header->parameter.value, header->start(), header->exit()};
  }

  void read_cases(Lines& lines) {
    while (lines.peek()) {
      const std::optional<Header> header = take_header(lines);
      if (header->ends_input()) break;
      require_room_for_case(reading_.puzzles.size());
      read_case(lines, header);
    }
    if (const auto line = lines.next()) lines.fail(line->data(), "text after the closing '0 0'");
    if (reading_.puzzles.size() != 1) {
      reading_.description =
          text::counted(static_cast<std::int64_t>(reading_.puzzles.size()), "case") + " of " +
          std::string(problem_.id);
    }
  }

  void read_case(Lines& lines, std::optional<Header> header) {
    formats::Table table = read_table(lines, header);
    if (!header && !problem_.header.empty()) {
      reading_.notes.push_back("the input has no header; its rows are " +
                               text::size_text(table.rows, table.cols));
    }
    if (problem_.header.empty() && problem_.has_parameter()) {
      if (table.extras.empty()) {
        lines.fail(formats::end_of(lines.text()), "expected " + names_of("P") + " after the list");
      }
      if (!header) header.emplace();
      header->parameter = table.extras.front();
      table.extras.erase(table.extras.begin());
    }
    if (!table.extras.empty()) lines.fail(table.extras[0].at, "a stray number outside the list");

    if (table.has_open_spaces && problem_.open == ".") {
      std::replace(table.cells.begin(), table.cells.end(), ' ', '.');
    }
    if (!problem_.marks.empty()) {
      for (char& cell : table.cells) cell = unfolded(cell);
    }
    add_puzzle(table.block(), setting_of(lines, header), table.locate, table.layout);
  }

  [[nodiscard]] formats::Table read_table(Lines& lines, const std::optional<Header>& header) const {
    std::optional<formats::SizeHeader> size;
    if (header) {
      size = {.rows = header->rows.value,
              .cols = header->cols.value,
              .at = std::min(header->rows.at, header->cols.at),
              .cols_first = header->cols.at < header->rows.at,
              .ends_rows = problem_.many_cases};
    }
    if (problem_.many_cases) return formats::read_rows(lines, size);
    if (formats::starts_list(lines) || problem_.style == RowStyle::json_numbers) {
      return formats::read_lists(lines, size);
    }
    const bool is_maze = problem_.open == "." && formats::starts_maze(lines, size);
    return is_maze ? formats::read_maze(lines, size) : formats::read_rows(lines, size);
  }

  /// A mark typed in lower case, as the problem writes it.
  [[nodiscard]] char unfolded(char character) const {
    if (!formats::is_lower(character) || alphabet_.is_cell(character)) return character;
    const auto upper = static_cast<char>(character - 'a' + 'A');
    return alphabet_.is_cell(upper) ? upper : character;
  }

  void add_puzzle(const core::CharBlock& block, const Setting& setting, const core::Locator& locate,
                  std::string_view layout) {
    reading_.puzzles.push_back(scan_puzzle(problem_, legend_, block, setting, marks_, locate));
    reading_.description = formats::describe_table(block.rows, block.cols, layout) + ", as " +
                           std::string(problem_.id);
  }

  const Problem& problem_;
  const Marks& marks_;
  Legend legend_;
  formats::Alphabet alphabet_;
  std::string_view pattern_;
  Reading reading_;
};

}  // namespace

Reading read_puzzles(const Problem& problem, std::string_view bytes, const Marks& marks) {
  return PuzzleReader(problem, marks).read(bytes);
}

}  // namespace gridroute::problems
