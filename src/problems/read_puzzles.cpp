// Reading a judge's input as people have it. The strict reader is in validate.cpp.
#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/maps/images/pixels.hpp"
#include "formats/maps/text/layouts.hpp"
#include "formats/plain_text.hpp"
#include "problems/instance.hpp"
#include "problems/numbers.hpp"
#include "problems/problem.hpp"
#include "problems/puzzle.hpp"
#include "problems/read_lists.hpp"
#include "text/wording.hpp"

namespace gridroute::problems {
namespace {

using formats::Lines;
using language::Cases;
using language::Line;

std::vector<int> slots_in(std::span<const Line> lines) {
  std::vector<int> slots;
  for (const Line& line : lines) {
    for (const language::Piece piece : line) {
      if (piece.slot != language::kNoSlot) slots.push_back(piece.slot);
    }
  }
  return slots;
}

class PuzzleReader {
 public:
  PuzzleReader(const Problem& problem, const Changes& changes)
      : problem_(problem),
        layout_(problem.layout),
        cells_(problem.cells),
        changes_(changes),
        alphabet_(cells_.legend, !cells_.numerals.empty()),
        header_(layout_.before) {
    if (header_.empty()) header_.push_back({{layout_.rows}, {layout_.cols}});
    const language::Slots sides = language::bit(layout_.rows) | language::bit(layout_.cols);
    needs_only_cells_ = (layout_.written & ~sides) == 0 && !problem.has_many_cases() &&
                        layout_.style != RowStyle::blank && header_.size() == 1 &&
                        layout_.lists.empty() && !problem.has_floors();
  }

  Reading read(std::string_view bytes) {
    if (cells_.marks.empty() && cells_.wall != '\0' && cells_.numerals.empty() &&
        needs_only_cells_ && formats::is_image(bytes)) {
      const formats::Table table = read_drawing(bytes);
      add_puzzle(Lines({}, alphabet_), {table.block()}, {}, table.locate, table.layout);
    } else if (!read_clean(bytes)) {
      std::string storage;
      std::string_view text = formats::decode_text(bytes, storage);
      if (quotes_words(problem_) && !is_one_piece_of_code_)
        text = storage = without_argument_names(text);
      Lines lines(text, alphabet_);
      formats::skip_titles(lines, reading_.notes);
      if (!lines.peek()) lines.fail(lines.text().data(), "the input is empty");
      problem_.has_many_cases() ? read_cases(lines) : read_case(lines);
    }
    return std::move(reading_);
  }

 private:
  /// No reading flag goes with a problem, so an image that would need one is refused.
  formats::Table read_drawing(std::string_view bytes) {
    formats::Symbols symbols({}, Legend::blank());
    const auto refuse = [&] {
      throw InputError(problem_.id +
                       " takes an image only if it is a drawing of dark walls on a light floor");
    };
    formats::Table table;
    try {
      table = formats::read_image(bytes, {}, symbols);
    } catch (const InputError&) {
      // A damaged file fails again, and for its own reason.
      static_cast<void>(
          formats::read_image(bytes, {.threshold = formats::kDefaultThreshold}, symbols));
      refuse();
    }
    if (!table.numbers.empty()) refuse();
    for (char& cell : table.cells) cell = cell == table.blank ? cells_.open[0] : cells_.wall;
    return table;
  }

  /// The fast path: the cells are scanned where they lie. Any fault is left to the other path,
  /// which either forgives it or explains it.
  bool read_clean(std::string_view bytes) {
    if (layout_.style != RowStyle::packed || problem_.has_many_cases() || problem_.has_floors() ||
        !layout_.after.empty() || !layout_.lists.empty()) {
      return false;
    }
    try {
      Lines lines(bytes, alphabet_);
      const Numbers numbers = take_header(lines);
      const std::optional<core::CharBlock> block = formats::clean_block(lines.rest());
      if (block && (numbers.has(layout_.rows) ? numbers.values.at(layout_.rows) == block->rows &&
                                                    numbers.values.at(layout_.cols) == block->cols
                                              : (layout_.written & ~numbers.known) == 0)) {
        add_puzzle(
            lines, {*block}, numbers, [](Cell) { return Place{}; }, formats::kPackedLayout);
        return true;
      }
    } catch (const InputError&) {
    }
    return false;
  }

  /// Whether the next line is to be read as a header. One that only repeats the size may be left
  /// out where the judge has it, and put in where the judge has none.
  [[nodiscard]] bool starts_header(Lines lines) const {
    const bool has_header = !layout_.before.empty();
    if (has_header && !needs_only_cells_) return true;
    if (!needs_only_cells_ && !layout_.fixed.empty()) return false;
    if (formats::starts_code(lines)) return false;
    const std::string_view line = lines.next().value_or("");
    const std::vector<int> slots = slots_in(header_);
    const std::vector<formats::Number> numbers = formats::numbers_in(line, alphabet_, slots.size());
    if (numbers.size() != slots.size()) return has_header && !could_be_row(line);
    if (!could_be_row(line)) return true;
    const std::optional<std::string_view> next = lines.next();
    if (!next) return has_header;
    if (formats::shape_of(*next, alphabet_) != formats::shape_of(line, alphabet_)) return true;
    // It looks like the rows. Where the judge has a header, it is one if it counts them.
    std::int64_t rows = 1;
    while (has_header && lines.next()) ++rows;
    return has_header && numbers[slots[0] == layout_.rows ? 0 : 1].value == rows;
  }

  [[nodiscard]] bool could_be_row(std::string_view line) const {
    const auto is_cell = [&](char character) { return alphabet_.is_cell(unfolded(character)); };
    if (std::all_of(line.begin(), line.end(), [&](char c) { return c == ' ' || is_cell(c); })) {
      return true;
    }
    formats::Fields fields(line, alphabet_);
    while (const auto field = fields.next()) {
      const std::optional<std::int64_t> number = formats::whole_number(*field);
      const bool fits = number ? cells_.character_of(*number) != '\0'
                               : field->size() == 1 && is_cell(field->front());
      if (!fits) return false;
    }
    return true;
  }

  /// The numbers of a line, whatever brackets and commas stand between them.
  [[nodiscard]] std::vector<formats::Number> numbers_on(std::string_view line) const {
    std::string plain(line);
    const auto is_bracket = [](char character) { return formats::is_one_of(character, "[]()"); };
    if (std::any_of(line.begin(), line.end(), is_bracket)) {
      std::replace_if(
          plain.begin(), plain.end(), [&](char c) { return is_bracket(c) || c == ','; }, ' ');
    }
    std::vector<formats::Number> found =
        formats::numbers_in(formats::trim(plain), alphabet_, language::kMaxNames);
    for (formats::Number& number : found) number.at = line.data() + (number.at - plain.data());
    return found;
  }

  void take_lines(Lines& lines, std::span<const Line> pattern, Numbers& numbers) {
    while (!pattern.empty()) {
      const auto plain = static_cast<std::size_t>(
          std::ranges::find_if(pattern, [](const Line& line) { return line[0].list >= 0; }) -
          pattern.begin());
      plain == 0 ? take_list(problem_, pattern[0][0].list, lines, numbers, lists_)
                 : take_numbers(lines, pattern.first(plain), numbers);
      pattern = pattern.subspan(std::max<std::size_t>(plain, 1));
    }
  }

  void take_numbers(Lines& lines, std::span<const Line> pattern, Numbers& numbers) const {
    const std::vector<int> all = slots_in(pattern);
    for (std::size_t taken = 0, index = 0; taken < all.size(); ++index) {
      const std::vector<int> wanted = slots_in({&pattern[index], 1});
      const std::optional<std::string_view> line = lines.next();
      const std::vector<formats::Number> found = numbers_on(line.value_or(""));
      // The numbers of several lines may also stand on one.
      if (found.size() != wanted.size() && (found.size() != all.size() || taken > 0)) {
        lines.fail(line ? line->data() : formats::end_of(lines.text()),
                   "expected " + names_of(wanted) + ", found " +
                       (line ? text::excerpt(*line) : "the end of the input"));
      }
      for (const formats::Number number : found) {
        const int slot = all[taken++];
        if (numbers.has(slot) && numbers.values.at(slot) != number.value) {
          lines.fail(number.at, "the map of " + problem_.id + " is square");
        }
        numbers.set(slot, number.value, number.at);
      }
    }
  }

  Numbers take_header(Lines& lines) {
    Numbers numbers;
    lists_ = ReadLists(problem_);
    if (starts_header(lines)) take_lines(lines, header_, numbers);
    // Where the rows alone can tell, a map may have any size.
    for (const auto& [slot, size] : layout_.fixed) {
      if (!numbers.has(slot) && (!needs_only_cells_ || numbers.known != 0))
        numbers.set(slot, size, lines.rest().data());
    }
    for (const int size : {layout_.floors, layout_.rows, layout_.cols}) {
      if (size == language::kNoSlot || !numbers.has(size)) continue;
      require_within(lines, numbers, size, {1, kUnlimited});
    }
    return numbers;
  }

  [[nodiscard]] std::string names_of(std::span<const int> slots) const {
    std::string names;
    for (std::size_t at = 0; at < slots.size(); ++at) {
      if (at > 0) names += at + 1 == slots.size() ? " and " : ", ";
      names += number_name(problem_, slots[at]);
    }
    return names;
  }

  void require_within(const Lines& lines, const Numbers& numbers, int slot, WideRange range) const {
    const std::int64_t value = numbers.values.at(slot);
    if (range.contains(value)) return;
    lines.fail(numbers.at.at(slot), out_of_range_text(number_name(problem_, slot), range, value));
  }

  [[nodiscard]] bool is_closing(std::string_view line) const {
    std::string numbers;
    for (const formats::Number number : numbers_on(line)) {
      numbers += (numbers.empty() ? "" : " ") + std::to_string(number.value);
    }
    return layout_.cases == Cases::until_closing && numbers == layout_.closing;
  }

  void read_cases(Lines& lines) {
    std::int64_t count = kUnlimited;
    if (layout_.cases == Cases::counted) {
      const std::string_view line = lines.next().value_or("");
      const std::vector<formats::Number> found = numbers_on(line);
      if (found.size() != 1 || found[0].value < 0) {
        lines.fail(line.data(), "expected the number of cases, found " + text::excerpt(line));
      }
      count = std::min(found[0].value, kUnlimited - 1);
    }
    while (std::ssize(reading_.puzzles) < count && (count != kUnlimited || lines.peek())) {
      if (is_closing(lines.peek().value_or(""))) {
        lines.next();
        break;
      }
      require_room_for_case(reading_.puzzles.size());
      read_case(lines);
    }
    if (const auto line = lines.next()) {
      lines.fail(line->data(), count == kUnlimited
                                   ? "text after the closing '" + layout_.closing + "'"
                                   : "text after the " + text::counted(count, "case") +
                                         " that the first line counts");
    }
    if (reading_.puzzles.size() != 1) {
      reading_.description =
          text::counted(std::ssize(reading_.puzzles), "case") + " of " + problem_.id;
    }
  }

  void read_case(Lines& lines) {
    Numbers numbers = take_header(lines);
    const bool is_blank = layout_.style == RowStyle::blank;
    std::vector<formats::Number> extras;
    formats::Table table = is_blank ? blank_table(numbers) : read_table(lines, numbers, extras);
    if (numbers.known == 0 && !layout_.before.empty()) {
      reading_.notes.push_back("the input has no header; its rows are " +
                               text::size_text(table.rows, table.cols));
    }
    const std::vector<int> after = slots_in(layout_.after);
    if (!is_one_piece_of_code_) {
      take_lines(lines, layout_.after, numbers);
    } else if (extras.size() < after.size()) {
      lines.fail(
          formats::end_of(lines.text()),
          "expected " + names_of(std::span(after).subspan(extras.size())) + " after the list");
    }
    for (std::size_t index = 0; const formats::Number extra : extras) {
      if (index == after.size() || !is_one_piece_of_code_)
        lines.fail(extra.at, "a stray number outside the list");
      numbers.set(after[index++], extra.value, extra.at);
    }
    if (const auto line = lines.peek(); line && !problem_.has_many_cases()) {
      lines.fail(line->data(), "text after the end of the input");
    }

    const std::vector<double> numerals = take_cells(table);
    set_sizes(table.block(), numbers);
    if (const auto fault = find_list_fault(problem_, lists_.lists, numbers.values, false)) {
      const char* const length_at = numbers.at.at(layout_.lists[fault->list].length.slot);
      lines.fail(fault->item            ? lists_.at[fault->list][*fault->item]
                 : length_at != nullptr ? length_at
                                        : lines.text().data(),
                 fault->cause);
    }
    const bool is_one_row = is_blank && cells_.all.size() == 1;
    if (!is_one_row)
      table.cells.resize(static_cast<std::size_t>(table.rows) * table.cols, cells_.open[0]);
    paint(problem_, lists_.lists, [&](Cell cell, char character) {
      table.cells[static_cast<std::size_t>(cell.row) * table.cols + cell.col] = character;
    });
    core::CharBlock block = table.block();
    if (is_one_row) block.stride = 0;
    add_puzzle(lines, {block, numerals}, numbers, table.locate, table.layout);
  }

  /// The rows of all the floors.
  [[nodiscard]] std::int64_t rows_in(const Numbers& numbers) const {
    const auto clamped = [&](int slot) {
      return std::min<std::int64_t>(numbers.values.at(slot), kAnyNumber);
    };
    return problem_.has_floors() ? clamped(layout_.floors) * clamped(layout_.rows)
                                 : numbers.values.at(layout_.rows);
  }

  /// Holds one row, which stands for all.
  [[nodiscard]] formats::Table blank_table(const Numbers& numbers) const {
    const auto cols = static_cast<std::size_t>(numbers.values.at(layout_.cols));
    formats::require_within_limits(static_cast<std::size_t>(rows_in(numbers)), cols);
    return {std::string(cols, cells_.open[0]), static_cast<int>(rows_in(numbers)),
            static_cast<int>(cols), cells_.all.size() == 1 ? "all open" : "given by a list"};
  }

  [[nodiscard]] formats::Table read_table(Lines& lines, const Numbers& numbers,
                                          std::vector<formats::Number>& extras) {
    const bool ends_rows =
        problem_.has_many_cases() || (!layout_.after.empty() && !layout_.is_json());
    std::optional<formats::SizeHeader> size;
    if (numbers.has(layout_.rows)) {
      const char* const rows_at = numbers.at.at(layout_.rows);
      const char* const cols_at = numbers.at.at(layout_.cols);
      size = {.rows = rows_in(numbers),
              .cols = numbers.values.at(layout_.cols),
              .at = std::min(rows_at, cols_at),
              .cols_first = cols_at < rows_at,
              .ends_rows = ends_rows};
    }
    if (ends_rows) return formats::read_rows(lines, {size}, reading_.notes);
    if (layout_.is_json() && !is_one_piece_of_code_) {
      const std::string_view text = lines.text();
      const std::string_view map = take_bracketed(lines);
      Lines alone({text.data(), formats::end_of(map)}, alphabet_);
      alone.skip(std::count(text.data(), map.data(), '\n'));
      return formats::read_code(alone, size, {}, reading_.notes);
    }
    if (formats::starts_code(lines) || !layout_.after.empty()) {
      return formats::read_code(lines, size, {}, reading_.notes, &extras);
    }
    const bool is_maze = cells_.open == "." && formats::starts_maze(lines, size);
    return is_maze ? formats::read_maze(lines, size)
                   : formats::read_rows(lines, {size}, reading_.notes);
  }

  /// Puts the problem's own characters in place of what people write for them. Returns the
  /// cells' numbers, where the problem has them.
  std::vector<double> take_cells(formats::Table& table) const {
    if (table.blank == ' ' && cells_.open == ".") {
      std::replace(table.cells.begin(), table.cells.end(), ' ', '.');
    }
    if (!cells_.marks.empty()) {
      for (char& cell : table.cells) cell = unfolded(cell);
    }
    std::vector<double> numerals;
    if (cells_.numerals.empty() && table.numbers.empty()) return numerals;
    for (std::size_t index = 0; index < table.cells.size(); ++index) {
      char& cell = table.cells[index];
      const bool is_wide = cell == formats::kNumber;
      if (cells_.numerals.empty() && !is_wide) continue;
      const double number = is_wide ? table.numbers[index] : cell - '0';
      const auto fail = [&](const std::string& cause) {
        throw InputError(cause, table.place_of(index));
      };
      if (is_wide ? !(std::abs(number) < 0x1p53) || number != std::floor(number)
                  : !formats::is_digit(cell)) {
        fail(text::excerpt(is_wide ? text::decimal(number) : std::string{cell}) +
             " is not a cell of " + problem_.id);
      }
      const auto whole = static_cast<std::int64_t>(numerals.emplace_back(number));
      cell = cells_.character_of(whole);
      if (cell == '\0') fail(unknown_number_text(problem_, whole));
    }
    return numerals;
  }

  /// A mark typed in lower case, as the problem writes it.
  [[nodiscard]] char unfolded(char character) const {
    if (!formats::is_lower(character) || alphabet_.is_cell(character)) return character;
    const auto upper = static_cast<char>(character - 'a' + 'A');
    return alphabet_.is_cell(upper) ? upper : character;
  }

  void set_sizes(const core::CharBlock& block, Numbers& numbers) const {
    if (!numbers.has(layout_.rows)) {
      // A square's side is asked of the judge's inputs alone.
      numbers.set(layout_.cols, block.cols, nullptr);
      numbers.set(layout_.rows, block.rows, nullptr);
    }
    numbers.values[language::kCells] = std::int64_t{block.rows} * block.cols;
  }

  /// A size among the numbers must already agree with the rows.
  void add_puzzle(const Lines& lines, const language::WrittenCells& written, Numbers numbers,
                  const core::Locator& locate, std::string_view layout) {
    const core::CharBlock& block = written.block;
    set_sizes(block, numbers);
    numbers.values[language::kCase] = std::ssize(reading_.puzzles) + 1;
    cells_read_ += numbers.values[language::kCells];
    if (cells_read_ > kMaxCells) {
      throw LimitError("the cases have more than " + std::to_string(kMaxCells) +
                       " cells; split the input");
    }
    for (const language::Parameter& parameter : problem_.parameters) {
      require_within(lines, numbers, parameter.slot,
                     {std::min<std::int64_t>(parameter.least(numbers.values), 0), kUnlimited});
    }
    for (const language::End& end : {problem_.from, problem_.to}) {
      if (!end.is(EndPlace::given)) continue;
      require_within(lines, numbers, end.slots[0],
                     {problem_.counted_from, block.rows - 1 + problem_.counted_from});
      require_within(lines, numbers, end.slots[1],
                     {problem_.counted_from, block.cols - 1 + problem_.counted_from});
    }

    reading_.puzzles.push_back(
        scan_puzzle(problem_, written, lists_.lists, numbers.values, changes_, locate));
    if (changes_.keeps_instances) keep_instance(written, numbers.values);
    reading_.description =
        formats::describe_table(block.rows, block.cols, layout) + ", as " + problem_.id;
  }

  void keep_instance(const language::WrittenCells& written, const Values& values) {
    const core::CharBlock& block = written.block;
    Instance& instance = reading_.instances.emplace_back();
    for (int row = 0; row < block.rows; ++row)
      instance.rows.emplace_back(block.row(row), block.cols);
    for (const language::Parameter& parameter : problem_.parameters)
      instance.numbers.push_back(values.at(parameter.slot));
    instance.start = given_cell(problem_, problem_.from, values);
    instance.exit = given_cell(problem_, problem_.to, values);
    instance.floors = block.rows / static_cast<int>(values.at(layout_.rows));
    instance.lists = lists_.lists;
    if (cells_.wide) instance.exact.assign(written.numbers.begin(), written.numbers.end());
  }

  const Problem& problem_;
  const language::Layout& layout_;
  const language::Cells& cells_;
  const Changes& changes_;
  formats::Alphabet alphabet_;
  /// The lines before the map, or else the size that people put there.
  std::vector<Line> header_;
  /// A header would say nothing that the rows do not.
  bool needs_only_cells_ = false;
  /// The reader of code finds the numbers after the map too.
  bool is_one_piece_of_code_ = layout_.is_json() && layout_.lists.empty();
  /// Those of the case in hand.
  ReadLists lists_{problem_};
  std::int64_t cells_read_ = 0;
  Reading reading_;
};

}  // namespace

Reading read_puzzles(const Problem& problem, std::string_view bytes, const Changes& changes) {
  return PuzzleReader(problem, changes).read(bytes);
}

}  // namespace gridroute::problems
