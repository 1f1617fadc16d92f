// The strict reader: it takes the judge's layout byte for byte, and nothing else.
#include <utility>

#include <gridroute/solve.hpp>

#include "core/scan.hpp"
#include "formats/lines.hpp"
#include "formats/maps/table.hpp"
#include "problems/answer.hpp"
#include "problems/instance.hpp"
#include "problems/lists.hpp"
#include "problems/numbers.hpp"
#include "problems/problem.hpp"
#include "text/wording.hpp"

namespace gridroute::problems {
namespace {

class StrictReader {
 public:
  StrictReader(const Problem& problem, std::string_view bytes)
      : problem_(problem), layout_(problem.layout), text_(bytes), rest_(bytes) {}

  std::vector<Instance> read() {
    if (rest_.empty()) fail("the input is empty");
    if (rest_.starts_with("\xEF\xBB\xBF") || rest_.starts_with("\xFF\xFE") ||
        rest_.starts_with("\xFE\xFF")) {
      fail("a byte-order mark; the input must be plain ASCII");
    }
    using language::Cases;
    std::int64_t count = layout_.cases == Cases::one ? 1 : kUnlimited;
    const WideRange allowed{problem_.case_count.min, problem_.case_count.max};
    if (layout_.cases == Cases::counted) {
      count = read_number("the number of cases");
      if (!allowed.contains(count)) {
        fail_at(text_.data(), out_of_range_text("the number of cases", allowed, count));
      }
      expect('\n');
    }
    std::vector<Instance> instances;
    while (std::ssize(instances) < count && !(layout_.cases == Cases::until_end && rest_.empty())) {
      if (layout_.cases == Cases::until_closing) {
        if (rest_.empty()) fail("the input must end with the line '" + layout_.closing + "'");
        if (rest_.substr(0, rest_.find_first_of("\r\n")) == layout_.closing) {
          rest_.remove_prefix(layout_.closing.size());
          expect('\n');
          break;
        }
      }
      require_room_for_case(instances.size());
      instances.push_back(read_case());
    }
    if (!allowed.contains(std::ssize(instances))) {
      fail(out_of_range_text("the number of cases", allowed, std::ssize(instances)));
    }
    if (!rest_.empty()) fail("expected the end of the input, found " + found());
    return instances;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { fail_at(rest_.data(), cause); }
  [[noreturn]] void fail_at(const char* at, const std::string& cause) const {
    throw InputError(cause, formats::place_in(text_, at));
  }

  static std::string name_of(char character) {
    if (character == '\n') return "the end of the line";
    if (character == '\r') return "a carriage return; lines must end with LF alone";
    if (character == '\t') return "a tab";
    return character == ' ' ? "a space" : core::quote_character(character);
  }
  [[nodiscard]] std::string found() const {
    return rest_.empty() ? "the end of the input" : name_of(rest_[0]);
  }

  bool accept(char character) {
    const bool is_there = rest_.starts_with(character);
    if (is_there) rest_.remove_prefix(1);
    // Writers of JSON differ on the space after a comma.
    if (is_there && character == ',' && quotes_words(problem_) && rest_.starts_with(' '))
      rest_.remove_prefix(1);
    return is_there;
  }
  void expect(char character) {
    if (!accept(character)) fail("expected " + name_of(character) + ", found " + found());
  }

  std::int64_t read_number(const std::string& name) {
    const std::size_t sign = rest_.starts_with('-') ? 1 : 0;
    const std::string_view word = rest_.substr(0, rest_.find_first_not_of("0123456789", sign));
    if (word.size() == sign) fail("expected " + name + ", found " + found());
    if (word.size() > 1 && word[sign] == '0') fail(name + " has a leading zero");
    if (word.size() > 19) fail(name + " is too large");
    rest_.remove_prefix(word.size());
    return formats::whole_number(word).value_or(0);
  }

  /// Holds each number to its limits, as soon as those are known.
  void check_numbers() const {
    const auto check = [&](int slot, WideRange range) {
      if (slot == language::kNoSlot ||
          (numbers_.known & layout_.written & language::bit(slot)) == 0 ||
          range.contains(numbers_.values.at(slot))) {
        return;
      }
      fail_at(numbers_.at.at(slot),
              out_of_range_text(number_name(problem_, slot), range, numbers_.values.at(slot)));
    };
    check(layout_.floors, {problem_.floors.min, problem_.floors.max});
    check(layout_.rows, {problem_.rows.min, problem_.rows.max});
    check(layout_.cols, {problem_.cols.min, problem_.cols.max});
    for (const language::End& end : {problem_.from, problem_.to}) {
      for (const auto& [slot, side] :
           {std::pair{end.slots[0], layout_.rows}, {end.slots[1], layout_.cols}}) {
        if (!numbers_.has(side)) continue;
        check(slot, {problem_.counted_from, numbers_.values.at(side) - 1 + problem_.counted_from});
      }
    }
    for (const language::Parameter& parameter : problem_.parameters) {
      if (((parameter.least.reads() | parameter.most.reads()) & ~numbers_.known) != 0) continue;
      check(parameter.slot, parameter.range(numbers_.values));
    }
  }

  /// Calls `take(slot, number)` for each number of the pattern.
  void read_pattern(const language::Line& line, const auto& take) {
    for (const language::Piece piece : line) {
      if (piece.slot != language::kNoSlot) {
        const char* const at = rest_.data();
        take(piece.slot, formats::Number{read_number(number_name(problem_, piece.slot)), at});
      } else if (piece.literal != ' ' || !quotes_words(problem_) || rest_.data()[-1] != ' ') {
        // That space may have gone with a comma.
        expect(piece.literal);
      }
    }
  }

  void read_list(int index) {
    const List& list = layout_.lists[index];
    const char* const start = rest_.data();
    const bool is_counted = numbers_.has(list.length.slot);
    const char closer = list.form == List::Form::json                             ? ']'
                        : list.form == List::Form::word && quotes_words(problem_) ? '"'
                                                                                  : '\n';
    if (closer != '\n') expect(closer == ']' ? '[' : closer);
    std::int64_t count = 0;
    for (; list.form != List::Form::by_line ? !rest_.starts_with(closer)
           : is_counted                     ? count < numbers_.values.at(list.length.slot)
                                            : !rest_.empty();
         ++count) {
      if (count > 0 && list.form != List::Form::by_line && list.form != List::Form::word)
        expect(list.form == List::Form::json ? ',' : ' ');
      std::vector<formats::Number> item;
      if (list.form != List::Form::word) {
        read_pattern(list.pattern,
                     [&](int /*slot*/, formats::Number number) { item.push_back(number); });
      } else {
        if (rest_.empty()) expect(closer);
        item.push_back(
            {language::value_of(rest_[0]), std::exchange(rest_, rest_.substr(1)).data()});
      }
      lists_.add(problem_, index, item);
      if (list.form == List::Form::by_line) expect('\n');
    }
    if (closer != '\n') expect(closer);
    if (list.form != List::Form::by_line) expect('\n');
    if (!is_counted && list.sets_length) numbers_.set(list.length.slot, count, start);
  }

  void read_lines(const std::vector<language::Line>& lines) {
    for (const language::Line& line : lines) {
      if (line[0].list >= 0) {
        read_list(line[0].list);
        continue;
      }
      read_pattern(line, [&](int slot, formats::Number number) {
        numbers_.set(slot, number.value, number.at);
        check_numbers();
      });
      expect('\n');
    }
  }

  void take_lists(Instance& instance) {
    if (const auto fault = find_list_fault(problem_, lists_.lists, numbers_.values, true)) {
      fail_at(fault->item ? lists_.at[fault->list][*fault->item]
                          : numbers_.at.at(layout_.lists[fault->list].length.slot),
              fault->cause);
    }
    instance.lists = std::move(lists_.lists);
    paint(problem_, instance.lists,
          [&](Cell cell, char character) { instance.rows[cell.row][cell.col] = character; });
  }

  char read_cell(std::vector<std::int64_t>& exact) {
    if (layout_.has_quotes) expect('"');
    if (layout_.has_quotes) accept('\\');
    cells_.push_back(rest_.data());
    if (problem_.cells.numerals.empty()) {
      if (rest_.empty()) fail("expected a cell, found " + found());
      if (rest_[0] != '\0' && std::ranges::count(layout_.lists, rest_[0], &List::paints) != 0)
        fail(found() + " is given by a list, and not in the map");
      const char cell = std::exchange(rest_, rest_.substr(1))[0];
      if (layout_.has_quotes) expect('"');
      return cell;
    }
    const std::int64_t number = read_number("a cell");
    const char cell = problem_.cells.character_of(number);
    if (cell == '\0') fail_at(cells_.back(), unknown_number_text(problem_, number));
    if (problem_.cells.wide) exact.push_back(number);
    return cell;
  }

  /// Reads cells up to `closer`. `cols` is 0 if no header or earlier row has set the width.
  void read_row(char separator, char closer, std::size_t cols, Instance& instance) {
    const auto is_cell = [&] {
      return !rest_.empty() && !formats::is_space(rest_[0]) && rest_[0] != closer &&
             (separator != ',' || rest_[0] != ',');
    };
    const std::size_t most = cols > 0 ? cols : problem_.cols.max;
    std::string& row = instance.rows.emplace_back();
    do {
      if (!is_cell()) fail("expected a cell, found " + found());
      row += read_cell(instance.exact);
    } while (row.size() < most && (separator == formats::kPacked ? is_cell() : accept(separator)));

    if (rest_.starts_with(closer) && row.size() < cols) {
      fail(formats::ragged_row_text(row.size(), cols, "needs"));
    }
    if (separator == formats::kPacked && is_cell()) {
      fail("the row is too long: it may have " +
           text::counted(static_cast<std::int64_t>(most), "cell"));
    }
    expect(closer);
  }

  void read_rows(Instance& instance) {
    std::vector<std::string>& rows = instance.rows;
    const bool is_json = layout_.is_json();
    const std::int64_t floor_rows = numbers_.values.at(layout_.rows);
    const auto has_more = [&] {
      if (is_json) return accept(',');
      if (floor_rows == 0) return !rest_.empty() && rest_[0] != '\n';
      const bool has_next = std::ssize(rows) < floor_rows * instance.floors;
      const bool has_gap = layout_.floor_gap == language::FloorGap::after ||
                           (layout_.floor_gap == language::FloorGap::between && has_next);
      if (problem_.has_floors() && has_gap && std::ssize(rows) % floor_rows == 0) expect('\n');
      return has_next;
    };
    if (is_json) expect('[');
    do {
      if (!problem_.has_floors() && std::ssize(rows) == problem_.rows.max) {
        fail("the map may have " + text::counted(problem_.rows.max, "row"));
      }
      if (!is_json && rest_.empty()) fail("row " + std::to_string(rows.size() + 1) + " is missing");
      const std::size_t cols = rows.empty() ? numbers_.values.at(layout_.cols) : rows[0].size();
      if (is_json) {
        const bool numbers = layout_.style == RowStyle::json_numbers;
        expect(numbers ? '[' : '"');
        read_row(numbers ? ',' : formats::kPacked, numbers ? ']' : '"', cols, instance);
      } else {
        read_row(layout_.style == RowStyle::spaced ? ' ' : formats::kPacked, '\n', cols, instance);
      }
    } while (has_more());
    if (!is_json) return;
    if (floor_rows != 0 && std::ssize(rows) != floor_rows) {
      fail("the map needs " + text::counted(floor_rows, "row"));
    }
    expect(']');
    expect('\n');
  }

  Instance read_case() {
    const char* const start = rest_.data();
    cells_.clear();
    numbers_ = {};
    lists_ = ReadLists(problem_);
    for (const auto& [slot, size] : layout_.fixed) numbers_.set(slot, size, start);
    read_lines(layout_.before);
    Instance instance;
    if (problem_.has_floors())
      instance.floors = static_cast<int>(numbers_.values.at(layout_.floors));
    if (layout_.style == RowStyle::blank) {
      const auto rows =
          static_cast<std::size_t>(numbers_.values.at(layout_.rows)) * instance.floors;
      const auto cols = static_cast<std::size_t>(numbers_.values.at(layout_.cols));
      formats::require_within_limits(rows, cols);
      instance.rows.assign(rows, std::string(cols, problem_.cells.open[0]));
    } else {
      read_rows(instance);
    }
    const auto rows = static_cast<int>(instance.rows.size());
    const auto cols = static_cast<int>(instance.rows[0].size());
    if (!allows_size(problem_, rows, cols, instance.floors)) {
      fail_at(start, "the map is " + text::size_text(rows, cols) + "; the limits are " +
                         describe_limits(problem_));
    }
    numbers_.set(layout_.rows, rows / instance.floors, start);
    numbers_.set(layout_.cols, cols, start);
    numbers_.set(language::kCells, std::int64_t{rows} * cols, start);
    check_numbers();
    read_lines(layout_.after);
    check_numbers();
    take_lists(instance);
    for (const language::Parameter& parameter : problem_.parameters) {
      instance.numbers.push_back(numbers_.values.at(parameter.slot));
    }
    instance.start = given_cell(problem_, problem_.from, numbers_.values);
    instance.exit = given_cell(problem_, problem_.to, numbers_.values);

    if (const std::optional<Violation> fault = find_cell_fault(problem_, instance)) {
      fail_at(fault->is_of_exit && problem_.to.is(EndPlace::given)
                  ? numbers_.at.at(problem_.to.slots[0])
              : cells_.empty() ? start
                               : cells_[fault->cell.row * cols + fault->cell.col],
              fault->cause);
    }
    if (problem_.route == Promise::stated || has_late_promise(problem_)) {
      const Puzzle puzzle = make_puzzle(problem_, instance);
      Solver solver;
      if (problem_.route == Promise::stated &&
          !solver.least_cost(puzzle.map.grid, puzzle.map.trip, puzzle.rules)) {
        fail_at(start, "the map has no route, and the judge promises one");
      }
      if (const auto cause =
              broken_promise(problem_, puzzle, problem_.route == Promise::stated, solver))
        fail_at(start, *cause);
    }
    return instance;
  }

  const Problem& problem_;
  const language::Layout& layout_;
  std::string_view text_;
  std::string_view rest_;
  /// Of the current case: its numbers, and where each cell stands.
  Numbers numbers_;
  ReadLists lists_{problem_};
  std::vector<const char*> cells_;
};

}  // namespace

std::vector<Instance> validate(const Problem& problem, std::string_view bytes) {
  return StrictReader(problem, bytes).read();
}

}  // namespace gridroute::problems
