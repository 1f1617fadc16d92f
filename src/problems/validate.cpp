// The strict reader: it takes the judge's layout byte for byte, and nothing else.
#include <algorithm>
#include <utility>

#include <gridroute/solve.hpp>

#include "core/scan.hpp"
#include "formats/lines.hpp"
#include "formats/maps/table.hpp"
#include "problems/header.hpp"
#include "problems/instance.hpp"
#include "problems/problem.hpp"
#include "text/wording.hpp"

namespace gridroute::problems {
namespace {

class StrictReader {
 public:
  StrictReader(const Problem& problem, std::string_view bytes)
      : problem_(problem), text_(bytes), rest_(bytes) {}

  std::vector<Instance> read() {
    if (rest_.empty()) fail("the input is empty");
    if (rest_.starts_with("\xEF\xBB\xBF") || rest_.starts_with("\xFF\xFE") ||
        rest_.starts_with("\xFE\xFF")) {
      fail("a byte-order mark; the input must be plain ASCII");
    }
    std::vector<Instance> instances;
    do {
      if (problem_.many_cases && rest_.empty()) fail("the input must end with the line '0 0'");
      if (problem_.many_cases && rest_.starts_with("0 0")) {
        rest_.remove_prefix(3);
        expect('\n');
        break;
      }
      require_room_for_case(instances.size());
      instances.push_back(read_case());
    } while (problem_.many_cases);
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
    // Commas occur only in JSON, whose writers differ on the space after them.
    if (is_there && character == ',' && rest_.starts_with(' ')) rest_.remove_prefix(1);
    return is_there;
  }
  void expect(char character) {
    if (!accept(character)) fail("expected " + name_of(character) + ", found " + found());
  }

  formats::Number read_number(char letter, Range range) {
    const std::string name = field_name(problem_, letter);
    const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
    if (digits.empty()) fail("expected " + name + ", found " + found());
    if (digits.size() > 1 && digits[0] == '0') fail(name + " has a leading zero");
    const formats::Number number{formats::whole_number(digits).value_or(0), digits.data()};
    if (!range.contains(number.value)) fail(out_of_range_text(name, range, number.value));
    rest_.remove_prefix(digits.size());
    return number;
  }

  Header read_header() {
    Header header;
    for (const char letter : problem_.header) {
      if (!formats::is_letter(letter)) {
        expect(letter);
        continue;
      }
      const formats::Number side = formats::to_lower(letter) == 'r' ? header.rows : header.cols;
      const Range range = letter == 'H'   ? problem_.rows
                          : letter == 'W' ? problem_.cols
                          : letter == 'P' ? problem_.parameter.range
                                          : Range{1, static_cast<int>(side.value)};
      header[letter] = read_number(letter, range);
    }
    if (!problem_.header.empty()) expect('\n');
    return header;
  }

  /// Reads cells up to `closer`. `cols` is 0 if no header or earlier row has set the width.
  std::string read_row(char separator, char closer, std::size_t cols) {
    const auto is_cell = [&] {
      return !rest_.empty() && !formats::is_space(rest_[0]) && rest_[0] != closer &&
             rest_[0] != ',';
    };
    const std::size_t most = cols > 0 ? cols : problem_.cols.max;
    std::string row;
    do {
      if (!is_cell()) fail("expected a cell, found " + found());
      row += rest_[0];
      cells_.push_back(rest_.data());
      rest_.remove_prefix(1);
    } while (row.size() < most && (separator == formats::kPacked ? is_cell() : accept(separator)));

    if (rest_.starts_with(closer) && row.size() < cols) {
      fail(formats::ragged_row_text(row.size(), cols, "needs"));
    }
    if (separator == formats::kPacked && is_cell()) {
      fail("the row is too long: it may have " +
           text::counted(static_cast<std::int64_t>(most), "cell"));
    }
    expect(closer);
    return row;
  }

  void read_rows(const Header& header, std::vector<std::string>& rows) {
    const bool is_json =
        problem_.style == RowStyle::json_numbers || problem_.style == RowStyle::json_strings;
    const auto has_more = [&] {
      if (is_json) return accept(',');
      if (problem_.header.empty()) return !rest_.empty() && rest_[0] != '\n';
      return std::cmp_less(rows.size(), header.rows.value);
    };
    if (is_json) expect('[');
    do {
      if (std::cmp_equal(rows.size(), problem_.rows.max)) {
        fail("the map may have " + text::counted(problem_.rows.max, "row"));
      }
      if (!is_json && rest_.empty()) fail("row " + std::to_string(rows.size() + 1) + " is missing");
      const std::size_t cols = rows.empty() ? header.cols.value : rows[0].size();
      if (is_json) {
        const bool numbers = problem_.style == RowStyle::json_numbers;
        expect(numbers ? '[' : '"');
        rows.push_back(numbers ? read_row(',', ']', cols) : read_row(formats::kPacked, '"', cols));
      } else {
        rows.push_back(
            read_row(problem_.style == RowStyle::spaced ? ' ' : formats::kPacked, '\n', cols));
      }
    } while (has_more());
    if (is_json) {
      expect(']');
      expect('\n');
    }
  }

  Instance read_case() {
    const char* const start = rest_.data();
    cells_.clear();
    Header header = read_header();
    Instance instance;
    read_rows(header, instance.rows);
    const auto rows = static_cast<int>(instance.rows.size());
    const auto cols = static_cast<int>(instance.rows[0].size());
    if (!problem_.rows.contains(rows) || !problem_.cols.contains(cols)) {
      fail_at(start, "the map is " + text::size_text(rows, cols) + "; the limits are " +
                         describe_limits(problem_));
    }
    if (problem_.header.empty() && problem_.has_parameter()) {
      header.parameter = read_number('P', problem_.parameter_range(rows, cols));
      expect('\n');
    }
    instance.parameter = header.parameter.value;
    if (problem_.ends == Ends::given) {
      instance.start = header.start();
      instance.exit = header.exit();
      if (instance.start == instance.exit) fail_at(header.exit_row.at, "the exit is the start");
    }

    if (const std::optional<Fault> fault = find_cell_fault(problem_, instance)) {
      fail_at(cells_[fault->cell.row * cols + fault->cell.col], fault->cause);
    }
    if (problem_.route == Promise::stated) {
      const Puzzle puzzle = make_puzzle(problem_, instance);
      if (!least_cost(puzzle.map, puzzle.rules)) {
        fail_at(start, "the map has no route, and the judge promises one");
      }
    }
    return instance;
  }

  const Problem& problem_;
  std::string_view text_;
  std::string_view rest_;
  /// Where each cell of the current case stands.
  std::vector<const char*> cells_;
};

}  // namespace

std::vector<Instance> validate(const Problem& problem, std::string_view bytes) {
  return StrictReader(problem, bytes).read();
}

}  // namespace gridroute::problems
